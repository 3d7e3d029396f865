/*
 * Colours and markup as flamegraph.pl's and inferno's options ask for them. All of classic/ serves
 * this one stylist, which layout calls through layout/style.h.
 */
#pragma once

#include "layout/style.h"

typedef struct fw_classic {
    fw_stylist stylist;
    const char *colors, *bgcolors;        /* these five may be NULL */
    const char *nameattr, *nameattr_text; /* a path, and what the file holds */
    const char *bases;                    /* names, one on each line */
    bool cp, hash, random, deterministic, colordiffusion;
    fw_theme theme;
} fw_classic;

/*
 * Returns the stylist, or NULL if it has nothing to do. Adds a root to `select` for each base, and
 * copies into `texts` what it will need.
 */
const fw_stylist *fw_classic_start(fw_classic *classic, fw_select_settings *select,
                                   GStringChunk *texts);
