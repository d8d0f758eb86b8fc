#include "command.h"

#include "base/nearest.h"

#include <stdio.h>
#include <string.h>

static const command_t *const COMMANDS[] = {
    &RUN_COMMAND,    &TEST_COMMAND,  &HUNT_COMMAND,    &REPLAY_COMMAND,
    &EXPORT_COMMAND, &JOIN_COMMAND,  &NEW_COMMAND,     &LIST_COMMAND,
    &BOARDS_COMMAND, &FLASH_COMMAND, &MONITOR_COMMAND, &VIRTUAL_BOARD_COMMAND};

static void show_help(void) {
    say("hexbench runs the firmware of networked game devices on the desktop.\n\n"
        "Usage: hexbench COMMAND [ARGUMENTS]\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        say("  %-14s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    say("\nExamples:\n"
        "  hexbench run duel                     fight the computer with a wand\n"
        "  hexbench run game.c --count 3         three linked copies of your firmware\n"
        "  hexbench test duel                    run the duel's tests\n"
        "  hexbench test duel --on bo=PORT       the same, with bo on a board\n"
        "  hexbench hunt game.lua                find the lost packet that breaks your game\n"
        "  hexbench replay                       see the latest run again\n"
        "  hexbench run --help                   the options of a command\n"
        "  hexbench --version\n\n"
        "Exit status: 0 fine; 1 a test failed or firmware crashed; 2 bad usage, scenario or\n"
        "firmware source; 3 trouble with the bench (a port, the network, a missing tool).\n");
}

static void show_command_help(const command_t *command) {
    say("Usage: hexbench %s %s\n\n%c%s.\n", command->name, command->arguments,
        g_ascii_toupper(command->summary[0]), command->summary + 1);
    for (const GOptionEntry *option = command->options; option->long_name != NULL; option++) {
        g_autofree char *usage = g_strjoin(" ", option->long_name, option->arg_description, NULL);
        say("%s  --%-21s %s\n", option == command->options ? "\nOptions:\n" : "", usage,
            option->description);
    }
    say("\nExamples:\n%s", command->examples);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool refuse_option(const command_t *command, char *const *words, GError **error) {
    for (; *words != NULL; words++) {
        if (**words != '-') {
            continue;
        }
        g_autofree char *name = g_strndup(*words, strcspn(*words, "="));
        nearest_t nearest = nearest_to(name + strspn(name, "-"));
        for (const GOptionEntry *option = command->options; option->long_name != NULL; option++) {
            nearest_offer(&nearest, option->long_name);
        }
        nearest_offer(&nearest, "help");
        if (!g_str_has_prefix(name, "--") || strcmp(name + 2, nearest.best) != 0) {
            return refuse_usage(error, "%s has no option %s; did you mean --%s?", command->name,
                                name, nearest.best);
        }
    }
    return refuse_usage(error, "see 'hexbench %s --help'", command->name);
}

static status_t run_command(const command_t *command, char **arguments, GError **error) {
    for (char **word = arguments; *word != NULL && strcmp(*word, "--") != 0; word++) {
        if (is_help(*word)) {
            show_command_help(command);
            return STATUS_FINE;
        }
    }
    g_auto(GStrv) words = NULL;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, NULL}, {0}};
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_help_enabled(parser, FALSE);
    g_option_context_add_main_entries(parser, command->options, NULL);
    g_option_context_add_main_entries(parser, rest, NULL);
    g_auto(GStrv) copy = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    if (g_option_context_parse_strv(parser, &copy, &cause)) {
        return command->run(words != NULL ? words : (char *[]){NULL}, error);
    }
    if (cause->code == G_OPTION_ERROR_UNKNOWN_OPTION) {
        refuse_option(command, arguments, error);
    } else {
        refuse_usage(error, "%s", cause->message);
    }
    return STATUS_BAD_INPUT;
}

static status_t dispatch(char **arguments, GError **error) {
    const char *name = arguments[0];
    bool asks_help = name != NULL && (is_help(name) || strcmp(name, "help") == 0);
    if (name == NULL || (asks_help && arguments[1] == NULL)) {
        show_help();
        return asks_help ? STATUS_FINE : STATUS_BAD_INPUT;
    }
    if (strcmp(name, "--version") == 0) {
        say("hexbench " HEXBENCH_VERSION "\n");
        return STATUS_FINE;
    }
    name = asks_help ? arguments[1] : name;
    nearest_t nearest = nearest_to(name);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i]->name) == 0) {
            return run_command(COMMANDS[i], arguments, error);
        }
        nearest_offer(&nearest, COMMANDS[i]->name);
    }
    nearest_offer(&nearest, "--help");
    nearest_offer(&nearest, "--version");
    refuse_usage(error, "unknown command '%s'; did you mean '%s'?", name, nearest.best);
    return STATUS_BAD_INPUT;
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    status_t status = dispatch(arguments + (count > 0), &error);
    if (error != NULL) {
        complain("%s", error->message);
        status = status_worst(status, status_of_error(error));
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write the output: %s", g_strerror(errno));
        status = status_worst(status, STATUS_BENCH);
    }
    return (int)status;
}
