#include "transform/edit.h"

static const char **list_track_names(const GPtrArray *tracks)
{
    const char **names = g_new(const char *, tracks->len);
    for (unsigned i = 0; i < tracks->len; i++)
        names[i] = ((const fw_track *)g_ptr_array_index(tracks, i))->name;
    return names;
}

fw_edit fw_edit_start(fw_pool *pool, const fw_profile *profile, int column)
{
    uint32_t count = fw_frames_count(&profile->frames);
    return (fw_edit){
        .pool = pool,
        .profile = profile,
        .column = column,
        .other_side = FW_NO_METRIC,
        .frames =
            fw_pool_take(pool, g_memdup2(fw_profile_frame(profile, 0), count * sizeof(fw_frame))),
        .hidden = FW_POOL_ZEROS(pool, bool, count),
        .frame_count = count,
        .fates = FW_POOL_ZEROS(pool, uint8_t, profile->tree.count),
        .track_names = fw_pool_take(pool, list_track_names(profile->tracks)),
        .texts = fw_pool_texts(pool),
    };
}

void fw_edit_replace(fw_edit *edit, fw_frame_id id, fw_frame frame)
{
    edit->changed |= fw_frame_compare(&frame, &edit->frames[id]) != 0;
    edit->frames[id] = frame;
}

void fw_edit_hide(fw_edit *edit, fw_frame_id id)
{
    edit->hidden[id] = true;
    edit->changed = true;
}

void fw_edit_rename_track(fw_edit *edit, unsigned track, const char *name)
{
    edit->changed |= !g_str_equal(name, edit->track_names[track]);
    edit->track_names[track] = g_string_chunk_insert_const(edit->texts, name);
}

void fw_edit_set_fate(fw_edit *edit, fw_node_id node, fw_fate fate)
{
    edit->fates[node] = (uint8_t)fate;
    edit->changed = true;
}

/* The nodes that some kept stack passes through. */
static bool *find_needed(const fw_edit *edit)
{
    const fw_tree *tree = &edit->profile->tree;
    bool *needed = g_new0(bool, tree->count);
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--) {
        needed[node] |= edit->fates[node] == FW_KEPT;
        needed[tree->nodes[node].parent] |= needed[node];
    }
    return needed;
}

/*
 * Weight belongs to a stack, and stays if that does. Calls belong to a frame, and stay with it,
 * unless they are the metric in use, whose figures before and after must add up.
 */
static bool keeps_weight(const fw_edit *edit, fw_node_id node, int column, bool is_shown)
{
    bool is_kept = edit->fates[node] == FW_KEPT;
    if (fw_profile_metric(edit->profile, column)->role != FW_ROLE_CALLS)
        return is_kept;
    return is_shown &&
           (is_kept || fw_profile_metric(edit->profile, edit->column)->role != FW_ROLE_CALLS);
}

static void move_weights(const fw_edit *edit, fw_node_id node, bool is_shown, fw_profile *to,
                         fw_node_id target)
{
    const fw_tree *from = &edit->profile->tree;
    for (int column = 0; column < from->columns; column++) {
        double weight = from->self[column][node];
        if (weight != 0 && keeps_weight(edit, node, column, is_shown))
            fw_tree_add(&to->tree, column, fw_profile_leaf(to, target), weight);
    }
}

static void carry_charges(const fw_edit *edit, const fw_node_id *nodes, fw_profile *to)
{
    const fw_profile *from = edit->profile;
    GArray *list = to->charges.list;
    to->charges = from->charges;
    to->charges.list = list;
    for (unsigned i = 0; i < from->charges.list->len; i++) {
        fw_charge charge = g_array_index(from->charges.list, fw_charge, i);
        bool is_shown = nodes[charge.node] != nodes[from->tree.nodes[charge.node].parent];
        if (!keeps_weight(edit, charge.node, charge.column, is_shown))
            continue;
        charge.node = fw_profile_leaf(to, nodes[charge.node]);
        g_array_append_val(list, charge);
    }
}

static void carry_tracks(const fw_edit *edit, const fw_node_id *nodes, GPtrArray *to)
{
    const GPtrArray *from = edit->profile->tracks;
    g_autofree fw_track *copies = g_new(fw_track, from->len);
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    for (unsigned i = 0; i < from->len; i++) {
        copies[i] = *(const fw_track *)g_ptr_array_index(from, i);
        copies[i].name = (char *)edit->track_names[i];
        g_ptr_array_add(renamed, &copies[i]);
    }
    fw_tracks_carry(to, renamed, nodes, edit->fates);
}

fw_profile *fw_edit_apply(const fw_edit *edit)
{
    if (!edit->changed)
        return NULL;

    const fw_profile *from = edit->profile;
    fw_profile *to = fw_profile_new_like(from);
    g_autofree bool *needed = find_needed(edit);
    g_autofree fw_frame_id *frames = g_new0(fw_frame_id, edit->frame_count);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, from->tree.count);
    for (fw_node_id id = 1; id < from->tree.count; id++) {
        fw_node node = from->tree.nodes[id];
        bool is_shown = needed[id] && !edit->hidden[node.frame] && edit->fates[id] != FW_SKIPPED;
        nodes[id] = nodes[node.parent];
        if (is_shown) {
            if (frames[node.frame] == FW_ROOT_FRAME)
                frames[node.frame] = fw_frames_add(&to->frames, edit->frames[node.frame]);
            nodes[id] = fw_tree_child(&to->tree, nodes[id], frames[node.frame]);
        }
        move_weights(edit, id, is_shown, to, nodes[id]);
    }
    fw_labels_carry(&to->labelled, &from->labelled, nodes, edit->fates, NULL);
    if (!edit->drops_charges)
        carry_charges(edit, nodes, to);
    carry_tracks(edit, nodes, to->tracks);
    return to;
}
