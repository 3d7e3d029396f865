/* The input to layout: the selected profile, its totals and its colours. It knows no size. */
#pragma once

#include "layout/chart.h"
#include "layout/diff.h"
#include "layout/encoding.h"
#include "layout/pin.h"
#include "layout/settings.h"
#include "layout/spans.h"
#include "layout/style.h"

typedef struct fw_graph {
    fw_pool *pool; /* that it is in */
    fw_graph_settings settings;
    fw_selection *selection;
    double whole;          /* what shares are of */
    const double *weights; /* per node: the self weights that give the widths */
    const double *totals;  /* per node of the selection's tree */
    double *selves;        /* per frame */
    bool *is_lit;          /* per frame, by --highlight; NULL without that */
    bool has_match;        /* some frame is lit */
    const fw_encoding *encoding;
    fw_style style;
    fw_palette *palette;
    GArray *pins;                  /* fw_pin: the numbered ones first */
    fw_frame_id function;          /* of a sandwich */
    fw_chart *chart;               /* of a chart */
    struct fw_source_view *source; /* of the view of that name */
    fw_diff *diff;                 /* of a diff */
    char *finding;                 /* of a diff: its largest changes, in words; or NULL */
    double shown_weight;           /* of a diff: that of a panel */
    double absent_weight;          /* of a diff: that of the panel beside it */
} fw_graph;

/* A view is one of the first two panels, or a sandwich of the last two. */
typedef enum fw_panel_type {
    FW_PANEL_CALLS,
    FW_PANEL_REVERSED,
    FW_PANEL_CALLERS,
    FW_PANEL_CALLEES,
} fw_panel_type;

/* One side of a diff as an ordinary graph, with the diff's colours and pins. It borrows `graph`. */
fw_graph *fw_graph_of_side(fw_pool *pool, const fw_graph *graph, fw_side side);

static inline unsigned fw_graph_most_pins(const fw_graph *graph)
{
    return graph->settings.pins < 0 ? FW_DEFAULT_PINS : (unsigned)graph->settings.pins;
}

/* A classic or a bare picture has pins, other than notes, only if they were asked for. */
static inline bool fw_graph_shows_pins(const fw_graph *graph, const fw_page_settings *page)
{
    return graph->settings.pins < 0 ? !page->bare && !graph->style.fills : graph->settings.pins > 0;
}

/* Whether towers that are too thin for a label end in dots. */
bool fw_graph_trims_needles(const fw_graph *graph, const fw_page_settings *page);

/* The panel of a view that is not a sandwich. */
static inline fw_panel_type fw_graph_panel(const fw_graph *graph)
{
    return graph->settings.reverse ? FW_PANEL_REVERSED : FW_PANEL_CALLS;
}

/* That of --search-color; false without one. */
bool fw_graph_match_fill(const fw_graph *graph, const fw_page_settings *page, fw_colour *fill);
fw_colour fw_graph_fill(const fw_graph *graph, const fw_page_settings *page, const fw_span *span);

/* The rules by which a panel is drawn in the picture. */
fw_span_rules fw_graph_rules(const fw_graph *graph, const fw_page_settings *page,
                             fw_panel_type panel);

/* The same rules for what is absent from a diff's shown side. */
fw_span_rules fw_graph_absent_rules(const fw_graph *graph, fw_span_rules rules);

GArray *fw_graph_spans(const fw_graph *graph, fw_panel_type panel, const fw_span_rules *rules);
