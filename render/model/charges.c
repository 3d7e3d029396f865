#include "model/charges.h"

#include <math.h>

/* Fractions are summed in another order than the reader's. Relative to a column's weight. */
static const double ROUNDING = 1e-9;

static bool is_in_whole_samples(fw_charge charge)
{
    return charge.spread == FW_SPREAD_SAMPLES && charge.weight == floor(charge.weight);
}

double fw_charge_before(fw_charge charge, double time)
{
    double elapsed = time - charge.time;
    if (elapsed <= 0)
        return 0;
    if (charge.spread == FW_SPREAD_NONE || elapsed >= charge.duration)
        return charge.weight;
    if (is_in_whole_samples(charge))
        return ceil(charge.weight * elapsed / charge.duration);
    /* In this order it is exact where the weight is the duration. */
    return elapsed * (charge.weight / charge.duration);
}

fw_charge fw_charge_within(fw_charge charge, fw_range range)
{
    double earlier = fw_charge_before(charge, range.from);
    double weight = fw_charge_before(charge, range.to) - earlier;
    if (!is_in_whole_samples(charge) && charge.spread == FW_SPREAD_SAMPLES)
        charge.spread = FW_SPREAD_EVENLY;
    if (charge.spread == FW_SPREAD_NONE) {
        charge.duration = 0;
    } else if (weight != charge.weight) {
        double pace = charge.duration / charge.weight;
        charge.time += earlier * pace;
        charge.duration = weight * pace;
    }
    charge.weight = weight;
    return charge;
}

/* Serial inputs follow each other in a chart, whereas a range applies to each alone. */
static bool join_clocks(fw_charges *to, const fw_charges *from)
{
    if (to->list->len == 0) {
        *to = (fw_charges){to->list, from->unit, from->extent, from->is_serial};
        return true;
    }
    if (from->list->len == 0 || to->unit != from->unit || to->is_serial || from->is_serial)
        return false;
    to->extent.from = MIN(to->extent.from, from->extent.from);
    to->extent.to = MAX(to->extent.to, from->extent.to);
    return true;
}

void fw_charges_carry(fw_charges *to, const fw_charges *from, const fw_node_id *nodes,
                      const int *columns)
{
    if (!join_clocks(to, from))
        return;
    for (unsigned i = 0; i < from->list->len; i++) {
        fw_charge charge = g_array_index(from->list, fw_charge, i);
        charge.node = nodes ? nodes[charge.node] : charge.node;
        charge.column = (int16_t)(columns ? columns[charge.column] : charge.column);
        if (charge.node != FW_ROOT && charge.column >= 0)
            g_array_append_val(to->list, charge);
    }
}

bool fw_charges_cover(const fw_charges *charges, const fw_tree *tree, int column)
{
    g_autofree double *weights = g_new0(double, tree->count);
    weights[FW_ROOT] = tree->self[column][FW_ROOT]; /* the padding of --total */
    for (unsigned i = 0; i < charges->list->len; i++) {
        const fw_charge *charge = &g_array_index(charges->list, fw_charge, i);
        weights[charge->node] += charge->column == column ? charge->weight : 0;
    }
    return fw_tree_agrees(tree, column, weights);
}

bool fw_tree_agrees(const fw_tree *tree, int column, const double *weights)
{
    double size = 0;
    double missing = 0;
    for (fw_node_id node = 0; node < tree->count; node++) {
        size += fabs(tree->self[column][node]);
        missing += fabs(tree->self[column][node] - weights[node]);
    }
    return missing <= size * ROUNDING;
}
