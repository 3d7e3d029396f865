/* speedscope's JSON. The whole file is read into a draft, which is then named and scaled. */
#include "read/formats/speedscope/daml.h"
#include "read/formats/speedscope/frames.h"
#include "read/formats/speedscope/thread.h"
#include "read/reader/format.h"

#include <math.h>

static const struct {
    const char *name;
    fw_unit unit;
    fw_role role;
} measures[FW_SS_MEASURES] = {
    [FW_SS_TIME] = {"time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT},
    [FW_SS_BYTES] = {"bytes", FW_UNIT_BYTES, FW_ROLE_WEIGHT},
    [FW_SS_SAMPLES] = {"samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES},
};

typedef struct document {
    fw_reader *reader;
    fw_json *json;
    fw_profile *draft;
    fw_ss_frames *frames;
    GArray *threads; /* fw_ss_thread */
    const char *name;
    double active; /* the index of the thread to show first */
    const char *exporter;
    bool counts_calls; /* some thread does */

    /* For each node of the draft, once all is read. */
    const double *weights, *calls; /* with those of its descendants */
    fw_node_id *targets;           /* the profile's node */
} document;

static fw_ss_thread *thread_at(const document *file, unsigned i)
{
    return &g_array_index(file->threads, fw_ss_thread, i);
}

static void read_threads(document *file)
{
    FW_JSON_EACH_ITEM (file->json) {
        fw_ss_thread thread =
            fw_ss_thread_read(file->reader, file->json, file->draft, file->threads->len + 1);
        g_array_append_val(file->threads, thread);
    }
}

static void read_members(document *file)
{
    if (!fw_json_enter_object(file->json))
        return;
    for (fw_slice key; fw_json_next_key(file->json, &key);) {
        if (fw_slice_is(key, "profiles"))
            read_threads(file);
        else if (fw_slice_is(key, "shared"))
            fw_ss_frames_read(file->frames, file->json);
        else if (fw_slice_is(key, "name"))
            file->name = fw_reader_keep(file->reader, fw_json_string(file->json));
        else if (fw_slice_is(key, "exporter"))
            file->exporter = fw_reader_keep(file->reader, fw_json_string(file->json));
        else if (fw_slice_is(key, "activeProfileIndex"))
            file->active = fw_json_number(file->json, 0);
    }
    fw_json_expect_end(file->json);
}

/* A table may lack some frames, but stacks without any name are of no use. */
static bool check_indices(const document *file)
{
    fw_log *log = file->reader->log;
    bool is_whole = fw_json_is_whole(file->json);
    size_t count = fw_ss_frames_count(file->frames);
    const fw_tree *draft = &file->draft->tree;
    for (fw_node_id id = 1; id < draft->count; id++) {
        fw_node node = draft->nodes[id];
        if (node.parent == FW_ROOT || node.frame < count)
            continue;
        if (count == 0)
            return fw_log_fail(log, 0, "%s; export or copy it again",
                               is_whole ? "the file has stacks but no 'shared.frames' to name them"
                                        : "the file is truncated before the names of its frames");
        if (is_whole)
            fw_log_repair(log, 1, "a frame whose index is not in 'shared.frames' has no name");
    }
    return true;
}

static void tidy_daml_names(document *file)
{
    if (!fw_daml_is_exporter(file->exporter) || file->reader->settings->raw_names ||
        !fw_ss_frames_tidy_daml(file->frames))
        return;
    fw_pool *pool = file->reader->pool;
    file->name = fw_pool_take(pool, fw_daml_profile_name(file->name));
    for (unsigned i = 0; i < file->threads->len; i++) {
        const char *earlier = thread_at(file, i)->name;
        thread_at(file, i)->name =
            earlier ? fw_pool_take(pool, fw_daml_profile_name(earlier)) : NULL;
    }
}

static int column_of(fw_profile *profile, const fw_ss_thread *thread)
{
    return fw_profile_ensure_metric(profile, measures[thread->measure].name,
                                    measures[thread->measure].unit, measures[thread->measure].role);
}

/* Beside threads that count calls, a sampled one's weight must be kept out of the averages. */
static int uncounted_column_of(const document *file, const fw_ss_thread *thread)
{
    fw_profile *profile = file->reader->profile;
    return file->counts_calls && !thread->is_evented
               ? fw_profile_ensure_uncounted(profile, column_of(profile, thread))
               : FW_NO_METRIC;
}

/* Whether anything ran at or under a node. An empty stack means that nothing did. */
static bool is_used(const document *file, fw_node_id node)
{
    return file->weights[node] > 0 || file->calls[node] > 0;
}

static bool has_stacks(const document *file, const fw_ss_thread *thread)
{
    for (fw_node_id node = thread->root + 1; node < thread->end; node++)
        if (is_used(file, node))
            return true;
    return false;
}

/* The active profile's measure comes first, which makes it the default. */
static void add_metrics(const document *file)
{
    fw_profile *profile = file->reader->profile;
    if (file->active >= 0 && file->active < file->threads->len) {
        const fw_ss_thread *active = thread_at(file, (unsigned)file->active);
        if (has_stacks(file, active))
            column_of(profile, active);
    }
    for (unsigned i = 0; i < file->threads->len; i++)
        if (has_stacks(file, thread_at(file, i)))
            column_of(profile, thread_at(file, i));

    int count = fw_profile_metric_count(profile);
    if (count < 2 || file->reader->settings->merge.metric)
        return;
    g_autoptr(GString) others = g_string_new(NULL);
    for (int column = 1; column < count; column++)
        g_string_append_printf(others, "%s'%s'", column > 1 ? " or " : "",
                               fw_profile_metric(profile, column)->name);
    fw_log_note(file->reader->log,
                "the profiles' units cannot be added up, so only '%s' is shown; --metric picks %s",
                fw_profile_metric(profile, 0)->name, others->str);
}

/* Decimal fractions of a second do not add up exactly; this removes the error and nothing more. */
static double to_base_unit(const fw_ss_thread *thread, double value)
{
    double scaled = value * thread->scale;
    double whole = round(scaled);
    return thread->scale > 1 && fabs(scaled - whole) <= 1e-10 * fabs(whole) ? whole : scaled;
}

static void add_stacks(const document *file, const fw_ss_thread *thread, fw_node_id root)
{
    fw_profile *profile = file->reader->profile;
    const fw_tree *draft = &file->draft->tree;
    int column = column_of(profile, thread);
    int calls = thread->is_evented
                    ? fw_profile_ensure_metric(profile, "calls", FW_UNIT_COUNT, FW_ROLE_CALLS)
                    : FW_NO_METRIC;
    int uncounted = uncounted_column_of(file, thread);
    for (fw_node_id id = thread->root + 1; id < thread->end; id++) {
        if (!is_used(file, id))
            continue;
        fw_node node = draft->nodes[id];
        fw_node_id parent = node.parent == thread->root ? root : file->targets[node.parent];
        fw_node_id target =
            fw_tree_child(&profile->tree, parent, fw_ss_frames_get(file->frames, node.frame));
        file->targets[id] = target;
        double weight = to_base_unit(thread, draft->self[FW_SS_WEIGHT][id]);
        fw_tree_add(&profile->tree, column, target, weight);
        if (uncounted != FW_NO_METRIC)
            fw_tree_add(&profile->tree, uncounted, target, weight);
        if (calls != FW_NO_METRIC)
            fw_tree_add(&profile->tree, calls, target, draft->self[FW_SS_CALLS][id]);
    }
}

/* Those of empty stacks go, as their weight does. */
static void settle_charges(const document *file, const fw_ss_thread *thread)
{
    fw_track *track = thread->track;
    const fw_profile *profile = file->reader->profile;
    int weights = fw_profile_find_metric(profile, measures[thread->measure].name);
    int calls = fw_profile_find_metric(profile, "calls");
    int uncounted = has_stacks(file, thread) ? uncounted_column_of(file, thread) : FW_NO_METRIC;
    bool counts_samples = !thread->is_evented && thread->measure == FW_SS_SAMPLES;

    gsize count = 0;
    g_autofree fw_sample_weight *drafts = g_array_steal(track->weights, &count);
    for (const fw_sample_weight *draft = drafts; count-- > 0; draft++) {
        if (g_array_index(track->steps, fw_step, draft->at).node == FW_ROOT)
            continue;
        if (draft->column == FW_SS_CALLS) {
            fw_track_weigh_at(track, draft->at, calls, draft->weight, FW_SPREAD_NONE);
            continue;
        }
        double weight = to_base_unit(thread, draft->weight);
        fw_spread spread = counts_samples ? FW_SPREAD_SAMPLES : (fw_spread)draft->spread;
        fw_track_weigh_at(track, draft->at, weights, weight, spread);
        if (uncounted != FW_NO_METRIC)
            fw_track_weigh_at(track, draft->at, uncounted, weight, spread);
    }
}

/* A thread's own root has no target, so an empty stack becomes FW_ROOT, as a track wants it. */
static void settle_track(const document *file, const fw_ss_thread *thread, const char *name)
{
    fw_track *track = thread->track;
    g_free(track->name);
    track->name = g_strdup(name);
    track->unit = measures[thread->measure].unit;
    for (unsigned i = 0; i < track->steps->len; i++) {
        fw_step *step = &g_array_index(track->steps, fw_step, i);
        step->time = to_base_unit(thread, thread->origin + step->time);
        step->node = file->targets[step->node];
    }
    settle_charges(file, thread);
}

static void add_thread(const document *file, unsigned i)
{
    const fw_ss_thread *thread = thread_at(file, i);
    g_autofree char *number = g_strdup_printf("%u", i + 1);
    g_autofree char *stand_in = g_strconcat("profile ", number, NULL);
    const char *name = thread->name && *thread->name ? thread->name : stand_in;
    if (has_stacks(file, thread))
        add_stacks(file, thread,
                   fw_reader_thread(file->reader, fw_slice_of(name), fw_slice_of(number)));
    if (thread->track)
        settle_track(file, thread, name);
}

static void fill_profile(document *file)
{
    const fw_tree *draft = &file->draft->tree;
    fw_pool *pool = file->reader->pool;
    file->weights = fw_pool_take(pool, fw_tree_totals(draft, FW_SS_WEIGHT));
    file->calls = fw_pool_take(pool, fw_tree_totals(draft, FW_SS_CALLS));
    file->targets = FW_POOL_ZEROS(pool, fw_node_id, draft->count);

    add_metrics(file);
    for (unsigned i = 0; i < file->threads->len; i++)
        file->counts_calls |=
            thread_at(file, i)->is_evented && has_stacks(file, thread_at(file, i));
    for (unsigned i = 0; i < file->threads->len; i++)
        add_thread(file, i);

    fw_profile *profile = file->reader->profile;
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        if (!isfinite(fw_tree_total(&profile->tree, column)))
            fw_log_fail(file->reader->log, 0,
                        "the weights are too large to add up; check the profiles' units");
    file->reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    /* py-spy gives every file the same name, which says less than the file's own. */
    if (*file->name && !g_str_equal(file->name, "py-spy profile"))
        profile->title = fw_profile_keep(profile, file->name);
}

static void read_file(fw_reader *reader)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    g_autoptr(fw_profile) draft = fw_profile_new();
    for (int column = 0; column < FW_SS_COLUMNS; column++)
        fw_tree_add_column(&draft->tree);
    document file = {reader,
                     json,
                     draft,
                     fw_ss_frames_new(reader),
                     fw_pool_array(reader->pool, sizeof(fw_ss_thread)),
                     .name = "",
                     .exporter = ""};

    read_members(&file);
    if (reader->log->error || !check_indices(&file))
        return;
    tidy_daml_names(&file);
    fw_ss_frames_settle_lines(file.frames, file.exporter);
    fill_profile(&file);
    fw_reader_check_size(reader);
}

/* The first is the format's own test; the rest spare a search to the end of a long list. */
static const char *const marks[] = {
    "profiles shared.frames",    "$schema shared.frames",
    "$schema profiles[].events", "$schema profiles[].samples",
    "profiles[].startValue",     "profiles[].endValue",
    "profiles[].weights",        NULL,
};

const fw_format fw_format_speedscope = {"speedscope", read_file, .json_marks = marks};
