/* The engine's turns. */
#include "native_turn.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>

static int *host_errno;

static void start_firmware(void) {
    runner_t *runner = native_turn.device->runner;
    const image_t *image = &runner->seat->image;
    image_start(image);
    runner->entry = image->loop;
}

G_GNUC_NO_INLINE static void prepare_boot(device_t *device) {
    runner_t *runner = device->runner;
    seat_boot(runner);
    runner->entry = start_firmware;
    runner->error_number = 0;
}

INLINES_ALL static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    runner_t *runner = device->runner;
    if (UNLIKELY(runner->entry == NULL)) {
        prepare_boot(device);
    }
    seat_t *seat = runner->seat;
    if (seat->resident != runner) {
        seat_take(runner);
    }
    *host_errno = runner->error_number;
    native_turn = (native_turn_t){device, seat->stack.limit};
    turn_end_t end = (turn_end_t)guest_stack_run(&seat->stack, runner->entry,
                                                 g_steal_pointer(&runner->position));
    native_turn.device = NULL;
    runner->error_number = *host_errno;
    if (UNLIKELY(end == TURN_CRASHED)) {
        native_report_crash(device);
    }
    device_end_turn(device, end);
}

/* Goes on while the next turn is native too, which saves the way back to the world and here. */
INLINES_ALL static void take_turns(alarm_t *alarm) {
    world_t *world = OWNER_OF(alarm, device_t, alarm)->world;
    size_t devices = world->devices->len;
    do {
        native_look_ahead(world->agenda.latest, devices, take_turns);
        take_turn(alarm);
        alarm = world_take_turn(world, take_turns);
    } while (LIKELY(alarm != NULL));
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
    const image_t *image = first_image(program);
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
    device_set_engine(device, &NATIVE_ENGINE, runner_new(program, device->world));
    device->alarm.ring = take_turns;
}
