/* Which files make a sketch, by the Arduino IDE's rules. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PLATFORMIO_INI "platformio.ini"

/* A folder that has one. */
bool is_platformio(const char *path);
/* An .ino file, a folder that has one, or a PlatformIO project. */
bool is_sketch(const char *path);
/* Adds its .ino files to `tabs`, the main one first, and its .c and .cpp files to `files`. */
bool sketch_add_files(const char *path, GPtrArray *tabs, GPtrArray *files, GError **error);
/* Adds the folder's .c and .cpp files. False if there are too many to be a sketch's. */
bool sketch_add_code(const char *folder, bool is_deep, GPtrArray *files);
/* Without comments and literals. */
char *sketch_without_prose(const char *text);
/* The folder that holds it. */
char *sketch_folder(const char *path);
/* A sketch one level down in a folder that has no source of its own, or NULL. */
char *sketch_find_inside(const char *folder);
