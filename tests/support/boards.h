/* Emulated boards, each on a pty that has a link in the scratch folder. */
#pragma once

#include "background.h"

/* Starts `hexbench virtual-board` with the arguments, and waits until ./NAME leads to it. */
background_t *plug_in(const char *name, const char *arguments);
/* A teardown for cmocka. */
int unplug_all(void **state);
/* That the tests pass, and print with these options the digests that they have natively. */
void assert_native_digests(const char *tests, const char *options);
