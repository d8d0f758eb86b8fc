#include "survey.h"

#include "base/files.h"
#include "targets.h"
#include "terminal.h"
#include "usage.h"

bool survey_open(survey_t *survey, const char *word, GError **error) {
    *survey = (survey_t){.path = targets_find(word, error), .bridge.tell = tell_user};
    if (survey->path == NULL) {
        return false;
    }
    survey->shelf = shelf_new();
    survey->scenario =
        scenario_new(&(scenario_options_t){.path = survey->path,
                                           .choices = &ALL_NATIVE,
                                           .choice_count = 1,
                                           .bridge = &survey->bridge,
                                           .seed = 1,
                                           .shelf = survey->shelf,
                                           .wants_devices = true,
                                           .count = !files_has_suffix(survey->path, ".lua")});
    if (!scenario_load(survey->scenario)) {
        const outcome_t *outcome = scenario_outcome(survey->scenario);
        g_set_error_literal(error, HEXBENCH_ERROR, (int)outcome->status, outcome->message);
        return false;
    }
    return scenario_world(survey->scenario)->devices->len > 0 ||
           refuse_usage(error, "%s has no device at its top level", word);
}

void survey_close(survey_t *survey) {
    g_clear_pointer(&survey->scenario, scenario_free);
    g_clear_pointer(&survey->shelf, shelf_free);
    g_free(survey->path);
}

firmware_t *survey_find(const survey_t *survey, const char *name, const char *option,
                        const device_t **device, GError **error) {
    const world_t *world = scenario_world(survey->scenario);
    if (name != NULL) {
        return check_device_name(option, name, world, error)
                   ? scenario_firmware_of(survey->scenario, name, device)
                   : NULL;
    }
    firmware_t *firmware = NULL;
    for (guint i = world->devices->len; i-- > 0;) {
        firmware_t *own =
            scenario_firmware_of(survey->scenario, world_device(world, i)->name, device);
        if (firmware != NULL && own != firmware) {
            refuse_usage(error, "the devices differ in firmware; name one with --%s", option);
            return NULL;
        }
        firmware = own;
    }
    return firmware;
}
