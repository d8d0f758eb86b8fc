/* A board that is a program on this machine, for testing real radios with none at hand. It is built
 * with the agent, real.c and a firmware.
 *
 *     board NAME
 *
 * Its serial port is a pty at ./NAME. Its radio sends datagrams to the sockets ./air.ID, which
 * arrive after LATENCY_US; it loses each fourth one. */
#include "agent/board.h"
#include "agent/serial.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#define PORT 100 /* the descriptor, which outlasts a restart */
#define LAST_ID 3U
#define LATENCY_US 30000U
#define ECHO_US 100000U

typedef struct {
    uint32_t from, due_us;
    uint8_t bytes[250];
} datagram_t;

static char **arguments;
static int air = -1;
static uint32_t own_id, sends;

uint32_t port_micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)(now.tv_sec * 1000000 + now.tv_nsec / 1000);
}

uint32_t port_millis(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)(now.tv_sec * 1000 + now.tv_nsec / 1000000);
}

void port_put(uint8_t byte) {
    if (write(PORT, &byte, 1) < 0) {
        port_idle(1000);
    }
}

int16_t port_get(void) {
    uint8_t byte = 0;
    return (int16_t)(read(PORT, &byte, 1) == 1 ? byte : SERIAL_NO_BYTE);
}

void port_idle(uint32_t limit_us) {
    const struct timespec limit = {0, 1000L * (limit_us < 1000 ? limit_us : 1000)};
    ppoll(&(struct pollfd){PORT, POLLIN, 0}, 1, &limit, NULL);
}

void port_restart(void) {
    execv(arguments[0], arguments);
    abort();
}

static struct sockaddr_un address_of(uint32_t id) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    (void)snprintf(address.sun_path, sizeof address.sun_path, "air.%u", id);
    return address;
}

void board_radio_start(uint32_t id) {
    struct sockaddr_un address = address_of(own_id = id);
    unlink(address.sun_path);
    air = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (bind(air, (struct sockaddr *)&address, sizeof address) != 0) {
        abort();
    }
}

bool board_radio_send(uint32_t to, const void *data, uint16_t size) {
    datagram_t datagram = {own_id, port_micros() + LATENCY_US, {0}};
    if (size > sizeof datagram.bytes) {
        return false;
    }
    memcpy(datagram.bytes, data, size);
    bool is_lost = ++sends % 4 == 0;
    for (uint32_t id = 1; id <= LAST_ID && !is_lost; id++) {
        struct sockaddr_un address = address_of(id);
        if (id != own_id && (to == 0 || to == id)) {
            sendto(air, &datagram, offsetof(datagram_t, bytes) + size, 0,
                   (struct sockaddr *)&address, sizeof address);
        }
    }
    return true;
}

bool board_radio_has_packet(void) {
    datagram_t datagram;
    return recv(air, &datagram, sizeof datagram, MSG_PEEK) > 0 &&
           (int32_t)(port_micros() - datagram.due_us) >= 0;
}

uint16_t board_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    datagram_t datagram;
    size_t size = (size_t)recv(air, &datagram, sizeof datagram, 0) - offsetof(datagram_t, bytes);
    size = size < capacity ? size : capacity;
    memcpy(data, datagram.bytes, size);
    *from = datagram.from;
    return (uint16_t)size;
}

uint8_t board_radio_status(void) {
    return HAL_RADIO_IDLE;
}

/* It is held pointing up by 30 degrees, and rolled to the right by 90. */
bool board_imu_read(hal_imu_t *sample) {
    *sample = (hal_imu_t){{500, 866, 0}, {0}};
    return true;
}

/* Its outputs are printed. */
static void say(const char *what, unsigned place, const char *text, unsigned number) {
    printf("%s %u: %s%u\n", what, place, text, number);
    (void)fflush(stdout);
}

void board_servo_write(uint8_t pin, uint8_t degrees) {
    say("servo", pin, "", degrees);
}

uint8_t board_display_rows(void) {
    return 4;
}

void board_display_print(uint8_t row, const char *text, uint8_t style) {
    say("row", row, text, style);
}

/* The echo of a sonar: high for 100 ms after a while, which is 17 m. */
static uint32_t written_us;

void board_pin_write(uint8_t pin, bool high) {
    (void)pin;
    (void)high;
    written_us = port_micros();
}

bool board_pin_read(uint8_t pin) {
    (void)pin;
    return (port_micros() - written_us) / ECHO_US == 1;
}

/* A piezo, which is hit and rings. */
uint16_t board_adc_read(uint8_t pin) {
    static const uint16_t READINGS[] = {9, 800, 300, 12};
    static size_t reads;
    (void)pin;
    return READINGS[reads++ % 4];
}

void board_keep_up(void) {
}

uint8_t board_abilities(void) {
    return WIRE_HAS_RADIO | WIRE_HAS_IMU | WIRE_HAS_PINS | WIRE_HAS_SERVO | WIRE_HAS_DISPLAY;
}

/* It never plays alone, so the linker is told to make the rest of board.h null. */

int main(int count, char **given) {
    arguments = given;
    if (count == 2 && fcntl(PORT, F_GETFD) < 0) {
        dup2(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK), PORT);
        unlockpt(PORT);
        struct termios raw = {0};
        cfmakeraw(&raw);
        tcsetattr(open(ptsname(PORT), O_RDWR | O_NOCTTY), TCSANOW, &raw);
        printf("%s\n", symlink(ptsname(PORT), given[1]) == 0 ? "ready" : "no link");
        (void)fflush(stdout);
    }
    real_run(UINT32_MAX, setup, loop);
}
