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

/* From a signal handler: when it returns, the guest leaves for good with this code. */
void guest_stack_abandon(void *signal_context, int code);
/* Before the frames from `position` up are copied or dropped; NULL stands for all. */
void guest_stack_release_frames(const guest_stack_t *stack, const void *position);

/* ---- The switch
 *
 * swapcontext() makes a system call each way. This leaves the saving of registers to the compiler,
 * and it jumps: a call that returned on another stack would make the processor mispredict that
 * return and all the next ones. It pushes, so the code is built without a red zone. */

#if !defined(__x86_64__) || !defined(__linux__)
#error "The native engine switches stacks on x86-64 Linux only."
#endif

#ifdef __AVX512F__
#define GUEST_WIDE_CLOBBERS                                                                        \
    , "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",    \
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5",  \
        "k6", "k7"
#else
#define GUEST_WIDE_CLOBBERS
#endif
#define GUEST_CLOBBERS                                                                             \
    "memory", "cc", "rbx", "rcx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0",    \
        "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",  \
        "xmm12", "xmm13", "xmm14", "xmm15" GUEST_WIDE_CLOBBERS

#define GUEST_PUSH_POSITION "push %%rbp; lea 1f(%%rip), %%rcx; push %%rcx\n"
#define GUEST_GO_ON_HERE "1: pop %%rbp"

/* Tell AddressSanitizer which stack is in use; NULL is the host's. */
#ifdef __SANITIZE_ADDRESS__
void guest_stack_announce(const guest_stack_t *stack);
#else
static inline void guest_stack_announce(const guest_stack_t *stack) {
    (void)stack;
}
#endif

/* Resumes the guest at `position`, or if that is NULL calls `function`. Gives 0 when the function
 * returns, or the code given to guest_stack_leave(). */
static inline int guest_stack_run(const guest_stack_t *stack, void (*function)(void),
                                  void *position) {
    int code = 0;
    char *top = stack->top;
    guest_stack_announce(stack);
    __asm__ volatile(GUEST_PUSH_POSITION
                     "mov %%rsp, hexbench_host_position(%%rip)\n"
                     "test %%rdx, %%rdx; jz hexbench_stack_enter\n"
                     "mov %%rdx, %%rsp; pop %%rcx; jmp *%%rcx\n" GUEST_GO_ON_HERE
                     : "=a"(code), "+D"(top), "+S"(function), "+d"(position)
                     :
                     : GUEST_CLOBBERS);
    guest_stack_announce(NULL);
    return code;
}

/* From the guest's stack. Its live frames are those from `*position` to the top. */
static inline void guest_stack_leave(void **position, int code) {
    __asm__ volatile(GUEST_PUSH_POSITION
                     "mov %%rsp, (%%rdi); jmp hexbench_stack_return\n" GUEST_GO_ON_HERE
                     : "+a"(code), "+D"(position)
                     :
                     : "rsi", "rdx", GUEST_CLOBBERS);
}
