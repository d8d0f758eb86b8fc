/* A kind's look as bytes, so that a recording is drawn without its scenario. */
#pragma once

#include "view/look.h"

#include <glib.h>

GByteArray *look_pack(const look_t *look);
/* All that it is made of is added to `memory`. NULL if the bytes make no sense. */
look_t *look_unpack(const uint8_t *bytes, uint32_t size, GPtrArray *memory);
