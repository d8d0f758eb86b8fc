/* The engine's turns. */
#include "chip_core.h"

#include "base/memory.h"
#include "base/text.h"
#include "calls/calls.h"
#include "calls/numbered.h"
#include "ports/chip/trap.h"
#include "wire/wire.h"

#include <string.h>

typedef struct {
    chip_program_t *program;
    uint8_t *ram; /* with the registers; NULL until the first turn */
    avr_flashaddr_t pc;
    uint8_t flags[8];
    uint8_t pending; /* the trap at which its slice was spent, or 0 */
    bool was_waiting, has_begun;
} chip_t;

static uint32_t get_long(const uint8_t *ram, int first) {
    uint32_t value = 0;
    memcpy(&value, ram + first, sizeof value);
    return GUINT32_FROM_LE(value);
}

static void put_long(uint8_t *ram, int first, uint32_t value) {
    value = GUINT32_TO_LE(value);
    memcpy(ram + first, &value, sizeof value);
}

static void perform(chip_t *chip, device_t *device, uint8_t trap) {
    uint8_t *ram = chip->ram;
    uint16_t address = chip_word(ram + TRAP_BUFFER);
    uint16_t size = chip_word(ram + TRAP_SIZE);
    if (size != 0 && address != 0 &&
        (address < CHIP_FIRST_RAM || address > chip->program->avr->ramend)) {
        chip_fault(chip->program, "a HAL call was given the address 0x%04X, which is not in RAM",
                   address);
        return;
    }
    uint8_t *buffer = address != 0 ? ram + address : NULL;
    numbered_call_t call = {.number = trap & (uint8_t)~TRAP_IS_OUT,
                            .a = get_long(ram, TRAP_A),
                            .b = get_long(ram, TRAP_B),
                            .in = buffer,
                            .size = size,
                            .out = buffer,
                            .capacity = size};
    if (!call_numbered(device, &call)) {
        chip_fault(chip->program, "it wrote to GPIOR0, which the chip engine uses itself");
    }
    put_long(ram, TRAP_A, call.result);
    put_long(ram, TRAP_B, call.extra);
}

/* The traps that are no call. False if the firmware goes on. */
static bool ends_turn(chip_t *chip, device_t *device, uint8_t trap, turn_end_t *end) {
    uint32_t a = get_long(chip->ram, TRAP_A);
    *end = TURN_CRASHED;
    if (trap == WIRE_HELLO && !chip->has_begun) {
        chip->has_begun = true;
        return false;
    }
    if (trap == WIRE_RETURNED) {
        chip->program->passes++;
        *end = TURN_RETURNED;
    } else if (trap == WIRE_WAITS) {
        call_wait_numbered(device, a, get_long(chip->ram, TRAP_B));
        chip->was_waiting = true;
        *end = TURN_WAITS;
    } else if (trap == WIRE_REBOOTS) {
        call_reboot(device);
        *end = TURN_REBOOTS;
    } else {
        chip_fault(chip->program, "%s",
                   trap == WIRE_HELLO ? "it started over from address 0 (a null function pointer?)"
                   : a == WIRE_CAUSE_IN_TEXT ? "it has gone astray (a write past a local variable?)"
                                             : cause_in_words(a));
    }
    return true;
}

static turn_end_t run_turn(chip_t *chip, device_t *device) {
    chip_program_t *program = chip->program;
    if (chip->was_waiting) {
        put_long(chip->ram, TRAP_A, call_wait_result(device));
        chip->was_waiting = false;
    }
    turn_end_t end = TURN_CRASHED;
    while (program->fault[0] == '\0' && (chip->pending != 0 || chip_run(program))) {
        uint8_t trap = chip->pending != 0 ? chip->pending : program->trap;
        chip->pending = 0;
        if (trap != WIRE_RETURNED && trap != WIRE_CRASHED && device_slice_is_spent(device)) {
            chip->pending = trap;
            return TURN_SLICE_SPENT;
        }
        if (trap > WIRE_BEFORE_CALLS) {
            perform(chip, device, trap);
        } else if (ends_turn(chip, device, trap, &end)) {
            return end;
        }
    }
    return TURN_CRASHED;
}

static void power_up(chip_t *chip) {
    uint16_t last = chip->program->avr->ramend;
    *chip = (chip_t){.program = chip->program, .ram = memory_map(CHIP_ADDRESS_SPACE)};
    g_assert(chip->ram != NULL);
    chip->ram[R_SPL] = (uint8_t)last;
    chip->ram[R_SPH] = (uint8_t)(last >> 8);
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    chip_t *chip = device->runner;
    chip_program_t *program = chip->program;
    avr_t *avr = program->avr;
    if (UNLIKELY(chip->ram == NULL)) {
        power_up(chip);
    }
    avr->data = chip->ram;
    avr->pc = chip->pc;
    memcpy(avr->sreg, chip->flags, sizeof chip->flags);
    turn_end_t end = run_turn(chip, device);
    chip->pc = avr->pc;
    memcpy(chip->flags, avr->sreg, sizeof chip->flags);
    if (UNLIKELY(end == TURN_CRASHED)) {
        g_autoptr(GString) text = g_string_new(program->fault);
        chip_append_place(program, text);
        device_note_crash(device, text->str);
        program->fault[0] = '\0';
    }
    device_end_turn(device, end);
}

static void reset(device_t *device) {
    chip_t *chip = device->runner;
    if (chip->ram != NULL) {
        memory_unmap(g_steal_pointer(&chip->ram), CHIP_ADDRESS_SPACE);
    }
}

static void refuse_call(device_t *device, const char *reason) {
    chip_fault(((chip_t *)device->runner)->program, "%s", reason);
}

static bool mentions(const device_t *device, const char *text) {
    const chip_program_t *program = ((const chip_t *)device->runner)->program;
    const char *flash = (const char *)program->avr->flash;
    return text_is_among(text, flash, flash + program->usage.flash);
}

static const void *peek(const device_t *device, uint64_t address, uint32_t size) {
    const chip_t *chip = device->runner;
    if (address < CHIP_RAM_IN_ELF) {
        return address + size <= chip->program->usage.flash ? chip->program->avr->flash + address
                                                            : NULL;
    }
    address -= CHIP_RAM_IN_ELF;
    return chip->ram != NULL && address + size <= CHIP_ADDRESS_SPACE ? chip->ram + address : NULL;
}

static const engine_t CHIP_ENGINE = {take_turn, reset, reset, refuse_call, mentions, NULL, peek};

void chip_install(device_t *device, chip_program_t *program) {
    chip_t *chip = world_alloc(device->world, sizeof *chip);
    chip->program = program;
    device_set_engine(device, &CHIP_ENGINE, chip);
}
