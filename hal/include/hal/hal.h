/* All that firmware may ask of its board. C99, no operating system, no heap.
 *
 * Every call takes a little of the board's time, so spinning on hal_millis() ends.
 * docs/hal.md has the costs and the limits. */
#ifndef HAL_HAL_H
#define HAL_HAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Under the Arduino core, the port has the setup() and loop() that the core calls. */
#if defined(ARDUINO) && !defined(HEXBENCH_SKETCH)
#define setup hal_firmware_setup
#define loop hal_firmware_loop
#define hal_random hal_firmware_random /* the ESP32's WiFi library has that name */
#endif

/* The firmware defines these: setup() runs once after each boot, then loop() for ever. */
#ifndef HEXBENCH_SKETCH /* whose own are C++ */
void setup(void);
void loop(void);
#endif

/* ---- Time. Both counters wrap, so compare differences: hal_millis() - start >= length. */

uint32_t hal_millis(void);
uint32_t hal_micros(void);
void hal_delay_ms(uint32_t ms);
void hal_delay_us(uint32_t us);

#define HAL_WAKE_TIME 0U
#define HAL_WAKE_RADIO 1U /* a packet waits */
#define HAL_WAKE_PIN 2U   /* since this was last reported, an input pin changed or a key came */
#define HAL_WAKE_TILE 4U  /* the tile has shown and sent all that it was given */
#define HAL_WAKE_FACE 8U  /* a packet may wait at a face */
#define HAL_WAKE_IR 16U   /* a receiver holds a frame */
#define HAL_WAKE_TCP                                                                               \
    32U                   /* since this was last reported, a socket has news or a client has come  \
                           */
#define HAL_WAKE_UART 64U /* a byte waits */

/* Waits for `ms`, or for one of the HAL_WAKE_ events in `wake_on`, and says which came.
 * Waiting for the radio keeps a mesh serviced; a delay does not. */
uint8_t hal_sleep_ms(uint32_t ms, uint8_t wake_on);

/* ---- Pins */

#define HAL_PIN_COUNT 64U
#define HAL_PIN_INPUT 0U
#define HAL_PIN_INPUT_PULLUP 1U
#define HAL_PIN_OUTPUT 2U
#define HAL_ADC_MAX 1023U

void hal_pin_mode(uint8_t pin, uint8_t mode);
bool hal_pin_read(uint8_t pin);
/* Also makes the pin an output. */
void hal_pin_write(uint8_t pin, bool high);
/* The same for `duty` 255ths of the time. */
void hal_pwm_write(uint8_t pin, uint8_t duty);
/* 0 to HAL_ADC_MAX on every board. */
uint16_t hal_adc_read(uint8_t pin);

/* Waits for the next high pulse, such as a sonar's echo, and returns its length; or 0 if it has not
 * ended within `timeout_us`, which is at most 16 s. */
uint32_t hal_pulse_us(uint8_t pin, uint32_t timeout_us);
/* From 0 to 180. Returns at once. */
void hal_servo_write(uint8_t pin, uint8_t degrees);

/* ---- Light and sound */

/* `rgb` holds three bytes a pixel. Pixels past `count` keep their colour. */
void hal_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count);
/* Returns at once. 0 Hz is silence; 0 ms lasts until the next call. */
void hal_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms);

/* Returns at once. */
void hal_say(const char *words);

/* ---- A display of rows: an OLED, a character LCD or a terminal */

#define HAL_STYLE_PLAIN 0U
#define HAL_STYLE_DIM 1U
#define HAL_STYLE_RED 2U
#define HAL_STYLE_GREEN 3U
#define HAL_STYLE_YELLOW 4U
#define HAL_STYLE_BLUE 5U
#define HAL_STYLE_INVERSE 8U /* added to any of those */
#define HAL_KEY_UP 1U
#define HAL_KEY_DOWN 2U
#define HAL_KEY_LEFT 3U
#define HAL_KEY_RIGHT 4U

/* 0 if the device has none. */
uint8_t hal_display_rows(void);
/* Replaces a row, and blocks while it is drawn. What is not printable ASCII shows as '?'. False if
 * there is no such row. */
bool hal_display_print(uint8_t row, const char *text, uint8_t style);
/* The same on an OLED, with a byte for each column of eight pixels, the top one in bit 0. */
bool hal_display_bits(uint8_t row, const uint8_t *columns, uint8_t count);
/* For a driver that keeps its own time, on an OLED or an LCD: puts columns into a row from `x` on,
 * without blocking. An LCD has 6 columns a letter. */
void hal_display_place(uint8_t row, uint8_t x, const uint8_t *columns, uint8_t count);
/* What tests read as the row's text, from the next hal_display_place() on. */
void hal_display_caption(uint8_t row, const char *text);
/* A terminal's next key: ASCII, a HAL_KEY_ value, or 0 if none waits. */
uint8_t hal_key_read(void);

/* ---- A screen, for a game on a PC */

#define HAL_SHAPE_TEXT_BYTES 50U
#define HAL_SHAPE_MIRRORED 1U /* a sprite */
#define HAL_SHAPE_ROUND 2U    /* a box */
#define HAL_SHAPE_CENTRED 4U  /* text, about x */

/* A sprite if `sprite` is not 0, else text if there is any, else a box. x and y are its top left
 * corner. Text is `height` high; a sprite is stretched to the size, and multiplied by the colour.
 */
typedef struct {
    int16_t x, y, width, height;
    uint8_t rgba[4];
    uint8_t sprite, flags;
    char text[HAL_SHAPE_TEXT_BYTES];
} hal_shape_t;

/* Sprites count from 1. `rgba` has four bytes for each of `side` by `side` pixels, at most 64. */
void hal_screen_load(uint8_t sprite, const uint8_t *rgba, uint8_t side);
/* Adds to the next frame, which starts black. */
void hal_screen_draw(const hal_shape_t *shape);
void hal_screen_show(void);

/* ---- Motion. X points forward, Y to the left and Z up: lying level reads {0, 0, 1000}. */

typedef struct {
    int16_t accel_mg[3];
    int16_t gyro_dps[3];
} hal_imu_t;

/* False if the device has no motion sensor. */
bool hal_imu_read(hal_imu_t *sample);

/* ---- Radio */

#define HAL_RADIO_IDLE 0U       /* nothing is known of the latest packet, or will be */
#define HAL_RADIO_SENDING 1U    /* it is queued or on the air */
#define HAL_RADIO_ACKED 2U      /* the other radio confirmed it */
#define HAL_RADIO_UNANSWERED 3U /* every try went unconfirmed; it may still have arrived */

/* True means queued, not delivered. False: empty, too large, the queue is full, or no route. */
bool hal_radio_broadcast(const void *data, uint16_t size);
bool hal_radio_send(uint32_t to, const void *data, uint16_t size);
/* Takes the oldest packet and returns how many bytes it stored, or 0 if nothing waits. A packet
 * longer than `capacity` is cut. `from` may be NULL. Each call also services a mesh. */
uint16_t hal_radio_receive(void *data, uint16_t capacity, uint32_t *from);
/* A HAL_RADIO_ value for the latest packet that was queued. */
uint8_t hal_radio_status(void);

/* ---- Infrared. A frame is the lengths of its marks and spaces, from a mark to a mark. */

#define HAL_IR_FRAME_MAX 200U /* lengths that a receiver keeps */

/* Blocks until it is sent. False if `count` is 0. */
bool hal_ir_send(uint8_t pin, const uint16_t *lengths_us, uint8_t count);
/* A receiver holds one frame, from 8 ms after its last mark, and misses all others until this takes
 * it. Returns how many lengths it stored, or 0. */
uint8_t hal_ir_receive(uint8_t pin, uint16_t *lengths_us, uint8_t capacity);
/* Starts the receiver, or starts it anew: what it holds or is receiving is lost. */
void hal_ir_listen(uint8_t pin);
/* Whether a frame is coming in. An AVR that drives pixels meanwhile misreads it. */
bool hal_ir_is_busy(uint8_t pin);

/* ---- TCP over WiFi. Sockets count from 1, and each must be closed. */

#define HAL_TCP_CLOSED 0U /* refused, reset, or closed by the other end and read to its end */
#define HAL_TCP_CONNECTING 1U
#define HAL_TCP_OPEN 2U /* as far as this end knows */

bool hal_wifi_is_up(void);
/* Begins to connect to a name or an address. 0 if WiFi is down, or no socket is free. */
uint8_t hal_tcp_open(const char *host, uint16_t port);
bool hal_tcp_listen(uint16_t port);
/* 0 if no client waits. */
uint8_t hal_tcp_accept(uint16_t port);
uint8_t hal_tcp_state(uint8_t socket);
/* The other end's IPv4 address, with its first number in the top byte. */
uint32_t hal_tcp_peer(uint8_t socket);
/* A socket that has bytes to read or has closed, each in turn; or 0. */
uint8_t hal_tcp_ready(void);
/* Neither blocks. Each returns how many bytes it took. */
uint16_t hal_tcp_write(uint8_t socket, const void *data, uint16_t size);
uint16_t hal_tcp_read(uint8_t socket, void *data, uint16_t capacity);
/* What was written is still sent. */
void hal_tcp_close(uint8_t socket);

/* Blocks until the socket is open. 0 if it is refused, or is not open in time. */
static inline uint8_t hal_tcp_connect(const char *host, uint16_t port, uint32_t timeout_ms) {
    uint32_t start_ms = hal_millis();
    uint8_t socket = hal_tcp_open(host, port);
    for (uint32_t passed_ms = 0;
         passed_ms < timeout_ms && hal_tcp_state(socket) == HAL_TCP_CONNECTING;
         passed_ms = hal_millis() - start_ms) {
        hal_sleep_ms(timeout_ms - passed_ms, HAL_WAKE_TCP);
    }
    if (hal_tcp_state(socket) != HAL_TCP_OPEN) {
        hal_tcp_close(socket);
        return 0;
    }
    return socket;
}

/* ---- What the look-alikes of the WiFi libraries ask of a simulated world. No real board has
 * these. Addresses are as hal_tcp_peer() gives them. */

#define HAL_MAC_BYTES 6U
#define HAL_PROFILE_ANY 0U /* as an answer: plain */
#define HAL_PROFILE_ESPNOW 1U
#define HAL_PROFILE_MESH 2U

typedef struct {
    uint32_t id;
    uint32_t address; /* 0 asks for the device's usual one */
    uint32_t host_id; /* whose access point it has joined; 0 for the router */
    uint32_t hosted_address, hosted_key;
    uint32_t mesh_key;                    /* only those with the same one hear each other */
    uint32_t mesh_offset_us;              /* from its clock to its mesh time */
    uint32_t mesh_time_us;                /* only found */
    uint16_t mesh_queue, mesh_timeout_ms; /* 0 for the model's own */
    uint8_t mac[HAL_MAC_BYTES];
    uint8_t channel; /* 0 is off */
    uint8_t profile; /* that the radio should have, unless a scenario or another has chosen */
    int8_t rssi;     /* only found; 0 if it is out of reach on any channel */
    bool is_online;  /* it has joined a network, or hosts one */
    char name[65];   /* of the access point that it hosts, or empty */
} hal_station_t;

#define HAL_FIND_ID 0U
#define HAL_FIND_MAC 1U
#define HAL_FIND_NEXT 2U /* the one after `id`; with 0, the first */
#define HAL_FIND_NAME 3U /* as hal_tcp_open() takes it */
#define HAL_FIND_ROUTER 4U

/* Holds until the next boot. Returns the HAL_PROFILE_ that the radio has. */
uint8_t hal_wifi_set(const hal_station_t *own);
/* Fills in the station that matches in the field that `by` names. False if none does. */
bool hal_wifi_find(uint8_t by, hal_station_t *station);

typedef struct {
    uint32_t id;
    uint32_t via; /* the place in the list of its neighbour on the way here */
} hal_mesh_node_t;

/* The device itself, then all that it has a route to, the nearer first. Returns how many. */
uint16_t hal_mesh_nodes(hal_mesh_node_t *nodes, uint16_t capacity);
/* A lock was held for so long, until now. What arrived meanwhile and waited 10 ms for it is lost;
 * true if anything was. */
bool hal_mesh_unlock(uint32_t held_us);

#define HAL_DATAGRAM_MAX 1460U

typedef struct {
    uint32_t address; /* these two are the other end's */
    uint16_t port;
    uint16_t own_port, size;
    uint8_t data[HAL_DATAGRAM_MAX];
} hal_datagram_t;

/* False if the device has too many ports open. */
bool hal_udp_listen(uint16_t port, bool is_open);
/* False if WiFi is down. */
bool hal_udp_send(const hal_datagram_t *datagram);
/* False if nothing waits. */
bool hal_udp_receive(uint16_t port, hal_datagram_t *datagram);

#define HAL_LIBRARY_MESH 0U
#define HAL_LIBRARY_IRREMOTE 1U
#define HAL_LIBRARY_COUNT 2U
#define HAL_VERSION(major, minor, patch)                                                           \
    ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8 | (uint32_t)(patch))

/* The HAL_VERSION() that the look-alike is to behave as, or 0 if nobody has chosen. */
uint32_t hal_library_version(uint8_t library);

/* ---- A Blinks tile. On any other device these do nothing. */

#define HAL_FACE_COUNT 6U
#define HAL_FACE_PACKET_MAX 39U

#define HAL_BUTTON_PRESSED 1U
#define HAL_BUTTON_RELEASED 2U
#define HAL_BUTTON_CLICKED 4U
#define HAL_BUTTON_DOUBLE_CLICKED 8U
#define HAL_BUTTON_MULTI_CLICKED 16U
#define HAL_BUTTON_LONG 32U      /* once, at 1.2 s */
#define HAL_BUTTON_LONG_LONG 64U /* all the time from 3 to 6 s */
#define HAL_BUTTON_LONGEST 128U  /* once, at 6 s */

typedef struct {
    uint8_t waiting;       /* a bit for each face that has a packet */
    uint8_t sent;          /* and for each that has sent its own, since the last read */
    uint8_t button_events; /* HAL_BUTTON_ bits, since the last read */
    uint8_t clicks;        /* in the latest burst of three or more */
    uint8_t is_down;
} hal_tile_t;

typedef struct {
    uint16_t colors[HAL_FACE_COUNT]; /* from bit 1 up, 5 bits each of red, green and blue */
    uint8_t values[HAL_FACE_COUNT];  /* only for windows and tests to see */
} hal_tile_look_t;

/* False if the device is no tile. */
bool hal_tile_read(hal_tile_t *tile);
/* It is shown when the lights' frame ends. Wait for HAL_WAKE_TILE after this and any sends. */
void hal_tile_show(const hal_tile_look_t *look);
/* It goes after the frame and after the lower faces, unless its face is then accepting a packet. */
void hal_face_send(uint8_t face, const void *data, uint8_t size);
/* Frees the face's one buffer, and returns how many bytes it stored, or 0 if nothing waits. */
uint8_t hal_face_receive(uint8_t face, void *data, uint8_t capacity);

/* ---- The device's own serial port. With nothing wired to it, its lines go to the log. */

/* Sets its speed. From a PC, this also resets an Uno at the other end. */
void hal_uart_open(uint32_t baud);
/* Blocks while the send buffer is full. Returns `size`. */
uint16_t hal_uart_write(const void *data, uint16_t size);
/* Returns how many bytes there were. */
uint16_t hal_uart_read(void *data, uint16_t capacity);

/* ---- Storage that outlasts a reboot. New storage reads 0xFF. */

uint16_t hal_storage_size(void);
/* False, with nothing done, if the range does not fit. */
bool hal_storage_read(uint16_t offset, void *data, uint16_t size);
bool hal_storage_write(uint16_t offset, const void *data, uint16_t size);

/* ---- Files that came with the firmware, such as a PC game's levels */

/* Chooses the file to read, and returns its size; or -1 if there is none of that name. */
int32_t hal_file_open(const char *name);
/* Returns how many bytes there were. */
uint16_t hal_file_read(uint32_t offset, void *data, uint16_t capacity);

/* ---- The device itself */

uint32_t hal_device_id(void);
uint32_t hal_random(void);
/* Does not return. */
void hal_reboot(void);

/* ---- What tests and windows see */

void hal_log(const char *line);
/* Publishes a value as device.probe.NAME. */
void hal_probe(const char *name, int32_t value);
/* Stops the device as crashed. It returns, with false, only where no simulator is listening. */
bool hal_crash(const char *reason);

/* Outputs appear by themselves when they are first driven. These do not. */
#define HAL_PART_BUTTON 0U /* `first` is 1 if pressing makes the pin high */
#define HAL_PART_ANALOG 1U
#define HAL_PART_SONAR 2U /* `pin` is its echo, `first` its trigger, which has just been pulsed */
#define HAL_PART_IMU 3U
#define HAL_PART_OLED 4U /* `first` by `second` pixels */
#define HAL_PART_LCD 5U  /* `first` columns and `second` rows */

/* Adds the part, unless the scenario or an earlier call has put one in its place. True if the one
 * that is there is of this kind. An IMU and a display take no pin. */
bool hal_expect_part(uint8_t kind, uint8_t pin, uint8_t first, uint8_t second);

#ifdef __cplusplus
}
#endif

#endif
