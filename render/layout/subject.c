#include "layout/subject.h"

#include "base/error.h"
#include "base/limits.h"
#include "layout/summary.h"
#include "model/costs.h"
#include "model/misspelling.h"
#include "transform/find_function.h"
#include "transform/rescale.h"
#include "transform/reverse.h"

enum {
    DEFAULT_CALLER_ROWS = 8,
    DEFAULT_LANES = 50,
};

static bool check_view(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    if (options->view == FW_VIEW_CHART && *profile->earlier_title)
        return fw_fail(error, FW_ERROR_USAGE,
                       "a diff has no order of time, and so no chart; draw each side's on its own");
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
    bool is_diff = options->view != FW_VIEW_CHART && fw_profile_is_diff(subject->original, options);
    subject->selection =
        fw_selection_new(subject->original, options, is_diff ? FW_USE_DIFF : FW_USE_SHARES, error);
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
    const fw_pattern *patterns = subject->options->highlight;
    uint32_t count = fw_frames_count(&profile->frames);
    g_autoptr(fw_error) failure = NULL;
    subject->is_lit = g_new0(bool, count);
    for (const fw_pattern *pattern = patterns; pattern; pattern = pattern->next)
        fw_flag_matches(profile, pattern, subject->is_lit, &failure);
    subject->has_match = memchr(subject->is_lit, true, count) != NULL;
    if (failure || subject->has_match)
        return fw_error_forward(failure, error);

    g_autofree char *advice = fw_advise_on_pattern(patterns, fw_profile_frame(profile, 0), count,
                                                   "`flamewright top` lists names");
    g_autofree char *message = g_strconcat("--highlight matches no frame; ", advice, NULL);
    return fw_options_warn(subject->options, message, error);
}

static bool measure_diff(fw_subject *subject, fw_error **error)
{
    const fw_profile *profile = subject->selection->profile;
    subject->diff = fw_diff_new(subject->selection, subject->totals, error);
    if (!subject->diff)
        return false;
    subject->finding = fw_subject_finding(subject);
    if (!subject->function) {
        subject->shown_weight = subject->totals[FW_ROOT];
        subject->absent_weight = subject->diff->absent_totals[FW_ROOT];
        return true;
    }
    g_autofree bool *under = fw_nodes_under(profile, subject->function);
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        bool is_outermost = under[node] && !under[profile->tree.nodes[node].parent];
        subject->shown_weight += is_outermost ? subject->totals[node] : 0;
        subject->absent_weight += is_outermost ? subject->diff->absent_totals[node] : 0;
    }
    return true;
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
    subject->options->is_published = true;
    if (!check_view(profile, options, error) ||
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
    if (selection->is_diff && !measure_diff(subject, error))
        return NULL;
    return g_steal_pointer(&subject);
}

void fw_subject_free(fw_subject *subject)
{
    if (!subject)
        return;
    fw_forms_free(subject->forms);
    fw_palette_free(subject->palette);
    fw_chart_free(subject->chart);
    fw_diff_free(subject->diff);
    g_ptr_array_unref(subject->style.memory);
    g_free(subject->finding);
    g_free(subject->is_lit);
    g_free(subject->totals);
    g_free(subject->selves);
    fw_selection_free(subject->selection);
    fw_options_free(subject->options);
    fw_options_free(subject->given);
    fw_profile_free(subject->original);
    g_free(subject);
}

bool fw_subject_match_fill(const fw_subject *subject, fw_colour *fill)
{
    fw_paint given = subject->options->match_fill;
    if (given.type != FW_PAINT_RGB)
        return false;

    fw_colour taken[2 + FW_PALETTE_SLOTS + FW_CHANGE_LEVELS] = {subject->style.background[0],
                                                                subject->style.background[1]};
    size_t count = 2;
    for (int slot = 0; slot < FW_PALETTE_SLOTS; slot++)
        taken[count++] = fw_palette_entry(subject->palette, slot).colour;
    for (int level = 0; subject->diff && level < FW_CHANGE_LEVELS; level++)
        taken[count++] = fw_change_entry(subject->diff, level).colour;
    *fill = fw_given_fill(given.rgb, subject->options->theme, taken, count);
    return true;
}

fw_colour fw_subject_fill(const fw_subject *subject, const fw_span *span)
{
    fw_colour fill = fw_palette_fill(subject->palette, span->frame);
    bool is_grey = fw_palette_is_grey(subject->palette, span->frame);
    if (subject->diff) {
        int level = fw_change_level(subject->diff, span);
        fill = fw_change_entry(subject->diff, level).colour;
        is_grey = level == FW_LEVEL_UNCHANGED;
    }

    if (!subject->is_lit)
        return fill;
    if (!subject->is_lit[span->frame])
        return FW_UNMATCHED;
    fw_colour given;
    if (fw_subject_match_fill(subject, &given))
        return given;
    return is_grey ? FW_MATCHED : fill;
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
        .selves = subject->selection->profile->tree.self[subject->selection->column],
        .totals = subject->totals,
        .self_figures = subject->diff ? &subject->diff->selves : NULL,
        .total_figures = subject->diff ? &subject->diff->totals : NULL,
        .beside = subject->absent_weight,
        .order = options->order,
        .min_share = options->min_width.amount / (options->min_width.is_percent ? 100 : width),
        .max_depth = (uint32_t)rows - has_root_row,
        .folds_chains = options->fold_chains,
        .is_lit = subject->is_lit,
    };
}

fw_span_rules fw_subject_absent_rules(const fw_subject *subject, fw_span_rules rules)
{
    rules.selves = subject->diff->absent_selves;
    rules.totals = subject->diff->absent_totals;
    rules.beside = subject->shown_weight;
    return rules;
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
