#include "help.h"

#define STATUSES                                                                                   \
    "0 fine; 1 a test failed or firmware crashed; 2 bad usage, scenario or\n"                      \
    "firmware source; 3 trouble with the bench (a port, the network, a missing tool).\n"

void help_show_all(const command_t *const *commands, size_t count) {
    say("hexbench runs the firmware of networked game devices on the desktop.\n\n"
        "Usage: hexbench COMMAND [ARGUMENTS]\n\nCommands:\n");
    for (size_t i = 0; i < count; i++) {
        say("  %-14s %s\n", commands[i]->name, commands[i]->summary);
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
        "Exit status: " STATUSES);
}

void help_show_command(const command_t *command) {
    say("Usage: hexbench %s %s\n\n%c%s.\n", command->name, command->arguments,
        g_ascii_toupper(command->summary[0]), command->summary + 1);
    for (const GOptionEntry *option = command->options; option->long_name != NULL; option++) {
        g_autofree char *usage = g_strjoin(" ", option->long_name, option->arg_description, NULL);
        say("%s  --%-21s %s\n", option == command->options ? "\nOptions:\n" : "", usage,
            option->description);
    }
    say("\nExamples:\n%s", command->examples);
}

/* As roff takes it for text. */
static void say_text(const char *before, const char *text) {
    g_autoptr(GString) roff = g_string_new(text);
    g_string_replace(roff, "\\", "\\e", 0);
    g_string_replace(roff, "-", "\\-", 0);
    say("%s\\&%s%s", before, roff->str, g_str_has_suffix(text, "\n") ? "" : "\n");
}

void help_show_manual(const command_t *const *commands, size_t count) {
    say(".TH HEXBENCH 1 \"\" \"hexbench " HEXBENCH_VERSION "\"\n.SH NAME\n"
        "hexbench \\- simulator and test bench for networked game devices\n"
        ".SH SYNOPSIS\n.B hexbench\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH DESCRIPTION\n"
        "hexbench compiles firmware, and runs it in devices that simulated radio, infrared, TCP "
        "and\n"
        "serial links join. A scenario in Lua places the devices and tests them. The same "
        "scenario\n"
        "and seed always give the same run. Any device can be a board at a serial port.\n"
        ".SH COMMANDS\n");
    for (size_t i = 0; i < count; i++) {
        const command_t *command = commands[i];
        g_autofree char *usage = g_strjoin(" ", command->name, command->arguments, NULL);
        g_autofree char *summary =
            g_strdup_printf("%c%s.", g_ascii_toupper(command->summary[0]), command->summary + 1);
        say_text(".SS\n", usage);
        say_text("", summary);
        for (const GOptionEntry *option = command->options; option->long_name != NULL; option++) {
            g_autofree char *words =
                g_strconcat("--", option->long_name, " ", option->arg_description, NULL);
            say_text(".TP\n.B\n", words);
            say_text("", option->description);
        }
        say_text(".PP\n.EX\n", command->examples);
        say(".EE\n");
    }
    say(".SH EXIT STATUS\n" STATUSES
        ".SH ENVIRONMENT\n.TP\n.B HEXBENCH_CACHE\nThe folder of built firmware.\n"
        ".TP\n.B HEXBENCH_RECORDINGS\nThe folder of recordings.\n"
        ".TP\n.B HEXBENCH_CC\nThe compiler for firmware.\n"
        ".SH SEE ALSO\nThe manual, in share/doc/hexbench beside the program's bin folder.\n");
}
