#include "model/call_graph/paths.h"

#include "base/limits.h"

#include <math.h>

static const double FIRST_THRESHOLD = 1e-6;

/*
 * How many fractions may be kept, and how many worked out, beyond the one for each function and
 * link that even the coarsest result needs.
 */
enum {
    MOST_KEPT = 1 << 21,
    MOST_TRIED = 1 << 25,
};

typedef struct range {
    uint32_t first, end;
} range;

typedef struct search {
    const fw_call_graph *graph;
    const fw_call_dag *dag;
    size_t columns;
    double *shares; /* [link][column]: how much of its callee the link accounts for */
    double *sizes;  /* [function][column]: its part of the whole, with its callees' */
    range *ranges;  /* per function: its paths */

    double threshold;
    size_t kept, tried;
    fw_call_paths found;
} search;

typedef struct pool {
    uint32_t members;
    uint32_t parent;
    double fractions[FW_MAX_METRICS];
} pool;

static void share_out(search *s, uint32_t function, size_t column)
{
    const double *costs = s->graph->costs->self[column];
    range links = {s->dag->first[function], s->dag->first[function + 1]};
    double sum = 0;
    for (uint32_t i = links.first; i < links.end; i++)
        sum += fabs(costs[s->dag->links[i].row]);

    double size = s->sizes[function * s->columns + column];
    for (uint32_t i = links.first; i < links.end; i++) {
        fw_call_link link = s->dag->links[i];
        double share = sum > 0 ? fabs(costs[link.row]) / sum : 1.0 / (links.end - links.first);
        s->shares[i * s->columns + column] = share;
        s->sizes[link.caller * s->columns + column] += share * size;
    }
}

static void measure(search *s, size_t column)
{
    const double *costs = s->graph->costs->self[column];
    uint32_t count = s->graph->functions->len;
    double total = 0;
    for (uint32_t function = 0; function < count; function++)
        total += fabs(costs[fw_call_graph_get(s->graph, function)->row]);

    for (uint32_t i = count; i-- > 0 && total > 0;) {
        uint32_t function = s->dag->order[i];
        double own = fabs(costs[fw_call_graph_get(s->graph, function)->row]);
        s->sizes[function * s->columns + column] += own / total;
        share_out(s, function, column);
    }
}

static uint32_t common_ancestor(const GArray *paths, uint32_t a, uint32_t b)
{
    const fw_call_path *all = (const fw_call_path *)paths->data;
    uint32_t deep = all[a].depth > all[b].depth ? a : b;
    uint32_t other = deep == a ? b : a;
    while (all[deep].depth > all[other].depth) {
        bool overshoots = all[all[deep].shortcut].depth < all[other].depth;
        deep = overshoots ? all[deep].parent : all[deep].shortcut;
    }
    while (deep != other) {
        bool may_overshoot = all[deep].shortcut == all[other].shortcut;
        deep = may_overshoot ? all[deep].parent : all[deep].shortcut;
        other = may_overshoot ? all[other].parent : all[other].shortcut;
    }
    return deep;
}

static void add_path(search *s, fw_call_path path, const double *fractions)
{
    /* Two shortcuts of equal length in a row make one of twice that, as in a skew binary number. */
    const fw_call_path *all = (const fw_call_path *)s->found.paths->data;
    const fw_call_path *parent = &all[path.parent];
    const fw_call_path *middle = &all[parent->shortcut];
    bool joins = parent->depth - middle->depth == middle->depth - all[middle->shortcut].depth;
    path.shortcut = joins ? middle->shortcut : path.parent;
    path.depth = parent->depth + 1;

    g_array_append_val(s->found.paths, path);
    g_array_append_vals(s->found.fractions, fractions, s->columns);
}

static void extend(search *s, uint32_t parent, uint32_t link, pool *small)
{
    uint32_t function = s->dag->links[link].callee;
    const double *above = &g_array_index(s->found.fractions, double, parent * s->columns);
    double fractions[FW_MAX_METRICS];
    double size = 0;
    for (size_t column = 0; column < s->columns; column++) {
        fractions[column] = above[column] * s->shares[link * s->columns + column];
        size = MAX(size, fractions[column] * s->sizes[function * s->columns + column]);
    }

    if (size >= s->threshold) {
        add_path(s, (fw_call_path){parent, .function = function}, fractions);
    } else if (size > 0) {
        small->parent =
            small->members++ == 0 ? parent : common_ancestor(s->found.paths, small->parent, parent);
        for (size_t column = 0; column < s->columns; column++)
            small->fractions[column] += fractions[column];
    }
}

/* Finds the paths that end in `function`, given those of its callers. False if too many. */
static bool reach(search *s, uint32_t function)
{
    range links = {s->dag->first[function], s->dag->first[function + 1]};
    uint32_t first = s->found.paths->len;
    bool is_root = links.first == links.end;
    pool small;
    small.members = is_root;
    small.parent = 0;
    for (size_t column = 0; column < s->columns; column++)
        small.fractions[column] = is_root;

    for (uint32_t link = links.first; link < links.end; link++) {
        range callers = s->ranges[s->dag->links[link].caller];
        for (uint32_t parent = callers.first; parent < callers.end; parent++) {
            s->tried += parent > callers.first ? s->columns : 0;
            extend(s, parent, link, &small);
        }
        if (s->tried > MOST_TRIED)
            return false;
    }
    if (small.members > 0)
        add_path(s, (fw_call_path){small.parent, function, .is_pool = small.members > 1},
                 small.fractions);

    s->ranges[function] = (range){first, s->found.paths->len};
    s->kept += (MAX(s->found.paths->len - first, 1) - 1) * s->columns;
    return s->kept <= MOST_KEPT;
}

static bool reach_all(search *s)
{
    g_array_set_size(s->found.paths, 1);
    g_array_set_size(s->found.fractions, s->columns);
    s->kept = s->tried = 0;
    for (uint32_t i = 0; i < s->graph->functions->len; i++)
        if (!reach(s, s->dag->order[i]))
            return false;
    return true;
}

fw_call_paths fw_call_paths_of(const fw_call_graph *graph, const fw_call_dag *dag)
{
    size_t count = graph->functions->len;
    size_t columns = (size_t)graph->costs->columns;
    g_autofree double *shares = g_new0(double, dag->first[count] * columns);
    g_autofree double *sizes = g_new0(double, (count * columns));
    g_autofree range *ranges = g_new0(range, count);
    search s = {graph, dag, columns, shares, sizes, ranges, .threshold = FIRST_THRESHOLD};
    s.found.paths = g_array_new(FALSE, TRUE, sizeof(fw_call_path));
    s.found.fractions = g_array_new(FALSE, TRUE, sizeof(double));

    for (size_t column = 0; column < columns; column++)
        measure(&s, column);
    /* This ends: above a threshold of 1, each function has only its pool. */
    while (!reach_all(&s))
        s.threshold *= 4;
    return s.found;
}

void fw_call_paths_clear(fw_call_paths *paths)
{
    g_array_unref(paths->paths);
    g_array_unref(paths->fractions);
}
