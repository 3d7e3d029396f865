#include "read/formats/firefox/stacks.h"

/* What is known of a row of the stack table. */
typedef struct stack {
    uint32_t visit;   /* the rest holds only if this is the current one */
    fw_node_id node;  /* that callees go under */
    fw_frame_id code; /* see fw_ff_frame */
    uint32_t depth;
    bool is_idle;
    bool is_heading;
} stack;

/* What is known of a row of the frame table. */
typedef struct frame {
    uint32_t visit;
    fw_ff_frame by_idleness[2]; /* FW_ROOT_FRAME until it is needed */
} frame;

/* An array by row, which is emptied in no time by starting another visit. */
typedef struct cache {
    GArray *rows;
    uint32_t visit;
} cache;

struct fw_ff_stacks {
    fw_ff_scope scope;
    fw_node_id root;
    cache stacks, frames;
    GArray *path; /* uint32_t: rows that wait for their parent's node */
};

fw_ff_stacks *fw_ff_stacks_new(fw_pool *pool)
{
    fw_ff_stacks *stacks = FW_POOL_ZEROS(pool, fw_ff_stacks, 1);
    stacks->stacks.rows = fw_pool_array(pool, sizeof(stack));
    stacks->frames.rows = fw_pool_array(pool, sizeof(frame));
    stacks->path = fw_pool_array(pool, sizeof(uint32_t));
    return stacks;
}

static void start_visit(cache *known, const fw_ff_table *table)
{
    known->visit++;
    g_array_set_size(known->rows, MAX(known->rows->len, table->rows));
}

static bool have_same_frames(const fw_ff_store *a, const fw_ff_store *b)
{
    for (fw_ff_table_id id = FW_FF_FRAMES; id < FW_FF_TABLES; id++)
        if (a->tables[id] != b->tables[id])
            return false;
    return a->strings == b->strings && a->libraries == b->libraries;
}

void fw_ff_stacks_enter(fw_ff_stacks *stacks, const fw_ff_scope *scope, fw_node_id root)
{
    const fw_ff_store *old = &stacks->scope.store;
    const fw_ff_store *new = &scope->store;
    bool keeps_frames = have_same_frames(old, new);
    if (!keeps_frames)
        start_visit(&stacks->frames, new->tables[FW_FF_FRAMES]);
    if (!keeps_frames || root != stacks->root ||
        old->tables[FW_FF_STACKS] != new->tables[FW_FF_STACKS])
        start_visit(&stacks->stacks, new->tables[FW_FF_STACKS]);
    stacks->scope = *scope;
    stacks->root = root;
}

/* FW_FF_NO_ROW at a root, or if the parent is unknown. A parent comes first, so none can loop. */
static uint32_t parent_of(const fw_ff_scope *scope, uint32_t row)
{
    const fw_ff_table *table = scope->store.tables[FW_FF_STACKS];
    fw_ff_column column = table->columns[FW_FF_PREFIX_OFFSET] ? FW_FF_PREFIX_OFFSET : FW_FF_PREFIX;
    double cell = fw_ff_cell(table, column, row);
    if (isnan(cell) || cell == (column == FW_FF_PREFIX ? -1 : 0))
        return FW_FF_NO_ROW;
    double parent = column == FW_FF_PREFIX ? cell : row - cell;
    if (!fw_ff_is_row(parent, row))
        return fw_ff_drop_reference(scope, FW_FF_STACKS, column, row);
    return (uint32_t)parent;
}

static fw_ff_frame frame_of(fw_ff_stacks *stacks, uint32_t row, bool is_idle)
{
    if (row == FW_FF_NO_ROW)
        return fw_ff_frame_add(&stacks->scope, row, is_idle);
    frame *known = &g_array_index(stacks->frames.rows, frame, row);
    if (known->visit != stacks->frames.visit)
        *known = (frame){.visit = stacks->frames.visit};
    if (known->by_idleness[is_idle].id == FW_ROOT_FRAME)
        known->by_idleness[is_idle] = fw_ff_frame_add(&stacks->scope, row, is_idle);
    return known->by_idleness[is_idle];
}

static bool completes(const fw_profile *profile, const stack *caller, fw_ff_frame callee)
{
    return caller->is_heading && callee.code != FW_ROOT_FRAME &&
           fw_frames_function(&profile->frames, profile->tree.nodes[caller->node].frame) ==
               fw_frames_function(&profile->frames, callee.id);
}

static stack descend(fw_ff_stacks *stacks, stack caller, uint32_t row)
{
    const fw_ff_scope *scope = &stacks->scope;
    uint32_t frame_row = fw_ff_follow(scope, FW_FF_STACKS, FW_FF_FRAME, row, FW_FF_FRAMES);
    fw_profile *profile = scope->reader->profile;
    const fw_ff_category *category = fw_ff_frame_category(scope, frame_row);
    stack callee = caller;
    callee.is_idle = category ? category->is_idle : caller.is_idle;
    fw_ff_frame called = frame_of(stacks, frame_row, callee.is_idle);
    callee.is_heading = called.is_heading;
    callee.code = called.code;
    if (!completes(profile, &caller, called)) {
        callee.node = fw_tree_child(&profile->tree, caller.node, called.id);
        callee.depth++;
    }
    return callee;
}

static stack stack_of(fw_ff_stacks *stacks, uint32_t row)
{
    stack *known = (stack *)stacks->stacks.rows->data;
    uint32_t visit = stacks->stacks.visit;
    if (known[row].visit == visit)
        return known[row];

    GArray *path = g_array_set_size(stacks->path, 0);
    for (; row != FW_FF_NO_ROW && known[row].visit != visit; row = parent_of(&stacks->scope, row))
        g_array_append_val(path, row);

    fw_reader *reader = stacks->scope.reader;
    stack last = row == FW_FF_NO_ROW ? (stack){.visit = visit, .node = stacks->root} : known[row];
    for (unsigned i = path->len; i-- > 0 && !reader->log->error;) {
        row = g_array_index(path, uint32_t, i);
        known[row] = last = descend(stacks, last, row);
        fw_reader_check_depth(reader, last.depth);
    }
    return last;
}

fw_node_id fw_ff_stacks_node(fw_ff_stacks *stacks, uint32_t row)
{
    fw_reader *reader = stacks->scope.reader;
    if (row == FW_FF_NO_ROW)
        return fw_reader_remark(reader, stacks->root, FW_NO_STACK);
    uint32_t size = reader->profile->tree.count;
    stack found = stack_of(stacks, row);
    if (found.code != FW_ROOT_FRAME)
        found.node = fw_tree_child(&reader->profile->tree, found.node, found.code);
    if (reader->profile->tree.count > size)
        fw_reader_check_size(reader);
    return reader->log->error ? FW_ROOT : found.node;
}
