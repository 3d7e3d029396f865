/* The values of all options. options/table.c gives their names, ranges and meanings. */
#pragma once

#include "base/instant.h"
#include "base/kind.h"
#include "base/pattern.h"

/* A choice is stored as its position in the option's list, so these follow options/table.c. */

typedef enum fw_view {
    FW_VIEW_FLAME,
    FW_VIEW_ICICLE,
    FW_VIEW_SANDWICH,
    FW_VIEW_CHART,
} fw_view;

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

typedef enum fw_theme {
    FW_THEME_AUTO,
    FW_THEME_LIGHT,
    FW_THEME_DARK,
} fw_theme;

typedef enum fw_threads {
    FW_THREADS_MERGE,
    FW_THREADS_NAME,
    FW_THREADS_ID,
    FW_THREADS_DEFAULT,
} fw_threads;

typedef enum fw_given_unit {
    FW_GIVEN_NS,
    FW_GIVEN_US,
    FW_GIVEN_MS,
    FW_GIVEN_S,
    FW_GIVEN_BYTES,
    FW_GIVEN_COUNT,
    FW_GIVEN_NONE,
} fw_given_unit;

/* What one of them is in the base unit. */
static inline double fw_given_scale(fw_given_unit unit)
{
    return unit == FW_GIVEN_US ? 1e3 : unit == FW_GIVEN_MS ? 1e6 : unit == FW_GIVEN_S ? 1e9 : 1;
}

typedef enum fw_sort {
    FW_SORT_SELF,
    FW_SORT_TOTAL,
    FW_SORT_CALLS,
    FW_SORT_AVERAGE,
    FW_SORT_NAME,
} fw_sort;

/* Pixels, or a percentage of the total. */
typedef struct fw_min_width {
    double amount;
    bool is_percent;
} fw_min_width;

typedef struct fw_size {
    double width, height; /* 0 if not given */
} fw_size;

typedef enum fw_paint_type {
    FW_PAINT_DEFAULT,
    FW_PAINT_NONE,
    FW_PAINT_RGB,
} fw_paint_type;

/* A colour that the user may have chosen. */
typedef struct fw_paint {
    fw_paint_type type;
    uint32_t rgb;
} fw_paint;

struct fw_options {
    /* Reading */
    const char *input_format;
    const char *encoding;
    fw_given_unit unit;
    bool raw_names;
    bool addresses, event_details, classes;
    bool timeline;
    bool lossless;
    bool expect_diff;
    bool strict;
    int max_nodes;

    /* Selection */
    const char *metric;
    fw_threads threads;
    fw_pattern *label, *thread, *focus, *exclude, *root, *hide, *idle, *rename;
    fw_kinds hide_kinds;
    fw_instant from, to;
    bool no_idle;
    bool fold_recursion;
    bool split_states;
    bool is_published;      /* no option: pictures and documents set it, to redact home folders */
    bool is_split_for_page; /* no option: states are apart only until the viewer merges them */

    /* Pictures */
    fw_view view;
    const char *sandwich;
    unsigned sandwich_rank; /* if no function is named: its place by self weight, from 0 */
    bool inverted;
    bool reverse;
    fw_preset preset;
    fw_size size;
    bool fold_chains;
    bool bare;
    fw_pattern *highlight;
    fw_paint background, title_ink, match_fill, outline;
    const char *font_family;
    const char *name_type;
    double factor, total; /* 0 if not given */
    fw_order order;
    fw_theme theme;
    const char *title;
    const char *subtitle;
    const char *notes;
    const char *count_name;
    double width;      /* 0 if not given */
    double row_height; /* 0 if not given */
    double font_size;  /* 0 if not given */
    fw_min_width min_width;
    int max_depth; /* 0 if not given */
    double scale;  /* 0 if not given */
    bool static_svg;
    bool no_script;
    int detail;                       /* 0 for all; -1 if not given */
    const struct fw_stylist *stylist; /* or NULL; see layout/style.h */
    GHashTable *styling;              /* the stylist's settings, from text to text; or NULL */

    /* Comparing */
    bool negate;
    bool normalize;
    double max_increase; /* percent */
    fw_pattern *budgets; /* each with its limit as text */
    fw_pattern *ignore;

    /* Reports */
    int top; /* -1 if not given */
    fw_sort sort;
    fw_kinds kinds;
    bool all_metrics;
    double min_share; /* percent; -1 if not given */
    bool calls;
    bool no_join;
    fw_pattern *buckets;
    int columns; /* 0 for no limit */

    fw_message_fn *on_message;
    void *message_closure;
    fw_progress_fn *on_progress;
    void *progress_closure;
    GStringChunk *texts; /* owns the strings above */
};

fw_options *fw_options_copy(const fw_options *options);

static inline bool fw_options_have_range(const fw_options *options)
{
    return options->from.type != FW_INSTANT_NONE || options->to.type != FW_INSTANT_NONE;
}

/* Whether readers must keep the order of time. */
static inline bool fw_options_want_tracks(const fw_options *options)
{
    return options->calls || options->timeline || options->view == FW_VIEW_CHART ||
           fw_options_have_range(options);
}

/* Whether readers must leave out some samples, which cannot be done later. */
static inline bool fw_options_cut_input(const fw_options *options)
{
    return options->label || fw_options_have_range(options);
}

/* Gives the picture a stylist, and that a setting. A NULL `value` takes the setting away. */
void fw_options_style(fw_options *options, const struct fw_stylist *stylist, const char *name,
                      const char *value);

/* `options`, or the defaults for NULL. */
const fw_options *fw_options_or_defaults(const fw_options *options);

/* These pass a message, made printable, to the callback. Under "strict" a warning is a failure. */
void fw_options_note(const fw_options *options, const char *message);
bool fw_options_warn(const fw_options *options, const char *message, fw_error **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_options, fw_options_free)
