/* The library's own options. */
#pragma once

#include "base/option_value.h"

extern const fw_option_table fw_own_options;
