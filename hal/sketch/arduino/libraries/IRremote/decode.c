#include "sketch_ir.h"

#define NEC_ENTRIES 68U
#define NEC_REPEAT_ENTRIES 4U
#define SHORTEST_HASHED 6U
/* A frame that comes sooner after the last is a repeat. */
#define NEC_REPEAT_GAP_MS 70U
#define SONY_REPEAT_GAP_MS 45U
#define RC6_REPEAT_GAP_MS 130U

bool sketch_ir_matches(uint16_t ticks, uint16_t us) {
    return ticks >= us / MICROS_PER_TICK * 3 / 4 && ticks <= us / MICROS_PER_TICK * 5 / 4 + 1;
}

static bool matches_pair(const uint16_t *ticks, const uint16_t *us) {
    return sketch_ir_matches(ticks[0], us[0]) && sketch_ir_matches(ticks[1], us[1]);
}

/* The first bit is the highest. */
static bool read_bits(const irparams_struct *frame, const sketch_ir_code_t *code, uint8_t bits,
                      bool is_strict, IRData *data) {
    uint8_t telling = code->one[0] == code->zero[0]; /* the space, or else the mark */
    uint32_t value = 0;
    if (!matches_pair(frame->rawbuf + 1, code->header)) {
        return false;
    }
    for (uint8_t i = 0; i < bits; i++) {
        const uint16_t *pair = frame->rawbuf + 3 + (size_t)2 * i;
        bool is_one = sketch_ir_matches(pair[telling], code->one[telling]);
        bool is_last = 4U + 2 * i >= frame->rawlen;
        const uint16_t *us = is_one ? code->one : code->zero;
        if (is_strict && !(is_last ? sketch_ir_matches(pair[0], us[0]) : matches_pair(pair, us))) {
            return false;
        }
        value = value << 1 | is_one;
    }
    data->decodedRawData = value;
    data->numberOfBits = bits;
    return true;
}

static void put_low_first(IRData *data) {
    uint32_t value = data->decodedRawData;
    data->decodedRawData = 0;
    for (uint16_t i = 0; i < data->numberOfBits; i++, value >>= 1) {
        data->decodedRawData = data->decodedRawData << 1 | (value & 1);
    }
}

static bool is_nec_repeat(const irparams_struct *frame) {
    const sketch_ir_code_t code = SKETCH_IR_NEC_CODE;
    return frame->rawlen == NEC_REPEAT_ENTRIES &&
           sketch_ir_matches(frame->rawbuf[1], code.header[0]) &&
           sketch_ir_matches(frame->rawbuf[2], SKETCH_IR_NEC_REPEAT_SPACE_US) &&
           sketch_ir_matches(frame->rawbuf[3], code.one[0]);
}

static bool read_nec(const irparams_struct *frame, bool is_old, IRData *data) {
    const sketch_ir_code_t code = SKETCH_IR_NEC_CODE;
    return (is_old ? frame->rawlen >= NEC_ENTRIES : frame->rawlen == NEC_ENTRIES) &&
           read_bits(frame, &code, 32, is_old, data);
}

static bool read_sony(const irparams_struct *frame, bool is_old, IRData *data) {
    const sketch_ir_code_t code = SKETCH_IR_SONY_CODE;
    uint8_t bits = (uint8_t)(frame->rawlen / 2 - 1);
    return (is_old ? bits >= 12 : bits == 12 || bits == 15 || bits == 20) &&
           read_bits(frame, &code, bits, is_old, data);
}

/* Each bit is a mark and a space of one length, in either order, and those that touch are one. */
static bool read_rc6(const irparams_struct *frame, IRData *data) {
    uint32_t value = 0;
    uint16_t halves = 0;
    bool was_mark = false;
    if (frame->rawlen < SHORTEST_HASHED ||
        !sketch_ir_matches(frame->rawbuf[1], 6 * SKETCH_IR_RC6_UNIT_US) ||
        !sketch_ir_matches(frame->rawbuf[2], 2 * SKETCH_IR_RC6_UNIT_US)) {
        return false;
    }
    for (uint16_t i = 3; i < frame->rawlen; i++) {
        bool is_mark = i % 2 == 1;
        uint32_t us = (uint32_t)frame->rawbuf[i] * MICROS_PER_TICK;
        int16_t units = (int16_t)((us + SKETCH_IR_RC6_UNIT_US / 2) / SKETCH_IR_RC6_UNIT_US);
        do {
            if (halves % 2 == 1 && is_mark == was_mark) {
                return false;
            }
            value = halves % 2 == 0 && halves > 0 ? value << 1 | is_mark : value;
            was_mark = is_mark;
            units -= halves++ / 2 == SKETCH_IR_RC6_LONG_BIT + 1 ? 2 : 1;
        } while (units > 0);
        if (units < 0) {
            return false;
        }
    }
    data->decodedRawData = value;
    data->numberOfBits = (halves + 1) / 2 - 1;
    return true;
}

/* FNV-1 over whether each length is shorter than the next of its kind, alike, or longer. */
static bool read_hash(const irparams_struct *frame, IRData *data) {
    uint32_t hash = UINT32_C(2166136261);
    for (uint16_t i = 1; i + 2 < frame->rawlen; i++) {
        uint32_t earlier = frame->rawbuf[i];
        uint32_t later = frame->rawbuf[i + 2];
        hash = hash * UINT32_C(16777619) ^ (5 * later < 4 * earlier   ? 0
                                            : 5 * earlier < 4 * later ? 2
                                                                      : 1);
    }
    if (frame->rawlen >= SHORTEST_HASHED) {
        data->decodedRawData = hash;
        data->numberOfBits = 32;
    }
    return frame->rawlen >= SHORTEST_HASHED;
}

bool sketch_ir_decode_old(const irparams_struct *frame, IRData *data) {
    *data = (IRData){.protocol = NEC, .decodedRawData = UINT32_MAX};
    if (is_nec_repeat(frame) || read_nec(frame, true, data)) {
        return true;
    }
    data->protocol = read_sony(frame, true, data) ? SONY : read_rc6(frame, data) ? RC6 : UNKNOWN;
    return data->protocol != UNKNOWN || read_hash(frame, data);
}

static bool flag_repeat(IRData *data, uint8_t gap_ms) {
    bool is_repeat = data->initialGapTicks < gap_ms * (1000U / MICROS_PER_TICK);
    data->flags |= is_repeat ? IRDATA_FLAGS_IS_REPEAT : 0;
    return is_repeat;
}

static bool has_inverse(uint16_t pair) {
    return (uint8_t)(pair ^ pair >> 8) == UINT8_MAX;
}

static void split_nec(IRData *data, bool is_onkyo) {
    put_low_first(data);
    data->address = (uint16_t)data->decodedRawData;
    data->command = (uint16_t)(data->decodedRawData >> 16);
    data->protocol = is_onkyo || !has_inverse(data->command) ? ONKYO : NEC;
    if (data->protocol == NEC) {
        data->address &= has_inverse(data->address) ? UINT8_MAX : UINT16_MAX;
        data->command &= UINT8_MAX;
    }
    data->protocol = flag_repeat(data, NEC_REPEAT_GAP_MS) ? NEC2 : data->protocol;
}

static void split_sony(IRData *data) {
    put_low_first(data);
    data->protocol = SONY;
    data->command = data->decodedRawData & 0x7F;
    data->address = (uint16_t)(data->decodedRawData >> 7);
    flag_repeat(data, SONY_REPEAT_GAP_MS);
}

static void split_rc6(IRData *data) {
    data->protocol = RC6;
    data->command = (uint8_t)data->decodedRawData;
    data->address = (uint8_t)(data->decodedRawData >> 8);
    data->flags = IRDATA_FLAGS_IS_MSB_FIRST |
                  ((data->decodedRawData >> 16 & 1) != 0 ? IRDATA_FLAGS_TOGGLE_BIT : 0);
    flag_repeat(data, RC6_REPEAT_GAP_MS);
}

void sketch_ir_decode(const irparams_struct *frame, uint8_t decoders, IRData *data) {
    static decode_type_t last_protocol = NEC;
    static uint16_t last_address, last_command;
    bool takes_nec = (decoders & (SKETCH_IR_NEC | SKETCH_IR_ONKYO)) != 0;
    *data = (IRData){.rawlen = frame->rawlen,
                     .initialGapTicks = frame->rawbuf[0],
                     .rawDataPtr = &sketch_ir_frame};
    if (frame->OverflowFlag) {
        data->flags = IRDATA_FLAGS_WAS_OVERFLOW;
    } else if (takes_nec && is_nec_repeat(frame)) {
        data->protocol = last_protocol;
        data->address = last_address;
        data->command = last_command;
        data->flags = IRDATA_FLAGS_IS_REPEAT;
    } else if (takes_nec && read_nec(frame, false, data)) {
        split_nec(data, (decoders & SKETCH_IR_ONKYO) != 0);
        last_protocol = data->protocol;
        last_address = data->address;
        last_command = data->command;
    } else if ((decoders & SKETCH_IR_SONY) != 0 && read_sony(frame, false, data)) {
        split_sony(data);
    } else if ((decoders & SKETCH_IR_RC6) != 0 && read_rc6(frame, data)) {
        split_rc6(data);
    } else if ((decoders & SKETCH_IR_HASH) != 0) {
        read_hash(frame, data);
    }
}
