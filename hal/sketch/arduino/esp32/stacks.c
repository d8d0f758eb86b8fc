/* Task stacks lie in the device's heap. The engines know only their own stack, and the simulator
 * needs much of it; so the linker sends each HAL call through a gate, which goes back there. */
#include "stacks.h"

#include "../../../wire/calls.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define SPARE_BYTES 6144U /* frames are larger here than on the board */
#define FENCE_BYTES 1024U
#define SAVED_REGISTERS 6

#define HIDDEN __attribute__((visibility("hidden")))

/* Where the engine's stack stands, or NULL while it is in use. */
HIDDEN void *sketch_engine_stack;
HIDDEN void sketch_swap_stacks(void **from, void *to, void **also);

#define FUNCTION(name) ".globl " name "; .hidden " name "; .type " name ",@function\n" name ":\n"
#define GATE_TO(name, target) FUNCTION(name) "mov " target "@GOTPCREL(%rip), %r11; jmp .Lgate\n"
#define GATE(name) GATE_TO("__wrap_hal_" #name, "__real_hal_" #name)
#define VOID_GATE(name, ...) GATE(name)
#define VALUE_GATE(type, name, ...) GATE(name)

// clang-format off
__asm__(".pushsection .text; .cfi_startproc\n"
        HAL_CALLS(VOID_GATE, VALUE_GATE, VALUE_GATE, VOID_GATE)
        GATE(delay_ms) GATE(delay_us) GATE(sleep_ms) GATE(reboot) GATE(native_heap) GATE(native_stop)
        GATE_TO("sketch_print_deep", "__vsnprintf_chk")
        ".Lgate: mov sketch_engine_stack(%rip), %r10\n"
        "test %r10, %r10; jnz 1f; jmp *%r11\n"
        "1: push %rbp; .cfi_def_cfa_offset 16; .cfi_offset rbp, -16\n"
        "mov %rsp, %rbp; .cfi_def_cfa_register rbp\n"
        "and $-16, %r10; mov %r10, %rsp\n"
        "call *%r11\n"
        "leave; .cfi_def_cfa rsp, 8\n"
        "ret; .cfi_endproc\n"
        FUNCTION("sketch_swap_stacks")
        "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "mov %rsp, (%rdi); mov %rsp, (%rdx); mov %rsi, %rsp\n"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "ret\n"
        ".popsection");
// clang-format on

bool stack_make(task_stack_t *stack, size_t board_bytes, void (*start)(void)) {
    size_t size = (board_bytes + SPARE_BYTES + FENCE_BYTES) / 16 * 16;
    stack->memory = calloc(size, 1);
    if (stack->memory == NULL) {
        return false;
    }
    /* Above `start` lies a return address of zero, at which a backtrace ends. */
    void **top = (void **)((char *)stack->memory + size);
    memcpy((void *)(top - 2), (const void *)&start, sizeof start);
    stack->position = (void *)(top - 2 - SAVED_REGISTERS);
    return true;
}

__attribute__((no_sanitize_address)) bool stack_has_overflowed(const task_stack_t *stack) {
    const uint64_t *fence = stack->memory;
    uint64_t bits = 0;
    for (size_t i = 0; fence != NULL && i < FENCE_BYTES / sizeof *fence; i++) {
        bits |= fence[i];
    }
    return bits != 0;
}

void stack_switch(task_stack_t *from, task_stack_t *to) {
    if (to->memory == NULL) {
        sketch_engine_stack = NULL;
    }
    sketch_swap_stacks(&from->position, to->position,
                       from->memory == NULL ? &sketch_engine_stack : &from->position);
}
