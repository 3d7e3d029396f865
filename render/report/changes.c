#include "report/changes.h"

#include "model/costs.h"

#include <math.h>

fw_amounts fw_amounts_new(const fw_ledger *ledger)
{
    const fw_profile *profile = ledger->selection->profile;
    const fw_comparison *c = &ledger->selection->comparison;
    fw_amounts amounts = {g_new0(fw_change, ledger->frames), g_new0(fw_change, ledger->frames)};
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        g_autofree fw_cost *weights = fw_costs(profile, c->weights[side], ledger->keys);
        g_autofree fw_cost *samples = fw_comparison_is_by_samples(c)
                                          ? fw_costs(profile, c->samples[side], ledger->keys)
                                          : NULL;
        for (fw_frame_id id = 1; id < ledger->frames; id++) {
            amounts.selves[id].weights[side] = weights[id].self;
            amounts.totals[id].weights[side] = weights[id].total;
            amounts.selves[id].samples[side] = samples ? samples[id].self : 0;
            amounts.totals[id].samples[side] = samples ? samples[id].total : 0;
        }
    }
    return amounts;
}

void fw_amounts_clear(fw_amounts *amounts)
{
    g_free(amounts->selves);
    g_free(amounts->totals);
}

static fw_movement movement_of(const fw_comparison *c, const fw_change *amounts, fw_ruling ruling)
{
    double shift =
        fw_change_scaled(c, *amounts, FW_AFTER) - fw_change_scaled(c, *amounts, FW_BEFORE);
    return (fw_movement){amounts, fw_change_ratio(c, *amounts) == 0 ? 0 : shift,
                         ruling.growth.net_ratio, ruling.direction};
}

static fw_standing standing_of(const fw_changed *function)
{
    if (function->self.direction > 0 || function->total.direction > 0)
        return FW_STANDING_GREW;
    return function->self.direction < 0 || function->total.direction < 0 ? FW_STANDING_SHRANK
                                                                         : FW_STANDING_STEADY;
}

/* Among real changes, self weight counts only where it is itself real, and goes the same way. */
static double own_part(const fw_changed *function)
{
    int way = function->standing == FW_STANDING_GREW ? 1 : -1;
    return function->standing >= FW_STANDING_STEADY || function->self.direction == way
               ? fabs(function->self.shift)
               : 0;
}

static int compare_changes(gconstpointer left, gconstpointer right)
{
    const fw_changed *a = left;
    const fw_changed *b = right;
    const double leads[] = {
        (double)b->standing - a->standing,
        own_part(a) - own_part(b),
        fabs(a->total.shift) - fabs(b->total.shift),
        a->self.shift - b->self.shift,
        a->self.amounts->weights[FW_AFTER] - b->self.amounts->weights[FW_AFTER],
    };
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++)
        if (leads[i] != 0)
            return leads[i] > 0 ? -1 : 1;
    return fw_frame_compare(a->frame, b->frame);
}

static bool has_weight(const fw_comparison *c, fw_change change)
{
    return fw_change_scaled(c, change, FW_BEFORE) > 0 || fw_change_scaled(c, change, FW_AFTER) > 0;
}

GArray *fw_list_changes(const fw_judgement *judgement, const fw_amounts *amounts)
{
    const fw_ledger *ledger = judgement->ledger;
    const fw_comparison *c = &ledger->selection->comparison;
    GArray *ranking = g_array_new(FALSE, FALSE, sizeof(fw_changed));
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        const fw_frame *frame = fw_profile_frame(ledger->selection->profile, id);
        /* A thread is no function, but its own weight has to be listed for the rows to add up. */
        if (!has_weight(c, (frame->kind == FW_KIND_THREAD ? amounts->selves : amounts->totals)[id]))
            continue;
        fw_changed function = {
            .frame = frame,
            .self = movement_of(c, &amounts->selves[id], fw_rule_on_self(judgement, id)),
            .total = movement_of(c, &amounts->totals[id], fw_rule_on_total(judgement, id)),
        };
        function.standing = fw_ledger_reaches(ledger, fw_ledger_total(ledger, id), 0)
                                ? standing_of(&function)
                                : FW_STANDING_LEFT_OUT;
        g_array_append_val(ranking, function);
    }
    g_array_sort(ranking, compare_changes);
    return ranking;
}
