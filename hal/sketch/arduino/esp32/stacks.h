/* A stack for each task, and the switch between them. */
#ifndef SKETCH_STACKS_H
#define SKETCH_STACKS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *position; /* while another runs */
    void *memory;   /* NULL for the stack that the engine gave */
} task_stack_t;

/* False if there is no memory for it. `start` must not return. */
bool stack_make(task_stack_t *stack, size_t board_bytes, void (*start)(void));
bool stack_has_overflowed(const task_stack_t *stack);
void stack_switch(task_stack_t *from, task_stack_t *to);

#endif
