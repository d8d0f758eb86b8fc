#include "sketch_ir.h"

#include <stddef.h>

#define END_GAP_US 8000U /* from a frame's last mark until the HAL holds it */

irparams_struct sketch_ir_frame;

static uint8_t receiver_pin = SKETCH_IR_NO_PIN;
static bool is_sampling, is_on_timer2, has_old_style;
static uint32_t last_end_us;
static bool has_had_frame;
static void (*on_frame)(void);

static void take_frame(void);
static sketch_service_t sampler = {.run = take_frame, .context = SKETCH_IN_INTERRUPT};

static uint32_t named_version(void) {
    static uint32_t version = UINT32_MAX;
    return version = version != UINT32_MAX ? version : hal_library_version(HAL_LIBRARY_IRREMOTE);
}

void sketch_ir_note_old_style(void) {
    has_old_style = true;
}

bool sketch_ir_is_old(void) {
    return named_version() != 0 ? named_version() < HAL_VERSION(3, 0, 0) : has_old_style;
}

static void take_frame(void) {
    irparams_struct *frame = &sketch_ir_frame;
    sampler.wake_on = 0;
    if (!is_sampling || frame->rawlen > 0) {
        return;
    }
    uint8_t count = hal_ir_receive(receiver_pin, frame->rawbuf + 1, SKETCH_IR_ENTRIES - 1);
    if (count == 0) {
        return;
    }
    uint32_t end_us = hal_micros() - END_GAP_US;
    uint32_t gap_us = end_us - last_end_us;
    for (uint8_t i = 1; i <= count; i++) {
        gap_us -= gap_us > frame->rawbuf[i] ? frame->rawbuf[i] : gap_us;
        frame->rawbuf[i] /= MICROS_PER_TICK;
    }
    gap_us /= MICROS_PER_TICK;
    frame->rawbuf[0] = has_had_frame && gap_us < UINT16_MAX ? (uint16_t)gap_us : UINT16_MAX;
    frame->rawlen = count + 1U;
    frame->OverflowFlag = frame->rawlen == SKETCH_IR_ENTRIES;
    last_end_us = end_us;
    has_had_frame = true;
    if (on_frame != NULL) {
        on_frame();
    }
}

/* The interrupt takes a frame as it ends, which dates it. */
static void await_frame(void) {
    sampler.wake_on = is_sampling && sketch_ir_frame.rawlen == 0 ? HAL_WAKE_IR : 0;
}

void sketch_ir_stop_timer(void) {
    take_frame();
    is_sampling = false;
}

static void lose_timer(uint8_t taken_for) {
    if (taken_for == SKETCH_TIMER_FOR_TONE && named_version() != 0 && sketch_ir_is_old()) {
        SKETCH_FAIL("IRremote 2 does not link with tone() on an Uno: both have Timer2's interrupt");
    }
    if (is_sampling && taken_for == SKETCH_TIMER_FOR_TONE) {
        SKETCH_NOTE("tone() took Timer2: IRremote hears nothing until restartTimer()");
    } else if (is_sampling) {
        SKETCH_NOTE("analogWrite() took Timer2: IRremote hears nothing until restartTimer()");
    }
    sketch_ir_stop_timer();
}

void sketch_ir_lend_timer(void) {
#ifdef ARDUINO_ARCH_AVR
    sketch_ir_stop_timer();
#endif
}

void sketch_ir_restart_timer(void) {
    if (receiver_pin == SKETCH_IR_NO_PIN) {
        return;
    }
    if (is_on_timer2) {
        sketch_take_timer2(lose_timer);
    }
    if (!is_sampling) {
        hal_ir_listen(receiver_pin);
    }
    is_sampling = true;
    await_frame();
}

void sketch_ir_start(uint8_t pin, bool has_own_timer) {
    sketch_point();
    if (pin >= HAL_PIN_COUNT) {
        SKETCH_FAIL("IRremote's receiver has no pin");
    }
    receiver_pin = pin;
    is_on_timer2 = !has_own_timer;
    is_sampling = false;
    sketch_ir_frame.rawlen = 0;
    sketch_serve(&sampler);
    sketch_ir_restart_timer();
}

bool sketch_ir_has_frame(void) {
    sketch_point();
    if (receiver_pin == SKETCH_IR_NO_PIN) {
        SKETCH_NOTE("IRremote hears nothing before begin() or enableIRIn()");
    }
    take_frame();
    await_frame();
    return sketch_ir_frame.rawlen > 0;
}

bool sketch_ir_is_idle(void) {
    return sketch_ir_has_frame() || !is_sampling || !hal_ir_is_busy(receiver_pin);
}

/* In 2.x it also ends a frame that is coming in. */
void sketch_ir_resume(void) {
    if ((sketch_ir_has_frame() || sketch_ir_is_old()) && is_sampling) {
        hal_ir_listen(receiver_pin);
    }
    sketch_ir_frame.rawlen = 0;
    await_frame();
}

void sketch_ir_on_frame(void (*callback)(void)) {
    on_frame = callback;
}
