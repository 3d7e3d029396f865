/* What a document says first, whatever its format. All text is printable. */
#pragma once

#include "report/report.h"

enum {
    FW_MOST_HEADLINE_FIGURES = 6,
    FW_MOST_HEAVY_FUNCTIONS = 5,
};

typedef struct fw_headline_figure {
    const char *label;
    fw_figure value;
} fw_headline_figure;

typedef struct fw_heavy_function {
    const char *name;
    const char *place; /* its location, or else its module; or "" */
    unsigned rank;     /* by self weight, from 0 */
    double share;      /* of its self weight: 0.5 for half */
} fw_heavy_function;

typedef struct fw_headline {
    const char *title;
    const char *subtitle; /* or "" */
    const char *caption;
    fw_headline_figure figures[FW_MOST_HEADLINE_FIGURES];
    fw_heavy_function heaviest[FW_MOST_HEAVY_FUNCTIONS];
    unsigned figure_count, heavy_count;
    GStringChunk *strings;
} fw_headline;

/* The last three may be NULL. */
fw_headline *fw_headline_new(fw_pool *pool, const fw_selection *selection, const fw_report *check,
                             const char *title, const char *subtitle);
