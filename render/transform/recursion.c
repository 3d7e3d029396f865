#include "transform/recursion.h"

#include "model/walk.h"

/* One place on the folded stack. */
typedef struct place {
    fw_node_id node; /* in the new tree */
    fw_frame_id function;
} place;

/* What entering a node overwrote, to be put back on leaving it. */
typedef struct undo {
    uint32_t depth;
    uint32_t position;
    place above;
} undo;

typedef struct folding {
    const fw_frame_id *keys;
    fw_profile *to;
    fw_frame_id *frames; /* in `to` */
    place *stack;        /* [0] is the root; only [0..depth] counts */
    uint32_t depth;
    uint32_t *positions; /* per function: where on `stack` it was last put */
    GArray *undos;
    bool has_folded;
} folding;

static fw_node_id enter(folding *f, fw_frame_id frame)
{
    fw_frame_id function = f->keys[frame];
    uint32_t position = f->positions[function];
    undo record = {f->depth, position, f->stack[f->depth + 1]};
    g_array_append_val(f->undos, record);

    if (position <= f->depth && f->stack[position].function == function) {
        f->has_folded = true;
        f->depth = position;
    } else {
        fw_node_id node = fw_tree_child(&f->to->tree, f->stack[f->depth].node, f->frames[frame]);
        f->positions[function] = ++f->depth;
        f->stack[f->depth] = (place){node, function};
    }
    return f->stack[f->depth].node;
}

static void leave(folding *f, fw_frame_id frame)
{
    undo record = g_array_index(f->undos, undo, f->undos->len - 1);
    g_array_set_size(f->undos, f->undos->len - 1);
    f->depth = record.depth;
    f->positions[f->keys[frame]] = record.position;
    f->stack[f->depth + 1] = record.above;
}

fw_profile *fw_fold_recursion(const fw_profile *profile, const fw_frame_id *keys)
{
    const fw_tree *tree = &profile->tree;
    uint32_t count = fw_frames_count(&profile->frames);
    g_autoptr(fw_profile) folded = fw_profile_new_like(profile);
    g_autofree fw_frame_id *frames = fw_frames_add_all(&folded->frames, &profile->frames);

    g_autofree place *stack = g_new0(place, count + 1);
    g_autofree uint32_t *positions = g_new0(uint32_t, count);
    g_autoptr(GArray) undos = g_array_new(FALSE, FALSE, sizeof(undo));
    folding f = {keys, folded, frames, stack, .positions = positions, .undos = undos};

    g_autofree fw_link *links = fw_tree_links(tree);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, tree->count);
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        if (!walk.entering) {
            leave(&f, tree->nodes[walk.node].frame);
            continue;
        }
        nodes[walk.node] = enter(&f, tree->nodes[walk.node].frame);
        for (int column = 0; column < tree->columns; column++)
            fw_tree_add(&folded->tree, column, nodes[walk.node], tree->self[column][walk.node]);
    }
    fw_labels_carry(&folded->labelled, &profile->labelled, nodes, NULL, NULL);
    fw_tracks_carry(folded->tracks, profile->tracks, nodes, NULL);
    return f.has_folded ? g_steal_pointer(&folded) : NULL;
}
