/* The engine's turns. */
#include "native_turn.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>

#define LARGE_WORLD 1500U

static int *host_errno;

static void start_firmware(void) {
    runner_t *runner = native_turn.device->runner;
    const image_t *image = &runner->seat->image;
    image_start(image);
    runner->entry = image->loop;
}

G_GNUC_NO_INLINE static void prepare_boot(device_t *device) {
    runner_t *runner = device->runner;
    seat_boot(runner, device->world);
    runner->entry = start_firmware;
    runner->error_number = 0;
}

INLINES_ALL static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    runner_t *runner = device->runner;
    if (G_UNLIKELY(runner->entry == NULL)) {
        prepare_boot(device);
    }
    seat_t *seat = runner->seat;
    if (seat->resident != runner) {
        seat_take(runner);
    }
    *host_errno = runner->error_number;
    native_turn = (native_turn_t){device, seat->stack.limit};
    void *position = runner->position;
    turn_end_t end = TURN_RETURNED;
    if (G_LIKELY(position == NULL)) {
        end = (turn_end_t)guest_stack_call(&seat->stack, runner->entry);
    } else {
        runner->position = NULL;
        end = (turn_end_t)guest_stack_resume(&seat->stack, position);
    }
    native_turn.device = NULL;
    runner->error_number = *host_errno;
    if (G_UNLIKELY(end == TURN_CRASHED)) {
        native_report_crash(device);
    }
    device_end_turn(device, end);
}

static void take_turn_in_crowd(alarm_t *alarm) {
    native_look_ahead(&OWNER_OF(alarm, device_t, alarm)->world->agenda, take_turn,
                      take_turn_in_crowd);
    take_turn(alarm);
}

static void reset(device_t *device) {
    runner_t *runner = device->runner;
    seat_vacate(runner);
    runner->entry = NULL;
    if (runner->heap != NULL) {
        memory_unmap(runner->heap, device->board->heap_bytes);
        runner->heap = NULL;
    }
}

static void refuse_call(device_t *device, const char *reason) {
    (void)device;
    native_crash(reason);
}

bool program_mentions(const program_t *program, const char *text) {
    const image_t *image = &((const seat_t *)program->seats->pdata[0])->image;
    return text_is_among(text, image->constants, image->constants_end);
}

static bool mentions(const device_t *device, const char *text) {
    return program_mentions(((const runner_t *)device->runner)->program, text);
}

static const void *peek(const device_t *device, uint64_t address, uint32_t size) {
    (void)size;
    const runner_t *runner = device->runner;
    if (runner->entry == NULL) {
        return NULL;
    }
    const image_t *image = &runner->seat->image;
    const char *bytes = image->base + address;
    bool is_swapped_out = runner->seat->resident != runner && bytes >= image->ram &&
                          bytes < image->ram + image->ram_size;
    return is_swapped_out ? runner->ram + (bytes - image->ram) : bytes;
}

static const engine_t NATIVE_ENGINE = {take_turn, reset, reset, refuse_call, mentions, NULL, peek};

void native_install(device_t *device, program_t *program) {
    if (program->unseated == 0) {
        host_errno = &errno;
        native_watch();
    }
    runner_t *runner = world_alloc(device->world, sizeof *runner);
    runner->program = program;
    program->unseated++;
    device_set_engine(device, &NATIVE_ENGINE, runner);
    /* Small worlds should not pay even for the question. */
    if (device->index >= LARGE_WORLD) {
        device->alarm.ring = take_turn_in_crowd;
    }
}
