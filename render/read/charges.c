#include "read/charges.h"

#include <math.h>

/* Fractions are summed in another order than the reader's. Relative to a column's weight. */
static const double ROUNDING = 1e-9;

bool fw_track_is_charged(const fw_track *track, int column)
{
    for (unsigned i = 0; i < track->charges->len; i++)
        if (g_array_index(track->charges, fw_charge, i).column == column)
            return true;
    return false;
}

/* The sample that was charged, or the step as if it were one. */
static fw_sample occasion_of(const fw_track *track, fw_charge charge)
{
    if (track->samples->len > 0)
        return g_array_index(track->samples, fw_sample, charge.at);
    const fw_step *step = &g_array_index(track->steps, fw_step, charge.at);
    double duration = charge.at + 1 < track->steps->len ? step[1].time - step->time : 0;
    return (fw_sample){step->time, duration, step->node};
}

static double weight_before(double time, fw_charge charge, fw_sample occasion)
{
    double elapsed = time - occasion.time;
    if (elapsed <= 0)
        return 0;
    if (charge.spread == FW_SPREAD_NONE || elapsed >= occasion.duration)
        return charge.weight;
    if (charge.spread == FW_SPREAD_SAMPLES && charge.weight == floor(charge.weight))
        return ceil(charge.weight * elapsed / occasion.duration);
    /* In this order it is exact where the weight is the duration. */
    return elapsed * (charge.weight / occasion.duration);
}

/* One node's charges. */
typedef struct account {
    double inside, outside;
} account;

/* One for each node. The caller frees the array. */
static account *settle_accounts(const fw_profile *profile, int column, fw_range range)
{
    account *accounts = g_new0(account, profile->tree.count);
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(profile->tracks, i);
        for (unsigned at = 0; at < track->charges->len; at++) {
            fw_charge charge = g_array_index(track->charges, fw_charge, at);
            if (charge.column != column)
                continue;
            fw_sample occasion = occasion_of(track, charge);
            double inside = weight_before(range.to, charge, occasion) -
                            weight_before(range.from, charge, occasion);
            accounts[occasion.node].inside += inside;
            accounts[occasion.node].outside += charge.weight - inside;
        }
    }
    return accounts;
}

bool fw_charges_cover(const fw_profile *profile, int column)
{
    const double *self = profile->tree.self[column];
    g_autofree account *accounts =
        settle_accounts(profile, column, (fw_range){-INFINITY, INFINITY});
    double size = 0;
    double missing = 0;
    for (fw_node_id node = 0; node < profile->tree.count; node++) {
        size += fabs(self[node]);
        missing += fabs(self[node] - accounts[node].inside);
    }
    return missing <= size * ROUNDING;
}

double fw_charges_cut(fw_profile *profile, int column, fw_range range)
{
    g_autofree account *accounts = settle_accounts(profile, column, range);
    double outside = 0;
    for (fw_node_id node = 0; node < profile->tree.count; node++) {
        if (accounts[node].outside != 0) /* the others keep their weight to the last bit */
            profile->tree.self[column][node] = accounts[node].inside;
        outside += accounts[node].outside;
    }
    return outside;
}
