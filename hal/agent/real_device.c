/* What is the world's whenever there is one. */
#include "real.h"

#include <string.h>

uint16_t hal_storage_size(void) {
    return real_is_alone ? board_storage_size() : agent_storage_size();
}

static bool fits_storage(uint16_t offset, uint16_t size) {
    return (uint32_t)offset + size <= board_storage_size();
}

bool hal_storage_read(uint16_t offset, void *data, uint16_t size) {
    if (real_is_alone && fits_storage(offset, size)) {
        board_storage_read(offset, data, size);
        return true;
    }
    return !real_is_alone && agent_storage_read(offset, data, size);
}

bool hal_storage_write(uint16_t offset, const void *data, uint16_t size) {
    if (real_is_alone && fits_storage(offset, size)) {
        board_storage_write(offset, data, size);
        return true;
    }
    return !real_is_alone && agent_storage_write(offset, data, size);
}

uint32_t hal_device_id(void) {
    return real_is_alone ? board_device_id() : agent_device_id();
}

uint32_t hal_random(void) {
    return real_is_alone ? board_random() : agent_random();
}

void hal_reboot(void) {
    if (!real_is_alone) {
        agent_reboot();
    }
    port_restart();
}

void hal_log(const char *line) {
    if (!real_is_alone) {
        agent_log(line);
    }
    if (!real_is_alone || real_owns_uart) {
        return;
    }
    const char *end = line + strlen(line);
    while (end > line && (end[-1] == '\n' || end[-1] == '\r')) {
        end--;
    }
    for (; line < end; line++) {
        port_put((uint8_t)*line);
    }
    port_put('\r');
    port_put('\n');
}

void hal_probe(const char *name, int32_t value) {
    if (!real_is_alone) {
        agent_probe(name, value);
    }
}

/* ---- What no port has hardware for */

bool hal_tile_read(hal_tile_t *tile) {
    memset(tile, 0, sizeof *tile);
    return !real_is_alone && agent_tile_read(tile);
}

void hal_tile_show(const hal_tile_look_t *look) {
    if (!real_is_alone) {
        agent_tile_show(look);
    }
}

void hal_face_send(uint8_t face, const void *data, uint8_t size) {
    if (!real_is_alone) {
        agent_face_send(face, data, size);
    }
}

uint8_t hal_face_receive(uint8_t face, void *data, uint8_t capacity) {
    return real_is_alone ? 0 : agent_face_receive(face, data, capacity);
}

void hal_say(const char *words) {
    if (!real_is_alone) {
        agent_say(words);
    }
}

bool hal_crash(const char *reason) {
    return !real_is_alone && agent_crash(reason);
}

/* Alone, a board has whatever it is wired to. */
bool hal_expect_part(uint8_t kind, uint8_t pin, uint8_t first, uint8_t second) {
    return real_is_alone || agent_expect_part(kind, pin, first, second);
}

uint8_t hal_key_read(void) {
    return real_is_alone ? 0 : agent_key_read();
}

void hal_screen_load(uint8_t sprite, const uint8_t *rgba, uint8_t side) {
    if (!real_is_alone) {
        agent_screen_load(sprite, rgba, side);
    }
}

void hal_screen_draw(const hal_shape_t *shape) {
    if (!real_is_alone) {
        agent_screen_draw(shape);
    }
}

void hal_screen_show(void) {
    if (!real_is_alone) {
        agent_screen_show();
    }
}

int32_t hal_file_open(const char *name) {
    return real_is_alone ? -1 : agent_file_open(name);
}

uint16_t hal_file_read(uint32_t offset, void *data, uint16_t capacity) {
    return real_is_alone ? 0 : agent_file_read(offset, data, capacity);
}
