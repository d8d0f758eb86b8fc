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
#define HAL_WAKE_PIN 2U   /* an input pin changed since this was last reported */
#define HAL_WAKE_TILE 4U  /* the tile has shown and sent all that it was given */
#define HAL_WAKE_FACE 8U  /* a packet may wait at a face */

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
/* 0 to HAL_ADC_MAX on every board. */
uint16_t hal_adc_read(uint8_t pin);

/* ---- Light and sound */

/* `rgb` holds three bytes a pixel. Pixels past `count` keep their colour. */
void hal_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count);
/* Returns at once. 0 Hz is silence; 0 ms lasts until the next call. */
void hal_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms);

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

void hal_uart_write(const void *data, uint16_t size);
/* Returns how many bytes there were. */
uint16_t hal_uart_read(void *data, uint16_t capacity);

/* ---- Storage that outlasts a reboot. New storage reads 0xFF. */

uint16_t hal_storage_size(void);
/* False, with nothing done, if the range does not fit. */
bool hal_storage_read(uint16_t offset, void *data, uint16_t size);
bool hal_storage_write(uint16_t offset, const void *data, uint16_t size);

/* ---- The device itself */

uint32_t hal_device_id(void);
uint32_t hal_random(void);
/* Does not return. */
void hal_reboot(void);

/* ---- What tests and windows see */

void hal_log(const char *line);
/* Publishes a value as device.probe.NAME. */
void hal_probe(const char *name, int32_t value);

#ifdef __cplusplus
}
#endif

#endif
