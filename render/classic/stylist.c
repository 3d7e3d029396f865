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
    const fw_classic *classic;
    const fw_classic_name *names; /* per frame */
    uint32_t count;               /* of frames */
} styling;

/* NULL for the library's own colours. A flag about shades, given alone, means those of "hot". */
static const fw_scheme *scheme_of(const fw_classic *classic)
{
    const char *name = classic->colors;
    if (!name && (classic->hash || classic->random || classic->deterministic || classic->cp))
        name = "hot";
    return name ? fw_scheme_named(name) : NULL;
}

static fw_profile *prepare(const fw_stylist *self, const fw_profile *profile)
{
    const fw_classic *classic = (const fw_classic *)self;
    if (profile->error) /* which selection will report, and a copy would lose */
        return NULL;
    g_autoptr(fw_profile) marked =
        scheme_of(classic) == fw_scheme_named("chain") ? fw_mark_wakers(profile) : NULL;
    g_auto(GStrv) bases = classic->bases ? g_strsplit(classic->bases, "\n", -1) : NULL;
    fw_profile *cut =
        bases ? fw_keep_deepest(marked ? marked : profile, (const char *const *)bases) : NULL;
    return cut ? cut : g_steal_pointer(&marked);
}

static gpointer allocate_per_frame(const styling *s, size_t size)
{
    gpointer items = g_malloc0_n(s->count, size);
    fw_pool_take(s->style->pool, items);
    return items;
}

static fw_shade shade_of(const styling *s, const char *name)
{
    if (s->classic->hash)
        return fw_shade_by_ends(name);
    if (s->classic->deterministic)
        return fw_shade_by_hash(name, 0);
    /* Seeded by the profile, so that the same input still gives the same bytes. */
    if (s->classic->random)
        return fw_shade_by_hash(name, 1 + (uint32_t)fmod(s->selection->total, G_MAXUINT32));
    return fw_shade_usual(name);
}

static void fill_by_scheme(const styling *s, const fw_scheme *scheme, fw_colour *fills)
{
    fw_painter *painter = fw_painter_new(s->style->pool, scheme);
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
    const fw_palette *palette = fw_palette_new(
        s->style->pool, (fw_palette_basis){profile, .selves = {selves}, .totals = {totals}});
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
    fw_palette_map *map = fw_palette_map_new(s->style->pool, &s->selection->settings, error);
    if (!map)
        return false;
    fw_theme theme = s->classic->theme;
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
    bool by_weight = s->classic->colordiffusion;
    if (!scheme && !by_weight && !s->classic->cp)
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
    return !s->classic->cp || fill_by_map(s, fills, error);
}

static void choose_background(const styling *s, const fw_scheme *scheme)
{
    const char *name = s->classic->bgcolors;
    if (!name && !scheme)
        return;
    const fw_gradient *gradient = name ? fw_gradient_named(name) : fw_scheme_gradient(scheme);
    s->style->has_background = true;
    memcpy(s->style->background, gradient->ends, sizeof gradient->ends);
}

static bool choose_extras(const styling *s, fw_error **error)
{
    const char *path = s->classic->nameattr;
    if (!path)
        return true;
    g_autoptr(GHashTable) by_key = fw_attributes_parse(
        path, s->classic->nameattr_text, &s->selection->settings, s->style->pool, error);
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

static bool make_style(const fw_stylist *self, fw_style *style, const fw_selection *selection,
                       fw_error **error)
{
    g_autofree fw_classic_name *names = fw_classic_names(selection, selection->original);
    styling s = {style, selection, (const fw_classic *)self, names,
                 fw_frames_count(&selection->profile->frames)};
    const fw_scheme *scheme = scheme_of(s.classic);
    choose_background(&s, scheme);
    return choose_extras(&s, error) && choose_fills(&s, scheme, error);
}

/* --root does the cutting, once prepare() has left each stack only its deepest base. */
static const char *root_at_bases(const char *bases, fw_select_settings *select, GStringChunk *texts)
{
    g_auto(GStrv) names = g_strsplit(bases, "\n", -1);
    fw_pattern **end = &select->root;
    for (char **name = names; *name; name++) {
        fw_slice spelling = fw_slice_of(*name);
        fw_classic_take_suffix(&spelling);
        char *shown = fw_classic_shown(spelling, select);
        g_free(*name);
        *name = shown;
        g_autofree char *escaped = g_regex_escape_string(*name, -1);
        g_autofree char *expression = g_strconcat("^", escaped, "$", NULL);
        while (*end)
            end = &(*end)->next;
        *end = fw_pattern_new("base", expression, NULL);
    }
    g_autofree char *lines = g_strjoinv("\n", names);
    return g_string_chunk_insert(texts, lines);
}

const fw_stylist *fw_classic_start(fw_classic *classic, fw_select_settings *select,
                                   GStringChunk *texts)
{
    classic->stylist = (fw_stylist){prepare, make_style};
    if (classic->nameattr)
        classic->nameattr_text = g_string_chunk_insert(texts, classic->nameattr_text);
    if (classic->bases)
        classic->bases = root_at_bases(classic->bases, select, texts);
    bool has_work = scheme_of(classic) || classic->cp || classic->colordiffusion ||
                    classic->bgcolors || classic->nameattr || classic->bases;
    return has_work ? &classic->stylist : NULL;
}
