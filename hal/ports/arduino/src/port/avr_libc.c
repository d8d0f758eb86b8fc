/* Arduino compiles every .c file for every board, and the ESP cores have their own exit() and
 * stdout. So the library holds these two as headers. */
#include <stdio.h>

#ifdef __AVR__
/* Link-time optimisation must keep the streams, since it cannot tell that printf() needs them. With
 * their buffer and code in sections of their own, the linker still drops them if nothing prints. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): avr-libc's name
FILE *__iob[3] __attribute__((used, section(".data.hexbench_line")));
// NOLINTNEXTLINE(cert-fio38-c,misc-non-copyable-objects): as avr-libc makes a stream
static FILE log_stream __attribute__((section(".data.hexbench_line")));
static char line[] __attribute__((section(".bss.hexbench_line")));
static int put_letter(char letter, FILE *stream) __attribute__((section(".text.hexbench_line")));

#include <ports/libc/stop.h>
#include <ports/libc/streams.h>
#endif
