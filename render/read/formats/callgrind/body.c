#include "read/formats/callgrind/body.h"

#include "read/formats/callgrind/costs.h"
#include "read/formats/callgrind/frame.h"
#include "read/formats/callgrind/lines.h"
#include "read/formats/callgrind/xdebug.h"
#include "read/reader/graph.h"

#define NO_FUNCTION UINT32_MAX

/* What the lines so far have said about the next line of costs. */
typedef struct context {
    fw_callgrind_name object, file;
    fw_callgrind_name source; /* the file, or that of code inlined from another */
    uint32_t function;
    fw_callgrind_key callee; /* its object and file are 0 unless given */
    bool has_costs;          /* since the function was named */
    bool is_in_call;
    double calls;
} context;

struct fw_callgrind_body {
    fw_callgrind_header *header;
    fw_callgrind_names *names;
    /* The graph is always built, since Xdebug's order may fail on the last line. */
    fw_call_graph graph;
    fw_callgrind_functions functions;
    fw_xdebug *xdebug;         /* NULL unless every block so far may be a single call */
    fw_callgrind_lines *lines; /* NULL unless they are kept */
    context at;
    fw_callgrind_costs costs;
    bool has_calls;
};

fw_callgrind_body *fw_callgrind_body_new(fw_callgrind_header *header)
{
    return FW_POOL_NEW(
        header->reader->pool, fw_callgrind_body, .header = header,
        .names = fw_callgrind_names_new(header->reader),
        .graph = fw_call_graph_empty(header->reader->pool),
        .functions = fw_callgrind_functions_empty(header->reader->pool),
        .lines = fw_reader_keeps_lines(header->reader) ? fw_callgrind_lines_new(header) : NULL,
        .at.function = NO_FUNCTION);
}

void fw_callgrind_body_restart(fw_callgrind_body *body)
{
    fw_callgrind_names_forget_ids(body->names);
    body->at = (context){.function = NO_FUNCTION};
}

bool fw_callgrind_body_is_in_call(const fw_callgrind_body *body)
{
    return body->at.is_in_call;
}

static bool settle_events(fw_callgrind_body *body)
{
    const fw_callgrind_header *header = body->header;
    if (!fw_callgrind_header_settle(body->header))
        return false;
    fw_tree *costs = body->graph.costs;
    while (costs->columns < fw_profile_metric_count(header->reader->profile))
        fw_tree_add_column(costs);

    if (header->creator != FW_CALLGRIND_BY_XDEBUG || costs->columns > FW_XDEBUG_COLUMNS)
        body->xdebug = NULL;
    else if (body->graph.functions->len == 0 && !body->xdebug)
        body->xdebug = fw_xdebug_new(header->reader);
    return true;
}

static void enter_function(fw_callgrind_body *body, fw_callgrind_name name)
{
    context *at = &body->at;
    fw_callgrind_key key = {body->header->thread, at->object, at->file, name};
    *at = (context){at->object, at->file, at->file, .function = NO_FUNCTION};
    if (settle_events(body))
        at->function = fw_callgrind_functions_add(&body->functions, &body->graph, key);
}

/* The first costs in a block are what make it a call: a file may be cut before them. */
static void start_xdebug_call(fw_callgrind_body *body)
{
    if (body->at.has_costs)
        return;
    fw_callgrind_function *function =
        fw_callgrind_functions_get(&body->functions, body->at.function);
    fw_callgrind_frame_ensure(body->header, body->names, function);
    fw_xdebug_start(body->xdebug, function->frame, function->key.name);
    fw_xdebug_spend(body->xdebug, body->header->calls, 1);
}

static void add_costs(fw_callgrind_body *body, fw_node_id row)
{
    for (int i = 0; i < body->costs.count; i++)
        fw_tree_add(body->graph.costs, body->header->events[i].column, row, body->costs.values[i]);
}

static void add_own_costs(fw_callgrind_body *body)
{
    const fw_callgrind_costs *costs = &body->costs;
    fw_callgrind_function *function =
        fw_callgrind_functions_get(&body->functions, body->at.function);
    if (function->line == 0 && body->header->creator == FW_CALLGRIND_BY_XDEBUG)
        function->line = fw_callgrind_line(costs);
    if (body->lines)
        fw_callgrind_lines_add(body->lines, body->at.function, body->at.source, costs);
    add_costs(body, fw_call_graph_get(&body->graph, body->at.function)->row);

    if (!body->xdebug)
        return;
    start_xdebug_call(body);
    for (int i = 0; i < costs->count; i++)
        fw_xdebug_spend(body->xdebug, body->header->events[i].column, costs->values[i]);
}

static void add_call(fw_callgrind_body *body, fw_callgrind_key key)
{
    const context *at = &body->at;
    key.thread = body->header->thread;
    key.object = key.object ? key.object : at->object;
    key.file = key.file ? key.file : at->source;

    fw_call_graph *graph = &body->graph;
    uint32_t callee = fw_callgrind_functions_add(&body->functions, graph, key);
    fw_node_id link = fw_call_graph_link(graph, at->function, callee);
    add_costs(body, link);
    if (body->lines)
        fw_callgrind_lines_add_call(body->lines, at->function, callee, at->source, &body->costs);
    fw_tree_add(graph->costs, body->header->calls, link, at->calls);
    fw_tree_add(graph->costs, body->header->calls, fw_call_graph_get(graph, callee)->row,
                at->calls);
    body->has_calls |= at->calls > 0;

    if (at->calls != 1)
        body->xdebug = NULL;
    if (body->xdebug) {
        start_xdebug_call(body);
        fw_xdebug_add_callee(body->xdebug, key.name);
    }
}

static bool read_costs(fw_callgrind_body *body, fw_slice line)
{
    context *at = &body->at;
    fw_callgrind_key callee = at->callee;
    bool is_call = at->is_in_call;
    if (is_call) {
        at->callee = (fw_callgrind_key){.name = callee.name};
        at->is_in_call = false;
    }
    if (at->function == NO_FUNCTION || (body->header->new_events && !settle_events(body)) ||
        !fw_callgrind_costs_parse(&body->costs, body->header, line))
        return false;

    if (is_call)
        add_call(body, callee);
    else
        add_own_costs(body);
    at->has_costs = true;
    return true;
}

/* Even after a malformed line, the next costs are a call's and not the function's own. */
static bool read_calls(fw_callgrind_body *body, fw_slice value)
{
    value = fw_slice_trim(value);
    double count = 0;
    bool is_valid = fw_callgrind_take_number(&value, &count);
    body->at.calls = is_valid ? count : 0;
    body->at.is_in_call = true;
    return is_valid;
}

static bool read_name(fw_callgrind_body *body, fw_slice line)
{
    fw_callgrind_names *names = body->names;
    context *at = &body->at;
    if (fw_slice_strip_prefix(&line, "fn="))
        enter_function(body, fw_callgrind_names_read(names, FW_CALLGRIND_FUNCTIONS, line));
    else if (fw_slice_strip_prefix(&line, "fl="))
        at->file = at->source = fw_callgrind_names_read(names, FW_CALLGRIND_FILES, line);
    else if (fw_slice_strip_prefix(&line, "cfn="))
        at->callee.name = fw_callgrind_names_read(names, FW_CALLGRIND_FUNCTIONS, line);
    else if (fw_slice_strip_prefix(&line, "cfl=") || fw_slice_strip_prefix(&line, "cfi="))
        at->callee.file = fw_callgrind_names_read(names, FW_CALLGRIND_FILES, line);
    else if (fw_slice_strip_prefix(&line, "fi=") || fw_slice_strip_prefix(&line, "fe="))
        at->source = fw_callgrind_names_read(names, FW_CALLGRIND_FILES, line);
    else if (fw_slice_strip_prefix(&line, "ob="))
        at->object = fw_callgrind_names_read(names, FW_CALLGRIND_OBJECTS, line);
    else if (fw_slice_strip_prefix(&line, "cob="))
        at->callee.object = fw_callgrind_names_read(names, FW_CALLGRIND_OBJECTS, line);
    else
        return false;
    return true;
}

/* Jumps cost nothing, but their lines may give ids. */
static bool read_jump(fw_callgrind_body *body, fw_slice line)
{
    if (fw_slice_strip_prefix(&line, "jfi="))
        fw_callgrind_names_read(body->names, FW_CALLGRIND_FILES, line);
    else if (fw_slice_strip_prefix(&line, "jfn="))
        fw_callgrind_names_read(body->names, FW_CALLGRIND_FUNCTIONS, line);
    else
        return fw_slice_starts(line, "jump=") || fw_slice_starts(line, "jcnd=");
    return true;
}

bool fw_callgrind_body_read(fw_callgrind_body *body, fw_slice line)
{
    if (fw_callgrind_starts_costs(line.data[0]))
        return read_costs(body, line);
    if (fw_slice_strip_prefix(&line, "calls="))
        return read_calls(body, line);
    return read_name(body, line) || read_jump(body, line);
}

/* As in the difference of two runs that cg_diff writes. */
static void mark_signed_metrics(fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    for (int column = 0; column < tree->columns; column++)
        for (fw_node_id node = 1; node < tree->count; node++)
            if (tree->self[column][node] < 0)
                fw_profile_metric(profile, column)->role = FW_ROLE_SIGNED;
}

static fw_frame_id thread_frame(fw_reader *reader, uint32_t thread)
{
    if (thread == 0)
        return FW_ROOT_FRAME;
    g_autofree char *name = g_strdup_printf("Thread %u", thread);
    return fw_reader_thread_frame(reader, fw_slice_of(name), (fw_slice){0});
}

static void unfold(fw_callgrind_body *body)
{
    fw_reader *reader = body->header->reader;
    for (uint32_t i = 0; i < body->functions.list->len; i++) {
        fw_callgrind_function *function = fw_callgrind_functions_get(&body->functions, i);
        fw_callgrind_frame_ensure(body->header, body->names, function);
        fw_call_graph_get(&body->graph, i)->frame = function->frame;
        fw_call_graph_get(&body->graph, i)->thread = thread_frame(reader, function->key.thread);
    }
    fw_reader_unfold(reader, &body->graph);
}

void fw_callgrind_body_finish(fw_callgrind_body *body, bool is_cut)
{
    const fw_callgrind_header *header = body->header;
    fw_reader *reader = header->reader;
    if (reader->log->error || body->graph.functions->len == 0)
        return;
    bool is_exact = body->xdebug && fw_xdebug_finish(body->xdebug, is_cut);
    if (reader->log->error)
        return;
    if (!is_exact) {
        unfold(body);
        mark_signed_metrics(reader->profile);
    }
    if (body->lines)
        fw_callgrind_lines_share(body->lines, &body->functions, body->names);
    if (is_exact || body->has_calls)
        return;
    fw_profile_drop_metric(reader->profile, header->calls);
    if (reader->line_shares && header->calls < reader->line_shares->own->columns)
        fw_tree_drop_column(reader->line_shares->own, header->calls);
}
