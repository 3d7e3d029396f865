/* Where a frame falls within its hue. */
#pragma once

#include <stdint.h>

/* Both are from 0 to 1, in few steps, because each distinct colour costs an SVG a CSS rule. */
typedef struct fw_shade {
    double major, minor;
} fw_shade;

/* The one that flamegraph.pl gives the name by default. */
fw_shade fw_shade_usual(const char *name);

/* From the name's first and last three characters, so that like names get like shades. */
fw_shade fw_shade_by_ends(const char *name);

/* From a hash of all of the name. Another `seed` gives every name another shade. */
fw_shade fw_shade_by_hash(const char *name, uint32_t seed);
