/* hexbench virtual-board */
#include "command.h"
#include "survey.h"

#include "base/files.h"
#include "base/memory.h"
#include "hil/virtual_twin.h"
#include "script/flashing.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static struct {
    char *board, *link, *device, *baud, *damage, *boot_time, *seed;
    char *twin, *infrared;
    gboolean fast, noise, pins;
} given;

static const GOptionEntry OPTIONS[] = {
    VALUE_OPTION("board", given.board, "uno in simavr (the default), or microbit in QEMU", "BOARD"),
    VALUE_OPTION("link", given.link, "a name for the port that stays the same", "PATH"),
    VALUE_OPTION("device", given.device, "whose firmware, if a scenario's differ", "NAME"),
    VALUE_OPTION("baud", given.baud, "to build the firmware for (115200)", "N"),
    FLAG_OPTION("fast", given.fast, "an uno that hurries while bytes flow; for lock-step"),
    FLAG_OPTION("pins", given.pins,
                "print an uno's outputs; read 'pin 2 low', 'sonar 4 3 80' and the like"),
    VALUE_OPTION("damage", given.damage, "flip, lose or double one byte in N", "N"),
    VALUE_OPTION("seed", given.seed, "decides which (default 1)", "N"),
    VALUE_OPTION("boot-time", given.boot_time, "stay deaf for this long after a reset", "TIME"),
    FLAG_OPTION("noise", given.noise, "send noise after a reset"),
    VALUE_OPTION("twin", given.twin, "a second uno there, joined to this one by infrared", "PATH"),
    VALUE_OPTION("infrared", given.infrared, "the pins of their LED and receiver (3,2)", "N,N"),
    {0},
};

static const cross_t *cross;

static void tell(const char *line) {
    say("emulated %s%s%s\n", cross->name, g_str_has_prefix(line, "on /") ? " " : ": ", line);
    (void)fflush(stdout);
}

static bool build_and_load(virtual_chip_t *chip, const char *word, uint32_t baud, GError **error) {
    survey_t survey;
    const device_t *device = NULL;
    firmware_t *firmware = survey_open(&survey, word, error)
                               ? survey_find(&survey, given.device, "device", &device, error)
                               : NULL;
    g_autoptr(GBytes) image =
        firmware != NULL ? flashing_build(firmware, cross, baud, error) : NULL;
    survey_close(&survey);
    if (image == NULL) {
        return false;
    }
    int descriptor = memory_file_new(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    g_autofree char *path = memory_file_path(descriptor);
    bool is_loaded = chip->load(chip, path, error);
    close(descriptor);
    return is_loaded;
}

static bool load(virtual_board_t *board, const char *word, uint32_t baud, GError **error) {
    if (word == NULL || !files_has_suffix(word, ".hex")) {
        return word == NULL || build_and_load(board->chip, word, baud, error);
    }
    board->drive = word;
    if (g_file_test(word, G_FILE_TEST_EXISTS)) {
        return board->chip->load(board->chip, word, error);
    }
    complain("%s is not there yet; the board stays blank until it is written", word);
    return true;
}

static bool read_board(char ***words, GError **error) {
    if (given.board == NULL && **words != NULL && cross_for_port(**words) != NULL) {
        given.board = g_strdup(*(*words)++);
    }
    cross = cross_for_port(given.board != NULL ? given.board : "uno");
    if (cross == NULL || cross == cross_for_port("nano")) {
        return refuse_usage(error, "the emulated boards are uno and microbit, not '%s'",
                            given.board);
    }
    if (given.pins && cross != cross_for_port("uno")) {
        return refuse_usage(error, "--pins is for the uno");
    }
    return g_strv_length(*words) <= 1 ||
           refuse_usage(error,
                        "virtual-board takes one firmware, as in 'hexbench virtual-board duel'");
}

static bool read_twin(twin_t *twin, GError **error) {
    twin->link = given.twin;
    if (given.twin == NULL) {
        return given.infrared == NULL || refuse_usage(error, "--infrared is for --twin PATH");
    }
    if (cross != cross_for_port("uno") || given.fast) {
        return refuse_usage(error, "--twin is for an uno that is not --fast");
    }
    if (g_strcmp0(given.twin, given.link) == 0) {
        return refuse_usage(error, "--twin and --link need a path each");
    }
    return twin_read_pins(twin, given.infrared != NULL ? given.infrared : "3,2", error);
}

static status_t virtual_board(char **words, GError **error) {
    virtual_board_t board = {.is_noisy = given.noise, .takes_lines = given.pins, .tell = tell};
    uint32_t baud = SERIAL_USUAL_BAUD;
    uint64_t one_in = 0;
    uint64_t seed = 1;
    twin_t twin;
    if (!read_board(&words, error) || !read_twin(&twin, error) ||
        !read_baud_option(given.baud, &baud, error) ||
        !read_number_option("damage", given.damage, 1, UINT32_MAX, &one_in, error) ||
        !read_number_option("seed", given.seed, 0, UINT32_MAX, &seed, error) ||
        !read_duration_option("boot-time", given.boot_time, &board.boot_time_us, error)) {
        return STATUS_BAD_INPUT;
    }
    board.chip = cross == cross_for_port("uno")
                     ? virtual_uno_new(given.fast, given.pins ? tell : NULL, error)
                     : virtual_microbit_new(baud, error);
    if (board.chip != NULL && load(&board, *words, baud, error)) {
        cable_t *cable = &board.cable;
        if (cable_open(cable, given.link, one_in > 0 ? 1 / (double)one_in : 0, (uint32_t)seed,
                       error) &&
            (twin.link != NULL ? twin_run(&twin, &board, error)
                               : virtual_board_run(&board, error))) {
            g_autofree char *totals = g_strdup_printf(
                "carried %" PRIu64 " bytes in %" PRIu64 " round trips, and damaged %" PRIu64,
                cable->bytes, cable->round_trips, cable->damaged);
            tell(totals);
        }
        cable_close(cable);
    }
    if (board.chip != NULL) {
        board.chip->free(board.chip);
    }
    return STATUS_FINE;
}

const command_t VIRTUAL_BOARD_COMMAND = {
    .name = "virtual-board",
    .arguments = "[NAME | FILE.lua | FIRMWARE | FILE.hex] [OPTIONS]",
    .summary = "run an emulated board on a pty, until Ctrl-C",
    .options = OPTIONS,
    .examples = "  hexbench virtual-board duel --link ./uno --fast\n"
                "  hexbench test duel --on bo=./uno                 in another terminal\n"
                "  hexbench virtual-board duel --board microbit --damage 1000\n"
                "  hexbench virtual-board                           a blank uno, to be flashed\n",
    .run = virtual_board,
};
