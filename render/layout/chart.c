#include "layout/chart.h"

#include "base/error.h"
#include "model/calls.h"

#include <math.h>

/* The thread frame that all calls are in, or NULL. */
static const fw_frame *common_thread(const fw_chart *chart, const GArray *chains)
{
    const fw_call_chain *all = (const fw_call_chain *)chains->data;
    fw_node_id first = all[0].outermost;
    for (unsigned i = 0; i < chains->len; i++)
        if (chart->ancestry->depths[all[i].outermost] == 1 && all[i].outermost != first)
            return NULL;
    const fw_frame *frame =
        fw_profile_frame(chart->profile, chart->profile->tree.nodes[first].frame);
    return frame->kind == FW_KIND_THREAD ? frame : NULL;
}

static void add_lane(fw_chart *chart, const fw_track *track)
{
    const fw_ancestry *ancestry = chart->ancestry;
    g_autoptr(GArray) chains = fw_track_calls(chart->profile, track, ancestry, FW_PAUSES_KEPT);
    if (chains->len == 0)
        return;
    const fw_frame *thread = common_thread(chart, chains);
    fw_lane lane = {
        .name = thread         ? thread->name
                : *track->name ? track->name
                               : "all",
        .depth = thread != NULL,
    };

    fw_call_chain *all = (fw_call_chain *)chains->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < chains->len; i++) {
        fw_call_chain chain = all[i];
        uint32_t depth = ancestry->depths[chain.outermost];
        lane.busy += depth == 1 ? chain.duration : 0;
        if (depth == lane.depth)
            chain.outermost = fw_call_chain_next(&chain, ancestry, chain.outermost);
        if (chain.outermost != FW_ROOT && chain.duration > 0)
            all[kept++] = chain;
    }
    if (kept == 0)
        return;
    lane.chains = g_array_ref(g_array_set_size(chains, kept));
    g_array_append_val(chart->lanes, lane);
}

static int busiest_first(gconstpointer left, gconstpointer right)
{
    const fw_lane *a = left;
    const fw_lane *b = right;
    return a->busy != b->busy ? (a->busy > b->busy ? -1 : 1) : strcmp(a->name, b->name);
}

static void clear_lane(gpointer lane)
{
    g_array_unref(((fw_lane *)lane)->chains);
}

static void add_lanes(fw_chart *chart)
{
    const GPtrArray *tracks = chart->profile->tracks;
    double end = -INFINITY;
    for (unsigned i = 0; i < tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(tracks, i);
        if (track->steps->len == 0)
            continue;
        chart->start = MIN(chart->start, g_array_index(track->steps, fw_step, 0).time);
        end = MAX(end, g_array_index(track->steps, fw_step, track->steps->len - 1).time);
        add_lane(chart, track);
    }
    chart->length = end - chart->start;
    g_array_sort(chart->lanes, busiest_first);
}

fw_chart *fw_chart_new(fw_pool *pool, const fw_selection *selection, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    fw_unit unit = FW_UNIT_COUNT;
    if (!fw_profile_clock(profile, "--view chart", &unit, error))
        return NULL;

    const char *label =
        selection->metric.unit == FW_UNIT_COUNT ? selection->metric.label : "samples";
    fw_chart *chart = FW_POOL_NEW(
        pool, fw_chart, .profile = profile, .lanes = fw_pool_array(pool, sizeof(fw_lane)),
        .ancestry = fw_ancestry_new(pool, &profile->tree),
        .clock = {"", "", unit == FW_UNIT_COUNT ? label : "", .unit = unit}, .start = INFINITY);
    g_array_set_clear_func(chart->lanes, clear_lane);
    add_lanes(chart);
    double padding = profile->tree.self[selection->column][FW_ROOT]; /* from --total */
    if (padding > 0 && unit == selection->metric.unit)
        chart->length = MAX(chart->length, selection->total + padding);
    if (chart->lanes->len > 0 && chart->length > 0 && isfinite(chart->length))
        return chart;
    fw_fail(error, FW_ERROR_INPUT,
            "no call takes any time, so there is no chart; try --view flame");
    return NULL;
}

typedef struct placing {
    GArray *spans;
    GArray *open;   /* uint32_t: the position of the span at each depth down to the last one */
    double least;   /* the shortest call that is drawn on its own */
    double longest; /* of the short calls in the last span; 0 if that is no such span */
} placing;

/* Short calls that follow closely share a span, which has the frame of the longest. */
static void add_short(placing *p, fw_span span)
{
    fw_span *last = &g_array_index(p->spans, fw_span, p->spans->len - 1);
    if (p->longest == 0 || last->parent != span.parent ||
        span.start - (last->start + last->value) >= p->least) {
        g_array_append_val(p->spans, span);
        p->longest = span.value;
        return;
    }
    last->frame = span.value > p->longest ? span.frame : last->frame;
    last->value = span.start + span.value - last->start;
    last->joined++;
    p->longest = MAX(p->longest, span.value);
}

/* Returns whether its callees are to be placed too. */
static bool place(placing *p, fw_span span, uint32_t max_depth)
{
    if (span.depth > p->open->len) /* its caller is short, or cut */
        return false;
    g_array_set_size(p->open, span.depth);
    span.parent = g_array_index(p->open, uint32_t, span.depth - 1);
    if (span.depth > max_depth) {
        g_array_index(p->spans, fw_span, span.parent).is_cut |= span.value >= p->least;
        return false;
    }
    if (span.value < p->least) {
        add_short(p, span);
        return false;
    }
    g_array_append_val(p->open, p->spans->len);
    g_array_append_val(p->spans, span);
    p->longest = 0;
    return true;
}

GArray *fw_spans_of_lane(const fw_chart *chart, const fw_lane *lane, const fw_span_rules *rules)
{
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(fw_span));
    g_autoptr(GArray) open = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1);
    placing p = {spans, open, .least = chart->length * rules->min_share};
    g_array_append_vals(spans, &(fw_span){.value = chart->length}, 1);
    for (unsigned i = 0; i < lane->chains->len; i++) {
        const fw_call_chain *chain = &g_array_index(lane->chains, fw_call_chain, i);
        fw_span span = {.start = chain->start - chart->start, .value = chain->duration};
        for (fw_node_id node = chain->outermost; node != FW_ROOT;
             node = fw_call_chain_next(chain, chart->ancestry, node)) {
            span.frame = chart->profile->tree.nodes[node].frame;
            span.depth = chart->ancestry->depths[node] - lane->depth;
            if (!place(&p, span, rules->max_depth))
                break;
        }
        if (rules->max_spans && spans->len > rules->max_spans)
            return NULL;
    }
    return g_steal_pointer(&spans);
}
