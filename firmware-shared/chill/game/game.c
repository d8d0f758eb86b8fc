/* Chill Adventure on a PC: a frame every tick, steered over the serial port. */
#include "../command.h"
#include "paint.h"

#include <hal/hal.h>

enum {
    RESTART_PIN = 2,
    MENU_PIN = 3
};

static game_t game;
static uint32_t tick_ms;

static void talk(uint32_t now_ms) {
    static const char *const NEWS[] = {"the controller is silent", "the controller greets",
                                       "the controller steers"};
    remote_t *remote = &game.remote;
    remote_state_t before = remote->state;
    char heard[256];
    uint16_t count = hal_uart_read(heard, sizeof heard);
    for (uint16_t i = 0; i < count; i++) {
        remote_hear(remote, heard[i], now_ms);
    }
    char command[REMOTE_COMMAND_BYTES];
    uint8_t size = remote_speak(remote, now_ms, command);
    if (size > 0) {
        hal_uart_write(command, size);
    }
    if (remote->state != before) {
        hal_log(NEWS[remote->state]);
    }
}

static void publish(void) {
    spot_t room = game.play.bodies[PLAYER].room;
    hal_probe("scene", (int32_t)game.scene);
    hal_probe("phase", (int32_t)game.phase);
    hal_probe("level", game.number);
    hal_probe("room", room.y * (game.level.width / ROOM_STRIDE) + room.x + 1);
    hal_probe("coins", game.play.coins);
    hal_probe("deaths", game.deaths);
    hal_probe("puck_x", game.remote.puck[0]);
    hal_probe("puck_y", game.remote.puck[1]);
    hal_probe("link", (int32_t)game.remote.state);
    hal_probe("junk", (int32_t)game.remote.junk);
}

void setup(void) {
    hal_pin_mode(RESTART_PIN, HAL_PIN_INPUT_PULLUP);
    hal_pin_mode(MENU_PIN, HAL_PIN_INPUT_PULLUP);
    hal_uart_open(COMMAND_BAUD);
    tick_ms = hal_millis();
    remote_begin(&game.remote, tick_ms);
    scenes_begin(&game);
}

void loop(void) {
    talk(hal_millis());
    if (!hal_pin_read(RESTART_PIN)) {
        scenes_restart(&game);
    }
    if (!hal_pin_read(MENU_PIN)) {
        scenes_show_menu(&game);
    }
    scenes_tick(&game);
    paint_game(&game);
    publish();
    /* After a stall it goes on from there, and does not rush the player. */
    uint32_t spent_ms = hal_millis() - tick_ms;
    uint32_t rest_ms = spent_ms < TICK_MS ? TICK_MS - spent_ms : 0;
    hal_delay_ms(rest_ms);
    tick_ms += spent_ms + rest_ms;
}
