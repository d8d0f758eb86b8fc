/* The inside of one window, apart from SDL's window itself, so that a screenshot draws the same.
 * Drawing a pane also lists the spots where the mouse does something. */
#pragma once

#include "lettering.h"
#include "ui.h"

#define ARENA NO_DEVICE
#define TIMELINE (NO_DEVICE - 1)
#define NO_PART UINT32_MAX
#define FLOOR_FEW_DEVICES 16U /* for so many, the floor shows every range and link */
#define LONGEST_TYPED 249U
/* At the right end of the slider, which is cubic so that small values are easy to set. */
#define SLIDER_LATENCY_US 1e6

/* What goes along with a tile that is dragged. */
typedef enum {
    REACH_TILE,
    REACH_CLUSTER,
    REACH_SIDE, /* those of its cluster that lie no farther back, as the hand pulls */
} reach_t;

/* A send, flight, receive or loss. */
typedef struct {
    bookmark_t bookmark;
    uint32_t origin, number; /* 0 for the second while there is none */
} packet_mark_t;

/* What all panes share. */
typedef struct {
    const ui_host_t *host;
    const view_t *view;
    uint64_t now_us, present_us; /* of what is shown, and of the world */
    bool is_past;
    bool is_resuming; /* it goes on as soon as the next take is there */
    bool wants_frame; /* although nothing moves */
    packet_mark_t chosen;
    uint64_t pressed_us; /* when a hand last pressed a button */
    link_id_t chosen_link;
    bool has_chosen_link;
    bool paused, behind;
    int speed_step;             /* 0 is real time */
    uint64_t step_us;           /* asked for while paused */
    uint32_t selected, to_open; /* devices, or NO_DEVICE; the second may be TIMELINE */
    reach_t reach;
    bool hides_values;
} stage_t;

typedef enum {
    ACT_NOTHING,
    ACT_KEY,
    ACT_GRIP,  /* number: a part */
    ACT_PLACE, /* number and other: the parts that follow the pointer, or NO_PART */
    ACT_POWER,
    ACT_HELP,
    ACT_PAUSE,
    ACT_STEP,
    ACT_SLOWER,
    ACT_FASTER,
    ACT_LOSS,
    ACT_LATENCY,
    ACT_FIT,
    ACT_PAN,
    ACT_CARRY,
    ACT_AIM,
    ACT_CUT, /* number: the other device */
    ACT_TILE,
    ACT_REACH, /* number: a reach_t */
    ACT_TURN,
    ACT_ADD,
    ACT_REMOVE,
    ACT_OPEN,
    ACT_VALUES,
    ACT_TIMELINE,
    ACT_NOW,
    ACT_RESUME, /* number: 1 keeps the later inputs */
    ACT_DELIVER,
    ACT_SAVE_TEST,
    ACT_SCRUB, /* number: 1 over the whole run */
    ACT_SELECT,
    ACT_PACKET, /* number: 1 from the table */
    ACT_FILTER,
    ACT_TYPE,
    ACT_LINE_ENDING,
    ACT_LINK, /* number: the one to show */
} act_t;

typedef struct {
    act_t act;
    uint32_t device, number;
    const char *key;
    box_t pixels;
    uint32_t other;
    point_t extent; /* what the parts read at the far corner */
    bookmark_t packet;
} spot_t;

typedef struct {
    uint32_t device;
    place_t place; /* from which it is dragged */
} carried_t;

/* What part of the arena's floor is shown. */
typedef struct {
    double x_m, y_m, points_per_m;
    point_t centre; /* in the pane */
    bool is_manual;
} camera_t;

typedef struct {
    stage_t *stage;
    uint32_t device;           /* or ARENA or TIMELINE */
    struct timeline *timeline; /* NULL in any other */
    canvas_t canvas;
    float scale;
    point_t size; /* in points */
    GArray *spots;
    point_t mouse; /* in pixels */
    bool shows_help;
    uint32_t scrolled; /* rows of variables */
    camera_t camera;
    /* While a mouse button is down. */
    spot_t held;
    point_t held_at;
    bool is_dragging;
    attitude_t held_attitude;
    place_t held_place;
    GArray *carried; /* of carried_t */
    gint64 held_since_us;
    bool holds_button;
    GPtrArray *keys_down; /* their names, each for the device `keys_device` */
    uint32_t keys_device;
    /* The line for a sketch's serial port. */
    char typed[LONGEST_TYPED + 1];
    bool is_typing;
    uint8_t line_ending;
} pane_t;

static inline point_t pane_mouse_point(const pane_t *pane) {
    return (point_t){pane->mouse.x / pane->scale, pane->mouse.y / pane->scale};
}

/* ---- stage.c */

stage_t stage_new(const ui_host_t *host, uint64_t present_us);
double stage_speed(const stage_t *stage);
/* Moves the cursor; at the present or after, it follows the world again. The view is as it was
 * until stage_look(). */
void stage_seek(stage_t *stage, uint64_t time_us);
void stage_look(stage_t *stage);
/* That the arena's sliders are for. */
link_id_t stage_link(const stage_t *stage);
void stage_send(const stage_t *stage, input_t input);

/* ---- pane.c */

void pane_open(pane_t *pane, stage_t *stage, uint32_t device, SDL_Renderer *renderer);
void pane_close(pane_t *pane);
/* The devices, parts and packets that it refers to may be gone. */
void pane_forget(pane_t *pane);
/* The size in points that it is designed for. */
point_t pane_natural_size(const view_t *view, uint32_t device);
/* `density` is the screen's pixels a point. */
void pane_draw(pane_t *pane, int width, int height, float density);

/* ---- camera.c */

point_t camera_point(const camera_t *camera, place_t place);
point_t camera_point_of(const pane_t *pane, const view_device_t *device);
/* From a point in the pane. */
place_t camera_place(const camera_t *camera, point_t point);

/* ---- By file */

point_t device_pane_size(const view_device_t *device);
void device_pane_draw(pane_t *pane);
void arena_pane_draw(pane_t *pane);
void floor_draw(pane_t *pane, box_t box);
void traffic_draw_flights(pane_t *pane);
/* Marks the ends of the packet that the timeline has chosen. */
void traffic_draw_chosen(pane_t *pane, box_t floor);
void traffic_draw_list(pane_t *pane, box_t box);
void shapes_draw(pane_t *pane, const view_device_t *device, const shape_t *shape);
/* For a device without a drawing. */
float plain_parts_height(const view_device_t *device, float width);
void plain_parts_draw(pane_t *pane, const view_device_t *device, box_t box);
void plain_icon_draw(pane_t *pane, const view_device_t *device);
/* The button that this digit presses if no control has it, or NULL. */
const view_part_t *plain_button_of_key(const view_device_t *device, const char *key);
/* A display or a screen. `part` may be NULL. */
void display_part_draw(pane_t *pane, const view_device_t *device, const view_part_t *part,
                       box_t box);
point_t display_part_size(const view_part_t *part, float most_width);
/* ---- light.c: walls, and the cones of infrared */
void light_draw_cones(pane_t *pane);
void light_draw_walls(pane_t *pane);
/* Returns the width that it took from the right. */
float scores_draw(pane_t *pane, box_t box);
#define SCORES_WIDTH 250.0F
void help_draw(pane_t *pane);

/* ---- serial_monitor.c: the line under a sketch's log */

/* NULL if the device has no monitor. */
const view_part_t *monitor_port(const view_device_t *device);
void monitor_draw(pane_t *pane, box_t box);
/* A click anywhere in the pane. */
void monitor_press(pane_t *pane, act_t act);
/* Each returns whether it took the key. */
bool monitor_key(pane_t *pane, const char *key);
bool monitor_type(pane_t *pane, const char *text);

/* ---- hands.c: the mouse and the keys */

void hands_press(pane_t *pane, int clicks);
void hands_move(pane_t *pane);
void hands_release(pane_t *pane);
/* A touchpad gives fractions of a step. `whole_steps` is what they have added up to by now. */
void hands_scroll(pane_t *pane, float steps, int whole_steps);
/* `key` is SDL's name for it. */
void hands_key(pane_t *pane, const char *key, bool down);
/* The window has lost the keyboard. */
void hands_let_keys_go(pane_t *pane);
/* A character that the keyboard's layout made. */
void hands_type(pane_t *pane, const char *text);
