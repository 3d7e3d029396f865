/* Which frame gets which colour, and the legend that says so. */
#pragma once

#include "layout/colour.h"
#include "model/profile.h"

typedef struct fw_legend_entry {
    const char *name;
    fw_colour colour;
    double self; /* NAN if it has no figure */
} fw_legend_entry;

/* Seven for groups, three more for groups with much self weight, and the last for "other". */
#define FW_PALETTE_SLOTS 11

typedef struct fw_palette fw_palette;

/*
 * Colours come from the whole profile, so that every view of it has the same ones. The groups with
 * most self weight and most area get one: by self weight alone, a framework that fills the picture
 * would be grey.
 */
typedef struct fw_palette_basis {
    const fw_profile *profile;
    const double *selves[FW_SIDES]; /* per frame; the second only in a diff */
    const double *totals[FW_SIDES]; /* per node */
    const fw_frame_id *merged;      /* per frame: the one that it counts as; or NULL */
    const fw_colour *fills;         /* borrowed. If there are any, there is no legend */
} fw_palette_basis;

fw_palette *fw_palette_new(fw_pool *pool, fw_palette_basis basis);

fw_colour fw_palette_fill(const fw_palette *palette, fw_frame_id id);
bool fw_palette_is_grey(const fw_palette *palette, fw_frame_id id);
int fw_palette_slot(const fw_palette *palette, fw_frame_id id);
/* Its name is NULL if no group has the slot. */
fw_legend_entry fw_palette_entry(const fw_palette *palette, int slot);

/*
 * fw_legend_entry for one view, given each frame's self weight in it and whether it is drawn: by
 * self weight, with "other" last. Empty if the profile has no groups. The caller frees it.
 */
GArray *fw_palette_legend(const fw_palette *palette, const double *self, const bool *is_drawn);
