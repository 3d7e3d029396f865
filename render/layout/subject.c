#include "layout/subject.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/costs.h"
#include "transform/find_function.h"
#include "transform/rescale.h"
#include "transform/reverse.h"

enum {
    DEFAULT_CALLER_ROWS = 8,
    DEFAULT_LANES = 50,
};

static bool check_view(const fw_options *options, fw_error **error)
{
    if (options->view == FW_VIEW_SANDWICH && options->reverse)
        return fw_fail(error, FW_ERROR_USAGE,
                       "a sandwich shows both directions; leave out --reverse");
    if (options->view == FW_VIEW_CHART && (options->fold_recursion || options->fold_chains))
        return fw_fail(error, FW_ERROR_USAGE,
                       "a chart shows calls as they were made; leave out --fold-%s",
                       options->fold_chains ? "chains" : "recursion");
    return true;
}

/* Other views are reversed as they are walked, but a chart has to know when each stack ran. */
static bool reverse_chart(fw_selection *selection, fw_error **error)
{
    const fw_options *options = selection->options;
    if (options->view != FW_VIEW_CHART || !options->reverse)
        return true;
    fw_profile *reversed = fw_reverse_tracks(selection->profile, options->max_nodes, error);
    if (!reversed)
        return false;
    fw_profile_free(selection->copy);
    selection->profile = selection->copy = reversed;
    return true;
}

static bool select_stacks(fw_subject *subject, fw_error **error)
{
    const fw_options *options = subject->options;
    fw_profile *prepared =
        options->stylist ? options->stylist->prepare(subject->original, options) : NULL;
    if (prepared) {
        fw_profile_free(subject->original);
        subject->original = prepared;
    }
    subject->selection = fw_selection_new(subject->original, options, FW_USE_SHARES, error);
    if (!subject->selection || !reverse_chart(subject->selection, error) ||
        !fw_rescale(subject->selection, error))
        return false;
    if (options->view == FW_VIEW_SANDWICH)
        return fw_find_function(subject->selection, options->sandwich, &subject->function, error);
    return options->view != FW_VIEW_CHART ||
           (subject->chart = fw_chart_new(subject->selection, error)) != NULL;
}

static bool find_highlights(fw_subject *subject, fw_error **error)
{
    const fw_profile *profile = subject->selection->profile;
    g_autoptr(fw_error) failure = NULL;
    subject->is_lit = g_new0(bool, fw_frames_count(&profile->frames));
    for (const fw_pattern *rule = subject->options->highlight; rule; rule = rule->next)
        for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++)
            if (fw_pattern_matches(rule, fw_profile_frame(profile, id)->name, &failure))
                subject->is_lit[id] = subject->has_match = true;
    return fw_error_forward(failure, error) &&
           (subject->has_match ||
            fw_options_warn(subject->options,
                            "--highlight matches no frame; `flamewright top` lists names", error));
}

fw_subject *fw_subject_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    g_autoptr(fw_subject) subject = g_new(fw_subject, 1);
    *subject = (fw_subject){
        .original = fw_profile_ref(profile),
        .given = fw_options_copy(options),
        .options = fw_options_copy(options),
        .style.memory = g_ptr_array_new_with_free_func(g_free),
        .max_lanes = DEFAULT_LANES,
    };
    if (!check_view(options, error) ||
        !fw_settle_options(subject->options, &subject->medium, error) ||
        !select_stacks(subject, error) || (options->highlight && !find_highlights(subject, error)))
        return NULL;
    const fw_selection *selection = subject->selection;
    if (options->stylist &&
        !options->stylist->style(&subject->style, selection, subject->original, error))
        return NULL;

    subject->totals = fw_tree_totals(&selection->profile->tree, selection->column);
    subject->whole = selection->total + selection->profile->tree.self[selection->column][FW_ROOT];
    subject->selves = fw_frame_self_weights(selection->profile, selection->column, NULL);
    subject->palette =
        fw_palette_new(selection->profile, subject->selves, subject->totals, subject->style.fills);
    subject->forms = fw_forms_new(&selection->profile->frames);
    return g_steal_pointer(&subject);
}

void fw_subject_free(fw_subject *subject)
{
    if (!subject)
        return;
    fw_forms_free(subject->forms);
    fw_palette_free(subject->palette);
    fw_chart_free(subject->chart);
    g_ptr_array_unref(subject->style.memory);
    g_free(subject->is_lit);
    g_free(subject->totals);
    g_free(subject->selves);
    fw_selection_free(subject->selection);
    fw_options_free(subject->options);
    fw_options_free(subject->given);
    fw_profile_free(subject->original);
    g_free(subject);
}

fw_colour fw_subject_fill(const fw_subject *subject, fw_frame_id id)
{
    fw_paint match = subject->options->match_fill;
    if (!subject->is_lit)
        return fw_palette_fill(subject->palette, id);
    if (!subject->is_lit[id])
        return FW_UNMATCHED;
    if (match.type == FW_PAINT_RGB)
        return (fw_colour){match.rgb, match.rgb};
    return fw_palette_is_grey(subject->palette, id) ? FW_MATCHED
                                                    : fw_palette_fill(subject->palette, id);
}

fw_span_rules fw_subject_rules(const fw_subject *subject, fw_panel_type panel)
{
    const fw_options *options = subject->options;
    double width = options->width - 2 * subject->medium.margin;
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
        .folds_chains = options->fold_chains,
        .is_lit = subject->is_lit,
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
