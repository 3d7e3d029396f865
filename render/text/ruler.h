/*
 * Measures printable text: by the bundled font's advances where it can, and else with Pango. text/
 * also holds that font, and fits labels into a width.
 */
#pragma once

#include "base/pool.h"
#include "text/font.h"

typedef struct fw_extent {
    double width;
    bool is_shaped; /* it is not all in the bundled font */
} fw_extent;

typedef struct fw_ruler fw_ruler;

/* With a `family`, which is borrowed, Pango sets all text in that. */
fw_ruler *fw_ruler_new(fw_pool *pool, const char *family);

fw_extent fw_ruler_measure(fw_ruler *ruler, const char *text, fw_face face);

/* Whether `text` is at most `room` wide. Quicker than measuring one that is far too long. */
bool fw_ruler_fits(fw_ruler *ruler, const char *text, fw_face face, double room);
