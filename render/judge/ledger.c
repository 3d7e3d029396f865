#include "judge/ledger.h"

#include "base/quantity.h"
#include "model/costs.h"

/* Smaller functions come and go between runs, and would drown the spread of those that matter. */
#define TELLING_SHARE 0.01

static void fill(fw_ledger *ledger, size_t figure)
{
    const fw_yardstick *y = &ledger->yardstick;
    g_autofree fw_cost *costs =
        fw_costs(ledger->selection->profile, y->columns[figure], ledger->keys);
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        ledger->selves[id * y->width + figure] = costs[id].self;
        ledger->totals[id * y->width + figure] = costs[id].total;
    }
}

static int compare_numbers(gconstpointer left, gconstpointer right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double find_usual_spread(const fw_ledger *ledger)
{
    g_autoptr(GArray) spreads = g_array_new(FALSE, FALSE, sizeof(double));
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        if (!fw_ledger_reaches(ledger, fw_ledger_total(ledger, id), TELLING_SHARE))
            continue;
        double spread = fw_excess_spread(&ledger->yardstick, fw_ledger_total(ledger, id));
        g_array_append_val(spreads, spread);
    }
    g_array_sort(spreads, compare_numbers);
    return spreads->len > 0 ? g_array_index(spreads, double, spreads->len / 2) : 0;
}

fw_ledger *fw_ledger_new(const fw_selection *selection)
{
    fw_ledger *ledger = g_new0(fw_ledger, 1);
    fw_yardstick *y = &ledger->yardstick;
    *y = fw_yardstick_of(selection, ledger->whole);
    ledger->selection = selection;
    ledger->frames = fw_frames_count(&selection->profile->frames);
    ledger->keys = fw_function_keys(selection->profile, selection->column, selection->split_states);
    ledger->selves = g_new0(double, ledger->frames * y->width);
    ledger->totals = g_new0(double, ledger->frames * y->width);
    for (size_t figure = 0; figure < y->width; figure++)
        if (y->columns[figure] != FW_NO_METRIC)
            fill(ledger, figure);
    if (y->method == FW_METHOD_RUNS)
        y->usual_spread = find_usual_spread(ledger);
    return ledger;
}

void fw_ledger_free(fw_ledger *ledger)
{
    if (!ledger)
        return;
    g_free(ledger->keys);
    g_free(ledger->selves);
    g_free(ledger->totals);
    g_free(ledger);
}

bool fw_ledger_reaches(const fw_ledger *ledger, const double *tally, double share)
{
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        if (tally[side] > 0 && !fw_exceeds(share * ledger->whole[side], tally[side]))
            return true;
    return false;
}
