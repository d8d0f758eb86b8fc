/* What a sketch needs of a runtime. A device never ends, so no destructor of a global runs. */
#include <hal/hal.h>
#include <stdlib.h>

#define DAY_MS UINT32_C(86400000)

/* The build puts this into a sketch's empty endless loops. The Arduino core has its own. */
void sketch_halt(void);

__attribute__((weak)) void sketch_halt(void) {
    hal_log("(halted in an empty endless loop)");
    for (;;) {
        hal_delay_ms(DAY_MS);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's names
void __cxa_pure_virtual(void);
int __cxa_atexit(void (*destroy)(void *), void *object, void *image);

__attribute__((weak, visibility("hidden"))) void *__dso_handle;

void __cxa_pure_virtual(void) {
    abort();
}

int __cxa_atexit(void (*destroy)(void *), void *object, void *image) {
    (void)destroy;
    (void)object;
    (void)image;
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
