#include "sketch_ir.h"

#define MOST_BITS 32U
#define RC6_PERIOD_MS 107U
#ifdef ARDUINO_ARCH_AVR
#define OLD_PIN 3U /* Timer2's output */
#else
#define OLD_PIN 4U
#endif

typedef struct {
    uint16_t lengths_us[2 * MOST_BITS + 5];
    uint8_t count;
} frame_t;

/* One that follows its like makes that longer. */
static void add(frame_t *frame, bool is_mark, uint16_t us) {
    if (us == 0) {
        return;
    }
    if (is_mark == (frame->count % 2 == 0)) {
        frame->lengths_us[frame->count++] = us;
    } else if (frame->count > 0) {
        frame->lengths_us[frame->count - 1] += us;
    }
}

static void add_pair(frame_t *frame, const uint16_t *us) {
    add(frame, true, us[0]);
    add(frame, false, us[1]);
}

/* Only 2.x has a pin of its own. */
void sketch_ir_send_raw(sketch_ir_sender_t sender, const uint16_t *lengths_us, uint16_t count) {
    sketch_point();
    if (sender.pin == SKETCH_IR_NO_PIN) {
        sketch_ir_note_old_style();
        sender.uses_timer = true;
        if (!sketch_ir_is_old()) {
            SKETCH_NOTE("from version 3, IRremote sends nothing before IrSender.begin(pin)");
            return;
        }
    }
    if (count > UINT8_MAX + 1) {
        SKETCH_FAIL("an infrared frame has at most 255 marks and spaces here");
    }
    if (sender.uses_timer || hal_library_version(HAL_LIBRARY_IRREMOTE) >> 16 == 2) {
        sketch_ir_lend_timer();
    }
    if (count > 0) {
        hal_ir_send(sender.pin != SKETCH_IR_NO_PIN ? sender.pin : OLD_PIN, lengths_us,
                    (uint8_t)((count - 1) | 1));
    }
    if (count > 0 && count % 2 == 0) {
        sketch_busy_us(lengths_us[count - 1]);
    }
}

static void await_period(uint32_t start_ms, uint16_t period_ms) {
    uint32_t passed_ms = hal_millis() - start_ms;
    if (passed_ms < period_ms) {
        sketch_wait(period_ms - passed_ms, 0);
    }
}

static void send_often(sketch_ir_sender_t sender, const frame_t *frame, uint16_t period_ms,
                       int8_t repeats) {
    uint32_t start_ms = hal_millis();
    sketch_ir_send_raw(sender, frame->lengths_us, frame->count);
    for (; repeats > 0; repeats--) {
        await_period(start_ms, period_ms);
        start_ms = hal_millis();
        sketch_ir_send_raw(sender, frame->lengths_us, frame->count);
    }
}

static void check_bits(uint8_t bits) {
    if (bits > MOST_BITS) {
        SKETCH_FAIL("IRremote sends at most 32 bits here; sendRaw() takes more");
    }
}

void sketch_ir_send_bits(sketch_ir_sender_t sender, const sketch_ir_code_t *code, uint32_t data,
                         uint8_t bits, bool is_high_first, int8_t repeats) {
    frame_t frame = {.count = 0};
    check_bits(bits);
    add_pair(&frame, code->header);
    for (uint8_t i = 0; i < bits; i++) {
        bool is_one = (data >> (is_high_first ? bits - 1 - i : i) & 1) != 0;
        add_pair(&frame, is_one ? code->one : code->zero);
    }
    /* Where spaces carry the bits, a mark must end the last. */
    if (code->one[0] == code->zero[0]) {
        add(&frame, true, code->one[0]);
    }
    send_often(sender, &frame, code->period_ms, repeats);
}

void sketch_ir_send_nec(sketch_ir_sender_t sender, uint32_t data, int8_t repeats) {
    const sketch_ir_code_t code = SKETCH_IR_NEC_CODE;
    const uint16_t repeat[] = {code.header[0], SKETCH_IR_NEC_REPEAT_SPACE_US, code.one[0]};
    uint32_t start_ms = hal_millis();
    if (repeats < 0) {
        sketch_ir_send_raw(sender, repeat, 3);
        return;
    }
    sketch_ir_send_bits(sender, &code, data, MOST_BITS, false, 0);
    for (; repeats > 0; repeats--) {
        await_period(start_ms, code.period_ms);
        start_ms = hal_millis();
        sketch_ir_send_raw(sender, repeat, 3);
    }
}

void sketch_ir_send_rc6(sketch_ir_sender_t sender, uint32_t data, uint8_t bits, int8_t repeats) {
    frame_t frame = {.count = 0};
    check_bits(bits);
    add_pair(&frame, (const uint16_t[]){6 * SKETCH_IR_RC6_UNIT_US, 2 * SKETCH_IR_RC6_UNIT_US});
    add_pair(&frame, (const uint16_t[]){SKETCH_IR_RC6_UNIT_US, SKETCH_IR_RC6_UNIT_US});
    for (uint8_t i = 0; i < bits; i++) {
        bool is_one = (data >> (bits - 1 - i) & 1) != 0;
        uint16_t us = (i == SKETCH_IR_RC6_LONG_BIT ? 2 : 1) * SKETCH_IR_RC6_UNIT_US;
        add(&frame, is_one, us);
        add(&frame, !is_one, us);
    }
    send_often(sender, &frame, RC6_PERIOD_MS, repeats);
}

static uint16_t with_inverse(uint8_t byte) {
    return (uint16_t)((uint16_t)(uint8_t)~byte << 8 | byte);
}

uint32_t sketch_ir_nec_data(uint16_t address, uint16_t command) {
    return (uint32_t)with_inverse((uint8_t)command) << 16 |
           (address > UINT8_MAX ? address : with_inverse((uint8_t)address));
}
