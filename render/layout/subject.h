/* What a picture is of: all that follows from profile and options before any pixel is placed. */
#pragma once

#include "layout/chart.h"
#include "layout/diff.h"
#include "layout/forms.h"
#include "layout/palette.h"
#include "layout/preset.h"
#include "layout/spans.h"
#include "layout/style.h"
#include "transform/selection.h"

typedef struct fw_subject {
    fw_profile *original; /* a reference */
    fw_options *given;    /* a copy */
    fw_options *options;  /* a copy, settled, which fitting a size may change */
    fw_medium medium;
    fw_selection *selection;
    double whole;   /* what shares are of */
    double *totals; /* per node of the selection's tree */
    double *selves; /* per frame */
    bool *is_lit;   /* per frame, by --highlight; NULL without that */
    bool has_match; /* some frame is lit */
    fw_style style;
    fw_palette *palette;
    fw_forms *forms;
    fw_frame_id function; /* of a sandwich */
    fw_chart *chart;      /* of a chart */
    fw_diff *diff;        /* of a diff */
    char *finding;        /* of a diff: its largest change, in words; or NULL */
    double shown_weight;  /* of a diff: that of a panel */
    double absent_weight; /* of a diff: that of the panel beside it */
    int max_lanes;        /* of a chart, which fitting a size may lower */
} fw_subject;

/* A view is one of the first two panels, or a sandwich of the last two. */
typedef enum fw_panel_type {
    FW_PANEL_CALLS,
    FW_PANEL_REVERSED,
    FW_PANEL_CALLERS,
    FW_PANEL_CALLEES,
} fw_panel_type;

fw_subject *fw_subject_new(const fw_profile *profile, const fw_options *options, fw_error **error);
void fw_subject_free(fw_subject *subject);

/* The panel of a view that is not a sandwich. */
static inline fw_panel_type fw_subject_panel(const fw_subject *subject)
{
    return subject->options->reverse ? FW_PANEL_REVERSED : FW_PANEL_CALLS;
}

/* That of --search-color; false without one. */
bool fw_subject_match_fill(const fw_subject *subject, fw_colour *fill);
fw_colour fw_subject_fill(const fw_subject *subject, const fw_span *span);

/* The rules by which a panel is drawn in the picture. */
fw_span_rules fw_subject_rules(const fw_subject *subject, fw_panel_type panel);

/* The same rules for what is absent from a diff's shown side. */
fw_span_rules fw_subject_absent_rules(const fw_subject *subject, fw_span_rules rules);

GArray *fw_subject_spans(const fw_subject *subject, fw_panel_type panel,
                         const fw_span_rules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_subject, fw_subject_free)
