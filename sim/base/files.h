/* Where hexbench's own files are, and what a folder holds. */
#pragma once

#include <glib.h>

/* A path under share/hexbench, which stands beside the program or beside its bin folder. */
char *files_shipped(const char *relative);
/* For a program that is not hexbench itself. */
void files_set_share(const char *folder);
/* The paths in `folder` that end in `suffix` in either letter case, sorted. Hidden files are left
 * out, and so are folders unless `suffix` is empty. A folder that cannot be read holds nothing. */
GPtrArray *files_in(const char *folder, const char *suffix);
/* Of those in the folder of `path`, the one whose name is most like it; or NULL. */
char *files_nearest(const char *path, const char *suffix);
gboolean files_has_suffix(const char *path, const char *suffix);
/* The last part of the path, without its ending. */
char *files_stem(const char *path);
/* False if either does not exist. */
gboolean files_are_same(const char *a, const char *b);
/* The real time of its last change; 0 if it does not exist. */
gint64 files_change_us(const char *path);
/* For a temporary folder of our own. It follows no link. */
void files_remove_tree(const char *folder);
/* The way from the folder; or the whole path, if the two share only the root. */
char *files_relative(const char *path, const char *folder);
