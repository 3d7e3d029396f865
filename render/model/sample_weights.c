#include "model/sample_weights.h"

#include <math.h>

bool fw_track_has_weight(const fw_track *track, int column)
{
    for (unsigned i = 0; i < track->weights->len; i++)
        if (g_array_index(track->weights, fw_sample_weight, i).column == column)
            return true;
    return false;
}

static fw_charge charge_at(const fw_track *track, unsigned position)
{
    fw_sample_weight entry = g_array_index(track->weights, fw_sample_weight, position);
    fw_sample sample;
    if (track->samples->len > 0) {
        sample = g_array_index(track->samples, fw_sample, entry.at);
    } else {
        const fw_step *step = &g_array_index(track->steps, fw_step, entry.at);
        double duration = entry.at + 1 < track->steps->len ? step[1].time - step->time : 0;
        sample = (fw_sample){step->time, duration, step->node};
    }
    return (fw_charge){sample.time, sample.duration, entry.weight,
                       sample.node, entry.column,    entry.spread};
}

/* Each has a figure for every node. */
typedef struct accounts {
    double *inside, *outside;
} accounts;

static accounts settle_accounts(fw_pool *pool, const fw_profile *profile, int column,
                                fw_range range)
{
    accounts sums = {FW_POOL_ZEROS(pool, double, profile->tree.count),
                     FW_POOL_ZEROS(pool, double, profile->tree.count)};
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(profile->tracks, i);
        for (unsigned at = 0; at < track->weights->len; at++) {
            fw_charge charge = charge_at(track, at);
            if (charge.column != column)
                continue;
            double inside =
                fw_charge_before(charge, range.to) - fw_charge_before(charge, range.from);
            sums.inside[charge.node] += inside;
            sums.outside[charge.node] += charge.weight - inside;
        }
    }
    return sums;
}

bool fw_sample_weights_cover(const fw_profile *profile, int column)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    accounts sums = settle_accounts(pool, profile, column, (fw_range){-INFINITY, INFINITY});
    return fw_tree_agrees(&profile->tree, column, sums.inside);
}

double fw_sample_weights_cut(fw_profile *profile, int column, fw_range range)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    accounts sums = settle_accounts(pool, profile, column, range);
    double outside = 0;
    for (fw_node_id node = 0; node < profile->tree.count; node++) {
        if (sums.outside[node] != 0) /* the others keep their weight to the last bit */
            profile->tree.self[column][node] = sums.inside[node];
        outside += sums.outside[node];
    }
    return outside;
}

void fw_sample_weights_keep(fw_profile *profile, fw_range range, double length)
{
    fw_charges *charges = &profile->charges;
    charges->extent = (fw_range){CLAMP(range.from, 0, length), MIN(range.to, length)};
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(profile->tracks, i);
        charges->unit = track->unit;
        charges->is_serial = track->is_serial;
        for (unsigned at = 0; at < track->weights->len; at++) {
            fw_charge charge = fw_charge_within(charge_at(track, at), range);
            if (charge.weight != 0)
                g_array_append_val(charges->list, charge);
        }
    }
}
