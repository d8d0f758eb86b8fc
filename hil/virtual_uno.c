#include "virtual_chip.h"

#include "base/status.h"
#include "simavr.h"
#include "virtual_parts.h"

#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>

#include <string.h>

#define BOOTLOADER                                                                                 \
    "/usr/share/arduino/hardware/arduino/avr/bootloaders/atmega/ATmegaBOOT_168_atmega328.hex"
#define BOOTLOADER_START 0x7800U
#define SLICE_CYCLES 3200U
#define FAST_BYTE_CYCLES 400U    /* about what an agent needs for a byte */
#define FAST_LEAD_CYCLES 800000U /* how long it hurries after a byte */
#define MOST_LAG_US 20000
#define ADDRESS_SPACE 0x10002U
#define SUPPLY_MV 5000U
#define FIRST_ANALOG_PIN 14U

/* A record of Intel HEX is a size, an address, a kind, the data and a checksum. */
enum {
    HEX_KIND = 3,
    HEX_DATA = 4,
    HEX_END = 1,
};

enum {
    UCSR0A = 0xC0,
    UBRR0L = 0xC4,
    UBRR0H = 0xC5,
    U2X0 = 2,
};

typedef struct {
    virtual_chip_t chip;
    avr_t *avr;
    avr_uart_t *uart;
    bool is_fast;
    void (*tell)(const char *line);
    gint64 anchor_us; /* when the wall clock and this cycle agreed */
    avr_cycle_count_t anchor_cycle;
    uint32_t driven, driven_high, shown_high;
    virtual_parts_t parts;
} uno_t;

/* An Uno's pins 0 to 7 are port D, 8 to 13 port B, and A0 to A5 port C. */
static const struct {
    char name;
    uint8_t first, count;
} PORTS[] = {{'D', 0, 8}, {'B', 8, 6}, {'C', 14, 6}};

static void keep_quiet(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr;
    (void)level;
    (void)format;
    (void)arguments;
}

static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr;
    (void)cycles;
}

static void take_output(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq;
    g_byte_array_append(((uno_t *)context)->chip.output, &(uint8_t){(uint8_t)value}, 1);
}

/* ---- Pins */

static void drive_pins(const uno_t *uno) {
    for (size_t i = 0; i < G_N_ELEMENTS(PORTS); i++) {
        uint32_t name = (uint32_t)PORTS[i].name;
        uint32_t mask = uno->driven >> PORTS[i].first & ((1U << PORTS[i].count) - 1);
        uint32_t levels = uno->driven_high >> PORTS[i].first;
        avr_ioport_external_t external = {name & 0x7F, mask & 0xFF, levels & 0xFF};
        avr_ioctl(uno->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(name), &external);
        for (int bit = 0; bit < PORTS[i].count; bit++) {
            avr_irq_t *pin = avr_io_getirq(uno->avr, AVR_IOCTL_IOPORT_GETIRQ(name), bit);
            if ((mask >> bit & 1) != 0) {
                avr_raise_irq(pin, levels >> bit & 1);
            }
        }
    }
}

static void show_pins(uno_t *uno) {
    uint32_t high = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PORTS); i++) {
        avr_ioport_state_t state = {0};
        avr_ioctl(uno->avr, AVR_IOCTL_IOPORT_GETSTATE((uint32_t)PORTS[i].name), &state);
        high |= ((uint32_t)(state.port & state.ddr) & ((1U << PORTS[i].count) - 1))
                << PORTS[i].first;
    }
    /* A part's pins change too often to be of interest. */
    high = (high & ~uno->parts.taken) | (uno->shown_high & uno->parts.taken);
    for (unsigned pin = 0; high != uno->shown_high && pin < UNO_PIN_COUNT; pin++) {
        if (((high ^ uno->shown_high) >> pin & 1) != 0) {
            g_autofree char *line =
                g_strdup_printf("pin %u %s", pin, (high >> pin & 1) != 0 ? "high" : "low");
            uno->tell(line);
        }
    }
    uno->shown_high = high;
}

static bool obey(virtual_chip_t *chip, const char *line) {
    uno_t *uno = (uno_t *)chip;
    g_auto(GStrv) words = g_regex_split_simple("\\s+", line, G_REGEX_RAW, 0);
    if (g_ascii_strcasecmp(words[0], "pin") != 0) {
        return virtual_parts_obey(&uno->parts, words);
    }
    guint64 pin = 0;
    guint64 millivolts = 0;
    if (g_strv_length(words) != 3 || !virtual_parts_read_pin(words[1], &pin)) {
        return false;
    }
    if (g_ascii_strcasecmp(words[2], "high") == 0) {
        millivolts = SUPPLY_MV;
    } else if (g_ascii_strcasecmp(words[2], "low") != 0 &&
               !g_ascii_string_to_unsigned(words[2], 10, 0, SUPPLY_MV, &millivolts, NULL)) {
        return false;
    }
    uno->driven |= 1U << pin;
    uno->driven_high = (uno->driven_high & ~(1U << pin)) | (uint32_t)(millivolts > SUPPLY_MV / 2)
                                                               << pin;
    drive_pins(uno);
    if (pin >= FIRST_ANALOG_PIN) {
        avr_raise_irq(avr_io_getirq(uno->avr, AVR_IOCTL_ADC_GETIRQ, (int)(pin - FIRST_ANALOG_PIN)),
                      (uint32_t)millivolts);
    }
    return true;
}

/* ---- The processor */

/* Not simavr's reader, which prints complaints about sound files and takes half of a damaged one.
 */
static bool read_image(avr_t *avr, const char *image, uint32_t start, uint32_t end) {
    g_autofree char *text = NULL;
    if (!g_file_test(image, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(image, &text, NULL, NULL)) {
        return false;
    }
    for (const char *line = text; (line = strchr(line, ':')) != NULL;) {
        uint8_t record[HEX_DATA + UINT8_MAX + 1] = {0};
        uint8_t sum = 0;
        size_t size = 0;
        for (line++; size < sizeof record && g_ascii_isxdigit(line[0]) && g_ascii_isxdigit(line[1]);
             line += 2) {
            record[size] =
                (uint8_t)(g_ascii_xdigit_value(line[0]) * 16 + g_ascii_xdigit_value(line[1]));
            sum = (uint8_t)(sum + record[size++]);
        }
        uint32_t address = (uint32_t)record[1] << 8 | record[2];
        bool is_data = record[HEX_KIND] == 0;
        if (sum != 0 || size != HEX_DATA + record[0] + 1U ||
            (is_data && (address < start || address + record[0] > end))) {
            return false;
        }
        if (record[HEX_KIND] == HEX_END) {
            return true;
        }
        memcpy(avr->flash + address, record + HEX_DATA, is_data ? record[0] : 0);
    }
    return false;
}

static bool load(virtual_chip_t *chip, const char *image, GError **error) {
    avr_t *avr = ((uno_t *)chip)->avr;
    memset(avr->flash, 0xFF, BOOTLOADER_START);
    if (!read_image(avr, image, 0, BOOTLOADER_START)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is not Intel HEX that fits the %u bytes below the bootloader", image,
                    BOOTLOADER_START);
        return false;
    }
    return true;
}

static bool reset(virtual_chip_t *chip, GError **error) {
    (void)error;
    uno_t *uno = (uno_t *)chip;
    avr_reset(uno->avr);
    /* simavr passes on only a change of a pin, and has just cleared the registers. */
    for (avr_io_t *io = uno->avr->io_port; io != NULL; io = io->next) {
        for (int i = 0; strcmp(io->kind, "port") == 0 && i < io->irq_count; i++) {
            io->irq[i].value = 0;
        }
    }
    uno->avr->run_cycle_limit = SLICE_CYCLES / 4; /* a reset sets it to one instruction */
    virtual_parts_reset(&uno->parts);
    drive_pins(uno);
    uno->anchor_us = g_get_monotonic_time();
    uno->anchor_cycle = uno->avr->cycle;
    return true;
}

/* simavr would count a parity bit that is not sent. */
static void follow_baud(uno_t *uno) {
    const uint8_t *registers = uno->avr->data;
    uint32_t bit_cycles = ((registers[UCSR0A] & U2X0) != 0 ? 8U : 16U) *
                          ((registers[UBRR0H] & 0xFU) * 256 + registers[UBRR0L] + 1);
    uno->chip.baud = UNO_CYCLES_PER_US * G_USEC_PER_SEC / bit_cycles;
    bool is_receiving = uno->uart->input.read != uno->uart->input.write;
    uint32_t fast_cycles = is_receiving ? FAST_BYTE_CYCLES : 1;
    uno->uart->cycles_per_byte = MIN(bit_cycles * 10, uno->is_fast ? fast_cycles : UINT32_MAX);
}

static guint feed_uart(const uno_t *uno) {
    const uart_fifo_t *fifo = &uno->uart->input;
    guint held = (guint)(fifo->write - fifo->read) % uart_fifo_fifo_size;
    guint count =
        MIN(uno->chip.input->len, uart_fifo_fifo_size - 2 - MIN(held, uart_fifo_fifo_size - 2));
    for (guint i = 0; i < count; i++) {
        avr_raise_irq(uno->uart->io.irq + UART_IRQ_INPUT, uno->chip.input->data[i]);
    }
    g_byte_array_remove_range(uno->chip.input, 0, count);
    return held + count;
}

static gint64 lead_us(const uno_t *uno) {
    return (gint64)(uno->avr->cycle - uno->anchor_cycle) / UNO_CYCLES_PER_US -
           (g_get_monotonic_time() - uno->anchor_us);
}

static gint64 run(virtual_chip_t *chip, GError **error) {
    (void)error;
    uno_t *uno = (uno_t *)chip;
    avr_t *avr = uno->avr;
    bool has_traffic = feed_uart(uno) > 0;
    if (avr->state != cpu_Running && avr->state != cpu_Sleeping) {
        return G_USEC_PER_SEC;
    }
    gint64 ahead_us = lead_us(uno);
    if (ahead_us > 0 && !(has_traffic && uno->is_fast)) {
        return ahead_us;
    }
    follow_baud(uno);
    for (avr_cycle_count_t end = avr->cycle + SLICE_CYCLES;
         avr->cycle < end && (avr->state == cpu_Running || avr->state == cpu_Sleeping);) {
        avr->run(avr);
    }
    bool is_idle = avr->state == cpu_Sleeping && feed_uart(uno) == 0;
    follow_baud(uno);
    if (uno->tell != NULL) {
        show_pins(uno);
    }
    /* It hurries from a byte until it next sleeps. And it makes up for no long lag. */
    bool was_hurrying = avr->cycle < uno->anchor_cycle;
    bool hurries = uno->is_fast && (has_traffic || chip->output->len > 0);
    if (hurries || (was_hurrying ? is_idle : ahead_us < -MOST_LAG_US)) {
        uno->anchor_us = g_get_monotonic_time();
        uno->anchor_cycle = avr->cycle + (hurries && !is_idle ? FAST_LEAD_CYCLES : 0);
    }
    return 0;
}

static void free_uno(virtual_chip_t *chip) {
    uno_t *uno = (uno_t *)chip;
    simavr_free(uno->avr);
    g_free(uno);
}

/* simavr carries out a wild access before it reports it. */
static void widen(uint8_t **memory, size_t size) {
    *memory = g_realloc(*memory, ADDRESS_SPACE);
    memset(*memory + size, 0, ADDRESS_SPACE - size);
}

virtual_chip_t *virtual_uno_new(bool is_fast, void (*tell)(const char *line), GError **error) {
    avr_global_logger_set(keep_quiet);
    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    widen(&avr->data, avr->ramend + 1U);
    simavr_widen_flash(avr);
    avr->frequency = UNO_CYCLES_PER_US * G_USEC_PER_SEC;
    avr->vcc = avr->avcc = avr->aref = SUPPLY_MV;
    avr->reset_pc = BOOTLOADER_START;

    avr->sleep = skip_sleep;
    avr_io_t *io = avr->io_port;
    while (strcmp(io->kind, "uart") != 0) {
        io = io->next;
    }
    uno_t *uno = g_new(uno_t, 1);
    *uno = (uno_t){
        .chip = {load, reset, run, obey, free_uno, .descriptor = -1, .resets_on_open = true},
        .avr = avr,
        .uart = (avr_uart_t *)io,
        .is_fast = is_fast,
        .tell = tell};
    uno->uart->flags = 0;
    uno->parts = (virtual_parts_t){.avr = avr, .tell = tell};
    for (size_t i = 0; i < G_N_ELEMENTS(PORTS); i++) {
        for (int bit = 0; bit < PORTS[i].count; bit++) {
            uno->parts.pins[PORTS[i].first + bit].line =
                avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ((uint32_t)PORTS[i].name), bit);
        }
    }
    avr_irq_register_notify(io->irq + UART_IRQ_OUTPUT, take_output, uno);
    if (!read_image(avr, BOOTLOADER, BOOTLOADER_START, avr->flashend + 1)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "cannot read the bootloader %s; on Debian, install arduino-core-avr",
                    BOOTLOADER);
        free_uno(&uno->chip);
        return NULL;
    }
    return &uno->chip;
}

avr_t *virtual_uno_core(virtual_chip_t *uno) {
    return ((uno_t *)uno)->avr;
}

avr_irq_t *virtual_uno_pin(virtual_chip_t *uno, uint8_t pin) {
    return ((uno_t *)uno)->parts.pins[pin].line;
}
