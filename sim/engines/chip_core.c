#include "chip_core.h"

#include "base/memory.h"
#include "base/status.h"
#include "calls/numbered.h"
#include "hil/simavr.h"
#include "platform/source_lines.h"
#include "ports/chip/trap.h"
#include "wire/calls.h"

#include <gelf.h>
#include <sim_core.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FLASH_SPACE 0x10004U
#define HANG_CYCLES 32000000U /* 2 s at 16 MHz */

void chip_fault(chip_program_t *program, const char *format, ...) {
    program->avr->state = cpu_Crashed;
    if (program->fault[0] == '\0') {
        va_list arguments;
        va_start(arguments, format);
        g_vsnprintf(program->fault, sizeof program->fault, format, arguments);
        va_end(arguments);
    }
}

/* ---- What simavr calls */

static void take_trap(avr_t *avr, avr_io_addr_t address, uint8_t value, void *program) {
    (void)address;
    ((chip_program_t *)program)->trap = value;
    avr->state = cpu_Stopped;
}

static void check_stack(chip_program_t *program, uint16_t pointer) {
    const avr_t *avr = program->avr;
    uint16_t heap_end =
        program->heap_end_address != 0 ? chip_word(avr->data + program->heap_end_address) : 0;
    uint16_t data_end = MAX(heap_end, program->globals_end);
    program->usage.heap = MAX(program->usage.heap, (uint32_t)(data_end - program->globals_end));
    if (pointer + 1 >= data_end && pointer <= avr->ramend) {
        program->lowest_stack = MIN(program->lowest_stack, pointer);
        return;
    }
    chip_fault(
        program, "stack overflow: %u bytes of stack ran into the %u of globals%s, in %u of RAM",
        (uint16_t)(avr->ramend - pointer), data_end - CHIP_FIRST_RAM,
        heap_end > program->globals_end ? " and heap" : "", avr->ramend + 1 - CHIP_FIRST_RAM);
}

/* The stack pointer changes by halves: by `out` the high one first, by a push or call the low. */
static void move_stack(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    chip_program_t *program = context;
    avr->data[address] = value;
    uint16_t pointer = chip_word(avr->data + R_SPL);
    if (UNLIKELY(pointer < program->lowest_stack || pointer > avr->ramend ||
                 program->heap_end_address != 0)) {
        bool is_out = (avr->flash[avr->pc + 1] & 0xF8) == 0xB8;
        if ((address == R_SPL) == is_out) {
            check_stack(program, pointer);
        }
    }
}

static uint8_t read_register(avr_t *avr, avr_io_addr_t address, void *program) {
    (void)avr;
    chip_fault(program,
               "it used the register at 0x%02X, or a null pointer; the chip engine has only the "
               "processor, and the HAL",
               address);
    return 0;
}

static void write_register(avr_t *avr, avr_io_addr_t address, uint8_t value, void *program) {
    (void)value;
    read_register(avr, address, program);
}

/* This is all that simavr does about an instruction that does not exist. */
static void take_complaint(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)arguments;
    if (avr == NULL || level != LOG_ERROR || avr->custom.data == NULL) {
        return;
    }
    chip_fault(avr->custom.data, "%s",
               strstr(format, "out of ram") != NULL
                   ? "an access beyond the end of RAM"
                   : "it jumped to where there is no code (a bad function pointer, or a write past "
                     "a local array)");
}

bool chip_run(chip_program_t *program) {
    avr_t *avr = program->avr;
    avr->state = cpu_Running;
    avr->interrupt_state = 0;
    avr->run_cycle_count = HANG_CYCLES;
    avr_flashaddr_t next = avr_run_one(avr);
    if (LIKELY(avr->state == cpu_Stopped)) {
        avr->pc = next;
        return true;
    }
    if (avr->state == cpu_Running && avr->interrupt_state != 0) {
        chip_fault(program, "it enabled interrupts, and the chip engine has none");
    }
    chip_fault(program, "%s",
               avr->state == cpu_Sleeping ? "it put the processor to sleep; use hal_sleep_ms()"
                                          : cause_in_words(WIRE_CAUSE_HANG));
    return false;
}

/* ---- Where it stands */

static bool follows_call(const avr_t *avr, uint32_t address) {
    if (address < 4 || address > avr->flashend) {
        return false;
    }
    uint16_t before = chip_word(avr->flash + address - 2);
    bool is_call = (chip_word(avr->flash + address - 4) & 0xFE0E) == 0x940E;
    bool is_rcall = (before & 0xF000) == 0xD000 && before != 0xD000; /* that one only makes room */
    return is_call || is_rcall || before == 0x9509;
}

/* With no frame pointers, only the nearest return address on the stack is worth trusting. */
void chip_append_place(const chip_program_t *program, GString *out) {
    const avr_t *avr = program->avr;
    int descriptor =
        memory_file_new(g_bytes_get_data(program->file, NULL), g_bytes_get_size(program->file));
    backtrace_t backtrace = {{avr->pc}, 1};
    for (uint32_t at = chip_word(avr->data + R_SPL) + 1U;
         at < avr->ramend && backtrace.count < BACKTRACE_DEPTH; at++) {
        uint32_t address = (uint32_t)(avr->data[at] << 8 | avr->data[at + 1]) * 2;
        if (follows_call(avr, address)) {
            backtrace.addresses[backtrace.count] = address - 1;
            backtrace.count = backtrace.count + 1;
        }
    }
    source_lines_append(descriptor, 0, &backtrace, 1, out);
    close(descriptor);
}

/* ---- Loading */

static uint16_t find_symbol(Elf *elf, const char *name) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Sym symbol;
        for (int i = 0; gelf_getshdr(section, &header)->sh_type == SHT_SYMTAB &&
                        gelf_getsym(elf_getdata(section, NULL), i, &symbol) != NULL;
             i++) {
            if (strcmp(elf_strptr(elf, header.sh_link, symbol.st_name), name) == 0) {
                return (uint16_t)(symbol.st_value - CHIP_RAM_IN_ELF);
            }
        }
    }
    return 0;
}

static void read_elf(chip_program_t *program) {
    gsize size = 0;
    const void *bytes = g_bytes_get_data(program->file, &size);
    g_autofree char *copy = g_memdup2(bytes, size);
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(copy, size);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment) != NULL; i++) {
        uint64_t end = segment.p_paddr + segment.p_filesz;
        if (segment.p_type == PT_LOAD && segment.p_filesz > 0 &&
            end <= program->avr->flashend + 1) {
            memcpy(program->avr->flash + segment.p_paddr, copy + segment.p_offset,
                   segment.p_filesz);
            program->usage.flash = MAX(program->usage.flash, (uint32_t)end);
        }
    }
    program->globals_end = find_symbol(elf, "_end");
    program->heap_end_address = find_symbol(elf, "__brkval");
    program->usage.globals = program->globals_end - CHIP_FIRST_RAM;
    elf_end(elf);
}

static avr_t *make_core(chip_program_t *program, const char *name) {
    avr_global_logger_set(take_complaint);
    avr_t *avr = avr_make_mcu_by_name(name);
    avr->init = avr->reset = NULL; /* no peripherals */
    avr_init(avr);
    avr->custom.data = program;
    free(avr->data);
    avr->data = NULL;
    simavr_widen_flash(avr);
    memset(avr->flash, 0xFF, FLASH_SPACE);
    for (avr_io_addr_t address = 0x20; address < CHIP_FIRST_RAM; address++) {
        if (address == R_SPL || address == R_SPH) {
            avr_register_io_write(avr, address, move_stack, program);
        } else if (address == TRAP_ADDRESS) {
            avr_register_io_write(avr, address, take_trap, program);
        } else if (address != R_SREG) {
            avr_register_io_write(avr, address, write_register, program);
            avr_register_io_read(avr, address, read_register, program);
        }
    }
    return avr;
}

chip_program_t *chip_program_load(GBytes *file, const char *core, GError **error) {
    chip_program_t *program = g_new0(chip_program_t, 1);
    program->file = g_bytes_ref(file);
    program->avr = make_core(program, core);
    program->lowest_stack = program->avr->ramend;
    read_elf(program);
    if (program->globals_end > program->avr->ramend) {
        g_set_error(
            error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
            "the firmware's globals and constants take %u bytes, and the chip has %u of RAM",
            program->usage.globals, program->avr->ramend + 1 - CHIP_FIRST_RAM);
        g_clear_pointer(&program, chip_program_free);
    }
    return program;
}

void chip_program_free(chip_program_t *program) {
    program->avr->data = NULL;
    simavr_free(program->avr);
    g_bytes_unref(program->file);
    g_free(program);
}

chip_usage_t chip_program_usage(const chip_program_t *program) {
    chip_usage_t usage = program->usage;
    usage.stack = (uint32_t)(program->avr->ramend - program->lowest_stack);
    usage.cycles_a_pass = program->avr->cycle / MAX(program->passes, 1);
    return usage;
}

GBytes *chip_program_file(const chip_program_t *program) {
    return program->file;
}
