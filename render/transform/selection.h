/*
 * A selection: a profile after renaming, filtering and merging, with one metric chosen. Every
 * picture and report starts from one. The other files of transform/ are its steps.
 */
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
    fw_profile *profile; /* a reference: to the original, if nothing had to change */
    fw_profile *original;
    fw_select_settings settings;
    int column;
    int before; /* the column of the series before, or FW_NO_METRIC */
    fw_metric metric;
    double total;
    double original_total;
    fw_removed removed;
    bool is_diff;
    fw_comparison comparison; /* of a diff */
    bool has_folded;          /* recursion */
} fw_selection;

/* Keeps a reference to `profile`, and borrows the strings and patterns of `settings`. */
fw_selection *fw_selection_new(const fw_profile *profile, const fw_select_settings *settings,
                               fw_use use, fw_error **error);
/* Shares its profiles with `selection`, so neither may be changed: only replaced. */
fw_selection *fw_selection_copy(const fw_selection *selection);
/* Replaces the selected profile with one that has the same metrics, and owns it. NULL: none. */
void fw_selection_replace(fw_selection *selection, fw_profile *profile);
void fw_selection_free(fw_selection *selection);

/* Sets the flag of each frame that any of `patterns` matches. If none does, warns of `--option`. */
bool fw_selection_flag_matches(const fw_selection *selection, const char *option,
                               const fw_pattern *patterns, bool *flags, fw_error **error);

/* Whether any weight was left out. */
bool fw_selection_has_dropped(const fw_selection *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_selection, fw_selection_free)
