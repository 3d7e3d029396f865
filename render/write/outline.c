#include "write/outline.h"

static GArray *nodes_with_weight(const fw_tree *tree, const int *columns, size_t count)
{
    g_autofree bool *is_needed = g_new0(bool, tree->count);
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(fw_node_id));
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--) {
        for (size_t i = 0; i < count; i++)
            is_needed[node] |= tree->self[columns[i]][node] != 0;
        is_needed[tree->nodes[node].parent] |= is_needed[node];
        if (is_needed[node])
            g_array_append_val(nodes, node);
    }
    return nodes;
}

static int compare_frames(gconstpointer a, gconstpointer b, gpointer profile)
{
    return fw_frame_compare(fw_profile_frame(profile, *(const fw_frame_id *)a),
                            fw_profile_frame(profile, *(const fw_frame_id *)b));
}

fw_outline fw_outline_of(fw_pool *pool, const fw_profile *profile, const int *columns, size_t count)
{
    g_autoptr(GArray) nodes = nodes_with_weight(&profile->tree, columns, count);
    fw_outline outline = {
        .frames = fw_pool_array(pool, sizeof(fw_frame_id)),
        .positions = FW_POOL_ZEROS(pool, uint32_t, fw_frames_count(&profile->frames)),
    };
    for (unsigned i = 0; i < nodes->len; i++) {
        fw_frame_id frame = profile->tree.nodes[g_array_index(nodes, fw_node_id, i)].frame;
        if (outline.positions[frame]++ == 0)
            g_array_append_val(outline.frames, frame);
    }
    g_array_sort_with_data(outline.frames, compare_frames, (gpointer)profile);
    for (unsigned i = 0; i < outline.frames->len; i++)
        outline.positions[g_array_index(outline.frames, fw_frame_id, i)] = i;
    outline.links =
        fw_pool_take(pool, fw_tree_links_by_rank(&profile->tree, nodes, outline.positions));
    return outline;
}
