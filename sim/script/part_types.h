/* Parts in Lua: what button{} and its like take, and what a part can do. One row a type. */
#pragma once

#include "args.h"

#include "links/infrared.h"
#include "parts/display.h"
#include "parts/piezo.h"
#include "parts/screen.h"
#include "parts/sonar.h"

#define PART_TYPE "part"

typedef struct part_type part_type_t;

typedef struct {
    const part_type_t *type;
    uint8_t pin, second_pin; /* or NO_PIN */
    uint32_t number;         /* the count of pixels, a first value, or the time to draw a row */
    union {
        bool is_active_high;
        uint16_t noise;
        ir_aim_t aim;
        piezo_desc_t piezo;
        sonar_desc_t sonar;
        display_desc_t display;
        screen_desc_t screen;
    };
} spec_t;

struct part_type {
    const char *name;
    part_kind_t kind;
    const char *const *keys;
    void (*read)(lua_State *lua,
                 spec_t *spec); /* all but `pin`, from the table at 1; may be NULL */
    void (*add)(device_t *device, const char *name, const spec_t *spec);
    const luaL_Reg *fields, *methods; /* the same for all types of a kind */
};

/* Each ends in a row without a name. */
extern const part_type_t INPUT_PARTS[], OUTPUT_PARTS[], LINK_PARTS[];

/* The part at 1. */
void *part_to_read(lua_State *lua, part_kind_t kind);
/* NULL if that would take a hand on real hardware. */
void *part_to_change(lua_State *lua, part_kind_t kind);
uint8_t field_pin(lua_State *lua, const char *key);
int push_color(lua_State *lua, const uint8_t *rgb);

/* In output_parts.c, for pixels[n] and #pixels. */
int pixel_color(lua_State *lua);
int pixel_count(lua_State *lua);
