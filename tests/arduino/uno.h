/* An Uno in libsimavr, in its own time, with a serial line, pins and an MPU6050 to look at. */
#pragma once

#include "../support/program.h"

#include <simavr/avr_adc.h>
#include <simavr/avr_eeprom.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_twi.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <string.h>

#define CYCLES_PER_MS 16000U
#define UNO_PINS 20U
#define TWSR 0xB9U
#define TWCR 0xBCU
#define TWINT 0x80U
#define MPU_ADDRESS 0x68U
#define MPU_POWER 0x6BU
#define MPU_ASLEEP 0x40U

static struct {
    avr_t *avr;
    char said[8192];
    size_t said_size;
    uint32_t rises[UNO_PINS];
    uint32_t rose_us[UNO_PINS], pulse_us[UNO_PINS]; /* of the latest high pulse */
} uno;

static struct {
    bool is_wired, is_selected, has_place;
    uint8_t place, registers[128];
    double g[3], dps[3];
} mpu;

/* ---- The MPU6050, after its register map */

static void mpu_power_on(void) {
    memset(mpu.registers, 0, sizeof mpu.registers);
    mpu.registers[MPU_POWER] = MPU_ASLEEP;
    mpu.is_wired = true;
}

static void mpu_put(uint8_t place, double value) {
    uint16_t counts = (uint16_t)(int16_t)CLAMP(value + (value < 0 ? -0.5 : 0.5), -32768, 32767);
    mpu.registers[place] = (uint8_t)(counts >> 8);
    mpu.registers[place + 1] = (uint8_t)counts;
}

static void mpu_measure(void) {
    static const double PER_G[] = {16384, 8192, 4096, 2048};
    static const double PER_DPS[] = {131, 65.5, 32.8, 16.4};
    if ((mpu.registers[MPU_POWER] & MPU_ASLEEP) != 0) {
        return;
    }
    for (uint8_t axis = 0; axis < 3; axis++) {
        mpu_put(0x3B + 2 * axis, mpu.g[axis] * PER_G[mpu.registers[0x1C] >> 3 & 3]);
        mpu_put(0x43 + 2 * axis, mpu.dps[axis] * PER_DPS[mpu.registers[0x1B] >> 3 & 3]);
    }
    mpu_put(0x41, -4000); /* the temperature */
}

static void mpu_answer(uint8_t condition, uint8_t data) {
    avr_raise_irq(avr_io_getirq(uno.avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_INPUT),
                  avr_twi_irq_msg(condition, MPU_ADDRESS << 1, data));
}

static void on_i2c(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq;
    (void)context;
    avr_twi_msg_irq_t message = {.u.v = value};
    if ((message.u.twi.msg & TWI_COND_START) != 0) {
        mpu.is_selected = mpu.is_wired && message.u.twi.addr >> 1 == MPU_ADDRESS;
        mpu.has_place = false;
        if (mpu.is_selected) {
            mpu_measure();
            mpu_answer(TWI_COND_ACK, 1);
        }
    } else if (mpu.is_selected && (message.u.twi.msg & TWI_COND_WRITE) != 0) {
        if (mpu.has_place) {
            mpu.registers[mpu.place++ % sizeof mpu.registers] = message.u.twi.data;
        } else {
            mpu.place = message.u.twi.data;
            mpu.has_place = true;
        }
        mpu_answer(TWI_COND_ACK, 1);
    } else if (mpu.is_selected && (message.u.twi.msg & TWI_COND_READ) != 0) {
        mpu_answer(TWI_COND_READ, mpu.registers[mpu.place++ % sizeof mpu.registers]);
    }
}

/* simavr 1.6 departs from the data sheet in two ways that only a driver which polls can see. The
 * flag TWINT stays set when it is written with 1; and a confirmed address for writing is given the
 * status of a confirmed data byte. */
static void on_i2c_control(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    (void)context;
    avr->data[address] &= (uint8_t) ~(value & TWINT);
}

static void on_i2c_status(avr_irq_t *irq, uint32_t status, void *context) {
    (void)context;
    if (status == 0x28 && (irq->value == 0x08 || irq->value == 0x10)) {
        uno.avr->data[TWSR] = 0x18;
    }
}

/* ---- Pins, by Arduino's numbers */

static char port_of(uint8_t pin) {
    return "DBC"[(pin >= 8) + (pin >= 14)];
}

static uint8_t bit_of(uint8_t pin) {
    return pin < 14 ? pin % 8 : pin - 14;
}

static avr_irq_t *pin_irq(uint8_t pin) {
    return avr_io_getirq(uno.avr, AVR_IOCTL_IOPORT_GETIRQ(port_of(pin)), bit_of(pin));
}

/* As its two registers have it: 'i'nput, pulled 'u'p, driven 'l'ow or driven 'h'igh. */
static char uno_pin(uint8_t pin) {
    avr_ioport_state_t state;
    assert_int_equal(avr_ioctl(uno.avr, AVR_IOCTL_IOPORT_GETSTATE(port_of(pin)), &state), 0);
    return "iulh"[(state.ddr >> bit_of(pin) & 1) * 2 + (state.port >> bit_of(pin) & 1)];
}

/* Only one pin of a port at a time. Without the first step, simavr's pull-up would win. */
static void uno_hold(uint8_t pin, bool high) {
    avr_ioport_external_t held = {
        .name = port_of(pin), .mask = 1U << bit_of(pin), .value = (unsigned)high << bit_of(pin)};
    avr_ioctl(uno.avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port_of(pin)), &held);
    avr_raise_irq(pin_irq(pin), high);
}

static void on_pin(avr_irq_t *irq, uint32_t value, void *rises) {
    ptrdiff_t pin = (uint32_t *)rises - uno.rises;
    uint32_t now_us = (uint32_t)(uno.avr->cycle * 1000 / CYCLES_PER_MS);
    if ((value & 1) > (irq->value & 1)) {
        uno.rises[pin]++;
        uno.rose_us[pin] = now_us;
    } else if ((value & 1) < (irq->value & 1)) {
        uno.pulse_us[pin] = now_us - uno.rose_us[pin];
    }
}

/* ---- The board */

static void on_byte(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq;
    (void)context;
    assert_true(uno.said_size + 1 < sizeof uno.said);
    uno.said[uno.said_size++] = (char)value;
    uno.said[uno.said_size] = '\0';
}

static void never_sleep(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr;
    (void)cycles;
}

static void uno_store(uint16_t offset, uint8_t byte) {
    avr_ioctl(uno.avr, AVR_IOCTL_EEPROM_SET, &(avr_eeprom_desc_t){&byte, offset, 1});
}

static void uno_power_on(const char *image_path) {
    g_autofree char *image = NULL;
    size_t size = 0;
    uint32_t no_flags = 0; /* otherwise it prints, and sleeps whenever the UART is polled */
    assert_true(g_file_get_contents(image_path, &image, &size, NULL));
    memset(&uno, 0, sizeof uno);
    memset(&mpu, 0, sizeof mpu);
    avr_t *avr = uno.avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = CYCLES_PER_MS * 1000;
    avr->vcc = avr->avcc = avr->aref = 5000;
    avr->sleep = never_sleep;
    avr_loadcode(avr, (uint8_t *)image, (uint32_t)size, 0);
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
                            on_byte, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_OUTPUT), on_i2c,
                            NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_STATUS),
                            on_i2c_status, NULL);
    avr_register_io_write(avr, TWCR, on_i2c_control, NULL);
    for (uint8_t pin = 0; pin < UNO_PINS; pin++) {
        avr_irq_register_notify(pin_irq(pin), on_pin, &uno.rises[pin]);
    }
}

static int uno_power_off(void **state) {
    (void)state;
    if (uno.avr != NULL) {
        avr_terminate(uno.avr);
        free(uno.avr);
        uno.avr = NULL;
    }
    return 0;
}

/* Returns what it wrote to the serial line in that time. uno.rises count the same time. */
static const char *uno_run(uint32_t ms) {
    uno.said[uno.said_size = 0] = '\0';
    memset(uno.rises, 0, sizeof uno.rises);
    avr_cycle_count_t end = uno.avr->cycle + (avr_cycle_count_t)ms * CYCLES_PER_MS;
    while (uno.avr->cycle < end) {
        int state = avr_run(uno.avr);
        if (state != cpu_Running && state != cpu_Sleeping) {
            fail_msg("the Uno stopped at %#x", uno.avr->pc);
        }
    }
    return uno.said;
}

static void uno_tell(void *context, uint8_t byte) {
    (void)context;
    avr_raise_irq(avr_io_getirq(uno.avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
}
