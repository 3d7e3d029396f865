/* Which frame gets which colour, and the legend that says so. */
#pragma once

#include "layout/colour.h"
#include "model/profile.h"

typedef struct fw_legend_entry {
    const char *name;
    fw_colour colour;
    double self;
} fw_legend_entry;

typedef struct fw_palette fw_palette;

/*
 * Per frame, `self` is its self weight and `area` the weight of its spans. The groups with most of
 * either get a colour: self weight alone would leave a framework that fills the picture grey.
 */
fw_palette *fw_palette_new(const fw_profile *profile, const double *self, const double *area);
void fw_palette_free(fw_palette *palette);

fw_colour fw_palette_fill(const fw_palette *palette, fw_frame_id frame);

/* fw_legend_entry, by self weight and with "other" last. Empty if the profile has no groups. */
const GArray *fw_palette_legend(const fw_palette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_palette, fw_palette_free)
