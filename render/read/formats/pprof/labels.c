#include "read/formats/pprof/labels.h"

#include "base/error.h"
#include "read/syntax/cache.h"

struct fw_pprof_labels {
    const fw_pprof_tables *tables;
    fw_cache *known;  /* from a label to its meaning, in the bits below */
    fw_cache *listed; /* the labels that the profile has been told of */
    GPtrArray *keys;  /* those that --label names, once each */
};

enum {
    IS_KNOWN = 1,
    IS_BASE = 2,
    IS_THREAD_NAME = 4,
    IS_THREAD_ID = 8,
    IS_LEFT_OUT = 16, /* of those that the profile keeps */
    MATCH_SHIFT = 5,  /* above this: 1 + the position in `keys` of the key that it satisfies */
};

static bool find_key(const fw_pprof_labels *labels, const char *key, unsigned *position)
{
    return g_ptr_array_find_with_equal_func(labels->keys, key, g_str_equal, position);
}

fw_pprof_labels *fw_pprof_labels_new(const fw_pprof_tables *tables)
{
    fw_pprof_labels *labels = FW_POOL_NEW(tables->reader->pool, fw_pprof_labels, .tables = tables,
                                          .known = fw_cache_new(tables->reader->pool),
                                          .listed = fw_cache_new(tables->reader->pool),
                                          .keys = fw_pool_list(tables->reader->pool, NULL));
    for (const fw_pattern *rule = tables->reader->settings->label; rule; rule = rule->next)
        if (!find_key(labels, rule->text, NULL))
            g_ptr_array_add(labels->keys, rule->text);
    return labels;
}

/* "" for a NULL `label`. The caller frees it. */
static char *value_of(const fw_pprof_labels *labels, const FwPb__Label *label)
{
    if (!label)
        return g_strdup("");
    return label->str != 0 ? fw_pprof_text(labels->tables, label->str)
                           : g_strdup_printf("%" G_GINT64_FORMAT, label->num);
}

/* The format has no place for threads, so each writer has chosen keys of its own. */
static uint32_t meaning_of_key(const char *key)
{
    static const char *const names[] = {"thread", "thread name", "threadname", NULL};
    static const char *const ids[] = {"tid", "thread id", "threadid", NULL};
    g_autofree char *words = g_strdelimit(g_ascii_strdown(key, -1), "_.-", ' ');
    return (g_strv_contains(names, words) ? IS_THREAD_NAME : 0) |
           (g_strv_contains(ids, words) ? IS_THREAD_ID : 0);
}

static uint32_t learn(fw_pprof_labels *labels, const FwPb__Label *label)
{
    fw_reader *reader = labels->tables->reader;
    g_autofree char *key = fw_pprof_text(labels->tables, label->key);
    g_autofree char *value = value_of(labels, label);
    if (g_str_equal(key, "pprof::base"))
        return IS_KNOWN | IS_LEFT_OUT | (g_str_equal(value, "true") ? IS_BASE : 0);
    if (!fw_pprof_has_string(labels->tables, label->key) ||
        !fw_pprof_has_string(labels->tables, label->str))
        return IS_KNOWN | IS_LEFT_OUT;

    uint32_t meaning = IS_KNOWN | meaning_of_key(key);
    g_autoptr(fw_error) failure = NULL;
    unsigned position = 0;
    for (const fw_pattern *rule = reader->settings->label; rule; rule = rule->next)
        if (g_str_equal(rule->text, key) && fw_pattern_matches(rule, value, &failure) &&
            find_key(labels, key, &position))
            meaning |= (position + 1) << MATCH_SHIFT;
    if (failure)
        fw_log_fail_with(reader->log, 0, failure);
    return meaning;
}

static fw_fingerprint print_of(const FwPb__Label *label)
{
    const int64_t fields[] = {label->key, label->str, label->num};
    return fw_fingerprint_of(FW_SLICE_OF_ARRAY(fields), 0);
}

static uint32_t meaning_of(fw_pprof_labels *labels, const FwPb__Label *label)
{
    fw_fingerprint fingerprint = print_of(label);
    uint32_t meaning = fw_cache_find(labels->known, fingerprint);
    if (meaning == 0) {
        meaning = learn(labels, label);
        fw_cache_add(labels->known, fingerprint, meaning);
    }
    return meaning;
}

static bool satisfies(fw_pprof_labels *labels, const FwPb__Sample *sample, unsigned key)
{
    for (size_t i = 0; i < sample->n_label; i++)
        if (meaning_of(labels, sample->label[i]) >> MATCH_SHIFT == key + 1)
            return true;
    return false;
}

/* For `info`, which must not name what --label left out. */
static void list_label(fw_pprof_labels *labels, const FwPb__Label *label)
{
    fw_fingerprint fingerprint = print_of(label);
    if (fw_cache_find(labels->listed, fingerprint) || (meaning_of(labels, label) & IS_LEFT_OUT))
        return;
    fw_cache_add(labels->listed, fingerprint, 1);
    g_autofree char *key = fw_pprof_text(labels->tables, label->key);
    g_autofree char *value = value_of(labels, label);
    fw_profile_note_label(labels->tables->reader->profile, key, value);
}

fw_pprof_verdict fw_pprof_labels_judge(fw_pprof_labels *labels, const FwPb__Sample *sample)
{
    fw_pprof_verdict verdict = {.is_kept = true};
    for (size_t i = 0; i < sample->n_label; i++) {
        uint32_t meaning = meaning_of(labels, sample->label[i]);
        verdict.is_base |= (meaning & IS_BASE) != 0;
        if (meaning & IS_THREAD_NAME)
            verdict.thread_name = sample->label[i];
        if (meaning & IS_THREAD_ID)
            verdict.thread_id = sample->label[i];
    }
    for (unsigned key = 0; verdict.is_kept && key < labels->keys->len; key++)
        verdict.is_kept = satisfies(labels, sample, key);
    for (size_t i = 0; verdict.is_kept && i < sample->n_label; i++)
        list_label(labels, sample->label[i]);
    return verdict;
}

fw_node_id fw_pprof_labels_thread(fw_pprof_labels *labels, fw_pprof_verdict verdict)
{
    fw_reader *reader = labels->tables->reader;
    g_autofree char *name = value_of(labels, verdict.thread_name);
    g_autofree char *id = value_of(labels, verdict.thread_id);
    if (!*name && !*id)
        return FW_ROOT;

    bool with_id = *id && (!*name || fw_reader_keeps_thread_id(reader));
    g_autofree char *title =
        with_id ? g_strconcat(name, *name ? " tid=" : "tid=", id, NULL) : g_strdup(name);
    fw_frame frame = {.name = title, .thread = name, .kind = FW_KIND_THREAD, .is_implied = true};
    fw_profile *profile = reader->profile;
    return fw_tree_child(&profile->tree, FW_ROOT, fw_frames_add(&profile->frames, frame));
}

/* `texts` takes the result. */
static const char *hold_text(const fw_pprof_labels *labels, GPtrArray *texts, int64_t index)
{
    char *text = fw_pprof_text(labels->tables, index);
    g_ptr_array_add(texts, text);
    return text;
}

fw_label_set_id fw_pprof_labels_keep(fw_pprof_labels *labels, const FwPb__Sample *sample,
                                     fw_pprof_verdict verdict)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(fw_sample_label));
    for (size_t i = 0; i < sample->n_label; i++) {
        const FwPb__Label *label = sample->label[i];
        uint32_t meaning = meaning_of(labels, label);
        fw_sample_label member = {
            .key = hold_text(labels, texts, label->key),
            .text = hold_text(labels, texts, label->str),
            .unit = hold_text(labels, texts, label->num_unit),
            .number = label->num,
            .role = label == verdict.thread_name                ? FW_LABEL_THREAD_NAME
                    : meaning & (IS_THREAD_NAME | IS_THREAD_ID) ? FW_LABEL_THREAD_ID
                                                                : FW_LABEL_PLAIN,
        };
        bool is_told_by_frame = member.role == FW_LABEL_THREAD_NAME && *member.text &&
                                g_str_equal(member.key, FW_THREAD_LABEL);
        if (!(meaning & IS_LEFT_OUT) && !is_told_by_frame)
            g_array_append_val(members, member);
    }
    return fw_labels_add_set(&labels->tables->reader->profile->labelled, members);
}
