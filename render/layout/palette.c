#include "layout/palette.h"

#include "model/group.h"

#include <math.h>

enum {
    ORANGE,
    SLOTS = 7,
    SHADES = 3,
};

static const fw_colour group_colours[SLOTS] = {
    {0xf6b979, 0x8a4f17}, {0x9cc7ee, 0x285b8c}, {0xa5d9b5, 0x286342}, {0xd5b8ea, 0x644487},
    {0xf2dc85, 0x6b5a14}, {0xf4b0bd, 0x8c3a4d}, {0x8fd6d6, 0x1a6266},
};

static const fw_colour warm_colours[] = {
    {0xf5a68c, 0x933f2b}, {0xf7b083, 0x8f4620}, {0xf6b979, 0x8a4f17},
    {0xf6c77c, 0x7f5414}, {0xf3d582, 0x725814},
};

typedef struct group {
    char *name;
    double self, area;
    double rank;
    int slot; /* -1 if it counts as "other" */
} group;

struct fw_palette {
    const fw_profile *profile;
    GPtrArray *groups;
    group **group_of; /* per frame; NULL if it has none */
    GArray *legend;
};

static void group_free(gpointer data)
{
    g_free(((group *)data)->name);
    g_free(data);
}

static uint32_t hash_name(const char *name)
{
    return fw_hash_bytes(name, strlen(name));
}

static void find_groups(fw_palette *palette, const double *self, const double *area)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) name = g_string_new(NULL);
    for (fw_frame_id id = 1; id < fw_frames_count(&palette->profile->frames); id++) {
        if (self[id] == 0 && area[id] == 0)
            continue;
        fw_frame_group(fw_profile_frame(palette->profile, id), name);
        if (name->len == 0)
            continue;

        group *found = g_hash_table_lookup(by_name, name->str);
        if (!found) {
            found = g_new(group, 1);
            *found = (group){.name = g_strdup(name->str), .slot = -1};
            g_ptr_array_add(palette->groups, found);
            g_hash_table_insert(by_name, found->name, found);
        }
        found->self += self[id];
        found->area += area[id];
        palette->group_of[id] = found;
    }
}

static bool is_kernel(const group *g)
{
    return g_str_equal(g->name, FW_KERNEL_GROUP);
}

static int by_rank(const void *left, const void *right)
{
    const group *a = *(group *const *)left;
    const group *b = *(group *const *)right;
    return a->rank != b->rank ? (a->rank > b->rank ? -1 : 1) : strcmp(a->name, b->name);
}

static void sort_first(GPtrArray *groups, unsigned count)
{
    qsort(groups->pdata, count, sizeof(gpointer), by_rank);
}

static double sum(const double *weights, uint32_t count)
{
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += weights[i];
    return total;
}

/* The slot that the name hashes to, or the next free one. Orange is the last resort. */
static int take_slot(const group *g, bool taken[SLOTS])
{
    int slot = ORANGE;
    for (unsigned step = 0; !is_kernel(g) && slot == ORANGE && step < SLOTS - 1; step++) {
        int next = 1 + (int)((hash_name(g->name) % (SLOTS - 1) + step) % (SLOTS - 1));
        if (!taken[next])
            slot = next;
    }
    taken[slot] = true;
    return slot;
}

/* Leaves the groups that got a colour at the front, and returns how many they are. */
static unsigned assign_slots(GPtrArray *groups, double all_self, double all_area)
{
    for (unsigned i = 0; i < groups->len; i++) {
        group *g = g_ptr_array_index(groups, i);
        g->rank = is_kernel(g) ? INFINITY : g->self / all_self + g->area / all_area;
    }
    sort_first(groups, groups->len);

    /* Slots go out in order of name, so that they hold when the weights change between builds. */
    unsigned count = MIN(groups->len, SLOTS);
    for (unsigned i = 0; i < count; i++)
        ((group *)g_ptr_array_index(groups, i))->rank = 0;
    sort_first(groups, count);
    bool taken[SLOTS] = {false};
    for (unsigned i = 0; i < count; i++) {
        group *g = g_ptr_array_index(groups, i);
        g->slot = take_slot(g, taken);
        g->rank = g->self;
    }
    sort_first(groups, count);
    return count;
}

static void fill_legend(fw_palette *palette, unsigned coloured, const double *self,
                        const double *area)
{
    for (unsigned i = 0; i < coloured; i++) {
        const group *g = g_ptr_array_index(palette->groups, i);
        fw_legend_entry entry = {g->name, group_colours[g->slot], g->self};
        g_array_append_val(palette->legend, entry);
    }

    fw_legend_entry other = {"other", FW_NEUTRAL, 0};
    bool is_shown = false;
    for (fw_frame_id id = 1; id < fw_frames_count(&palette->profile->frames); id++) {
        const group *g = palette->group_of[id];
        other.self += !g || g->slot < 0 ? self[id] : 0;
        is_shown |= g && g->slot < 0 && area[id] > 0;
    }
    if (is_shown || other.self > 0)
        g_array_append_val(palette->legend, other);
}

fw_palette *fw_palette_new(const fw_profile *profile, const double *self, const double *area)
{
    uint32_t frames = fw_frames_count(&profile->frames);
    fw_palette *palette = g_new(fw_palette, 1);
    *palette = (fw_palette){
        .profile = profile,
        .groups = g_ptr_array_new_with_free_func(group_free),
        .group_of = g_new0(group *, frames),
        .legend = g_array_new(FALSE, FALSE, sizeof(fw_legend_entry)),
    };
    find_groups(palette, self, area);

    /* One colour for everything would say nothing. */
    GPtrArray *groups = palette->groups;
    if (groups->len > 1 || (groups->len == 1 && is_kernel(g_ptr_array_index(groups, 0))))
        fill_legend(palette, assign_slots(groups, sum(self, frames), sum(area, frames)), self,
                    area);
    return palette;
}

void fw_palette_free(fw_palette *palette)
{
    if (!palette)
        return;
    g_ptr_array_unref(palette->groups);
    g_free(palette->group_of);
    g_array_unref(palette->legend);
    g_free(palette);
}

static uint32_t mix(uint32_t from, uint32_t to, uint32_t percent)
{
    uint32_t mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 0xff) * (100 - percent) + (to >> shift & 0xff) * percent) / 100
                 << shift;
    return mixed;
}

/* A shade moves towards the background, which can only raise a label's contrast. */
static fw_colour shade(fw_colour colour, uint32_t level)
{
    return (fw_colour){mix(colour.light, FW_BACKGROUND.light, 11 * level),
                       mix(colour.dark, FW_BACKGROUND.dark, 8 * level)};
}

fw_colour fw_palette_fill(const fw_palette *palette, fw_frame_id id)
{
    const fw_frame *frame = fw_profile_frame(palette->profile, id);
    if (id == FW_ROOT_FRAME || frame->kind == FW_KIND_THREAD)
        return FW_NEUTRAL;

    uint32_t hash = hash_name(frame->name);
    const group *g = palette->group_of[id];
    if (palette->legend->len == 0)
        return shade(warm_colours[hash / SHADES % G_N_ELEMENTS(warm_colours)], hash % SHADES);
    return shade(g && g->slot >= 0 ? group_colours[g->slot] : FW_NEUTRAL, hash % SHADES);
}

const GArray *fw_palette_legend(const fw_palette *palette)
{
    return palette->legend;
}
