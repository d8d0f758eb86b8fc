/* The one cursor and the one selection of all panes. */
#include "pane.h"

#include <math.h>

stage_t stage_new(const ui_host_t *host, uint64_t present_us) {
    return (stage_t){.host = host,
                     .view = host->view,
                     .now_us = present_us,
                     .present_us = present_us,
                     .selected = host->view->windows != NULL && host->view->windows->len > 0
                                     ? g_array_index(host->view->windows, uint32_t, 0)
                                 : host->view->devices->len > 0 ? 0
                                                                : NO_DEVICE,
                     .to_open = NO_DEVICE};
}

double stage_speed(const stage_t *stage) {
    static const double WITHIN_A_DECADE[] = {1, 2, 5};
    double decade = floor(stage->speed_step / 3.0);
    return WITHIN_A_DECADE[stage->speed_step - 3 * (int)decade] * pow(10, decade);
}

void stage_seek(stage_t *stage, uint64_t time_us) {
    if (stage->host->history != NULL) {
        time_us = MAX(time_us, history_start_us(stage->host->history));
    }
    stage->is_past = time_us < stage->present_us && stage->host->history != NULL;
    stage->now_us = stage->is_past ? time_us : stage->present_us;
    stage->paused &= stage->is_past || !stage->host->is_live;
}

void stage_look(stage_t *stage) {
    const ui_host_t *host = stage->host;
    stage_seek(stage, stage->is_past ? stage->now_us : stage->present_us);
    stage->view = stage->is_past ? history_view_at(host->history, stage->now_us) : host->view;
    if (stage->selected >= stage->view->devices->len) {
        stage->selected = stage->view->devices->len > 0 ? 0 : NO_DEVICE;
    }
}

void stage_send(const stage_t *stage, input_t input) {
    const ui_host_t *host = stage->host;
    if (!stage->is_past || input_lets_go(&input)) {
        host->input(host->context, &input);
    } else {
        host->tell(host->context,
                   "This is the past. To play on from here, resume in the timeline.");
    }
}

link_id_t stage_link(const stage_t *stage) {
    return stage->has_chosen_link ? stage->chosen_link : stage->view->link;
}
