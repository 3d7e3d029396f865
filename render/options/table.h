/* The rows of the table of options: the library's own, and those taken for flamegraph.pl's sake. */
#pragma once

#include "options/value.h"

extern const fw_option_table fw_own_options, fw_classic_options;
