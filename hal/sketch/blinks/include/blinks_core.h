/* blinklib's logic, in C. blinklib.h gives it the names that sketches use. */
#ifndef BLINKS_CORE_H
#define BLINKS_CORE_H

#include <stdbool.h>
#include <stdint.h>

/* The fork lets a sketch set the library up, from its config folder. */
#ifdef BGA_CUSTOM_BLINKLIB
#if __has_include(<blinklib_config.h>)
#include <blinklib_config.h>
#endif
#endif

#ifdef BGA_CUSTOM_BLINKLIB_IR_DATAGRAM_LEN
#define IR_DATAGRAM_LEN BGA_CUSTOM_BLINKLIB_IR_DATAGRAM_LEN
#else
#define IR_DATAGRAM_LEN 16
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t byte;

#ifdef BGA_CUSTOM_BLINKLIB_FACE_VALUE_TYPE
typedef BGA_CUSTOM_BLINKLIB_FACE_VALUE_TYPE blinks_value_t;
#else
typedef uint8_t blinks_value_t;
#endif

/* The bits of blinks_take_button(). */
enum {
    BLINKS_PRESSED = 1,
    BLINKS_RELEASED = 2,
    BLINKS_CLICKED = 4,
    BLINKS_DOUBLE_CLICKED = 8,
    BLINKS_MULTI_CLICKED = 16,
    BLINKS_LONG = 32,
    BLINKS_LONG_LONG = 64
};

/* As they were when the pass began. */
extern uint32_t blinks_now;
extern uint8_t blinks_is_down, blinks_clicks;

blinks_value_t blinks_value_on(uint8_t face);
bool blinks_value_has_changed(uint8_t face);
bool blinks_has_expired(uint8_t face);
bool blinks_is_alone(void);
void blinks_set_value(blinks_value_t value, uint8_t face);
void blinks_set_values(blinks_value_t value);

bool blinks_send_datagram(const void *data, uint8_t size, uint8_t face);
uint8_t blinks_datagram_size(uint8_t face);
const uint8_t *blinks_datagram(uint8_t face);
void blinks_mark_read(uint8_t face);
bool blinks_is_pending(uint8_t face);
void blinks_cancel_pending(uint8_t face);

bool blinks_take_button(uint8_t event);
bool blinks_take_woken(void);
uint8_t blinks_start_state(void);
uint8_t blinks_serial_number(uint8_t place);

void blinks_set_color(uint16_t color, uint8_t face);
void blinks_set_colors(uint16_t color);
uint16_t blinks_dim(uint16_t color, uint8_t brightness);
uint16_t blinks_lighten(uint16_t color, uint8_t brightness);
uint16_t blinks_rgb(uint8_t red, uint8_t green, uint8_t blue);
uint16_t blinks_hsb(uint8_t hue, uint8_t saturation, uint8_t brightness);

uint16_t blinks_random_word(void);
uint16_t blinks_random(uint16_t limit);
void blinks_randomize(void);
uint16_t blinks_map(uint16_t x, uint16_t in_min, uint16_t in_max, uint16_t out_min,
                    uint16_t out_max);
uint8_t blinks_sine(uint8_t angle);

void blinks_port_write(const void *data, uint16_t size);
/* -1 if there is none. */
int16_t blinks_port_peek(void);
int16_t blinks_port_read(void);

/* From sketch.cpp. */
void blinks_sketch_setup(void);
void blinks_sketch_loop(void);

#ifdef __cplusplus
}
#endif

#endif
