#include "guest_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#if !defined(__x86_64__) || !defined(__linux__)
#error "The native engine switches stacks on x86-64 Linux only."
#endif

enum {
    RESERVE_BYTES = 768 * 1024,
    GUARD_BYTES = 128 * 1024,
    BELOW_TOP_BYTES = GUARD_BYTES + RESERVE_BYTES + GUEST_STACK_BYTES,
    /* A write past a local array lands here, and is told by its frame's canary. */
    SPILL_BYTES = 4096,
    MAPPED_BYTES = BELOW_TOP_BYTES + SPILL_BYTES + GUARD_BYTES,
};

/* swapcontext() makes a system call each way; these save only the registers that a call must. */
int hexbench_stack_enter(void (*function)(void), void *top);
int hexbench_stack_reenter(void *position);
void hexbench_stack_exit(void **position, int code);
void hexbench_stack_return(void);

#define PUSH_REGISTERS "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
#define POP_REGISTERS "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
#define FUNCTION(name) ".globl " name "; .hidden " name "; .type " name ",@function\n" name ":\n"

// clang-format off
__asm__(".local hexbench_host_position; .comm hexbench_host_position,8,8\n"
        ".pushsection .text; .p2align 6\n"
        FUNCTION("hexbench_stack_enter")
        ".cfi_startproc; .cfi_undefined rip\n" /* a backtrace ends here */
        PUSH_REGISTERS
        "mov %rsp, hexbench_host_position(%rip)\n"
        "mov %rsi, %rsp\n"
        "call *%rdi\n"
        "xor %eax, %eax\n"
        FUNCTION("hexbench_stack_return")
        "mov hexbench_host_position(%rip), %rsp\n"
        POP_REGISTERS
        "ret\n"
        FUNCTION("hexbench_stack_reenter")
        PUSH_REGISTERS
        "mov %rsp, hexbench_host_position(%rip)\n"
        "mov %rdi, %rsp\n"
        POP_REGISTERS
        "ret\n"
        FUNCTION("hexbench_stack_exit")
        PUSH_REGISTERS
        "mov %rsp, (%rdi)\n"
        "mov %esi, %eax\n"
        "jmp hexbench_stack_return\n"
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

int guest_stack_call(const guest_stack_t *stack, void (*function)(void)) {
    return hexbench_stack_enter(function, stack->top);
}

int guest_stack_resume(const guest_stack_t *stack, void *position) {
    (void)stack;
    return hexbench_stack_reenter(position);
}

void guest_stack_leave(void **position, int code) {
    hexbench_stack_exit(position, code);
}

void guest_stack_release_frames(const guest_stack_t *stack, const void *position) {
    (void)stack;
    (void)position;
}

#else /* AddressSanitizer must be told which stack is in use. */

#include <sanitizer/asan_interface.h>

static const void *host_bottom;
static size_t host_size;

static void announce_guest(const guest_stack_t *stack) {
    __sanitizer_start_switch_fiber(NULL, mapping_of(stack), MAPPED_BYTES);
    __sanitizer_finish_switch_fiber(NULL, &host_bottom, &host_size);
}

static int announce_host(int code) {
    __sanitizer_start_switch_fiber(NULL, host_bottom, host_size);
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
    return code;
}

int guest_stack_call(const guest_stack_t *stack, void (*function)(void)) {
    announce_guest(stack);
    return announce_host(hexbench_stack_enter(function, stack->top));
}

int guest_stack_resume(const guest_stack_t *stack, void *position) {
    announce_guest(stack);
    return announce_host(hexbench_stack_reenter(position));
}

void guest_stack_leave(void **position, int code) {
    hexbench_stack_exit(position, code);
}

void guest_stack_release_frames(const guest_stack_t *stack, const void *position) {
    const char *low = position != NULL ? position : mapping_of(stack);
    ASAN_UNPOISON_MEMORY_REGION(low, (size_t)(stack->top - low));
}

#endif
