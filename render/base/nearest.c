#include "base/nearest.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_WORD = 200, /* a longer one was pasted, not typed */
    LONGEST_NAME = 1024,
    MOST_SLIPS = 3,
};

static bool are_alike(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/*
 * How many letters must be added, dropped, changed or swapped with a neighbour to turn `word` into
 * `name` or, if `in_part`, into the likeliest run of its letters.
 */
static size_t count_slips(const char *word, const char *name, bool in_part)
{
    size_t size = strlen(word);
    size_t columns[3][LONGEST_WORD + 1]; /* the last three, one for each letter of the name */
    for (size_t row = 0; row <= size; row++)
        columns[0][row] = row;

    size_t slips = size;
    for (size_t at = 1; name[at - 1] && at <= LONGEST_NAME; at++) {
        size_t *now = columns[at % 3];
        const size_t *last = columns[(at + 2) % 3];
        const size_t *before_last = columns[(at + 1) % 3];
        now[0] = in_part ? 0 : at;
        for (size_t row = 1; row <= size; row++) {
            size_t changed = last[row - 1] + !are_alike(word[row - 1], name[at - 1]);
            size_t added = MIN(last[row], now[row - 1]) + 1;
            now[row] = MIN(changed, added);
            if (row > 1 && at > 1 && are_alike(word[row - 1], name[at - 2]) &&
                are_alike(word[row - 2], name[at - 1]))
                now[row] = MIN(now[row], before_last[row - 2] + 1);
        }
        slips = in_part ? MIN(slips, now[size]) : now[size];
    }
    return slips;
}

/* Lower is nearer, and SIZE_MAX is too far. A part must be closer than a whole name need be. */
static size_t distance(const char *word, const char *name)
{
    size_t size = strlen(word);
    size_t in_part = count_slips(word, name, true);
    if (in_part > MOST_SLIPS)
        return SIZE_MAX;
    size_t in_whole = count_slips(word, name, false);
    bool is_near = in_whole <= MIN((size + 2) / 4, MOST_SLIPS) || (size > 2 && in_part <= size / 5);
    return is_near ? in_part * (LONGEST_NAME + 1) + in_whole : SIZE_MAX;
}

const char *fw_nearest_name(const char *word, const char *const *names)
{
    if (strlen(word) > LONGEST_WORD)
        return NULL;
    const char *nearest = NULL;
    for (size_t least = SIZE_MAX; *names; names++) {
        size_t own = distance(word, *names);
        if (own < least) {
            least = own;
            nearest = *names;
        }
    }
    return nearest;
}

char *fw_hint(const char *word, char *const *names)
{
    const char *nearest = fw_nearest_name(word, (const char *const *)names);
    return nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : g_strdup("");
}
