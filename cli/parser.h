/* From the command line and its config files to arguments. */
#pragma once

#include "arguments.h"

/* Fills `parsed`, which must be cleared whatever the result. */
exit_status arguments_parse(arguments *parsed, char **argv);
