#include "read/reader/outline.h"

typedef struct row {
    size_t depth;
    fw_node_id node;
} row;

fw_outline fw_outline_new(fw_reader *reader)
{
    return (fw_outline){reader, .path = fw_pool_array(reader->pool, sizeof(row))};
}

bool fw_outline_add(fw_outline *outline, size_t depth, fw_frame_id frame)
{
    fw_reader *reader = outline->reader;
    GArray *path = outline->path;
    unsigned kept = path->len;
    while (kept > 0 && g_array_index(path, row, kept - 1).depth >= depth)
        kept--;
    outline->node = outline->parent = kept > 0 ? g_array_index(path, row, kept - 1).node : FW_ROOT;
    if (frame != FW_ROOT_FRAME)
        outline->node = fw_tree_child(&reader->profile->tree, outline->parent, frame);
    g_array_append_vals(g_array_set_size(path, kept), &(row){depth, outline->node}, 1);
    return !reader->log->error && fw_reader_check_depth(reader, kept) &&
           fw_reader_check_size(reader);
}

void fw_outline_weigh(const fw_outline *outline, int column, double self)
{
    fw_tree_add(&outline->reader->profile->tree, column, outline->node, self);
}

void fw_outline_weigh_total(const fw_outline *outline, int column, double total)
{
    fw_outline_weigh(outline, column, total);
    if (outline->path->len > 1)
        fw_tree_add(&outline->reader->profile->tree, column, outline->parent, -total);
}

void fw_outline_finish(const fw_outline *outline)
{
    fw_profile *profile = outline->reader->profile;
    fw_tree *tree = &profile->tree;
    for (int column = 0; column < tree->columns; column++) {
        for (fw_node_id node = 0; node < tree->count; node++)
            tree->self[column][node] = MAX(tree->self[column][node], 0);
        double unplaced = tree->self[column][FW_ROOT];
        tree->self[column][FW_ROOT] = 0;
        if (unplaced > 0)
            fw_tree_add(tree, column, fw_profile_leaf(profile, FW_ROOT), unplaced);
    }
}

static bool has_weight(const fw_tree *tree, fw_node_id node)
{
    for (int column = 0; column < tree->columns; column++)
        if (tree->self[column][node] != 0)
            return true;
    return false;
}

void fw_outline_turn(fw_reader *reader)
{
    fw_profile *profile = reader->profile;
    fw_tree *tree = &profile->tree;
    fw_tree old = *tree;
    fw_tree_init(tree);
    while (tree->columns < old.columns)
        fw_tree_add_column(tree);

    g_autofree fw_node_id *threads = g_new0(fw_node_id, old.count);
    for (fw_node_id id = 1; id < old.count && fw_reader_check_size(reader); id++) {
        fw_node own = old.nodes[id];
        bool is_thread =
            own.parent == FW_ROOT && fw_profile_frame(profile, own.frame)->kind == FW_KIND_THREAD;
        fw_node_id thread = threads[id] = is_thread ? id : threads[own.parent];
        if (!has_weight(&old, id))
            continue;
        fw_node_id node = thread ? fw_tree_child(tree, FW_ROOT, old.nodes[thread].frame) : FW_ROOT;
        for (fw_node_id at = id; at != thread; at = old.nodes[at].parent)
            node = fw_tree_child(tree, node, old.nodes[at].frame);
        for (int column = 0; column < old.columns; column++)
            fw_tree_add(tree, column, node, old.self[column][id]);
    }
    fw_tree_clear(&old);
}
