#include "model/call_graph/dag.h"

typedef enum progress {
    UNSEEN,
    OPEN,
    DONE,
} progress;

/* A way on for the walk. Those that start it have the number after the last function as caller. */
typedef struct way {
    fw_call_link link;
    bool is_last_resort;
    double cost;
} way;

typedef struct visit {
    uint32_t next; /* its first way that has not been taken */
    uint32_t from;
    progress progress;
} visit;

static int compare_ways(gconstpointer first, gconstpointer second)
{
    const way *a = first;
    const way *b = second;
    if (a->link.caller != b->link.caller)
        return a->link.caller < b->link.caller ? -1 : 1;
    if (a->is_last_resort != b->is_last_resort)
        return a->is_last_resort ? 1 : -1;
    return (a->cost < b->cost) - (a->cost > b->cost);
}

/* By caller, in the order to take them. A start that has a caller is needed only within a cycle. */
static GArray *list_ways(const fw_call_graph *graph)
{
    const fw_tree *costs = graph->costs;
    uint32_t count = graph->functions->len;
    GArray *ways = g_array_sized_new(FALSE, FALSE, sizeof(way), costs->count);
    way *starts = (way *)g_array_set_size(ways, count)->data;
    for (fw_node_id row = 1; row < costs->count; row++) {
        fw_node node = costs->nodes[row];
        double cost = costs->self[0][row];
        if (node.parent == FW_ROOT) {
            starts[node.frame] = (way){{count, node.frame, row}, .cost = cost};
            continue;
        }
        way call = {{costs->nodes[node.parent].frame, node.frame, row}, .cost = cost};
        g_array_append_val(ways, call); /* within its capacity, so `starts` stays */
        if (call.link.caller != call.link.callee) {
            starts[call.link.caller].cost += cost;
            starts[call.link.callee].is_last_resort = true;
        }
    }
    g_array_sort(ways, compare_ways); /* which is stable */
    return ways;
}

/* Fills `order`, and returns the links that close no cycle. */
static GArray *walk(const GArray *ways, uint32_t count, uint32_t *order)
{
    const way *all = (const way *)ways->data;
    g_autofree visit *visits = g_new0(visit, count + 1);
    for (uint32_t at = ways->len; at-- > 0;)
        visits[all[at].link.caller].next = at;

    GArray *kept = g_array_new(FALSE, FALSE, sizeof(fw_call_link));
    for (uint32_t current = count, left = count; left > 0;) {
        visit *here = &visits[current];
        if (here->next == ways->len || all[here->next].link.caller != current) {
            here->progress = DONE;
            order[--left] = current;
            current = here->from;
            continue;
        }
        fw_call_link link = all[here->next++].link;
        visit *there = &visits[link.callee];
        if (there->progress != OPEN && current != count)
            g_array_append_val(kept, link);
        if (there->progress == UNSEEN) {
            *there = (visit){there->next, current, OPEN};
            current = link.callee;
        }
    }
    return kept;
}

fw_call_dag fw_call_dag_of(const fw_call_graph *graph)
{
    uint32_t count = graph->functions->len;
    g_autoptr(GArray) ways = list_ways(graph);
    uint32_t *order = g_new(uint32_t, count);
    g_autoptr(GArray) kept = walk(ways, count, order);
    const fw_call_link *links = (const fw_call_link *)kept->data;

    fw_call_dag dag = {
        .order = order,
        .links = g_new(fw_call_link, kept->len),
        .first = g_new0(uint32_t, count + 1),
        .is_tree = count + kept->len == ways->len,
    };
    for (uint32_t i = 0; i < kept->len; i++)
        dag.is_tree &= ++dag.first[links[i].callee] == 1;
    for (uint32_t function = 1; function <= count; function++)
        dag.first[function] += dag.first[function - 1];
    for (uint32_t i = kept->len; i-- > 0;)
        dag.links[--dag.first[links[i].callee]] = links[i];
    return dag;
}

void fw_call_dag_clear(fw_call_dag *dag)
{
    g_free(dag->order);
    g_free(dag->links);
    g_free(dag->first);
}
