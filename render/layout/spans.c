#include "layout/spans.h"

#include "model/costs.h"

/* Weight that passes through one node. A span is a bundle of strands whose nodes share a frame. */
typedef struct strand {
    fw_node_id node;
    fw_node_id origin; /* the node whose weight it is */
    double weight;
} strand;

typedef struct bundle {
    fw_span span;
    uint32_t first, count; /* its strands */
    bool is_drawn;
} bundle;

typedef struct engine {
    const fw_span_rules *rules;
    const fw_tree *tree;
    GArray *branches;          /* see list_branches(); NULL when walking towards the callers */
    const fw_figures *figures; /* of a diff, by origin */
    double min_value;

    GArray *spans;
    GArray *pending; /* bundle: a stack, with the leftmost on top */
    GArray *strands; /* of the pending bundles, in the same order */

    /* For one expansion */
    GArray *next;       /* strand */
    bool has_ended;     /* some strand does not go on whole, if only on a diff's other side */
    GArray *children;   /* bundle */
    uint32_t *child_of; /* per frame: 1 + its position in `children`, or 0 */
} engine;

static int compare_pairs(gconstpointer left, gconstpointer right)
{
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

/*
 * The way down. Most nodes directly follow their parent; this lists the others, for parents of at
 * least `min_total`, as sorted pairs of parent and child. It is a fraction of the size of links.
 */
static GArray *list_branches(fw_pool *pool, const fw_span_rules *rules, double min_total)
{
    const fw_tree *tree = &rules->profile->tree;
    GArray *branches = fw_pool_array(pool, sizeof(uint64_t));
    for (fw_node_id node = 1; node < tree->count; node++) {
        fw_node_id parent = tree->nodes[node].parent;
        uint64_t pair = (uint64_t)parent << 32 | node;
        if ((rules->totals[parent] >= min_total || parent == FW_ROOT) && parent + 1 != node)
            g_array_append_val(branches, pair);
    }
    g_array_sort(branches, compare_pairs);
    return branches;
}

static engine engine_start(fw_pool *pool, const fw_span_rules *rules, GArray *branches)
{
    const fw_tree *tree = &rules->profile->tree;
    return (engine){
        .rules = rules,
        .tree = tree,
        .branches = branches,
        .figures = rules->total_figures,
        .pending = fw_pool_array(pool, sizeof(bundle)),
        .strands = fw_pool_array(pool, sizeof(strand)),
        .next = fw_pool_array(pool, sizeof(strand)),
        .children = fw_pool_array(pool, sizeof(bundle)),
        .child_of = FW_POOL_ZEROS(pool, uint32_t, fw_frames_count(&rules->profile->frames)),
    };
}

static bool has_figures(const fw_figures *figures, fw_node_id node)
{
    return figures && figures->weights[FW_BEFORE][node] + figures->weights[FW_AFTER][node] > 0;
}

static void add_next(engine *e, strand next)
{
    if (next.weight > 0 || has_figures(e->figures, next.origin))
        g_array_append_val(e->next, next);
}

static void add_callee(engine *e, fw_node_id node)
{
    add_next(e, (strand){node, node, e->rules->totals[node]});
}

static void follow_down(engine *e, fw_node_id node)
{
    if (node + 1 < e->tree->count && e->tree->nodes[node + 1].parent == node)
        add_callee(e, node + 1);

    const uint64_t *pairs = (const uint64_t *)e->branches->data;
    size_t low = 0;
    for (size_t high = e->branches->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (pairs[middle] >> 32 < node)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < e->branches->len && pairs[low] >> 32 == node; low++)
        add_callee(e, (fw_node_id)pairs[low]);
}

/* Adds to `next` where the strand goes on, and to `span` the weight that does not. */
static void follow(engine *e, strand from, fw_span *span)
{
    if (e->branches) {
        follow_down(e, from.node);
        if (e->rules->self_figures)
            fw_figures_add(e->rules->self_figures, from.node, &span->own_change);
        e->has_ended |=
            e->rules->selves[from.node] != 0 || has_figures(e->rules->self_figures, from.node);
        span->self += e->rules->selves[from.node];
        return;
    }
    from.node = e->tree->nodes[from.node].parent;
    e->has_ended |= from.node == FW_ROOT;
    if (from.node == FW_ROOT)
        span->self += from.weight;
    else
        add_next(e, from);
}

static bundle *child_for(const engine *e, strand next)
{
    return &g_array_index(e->children, bundle, e->child_of[e->tree->nodes[next.node].frame] - 1);
}

/* A child without width is never drawn, so a diff's strands of no weight only join others. */
static void group_by_frame(engine *e)
{
    /* Room for all at once: growing by steps would copy a wide row many times. */
    unsigned most = MIN(e->next->len, fw_frames_count(&e->rules->profile->frames));
    g_array_set_size(g_array_set_size(e->children, most), 0);
    for (unsigned i = 0; i < e->next->len; i++) {
        strand next = g_array_index(e->next, strand, i);
        bundle fresh = {.span.frame = e->tree->nodes[next.node].frame};
        if (next.weight > 0 && e->child_of[fresh.span.frame] == 0)
            e->child_of[fresh.span.frame] = g_array_append_val(e->children, fresh)->len;
    }
    unsigned kept = 0;
    for (unsigned i = 0; i < e->next->len; i++) {
        strand next = g_array_index(e->next, strand, i);
        if (e->child_of[e->tree->nodes[next.node].frame] == 0)
            continue;
        g_array_index(e->next, strand, kept++) = next;
        child_for(e, next)->span.value += next.weight;
        child_for(e, next)->count++;
        if (e->figures)
            fw_figures_add(e->figures, next.origin, &child_for(e, next)->span.change);
    }
    g_array_set_size(e->next, kept);
}

static int compare_children(gconstpointer left, gconstpointer right, gpointer closure)
{
    const fw_span_rules *rules = ((const engine *)closure)->rules;
    const fw_span *a = &((const bundle *)left)->span;
    const fw_span *b = &((const bundle *)right)->span;
    if (rules->order == FW_ORDER_WEIGHT && a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return fw_frame_compare(fw_profile_frame(rules->profile, a->frame),
                            fw_profile_frame(rules->profile, b->frame));
}

static bool is_wide(const engine *e, const fw_span *span)
{
    return span->value >= e->min_value && span->value > 0;
}

static void place_children(engine *e, uint32_t position)
{
    fw_span *parent = &g_array_index(e->spans, fw_span, position);
    if (e->children->len > 1)
        g_array_sort_with_data(e->children, compare_children, e);

    double start = parent->start;
    for (unsigned i = 0; i < e->children->len; i++) {
        bundle *child = &g_array_index(e->children, bundle, i);
        child->span.start = start;
        child->span.depth = parent->depth + 1;
        child->span.parent = position;
        start += child->span.value;
        e->child_of[child->span.frame] = i + 1;

        child->is_drawn = is_wide(e, &child->span) && child->span.depth <= e->rules->max_depth;
        parent->rest += child->is_drawn ? 0 : child->span.value;
        parent->is_cut |= is_wide(e, &child->span) && !child->is_drawn;
    }
}

static void push_children(engine *e)
{
    for (unsigned i = e->children->len; i-- > 0;) {
        bundle *child = &g_array_index(e->children, bundle, i);
        if (!child->is_drawn)
            continue;
        child->first = e->strands->len;
        g_array_set_size(e->strands, child->first + child->count);
        g_array_append_vals(e->pending, child, 1);
    }
    for (unsigned i = 0; i < e->next->len; i++) {
        strand next = g_array_index(e->next, strand, i);
        bundle *child = child_for(e, next);
        if (child->is_drawn)
            g_array_index(e->strands, strand, child->first++) = next;
    }
}

/* Whether the spans so far, with the children of one at `depth`, are within `max_spans`. */
static bool has_room(const engine *e, uint32_t depth)
{
    if (e->rules->max_spans == 0)
        return true;
    size_t count = (size_t)e->spans->len + e->pending->len;
    for (unsigned i = 0; depth < e->rules->max_depth && i < e->children->len; i++)
        count += is_wide(e, &g_array_index(e->children, bundle, i).span);
    return count <= e->rules->max_spans;
}

/* Adds `span`, and makes pending children of the strands in `next`, unless they are too many. */
static bool emit(engine *e, fw_span span)
{
    g_array_append_val(e->spans, span);
    group_by_frame(e);
    if (!has_room(e, span.depth))
        return false;
    place_children(e, e->spans->len - 1);
    push_children(e);

    for (unsigned i = 0; i < e->children->len; i++)
        e->child_of[g_array_index(e->children, bundle, i).span.frame] = 0;
    g_array_set_size(e->children, 0);
    g_array_set_size(e->next, 0);
    e->has_ended = false;
    return true;
}

static bool may_be_folded_in(const engine *e, fw_frame_id frame)
{
    return fw_profile_frame(e->rules->profile, frame)->kind != FW_KIND_THREAD &&
           !(e->rules->is_lit && e->rules->is_lit[frame]);
}

/* Takes the span's child into its row, if that has all its weight. The row shows the callee. */
static bool fold_child(engine *e, fw_span *span)
{
    if (e->has_ended || e->next->len == 0)
        return false;
    unsigned count = e->next->len;
    fw_frame_id child = e->tree->nodes[g_array_index(e->next, strand, 0).node].frame;
    for (unsigned i = 1; i < count; i++)
        if (e->tree->nodes[g_array_index(e->next, strand, i).node].frame != child)
            return false;
    if (!may_be_folded_in(e, e->branches ? span->frame : child))
        return false;

    span->frame = e->branches ? child : span->frame;
    span->folded++;
    for (unsigned i = 0; i < count; i++)
        follow(e, g_array_index(e->next, strand, i), span);
    g_array_remove_range(e->next, 0, count);
    return true;
}

/* `next` holds the strands that leave the root. */
static GArray *run(engine *e, fw_span root)
{
    g_autoptr(GArray) spans = e->spans = g_array_sized_new(FALSE, FALSE, sizeof(fw_span), 2048);
    e->min_value = (root.value + e->rules->beside) * e->rules->min_share;
    bool fits = emit(e, root);
    while (fits && e->pending->len > 0) {
        bundle top = g_array_index(e->pending, bundle, e->pending->len - 1);
        g_array_set_size(e->pending, e->pending->len - 1);
        for (uint32_t i = 0; i < top.count; i++)
            follow(e, g_array_index(e->strands, strand, top.first + i), &top.span);
        g_array_set_size(e->strands, top.first);
        while (e->rules->folds_chains && fold_child(e, &top.span))
            continue;
        fits = emit(e, top.span);
    }
    return fits ? g_steal_pointer(&spans) : NULL;
}

static fw_span root_span(const fw_span_rules *rules)
{
    fw_span root = {.value = rules->totals[FW_ROOT], .self = rules->selves[FW_ROOT]};
    if (rules->total_figures)
        fw_figures_add(rules->total_figures, FW_ROOT, &root.change);
    /* The root's own weight is the padding of --total, which is no change. */
    for (fw_side side = FW_BEFORE; rules->self_figures && side < FW_SIDES; side++) {
        const fw_figures *own = rules->self_figures;
        root.change.weights[side] -= own->weights[side][FW_ROOT];
        root.change.samples[side] -= own->samples[side] ? own->samples[side][FW_ROOT] : 0;
    }
    return root;
}

GArray *fw_spans_of_calls(const fw_span_rules *rules)
{
    double least = (rules->totals[FW_ROOT] + rules->beside) * rules->min_share;
    g_autoptr(fw_pool) pool = fw_pool_new();
    engine e = engine_start(pool, rules, list_branches(pool, rules, MAX(least, G_MINDOUBLE)));
    follow_down(&e, FW_ROOT);
    return run(&e, root_span(rules));
}

GArray *fw_spans_reversed(const fw_span_rules *rules)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    engine e = engine_start(pool, rules, NULL);
    e.figures = rules->self_figures;
    for (fw_node_id node = 1; node < e.tree->count; node++)
        add_next(&e, (strand){node, node, rules->selves[node]});
    return run(&e, root_span(rules));
}

static GArray *run_from_function(engine *e, fw_frame_id function)
{
    const double *totals = e->rules->totals;
    g_autofree bool *under = fw_nodes_under(e->rules->profile, function);
    fw_span root = {.frame = function};
    for (fw_node_id node = 1; node < e->tree->count; node++) {
        if (under[node] && !under[e->tree->nodes[node].parent]) {
            root.value += totals[node];
            follow(e, (strand){node, node, totals[node]}, &root);
            if (e->figures)
                fw_figures_add(e->figures, node, &root.change);
        }
    }
    return run(e, root);
}

GArray *fw_spans_of_callees(const fw_span_rules *rules, fw_frame_id function)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    engine e = engine_start(pool, rules, list_branches(pool, rules, 0));
    return run_from_function(&e, function);
}

GArray *fw_spans_of_callers(const fw_span_rules *rules, fw_frame_id function)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    engine e = engine_start(pool, rules, NULL);
    return run_from_function(&e, function);
}

void fw_spans_flag_frames(const GArray *spans, bool *flags)
{
    for (unsigned i = 0; i < spans->len; i++)
        flags[g_array_index(spans, fw_span, i).frame] = true;
}
