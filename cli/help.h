#pragma once

#include "command.h"

/* Prints the help of one command, with the list of all commands if `is_general`. */
void print_help(const cli_command *command, bool is_general);
