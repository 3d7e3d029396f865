/* A profile as the options ask to see it: the start of every picture and report. */
#pragma once

#include "transform/comparison.h"
#include "transform/filter.h"

/* What a selection is for, which decides what it may lack. */
typedef enum fw_use {
    FW_USE_SHARES,    /* there must be weight, and none of it negative */
    FW_USE_DIFF,      /* as shares, but of two sides, which are matched; one may be empty */
    FW_USE_TABLE,     /* a signed metric will do */
    FW_USE_RUNNING,   /* as shares, but idle stacks always go, even if nothing is left */
    FW_USE_PART,      /* as a table, but to be stored: it may be empty, and implied threads stay */
    FW_USE_INVENTORY, /* any metric will do, and a lone thread stays */
} fw_use;

typedef struct fw_selection {
    const fw_profile *profile; /* the original, if nothing had to change */
    const fw_profile *original;
    fw_profile *copy;
    const fw_options *options;
    int column;
    fw_metric metric;
    double total;
    double original_total;
    fw_removed removed;
    bool is_diff;
    fw_comparison comparison; /* of a diff */
    bool has_folded;          /* recursion */
    bool split_states; /* if not, a frame's state is that of any one of its variants: ignore it */
} fw_selection;

/* Borrows both `profile` and `options`. */
fw_selection *fw_selection_new(const fw_profile *profile, const fw_options *options, fw_use use,
                               fw_error **error);
void fw_selection_free(fw_selection *selection);

/* Whether any weight was left out. */
bool fw_selection_has_dropped(const fw_selection *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_selection, fw_selection_free)
