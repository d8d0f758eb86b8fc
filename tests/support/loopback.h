/* Blocking TCP sockets on this machine's loopback. Each wait fails the test after a minute. */
#pragma once

#include "program.h"

#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

static inline int loopback_socket(void) {
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {.tv_sec = 60};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return descriptor;
}

static inline struct sockaddr_in loopback_address(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static inline int loopback_connect(int port) {
    int descriptor = loopback_socket();
    struct sockaddr_in address = loopback_address(port);
    assert_int_equal(connect(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    return descriptor;
}

/* Holds a free port, which refuses clients until listen() is called. */
static inline int loopback_bind(int *port) {
    int descriptor = loopback_socket();
    struct sockaddr_in address = loopback_address(0);
    assert_int_equal(bind(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *port = ntohs(address.sin_port);
    return descriptor;
}

static inline void loopback_send(int descriptor, const char *text) {
    assert_int_equal(send(descriptor, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

/* Reads up to the end of that text. */
static inline void loopback_await(int descriptor, const char *text) {
    g_autoptr(GString) heard = g_string_new(NULL);
    for (char byte = 0; !g_str_has_suffix(heard->str, text); g_string_append_c(heard, byte)) {
        if (recv(descriptor, &byte, 1, 0) != 1) {
            fail_msg("'%s' did not come after '%s'", text, heard->str);
        }
    }
}

/* What no target would send: control codes, words for a shell, and a line with no end. */
static inline void loopback_send_rubbish(int descriptor) {
    g_autofree char *endless = g_strnfill(100000, '9');
    loopback_send(descriptor, "\033]2;RUBBISH\a\033[2J;$(touch RUBBISH);%s%n;I:RUBBISH,1;H:");
    loopback_send(descriptor, endless);
}
