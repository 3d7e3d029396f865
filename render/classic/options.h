/* The options that exist for the sake of flamegraph.pl's and inferno-flamegraph's users. */
#pragma once

#include "base/option_value.h"

extern const fw_option_table fw_classic_options;
