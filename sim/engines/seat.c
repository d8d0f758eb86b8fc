#include "seat.h"

#include "base/status.h"

#include <string.h>

enum {
    /* Up to here, copying the globals costs less than running many copies of the code. */
    SMALL_RAM_BYTES = 1024,
    MOST_SEATS = 256,
    /* Where devices must share anyway, few seats stay in the processor's caches. */
    FEW_SEATS = 8,
    HUGE_RAM_BYTES = 32 * 1024, /* even a share of the copies is worth saving */
    INLINE_COPY_BYTES = 256,
};

static void free_seat(void *data) {
    seat_t *seat = data;
    guest_stack_unmap(&seat->stack);
    image_unload(&seat->image);
    g_free(seat->fresh_ram);
    g_free(seat);
}

static bool add_seat(program_t *program, GError **error) {
    seat_t seat = {0};
    if (!image_load(&seat.image, program->file, error)) {
        return false;
    }
    if (!guest_stack_map(&seat.stack)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "no memory for a firmware's stack");
        image_unload(&seat.image);
        return false;
    }
    seat.fresh_ram = g_memdup2(seat.image.ram, seat.image.ram_size);
    g_ptr_array_add(program->seats, g_memdup2(&seat, sizeof seat));
    return true;
}

const image_t *first_image(const program_t *program) {
    return &((const seat_t *)program->seats->pdata[0])->image;
}

program_t *program_load(GBytes *file, GError **error) {
    program_t *program = g_new0(program_t, 1);
    program->file = g_bytes_ref(file);
    program->seats = g_ptr_array_new_with_free_func(free_seat);
    if (add_seat(program, error)) {
        const image_t *image = first_image(program);
        if (image->setup != NULL && image->loop != NULL) {
            return program;
        }
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "the firmware must define 'void %s(void)', and not as static",
                    image->setup == NULL ? "setup" : "loop");
    }
    program_free(program);
    return NULL;
}

void program_free(program_t *program) {
    g_ptr_array_unref(program->seats);
    g_bytes_unref(program->file);
    g_free(program);
}

GBytes *program_file(const program_t *program) {
    return program->file;
}

uint64_t image_identity(GBytes *file) {
    uint64_t identity = 0;
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    memcpy(&identity, bytes + size - sizeof identity, sizeof identity);
    return identity;
}

uint64_t program_identity(const program_t *program) {
    return image_identity(program->file);
}

static uint32_t seats_for(uint32_t devices, size_t ram_size) {
    if (ram_size <= SMALL_RAM_BYTES) {
        return 1;
    }
    if (devices <= MOST_SEATS) {
        return devices;
    }
    return ram_size >= HUGE_RAM_BYTES ? MOST_SEATS : FEW_SEATS;
}

static seat_t *choose_seat(program_t *program) {
    if (program->unseated > 0) {
        program->seats_wanted = seats_for(program->unseated, first_image(program)->ram_size);
        program->unseated = program->next_seat = 0;
    }
    uint32_t number = program->next_seat++ % program->seats_wanted;
    /* More seats only add speed, so running out of descriptors is no error. */
    if (number >= program->seats->len && !add_seat(program, NULL)) {
        program->seats_wanted = program->seats->len;
        number = 0;
    }
    return program->seats->pdata[number];
}

/* For a few steps a loop beats the call to memcpy(). */
static inline void exchange_ram(char *ram, char *out, const char *in, size_t size) {
    if (UNLIKELY(size > INLINE_COPY_BYTES)) {
        memcpy(out, ram, size);
        memcpy(ram, in, size);
        return;
    }
    size_t at = 0;
    do {
        memcpy(out + at, ram + at, IMAGE_RAM_STEP);
        memcpy(ram + at, in + at, IMAGE_RAM_STEP);
        at += IMAGE_RAM_STEP;
    } while (UNLIKELY(at < size));
}

static size_t frames_size(const runner_t *runner) {
    return (size_t)(runner->seat->stack.top - (char *)runner->position);
}

G_GNUC_NO_INLINE static void save_frames(runner_t *runner) {
    size_t size = frames_size(runner);
    if (size > runner->frames_capacity) {
        g_free(runner->frames);
        runner->frames = g_malloc(size);
        runner->frames_capacity = (uint32_t)size;
    }
    guest_stack_release_frames(&runner->seat->stack, runner->position);
    memcpy(runner->frames, runner->position, size);
}

void seat_take(runner_t *runner) {
    seat_t *seat = runner->seat;
    runner_t *leaver = seat->resident;
    seat->resident = runner;
    if (UNLIKELY(leaver == NULL)) {
        memcpy(seat->image.ram, runner->ram, seat->image.ram_size);
    } else {
        exchange_ram(seat->image.ram, leaver->ram, runner->ram, seat->image.ram_size);
        if (UNLIKELY(leaver->position != NULL)) {
            save_frames(leaver);
        }
    }
    if (UNLIKELY(runner->position != NULL)) {
        memcpy(runner->position, runner->frames, frames_size(runner));
    }
}

runner_t *runner_new(program_t *program, world_t *world) {
    runner_t *runner = world_alloc(world, sizeof *runner + first_image(program)->ram_size);
    runner->program = program;
    program->unseated++;
    return runner;
}

void seat_boot(runner_t *runner) {
    if (runner->seat == NULL) {
        runner->seat = choose_seat(runner->program);
    }
    memcpy(runner->ram, runner->seat->fresh_ram, runner->seat->image.ram_size);
}

void seat_vacate(runner_t *runner) {
    if (runner->seat != NULL && runner->seat->resident == runner) {
        guest_stack_release_frames(&runner->seat->stack, NULL);
        runner->seat->resident = NULL;
    }
    runner->position = NULL;
    runner->frames_capacity = 0;
    g_clear_pointer(&runner->frames, g_free);
}
