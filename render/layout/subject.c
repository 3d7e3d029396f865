#include "layout/subject.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/costs.h"
#include "transform/find_function.h"

enum {
    DEFAULT_CALLER_ROWS = 8
};

fw_subject *fw_subject_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    bool is_sandwich = options->view == FW_VIEW_SANDWICH;
    if (is_sandwich && options->reverse) {
        fw_fail(error, FW_ERROR_USAGE, "a sandwich shows both directions; leave out --reverse");
        return NULL;
    }

    g_autoptr(fw_subject) subject = g_new0(fw_subject, 1);
    subject->original = fw_profile_ref(profile);
    subject->options = fw_options_copy(options);
    subject->options->font_size = options->font_size ? options->font_size : 12;
    if (options->inverted && options->view == FW_VIEW_FLAME)
        subject->options->view = FW_VIEW_ICICLE;
    fw_selection *selection = fw_selection_new(profile, subject->options, FW_USE_SHARES, error);
    subject->selection = selection;
    if (!selection ||
        (is_sandwich && !fw_find_function(selection, options->sandwich, &subject->function, error)))
        return NULL;

    subject->totals = fw_tree_totals(&selection->profile->tree, selection->column);
    subject->selves = fw_frame_self_weights(selection->profile, selection->column, NULL);
    subject->palette = fw_palette_new(selection->profile, subject->selves, subject->totals);
    subject->forms = fw_forms_new(&selection->profile->frames);
    return g_steal_pointer(&subject);
}

void fw_subject_free(fw_subject *subject)
{
    if (!subject)
        return;
    fw_forms_free(subject->forms);
    fw_palette_free(subject->palette);
    g_free(subject->totals);
    g_free(subject->selves);
    fw_selection_free(subject->selection);
    fw_options_free(subject->options);
    fw_profile_free(subject->original);
    g_free(subject);
}

fw_span_rules fw_subject_rules(const fw_subject *subject, fw_panel_type panel, double width)
{
    const fw_options *options = subject->options;
    int rows = options->max_depth          ? options->max_depth
               : panel == FW_PANEL_CALLERS ? DEFAULT_CALLER_ROWS
                                           : FW_DEFAULT_MAX_ROWS;
    bool has_root_row = panel == FW_PANEL_CALLS || panel == FW_PANEL_REVERSED;
    return (fw_span_rules){
        .profile = subject->selection->profile,
        .column = subject->selection->column,
        .totals = subject->totals,
        .order = options->order,
        .min_share = options->min_width.amount / (options->min_width.is_percent ? 100 : width),
        .max_depth = (uint32_t)rows - has_root_row,
    };
}

GArray *fw_subject_spans(const fw_subject *subject, fw_panel_type panel, const fw_span_rules *rules)
{
    switch (panel) {
    case FW_PANEL_REVERSED:
        return fw_spans_reversed(rules);
    case FW_PANEL_CALLERS:
        return fw_spans_of_callers(rules, subject->function);
    case FW_PANEL_CALLEES:
        return fw_spans_of_callees(rules, subject->function);
    case FW_PANEL_CALLS:
        break;
    }
    return fw_spans_of_calls(rules);
}
