#include "layout/finding.h"

#include "base/printable.h"
#include "judge/blame.h"
#include "layout/forms.h"
#include "model/costs.h"

#include <math.h>

enum {
    LONGEST_NAME = 48 /* characters, in the sentence */
};

static const double *tally_of(const fw_ledger *ledger, fw_culprit origin)
{
    return (origin.is_self ? fw_ledger_self : fw_ledger_total)(ledger, origin.function);
}

/* The function whose self weight really moved most in `direction`; or FW_ROOT_FRAME. */
static fw_culprit find_largest(const fw_diff *diff, const fw_judgement *judgement, int direction)
{
    const fw_ledger *ledger = judgement->ledger;
    g_autofree double *shifts = g_new0(double, ledger->frames);
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        const double *self = fw_ledger_self(ledger, id);
        if (diff->bars->of_frames[id].self.direction == direction &&
            fw_ledger_reaches(ledger, self, judgement->min_share) &&
            (diff->bars->knows_noise ||
             fabs(fw_ratio(self[FW_BEFORE], self[FW_AFTER])) + 1e-9 >= diff->bars->least_ratio))
            shifts[id] = fabs(self[FW_AFTER] - self[FW_BEFORE]);
    }
    return (fw_culprit){fw_heaviest_frame(&ledger->selection->profile->frames, shifts),
                        .is_self = true};
}

static bool has_fall(const fw_diff *diff, const fw_judgement *judgement)
{
    const fw_ledger *ledger = judgement->ledger;
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        const double *total = fw_ledger_total(ledger, id);
        if (diff->bars->of_frames[id].total.direction < 0 &&
            fw_ledger_reaches(ledger, total, judgement->min_share) &&
            fw_is_past_limit(judgement, fw_ratio(total[FW_AFTER], total[FW_BEFORE])))
            return true;
    }
    return false;
}

/* What shrank most is what a check would blame first if the change were undone. */
static bool find_improvement(const fw_graph *graph, const fw_judgement *judgement,
                             fw_culprit *found, fw_error **error)
{
    *found = find_largest(graph->diff, judgement, -1);
    if (!has_fall(graph->diff, judgement))
        return true;
    fw_selection undone = *graph->selection;
    undone.settings.negate = !undone.settings.negate;
    undone.comparison = fw_compare(undone.profile, undone.column, &undone.settings);
    g_autoptr(fw_pool) pool = fw_pool_new();
    const fw_judgement *reverse = fw_judgement_new(pool, &undone, &graph->settings.judge, error);
    if (!reverse)
        return false;
    bool has_more = false;
    g_autoptr(GArray) culprits = fw_blame(reverse, &has_more);
    for (unsigned i = culprits->len; i-- > 0;) {
        fw_culprit each = g_array_index(culprits, fw_culprit, i);
        const fw_frame_bars *bars = &graph->diff->bars->of_frames[each.function];
        *found = (each.is_self ? bars->self : bars->total).direction < 0 ? each : *found;
    }
    return true;
}

/* "693 ms to 2.16 s (+212%)", as the table of the diff has it. */
static char *describe_amounts(const fw_graph *graph, const fw_ledger *ledger, fw_culprit origin)
{
    const fw_comparison *c = graph->diff->comparison;
    const fw_metric *metric = &graph->selection->metric;
    const double *tally = tally_of(ledger, origin);
    if (c->is_difference)
        return fw_describe_difference(metric, fw_tally_change(tally));

    double ratio = fw_ratio(tally[FW_BEFORE], tally[FW_AFTER]);
    fw_figure change = (origin.is_self ? fw_format_self_change : fw_format_change)(ratio);
    const char *kind = origin.is_self ? "self " : "";
    if (graph->selection->settings.normalize)
        return g_strdup_printf("%s%s to %s (%s%s)", kind,
                               fw_format_share(tally[FW_BEFORE], ledger->whole[FW_BEFORE], 1).text,
                               fw_format_share(tally[FW_AFTER], ledger->whole[FW_AFTER], 1).text,
                               change.text, g_str_has_suffix(change.text, "%") ? " in share" : "");
    double before = fw_round_mean(c, FW_BEFORE, tally[FW_BEFORE]);
    g_autofree char *after =
        fw_metric_describe(metric, fw_round_mean(c, FW_AFTER, tally[FW_AFTER]));
    return g_strdup_printf("%s%s to %s (%s)", kind, fw_format_value(before, metric->unit).text,
                           after, change.text);
}

/* A leaf's self weight is its total, and then needs no word to say which is meant. */
static fw_culprit plainest(const fw_ledger *ledger, fw_culprit origin)
{
    const double *self = fw_ledger_self(ledger, origin.function);
    const double *total = fw_ledger_total(ledger, origin.function);
    origin.is_self &= self[FW_BEFORE] != total[FW_BEFORE] || self[FW_AFTER] != total[FW_AFTER];
    return origin;
}

static void append_sentence(GString *text, const char *lead, const fw_graph *graph,
                            const fw_ledger *ledger, fw_culprit origin)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    char *const *form =
        fw_forms_of(fw_forms_new(pool, &graph->selection->profile->frames), origin.function);
    while (form[1] && g_utf8_strlen(*form, -1) > LONGEST_NAME)
        form++;
    g_autofree char *name = fw_excerpt(fw_slice_of(*form));
    g_autofree char *amounts = describe_amounts(graph, ledger, plainest(ledger, origin));
    g_string_append_printf(text, "%s%s: %s, %s.", text->len ? " " : "", lead,
                           origin.function ? name : "the total", amounts);
}

/* `grown` has the culprits if `has_failed`, and else at most the largest growth. */
static char *state_finding(const fw_graph *graph, const fw_judgement *judgement,
                           const GArray *grown, bool has_failed, fw_culprit shrunk)
{
    GString *text = g_string_new(NULL);
    const fw_ledger *ledger = judgement->ledger;
    const fw_culprit *first = grown->len > 0 ? (const fw_culprit *)grown->data : NULL;
    if (has_failed) {
        g_autofree char *lead = g_strdup_printf("Largest of %u regressions", grown->len);
        append_sentence(text, grown->len > 1 ? lead : "Regression", graph, ledger, *first);
    } else if (!graph->diff->comparison->is_difference &&
               fw_rule_on_total(judgement, FW_ROOT_FRAME).fails) {
        append_sentence(text, "Regression", graph, ledger, (fw_culprit){0});
    } else if (first) {
        append_sentence(text, "Largest growth", graph, ledger, *first);
    }
    if (shrunk.function)
        append_sentence(text, "Improvement", graph, ledger, shrunk);
    if (text->len == 0)
        g_string_append(text, graph->diff->bars->knows_noise ? "No function changed beyond noise."
                                                             : "No function changed to speak of.");
    return fw_printable_take(g_string_free(text, FALSE));
}

static void add_origin(fw_graph *graph, const fw_ledger *ledger, fw_culprit origin, int direction,
                       bool is_pinned)
{
    const fw_frames *frames = &graph->selection->profile->frames;
    fw_frame_id function = fw_frames_function(frames, origin.function);
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        if (fw_frames_function(frames, id) == function)
            graph->diff->origins[id] = (int8_t)direction;
    if (!is_pinned)
        return;
    char *amounts = fw_printable_take(describe_amounts(graph, ledger, plainest(ledger, origin)));
    fw_pin pin = {FW_PIN_CHANGE, (int)graph->pins->len + 1, function,
                  .text = fw_pool_take(graph->pool, amounts)};
    g_array_append_val(graph->pins, pin);
}

bool fw_find_changes(fw_graph *graph, const fw_judgement *judgement, fw_error **error)
{
    fw_culprit shrunk;
    if (!find_improvement(graph, judgement, &shrunk, error))
        return false;
    bool has_more = false;
    g_autoptr(GArray) grown = graph->diff->comparison->is_difference
                                  ? g_array_new(FALSE, FALSE, sizeof(fw_culprit))
                                  : fw_blame(judgement, &has_more);
    bool has_failed = grown->len > 0;
    fw_culprit largest = find_largest(graph->diff, judgement, 1);
    if (!has_failed && largest.function)
        g_array_append_val(grown, largest);

    unsigned most = fw_graph_most_pins(graph);
    unsigned kept_for_shrunk = shrunk.function && most > 1;
    for (unsigned i = 0; i < grown->len; i++)
        add_origin(graph, judgement->ledger, g_array_index(grown, fw_culprit, i), 1,
                   i + kept_for_shrunk < most);
    if (shrunk.function && !graph->diff->origins[shrunk.function])
        add_origin(graph, judgement->ledger, shrunk, -1, graph->pins->len < most);
    if (!graph->function)
        graph->finding =
            fw_pool_take(graph->pool, state_finding(graph, judgement, grown, has_failed, shrunk));
    return true;
}
