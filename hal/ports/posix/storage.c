/* Storage, in a file that each write replaces as a whole. */
#include "port.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STORAGE_BYTES 32768U

static uint8_t bytes[STORAGE_BYTES];
static const char *file_path;
static bool is_failing;

/* Sets errno if it fails. */
static bool save(void) {
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    (void)snprintf(draft, sizeof draft, "%s.XXXXXX", file_path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return false;
    }
    errno = ENOSPC; /* which a short write does not say */
    bool is_saved = write(descriptor, bytes, sizeof bytes) == (ssize_t)sizeof bytes &&
                    fsync(descriptor) == 0 && rename(draft, file_path) == 0;
    int reason = errno;
    close(descriptor);
    if (!is_saved) {
        unlink(draft);
    }
    errno = reason;
    return is_saved;
}

void storage_start(const char *path) {
    memset(bytes, 0xFF, sizeof bytes);
    file_path = path;
    if (path == NULL) {
        return;
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL && errno != ENOENT) {
        port_fail(PORT_TROUBLE, "cannot read %s: %s", path, strerror(errno));
    }
    if (file != NULL) {
        bool fits = fread(bytes, 1, sizeof bytes, file) == sizeof bytes && fgetc(file) == EOF;
        (void)fclose(file);
        if (!fits) {
            port_fail(PORT_BAD_USAGE, "%s was not written by --save, and is left alone", path);
        }
    }
    if (!save()) {
        port_fail(PORT_TROUBLE, "cannot write %s: %s", path, strerror(errno));
    }
}

uint16_t hal_storage_size(void) {
    return STORAGE_BYTES;
}

bool hal_storage_read(uint16_t offset, void *data, uint16_t size) {
    bool fits = (size_t)offset + size <= sizeof bytes;
    if (fits && size > 0) {
        memcpy(data, bytes + offset, size);
    }
    return fits;
}

bool hal_storage_write(uint16_t offset, const void *data, uint16_t size) {
    bool fits = (size_t)offset + size <= sizeof bytes;
    if (fits && size > 0 && (is_failing || memcmp(bytes + offset, data, size) != 0)) {
        memcpy(bytes + offset, data, size);
        is_failing = file_path != NULL && !save();
        if (is_failing) {
            port_note("cannot write %s: %s", file_path, strerror(errno));
        }
    }
    return fits;
}
