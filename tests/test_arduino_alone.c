/* The Arduino library: installed from its zip, built by arduino-builder and run on an emulated Uno;
 * and the portable parts of its radio drivers. */
#include "arduino/acts/src/acts.h"
#include "arduino/uno.h"

#include "../hal/ports/arduino/src/radio/espnow_link.h"
#include "../hal/ports/arduino/src/radio/mesh_text.h"
#include "../hal/ports/arduino/src/radio/packet_ring.h"
#include "../hal/ports/arduino/src/radio/recent_ids.h"
#include "../hal/wire/frames.h"
#include "../hal/wire/wire.h"

#define AWAIT_CALL_MS 252U
#define ACTS_ABILITIES (WIRE_HAS_PINS | WIRE_HAS_IMU | WIRE_HAS_IR | WIRE_HAS_SERVO)
#define UBRR0L 0xC4U
#define TIMSK2 0x70U

/* simavr 1.6 does not free its interrupt lines. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's name
const char *__lsan_default_suppressions(void) {
    return "leak:libsimavr\n";
}

static void build(const char *sketch, const char *name) {
    const char *output =
        shell(0, "'" SOURCE_FOLDER "/tests/arduino/build' book '%s' %s", sketch, name);
    assert_lacks(output, "Hexbench/src");
    shell(0, "avr-objcopy -O binary -R .eeprom %s/*.elf %s.bin", name, name);
}

static int install_and_build(void **state) {
    int result = enter_scratch_folder(state);
    shell(0, "mkdir -p book/libraries && cd book/libraries && "
             "cmake -E tar xf \"$(dirname '" HEXBENCH "')/Hexbench.zip\"");
    build("book/libraries/Hexbench/examples/Beacon/Beacon.ino", "beacon");
    build(SOURCE_FOLDER "/tests/arduino/acts/acts.ino", "acts");
    return result;
}

/* ---- With no computer attached */

/* Up to just before the firmware starts. */
static void begin(uint8_t act) {
    uno_power_on("acts.bin");
    uno_store(ACT_PLACE, act);
    assert_string_equal(uno_run(AWAIT_CALL_MS - 3), "");
}

static void the_example_follows_its_button(void **state) {
    (void)state;
    uno_power_on("beacon.bin");
    uno_run(300);
    assert_int_equal(uno.avr->data[UBRR0L], 16); /* 115200 baud */
    assert_int_equal(uno_pin(4), 'u');
    assert_int_equal(uno_pin(13), 'l');
    uno_hold(4, false);
    assert_string_equal(uno_run(50), "on\r\n");
    assert_int_equal(uno_pin(13), 'h');
    uno_hold(4, true);
    assert_string_equal(uno_run(50), "");
    uint8_t stored = 0xFF;
    avr_ioctl(uno.avr, AVR_IOCTL_EEPROM_GET, &(avr_eeprom_desc_t){&stored, 0, 1});
    uno_power_off(NULL);
    uno_power_on("beacon.bin");
    uno_store(0, stored);
    uno_run(300);
    assert_int_equal(uno_pin(13), 'h');
    uno_hold(4, false);
    assert_string_equal(uno_run(50), "off\r\n");
    assert_int_equal(uno_pin(13), 'l');
}

static void a_pin_ends_a_sleep(void **state) {
    (void)state;
    begin(ACT_SLEEP);
    assert_int_equal(uno.avr->data[UBRR0L], 3); /* 500000 baud */
    assert_string_equal(uno_run(274), "ready\r\nwoken by 0 after 20\r\n");
    uno_hold(2, false);
    assert_string_equal(uno_run(5), "woken by 2 after 7\r\n");
}

static void the_adc_reads_by_pin_and_by_channel(void **state) {
    (void)state;
    begin(ACT_ADC);
    avr_raise_irq(avr_io_getirq(uno.avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0), 5000);
    avr_raise_irq(avr_io_getirq(uno.avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC3), 1000);
    assert_holds(uno_run(20), "adc 1023 204 0\r\n");
}

static void tones_have_their_pitch_and_length(void **state) {
    (void)state;
    begin(ACT_TONE);
    uno_run(190);
    assert_in_range(uno.rises[9], 99, 101);
    uno_run(30);
    uno_run(60);
    assert_in_range(uno.rises[9], 29, 31);
    uno_run(40);
    uno_run(60);
    assert_in_range(uno.rises[8], 119, 121);
    assert_int_equal(uno.rises[9], 0);
    uno_run(40);
    uno_run(60);
    assert_int_equal(uno.rises[8], 0);
    assert_int_equal(uno_pin(8), 'l');
}

static void a_reboot_keeps_storage_and_nothing_else(void **state) {
    (void)state;
    begin(ACT_REBOOT);
    g_autofree char *before = g_strdup(uno_run(50));
    assert_holds(before, "stored 255, fresh 5, random ");
    assert_true(g_str_has_suffix(before, "the last words\r\n"));
    assert_int_equal(uno.rises[13], 1);
    assert_int_equal(uno_pin(13), 'i');
    assert_int_equal(uno_pin(9), 'i');
    assert_int_equal(uno.avr->data[TIMSK2], 0);
    const char *after = uno_run(300);
    assert_holds(after, "stored 0, fresh 5, random ");
    assert_holds(after, "id 77, size 1024, past the end 0\r\n");
    assert_memory_not_equal(strstr(before, "random "), strstr(after, "random "), 15);
}

static void the_mpu6050_may_come_and_go(void **state) {
    (void)state;
    const char *const ABSENT = "imu 0: 0 0 0, 0 0 0\r\n";
    const char *const PRESENT = "imu 1: -250 1000 15500, 100 -5 -1995\r\n";
    begin(ACT_IMU);
    assert_holds(uno_run(50), ABSENT);
    memcpy(mpu.g, (double[]){-0.25, 1, 15.5}, sizeof mpu.g);
    memcpy(mpu.dps, (double[]){100, -5, -1995}, sizeof mpu.dps);
    mpu_power_on();
    assert_string_equal(uno_run(140), PRESENT);
    mpu_power_on();
    assert_string_equal(uno_run(100), ABSENT);
    assert_string_equal(uno_run(140), PRESENT);
    mpu.is_wired = false;
    assert_string_equal(uno_run(100), ABSENT);
}

static void pins_that_it_lacks_do_nothing_unless_moved(void **state) {
    (void)state;
    begin(ACT_ODD_PINS);
    assert_holds(uno_run(20), "0 high, sent 0\r\n");
    char pins[UNO_PINS + 1] = "";
    for (uint8_t pin = 0; pin < UNO_PINS; pin++) {
        pins[pin] = uno_pin(pin);
    }
    assert_string_equal(pins, "iiuiiiiiiiiihiiiiiii");
}

static void a_pulse_is_timed_beside_a_tone(void **state) {
    (void)state;
    begin(ACT_PULSE);
    uno_run(10);
    /* One that is under way is not the next. */
    uno_hold(2, false);
    assert_string_equal(uno_run(5), "");
    uno_hold(2, true);
    uno_run(20);
    uno_hold(2, false);
    assert_in_range(strtol(uno_run(5), NULL, 10), 19950, 20050);
    uno_hold(2, true);
    assert_string_equal(uno_run(44), "");
    assert_string_equal(uno_run(4), "0\r\n");
}

static void servos_turn_beside_a_tone(void **state) {
    (void)state;
    begin(ACT_SERVO);
    uno_run(90);
    uno_run(200);
    assert_in_range(uno.rises[10], 9, 11);
    assert_in_range(uno.rises[9], 199, 201);
    assert_in_range(uno.pulse_us[10], 535, 570);
    assert_in_range(uno.pulse_us[5], 2390, 2425);
    uno_run(60);
    assert_in_range(uno.pulse_us[10], 1462, 1497);
}

static void marks_are_38_khz_beside_a_tone(void **state) {
    (void)state;
    begin(ACT_IR_SEND);
    uno_run(8);
    uno_run(10);
    assert_in_range(uno.rises[7], 360, 380); /* interrupts lengthen some periods */
    assert_in_range(uno.rises[9], 9, 11);
    uno_run(7);
    uint32_t first_end_us = uno.rose_us[7];
    uno_run(20);
    assert_in_range(uno.rises[7], 180, 190);
    assert_in_range(uno.rose_us[7] - first_end_us, 14850, 15100);
    assert_in_range(uno.rose_us[13] - uno.rose_us[7], 0, 150);
    assert_int_equal(uno_pin(7), 'l');
}

/* Each digit is the milliseconds of a mark or a space. Nothing may be said meanwhile. */
static void flash_at(uint8_t pin, const char *lengths) {
    for (size_t i = 0; lengths[i] != '\0'; i++) {
        uno_hold(pin, i % 2 == 1);
        assert_string_equal(uno_run((uint32_t)(lengths[i] - '0')), "");
    }
    uno_hold(pin, true);
}

static void a_receiver_holds_one_frame(void **state) {
    (void)state;
    begin(ACT_IR_RECEIVE);
    uno_run(20);
    flash_at(4, "97123");
    uno_run(10);
    flash_at(4, "555");
    assert_string_equal(uno_run(30), "");
    assert_string_equal(uno_run(100), "woken by 16 9 7 1 2 3\r\n");
    flash_at(4, "1234321");
    assert_string_equal(uno_run(100), "woken by 16 1 2 3 4 3\r\n");
    flash_at(4, "2");
    uno_hold(8, false);
    assert_string_equal(uno_run(100), "woken by 16\r\n");
}

static void what_has_no_hardware_does_nothing(void **state) {
    (void)state;
    begin(ACT_NO_HARDWARE);
    assert_string_equal(uno_run(20), "ready\r\nkey 0, file -1 0, wifi 0, socket 0\r\n");
}

/* ---- When a world calls */

static frames_t line;

static bool take_bytes(void *context, void *bytes, uint32_t size) {
    (void)context;
    for (uint8_t *byte = bytes; size > 0; size--) {
        assert_true(frames_has_more(&line));
        *byte++ = frames_take(&line);
    }
    return true;
}

static void give_bytes(void *context, const void *bytes, uint32_t size) {
    (void)context;
    for (const uint8_t *byte = bytes; size > 0; size--) {
        assert_true(frames_write(&line, *byte++));
    }
}

static const wire_stream_t STREAM = {take_bytes, give_bytes, NULL};

static void listen_for(uint32_t ms) {
    uno_run(ms);
    for (size_t i = 0; i < uno.said_size; i++) {
        if (frames_hear(&line, (uint8_t)uno.said[i]) == FRAME_CALLED) {
            frames_open(&line);
        }
    }
}

static void expect_greeting(uint8_t abilities, const char *firmware) {
    line = (frames_t){.put = uno_tell};
    for (uint8_t calls = 0; !line.is_open; calls++) {
        assert_true(calls < 3);
        frames_signal(&line, FRAME_CALL, 1);
        listen_for(20);
    }
    wire_header_t hello;
    char name[32] = "";
    assert_true(wire_read_header(&STREAM, &hello));
    assert_int_equal(hello.kind, WIRE_HELLO);
    assert_int_equal(hello.numbers[WIRE_B], abilities);
    assert_in_range(hello.size, 0, sizeof name - 1);
    take_bytes(NULL, name, hello.size);
    assert_string_equal(name, firmware);
}

static void a_call_interrupts_a_game(void **state) {
    (void)state;
    uno_power_on("beacon.bin");
    uno_run(300);
    expect_greeting(WIRE_HAS_PINS, "");
}

static void an_opened_port_is_the_firmwares_until_a_reset(void **state) {
    (void)state;
    begin(ACT_UART);
    assert_string_equal(uno_run(20), "ready\r\n");
    assert_int_equal(uno.avr->data[UBRR0L], 207); /* 9600 baud */
    for (uint8_t i = 1; i <= 70; i++) {
        uno_tell(NULL, (uint8_t)(i + '0'));
        uno_run(2);
    }
    assert_string_equal(uno_run(50), "64: 63 to o");
    line = (frames_t){.put = uno_tell};
    frames_signal(&line, FRAME_CALL, 1);
    assert_true(g_str_has_prefix(uno_run(200), "64: "));
    uno_power_off(NULL);
    uno_power_on("acts.bin");
    uno_store(ACT_PLACE, ACT_UART);
    expect_greeting(ACTS_ABILITIES, "0123456789abcdef acts");
}

static void a_failed_assert_stops_it_until_a_call(void **state) {
    (void)state;
    begin(ACT_ASSERT);
    assert_string_equal(uno_run(100), "");
    expect_greeting(ACTS_ABILITIES, "0123456789abcdef acts");
}

static void an_endless_loop_is_reported(void **state) {
    (void)state;
    begin(ACT_SLEEP);
    expect_greeting(ACTS_ABILITIES, "0123456789abcdef acts");
    const uint32_t boot[WIRE_BOOT_NUMBERS] = {
        [WIRE_BOOT_ID] = HANGING_ID, [WIRE_BOOT_SLICE_US] = 500};
    wire_write(&STREAM, WIRE_BOOT, boot, WIRE_BOOT_NUMBERS, NULL, 0);
    frames_flush(&line);
    /* Waiting for a grant is no hang, however long it takes. */
    listen_for(2500);
    wire_write(&STREAM, WIRE_GRANT, NULL, 0, NULL, 0);
    frames_flush(&line);
    listen_for(1900);
    assert_false(frames_has_more(&line));
    listen_for(300);
    wire_header_t crash;
    assert_true(wire_read_header(&STREAM, &crash));
    assert_int_equal(crash.kind, WIRE_CRASHED);
    assert_int_equal(crash.numbers[WIRE_A], WIRE_CAUSE_HANG);
}

/* ---- The radio drivers' portable parts */

static void the_ring_holds_32_of_the_largest_and_cuts_to_fit(void **state) {
    (void)state;
    static packet_ring_t ring;
    uint8_t bytes[ESPNOW_LARGEST_PACKET] = {1, 2, 3};
    uint32_t from = 0;
    assert_false(packet_ring_add(&ring, 1, bytes, 0));
    for (uint32_t id = 1; id <= 32; id++) {
        assert_true(packet_ring_add(&ring, id, bytes, sizeof bytes));
    }
    assert_false(packet_ring_add(&ring, 33, bytes, 1));
    for (uint32_t id = 1; id <= 32; id++) {
        uint8_t taken[3] = {0};
        assert_int_equal(packet_ring_take(&ring, taken, 2, &from), 2);
        assert_int_equal(from, id);
        assert_memory_equal(taken, "\1\2\0", 3);
    }
    assert_false(packet_ring_has_any(&ring));
}

#define RACED_PACKETS 20000U

static uint16_t make_packet(uint32_t number, uint8_t *bytes) {
    uint16_t size = (uint16_t)(1 + number % ESPNOW_LARGEST_PACKET);
    for (uint16_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number + i);
    }
    return size;
}

static void *add_packets(void *ring) {
    uint8_t bytes[ESPNOW_LARGEST_PACKET];
    for (uint32_t number = 0; number < RACED_PACKETS; number++) {
        while (!packet_ring_add(ring, ~number, bytes, make_packet(number, bytes))) {
            g_usleep(50);
        }
    }
    return NULL;
}

static void the_ring_is_filled_by_another_thread(void **state) {
    (void)state;
    static packet_ring_t ring;
    GThread *radio = g_thread_new("radio", add_packets, &ring);
    for (uint32_t number = 0; number < RACED_PACKETS; number++) {
        uint8_t wanted[ESPNOW_LARGEST_PACKET], taken[ESPNOW_LARGEST_PACKET];
        uint16_t size = make_packet(number, wanted);
        uint32_t from = 0;
        while (!packet_ring_has_any(&ring)) {
            g_usleep(50);
        }
        assert_int_equal(packet_ring_take(&ring, taken, sizeof taken, &from), size);
        assert_int_equal(from, ~number);
        assert_memory_equal(taken, wanted, size);
    }
    g_thread_join(radio);
}

static void an_espnow_address_holds_the_id(void **state) {
    (void)state;
    uint8_t address[ESPNOW_ADDRESS_BYTES];
    espnow_address_of(0xFEDC0001, address);
    assert_memory_equal(address, "\x02\x68\xFE\xDC\x00\x01", sizeof address);
    assert_int_equal(espnow_id_of(address), 0xFEDC0001);
    address[0] = 0x24;
    assert_int_equal(espnow_id_of(address), 0);
    espnow_address_of(0, address);
    assert_memory_equal(address, "\xFF\xFF\xFF\xFF\xFF\xFF", sizeof address);
}

static void the_espnow_status_is_the_latest_packets(void **state) {
    (void)state;
    espnow_sends_t sends = {.queued = 250, .finished = 250};
    assert_int_equal(espnow_status(&sends), HAL_RADIO_IDLE);
    assert_false(espnow_has_room(&sends, 251));
    for (uint8_t i = 0; i < 16; i++) {
        assert_true(espnow_has_room(&sends, 250));
        espnow_note_queued(&sends, 7);
    }
    assert_false(espnow_has_room(&sends, 1));
    for (uint8_t i = 0; i < 16; i++) {
        assert_int_equal(espnow_status(&sends), HAL_RADIO_SENDING);
        espnow_note_finished(&sends, i < 15);
    }
    assert_int_equal(espnow_status(&sends), HAL_RADIO_UNANSWERED);
    espnow_note_finished(&sends, true); /* the radio's task may be the quicker */
    espnow_note_queued(&sends, 7);
    assert_int_equal(espnow_status(&sends), HAL_RADIO_ACKED);
    espnow_note_queued(&sends, 0);
    espnow_note_finished(&sends, true);
    assert_int_equal(espnow_status(&sends), HAL_RADIO_IDLE);
}

static void the_id_unused_for_longest_makes_room(void **state) {
    (void)state;
    recent_ids_t recent = {0};
    for (uint32_t id = 1; id <= RECENT_IDS; id++) {
        assert_int_equal(recent_ids_note(&recent, id, id * 10), 0);
    }
    assert_int_equal(recent_ids_note(&recent, 1, 11), 0);
    assert_int_equal(recent_ids_note(&recent, 99, 990), 2);
    assert_int_equal(recent_ids_find(&recent, 1), 11);
    assert_int_equal(recent_ids_find(&recent, 2), 0);
    assert_int_equal(recent_ids_find(&recent, 3), 30);
    assert_int_equal(recent_ids_find(&recent, 0), 0);
}

static void mesh_text_is_base64url_and_comes_back(void **state) {
    (void)state;
    static uint8_t bytes[8 + MESH_LARGEST_PACKET + 1] = {4, 3, 2, 0xF1, 9, 0, 0, 0x80};
    for (size_t i = 8; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)((i - 8) * 7);
    }
    const uint16_t SIZES[] = {0, 1, 2, 3, MESH_LARGEST_PACKET, MESH_LARGEST_PACKET + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        uint16_t size = SIZES[i];
        g_autofree char *text = g_malloc(mesh_text_size(size));
        g_autofree char *wanted = g_base64_encode(bytes, 8 + size);
        g_strdelimit(g_strdelimit(g_strdelimit(wanted, "+", '-'), "/", '_'), "=", '\0');
        mesh_text_write(&(mesh_packet_t){0xF1020304, 0x80000009, bytes + 8, size}, text);
        assert_string_equal(text + 1, wanted);
        assert_int_equal(strlen(text) + 1, mesh_text_size(size));
        mesh_packet_t packet = {0};
        bool is_packet = mesh_text_read(text, &packet);
        assert_int_equal(is_packet, size > 0 && size <= MESH_LARGEST_PACKET);
        if (is_packet) {
            assert_int_equal(packet.from, 0xF1020304);
            assert_int_equal(packet.to, 0x80000009);
            assert_int_equal(packet.size, size);
            assert_memory_equal(packet.data, bytes + 8, size);
        }
    }
    char others[][20] = {"", "HelloFromAnother", "~AQAAAAAAAAAB AAA", "~AAAAAAAAAAAAAAAA"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        assert_false(mesh_text_read(others[i], &(mesh_packet_t){0}));
    }
}

#define ON_UNO(test) cmocka_unit_test_teardown(test, uno_power_off)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_UNO(the_example_follows_its_button),
        ON_UNO(a_pin_ends_a_sleep),
        ON_UNO(the_adc_reads_by_pin_and_by_channel),
        ON_UNO(tones_have_their_pitch_and_length),
        ON_UNO(a_reboot_keeps_storage_and_nothing_else),
        ON_UNO(the_mpu6050_may_come_and_go),
        ON_UNO(pins_that_it_lacks_do_nothing_unless_moved),
        ON_UNO(a_pulse_is_timed_beside_a_tone),
        ON_UNO(servos_turn_beside_a_tone),
        ON_UNO(marks_are_38_khz_beside_a_tone),
        ON_UNO(a_receiver_holds_one_frame),
        ON_UNO(what_has_no_hardware_does_nothing),
        ON_UNO(an_opened_port_is_the_firmwares_until_a_reset),
        ON_UNO(a_call_interrupts_a_game),
        ON_UNO(a_failed_assert_stops_it_until_a_call),
        ON_UNO(an_endless_loop_is_reported),
        cmocka_unit_test(the_ring_holds_32_of_the_largest_and_cuts_to_fit),
        cmocka_unit_test(the_ring_is_filled_by_another_thread),
        cmocka_unit_test(an_espnow_address_holds_the_id),
        cmocka_unit_test(the_espnow_status_is_the_latest_packets),
        cmocka_unit_test(the_id_unused_for_longest_makes_room),
        cmocka_unit_test(mesh_text_is_base64url_and_comes_back),
    };
    return cmocka_run_group_tests(tests, install_and_build, leave_scratch_folder);
}
