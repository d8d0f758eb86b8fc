/* Where SDL, ENet, libserialport and simavr leave something to their caller. */
#include "support/background.h"
#include "support/loopback.h"

#include "engines/lobby.h"
#include "hil/serial_port.h"
#include "hil/virtual_chip.h"
#include "ui/sound.h"
#include "ui/window.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sim_avr.h>
#include <stdlib.h>
#include <termios.h>

/* simavr never frees the arrays of signals that it makes for a chip's peripherals. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): the sanitizer's name
const char *__lsan_default_suppressions(void) {
    return "leak:avr_alloc_irq\n";
}

static void a_join_whose_first_packet_is_lost_knocks_again(void **state) {
    (void)state;
    int world = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = loopback_address(0);
    assert_int_equal(bind(world, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(world, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    put_file("idle.c", IDLE_FIRMWARE);
    put_file("idle.lua", "device { firmware = 'idle.c' }\n");
    g_autofree char *command =
        g_strdup_printf("hexbench join 127.0.0.1:%u idle.lua", ntohs(address.sin_port));
    background_t guest = {0};
    start(&guest, command);
    int knocks = 0;
    while (knocks < 2 && poll(&(struct pollfd){world, POLLIN, 0}, 1, knocks ? 6000 : 60000) == 1) {
        knocks += recv(world, &(char){0}, 1, 0) == 1;
    }
    stop(&guest, SIGKILL);
    close(world);
    assert_int_equal(knocks, 2);
}

/* On ENet's clock, which the test moves. */
static bool is_sent_away_after(uint32_t silent_ms) {
    hub_t *hub = hub_new(&(ENetAddress){.host = htonl(INADDR_LOOPBACK)}, NULL);
    lobby_t *lobby = lobby_new(hub, "", NULL);
    ENetHost *guest = enet_stream_client(hub_address(hub));
    enet_host_connect(guest, hub_address(hub), 1, VISITOR_TOKEN);
    ENetEvent event = {0};
    for (int i = 0; i < 20; i++) {
        enet_host_service(guest, &event, 1);
        hub_service(hub, 1);
    }
    for (uint32_t end_ms = enet_time_get() + silent_ms; enet_time_get() < end_ms;) {
        enet_time_set(enet_time_get() + 20);
        hub_service(hub, 0);
        lobby_attend(lobby);
    }
    bool is_told =
        enet_host_service(guest, &event, 50) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE;
    enet_packet_destroy(event.packet);
    enet_host_destroy(guest);
    lobby_free(lobby);
    hub_free(hub);
    return is_told;
}

static void a_silent_guest_is_given_up_after_six_seconds(void **state) {
    (void)state;
    enet_time_set(1000);
    assert_false(is_sent_away_after(5000));
    assert_true(is_sent_away_after(7000));
}

static void flow_control_that_another_program_left_on_is_turned_off(void **state) {
    (void)state;
    int far = posix_openpt(O_RDWR | O_NOCTTY);
    struct termios modes = {0};
    assert_true(far >= 0 && unlockpt(far) == 0 && tcgetattr(far, &modes) == 0);
    modes.c_cflag |= CRTSCTS;
    assert_int_equal(tcsetattr(far, TCSANOW, &modes), 0);
    serial_port_t *port = serial_port_open(ptsname(far), &(serial_settings_t){.baud = 74880}, NULL);
    assert_non_null(port);
    assert_int_equal(tcgetattr(serial_port_descriptor(port), &modes), 0);
    serial_port_close(port);
    close(far);
    assert_int_equal((modes.c_cflag | modes.c_iflag) & CRTSCTS, 0);
}

static void an_emulated_uno_outlives_code_that_reaches_past_its_flash(void **state) {
    (void)state;
    static const uint16_t CODE[] = {
        0xEFEE, 0xEFFF,         /* Z = 0xFFFE */
        0xE003, 0xBF07, 0x95E8, /* erase the page there */
        0x2E0F, 0x95D8,         /* r0 = 0xFF, and an ELPM, which this chip lacks */
        0xE50A, 0xCFFF,         /* r16 = 0x5A, and stay */
    };
    virtual_chip_t *uno = virtual_uno_new(false, NULL, NULL);
    assert_non_null(uno);
    avr_t *avr = virtual_uno_core(uno);
    memcpy(avr->flash, CODE, sizeof CODE);
    avr->pc = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(CODE); i++) {
        avr_run(avr);
    }
    assert_int_equal(avr->data[16], 0x5A);
    uno->free(uno);
}

static void many_sizes_of_text_need_few_open_files(void **state) {
    (void)state;
    put_file("idle.c", IDLE_FIRMWARE);
    put_file("sizes.lua",
             "local drawing = {}\n"
             "for i = 1, 50 do\n"
             "  drawing[i] = draw.text { text = 'A', height = 4 + i, at = { 8 * i, 99 } }\n"
             "end\n"
             "device { kind = { firmware = 'idle.c', drawing = drawing } }\n");
    shell(0, "run='hexbench run sizes.lua --headless --for 1ms --screenshot'; "
             "$run a.png && ulimit -n 40 && $run b.png && cmp a.png b.png");
}

static void a_touchpad_scrolls_the_variables(void **state) {
    (void)state;
    window_t window = {.pane.device = 0};
    for (int i = 1; i <= 8; i++) {
        /* SDL adds the fractions up, and tells each whole step. */
        const SDL_Event event = {
            .wheel = {.type = SDL_MOUSEWHEEL, .y = i % 4 == 0 ? -1 : 0, .preciseY = -0.25F}};
        window_handle(&window, &event);
    }
    assert_int_equal(window.pane.scrolled, 2);
}

static void sound_follows_devices_that_come_and_go(void **state) {
    (void)state;
    g_autoptr(GByteArray) hz = g_byte_array_append(g_byte_array_new(), (guint8[]){0, 1}, 2);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(view_part_t));
    g_array_append_val(parts, ((view_part_t){.kind = PART_SPEAKER, .state = hz}));
    view_device_t device = {.parts = parts};
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    g_ptr_array_add(devices, &device);
    view_t view = {.devices = devices};

    /* A write that fails is to SDL as headphones that are pulled out. */
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    g_setenv("SDL_DISKAUDIOFILE", "/dev/full", TRUE);
    sound_t sound = {0};
    sound_update(&sound, &view, false);
    assert_int_not_equal(sound.device, 0);
    for (int i = 0; i < 6000 && SDL_GetAudioDeviceStatus(sound.device) != SDL_AUDIO_STOPPED; i++) {
        g_usleep(10000);
    }
    g_setenv("SDL_DISKAUDIOFILE", "sound.raw", TRUE);
    sound_update(&sound, &view, true);
    sound_update(&sound, &view, false);
    SDL_AudioStatus status = SDL_GetAudioDeviceStatus(sound.device);

    g_ptr_array_set_size(devices, 0);
    sound_update(&sound, &view, false);
    sound_close(&sound);
    SDL_Quit();
    assert_int_equal(status, SDL_AUDIO_PLAYING);
    assert_false(sound.voices[0].on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_join_whose_first_packet_is_lost_knocks_again),
        cmocka_unit_test(a_silent_guest_is_given_up_after_six_seconds),
        cmocka_unit_test(flow_control_that_another_program_left_on_is_turned_off),
        cmocka_unit_test(an_emulated_uno_outlives_code_that_reaches_past_its_flash),
        cmocka_unit_test(many_sizes_of_text_need_few_open_files),
        cmocka_unit_test(a_touchpad_scrolls_the_variables),
        cmocka_unit_test(sound_follows_devices_that_come_and_go),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
