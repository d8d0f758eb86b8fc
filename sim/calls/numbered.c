#include "numbered.h"

#include "calls.h"
#include "wire/wire.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define CASE_VOID(name, parameters, arguments, sent, cost, received)                               \
    case WIRE_CALL_##name:                                                                         \
        call_##name received;                                                                      \
        break;
#define CASE_KNOWN(type, name, parameters, arguments, received, returned)                          \
    case WIRE_CALL_##name:                                                                         \
        result = (uint32_t)call_##name received;                                                   \
        call->returned_size = returned;                                                            \
        break;
#define CASE_VALUE(type, name, parameters, arguments, sent, received, returned)                    \
    CASE_KNOWN(type, name, parameters, arguments, received, returned)
// NOLINTEND(bugprone-macro-parentheses)

bool call_numbered(device_t *device, numbered_call_t *call) {
    uint32_t a = call->a;
    uint32_t b = call->b;
    uint32_t size = call->size;
    uint16_t capacity = call->capacity;
    const void *in = call->in;
    void *out = call->out;
    uint32_t result = 0;
    uint32_t extra = 0;
    switch (call->number) {
        HAL_CALLS(CASE_VOID, CASE_VALUE, CASE_KNOWN, CASE_VOID)
    default:
        return false;
    }
    call->result = result;
    call->extra = extra;
    return true;
}

void call_wait_numbered(device_t *device, uint32_t a, uint32_t b) {
    call_wait(device, a * (uint64_t)((b & WIRE_IN_MS) != 0 ? 1000 : 1), (uint8_t)b);
}

const char *cause_in_words(uint32_t cause) {
    static const char *const CAUSES[WIRE_CAUSES] = {
        [WIRE_CAUSE_IN_TEXT] = "it has stopped",
        [WIRE_CAUSE_ABORT] = "an assertion failed, or abort() was called",
        [WIRE_CAUSE_EXIT] = "exit() was called",
        [WIRE_CAUSE_HANG] = "endless loop (no HAL call in 2 s of the chip's time)",
        [WIRE_CAUSE_NULL] = "a HAL call was given a null pointer",
        [WIRE_CAUSE_FAULT] = "a hard fault (a bad pointer, or a stack overflow)",
    };
    return CAUSES[cause < WIRE_CAUSES ? cause : WIRE_CAUSE_IN_TEXT];
}
