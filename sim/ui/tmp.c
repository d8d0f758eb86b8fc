#include "ui.h"
bool ui_has_display(void) {
    return false;
}
bool ui_play(const ui_host_t *host, uint64_t until_us, GError **error) {
    return host && until_us && error;
}
bool ui_screenshot(const ui_host_t *host, uint64_t now_us, const char *path, GError **error) {
    return host && now_us && path && error;
}
