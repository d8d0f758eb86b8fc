/* An X server of the test's own, in a scratch folder. */
#pragma once

#include "background.h"

/* Begins a line of sh in which $W is that window, and $WIDTH and $HEIGHT its size. */
#define IN_WINDOW(name)                                                                            \
    "W=$(timeout 60 xdotool search --sync --onlyvisible --name '^" name " - hexbench$') && "       \
    "eval $(xdotool getwindowgeometry --shell $W) && "
#define POINT "xdotool mousemove --window $W "
/* With no window manager, the keyboard follows the pointer. */
#define KEYS_IN(name) IN_WINDOW(name) POINT "200 20 windowfocus --sync $W "

/* For cmocka_run_group_tests(). The screen is 1600 by 900, or by 1000. */
int open_desktop(void **state);
int open_tall_desktop(void **state);
int close_desktop(void **state);
