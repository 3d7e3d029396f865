/*
 * An event follows those nested in it, and only it says what its id stands for. So inclusive times
 * gather in a draft, a tree of ids, from which self times are worked out at the end.
 */
#include "base/printable.h"
#include "read/formats/cfengine/frame.h"
#include "read/formats/cfengine/shapes.h"
#include "read/reader/returns.h"

#include <math.h>

/* The draft's columns. */
enum {
    ELAPSED,
    EVENTS,
    PENDING, /* the time of its children's events since its own last one */
    OWN,     /* the sum of its evaluations' own times */
    SELF,    /* what it has added to the profile */
    COLUMNS,
};

/* One event, for the track. */
typedef struct evaluation {
    fw_node_id node; /* of the draft */
    double own_time;
} evaluation;

typedef struct trace {
    fw_reader *reader;
    fw_profile *draft; /* its frames are named by their ids */
    GArray *frames; /* fw_frame_id: the real one for each of the draft's, or 0 if not yet known */
    GString *id;
    fw_track *track;
    GArray *evaluations; /* stays empty without a track */
} trace;

/* A ";" ends an id unless it is in the path, which shows only if ids have their usual form. */
static fw_slice take_id(fw_slice *stack, bool has_usual_ids)
{
    const char *start = stack->data;
    for (;;) {
        const char *end = memchr(stack->data, ';', stack->size);
        fw_slice piece = end ? fw_slice_between(stack->data, end) : *stack;
        *stack = fw_slice_from(*stack, piece.size + (end != NULL));
        if (!end || !has_usual_ids || fw_cf_parse_id(piece, &(fw_cf_item){0}))
            return fw_slice_between(start, fw_slice_end(piece));
    }
}

static fw_node_id node_for(trace *state, fw_slice stack)
{
    bool has_usual_ids = fw_cf_parse_id(fw_slice_after_last(stack, ';'), &(fw_cf_item){0});
    fw_node_id node = FW_ROOT;
    for (size_t depth = 1; stack.size > 0 && fw_reader_check_depth(state->reader, depth); depth++) {
        fw_slice id = take_id(&stack, has_usual_ids);
        fw_slice_copy_to(state->id, id);
        fw_frame_id frame =
            fw_frames_add(&state->draft->frames, (fw_frame){.name = state->id->str});
        node = fw_tree_child(&state->draft->tree, node, frame);
    }
    g_array_set_size(state->frames, fw_frames_count(&state->draft->frames));
    return node;
}

static fw_frame_id *frame_of(const trace *state, fw_node_id node)
{
    return &g_array_index(state->frames, fw_frame_id, state->draft->tree.nodes[node].frame);
}

static void add_event(trace *state, const fw_cf_event *event)
{
    fw_node_id node = node_for(state, fw_slice_of_buffer(event->callstack));
    fw_tree *tree = &state->draft->tree;
    double elapsed = isnan(event->elapsed) ? tree->self[PENDING][node] : event->elapsed;
    fw_tree_add(tree, ELAPSED, node, elapsed);
    fw_tree_add(tree, EVENTS, node, 1);
    fw_tree_add(tree, PENDING, tree->nodes[node].parent, elapsed);
    if (state->track) {
        evaluation done = {node, MAX(elapsed - tree->self[PENDING][node], 0)};
        fw_tree_add(tree, OWN, node, done.own_time);
        g_array_append_val(state->evaluations, done);
    }
    tree->self[PENDING][node] = 0;

    /* The first event of an id wins: later ones may resolve its path against another folder. */
    fw_cf_item item = {
        .kind = fw_cf_kind(fw_slice_of_buffer(event->component)),
        .type = fw_slice_of_buffer(event->type),
        .space = fw_slice_of_buffer(event->space),
        .name = fw_slice_of_buffer(event->name),
        .file = fw_slice_of_buffer(event->file),
        .line = event->line,
    };
    if (!*frame_of(state, node) && item.kind != FW_KIND_UNKNOWN)
        *frame_of(state, node) = fw_cf_frame(state->reader, &item);

    fw_reader_check_size_of(state->reader, state->draft);
}

static fw_slice id_of(const trace *state, fw_node_id node)
{
    return fw_slice_of(fw_profile_frame(state->draft, state->draft->tree.nodes[node].frame)->name);
}

/* An evaluation whose event is lost took at least as long as what is known to be nested in it. */
static void make_up_for_lost_events(trace *state, bool is_truncated)
{
    fw_tree *tree = &state->draft->tree;
    for (fw_node_id node = tree->count - 1; node != FW_ROOT; node--) {
        if (!is_truncated && tree->self[EVENTS][node] > 0)
            continue;
        fw_tree_add(tree, ELAPSED, node, tree->self[PENDING][node]);
        fw_tree_add(tree, PENDING, tree->nodes[node].parent, tree->self[PENDING][node]);
        if (is_truncated)
            continue;
        g_autofree char *excerpt = fw_excerpt(id_of(state, node));
        fw_log_repair_at(state->reader->log, "a caller that has no event has no time of its own",
                         "'%s'", excerpt);
    }
}

/* Where no event has described a frame, its id has to. */
static fw_frame_id settle_frame(trace *state, fw_node_id node)
{
    fw_frame_id *frame = frame_of(state, node);
    if (!*frame) {
        fw_cf_item item;
        if (!fw_cf_parse_id(id_of(state, node), &item))
            item = (fw_cf_item){.name = id_of(state, node)};
        *frame = fw_cf_frame(state->reader, &item);
    }
    return *frame;
}

/*
 * A function that evaluates its own arguments, such as maplist(), has their calls as siblings.
 * Children can then exceed their parent, and are scaled down to fit.
 */
static void add_self_times(trace *state, int calls, fw_node_id *targets)
{
    fw_tree *draft = &state->draft->tree;
    const double *elapsed = draft->self[ELAPSED];
    g_autofree double *nested = g_new0(double, draft->count);
    for (fw_node_id node = 1; node < draft->count; node++)
        nested[draft->nodes[node].parent] += elapsed[node];

    fw_tree *tree = &state->reader->profile->tree;
    g_autofree double *scales = g_new(double, draft->count); /* for each node's children */
    scales[FW_ROOT] = 1;
    for (fw_node_id node = 1; node < draft->count; node++) {
        fw_node_id parent = draft->nodes[node].parent;
        double self = elapsed[node] - nested[node];
        scales[node] = scales[parent] * (self < 0 ? elapsed[node] / nested[node] : 1);
        targets[node] = fw_tree_child(tree, targets[parent], settle_frame(state, node));
        draft->self[SELF][node] = scales[parent] * MAX(self, 0);
        fw_tree_add(tree, FW_CF_WALL, targets[node], draft->self[SELF][node]);
        fw_tree_add(tree, calls, targets[node], draft->self[EVENTS][node]);
    }
}

/* Evaluations share their node's self time, which is less than their own where it was scaled. */
static void fill_track(const trace *state, int calls, const fw_node_id *targets)
{
    double *const *draft = state->draft->tree.self;
    g_auto(fw_returns) returns = fw_returns_start(state->track, &state->reader->profile->tree);
    for (unsigned i = 0; i < state->evaluations->len; i++) {
        evaluation done = g_array_index(state->evaluations, evaluation, i);
        if (done.own_time > 0)
            done.own_time *= draft[SELF][done.node] / draft[OWN][done.node];
        fw_returns_reach(&returns, targets[done.node]);
        fw_track_spread(state->track, FW_CF_WALL, done.own_time, FW_SPREAD_EVENLY);
        fw_returns_count(&returns, calls, 1);
        fw_returns_leave(&returns, done.own_time);
    }
}

void fw_cf_read_trace(fw_reader *reader, fw_json *json, fw_track *track)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    g_autoptr(fw_profile) draft = fw_profile_new();
    trace state = {reader,
                   draft,
                   fw_pool_array(pool, sizeof(fw_frame_id)),
                   fw_pool_string(pool),
                   track,
                   fw_pool_array(pool, sizeof(evaluation))};
    for (int column = 0; column < COLUMNS; column++)
        fw_tree_add_column(&draft->tree);

    fw_cf_event event = fw_cf_event_empty(pool);
    if (!fw_json_enter_array(json))
        return;
    while (fw_cf_event_next(json, &event)) {
        if (event.callstack->len > 0)
            add_event(&state, &event);
        else
            fw_json_repair(json, "an event without a 'callstack' is left out");
    }
    if (reader->log->error)
        return;

    int calls = fw_profile_ensure_metric(reader->profile, "calls", FW_UNIT_COUNT, FW_ROLE_CALLS);
    make_up_for_lost_events(&state, !fw_json_is_whole(json));
    g_autofree fw_node_id *targets = g_new0(fw_node_id, draft->tree.count);
    add_self_times(&state, calls, targets);
    if (track)
        fill_track(&state, calls, targets);
}
