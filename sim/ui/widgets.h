/* The few controls that the panes are built from. */
#pragma once

#include "pane.h"

#define SMALL_TEXT 12.0F
#define BODY_TEXT 13.0F
#define TITLE_TEXT 18.0F
#define BUTTON_HEIGHT 28.0F

/* Later spots lie on top. Returns whether the mouse is over it. */
bool widget_spot(pane_t *pane, box_t box, spot_t spot);
void widget_button(pane_t *pane, box_t box, const char *label, spot_t spot, bool is_lit);
/* In a corner of the box, once a hand has moved the camera. */
void widget_fit_button(pane_t *pane, box_t box);
void widget_slider(pane_t *pane, box_t box, float share, spot_t spot);
/* A slider between its label and its value. */
void widget_setting(pane_t *pane, box_t box, const char *label, const char *value, double share,
                    act_t act);
void widget_loss(pane_t *pane, box_t box, double loss);
/* Where the mouse is along the slider that is held, from 0 to 1. */
double widget_slider_share(const pane_t *pane);
/* Returns its width. */
float widget_keycap(pane_t *pane, point_t left, const char *key);
void widget_led(pane_t *pane, point_t centre, float radius, color_t color);
void widget_cross(pane_t *pane, point_t centre, float radius, color_t color);
/* Lines of text in a coloured frame, in the middle of `area`. */
void widget_notice(pane_t *pane, box_t area, const char *text, color_t color);
/* The host's notice, or why the run has ended, at the top of `area`. */
void widget_news(pane_t *pane, box_t area);
/* The hint, and the button that lists the keys. */
void widget_footer(pane_t *pane, const char *hint);
/* Seconds, to the millisecond. */
float widget_time(pane_t *pane, point_t at, pen_t pen, uint64_t time_us);
