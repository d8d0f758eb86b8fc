/* Options, time, the log, and the loop. */
#include "port.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define LONGEST_NAP_MS 200U /* a signal just before poll() is noticed by then */
#define VOICE_NAP_MS 20U

static const char USAGE[] =
    "usage: %s [OPTIONS]\n"
    "  --listen HOST  the address to listen at: 127.0.0.1 by default, 0.0.0.0 for the network\n"
    "  --port N       in place of the firmware's port; 0 is any free one\n"
    "  --save FILE    keep the firmware's storage there, so that it outlasts the program\n"
    "  --log FILE     append the log; without a terminal it goes to standard output\n"
    "  --mute         do not speak\n";

static const char *program;
static FILE *log_file;
static uint64_t start_us;
static volatile sig_atomic_t must_stop;
static bool pins[HAL_PIN_COUNT];

static uint64_t clock_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000 - start_us;
}

static __attribute__((noreturn)) void leave(int status) {
    terminal_stop();
    voice_stop();
    exit(status);
}

void port_fail(int status, const char *format, ...) {
    va_list arguments;
    terminal_stop();
    (void)fprintf(stderr, "%s: ", program);
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    leave(status);
}

void port_note(const char *format, ...) {
    char text[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    hal_log(text);
    terminal_set_note(text);
}

void port_copy_printable(char *to, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    memcpy(to, text, length);
    to[length] = '\0';
    for (; *to != '\0'; to++) {
        if (*to < ' ' || *to > '~') {
            *to = '?';
        }
    }
}

/* Between passes, and in each wait. Returns how long a nap may be. */
static uint32_t keep_house(void) {
    if (must_stop) {
        leave(0);
    }
    terminal_refresh();
    return voice_attend() ? VOICE_NAP_MS : LONGEST_NAP_MS;
}

uint32_t hal_millis(void) {
    return (uint32_t)(clock_us() / 1000);
}

uint32_t hal_micros(void) {
    return (uint32_t)clock_us();
}

uint8_t hal_sleep_ms(uint32_t ms, uint8_t wake_on) {
    uint64_t end_us = clock_us() + (uint64_t)ms * 1000;
    bool wants_tcp = (wake_on & HAL_WAKE_TCP) != 0;
    do {
        uint64_t nap_ms = keep_house();
        uint64_t now_us = clock_us();
        uint64_t left_ms = end_us > now_us ? (end_us - now_us + 999) / 1000 : 0;
        struct pollfd sources[1 + PORT_MOST_SOURCES];
        sources[0] =
            (struct pollfd){(wake_on & HAL_WAKE_PIN) != 0 ? terminal_descriptor() : -1, POLLIN, 0};
        sockets_watch(sources + 1);
        if (poll(sources, wants_tcp ? 1 + PORT_MOST_SOURCES : 1,
                 (int)(left_ms < nap_ms ? left_ms : nap_ms)) > 0) {
            return wants_tcp && sockets_take_news(sources + 1) ? HAL_WAKE_TCP : HAL_WAKE_PIN;
        }
    } while (clock_us() < end_us);
    return HAL_WAKE_TIME;
}

void hal_delay_ms(uint32_t ms) {
    hal_sleep_ms(ms, HAL_WAKE_TIME);
}

void hal_delay_us(uint32_t us) {
    hal_delay_ms(us / 1000);
    usleep(us % 1000);
}

void hal_pin_mode(uint8_t pin, uint8_t mode) {
    hal_pin_write(pin, mode == HAL_PIN_INPUT_PULLUP);
}

bool hal_pin_read(uint8_t pin) {
    return pins[pin % HAL_PIN_COUNT];
}

void hal_pin_write(uint8_t pin, bool high) {
    pins[pin % HAL_PIN_COUNT] = high;
}

uint32_t hal_device_id(void) {
    return 1;
}

uint32_t hal_random(void) {
    uint32_t number = 0;
    if (getentropy(&number, sizeof number) != 0) {
        port_fail(PORT_TROUBLE, "cannot get a random number: %s", strerror(errno));
    }
    return number;
}

void hal_log(const char *line) {
    char text[4096];
    if (log_file != NULL) {
        port_copy_printable(text, sizeof text, line);
        (void)fprintf(log_file, "[%8.3f] %s\n", (double)clock_us() / 1e6, text);
        (void)fflush(log_file);
    }
}

/* No test or window watches this program. */
void hal_probe(const char *name, int32_t value) {
    (void)name;
    (void)value;
}

static int32_t read_port(const char *text) {
    char *end = NULL;
    long port = strtol(text, &end, 10);
    if (end == text || *end != '\0' || port < 0 || port > UINT16_MAX) {
        port_fail(PORT_BAD_USAGE, "'%s' is no port, which is a number up to 65535", text);
    }
    return (int32_t)port;
}

static void read_options(int count, char **words) {
    static const struct option OPTIONS[] = {
        {"listen", required_argument, NULL, 'l'},
        {"port", required_argument, NULL, 'p'},
        {"save", required_argument, NULL, 's'},
        {"log", required_argument, NULL, 'o'},
        {"mute", no_argument, NULL, 'm'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    const char *host = "127.0.0.1";
    const char *save_path = NULL;
    const char *log_path = NULL;
    int32_t port = -1;
    for (int option = 0; (option = getopt_long(count, words, "h", OPTIONS, NULL)) != -1;) {
        if (option == 'l') {
            host = optarg;
        } else if (option == 'p') {
            port = read_port(optarg);
        } else if (option == 's') {
            save_path = optarg;
        } else if (option == 'o') {
            log_path = optarg;
        } else if (option == 'm') {
            voice_mute();
        } else {
            (void)fprintf(option == 'h' ? stdout : stderr, USAGE, program);
            leave(option == 'h' ? 0 : PORT_BAD_USAGE);
        }
    }
    if (optind < count) {
        port_fail(PORT_BAD_USAGE, "'%s' is no option; see --help", words[optind]);
    }
    if (log_path != NULL && (log_file = fopen(log_path, "ae")) == NULL) {
        port_fail(PORT_TROUBLE, "cannot write %s: %s", log_path, strerror(errno));
    }
    sockets_start(host, port);
    storage_start(save_path);
}

static void note_stop(int signal_number) {
    must_stop = signal_number;
}

int main(int count, char **words) {
    const char *slash = strrchr(words[0], '/');
    program = slash != NULL ? slash + 1 : words[0];
    start_us = clock_us();
    read_options(count, words);
    const struct sigaction stopping = {.sa_handler = note_stop};
    sigaction(SIGINT, &stopping, NULL);
    sigaction(SIGTERM, &stopping, NULL);
    sigaction(SIGHUP, &stopping, NULL);
    if (!terminal_start() && log_file == NULL) {
        log_file = stdout;
    }
    setup();
    for (;;) {
        loop();
        keep_house();
    }
}
