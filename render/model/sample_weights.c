#include "model/sample_weights.h"

#include <math.h>

/* Fractions are summed in another order than the reader's. Relative to a column's weight. */
static const double ROUNDING = 1e-9;

bool fw_track_has_weight(const fw_track *track, int column)
{
    for (unsigned i = 0; i < track->weights->len; i++)
        if (g_array_index(track->weights, fw_sample_weight, i).column == column)
            return true;
    return false;
}

/* The sample that was charged, or the step as if it were one. */
static fw_sample occasion_of(const fw_track *track, fw_sample_weight entry)
{
    if (track->samples->len > 0)
        return g_array_index(track->samples, fw_sample, entry.at);
    const fw_step *step = &g_array_index(track->steps, fw_step, entry.at);
    double duration = entry.at + 1 < track->steps->len ? step[1].time - step->time : 0;
    return (fw_sample){step->time, duration, step->node};
}

static double weight_before(double time, fw_sample_weight entry, fw_sample occasion)
{
    double elapsed = time - occasion.time;
    if (elapsed <= 0)
        return 0;
    if (entry.spread == FW_SPREAD_NONE || elapsed >= occasion.duration)
        return entry.weight;
    if (entry.spread == FW_SPREAD_SAMPLES && entry.weight == floor(entry.weight))
        return ceil(entry.weight * elapsed / occasion.duration);
    /* In this order it is exact where the weight is the duration. */
    return elapsed * (entry.weight / occasion.duration);
}

/* One node's sample weights. */
typedef struct account {
    double inside, outside;
} account;

/* One for each node. The caller frees the array. */
static account *settle_accounts(const fw_profile *profile, int column, fw_range range)
{
    account *accounts = g_new0(account, profile->tree.count);
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(profile->tracks, i);
        for (unsigned at = 0; at < track->weights->len; at++) {
            fw_sample_weight entry = g_array_index(track->weights, fw_sample_weight, at);
            if (entry.column != column)
                continue;
            fw_sample occasion = occasion_of(track, entry);
            double inside = weight_before(range.to, entry, occasion) -
                            weight_before(range.from, entry, occasion);
            accounts[occasion.node].inside += inside;
            accounts[occasion.node].outside += entry.weight - inside;
        }
    }
    return accounts;
}

bool fw_sample_weights_cover(const fw_profile *profile, int column)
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

double fw_sample_weights_cut(fw_profile *profile, int column, fw_range range)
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
