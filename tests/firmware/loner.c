/* Keeps its id in every kind of memory, across waits, and checks that it is still there. */
#include <assert.h>
#include <errno.h>
#include <hal/hal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef GLOBAL_BYTES
#define GLOBAL_BYTES 16
#endif

static uint8_t global[GLOBAL_BYTES];
static int32_t from_data = 7;
static int32_t *pointer = &from_data;
static int32_t constructed;
static uint32_t *on_heap;
static int32_t rounds;

__attribute__((constructor)) static void construct(void) {
    constructed++;
}

static int32_t count_blocks_in_heap(void) {
    void **chain = NULL;
    int32_t count = 0;
    for (void **block = NULL; (block = malloc(1000)) != NULL; chain = block, count++) {
        *block = chain;
    }
    while (chain != NULL) {
        void **next = *chain;
        free(chain);
        chain = next;
    }
    return count;
}

void setup(void) {
    hal_probe("fresh", *pointer == 7 && constructed == 1 && global[GLOBAL_BYTES - 1] == 0);
    *pointer = (int32_t)hal_device_id();
    memset(global, (uint8_t)hal_device_id(), sizeof global);
    hal_probe("blocks", count_blocks_in_heap());
    void *whole = malloc(40000);
    hal_probe("merged", whole != NULL);
    free(whole);
    on_heap = malloc(sizeof *on_heap);
    *on_heap = hal_device_id();
    // NOLINTNEXTLINE(cert-msc30-c,cert-msc50-cpp): rand() itself is under test
    hal_probe("rand", rand());
    printf("wand %d", from_data);
    puts(" is up");
}

void loop(void) {
    uint32_t id = hal_device_id();
    char text[32];
    (void)snprintf(text, sizeof text, "a,%lu", (unsigned long)id);
    (void)strtok(text, ",");
    errno = (int)id;
    hal_delay_ms(1 + id % 7);
    assert(errno == (int)id);
    assert(strtoul(strtok(NULL, ","), NULL, 10) == id);
    assert(from_data == (int32_t)id && *on_heap == id && global[GLOBAL_BYTES - 1] == (uint8_t)id);
    hal_probe("rounds", ++rounds);
}
