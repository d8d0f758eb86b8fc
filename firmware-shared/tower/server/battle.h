/* The rules of a game: damage, the goal, the traffic lights, and what is said when. */
#ifndef TOWER_BATTLE_H
#define TOWER_BATTLE_H

#include <stdbool.h>
#include <stdint.h>

#define BATTLE_GOAL_STEP 10U /* and the least goal */
#define BATTLE_FIRST_GOAL 20U
#define BATTLE_MOST_GOAL 100U
#define BATTLE_WORDS_BYTES 40U
#define BATTLE_MILESTONES 4U

typedef enum {
    TEAM_NONE,
    TEAM_RED,
    TEAM_BLUE,
    TEAMS
} team_t;

typedef enum {
    LIGHT_GREEN,
    LIGHT_AMBER,
    LIGHT_RED
} light_t;

typedef struct {
    team_t team;
    uint8_t milestone;
    uint32_t hit_ms;
} announcement_t;

typedef struct {
    uint8_t goal;
    uint8_t damage[TEAMS];
    uint8_t milestones[TEAMS]; /* how many each base has passed */
    team_t fallen;
    bool is_paused;
    announcement_t waiting[2 * BATTLE_MILESTONES];
    uint8_t waiting_count;
} battle_t;

const char *team_name(team_t team);

void battle_start(battle_t *battle, uint8_t goal);
/* The next goal that no base has reached yet; after the most comes the least. */
void battle_step_goal(battle_t *battle);
/* For hits on one of that team's targets. False if they score nothing. */
bool battle_hit(battle_t *battle, team_t team, uint8_t worth, uint32_t hits, uint32_t now_ms);
uint8_t battle_health_percent(const battle_t *battle, team_t team);
light_t battle_light(const battle_t *battle, team_t team);

/* Until the next announcement is due; UINT32_MAX if none waits. */
uint32_t battle_quiet_ms(const battle_t *battle, uint32_t now_ms);
/* Takes an announcement, if one is due. */
bool battle_announce(battle_t *battle, uint32_t now_ms, char words[BATTLE_WORDS_BYTES]);

#endif
