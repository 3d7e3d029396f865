#include "transform/recursion.h"

#include "model/rebuild.h"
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
    fw_rebuild *rebuild;
    place *stack; /* [0] is the root; only [0..depth] counts */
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
        fw_node_id node = fw_rebuild_child(f->rebuild, f->stack[f->depth].node, frame);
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
    g_auto(fw_rebuild) rebuild = fw_rebuild_start(profile);
    g_autofree place *stack = g_new0(place, count + 1);
    g_autofree uint32_t *positions = g_new0(uint32_t, count);
    g_autoptr(GArray) undos = g_array_new(FALSE, FALSE, sizeof(undo));
    folding f = {keys, &rebuild, stack, .positions = positions, .undos = undos};

    g_autofree fw_link *links = fw_tree_links(tree);
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        if (walk.entering)
            fw_rebuild_move(&rebuild, walk.node, enter(&f, tree->nodes[walk.node].frame));
        else
            leave(&f, tree->nodes[walk.node].frame);
    }
    return f.has_folded ? fw_rebuild_finish(&rebuild) : NULL;
}
