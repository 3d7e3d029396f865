/* The way in for colours and markup that the layout does not decide itself. */
#pragma once

#include "layout/colour.h"
#include "transform/selection.h"

/* What markup says about the boxes of one frame. All text is printable, and any may be NULL. */
typedef struct fw_extras {
    const char *tooltip;           /* in place of the usual one */
    const char *link;              /* where a click leads */
    const char *const *attributes; /* name, value and so on, up to a NULL; safe to write as given */
} fw_extras;

/* Whatever is left NULL or false keeps its default. */
typedef struct fw_style {
    fw_colour *fills;  /* per frame, the root's too. One light colour has one dark one */
    fw_extras *extras; /* per frame */
    bool has_background;
    fw_colour background[2]; /* at the top and at the bottom; --background wins */
    fw_pool *pool;           /* for all of these */
} fw_style;

/* The first member of a struct that holds its own settings. */
typedef struct fw_stylist fw_stylist;
struct fw_stylist {
    /* Before selection: the profile to draw in place of this one, or NULL to keep it. */
    fw_profile *(*prepare)(const fw_stylist *self, const fw_profile *profile);
    bool (*style)(const fw_stylist *self, fw_style *style, const fw_selection *selection,
                  fw_error **error);
};
