#include "read/speedscope/thread.h"

#include "base/printable.h"

#include <math.h>

/* The members that hold stacks or their weights. */
typedef enum list {
    EVENTS = 1,
    SAMPLES = 2,
    WEIGHTS = 4,
} list;

typedef struct reading {
    fw_reader *reader;
    fw_json *json;
    fw_profile *draft;
    uint32_t number;
    fw_ss_thread thread;
    unsigned lists; /* those met so far */
    double start_value, end_value;
    double now;

    /* Of events: the stack that is open. */
    fw_node_id node;
    size_t depth;

    /* Of samples: whichever of the two lists comes first waits for the other. */
    GArray *stacks;  /* fw_node_id */
    GArray *weights; /* double */
    size_t stack_count, weight_count;
} reading;

/* Logs nothing if the file merely ended, which leaves any record incomplete. Returns false. */
static bool refuse(reading *state, const char *fault)
{
    return fw_json_is_whole(state->json) &&
           fw_json_fail(state->json, "profile %u %s; the file is invalid, so export it again",
                        state->number, fault);
}

static bool check_index(reading *state, double index)
{
    return (index >= 0 && index < UINT32_MAX && index == floor(index)) ||
           refuse(state, "has a frame index that is missing, negative, fractional or too large");
}

static void add_sample(reading *state, fw_node_id node, double weight)
{
    if (weight == 0)
        return;
    fw_tree_add(&state->draft->tree, FW_SS_WEIGHT, node, weight);
    fw_track_step(state->thread.track, state->now, node);
    fw_track_charge(state->thread.track, FW_SS_WEIGHT, weight);
    state->now += weight;
}

static void read_stack(reading *state)
{
    fw_node_id node = state->thread.root;
    bool is_present = fw_json_enter_array(state->json);
    for (size_t depth = 1; is_present && fw_json_next_item(state->json); depth++) {
        double index = fw_json_number(state->json, -1);
        if (check_index(state, index) && fw_reader_check_depth(state->reader, depth))
            node = fw_tree_child(&state->draft->tree, node, (fw_frame_id)index);
    }
    fw_reader_check_size_of(state->reader, state->draft);
    if (!fw_json_is_whole(state->json))
        return;

    if (!(state->lists & WEIGHTS))
        g_array_append_val(state->stacks, node);
    else if (state->stack_count < state->weights->len)
        add_sample(state, node, g_array_index(state->weights, double, state->stack_count));
    state->stack_count++;
}

static void read_weight(reading *state)
{
    double weight = fw_json_number(state->json, -1);
    if (weight < 0) {
        refuse(state, "has a weight that is missing or negative");
        return;
    }

    if (!(state->lists & SAMPLES))
        g_array_append_val(state->weights, weight);
    else if (state->weight_count < state->stacks->len)
        add_sample(state, g_array_index(state->stacks, fw_node_id, state->weight_count), weight);
    state->weight_count++;
}

static void advance(reading *state, double at)
{
    if (state->depth > 0) {
        fw_tree_add(&state->draft->tree, FW_SS_WEIGHT, state->node, at - state->now);
        fw_track_spread(state->thread.track, FW_SS_WEIGHT, at - state->now, FW_SPREAD_EVENLY);
    }
    state->now = at;
}

static void apply_event(reading *state, bool opens, fw_frame_id frame, double at)
{
    fw_tree *tree = &state->draft->tree;
    if (at < state->now) {
        refuse(state, "has an event whose 'at' goes backwards");
        return;
    }
    advance(state, at);
    if (opens) {
        state->node = fw_tree_child(tree, state->node, frame);
        fw_tree_add(tree, FW_SS_CALLS, state->node, 1);
        fw_reader_check_depth(state->reader, ++state->depth);
        fw_reader_check_size_of(state->reader, state->draft);
    } else if (state->depth > 0 && tree->nodes[state->node].frame == frame) {
        state->node = tree->nodes[state->node].parent;
        state->depth--;
    } else {
        refuse(state, "closes a frame that is not the innermost open one");
    }
    fw_track_step(state->thread.track, at, state->node);
    if (opens)
        fw_track_charge(state->thread.track, FW_SS_CALLS, 1);
}

static void read_event(reading *state)
{
    fw_json *json = state->json;
    bool opens = false;
    bool closes = false;
    double index = -1;
    double at = NAN;
    bool is_present = fw_json_enter_object(json);
    for (fw_slice key; is_present && fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "type")) {
            fw_slice type = fw_json_string(json);
            opens = fw_slice_is(type, "O");
            closes = fw_slice_is(type, "C");
        } else if (fw_slice_is(key, "frame")) {
            index = fw_json_number(json, -1);
        } else if (fw_slice_is(key, "at")) {
            at = fw_json_number(json, NAN);
        } else {
            fw_json_skip(json);
        }
    }
    if (opens == closes || isnan(at))
        refuse(state, "has an event without an 'at', or whose 'type' is neither O nor C");
    else if (fw_json_is_whole(json) && check_index(state, index))
        apply_event(state, opens, (fw_frame_id)index, at);
}

static void read_list(reading *state, list which, void (*read_item)(reading *))
{
    if (!fw_json_enter_array(state->json) || !fw_json_next_item(state->json))
        return;
    if (state->lists & (which == EVENTS ? ~0U : which | EVENTS))
        refuse(state, "has more than one list of events or samples");
    state->lists |= which;
    if (which == EVENTS)
        state->now = -INFINITY; /* the first event may be at any position */
    do
        read_item(state);
    while (fw_json_next_item(state->json));
}

static void read_unit(reading *state)
{
    static const struct {
        const char *name;
        fw_ss_measure measure;
        double scale;
    } units[] = {
        {"nanoseconds", FW_SS_TIME, 1},    {"microseconds", FW_SS_TIME, 1e3},
        {"milliseconds", FW_SS_TIME, 1e6}, {"seconds", FW_SS_TIME, 1e9},
        {"bytes", FW_SS_BYTES, 1},         {"none", FW_SS_SAMPLES, 1},
    };
    fw_slice name = fw_json_string(state->json);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (fw_slice_is(name, units[i].name)) {
            state->thread.measure = units[i].measure;
            state->thread.scale = units[i].scale;
            return;
        }
    }
    if (name.size == 0)
        return;
    g_autofree char *excerpt = fw_excerpt(name);
    fw_json_fail(state->json,
                 "profile %u has the unknown unit '%s'; change it to nanoseconds, microseconds, "
                 "milliseconds, seconds, bytes or none",
                 state->number, excerpt);
}

/* Its "type" is not needed: the lists that it has say as much, and may come first. */
static void read_member(reading *state, fw_slice key)
{
    if (fw_slice_is(key, "events")) {
        read_list(state, EVENTS, read_event);
    } else if (fw_slice_is(key, "samples")) {
        read_list(state, SAMPLES, read_stack);
    } else if (fw_slice_is(key, "weights")) {
        read_list(state, WEIGHTS, read_weight);
    } else if (fw_slice_is(key, "unit")) {
        read_unit(state);
    } else if (fw_slice_is(key, "startValue")) {
        state->start_value = fw_json_number(state->json, 0);
    } else if (fw_slice_is(key, "endValue")) {
        state->end_value = fw_json_number(state->json, -INFINITY);
    } else if (fw_slice_is(key, "name")) {
        g_free(state->thread.name);
        state->thread.name = fw_reader_text(state->reader, fw_json_string(state->json));
    } else {
        fw_json_skip(state->json);
    }
}

/* Where the file is cut, nothing says that the open frames ran on to the end. */
static void close_open_frames(reading *state)
{
    if (state->depth == 0 || !fw_json_is_whole(state->json))
        return;
    fw_log_warn(state->reader->log, 0,
                "profile %u ends with frames still open; they are closed at its endValue",
                state->number);
    advance(state, MAX(state->now, state->end_value));
}

static void finish(reading *state)
{
    fw_ss_thread *thread = &state->thread;
    if (state->stack_count != state->weight_count) {
        g_autofree char *fault = g_strdup_printf("has %zu samples but %zu weights",
                                                 state->stack_count, state->weight_count);
        refuse(state, fault);
    }
    close_open_frames(state);
    fw_track_step(thread->track, isfinite(state->now) ? state->now : 0, thread->root);

    thread->end = state->draft->tree.count;
    thread->is_evented = state->lists & EVENTS;
    thread->origin = thread->is_evented ? 0 : state->start_value;
    if (thread->scale == 0 && (thread->is_evented || state->now > 0))
        fw_log_warn(state->reader->log, 0,
                    "profile %u has no unit, so its weights are counted as samples", state->number);
    thread->scale = MAX(thread->scale, 1);
}

fw_ss_thread fw_ss_thread_read(fw_reader *reader, fw_json *json, fw_profile *draft, uint32_t number)
{
    g_autoptr(GArray) stacks = g_array_new(FALSE, FALSE, sizeof(fw_node_id));
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(double));
    fw_node_id root = fw_tree_child(&draft->tree, FW_ROOT, number);
    reading state = {
        .reader = reader,
        .json = json,
        .draft = draft,
        .number = number,
        .thread = {.measure = FW_SS_SAMPLES, .root = root},
        .end_value = -INFINITY,
        .node = root,
        .stacks = stacks,
        .weights = weights,
    };
    state.thread.track = fw_reader_track(reader, "", FW_UNIT_COUNT);
    fw_reader_check_size_of(reader, draft);

    if (fw_json_enter_object(json))
        for (fw_slice key; fw_json_next_key(json, &key);)
            read_member(&state, key);
    finish(&state);
    return state.thread;
}

void fw_ss_thread_clear(gpointer thread)
{
    g_free(((fw_ss_thread *)thread)->name);
}
