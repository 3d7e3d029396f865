#include "classic/stylist.h"

#include "classic/attributes.h"
#include "classic/palette_map.h"
#include "classic/scheme.h"
#include "classic/stacks.h"
#include "classic/tone.h"
#include "layout/palette.h"
#include "model/costs.h"

#include <math.h>

#define THIN_DIVIDER ((fw_colour){0xc8c8c8, 0x40454d})  /* "-" */
#define THICK_DIVIDER ((fw_colour){0xa0a0a0, 0x5a6069}) /* "--" */

enum {
    DIFFUSION_STEPS = 24
};

/* One style, while it is being made. */
typedef struct styling {
    fw_style *style;
    const fw_selection *selection;
    const fw_options *options;
    const fw_classic_name *names; /* per frame */
    uint32_t count;               /* of frames */
} styling;

const char *fw_classic_setting(const fw_options *options, const char *name)
{
    return options->styling ? g_hash_table_lookup(options->styling, name) : NULL;
}

static bool is_on(const fw_options *options, const char *flag)
{
    return fw_classic_setting(options, flag) != NULL;
}

/* NULL for the library's own colours. A flag about shades, given alone, means those of "hot". */
static const fw_scheme *scheme_of(const fw_options *options)
{
    const char *name = fw_classic_setting(options, "colors");
    if (!name && (is_on(options, "hash") || is_on(options, "random") ||
                  is_on(options, "deterministic") || is_on(options, "cp")))
        name = "hot";
    return name ? fw_scheme_named(name) : NULL;
}

static fw_profile *prepare(const fw_profile *profile, const fw_options *options)
{
    if (profile->error) /* which selection will report, and a copy would lose */
        return NULL;
    g_autoptr(fw_profile) marked =
        scheme_of(options) == fw_scheme_named("chain") ? fw_mark_wakers(profile) : NULL;
    const char *lines = fw_classic_setting(options, "base");
    g_auto(GStrv) bases = lines ? g_strsplit(lines, "\n", -1) : NULL;
    fw_profile *cut =
        bases ? fw_keep_deepest(marked ? marked : profile, (const char *const *)bases) : NULL;
    return cut ? cut : g_steal_pointer(&marked);
}

static gpointer allocate_per_frame(const styling *s, size_t size)
{
    gpointer items = g_malloc0_n(s->count, size);
    g_ptr_array_add(s->style->memory, items);
    return items;
}

static fw_shade shade_of(const styling *s, const char *name)
{
    if (is_on(s->options, "hash"))
        return fw_shade_by_ends(name);
    if (is_on(s->options, "deterministic"))
        return fw_shade_by_hash(name, 0);
    /* Seeded by the profile, so that the same input still gives the same bytes. */
    if (is_on(s->options, "random"))
        return fw_shade_by_hash(name, 1 + (uint32_t)fmod(s->selection->total, G_MAXUINT32));
    return fw_shade_usual(name);
}

static void fill_by_scheme(const styling *s, const fw_scheme *scheme, fw_colour *fills)
{
    g_autoptr(fw_painter) painter = fw_painter_new(scheme);
    for (fw_frame_id id = 0; id < s->count; id++)
        fills[id] = fw_painter_fill(painter, &s->names[id], shade_of(s, s->names[id].text));
}

/* A function has one colour wherever it is drawn, so its total stands for its width. */
static void fill_by_weight(const styling *s, fw_colour *fills)
{
    fw_colour ramp[DIFFUSION_STEPS + 1];
    for (uint32_t step = 0; step <= DIFFUSION_STEPS; step++)
        ramp[step] = fw_tone(fw_mix(0xf0e6e6, 0xff4646, 100 * step / DIFFUSION_STEPS));

    const fw_selection *selection = s->selection;
    g_autofree fw_frame_id *keys = fw_function_keys(selection->profile, selection->column, false);
    g_autofree fw_cost *costs = fw_costs(selection->profile, selection->column, keys);
    for (fw_frame_id id = 0; id < s->count; id++) {
        double share = id == FW_ROOT_FRAME ? 1 : costs[keys[id]].total / selection->total;
        fills[id] = ramp[lround(DIFFUSION_STEPS * sqrt(share < 1 ? share : 1))];
    }
}

static void fill_by_default(const styling *s, fw_colour *fills)
{
    const fw_profile *profile = s->selection->profile;
    g_autofree double *totals = fw_tree_totals(&profile->tree, s->selection->column);
    g_autofree double *selves = fw_frame_self_weights(profile, s->selection->column, NULL);
    g_autoptr(fw_palette) palette = fw_palette_new(profile, selves, totals, NULL);
    for (fw_frame_id id = 0; id < s->count; id++)
        fills[id] = fw_palette_fill(palette, id);
}

static bool is_divider(const fw_classic_name *name)
{
    return g_str_equal(name->text, "-") || g_str_equal(name->text, "--");
}

/* A new name's colour is made exact at once, so that the first graph looks like later ones. */
static bool fill_by_map(const styling *s, fw_colour *fills, fw_error **error)
{
    g_autoptr(fw_palette_map) map = fw_palette_map_new(s->options, error);
    if (!map)
        return false;
    fw_theme theme = s->options->theme;
    const fw_colour *ends = s->style->background;
    const fw_colour taken[] = {THIN_DIVIDER, THICK_DIVIDER, ends[0], ends[1]};
    for (fw_frame_id id = 0; id < s->count; id++) {
        if (is_divider(&s->names[id]))
            continue;
        uint32_t rgb = fw_palette_map_settle(map, &s->names[id], fw_colour_in(fills[id], theme));
        fills[id] = fw_given_fill(rgb, theme, taken, G_N_ELEMENTS(taken));
    }
    return fw_palette_map_save(map, error);
}

static bool choose_fills(const styling *s, const fw_scheme *scheme, fw_error **error)
{
    bool by_weight = is_on(s->options, "colordiffusion");
    if (!scheme && !by_weight && !is_on(s->options, "cp"))
        return true;

    fw_colour *fills = s->style->fills = allocate_per_frame(s, sizeof *fills);
    if (by_weight)
        fill_by_weight(s, fills);
    else if (scheme)
        fill_by_scheme(s, scheme, fills);
    else
        fill_by_default(s, fills);
    for (fw_frame_id id = 1; id < s->count; id++)
        if (is_divider(&s->names[id]))
            fills[id] = s->names[id].text[1] ? THICK_DIVIDER : THIN_DIVIDER;
    return !is_on(s->options, "cp") || fill_by_map(s, fills, error);
}

static void choose_background(const styling *s, const fw_scheme *scheme)
{
    const char *name = fw_classic_setting(s->options, "bgcolors");
    if (!name && !scheme)
        return;
    const fw_gradient *gradient = name ? fw_gradient_named(name) : fw_scheme_gradient(scheme);
    s->style->has_background = true;
    memcpy(s->style->background, gradient->ends, sizeof gradient->ends);
}

static bool choose_extras(const styling *s, fw_error **error)
{
    const char *path = fw_classic_setting(s->options, "nameattr");
    if (!path)
        return true;
    g_autoptr(GHashTable) by_key = fw_attributes_parse(
        path, fw_classic_setting(s->options, "nameattr-text"), s->options, s->style->memory, error);
    if (!by_key)
        return false;

    s->style->extras = allocate_per_frame(s, sizeof(fw_extras));
    for (fw_frame_id id = 0; id < s->count; id++) {
        const fw_extras *found = fw_classic_find(by_key, &s->names[id]);
        if (found)
            s->style->extras[id] = *found;
    }
    return true;
}

static bool make_style(fw_style *style, const fw_selection *selection, const fw_profile *original,
                       fw_error **error)
{
    g_autofree fw_classic_name *names = fw_classic_names(selection, original);
    styling s = {style, selection, selection->options, names,
                 fw_frames_count(&selection->profile->frames)};
    const fw_scheme *scheme = scheme_of(s.options);
    choose_background(&s, scheme);
    return choose_extras(&s, error) && choose_fills(&s, scheme, error);
}

const fw_stylist fw_classic_stylist = {prepare, make_style};
