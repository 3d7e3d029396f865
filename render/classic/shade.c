#include "classic/shade.h"

#include "model/index.h"

#include <glib.h>
#include <math.h>

enum {
    MAJOR_STEPS = 12,
    MINOR_STEPS = 3,
};

static double in_steps(double value, int steps)
{
    return MIN(floor(value * steps), steps - 1) / (steps - 1);
}

static fw_shade shade_of(double major, double minor)
{
    return (fw_shade){in_steps(major, MAJOR_STEPS), in_steps(minor, MINOR_STEPS)};
}

fw_shade fw_shade_usual(const char *name)
{
    uint32_t sum = 0;
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        sum += g_utf8_get_char(at);

    /* The first drand48() after srand48(sum), without their process-wide state. */
    uint64_t state = ((uint64_t)sum << 16 | 0x330e) * 0x5deece66d + 0xb;
    double draw = (double)(state & 0xffffffffffff) / 0x1p48;
    return shade_of(draw, draw);
}

/* Each of the first three characters counts for less than the one before. */
static double weigh_start(const char *name)
{
    const char *backtick = strchr(name, '`'); /* which ends a module's name */
    const char *at = backtick ? backtick + 1 : name;
    double sum = 0;
    double most = 1;
    double weight = 1;
    for (unsigned modulus = 10; *at && modulus < 13; modulus++, at = g_utf8_next_char(at)) {
        sum += weight * (g_utf8_get_char(at) % modulus) / (modulus - 1);
        most += weight;
        weight *= 0.7;
    }
    return 1 - sum / most;
}

fw_shade fw_shade_by_ends(const char *name)
{
    g_autofree char *reversed = g_utf8_strreverse(name, -1);
    return shade_of(weigh_start(name), weigh_start(reversed));
}

fw_shade fw_shade_by_hash(const char *name, uint32_t seed)
{
    uint32_t hash = fw_hash_pair(fw_hash_text(name), seed);
    return shade_of((hash >> 16) / 0x1p16, (hash & 0xffff) / 0x1p16);
}
