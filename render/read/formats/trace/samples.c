/* The frames are linked by ids as V8's nodes are, so the same code makes stacks of them. */
#include "read/formats/trace/samples.h"

#include "read/formats/trace/stack_frame.h"
#include "read/formats/v8/stacks.h"

enum {
    SMALL_ID_DIGITS = 9,
    FIRST_OTHER_ID = 1000000000,
};

typedef struct sample {
    int64_t time;
    double weight;
    uint32_t thread;
    uint32_t leaf; /* an id */
} sample;

struct fw_trace_samples {
    fw_reader *reader;
    fw_trace_threads *threads;
    GArray *list;     /* sample */
    bool has_weights; /* other than 1 */
    fw_v8_calls frames;
    fw_keys *texts; /* those of the frames, and the ids that are not small numbers */
};

fw_trace_samples *fw_trace_samples_new(fw_trace_threads *threads)
{
    return FW_POOL_NEW(threads->reader->pool, fw_trace_samples, .reader = threads->reader,
                       .threads = threads,
                       .list = fw_pool_array(threads->reader->pool, sizeof(sample)),
                       .frames = fw_v8_calls_empty(threads->reader->pool),
                       .texts = fw_keys_new(threads->reader->pool));
}

/* An id may be any text. A number stands for itself, so that a message can name it. */
static uint32_t id_of(fw_trace_samples *samples, fw_slice text)
{
    double number = 0;
    if (text.size <= SMALL_ID_DIGITS && fw_slice_is_digits(text) &&
        fw_slice_to_number(text, &number))
        return (uint32_t)number;
    return FIRST_OTHER_ID + fw_keys_add(samples->texts, 0, text);
}

void fw_trace_samples_take(fw_trace_samples *samples, const fw_trace_event *entry)
{
    fw_slice leaf = fw_trace_event_text(entry, FW_TRACE_LEAF);
    fw_slice weight = fw_trace_event_text(entry, FW_TRACE_WEIGHT);
    if (leaf.size == 0)
        return;
    sample taken = {
        .weight = 1,
        .thread = fw_trace_thread_of(samples->threads, entry),
        .leaf = id_of(samples, leaf),
    };
    if (weight.size > 0 && !(fw_slice_to_number(weight, &taken.weight) && taken.weight <= 0x1p53)) {
        fw_json_repair(entry->json, "a sample whose weight is not from 0 to 2^53 is left out");
        return;
    }
    if (!fw_trace_time_of(samples->threads, entry, &taken.time))
        return;
    samples->has_weights |= taken.weight != 1;
    g_array_append_val(samples->list, taken);
    fw_trace_check_held(entry, samples->list->len * sizeof(sample));
}

/* Unlike the cursor's, this text outlasts the next member. */
static fw_slice keep_text(fw_trace_samples *samples, fw_json *json)
{
    uint32_t number = fw_keys_add(samples->texts, 0, fw_trace_read_text(json));
    return fw_keys_get(samples->texts, number).text;
}

static void read_frame(fw_trace_samples *samples, fw_json *json, uint32_t id)
{
    if (!fw_trace_enter_object(json))
        return;
    fw_slice parent = fw_slice_of("");
    fw_trace_stack_frame entry = {parent, parent, parent, parent};
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "name"))
            entry.name = keep_text(samples, json);
        else if (fw_slice_is(key, "category"))
            entry.category = keep_text(samples, json);
        else if (fw_slice_is(key, "funcLine"))
            entry.line = keep_text(samples, json);
        else if (fw_slice_is(key, "funcColumn"))
            entry.column = keep_text(samples, json);
        else if (fw_slice_is(key, "parent"))
            parent = keep_text(samples, json);
    }
    if (!fw_json_is_whole(json))
        return;

    fw_v8_node node = {id, FW_V8_NONE, fw_trace_add_stack_frame(samples->reader, entry), 0};
    g_array_append_val(samples->frames.nodes, node);
    if (parent.size > 0)
        g_array_append_vals(samples->frames.links, &(fw_v8_link){id_of(samples, parent), id}, 1);
}

void fw_trace_samples_read_frames(fw_trace_samples *samples, fw_json *json)
{
    if (fw_trace_enter_object(json))
        for (fw_slice key; fw_json_next_key(json, &key);)
            read_frame(samples, json, id_of(samples, key));
}

static int add_metric(const fw_trace_samples *samples)
{
    static const char *const own_name = "stack-samples";
    fw_profile *profile = samples->reader->profile;
    bool is_taken = fw_profile_find_metric(profile, "samples") != FW_NO_METRIC;
    int column =
        fw_profile_new_metric(profile, is_taken ? own_name : "samples", FW_UNIT_COUNT, "samples",
                              samples->has_weights ? FW_ROLE_WEIGHT : FW_ROLE_SAMPLES);
    fw_profile_metric(profile, column)->alias = own_name;
    return column;
}

/* The root of each thread that has samples. The caller frees the array. */
static fw_node_id *add_roots(const fw_trace_samples *samples)
{
    fw_node_id *roots = g_new0(fw_node_id, fw_keys_end(samples->threads->ids));
    for (unsigned i = 0; i < samples->list->len; i++) {
        uint32_t thread = g_array_index(samples->list, sample, i).thread;
        if (roots[thread] == FW_ROOT)
            roots[thread] = fw_trace_thread_root(samples->threads, thread);
    }
    return roots;
}

/* In this order, a stack is built once for each root, however many threads share that. */
static int by_root_and_thread(gconstpointer left, gconstpointer right, gpointer closure)
{
    const fw_node_id *roots = closure;
    uint32_t a = ((const sample *)left)->thread;
    uint32_t b = ((const sample *)right)->thread;
    if (roots[a] != roots[b])
        return roots[a] < roots[b] ? -1 : 1;
    return (a > b) - (a < b);
}

/* Returns how many have a leaf that is not among the frames. */
static size_t add_stacks(const fw_trace_samples *samples, fw_v8_stacks *stacks, int column)
{
    fw_reader *reader = samples->reader;
    g_autofree fw_node_id *roots = add_roots(samples);
    g_array_sort_with_data(samples->list, by_root_and_thread, roots);
    const sample *list = (const sample *)samples->list->data;
    fw_track *track = NULL;
    size_t strays = 0;
    for (unsigned i = 0; i < samples->list->len && !reader->log->error; i++) {
        if (i == 0 || list[i].thread != list[i - 1].thread) {
            fw_v8_stacks_move(stacks, roots[list[i].thread]);
            track = fw_trace_thread_track(samples->threads, list[i].thread);
        }
        uint32_t position = fw_v8_stacks_find(stacks, list[i].leaf);
        fw_node_id leaf = fw_v8_stacks_leaf(stacks, position);
        strays += position == FW_V8_NONE;
        fw_tree_add(&reader->profile->tree, column, leaf, list[i].weight);
        fw_track_sample(track, fw_trace_time_between(samples->threads->origin, list[i].time), 0,
                        leaf);
        fw_track_weigh(track, column, list[i].weight);
    }
    return strays;
}

void fw_trace_samples_add(fw_trace_samples *samples, bool is_cut)
{
    fw_reader *reader = samples->reader;
    if (samples->list->len == 0)
        return;
    if (samples->frames.nodes->len == 0) {
        fw_log_warn(reader->log, 0,
                    "the 'samples' are left out because there are no 'stackFrames'; record or "
                    "copy it again");
        return;
    }

    samples->frames.is_cut = is_cut;
    fw_v8_stacks *stacks = fw_v8_stacks_new(reader, &samples->frames, FW_ROOT);
    size_t strays = add_stacks(samples, stacks, add_metric(samples));
    fw_log_repair(reader->log, strays, "a sample of a missing frame is shown as '" FW_NO_STACK "'");
}
