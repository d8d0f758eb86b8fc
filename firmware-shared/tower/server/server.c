/* The Nerf towers' server: it keeps the score, speaks, and drives each tower's lights and confetti.
 */
#include "game.h"

#include "../protocol.h"

#include <hal/hal.h>
#include <stdio.h>

#define FRAME_MS 50U
#define CONFETTI_MS 10000U

/* Each tower has four pins in a row: green, amber, red and confetti. */
#define FIRST_PIN 2U
#define TOWER_PINS 4U
#define CONFETTI_BIT 8U

static game_t game;
static bool is_listening, throws_confetti;
static team_t known_fallen;
static uint32_t drawn_ms, fallen_ms;
static unsigned driven_pins;

void game_say(game_t *speaker, const char *words) {
    (void)snprintf(speaker->said, sizeof speaker->said, "%s", words);
    hal_say(words);
    hal_log(words);
}

static unsigned pins_of(team_t team) {
    return 1U << battle_light(&game.battle, team) |
           (throws_confetti && game.battle.fallen == team ? CONFETTI_BIT : 0);
}

static void drive_towers(void) {
    if (game.battle.fallen != known_fallen) {
        known_fallen = game.battle.fallen;
        fallen_ms = game.now_ms;
        throws_confetti = true;
    }
    throws_confetti &= game.now_ms - fallen_ms < CONFETTI_MS;
    unsigned pins = pins_of(TEAM_RED) | pins_of(TEAM_BLUE) << TOWER_PINS;
    for (unsigned i = 0; i < 2 * TOWER_PINS; i++) {
        if (((pins ^ driven_pins) >> i & 1) != 0) {
            hal_pin_write((uint8_t)(FIRST_PIN + i), (pins >> i & 1) != 0);
        }
    }
    driven_pins = pins;
}

static void publish(void) {
    const battle_t *battle = &game.battle;
    int32_t online = 0;
    for (uint8_t i = 0; i < game.roster.count; i++) {
        online += game.roster.rows[i].socket != 0;
    }
    hal_probe("red", battle->damage[TEAM_RED]);
    hal_probe("blue", battle->damage[TEAM_BLUE]);
    hal_probe("goal", battle->goal);
    hal_probe("fallen", (int32_t)battle->fallen);
    hal_probe("red_left", battle_health_percent(battle, TEAM_RED));
    hal_probe("blue_left", battle_health_percent(battle, TEAM_BLUE));
    hal_probe("paused", battle->is_paused);
    hal_probe("online", online);
}

void setup(void) {
    battle_start(&game.battle, BATTLE_FIRST_GOAL);
    if (archive_load(&game)) {
        hal_log("the stored game goes on");
    }
    known_fallen = game.battle.fallen;
    drawn_ms = hal_millis() - FRAME_MS;
}

void loop(void) {
    game.now_ms = hal_millis();
    is_listening = is_listening || hal_tcp_listen(TOWER_PORT);
    bool is_busy = clients_hear(&game);
    uint8_t key = hal_key_read();
    if (key != 0) {
        keys_obey(&game, key);
    }
    /* No hit is confirmed before it is stored. */
    if (game.is_unsaved) {
        game.is_unsaved = false;
        archive_store(&game);
    }
    clients_tell(&game);

    char words[BATTLE_WORDS_BYTES];
    if (battle_announce(&game.battle, game.now_ms, words)) {
        game_say(&game, words);
    }
    drive_towers();
    publish();
    if (key != 0 || game.now_ms - drawn_ms >= FRAME_MS) {
        drawn_ms = game.now_ms;
        screen_draw(&game);
    }
    uint32_t frame_ms = FRAME_MS - (game.now_ms - drawn_ms);
    uint32_t quiet_ms = battle_quiet_ms(&game.battle, game.now_ms);
    if (!is_busy && key == 0) {
        hal_sleep_ms(quiet_ms < frame_ms ? quiet_ms : frame_ms, HAL_WAKE_TCP | HAL_WAKE_PIN);
    }
}
