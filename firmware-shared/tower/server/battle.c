#include "battle.h"

#include <stdio.h>
#include <string.h>

#define ANNOUNCE_AFTER_MS 1500U
#define AMBER_PERCENT 50U
#define RED_PERCENT 90U

static const uint8_t MILESTONE_PERCENT[BATTLE_MILESTONES] = {50, 70, 90, 100};

const char *team_name(team_t team) {
    static const char *const NAMES[TEAMS] = {"-", "red", "blue"};
    return NAMES[team];
}

void battle_start(battle_t *battle, uint8_t goal) {
    *battle = (battle_t){.goal = goal};
}

void battle_step_goal(battle_t *battle) {
    do {
        battle->goal = (uint8_t)(battle->goal % BATTLE_MOST_GOAL + BATTLE_GOAL_STEP);
    } while (battle->fallen == TEAM_NONE && (battle->goal <= battle->damage[TEAM_RED] ||
                                             battle->goal <= battle->damage[TEAM_BLUE]));
}

static unsigned damage_percent(const battle_t *battle, team_t team) {
    unsigned percent = 100U * battle->damage[team] / battle->goal;
    /* After the end the goal may be set below the damage, for the next game. */
    return battle->fallen == team ? 100 : percent < 100 ? percent : 99;
}

bool battle_hit(battle_t *battle, team_t team, uint8_t worth, uint32_t hits, uint32_t now_ms) {
    if (team == TEAM_NONE || hits == 0 || battle->is_paused || battle->fallen != TEAM_NONE) {
        return false;
    }
    uint64_t damage = battle->damage[team] + (uint64_t)worth * hits;
    battle->damage[team] = damage < battle->goal ? (uint8_t)damage : battle->goal;
    battle->fallen = damage < battle->goal ? TEAM_NONE : team;

    /* Of several that are passed at once, only the last is still true. */
    uint8_t passed = battle->milestones[team];
    while (passed < BATTLE_MILESTONES &&
           damage_percent(battle, team) >= MILESTONE_PERCENT[passed]) {
        passed++;
    }
    if (passed > battle->milestones[team]) {
        battle->milestones[team] = passed;
        battle->waiting[battle->waiting_count++] =
            (announcement_t){team, (uint8_t)(passed - 1), now_ms};
    }
    return true;
}

uint8_t battle_health_percent(const battle_t *battle, team_t team) {
    return (uint8_t)(100 - damage_percent(battle, team));
}

light_t battle_light(const battle_t *battle, team_t team) {
    unsigned percent = damage_percent(battle, team);
    return percent >= RED_PERCENT     ? LIGHT_RED
           : percent >= AMBER_PERCENT ? LIGHT_AMBER
                                      : LIGHT_GREEN;
}

uint32_t battle_quiet_ms(const battle_t *battle, uint32_t now_ms) {
    if (battle->waiting_count == 0) {
        return UINT32_MAX;
    }
    uint32_t passed_ms = now_ms - battle->waiting[0].hit_ms;
    return passed_ms < ANNOUNCE_AFTER_MS ? ANNOUNCE_AFTER_MS - passed_ms : 0;
}

bool battle_announce(battle_t *battle, uint32_t now_ms, char words[BATTLE_WORDS_BYTES]) {
    if (battle_quiet_ms(battle, now_ms) > 0) {
        return false;
    }
    const announcement_t due = battle->waiting[0];
    memmove(battle->waiting, battle->waiting + 1, --battle->waiting_count * sizeof due);
    unsigned health = 100U - MILESTONE_PERCENT[due.milestone];
    if (health == 0) {
        (void)snprintf(words, BATTLE_WORDS_BYTES, "%s base has fallen, game over!",
                       team_name(due.team));
    } else {
        (void)snprintf(words, BATTLE_WORDS_BYTES, "%s base %u percent", team_name(due.team),
                       health);
    }
    return true;
}
