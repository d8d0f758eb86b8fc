/* Declares a sketch's functions before their first use, as the Arduino IDE does. */
#pragma once

#include <glib.h>

/* `text` is what the preprocessor made, with its line markers. */
GString *prototypes_add(const char *text);
