/* What firmware prints goes to its log, a line at a time. For avr-libc and picolibc. The linker
 * leaves all of this out of firmware that prints nothing. */
#include <hal/hal.h>
#include <stdio.h>

#ifdef __AVR__
#define LINE_BYTES 95U
#else
#define LINE_BYTES 255U
#endif

static char line[LINE_BYTES + 1];
static uint8_t line_length;

static int put_letter(char letter, FILE *stream) {
    (void)stream;
    if (letter == '\n' || line_length == LINE_BYTES) {
        line[line_length] = '\0';
        line_length = 0;
        hal_log(line);
    }
    if (letter != '\n') {
        line[line_length++] = letter;
    }
    return 0;
}

// NOLINTBEGIN(cert-fio38-c,misc-non-copyable-objects,bugprone-reserved-identifier,cert-dcl*)
#ifdef __AVR__
static FILE log_stream = FDEV_SETUP_STREAM(put_letter, NULL, _FDEV_SETUP_WRITE);
FILE *__iob[3] = {NULL, &log_stream, &log_stream};
#else
static int flush(FILE *stream) {
    return line_length > 0 ? put_letter('\n', stream) : 0;
}

static FILE log_stream = FDEV_SETUP_STREAM(put_letter, NULL, flush, _FDEV_SETUP_WRITE);
FILE *const stdout = &log_stream;
FILE *const stderr = &log_stream;
#endif
// NOLINTEND(cert-fio38-c,misc-non-copyable-objects,bugprone-reserved-identifier,cert-dcl*)
