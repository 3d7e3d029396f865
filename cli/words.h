/* The words of the command line, sorted into options and the rest. */
#pragma once

#include "settings.h"

/* Adds the options to `settings`. The caller frees `*operands`, which ends in NULL. */
exit_status words_sort(char **argv, GArray *settings, char ***operands);
