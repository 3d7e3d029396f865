#include "model/track.h"

fw_track *fw_track_new(const char *name, fw_unit unit)
{
    fw_track *track = g_new(fw_track, 1);
    *track = (fw_track){
        .name = g_strdup(name),
        .unit = unit,
        .steps = g_array_new(FALSE, FALSE, sizeof(fw_step)),
        .samples = g_array_new(FALSE, FALSE, sizeof(fw_sample)),
        .charges = g_array_new(FALSE, FALSE, sizeof(fw_charge)),
    };
    return track;
}

void fw_track_free(gpointer track)
{
    g_free(((fw_track *)track)->name);
    g_array_unref(((fw_track *)track)->steps);
    g_array_unref(((fw_track *)track)->samples);
    g_array_unref(((fw_track *)track)->charges);
    g_free(track);
}

void fw_tracks_carry(GPtrArray *to, const GPtrArray *from, const fw_node_id *nodes,
                     const uint8_t *dropped)
{
    for (unsigned i = 0; i < from->len; i++) {
        const fw_track *track = g_ptr_array_index(from, i);
        fw_track *copy = fw_track_new(track->name, track->unit);
        bool is_left = false;
        for (unsigned at = 0; at < track->steps->len; at++) {
            fw_step step = g_array_index(track->steps, fw_step, at);
            step.is_dropped |= dropped && dropped[step.node];
            step.node = nodes[step.node];
            is_left |= step.node != FW_ROOT;
            g_array_append_val(copy->steps, step);
        }
        if (is_left)
            g_ptr_array_add(to, copy);
        else
            fw_track_free(copy);
    }
}
