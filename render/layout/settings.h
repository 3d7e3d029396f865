/* What a picture shows, and how it is set on the page. Enums are in the order of their choices. */
#pragma once

#include "base/quantity.h"
#include "judge/settings.h"
#include "layout/colour.h"
#include "source/settings.h"

typedef enum fw_preset {
    FW_PRESET_README,
    FW_PRESET_SLIDE,
    FW_PRESET_COLUMN,
    FW_PRESET_PAGE,
    FW_PRESET_NONE,
} fw_preset;

typedef enum fw_order {
    FW_ORDER_NAME,
    FW_ORDER_WEIGHT,
} fw_order;

/* Pixels, or a percentage of the total. */
typedef struct fw_min_width {
    double amount;
    bool is_percent;
    bool is_given; /* by the user */
} fw_min_width;

typedef struct fw_size {
    double width, height; /* 0 if not given */
} fw_size;

typedef struct fw_graph_settings {
    fw_judge_settings judge;
    fw_source_settings source;
    const struct fw_view *view;
    const char *sandwich;   /* a function, or NULL */
    unsigned sandwich_rank; /* if that is NULL: the function's place by self weight, from 0 */
    bool inverted, reverse;
    fw_order order;
    fw_pattern *highlight;
    fw_pattern *notes;                /* each with its text */
    int pins;                         /* -1 if not given */
    double factor;                    /* 0 if not given */
    fw_quantity total;                /* likewise; in the base unit */
    const struct fw_stylist *stylist; /* or NULL */
} fw_graph_settings;

typedef struct fw_page_settings {
    fw_preset preset;
    fw_size size;
    double width, row_height, font_size, scale; /* 0 if not given */
    fw_min_width min_width;
    int max_depth; /* 0 if not given */
    bool fold_chains, bare;
    fw_theme theme;
    fw_paint background, title_ink, match_fill, outline;
    const char *font_family, *title, *subtitle, *notes, *name_type; /* any may be NULL */
    bool static_svg, no_script;
    int detail; /* 0 for all; -1 if not given */

    /* These follow from the preset or the size: see layout/preset.h. */
    double margin;
    double height;      /* exactly; 0 for as much as the graph takes */
    double most_height; /* 0 for no limit */
    int most_rows;      /* of a panel, to which it is folded; 0 for no limit */
    int usual_rows;     /* it is folded this far wherever little is lost; 0 for never */
    double most_bytes;  /* of SVG; 0 for no limit */
    bool is_still;      /* an SVG gets no script, whose controls would change its size */
    int max_lanes;      /* of a chart */
} fw_page_settings;
