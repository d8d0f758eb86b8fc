#include "probe_memory.h"

#include <string.h>

#ifdef __AVR__
#define MEMORY_BYTES 128U
#else
#define MEMORY_BYTES 1024U
#endif

/* Each entry is a value, then a copy of the name, since the caller may use its buffer again. */
static char memory[MEMORY_BYTES];
static size_t used;
static size_t likely; /* firmware tends to publish in the same order on each pass */

bool probe_memory_note(const char *name, int32_t value) {
    for (size_t searched = 0; searched < used;) {
        char *entry = memory + likely;
        size_t size = sizeof value + strlen(entry + sizeof value) + 1;
        searched += size;
        likely = likely + size < used ? likely + size : 0;
        if (strcmp(entry + sizeof value, name) == 0) {
            bool is_news = memcmp(entry, &value, sizeof value) != 0;
            memcpy(entry, &value, sizeof value);
            return is_news;
        }
    }
    size_t name_size = strlen(name) + 1;
    if (sizeof value + name_size <= MEMORY_BYTES - used) {
        memcpy(memory + used, &value, sizeof value);
        memcpy(memory + used + sizeof value, name, name_size);
        used += sizeof value + name_size;
    }
    return true;
}
