#include "judge/budget.h"

#include "base/error.h"
#include "model/costs.h"
#include "model/misspelling.h"

/* A bare number can only mean bytes for a size, but for a time it could mean anything. */
static bool suits(fw_quantity limit, fw_unit unit)
{
    return limit.is_percent || limit.unit == unit ||
           (limit.unit == FW_UNIT_COUNT && (unit == FW_UNIT_BYTES || limit.amount == 0));
}

static bool fail_unit(const fw_selection *selection, const fw_pattern *pattern, fw_error **error)
{
    static const char *const remedies[] = {
        [FW_UNIT_COUNT] = "a plain number, or else the --unit of a folded file",
        [FW_UNIT_NANOSECONDS] = "a time, such as 200ms",
        [FW_UNIT_BYTES] = "a size, such as 12MiB",
    };
    const fw_metric *metric = &selection->metric;
    return fw_fail(
        error, FW_ERROR_INPUT,
        "--budget %s=%s does not suit '%s', whose unit is %s; give a share, such as 5%%, "
        "or %s",
        g_regex_get_pattern(pattern->regex), pattern->text, metric->name,
        fw_unit_name(metric->unit), remedies[metric->unit]);
}

static bool add_up(fw_budget *budget, const fw_selection *selection, const fw_profile *profile,
                   const fw_pattern *pattern, fw_error **error)
{
    g_autoptr(fw_error) failure = NULL;
    g_autofree bool *flags = g_new0(bool, fw_frames_count(&profile->frames));
    fw_flag_matches(profile, pattern, flags, &failure);

    int column = selection->is_diff ? selection->comparison.weights[FW_AFTER] : selection->column;
    g_autofree bool *stacks = fw_nodes_with_any(&profile->tree, flags);
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        budget->whole += profile->tree.self[column][node];
        budget->spent += stacks[node] ? profile->tree.self[column][node] : 0;
        budget->has_match |= stacks[node];
    }
    return fw_error_forward(failure, error);
}

static bool weigh(fw_budget *budget, const fw_selection *selection, const fw_profile *profile,
                  const fw_pattern *pattern, fw_error **error)
{
    *budget = (fw_budget){0};
    if (!fw_quantity_parse(pattern->text, &budget->given) ||
        !suits(budget->given, selection->metric.unit))
        return fail_unit(selection, pattern, error);
    if (!add_up(budget, selection, profile, pattern, error))
        return false;
    budget->limit = budget->given.amount * (budget->given.is_percent ? budget->whole / 100 : 1);
    budget->is_exceeded = fw_exceeds(budget->spent, budget->limit);
    if (budget->has_match)
        return true;

    const fw_frames *frames = &selection->profile->frames;
    g_autofree char *advice =
        fw_advise_on_pattern(pattern, fw_frames_get(frames, 0), fw_frames_count(frames),
                             "`flamewright top` lists the names");
    g_autofree char *message =
        g_strdup_printf("--budget %s=%s matches no function, so it passes; %s",
                        g_regex_get_pattern(pattern->regex), pattern->text, advice);
    return fw_warn(&selection->settings.messages, message, error);
}

GArray *fw_weigh_budgets(const fw_selection *selection, const fw_pattern *patterns,
                         fw_error **error)
{
    /* A budget means the same with a baseline as without, so it sees names unmatched. */
    fw_select_settings quiet = selection->settings;
    quiet.messages.callback = NULL;
    g_autoptr(fw_selection) unmatched =
        selection->is_diff && patterns
            ? fw_selection_new(selection->original, &quiet, FW_USE_PART, error)
            : fw_selection_copy(selection);
    g_autoptr(GArray) budgets = g_array_new(FALSE, FALSE, sizeof(fw_budget));
    for (const fw_pattern *p = patterns; p; p = p->next) {
        fw_budget budget;
        if (!unmatched || !weigh(&budget, selection, unmatched->profile, p, error))
            return NULL;
        g_array_append_val(budgets, budget);
    }
    return g_steal_pointer(&budgets);
}
