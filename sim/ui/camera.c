/* Between places in the world and points in the arena's pane. */
#include "pane.h"

#include <math.h>

#define FARTHEST_POINT 20000.0

point_t camera_point(const camera_t *camera, place_t place) {
    double x = (place.x_m - camera->x_m) * camera->points_per_m;
    double y = (camera->y_m - place.y_m) * camera->points_per_m;
    double shrink = MAX(1, MAX(fabs(x), fabs(y)) / FARTHEST_POINT);
    return (point_t){camera->centre.x + (float)(x / shrink),
                     camera->centre.y + (float)(y / shrink)};
}

/* A few devices in one place are drawn in a ring around it. */
point_t camera_point_of(const pane_t *pane, const view_device_t *device) {
    const view_t *view = pane->stage->view;
    point_t point = camera_point(&pane->camera, device->place);
    float together = 0;
    float before = 0;
    for (guint i = 0; view->devices->len <= FLOOR_FEW_DEVICES && i < view->devices->len; i++) {
        place_t other = view_device(view, i)->place;
        if (other.x_m == device->place.x_m && other.y_m == device->place.y_m) {
            together++;
            before += (float)(i < device->index);
        }
    }
    float radius = together > 1 ? MIN(90 + 10 * together, 150) : 0;
    float angle = 2 * (float)G_PI * before / MAX(together, 1);
    return (point_t){point.x - radius * cosf(angle), point.y - radius * sinf(angle)};
}

place_t camera_place(const camera_t *camera, point_t point) {
    return (place_t){
        .x_m = camera->x_m + (double)(point.x - camera->centre.x) / camera->points_per_m,
        .y_m = camera->y_m - (double)(point.y - camera->centre.y) / camera->points_per_m};
}
