/* A stack for firmware to run on, and the switch to it and back. One thread uses these.
 *
 * Code that returns costs no more than a call. Code that leaves in the middle can be resumed
 * later, and its frames may be copied away and back in between. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define GUEST_STACK_BYTES ((size_t)256 * 1024)

typedef struct {
    char *top;
    char *limit; /* GUEST_STACK_BYTES below the top. Under it lies room for our own calls. */
} guest_stack_t;

bool guest_stack_map(guest_stack_t *stack);
void guest_stack_unmap(guest_stack_t *stack);
/* Whether a fault at this address means that the stack overflowed. */
bool guest_stack_guards(const guest_stack_t *stack, const void *address);

/* These two return 0 when `function` returns, or the code given to guest_stack_leave(). */
int guest_stack_call(const guest_stack_t *stack, void (*function)(void));
int guest_stack_resume(const guest_stack_t *stack, void *position);
/* From the guest's stack. Its live frames are those from `*position` to the top. */
void guest_stack_leave(void **position, int code);

/* From a signal handler: when it returns, the guest leaves for good with this code. */
void guest_stack_abandon(void *signal_context, int code);
/* Before the frames from `position` up are copied or dropped; NULL stands for all. */
void guest_stack_release_frames(const guest_stack_t *stack, const void *position);
