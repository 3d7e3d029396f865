#pragma once

#include "arguments.h"

/* Prints --help or --help-all: the command's if one was named, or else the general one. */
void print_help(const arguments *given);
