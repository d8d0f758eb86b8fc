#include "boards.h"

#include <signal.h>

static background_t boards[8];
static size_t board_count;

background_t *plug_in(const char *name, const char *arguments) {
    assert_true(board_count < G_N_ELEMENTS(boards));
    background_t *board = &boards[board_count++];
    g_autofree char *command =
        g_strdup_printf("hexbench virtual-board --link %s %s", name, arguments);
    start(board, command);
    await(board, " on /dev/pts/");
    return board;
}

int unplug_all(void **state) {
    (void)state;
    while (board_count > 0) {
        background_t *board = &boards[--board_count];
        if (board->pid != 0) {
            kill(board->pid, SIGCONT);
        }
        stop(board, SIGTERM);
    }
    return 0;
}

void assert_native_digests(const char *tests, const char *options) {
    const char *command = "hexbench test %s --digest %s >out 2>&1 || { cat out; false; } && "
                          "grep -e '^ok' -e ' passed' out";
    g_autofree char *native = g_strdup(shell(0, command, tests, "--on native"));
    assert_holds(native, "digest");
    assert_string_equal(shell(0, command, tests, options), native);
}
