#include "guest_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

enum {
    RESERVE_BYTES = 768 * 1024,
    GUARD_BYTES = 128 * 1024,
    BELOW_TOP_BYTES = GUARD_BYTES + RESERVE_BYTES + GUEST_STACK_BYTES,
    /* A write past a local array lands here, and is told by its frame's canary. */
    SPILL_BYTES = 4096,
    MAPPED_BYTES = BELOW_TOP_BYTES + SPILL_BYTES + GUARD_BYTES,
};

void hexbench_stack_return(void);

#define FUNCTION(name) ".globl " name "; .hidden " name "; .type " name ",@function\n" name ":\n"

// clang-format off
__asm__(".hidden hexbench_host_position; .comm hexbench_host_position,8,8\n"
        ".pushsection .text; .p2align 6\n"
        FUNCTION("hexbench_stack_enter")
        ".cfi_startproc; .cfi_undefined rip\n" /* a backtrace ends here */
        "mov %rdi, %rsp\n"
        "call *%rsi\n"
        "xor %eax, %eax\n"
        FUNCTION("hexbench_stack_return")
        "mov hexbench_host_position(%rip), %rsp\n"
        "pop %rcx; jmp *%rcx\n"
        ".cfi_endproc; .popsection");
// clang-format on

static char *mapping_of(const guest_stack_t *stack) {
    return stack->top - BELOW_TOP_BYTES;
}

bool guest_stack_map(guest_stack_t *stack) {
    char *mapping = mmap(NULL, MAPPED_BYTES, PROT_NONE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) {
        return false;
    }
    stack->top = mapping + BELOW_TOP_BYTES;
    stack->limit = stack->top - GUEST_STACK_BYTES;
    if (mprotect(mapping + GUARD_BYTES, MAPPED_BYTES - 2 * GUARD_BYTES, PROT_READ | PROT_WRITE) !=
        0) {
        guest_stack_unmap(stack);
        return false;
    }
    return true;
}

void guest_stack_unmap(guest_stack_t *stack) {
    munmap(mapping_of(stack), MAPPED_BYTES);
}

bool guest_stack_guards(const guest_stack_t *stack, const void *address) {
    return (const char *)address >= mapping_of(stack) && (const char *)address < stack->limit;
}

void guest_stack_abandon(void *signal_context, int code) {
    greg_t *registers = ((ucontext_t *)signal_context)->uc_mcontext.gregs;
    registers[REG_RIP] = (greg_t)hexbench_stack_return;
    registers[REG_RAX] = code;
}

#ifndef __SANITIZE_ADDRESS__

void guest_stack_release_frames(const guest_stack_t *stack, const void *position) {
    (void)stack;
    (void)position;
}

#else

#include <sanitizer/asan_interface.h>

void guest_stack_announce(const guest_stack_t *stack) {
    static const void *host_bottom;
    static size_t host_size;
    if (stack != NULL) {
        __sanitizer_start_switch_fiber(NULL, mapping_of(stack), MAPPED_BYTES);
        __sanitizer_finish_switch_fiber(NULL, &host_bottom, &host_size);
    } else {
        __sanitizer_start_switch_fiber(NULL, host_bottom, host_size);
        __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
    }
}

void guest_stack_release_frames(const guest_stack_t *stack, const void *position) {
    const char *low = position != NULL ? position : mapping_of(stack);
    ASAN_UNPOISON_MEMORY_REGION(low, (size_t)(stack->top - low));
}

#endif
