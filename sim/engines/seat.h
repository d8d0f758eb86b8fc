/* How many devices share few copies of a firmware.
 *
 * A seat is a loaded copy and a stack. Each device always runs in the same seat, so its pointers
 * stay good. When another device needs the seat, the globals and any live frames are copied out.
 * A waiting device therefore costs its few frames, and no mapping. */
#pragma once

#include "native.h"
#include "platform/guest_stack.h"
#include "platform/image.h"

typedef struct runner runner_t;

typedef struct {
    runner_t *resident;
    guest_stack_t stack;
    image_t image;
    char *fresh_ram; /* as it is at power-on */
} seat_t;

/* One device's firmware. */
struct runner {
    seat_t *seat;   /* NULL until its first turn */
    entry_t entry;  /* NULL until its first turn after a reset */
    void *position; /* in the seat's stack while a call waits, else NULL */
    int error_number;
    uint32_t frames_capacity;
    char *frames; /* its live ones while it is not resident */
    program_t *program;
    void *heap;
    _Alignas(16) char ram[]; /* its globals while it is not resident */
};

struct program {
    GBytes *file;
    GPtrArray *seats;
    uint32_t unseated; /* devices installed since the latest was seated */
    uint32_t seats_wanted, next_seat;
};

const image_t *first_image(const program_t *program);
runner_t *runner_new(program_t *program, world_t *world);
/* Gives the runner its seat if it has none, and the globals of a fresh boot. */
void seat_boot(runner_t *runner);
void seat_take(runner_t *runner);
/* Its globals and frames no longer matter. */
void seat_vacate(runner_t *runner);
