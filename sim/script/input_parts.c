/* The parts that a scenario moves, and firmware reads. */
#include "conditions.h"
#include "part_types.h"

#include "parts/analog.h"
#include "parts/button.h"
#include "parts/imu.h"

#define USUAL_HIT 700

/* ---- button */

static void add_button(device_t *device, const char *name, const spec_t *spec) {
    button_add(device, name, spec->pin, spec->is_active_high);
}

static int button_pressed(lua_State *lua) {
    lua_pushboolean(lua, ((const button_t *)part_to_read(lua, PART_BUTTON))->pressed);
    return 1;
}

static int hold(lua_State *lua, bool pressed) {
    button_t *button = part_to_change(lua, PART_BUTTON);
    if (button != NULL) {
        button_set(button, pressed);
    }
    return 0;
}

static int press(lua_State *lua) {
    return hold(lua, true);
}

static int release(lua_State *lua) {
    return hold(lua, false);
}

static int click(lua_State *lua) {
    button_t *button = part_to_change(lua, PART_BUTTON);
    if (button != NULL) {
        button_click(button,
                     lua_isnoneornil(lua, 2) ? BUTTON_CLICK_US : arg_duration(lua, 2, "the hold"));
    }
    return 0;
}

static void read_button(lua_State *lua, spec_t *spec) {
    spec->is_active_high = field_choice(lua, 1, "active", NAMES("low", "high"), 0);
}

/* ---- analog */

static uint16_t field_noise(lua_State *lua, uint16_t absent) {
    return (uint16_t)field_integer(lua, 1, "noise", 0, 2000, absent);
}

static void read_analog(lua_State *lua, spec_t *spec) {
    spec->number = (uint32_t)field_integer(lua, 1, "value", 0, HAL_ADC_MAX, 0);
    spec->noise = field_noise(lua, 0);
}

static void add_analog(device_t *device, const char *name, const spec_t *spec) {
    analog_set(analog_add(device, name, spec->pin, spec->noise), (uint16_t)spec->number);
}

static int analog_value(lua_State *lua) {
    lua_pushinteger(lua, ((const analog_t *)part_to_read(lua, PART_ANALOG))->value);
    return 1;
}

static int set_analog(lua_State *lua) {
    analog_t *analog = part_to_change(lua, PART_ANALOG);
    if (analog != NULL) {
        analog_set(analog, (uint16_t)arg_integer(lua, 2, "the value", 0, HAL_ADC_MAX));
    }
    return 0;
}

/* ---- imu */

static void add_imu(device_t *device, const char *name, const spec_t *spec) {
    imu_add(device, name, spec->noise);
}

static attitude_t read_attitude(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    const imu_motion_t *motion = &((const imu_t *)part_to_read(lua, PART_IMU))->motion;
    if (scenario->world->now_us < motion->start_us + motion->duration_us) {
        conditions_note_poll(scenario);
    }
    return imu_attitude_at(motion, scenario->world->now_us);
}

static int imu_pitch(lua_State *lua) {
    lua_pushnumber(lua, read_attitude(lua).pitch_deg);
    return 1;
}

static int imu_roll(lua_State *lua) {
    lua_pushnumber(lua, read_attitude(lua).roll_deg);
    return 1;
}

static int turn(lua_State *lua) {
    imu_t *imu = part_to_change(lua, PART_IMU);
    if (imu == NULL) {
        return 0;
    }
    arg_options(lua, 2, "turn", NAMES("pitch", "roll", "over"), 0);
    attitude_t to = {field_number(lua, 2, "pitch", -180, 180, imu->motion.to.pitch_deg),
                     field_number(lua, 2, "roll", -360, 360, imu->motion.to.roll_deg)};
    imu_turn(imu, to, field_duration(lua, 2, "over", 0));
    return 0;
}

static void read_imu(lua_State *lua, spec_t *spec) {
    spec->noise = field_noise(lua, IMU_USUAL_NOISE_MG);
}

/* ---- piezo */

static uint32_t field_fading(lua_State *lua, const char *key, uint32_t absent_us) {
    uint64_t time_us = field_duration(lua, 1, key, absent_us);
    if (push_field(lua, 1, key) && (time_us == 0 || time_us > 60 * (uint64_t)G_USEC_PER_SEC)) {
        raise_mistake(lua, "%s must be from 1us to 1min", key);
    }
    return (uint32_t)time_us;
}

static void read_piezo(lua_State *lua, spec_t *spec) {
    spec->piezo =
        (piezo_desc_t){field_fading(lua, "decay", 5000), field_fading(lua, "hold", 0),
                       (uint16_t)field_integer(lua, 1, "hz", 10, 20000, 470), field_noise(lua, 8)};
}

static void add_piezo(device_t *device, const char *name, const spec_t *spec) {
    piezo_add(device, name, spec->pin, spec->piezo);
}

static int hit(lua_State *lua) {
    piezo_t *piezo = part_to_change(lua, PART_PIEZO);
    if (piezo != NULL) {
        piezo_hit(piezo, (uint16_t)(lua_isnoneornil(lua, 2)
                                        ? USUAL_HIT
                                        : arg_integer(lua, 2, "the strength", 0, PIEZO_HARDEST)));
    }
    return 0;
}

/* ---- sonar */

static void read_sonar(lua_State *lua, spec_t *spec) {
    spec->pin = field_pin(lua, "trigger");
    spec->second_pin = field_pin(lua, "echo");
    spec->number = (uint32_t)field_integer(lua, 1, "distance", 0, UINT16_MAX, SONAR_USUAL_MM);
    spec->sonar =
        (sonar_desc_t){spec->second_pin, field_noise(lua, 1),
                       chance_of(field_number(lua, 1, "misses", 0, 1, 0.01)),
                       field_flag(lua, 1, "crosstalk", true), field_flag(lua, 1, "latches", false)};
    if (spec->pin == spec->second_pin) {
        raise_mistake(lua, "a sonar's trigger and echo need a pin each");
    }
}

static void add_sonar(device_t *device, const char *name, const spec_t *spec) {
    sonar_set(sonar_add(device, name, spec->pin, spec->sonar), (uint16_t)spec->number);
}

static int sonar_distance(lua_State *lua) {
    lua_pushinteger(lua, ((const sonar_t *)part_to_read(lua, PART_SONAR))->distance_mm);
    return 1;
}

static int set_sonar(lua_State *lua) {
    sonar_t *sonar = part_to_change(lua, PART_SONAR);
    if (sonar != NULL) {
        sonar_set(sonar,
                  (uint16_t)(arg_number(lua, 2, "the distance in mm", 0, UINT16_MAX - 1) + 0.5));
    }
    return 0;
}

const part_type_t INPUT_PARTS[] = {
    {"button", PART_BUTTON, NAMES("pin", "active"), read_button, add_button,
     FUNCTIONS({"pressed", button_pressed}),
     FUNCTIONS({"click", click}, {"press", press}, {"release", release})},
    {"analog", PART_ANALOG, NAMES("pin", "value", "noise"), read_analog, add_analog,
     FUNCTIONS({"value", analog_value}), FUNCTIONS({"set", set_analog})},
    {"imu", PART_IMU, NAMES("noise"), read_imu, add_imu,
     FUNCTIONS({"pitch", imu_pitch}, {"roll", imu_roll}), FUNCTIONS({"turn", turn})},
    {"piezo", PART_PIEZO, NAMES("pin", "hz", "decay", "hold", "noise"), read_piezo, add_piezo,
     NO_FUNCTIONS, FUNCTIONS({"hit", hit})},
    {"sonar", PART_SONAR,
     NAMES("trigger", "echo", "distance", "noise", "misses", "crosstalk", "latches"), read_sonar,
     add_sonar, FUNCTIONS({"distance", sonar_distance}), FUNCTIONS({"set", set_sonar})},
    {0},
};
