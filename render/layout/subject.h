/* What a picture is of: all that follows from profile and options before any pixel is placed. */
#pragma once

#include "layout/forms.h"
#include "layout/palette.h"
#include "layout/spans.h"
#include "transform/selection.h"

typedef struct fw_subject {
    fw_profile *original; /* a reference */
    fw_options *options;  /* a copy */
    fw_selection *selection;
    double *totals; /* per node of the selection's tree */
    double *selves; /* per frame */
    fw_palette *palette;
    fw_forms *forms;
    fw_frame_id function; /* of a sandwich */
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

/* The rules by which a panel is drawn at `width`. */
fw_span_rules fw_subject_rules(const fw_subject *subject, fw_panel_type panel, double width);

GArray *fw_subject_spans(const fw_subject *subject, fw_panel_type panel,
                         const fw_span_rules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_subject, fw_subject_free)
