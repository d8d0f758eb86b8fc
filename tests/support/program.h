/* Runs hexbench as a user does, in a scratch folder with a cache of its own and no display. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define IDLE_FIRMWARE "#include <hal/hal.h>\nvoid setup(void) {}\nvoid loop(void) {}\n"
#define TEST_FIRMWARE(name) SOURCE_FOLDER "/tests/firmware/" name

/* For cmocka_run_group_tests(). */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void put_file(const char *path, const char *content);
/* Runs a line of sh in which `hexbench` is the program. Returns both of its streams, until the next
 * call; the test fails unless it ends with `status`. */
G_GNUC_PRINTF(2, 3) const char *shell(int status, const char *format, ...);
/* The 16 digits on the output's last line. */
char *digest_of(const char *output);

#define assert_holds(text, part) check_holds((text), (part), true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_holds((text), (part), false, __FILE__, __LINE__)
void check_holds(const char *text, const char *part, bool wanted, const char *file, int line);
