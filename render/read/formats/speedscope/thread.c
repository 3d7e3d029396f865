#include "read/formats/speedscope/thread.h"

#include "read/formats/speedscope/events.h"
#include "read/formats/speedscope/frames.h"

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
    fw_ss_events *events;

    /* Of samples: whichever of the two lists comes first waits for the other. */
    GArray *stacks;  /* fw_node_id */
    GArray *weights; /* double */
    size_t stack_count, weight_count;
    double now;
} reading;

static void add_sample(reading *state, fw_node_id node, double weight)
{
    if (weight == 0)
        return;
    fw_tree_add(&state->draft->tree, FW_SS_WEIGHT, node, weight);
    fw_track_step(state->thread.track, state->now, node);
    fw_track_weigh(state->thread.track, FW_SS_WEIGHT, weight);
    state->now += weight;
}

static void read_stack(reading *state)
{
    fw_node_id node = state->thread.root;
    bool is_present = fw_json_enter_array(state->json);
    for (size_t depth = 1; is_present && fw_json_next_item(state->json); depth++) {
        fw_frame_id index = fw_ss_read_index(state->json);
        if (fw_json_is_whole(state->json) && fw_reader_check_depth(state->reader, depth))
            node = fw_tree_child(&state->draft->tree, node, index);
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
    if (!fw_json_is_whole(state->json))
        return;
    if (weight < 0) {
        fw_json_repair(state->json, "a weight that is negative or missing is taken as 0");
        weight = 0;
    }

    if (!(state->lists & SAMPLES))
        g_array_append_val(state->weights, weight);
    else if (state->weight_count < state->stacks->len)
        add_sample(state, g_array_index(state->stacks, fw_node_id, state->weight_count), weight);
    state->weight_count++;
}

static void read_event(reading *state)
{
    fw_ss_events_read(state->events);
}

static void skip_item(reading *state)
{
    fw_json_skip(state->json);
}

static void read_list(reading *state, list which, void (*read_item)(reading *))
{
    if (!fw_json_enter_array(state->json) || !fw_json_next_item(state->json))
        return;
    if (state->lists & (which == EVENTS ? ~0U : which | EVENTS)) {
        fw_json_repair(state->json, "a profile's second list of events or samples is left out");
        read_item = skip_item;
    } else {
        state->lists |= which;
    }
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
        state->thread.name = fw_reader_keep(state->reader, fw_json_string(state->json));
    }
}

static void count_unpaired(const reading *state)
{
    fw_log *log = state->reader->log;
    size_t pairs = MIN(state->stack_count, state->weight_count);
    fw_log_repair(log, state->stack_count - pairs, "a sample without a weight is left out");
    fw_log_repair(log, state->weight_count - pairs, "a weight without a sample is left out");
}

static void finish(reading *state)
{
    fw_ss_thread *thread = &state->thread;
    thread->is_evented = state->lists & EVENTS;
    if (fw_json_is_whole(state->json))
        count_unpaired(state);
    fw_ss_events_finish(state->events, state->end_value);
    double end = thread->is_evented ? state->events->now : state->now;
    fw_track_step(thread->track, isfinite(end) ? end : 0, thread->root);

    thread->end = state->draft->tree.count;
    thread->origin = thread->is_evented ? 0 : state->start_value;
    if (thread->scale == 0 && (thread->is_evented || state->now > 0))
        fw_log_repair_at(state->reader->log,
                         "a profile whose unit is missing or unknown counts samples", "profile %u",
                         state->number);
    thread->scale = MAX(thread->scale, 1);
}

fw_ss_thread fw_ss_thread_read(fw_reader *reader, fw_json *json, fw_profile *draft, uint32_t number)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_node_id root = fw_tree_child(&draft->tree, FW_ROOT, number);
    reading state = {
        .reader = reader,
        .json = json,
        .draft = draft,
        .number = number,
        .thread = {.measure = FW_SS_SAMPLES, .root = root},
        .end_value = -INFINITY,
        .stacks = fw_pool_array(pool, sizeof(fw_node_id)),
        .weights = fw_pool_array(pool, sizeof(double)),
    };
    state.thread.track = fw_reader_track(reader, "", FW_UNIT_COUNT);
    fw_ss_events events = fw_ss_events_start(pool, reader, json, draft, &state.thread);
    state.events = &events;
    fw_reader_check_size_of(reader, draft);

    FW_JSON_EACH_KEY (json, key)
        read_member(&state, key);
    finish(&state);
    return state.thread;
}
