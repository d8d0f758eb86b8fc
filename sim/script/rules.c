/* always(): what must hold throughout. */
#include "args.h"
#include "conditions.h"

#include "base/duration.h"

typedef struct {
    condition_t condition;
    const char *name, *where;
    bool judged;
} rule_t;

static void judge_rule(scenario_t *scenario, condition_t *condition) {
    rule_t *rule = OWNER_OF(condition, rule_t, condition);
    verdict_t verdict = condition_judge(scenario, condition);
    if (verdict == VERDICT_TRUE) {
        lua_pop(scenario->lua, 1);
    }
    /* Once it has begun, a probe that running firmware has never published is no excuse. */
    bool is_broken =
        verdict == VERDICT_FALSE || (verdict == VERDICT_UNKNOWN && rule->judged &&
                                     condition->gave_false && !condition->may_get_probe);
    rule->judged |= !condition->lacks_probe;
    if (is_broken) {
        g_autoptr(GString) reads = g_string_new(NULL);
        condition_append_reads(condition, reads);
        fail(scenario, STATUS_FAILED, "%s: the rule \"%s\" is broken at %s%s", rule->where,
             rule->name, duration_format(scenario->world->now_us).text, reads->str);
    }
}

static int always(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    const char *name = arg_name(lua, 1, "the rule's name");
    arg_type(lua, 2, LUA_TFUNCTION, "the rule");
    lua_settop(lua, 2);
    rule_t *rule = world_alloc(scenario->world, sizeof *rule);
    rule->name = name;
    rule->where = places_where(lua, false);
    rule->condition.on_change = judge_rule;
    rule->condition.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    g_ptr_array_add(scenario->rules, rule);
    condition_mark(scenario, &rule->condition);
    return 0;
}

void rules_check_all_judged(scenario_t *scenario) {
    for (guint i = 0; i < scenario->rules->len && scenario->outcome.status == STATUS_FINE; i++) {
        rule_t *rule = scenario->rules->pdata[i];
        if (!rule->judged) {
            /* Once more, so that the probes which it lacks are the ones explained. */
            excuse_misses(scenario);
            judge_rule(scenario, &rule->condition);
        }
        if (!rule->judged) {
            fail(scenario, STATUS_FAILED,
                 "%s: the rule \"%s\" was never judged, because a probe that it reads never "
                 "appeared",
                 rule->where, rule->name);
        }
    }
}

void rules_release(scenario_t *scenario) {
    for (guint i = 0; i < scenario->rules->len; i++) {
        condition_release(&((rule_t *)scenario->rules->pdata[i])->condition);
    }
    g_ptr_array_unref(scenario->rules);
}

void rules_open(lua_State *lua) {
    lua_register(lua, "always", always);
}
