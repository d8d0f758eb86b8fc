/* IRremote over the HAL's infrared frames. As in the library, a device has one receiver. */
#ifndef SKETCH_IR_H
#define SKETCH_IR_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MICROS_PER_TICK 50
#ifdef ARDUINO_ARCH_AVR
#define SKETCH_IR_ENTRIES 102 /* in the RAM that the library takes */
#else
#define SKETCH_IR_ENTRIES HAL_IR_FRAME_MAX
#endif

#define IRDATA_FLAGS_EMPTY 0x00
#define IRDATA_FLAGS_IS_REPEAT 0x01
#define IRDATA_FLAGS_IS_AUTO_REPEAT 0x02
#define IRDATA_FLAGS_PARITY_FAILED 0x04
#define IRDATA_FLAGS_TOGGLE_BIT 0x08
#define IRDATA_FLAGS_WAS_OVERFLOW 0x40
#define IRDATA_FLAGS_IS_MSB_FIRST 0x80
#define IRDATA_FLAGS_IS_LSB_FIRST 0x00

/* Sketches compare with all of these. NEC, NEC2, ONKYO, RC6 and SONY are decoded. */
// clang-format off
typedef enum {
    UNKNOWN, PULSE_WIDTH, PULSE_DISTANCE, APPLE, DENON, JVC, LG, LG2, NEC, NEC2, ONKYO, PANASONIC,
    KASEIKYO, RC5 = 17, RC6, SAMSUNG = 20, SHARP = 23, SONY, BANG_OLUFSEN, BOSEWAVE, LEGO_PF,
    MAGIQUEST, WHYNTER, FAST, DISH, SANYO, MITSUBISHI, AIWA_RC_T501
} decode_type_t;
// clang-format on

/* The gap before the frame, then its marks and spaces, in ticks. */
typedef struct irparams_struct {
    uint16_t rawbuf[SKETCH_IR_ENTRIES];
    uint16_t rawlen;
    bool OverflowFlag;
} irparams_struct;

typedef struct IRData {
    decode_type_t protocol;
    uint16_t address, command, extra;
    uint32_t decodedRawData;
    uint16_t numberOfBits;
    uint8_t flags;
    uint16_t rawlen, initialGapTicks;
    irparams_struct *rawDataPtr;
} IRData;

/* ---- receiver.c */

extern irparams_struct sketch_ir_frame;

/* `has_own_timer` if the sketch has moved it off the Uno's Timer2. */
void sketch_ir_start(uint8_t pin, bool has_own_timer);
/* A frame that is held stays. */
void sketch_ir_restart_timer(void);
void sketch_ir_stop_timer(void);
/* On an Uno, a sender that makes its carrier with the timer takes that from the receiver. */
void sketch_ir_lend_timer(void);
bool sketch_ir_has_frame(void);
bool sketch_ir_is_idle(void);
void sketch_ir_resume(void);
void sketch_ir_on_frame(void (*callback)(void));
/* The sketch has made a call in the style of 2.x. */
void sketch_ir_note_old_style(void);
/* Whether it behaves as 2.x: by the scenario's choice, or else by the style of the calls. */
bool sketch_ir_is_old(void);

/* ---- decode.c */

#define SKETCH_IR_NEC 1U
#define SKETCH_IR_SONY 2U
#define SKETCH_IR_RC6 4U
#define SKETCH_IR_HASH 8U
#define SKETCH_IR_ONKYO 16U /* every NEC frame is taken for one */
#define SKETCH_IR_USUAL 15U

/* A repeat of NEC has the address and the command of the last whole frame. */
void sketch_ir_decode(const irparams_struct *frame, uint8_t decoders, IRData *data);
/* As 2.x: the first bit is the highest, and a space that fits neither bit spoils the frame. It
 * fills in the protocol, decodedRawData and numberOfBits. False for a frame that is too short. */
bool sketch_ir_decode_old(const irparams_struct *frame, IRData *data);
bool sketch_ir_matches(uint16_t ticks, uint16_t us);

/* ---- send.c. Each blocks until all is sent. */

#define SKETCH_IR_NO_PIN 255U

typedef struct {
    uint8_t pin;
    bool uses_timer;
} sketch_ir_sender_t;

/* A header, then a mark and a space for each bit, in microseconds. */
typedef struct {
    uint16_t header[2], one[2], zero[2];
    uint16_t period_ms; /* of repeats */
} sketch_ir_code_t;

#define SKETCH_IR_NEC_CODE                                                                         \
    { {8960, 4480}, {560, 1680}, {560, 560}, 110 }
#define SKETCH_IR_NEC_REPEAT_SPACE_US 2240U
#define SKETCH_IR_SONY_CODE                                                                        \
    { {2400, 600}, {1200, 600}, {600, 600}, 45 }
#define SKETCH_IR_RC6_UNIT_US 444U
#define SKETCH_IR_RC6_LONG_BIT 3U /* counted from the first after the start bit */

void sketch_ir_send_raw(sketch_ir_sender_t sender, const uint16_t *lengths_us, uint16_t count);
void sketch_ir_send_bits(sketch_ir_sender_t sender, const sketch_ir_code_t *code, uint32_t data,
                         uint8_t bits, bool is_high_first, int8_t repeats);
/* Its repeats are short frames. With fewer than none, it sends one of those alone. */
void sketch_ir_send_nec(sketch_ir_sender_t sender, uint32_t data, int8_t repeats);
void sketch_ir_send_rc6(sketch_ir_sender_t sender, uint32_t data, uint8_t bits, int8_t repeats);
uint32_t sketch_ir_nec_data(uint16_t address, uint16_t command);

#ifdef __cplusplus
}
#endif

#endif
