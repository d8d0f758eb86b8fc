/* A gun: joins the buttons, the infrared and the signals to the rules. */
#include "kit.h"
#include "signals.h"

#define TRIGGER_PIN BUTTON_PIN
#define RELOAD_PIN (BUTTON_PIN + 1U)
#define FRAME_MS 50U
#define IDLE_MS 60000U

static player_t player;
static uint32_t now_ms;

static int32_t respawn_s(void) {
    return (int32_t)((player.left_ms[TIMER_RESPAWN] + 999U) / 1000U);
}

static void log_news(uint8_t news) {
    const char *weapon = player.hit_by >= SENDER_GUN ? "gun" : "grenade";
    int number = player.hit_by - (int)(player.hit_by >= SENDER_GUN ? SENDER_GUN : SENDER_GRENADE);
    switch (news) {
    case NEWS_RELOADING:
        hal_log("reloads");
        break;
    case NEWS_HIT:
        KIT_LOG("hit by %s %d: health %d", weapon, number, player.health);
        break;
    case NEWS_OUT:
        KIT_LOG("tagged out by %s %d", weapon, number);
        break;
    case NEWS_RESPAWNING:
        KIT_LOG("respawns in %d s", (int)respawn_s());
        break;
    case NEWS_BACK:
        hal_log("is back in");
        break;
    case NEWS_HEALED:
        KIT_LOG("healed to %d", player.health);
        break;
    case NEWS_SUPPLIED:
        KIT_LOG("ammo up to %d", player.ammo);
        break;
    default:
        break;
    }
}

static void tell(uint8_t news) {
    if (news != NEWS_NONE) {
        signals_start(news, now_ms);
        log_news(news);
    }
}

static void listen(void) {
    tag_message_t message;
    uint8_t news = kit_receive(&message) ? player_hear(&player, message) : NEWS_NONE;
    if (news == NEWS_PROGRAMMED) {
        kit_store(message.data[0], message.data[1]);
        KIT_LOG("%s is %d", OPTIONS[options_find(message.data[0])].name, message.data[1]);
    }
    tell(news);
}

static void publish(void) {
    hal_probe("health", player.health);
    hal_probe("ammo", player.ammo);
    hal_probe("reloading", player.left_ms[TIMER_RELOAD] > 0);
    hal_probe("stunned", player.left_ms[TIMER_STUN] > 0);
    hal_probe("respawn", respawn_s());
    hal_probe("hits", player.hits);
    hal_probe("outs", player.outs);
    hal_probe("hit_by", player.hit_by);
    hal_probe("id", player.options[OPTION_ID]);
    hal_probe("team", player.options[OPTION_TEAM]);
    hal_probe("mode", player.options[OPTION_MODE]);
    hal_probe("gun_type", player.options[OPTION_GUN_TYPE]);
}

void setup(void) {
    hal_pin_mode(TRIGGER_PIN, HAL_PIN_INPUT_PULLUP);
    hal_pin_mode(RELOAD_PIN, HAL_PIN_INPUT_PULLUP);
    hal_ir_listen(RECEIVER_PIN);
    options_reset(player.options, hal_device_id());
    for (uint8_t option = 0; option < (uint8_t)OPTION_COUNT; option++) {
        kit_load(OPTIONS[option].code, OPTIONS[option].most, &player.options[option]);
    }
    player_start(&player);
    now_ms = hal_millis();
}

void loop(void) {
    uint32_t passed_ms = hal_millis() - now_ms;
    now_ms += passed_ms;
    tell(player_pass_time(&player, passed_ms));
    listen();
    if (!hal_pin_read(RELOAD_PIN)) {
        tell(player_reload(&player));
    }
    tag_message_t shot = {0};
    uint8_t news = hal_pin_read(TRIGGER_PIN) ? NEWS_NONE : player_fire(&player, &shot);
    tell(news);
    bool is_lively = signals_update(&player, now_ms);
    publish();
    if (news == NEWS_FIRED) {
        kit_send(shot);
    } else {
        hal_sleep_ms(player_quiet_ms(&player, is_lively ? FRAME_MS : IDLE_MS),
                     HAL_WAKE_IR | HAL_WAKE_PIN);
    }
}
