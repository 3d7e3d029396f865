#include "layout/sky.h"

#include <math.h>

typedef struct search {
    const fw_sky *sky;
    const fw_flag *flags, *own;
    size_t count;
    bool is_strict; /* no stem may pass behind a head */
} search;

typedef struct stretch {
    double from, to;
} stretch;

fw_sky fw_sky_new(fw_pool *pool, double left, double width, double gap)
{
    return (fw_sky){left, width, gap, FW_POOL_ZEROS(pool, double, (size_t)ceil(width) + 1)};
}

static size_t pixel_at(const fw_sky *sky, double x)
{
    return (size_t)fmin(fmax(x - sky->left, 0), sky->width);
}

void fw_sky_raise(fw_sky *sky, double from, double to, double height)
{
    for (size_t x = pixel_at(sky, from), last = pixel_at(sky, to - 1e-6); x <= last; x++)
        sky->heights[x] = MAX(sky->heights[x], height);
}

static double height_over(const fw_sky *sky, double from, double to)
{
    double height = 0;
    for (size_t x = pixel_at(sky, from), last = pixel_at(sky, to); x <= last; x++)
        height = MAX(height, sky->heights[x]);
    return height;
}

bool fw_sky_find_opening(const fw_sky *sky, fw_flag *flag)
{
    size_t end = 0;
    size_t longest = 0;
    size_t run = 0;
    for (size_t x = pixel_at(sky, flag->from); x < pixel_at(sky, flag->to); x++) {
        run = sky->heights[x] <= flag->foot ? run + 1 : 0;
        end = run > longest ? x + 1 : end;
        longest = MAX(longest, run);
    }
    if (longest == 0)
        return false;
    flag->from = MAX(flag->from, sky->left + (double)(end - longest));
    flag->to = sky->left + (double)end;
    return true;
}

/* Of the head, with its caption and its arm. */
static stretch stretch_of(const fw_flag *flag)
{
    return (stretch){MIN(flag->centre - flag->width / 2 + MIN(flag->caption, 0), flag->stem),
                     MAX(flag->centre + flag->width / 2 + MAX(flag->caption, 0), flag->stem)};
}

static bool is_near(const fw_sky *sky, stretch a, stretch b)
{
    return a.from < b.to + sky->gap && b.from < a.to + sky->gap;
}

/* The least height from `bottom` on at which `flag` is clear of `other`; infinite for never. */
static double clear_of(const search *s, const fw_flag *flag, const fw_flag *other)
{
    double gap = s->sky->gap;
    stretch own = stretch_of(flag);
    double top = flag->bottom + flag->height + gap;
    bool meets_stem =
        is_near(s->sky, own, (stretch){other->stem + gap / 2, other->stem - gap / 2}) &&
        top > other->foot;
    if (!other->is_placed)
        return meets_stem && s->is_strict ? INFINITY : flag->bottom;

    stretch head = stretch_of(other);
    double above = other->bottom + other->height + gap;
    if (flag->bottom >= above)
        return s->is_strict &&
                       is_near(s->sky, head, (stretch){flag->stem + gap / 2, flag->stem - gap / 2})
                   ? INFINITY
                   : flag->bottom;
    return meets_stem || (is_near(s->sky, own, head) && top > other->bottom) ? above : flag->bottom;
}

/* Raises the head until it is clear of everything. */
static void settle(const search *s, fw_flag *flag)
{
    const fw_sky *sky = s->sky;
    stretch own = stretch_of(flag);
    flag->bottom = MAX(flag->foot + 2 * sky->gap,
                       height_over(sky, own.from - sky->gap, own.to + sky->gap) + sky->gap);
    if (own.from < sky->left - 1e-6 || own.to > sky->left + sky->width + 1e-6)
        flag->bottom = INFINITY;
    for (double last = -1; last < flag->bottom && isfinite(flag->bottom);) {
        last = flag->bottom;
        for (size_t i = 0; i < s->count; i++)
            if (&s->flags[i] != s->own)
                flag->bottom = clear_of(s, flag, &s->flags[i]);
    }
}

/* The lowest position for the flag with that caption. Its bottom is infinite if there is none. */
static fw_flag find_position(const search *s, double caption)
{
    static const double stems[] = {0.5, 0.25, 0.75, 0.08, 0.92};
    static const double shifts[] = {0, 1, -1, 2, -2, 3, -3};
    const fw_sky *sky = s->sky;
    fw_flag flag = *s->own;
    fw_flag best = {.bottom = INFINITY};
    double least = INFINITY;
    double step = flag.is_disc ? flag.width / 2 + sky->gap : (flag.width / 2 - sky->gap) / 3;
    size_t positions =
        G_N_ELEMENTS(shifts) * (flag.to - flag.from > flag.height ? G_N_ELEMENTS(stems) : 1);
    for (size_t i = 0; i < 2 * positions; i++) {
        double along = stems[i / 2 / G_N_ELEMENTS(shifts)];
        double shift = shifts[i / 2 % G_N_ELEMENTS(shifts)] * step;
        flag.caption = i % 2 ? -caption : caption;
        if (shift * flag.caption < 0 || (i % 2 && caption == 0))
            continue;
        flag.stem = flag.from + along * (flag.to - flag.from);
        flag.centre = MAX(MIN(flag.stem + shift, sky->left + sky->width - flag.width / 2),
                          sky->left + flag.width / 2);
        settle(s, &flag);
        double cost =
            flag.bottom + fabs(along - 0.5) * flag.height + fabs(shift) * (flag.is_disc ? 3 : 0.01);
        best = cost < least - 1e-6 ? flag : best;
        least = MIN(least, cost);
    }
    best.is_placed = isfinite(best.bottom);
    return best;
}

/* Places the first that has room; failing that, one that a stem will pass behind. */
static bool place_next(const fw_sky *sky, fw_flag *flags, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        fw_flag *own = &flags[i % count];
        search s = {sky, flags, own, count, .is_strict = i < count};
        fw_flag found = own->is_placed ? (fw_flag){0} : find_position(&s, 0);
        if (found.is_placed) {
            *own = found;
            return true;
        }
    }
    return false;
}

static double top_of(const fw_flag *flags, size_t count, double top)
{
    for (size_t i = 0; i < count; i++)
        top = flags[i].is_placed ? MAX(top, flags[i].bottom + flags[i].height) : top;
    return top;
}

static void add_caption(const search *s, fw_flag *flag, double ceiling)
{
    for (size_t i = 0; i < FW_CAPTIONS && flag->captions[i] > 0; i++) {
        fw_flag found = find_position(s, flag->captions[i]);
        if (found.bottom <= MIN(ceiling - flag->height, flag->bottom + flag->rise)) {
            *flag = found;
            return;
        }
    }
}

double fw_sky_place(const fw_sky *sky, fw_flag *flags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        flags[i].stem = (flags[i].from + flags[i].to) / 2;
    while (place_next(sky, flags, count))
        continue;

    double boxes = height_over(sky, sky->left, sky->left + sky->width);
    double top = top_of(flags, count, boxes);
    for (size_t i = 0; i < count; i++)
        if (flags[i].is_placed)
            add_caption(&(search){sky, flags, &flags[i], count, true}, &flags[i],
                        MAX(top, boxes + flags[i].height + 2 * sky->gap));
    return top_of(flags, count, boxes);
}
