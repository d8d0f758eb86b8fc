/* malloc() over the device's own heap, which is as large as its board's. First fit. */
#include "runtime.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct block block_t;
struct block {
    size_t units;  /* of sizeof(block_t), with this header */
    block_t *next; /* the next free block by address; its own address while it is in use */
};

static block_t *heap_start, *heap_end, *first_free;

static void open_heap(void) {
    size_t size = 0;
    heap_start = heap_end = hal_native_heap(&size);
    if (size > 0) {
        heap_end = heap_start + size / sizeof(block_t);
        first_free = heap_start;
        first_free->units = size / sizeof(block_t);
    }
}

REPLACEABLE void *malloc(size_t size) {
    if (heap_start == NULL) {
        open_heap();
    }
    size_t units = size / sizeof(block_t) + (size % sizeof(block_t) != 0) + 1;
    for (block_t **place = &first_free; *place != NULL; place = &(*place)->next) {
        block_t *block = *place;
        if (block->units < units) {
            continue;
        }
        *place = block->next;
        if (block->units > units) {
            block[units] = (block_t){block->units - units, block->next};
            *place = &block[units];
        }
        *block = (block_t){units, block};
        /* What was here before holds addresses, which differ from run to run. */
        return memset(block + 1, 0, (units - 1) * sizeof(block_t));
    }
    return NULL;
}

static block_t *block_of(void *memory) {
    block_t *block = (block_t *)memory - 1;
    if (block < heap_start || block >= heap_end || block->next != block ||
        block->units > (size_t)(heap_end - block)) {
        hal_native_stop("free() of memory that is free already, overwritten, or not from malloc()");
    }
    return block;
}

static void merge_with_next(block_t *block) {
    if (block + block->units == block->next) {
        *block = (block_t){block->units + block->next->units, block->next->next};
    }
}

REPLACEABLE void free(void *memory) {
    if (memory == NULL) {
        return;
    }
    block_t *block = block_of(memory);
    block_t *before = NULL;
    block_t **place = &first_free;
    for (; *place != NULL && *place < block; place = &before->next) {
        before = *place;
    }
    block->next = *place;
    *place = block;
    merge_with_next(block);
    if (before != NULL) {
        merge_with_next(before);
    }
}

REPLACEABLE void *calloc(size_t count, size_t size) {
    size_t total = 0;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : malloc(total);
    return memory != NULL ? memset(memory, 0, total) : NULL;
}

REPLACEABLE void *realloc(void *memory, size_t size) {
    if (memory == NULL) {
        return malloc(size);
    }
    size_t old_size = (block_of(memory)->units - 1) * sizeof(block_t);
    if (size <= old_size) {
        return memory;
    }
    void *moved = malloc(size);
    if (moved != NULL) {
        memcpy(moved, memory, old_size);
        free(memory);
    }
    return moved;
}

REPLACEABLE char *strndup(const char *text, size_t limit) {
    size_t length = strnlen(text, limit);
    char *copy = calloc(length + 1, 1);
    return copy != NULL ? memcpy(copy, text, length) : NULL;
}

REPLACEABLE char *strdup(const char *text) {
    return strndup(text, strlen(text));
}
