/* A session as the host of the windows. */
#pragma once

#include "session.h"

/* As ui_play(). */
bool session_play(session_t *session, uint64_t length_us, GError **error);
bool session_take_screenshot(session_t *session, uint64_t time_us, const char *path,
                             GError **error);
