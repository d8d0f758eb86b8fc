/* The HAL for firmware that runs as a program of its own: time, TCP, a terminal, speech, storage
 * and the log. Pins are only remembered. Any other call fails to link. */
#ifndef HAL_PORTS_POSIX_PORT_H
#define HAL_PORTS_POSIX_PORT_H

#include <hal/hal.h>
#include <poll.h>

#define PORT_MOST_SOURCES 272U /* sockets and listeners */

enum {
    PORT_BAD_USAGE = 2,
    PORT_TROUBLE = 3
};

/* ---- main.c */

/* Gives the terminal back, says why, and exits. */
__attribute__((noreturn, format(printf, 2, 3))) void port_fail(int status, const char *format, ...);
/* Something for the user to know: in the log, and on the terminal's last line. */
__attribute__((format(printf, 1, 2))) void port_note(const char *format, ...);
/* Cuts it to fit, with '?' for what is not printable ASCII. */
void port_copy_printable(char *to, size_t capacity, const char *text);

/* ---- sockets.c */

/* A `port` of -1 leaves the firmware's own. */
void sockets_start(const char *listen_host, int32_t port);
/* Fills in PORT_MOST_SOURCES entries, for all whose news has not been reported. */
void sockets_watch(struct pollfd *sources);
/* After poll(): whether any had news. */
bool sockets_take_news(const struct pollfd *sources);

/* ---- terminal.c */

/* False unless both standard streams are a terminal. Keys are then plain bytes of the input. */
bool terminal_start(void);
void terminal_stop(void);
void terminal_set_note(const char *text);
void terminal_refresh(void);
/* -1 once the input has ended. */
int terminal_descriptor(void);

/* ---- voice.c */

void voice_mute(void);
/* Starts the next words when the last have ended. True while any wait. */
bool voice_attend(void);
void voice_stop(void);

/* ---- storage.c */

/* With NULL, it lasts as long as the program. */
void storage_start(const char *path);

#endif
