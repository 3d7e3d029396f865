#include "model/profile.h"

#include "base/error.h"
#include "base/limits.h"

fw_profile *fw_profile_new(void)
{
    fw_profile *profile = g_atomic_rc_box_new(fw_profile);
    fw_pool *pool = fw_pool_new();
    *profile = (fw_profile){
        .pool = pool,
        .pprof = {pool, .paths = fw_pool_table_by_text(pool, g_free)},
        .metrics = fw_pool_array(pool, sizeof(fw_metric)),
        .given_metrics = fw_pool_array(pool, sizeof(int)),
        .tracks = fw_pool_list(pool, fw_track_free),
        .charges.list = fw_pool_array(pool, sizeof(fw_charge)),
        .labels = fw_pool_array(pool, sizeof(fw_label)),
        .empty_default = "",
        .caveat = "",
        .title = "",
        .earlier_title = "",
        .format = "",
    };
    fw_frames_init(pool, &profile->frames);
    fw_tree_init(&profile->tree);
    fw_labels_init(pool, &profile->labelled);
    return profile;
}

fw_profile *fw_profile_new_like(const fw_profile *model)
{
    fw_profile *profile = fw_profile_new();
    for (int column = 0; column < fw_profile_metric_count(model); column++)
        fw_profile_copy_metric(profile, fw_profile_metric(model, column));
    profile->default_metric = model->default_metric;
    profile->empty_default = fw_profile_keep(profile, model->empty_default);
    profile->title = fw_profile_keep(profile, model->title);
    profile->earlier_title = fw_profile_keep(profile, model->earlier_title);
    profile->format = fw_profile_keep(profile, model->format);
    profile->caveat = fw_profile_keep(profile, model->caveat);
    profile->is_read_in_part = model->is_read_in_part;
    profile->lacks_lines = model->lacks_lines;
    profile->lacks_thread_ids = model->lacks_thread_ids;
    profile->inputs = model->inputs;
    profile->recording = model->recording;
    fw_profile_note_labels_of(profile, model);
    fw_pprof_header_add(&profile->pprof, &model->pprof);
    return profile;
}

static void clear(gpointer data)
{
    fw_profile *profile = data;
    fw_tree_clear(&profile->tree);
    fw_pool_free(profile->pool);
    fw_error_free(profile->error);
}

void fw_profile_free(fw_profile *profile)
{
    if (profile)
        g_atomic_rc_box_release_full(profile, clear);
}

fw_profile *fw_profile_ref(const fw_profile *profile)
{
    return g_atomic_rc_box_acquire((gpointer)profile);
}

const char *fw_profile_keep(fw_profile *profile, const char *text)
{
    return g_string_chunk_insert_const(profile->frames.texts, text);
}

char *fw_profile_title(const fw_profile *profile)
{
    if (profile->inputs < 2 || !*profile->title)
        return g_strdup(profile->title);
    return g_strdup_printf("%s and %s more", profile->title,
                           fw_format_count(profile->inputs - 1).text);
}

void fw_profile_note_label(fw_profile *profile, const char *key, const char *value)
{
    enum {
        MOST_LABELS = 200,
        MOST_VALUES = 10,
    };
    size_t values = 0;
    for (unsigned i = 0; i < profile->labels->len; i++) {
        fw_label known = g_array_index(profile->labels, fw_label, i);
        if (g_str_equal(known.key, key) &&
            (++values == MOST_VALUES || g_str_equal(known.value, value)))
            return;
    }
    if (profile->labels->len < MOST_LABELS) {
        fw_label label = {fw_profile_keep(profile, key), fw_profile_keep(profile, value)};
        g_array_append_val(profile->labels, label);
    }
}

void fw_profile_note_labels_of(fw_profile *profile, const fw_profile *other)
{
    for (unsigned i = 0; i < other->labels->len; i++) {
        fw_label label = g_array_index(other->labels, fw_label, i);
        fw_profile_note_label(profile, label.key, label.value);
    }
}

bool fw_profile_has_states(const fw_profile *profile)
{
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++)
        if (fw_profile_frame(profile, id)->state != FW_STATE_NONE)
            return true;
    return false;
}

bool fw_profile_check_size(const fw_profile *profile, int max_nodes, fw_error **error)
{
    if (profile->tree.count - 1 > (uint32_t)max_nodes)
        return fw_fail(error, FW_ERROR_INPUT,
                       "the call tree is past the limit of %s nodes; raise --max-nodes",
                       fw_format_count(max_nodes).text);
    if (fw_profile_metric_count(profile) > FW_MAX_METRICS)
        return fw_fail(error, FW_ERROR_INPUT,
                       "there are more metrics than the limit of %d; record fewer events at a time",
                       FW_MAX_METRICS);
    return true;
}

fw_node_id fw_profile_leaf(fw_profile *profile, fw_node_id node)
{
    if (node != FW_ROOT)
        return node;
    fw_frame_id frame = fw_frames_add(&profile->frames, (fw_frame){.name = FW_NO_STACK});
    return fw_tree_child(&profile->tree, FW_ROOT, frame);
}

bool fw_profile_has_sides(const fw_profile *profile, const char *metric)
{
    int column = 0;
    return profile->metrics->len > 0 && fw_profile_choose_metric(profile, metric, &column, NULL) &&
           fw_profile_metric(profile, column)->companions[FW_COMPANION_BEFORE] != FW_NO_METRIC;
}
