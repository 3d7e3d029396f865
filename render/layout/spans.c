#include "layout/spans.h"

#include "model/costs.h"
#include "model/walk.h"

/* Weight that passes through one node. A span is a bundle of strands whose nodes share a frame. */
typedef struct strand {
    fw_node_id node;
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
    double *totals; /* both NULL when walking towards the callers */
    fw_link *links;
    double min_value;

    GArray *spans;
    GArray *pending; /* bundle: a stack, with the leftmost on top */
    GArray *strands; /* of the pending bundles, in the same order */

    /* For one expansion */
    GArray *next;       /* strand */
    GArray *children;   /* bundle */
    uint32_t *child_of; /* per frame: 1 + its position in `children`, or 0 */
} engine;

static void engine_clear(engine *e)
{
    g_free(e->totals);
    g_free(e->links);
    g_array_unref(e->pending);
    g_array_unref(e->strands);
    g_array_unref(e->next);
    g_array_unref(e->children);
    g_free(e->child_of);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(engine, engine_clear)

static engine engine_start(const fw_span_rules *rules, bool towards_callees)
{
    const fw_tree *tree = &rules->profile->tree;
    return (engine){
        .rules = rules,
        .tree = tree,
        .totals = towards_callees ? fw_tree_totals(tree, rules->column) : NULL,
        .links = towards_callees ? fw_tree_links(tree) : NULL,
        .spans = g_array_new(FALSE, FALSE, sizeof(fw_span)),
        .pending = g_array_new(FALSE, FALSE, sizeof(bundle)),
        .strands = g_array_new(FALSE, FALSE, sizeof(strand)),
        .next = g_array_new(FALSE, FALSE, sizeof(strand)),
        .children = g_array_new(FALSE, FALSE, sizeof(bundle)),
        .child_of = g_new0(uint32_t, fw_frames_count(&rules->profile->frames)),
    };
}

static void add_next(engine *e, fw_node_id node, double weight)
{
    strand next = {node, weight};
    if (weight > 0)
        g_array_append_val(e->next, next);
}

static void follow(engine *e, strand from)
{
    if (e->links)
        for (fw_node_id child = e->links[from.node].first_child; child != FW_ROOT;
             child = e->links[child].next_sibling)
            add_next(e, child, e->totals[child]);
    else if (e->tree->nodes[from.node].parent != FW_ROOT)
        add_next(e, e->tree->nodes[from.node].parent, from.weight);
}

static bundle *child_for(const engine *e, strand next)
{
    return &g_array_index(e->children, bundle, e->child_of[e->tree->nodes[next.node].frame] - 1);
}

static void group_by_frame(engine *e)
{
    for (unsigned i = 0; i < e->next->len; i++) {
        strand next = g_array_index(e->next, strand, i);
        bundle fresh = {.span.frame = e->tree->nodes[next.node].frame};
        if (e->child_of[fresh.span.frame] == 0)
            e->child_of[fresh.span.frame] = g_array_append_val(e->children, fresh)->len;
        child_for(e, next)->span.value += next.weight;
        child_for(e, next)->count++;
    }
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

static void place_children(engine *e, uint32_t position)
{
    fw_span *parent = &g_array_index(e->spans, fw_span, position);
    g_array_sort_with_data(e->children, compare_children, e);

    double start = parent->start;
    for (unsigned i = 0; i < e->children->len; i++) {
        bundle *child = &g_array_index(e->children, bundle, i);
        child->span.start = start;
        child->span.depth = parent->depth + 1;
        child->span.parent = position;
        start += child->span.value;
        e->child_of[child->span.frame] = i + 1;

        bool is_wide = child->span.value >= e->min_value;
        child->is_drawn = is_wide && child->span.depth <= e->rules->max_depth;
        parent->is_cut |= is_wide && !child->is_drawn;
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

/* Adds `span`, and makes pending children of the strands in `next`. */
static void emit(engine *e, fw_span span)
{
    g_array_append_val(e->spans, span);
    group_by_frame(e);
    place_children(e, e->spans->len - 1);
    push_children(e);

    for (unsigned i = 0; i < e->children->len; i++)
        e->child_of[g_array_index(e->children, bundle, i).span.frame] = 0;
    g_array_set_size(e->children, 0);
    g_array_set_size(e->next, 0);
}

/* `next` holds the strands that leave the root. */
static GArray *run(engine *e, fw_frame_id root, double value)
{
    e->min_value = value * e->rules->min_share;
    emit(e, (fw_span){.frame = root, .value = value});
    while (e->pending->len > 0) {
        bundle top = g_array_index(e->pending, bundle, e->pending->len - 1);
        g_array_set_size(e->pending, e->pending->len - 1);
        for (uint32_t i = 0; i < top.count; i++)
            follow(e, g_array_index(e->strands, strand, top.first + i));
        g_array_set_size(e->strands, top.first);
        emit(e, top.span);
    }
    return e->spans;
}

GArray *fw_spans_of_calls(const fw_span_rules *rules)
{
    g_auto(engine) e = engine_start(rules, true);
    follow(&e, (strand){FW_ROOT, e.totals[FW_ROOT]});
    return run(&e, FW_ROOT_FRAME, e.totals[FW_ROOT]);
}

GArray *fw_spans_reversed(const fw_span_rules *rules)
{
    g_auto(engine) e = engine_start(rules, false);
    for (fw_node_id node = 1; node < e.tree->count; node++)
        add_next(&e, node, e.tree->self[rules->column][node]);
    return run(&e, FW_ROOT_FRAME, fw_tree_total(e.tree, rules->column));
}

static GArray *run_from_function(engine *e, fw_frame_id function, const double *totals)
{
    g_autofree bool *under = fw_nodes_under(e->rules->profile, function);
    double value = 0;
    for (fw_node_id node = 1; node < e->tree->count; node++) {
        if (under[node] && !under[e->tree->nodes[node].parent]) {
            value += totals[node];
            follow(e, (strand){node, totals[node]});
        }
    }
    return run(e, function, value);
}

GArray *fw_spans_of_callees(const fw_span_rules *rules, fw_frame_id function)
{
    g_auto(engine) e = engine_start(rules, true);
    return run_from_function(&e, function, e.totals);
}

GArray *fw_spans_of_callers(const fw_span_rules *rules, fw_frame_id function)
{
    g_auto(engine) e = engine_start(rules, false);
    g_autofree double *totals = fw_tree_totals(e.tree, rules->column);
    return run_from_function(&e, function, totals);
}
