#include "model/track.h"

fw_track *fw_track_new(const char *name, fw_unit unit)
{
    fw_track *track = g_new(fw_track, 1);
    *track = (fw_track){
        .name = g_strdup(name),
        .unit = unit,
        .steps = g_array_new(FALSE, FALSE, sizeof(fw_step)),
        .samples = g_array_new(FALSE, FALSE, sizeof(fw_sample)),
        .weights = g_array_new(FALSE, FALSE, sizeof(fw_sample_weight)),
    };
    return track;
}

void fw_track_free(gpointer track)
{
    g_free(((fw_track *)track)->name);
    g_array_unref(((fw_track *)track)->steps);
    g_array_unref(((fw_track *)track)->samples);
    g_array_unref(((fw_track *)track)->weights);
    g_free(track);
}

/* Takes over `later`. */
static void add_track(GPtrArray *tracks, fw_track *later)
{
    fw_track *last = tracks->len > 0 ? g_ptr_array_index(tracks, tracks->len - 1) : NULL;
    if (!last || !last->is_serial || !later->is_serial || last->unit != later->unit) {
        g_ptr_array_add(tracks, later);
        return;
    }
    /* The step that ends the one gives way to the step that starts the other. */
    double shift = g_array_index(last->steps, fw_step, last->steps->len - 1).time -
                   g_array_index(later->steps, fw_step, 0).time;
    g_array_set_size(last->steps, last->steps->len - 1);
    for (unsigned at = 0; at < later->steps->len; at++)
        g_array_index(later->steps, fw_step, at).time += shift;
    g_array_append_vals(last->steps, later->steps->data, later->steps->len);
    fw_track_free(later);
}

void fw_tracks_carry(GPtrArray *to, const GPtrArray *from, const fw_node_id *nodes,
                     const uint8_t *dropped)
{
    for (unsigned i = 0; i < from->len; i++) {
        const fw_track *track = g_ptr_array_index(from, i);
        fw_track *copy = fw_track_new(track->name, track->unit);
        copy->is_serial = track->is_serial;
        bool is_left = false;
        for (unsigned at = 0; at < track->steps->len; at++) {
            fw_step step = g_array_index(track->steps, fw_step, at);
            step.is_dropped |= dropped && dropped[step.node];
            step.node = nodes[step.node];
            is_left |= step.node != FW_ROOT;
            g_array_append_val(copy->steps, step);
        }
        if (is_left)
            add_track(to, copy);
        else
            fw_track_free(copy);
    }
}
