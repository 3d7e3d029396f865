#include "layout/palette.h"

#include "model/group.h"

#include <math.h>

enum {
    ORANGE,
    SLOTS = FW_PALETTE_SLOTS - 1,
    OTHER = SLOTS,
    USUAL_SLOTS = 7,
    SHADES = 3,
};

#define HEAVY_SHARE 0.05 /* of self weight: such a group gets a colour before any other */

static const fw_colour group_colours[SLOTS] = {
    {0xf6b979, 0x8a4f17}, {0x9cc7ee, 0x285b8c}, {0xa5d9b5, 0x286342}, {0xd5b8ea, 0x644487},
    {0xf2dc85, 0x6b5a14}, {0xf4b0bd, 0x8c3a4d}, {0x8fd6d6, 0x1a6266}, {0xb7bcf2, 0x454c96},
    {0xdcc3a6, 0x6b4f36}, {0xeab2e0, 0x7d3a72},
};

static const fw_colour warm_colours[] = {
    {0xf5a68c, 0x933f2b}, {0xf7b083, 0x8f4620}, {0xf6b979, 0x8a4f17},
    {0xf6c77c, 0x7f5414}, {0xf3d582, 0x725814},
};

typedef struct group {
    char *name;
    double rank, self;
    int slot; /* OTHER if it has no colour */
} group;

struct fw_palette {
    const fw_profile *profile;
    GPtrArray *groups;
    group **group_of;         /* per frame; NULL if it has none */
    const char *names[SLOTS]; /* of the group in each slot, or NULL */
    bool is_warm;             /* colours go by name and not by group, so there is no legend */
    const fw_colour *fills;   /* given, per frame; or NULL */
};

/* For each frame, its share of all self weight plus its share of the graph's area. */
static double *measure_presence(const fw_profile *profile, const double *selves,
                                const double *totals)
{
    const fw_tree *tree = &profile->tree;
    uint32_t frames = fw_frames_count(&profile->frames);
    g_autofree double *area = g_new0(double, frames);
    for (fw_node_id node = 1; node < tree->count; node++)
        area[tree->nodes[node].frame] += totals[node];

    double all_area = 0;
    for (fw_frame_id id = 0; id < frames; id++)
        all_area += area[id];
    double *presence = g_new0(double, frames);
    for (fw_frame_id id = 0; id < frames; id++) {
        /* Whole numbers, so that their sums do not depend on the order of frames. */
        double share =
            selves[id] / totals[FW_ROOT] + (isfinite(all_area) ? area[id] / all_area : 0);
        presence[id] = area[id] > 0 ? ceil(share * 0x1p40) : 0;
    }
    return presence;
}

static bool is_kernel(const group *g)
{
    return g_str_equal(g->name, FW_KERNEL_GROUP);
}

static void add_groups(fw_pool *pool, fw_palette *palette, GHashTable *by_name,
                       const fw_palette_basis *basis, size_t side)
{
    const double *selves = basis->selves[side];
    const double *totals = basis->totals[side];
    g_autofree double *presence = measure_presence(palette->profile, selves, totals);
    g_autoptr(GString) name = g_string_new(NULL);
    for (fw_frame_id id = 1; id < fw_frames_count(&palette->profile->frames); id++) {
        if (presence[id] == 0)
            continue;
        fw_frame_id counted = basis->merged ? basis->merged[id] : id;
        fw_frame_group(fw_profile_frame(palette->profile, counted), name);
        if (name->len == 0)
            continue;

        group *found = g_hash_table_lookup(by_name, name->str);
        if (!found) {
            found =
                FW_POOL_NEW(pool, group, fw_pool_take(pool, g_strdup(name->str)), .slot = OTHER);
            g_ptr_array_add(palette->groups, found);
            g_hash_table_insert(by_name, found->name, found);
        }
        found->rank += presence[id];
        found->self += selves[id] / totals[FW_ROOT];
        palette->group_of[id] = palette->group_of[counted] = found;
    }
}

static int by_rank(const void *left, const void *right)
{
    const group *a = *(group *const *)left;
    const group *b = *(group *const *)right;
    return a->rank != b->rank ? (a->rank > b->rank ? -1 : 1) : strcmp(a->name, b->name);
}

/* The slot that the name hashes to, or the next free one. Orange is the last resort. */
static int find_slot(const fw_palette *palette, const group *g)
{
    for (unsigned step = 0; !is_kernel(g) && step < USUAL_SLOTS - 1; step++) {
        int slot =
            1 + (int)((fw_hash_text(g->name) % (USUAL_SLOTS - 1) + step) % (USUAL_SLOTS - 1));
        if (!palette->names[slot])
            return slot;
    }
    return ORANGE;
}

static void assign_slots(fw_palette *palette)
{
    group **groups = (group **)palette->groups->pdata;
    unsigned heavy = 0;
    for (unsigned i = 0; i < palette->groups->len; i++) {
        bool is_heavy = groups[i]->self >= HEAVY_SHARE;
        heavy += is_heavy || is_kernel(groups[i]);
        if (is_heavy || is_kernel(groups[i]))
            groups[i]->rank =
                is_kernel(groups[i]) ? INFINITY : round(groups[i]->self * 0x1p30) * 0x1p60;
    }
    unsigned count = MIN(palette->groups->len, USUAL_SLOTS);
    g_ptr_array_sort(palette->groups, by_rank);
    for (unsigned i = count; i < MIN(heavy, SLOTS); i++) {
        groups[i]->slot = (int)i;
        palette->names[i] = groups[i]->name;
    }

    /* Slots go out in order of name, so that they hold when the weights change between builds. */
    for (unsigned i = 0; i < count; i++)
        groups[i]->rank = 0;
    qsort(groups, count, sizeof(gpointer), by_rank);
    for (unsigned i = 0; i < count; i++) {
        groups[i]->slot = find_slot(palette, groups[i]);
        palette->names[groups[i]->slot] = groups[i]->name;
    }
}

fw_palette *fw_palette_new(fw_pool *pool, fw_palette_basis basis)
{
    fw_palette *palette = FW_POOL_NEW(
        pool, fw_palette, .profile = basis.profile, .fills = basis.fills,
        .groups = fw_pool_list(pool, NULL),
        .group_of = FW_POOL_ZEROS(pool, group *, fw_frames_count(&basis.profile->frames)));
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t side = 0; side < FW_SIDES && basis.selves[side]; side++)
        add_groups(pool, palette, by_name, &basis, side);

    /* One colour for everything would say nothing. */
    GPtrArray *groups = palette->groups;
    palette->is_warm =
        basis.fills || groups->len == 0 || (groups->len == 1 && !is_kernel(groups->pdata[0]));
    if (!palette->is_warm)
        assign_slots(palette);
    return palette;
}

int fw_palette_slot(const fw_palette *palette, fw_frame_id id)
{
    return palette->group_of[id] ? palette->group_of[id]->slot : OTHER;
}

static fw_colour colour_of(int slot)
{
    return slot == OTHER ? FW_NEUTRAL : group_colours[slot];
}

fw_legend_entry fw_palette_entry(const fw_palette *palette, int slot)
{
    const char *name = palette->is_warm ? NULL : slot == OTHER ? "other" : palette->names[slot];
    return (fw_legend_entry){name, colour_of(slot), 0};
}

/* A shade moves towards the background, which can only raise a label's contrast. */
static fw_colour shade(fw_colour colour, uint32_t level)
{
    return (fw_colour){fw_mix(colour.light, FW_BACKGROUND.light, 11 * level),
                       fw_mix(colour.dark, FW_BACKGROUND.dark, 8 * level)};
}

fw_colour fw_palette_fill(const fw_palette *palette, fw_frame_id id)
{
    const fw_frame *frame = fw_profile_frame(palette->profile, id);
    if (palette->fills)
        return palette->fills[id];
    /* A frame of dashes is a line between two stacks, such as the user's and the kernel's. */
    if (id == FW_ROOT_FRAME || frame->kind == FW_KIND_THREAD ||
        !frame->name[strspn(frame->name, "-")])
        return FW_NEUTRAL;

    uint32_t hash = fw_hash_text(frame->name);
    if (palette->is_warm)
        return shade(warm_colours[hash / SHADES % G_N_ELEMENTS(warm_colours)], hash % SHADES);
    return shade(colour_of(fw_palette_slot(palette, id)), hash % SHADES);
}

bool fw_palette_is_grey(const fw_palette *palette, fw_frame_id id)
{
    return fw_profile_frame(palette->profile, id)->kind == FW_KIND_THREAD ||
           (!palette->is_warm && fw_palette_slot(palette, id) == OTHER);
}

static int by_self(gconstpointer left, gconstpointer right)
{
    const fw_legend_entry *a = left;
    const fw_legend_entry *b = right;
    return a->self != b->self ? (a->self > b->self ? -1 : 1) : strcmp(a->name, b->name);
}

GArray *fw_palette_legend(const fw_palette *palette, const double *self, const bool *is_drawn)
{
    double selves[SLOTS + 1] = {0};
    bool is_shown[SLOTS + 1] = {false};
    for (fw_frame_id id = 1; id < fw_frames_count(&palette->profile->frames); id++) {
        selves[fw_palette_slot(palette, id)] += self[id];
        is_shown[fw_palette_slot(palette, id)] |=
            self[id] > 0 || (is_drawn[id] && palette->group_of[id]);
    }

    GArray *legend = g_array_new(FALSE, FALSE, sizeof(fw_legend_entry));
    for (int slot = 0; slot <= OTHER && !palette->is_warm; slot++) {
        fw_legend_entry entry = fw_palette_entry(palette, slot);
        entry.self = selves[slot];
        if (slot == OTHER)
            g_array_sort(legend, by_self);
        if (is_shown[slot])
            g_array_append_val(legend, entry);
    }
    return legend;
}
