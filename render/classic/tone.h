/* flamegraph.pl's strong colours, toned so that the usual inks can be read on them. */
#pragma once

#include "layout/colour.h"

/* Both colours have the hue of `rgb`, and the dark one follows from the light one alone. */
fw_colour fw_tone(uint32_t rgb);
