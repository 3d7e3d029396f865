/* PHP's XHProf and Tideways, serialized or as JSON: a map from `caller==>callee` to its costs. */
#include "read/reader/format.h"
#include "read/reader/graph.h"
#include "read/syntax/keys.h"
#include "read/syntax/value.h"

#define CALLS "==>"

static const struct {
    const char *key, *name;
    fw_unit unit;
    fw_role role;
} measures[] = {
    {"wt", "wall", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT},
    {"cpu", "cpu", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT},
    {"ut", "user", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT},
    {"st", "system", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT},
    {"mu", "memory", FW_UNIT_BYTES, FW_ROLE_SIGNED},
    {"pmu", "peak-memory", FW_UNIT_BYTES, FW_ROLE_WEIGHT},
    {"mem.aa", "allocated", FW_UNIT_BYTES, FW_ROLE_WEIGHT},
    {"mem.na", "allocations", FW_UNIT_COUNT, FW_ROLE_WEIGHT},
    {"mem.nf", "frees", FW_UNIT_COUNT, FW_ROLE_WEIGHT},
    {"ct", "calls", FW_UNIT_COUNT, FW_ROLE_CALLS},
};

typedef struct xhprof {
    fw_reader *reader;
    fw_keys *names;
    fw_call_graph graph; /* empty until the first link says which metrics there are */
    fw_track *track;
    double start; /* of the first sample, in microseconds since 1970 */
} xhprof;

/* `fib@2` is `fib` inside itself twice. A query or a URL may follow a `#`, and may be secret. */
static fw_frame_id add_frame(fw_reader *reader, fw_slice name)
{
    fw_slice level = fw_slice_after_last(name, '@');
    if (level.size < name.size && fw_slice_is_digits(level))
        name.size -= level.size + 1;
    if (!reader->settings->event_details)
        name = fw_slice_take_until(&name, "#");
    static const char *const loading[] = {"load::", "eval::", "run_init::", NULL};
    fw_kind kind = fw_slice_any(name, fw_slice_starts, loading) ? FW_KIND_INIT
                   : fw_slice_find(name, "\\")
                       ? FW_KIND_UNKNOWN /* and so grouped by its namespace */
                       : FW_KIND_FUNCTION;
    return fw_reader_frame(reader, (fw_frame_words){name, .kind = kind});
}

static uint32_t function_of(xhprof *x, fw_slice name)
{
    uint32_t function = fw_keys_add(x->names, 0, name);
    fw_call_graph_define(&x->graph, function, add_frame(x->reader, name));
    return function;
}

static void choose_metrics(xhprof *x, fw_value costs)
{
    fw_profile *profile = x->reader->profile;
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        if (i > 0 && fw_value_get(costs, measures[i].key).type == FW_VALUE_NONE)
            continue;
        int column =
            fw_profile_ensure_metric(profile, measures[i].name, measures[i].unit, measures[i].role);
        fw_profile_metric(profile, column)->alias = measures[i].key;
    }
    x->graph = fw_reader_call_graph(x->reader);
}

/* A function's own cost is what goes into it, less what comes out. */
static void add_link(xhprof *x, fw_slice key, fw_value costs)
{
    if (!x->graph.costs)
        choose_metrics(x, costs);
    uint32_t caller =
        fw_slice_find(key, CALLS) ? function_of(x, fw_slice_take_until(&key, CALLS)) : FW_OUTSIDE;
    uint32_t callee = function_of(x, key);
    for (int column = 0; column < x->graph.costs->columns; column++) {
        const fw_metric *metric = fw_profile_metric(x->reader->profile, column);
        double cost = fw_value_number_of(costs, metric->alias);
        cost = metric->role == FW_ROLE_SIGNED
                   ? copysign(fw_reader_weight(x->reader, fabs(cost)), cost)
                   : fw_reader_weight(x->reader, cost);
        cost *= metric->unit == FW_UNIT_NANOSECONDS ? FW_NS_PER_US : 1;
        fw_call_graph_weigh(&x->graph, caller, callee, column, cost);
        *fw_call_graph_self(&x->graph, callee, column) += cost;
        if (caller != FW_OUTSIDE && metric->role != FW_ROLE_CALLS)
            *fw_call_graph_self(&x->graph, caller, column) -= cost;
    }
}

static void unfold(xhprof *x)
{
    for (int column = 0; column < x->graph.costs->columns; column++) {
        bool is_signed = fw_profile_metric(x->reader->profile, column)->role == FW_ROLE_SIGNED;
        for (uint32_t function = 1; !is_signed && function < x->graph.functions->len; function++) {
            double *self = fw_call_graph_self(&x->graph, function, column);
            *self = MAX(*self, 0);
        }
    }
    fw_reader_unfold(x->reader, &x->graph);
}

/* The sampler's map is from a time in seconds to a whole stack. */
static void add_sample(xhprof *x, fw_value time, fw_slice stack)
{
    fw_reader *reader = x->reader;
    fw_profile *profile = reader->profile;
    int column = fw_profile_ensure_metric(profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES);
    fw_node_id node = FW_ROOT;
    for (size_t depth = 1; stack.size > 0 && fw_reader_check_depth(reader, depth); depth++)
        node = fw_tree_child(&profile->tree, node,
                             add_frame(reader, fw_slice_take_until(&stack, CALLS)));
    node = fw_profile_leaf(profile, node);
    fw_tree_add(&profile->tree, column, node, 1);
    x->track = x->track ? x->track : fw_reader_track(reader, "", FW_UNIT_NANOSECONDS);
    double microseconds = round(fw_reader_weight(reader, fw_value_number(time)) * 1e6);
    x->start = x->start > 0 ? x->start : microseconds;
    fw_track_sample(x->track, (microseconds - x->start) * FW_NS_PER_US, 0, node);
    fw_track_weigh(x->track, column, 1);
}

/* XHGui writes a line for each request, with the map as its "profile". */
static void add_run(xhprof *x, fw_value run)
{
    fw_value wrapped = fw_value_get(run, "profile");
    if (wrapped.type >= FW_VALUE_LIST && fw_value_get(wrapped, "ct").type == FW_VALUE_NONE)
        run = wrapped;
    /* Without all of its links, a function would seem to have done its callees' work. */
    if (x->reader->lines.source->truncated && run.type == FW_VALUE_MAP && run.size > 0 &&
        run.items[1].type == FW_VALUE_MAP)
        return;
    FW_VALUE_EACH_PAIR (run, entry) {
        bool has_samples = !x->graph.costs && x->reader->profile->tree.columns > 0;
        if (!fw_reader_check_size(x->reader))
            return;
        if (entry[1].type == FW_VALUE_MAP && !has_samples)
            add_link(x, fw_value_text(entry[0]), entry[1]);
        else if (entry[1].type == FW_VALUE_TEXT && !x->graph.costs)
            add_sample(x, entry[0], fw_value_text(entry[1]));
        else
            fw_log_repair(x->reader->log, 1, "an entry of another kind than the first is left out");
    }
}

static bool starts_profile(fw_slice line)
{
    if (fw_slice_strip_prefix(&line, "a:"))
        return fw_slice_is_digits(fw_slice_take_until(&line, ":{")) &&
               (fw_slice_is(line, "}") || fw_slice_find(line, "s:2:\"ct\";") ||
                fw_slice_find(line, ":\"main()"));
    return fw_slice_is(fw_slice_trim(fw_slice_take_until(&line, "\"")), "{") &&
           fw_slice_is_digits(fw_slice_take_until(&line, ".")) && fw_slice_find(line, "\"main()");
}

/* PHP's warnings may stand above it. */
static const char *find_start(fw_slice head)
{
    enum {
        FIRST_ENTRIES = 2048
    };
    fw_slice text = head = fw_slice_head(head, FW_FIRST_LOOK);
    for (fw_slice line; fw_slice_next_line(&text, &line);) {
        line = fw_slice_trim(line);
        if ((fw_slice_starts(line, "a:") || fw_slice_starts(line, "{")) &&
            starts_profile(
                fw_slice_head(fw_slice_between(line.data, fw_slice_end(head)), FIRST_ENTRIES)))
            return line.data;
    }
    return NULL;
}

static void read_xhprof(fw_reader *reader)
{
    fw_source *source = reader->lines.source;
    xhprof x = {reader, .names = fw_keys_new(reader->pool)};
    const char *start =
        fw_reader_is_at_json(reader) ? NULL : find_start(fw_source_buffered(source));
    fw_source_consume(source, start ? (size_t)(start - fw_source_buffered(source).data) : 0);
    bool is_json = fw_reader_is_at_json(reader);
    while (fw_value_follows(source) &&
           fw_slice_starts(fw_source_buffered(source), is_json ? "{" : "a")) {
        g_autoptr(fw_pool) pool = fw_pool_new();
        add_run(&x, is_json ? fw_value_read_json(pool, source) : fw_value_read_php(pool, source));
    }
    fw_value_expect_end(source);
    if (x.graph.costs)
        unfold(&x);
}

static fw_recognition probe(fw_head head)
{
    return find_start(head.bytes) ? FW_YES : FW_NO;
}

static const char *const marks[] = {"*.ct *.wt", "profile.*.ct profile.*.wt", NULL};

const fw_format fw_format_xhprof = {"xhprof", read_xhprof, probe, .json_marks = marks};
