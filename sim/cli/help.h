/* What the commands say of themselves: as --help, and as a man page. */
#pragma once

#include "command.h"

void help_show_all(const command_t *const *commands, size_t count);
void help_show_command(const command_t *command);
void help_show_manual(const command_t *const *commands, size_t count);
