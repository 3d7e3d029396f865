#include "read/pprof/labels.h"

#include "base/error.h"
#include "read/memo.h"

struct fw_pprof_labels {
    const fw_pprof_tables *tables;
    fw_memo known; /* from a label to its meaning, in the bits below */
    GString *text, *thread_name, *thread_id;
    GPtrArray *keys; /* those that --label names, once each */
};

enum {
    IS_KNOWN = 1,
    IS_BASE = 2,
    IS_THREAD_NAME = 4,
    IS_THREAD_ID = 8,
    MATCH_SHIFT = 4, /* above this: 1 + the position in `keys` of the key that it satisfies */
};

static bool find_key(const fw_pprof_labels *labels, const char *key, unsigned *position)
{
    return g_ptr_array_find_with_equal_func(labels->keys, key, g_str_equal, position);
}

fw_pprof_labels *fw_pprof_labels_new(const fw_pprof_tables *tables)
{
    fw_pprof_labels *labels = g_new(fw_pprof_labels, 1);
    *labels = (fw_pprof_labels){
        .tables = tables,
        .known = fw_memo_empty(),
        .text = g_string_new(NULL),
        .thread_name = g_string_new(NULL),
        .thread_id = g_string_new(NULL),
        .keys = g_ptr_array_new(),
    };
    for (const fw_pattern *rule = tables->reader->options->label; rule; rule = rule->next)
        if (!find_key(labels, rule->text, NULL))
            g_ptr_array_add(labels->keys, rule->text);
    return labels;
}

void fw_pprof_labels_free(fw_pprof_labels *labels)
{
    fw_memo_clear(&labels->known);
    g_string_free(labels->text, TRUE);
    g_string_free(labels->thread_name, TRUE);
    g_string_free(labels->thread_id, TRUE);
    g_ptr_array_unref(labels->keys);
    g_free(labels);
}

static fw_slice value_of(const fw_pprof_labels *labels, const FwPb__Label *label, GString *buffer)
{
    if (label->str != 0)
        return fw_slice_copy_to(buffer, fw_pprof_string(labels->tables, label->str));
    g_string_printf(buffer, "%" G_GINT64_FORMAT, label->num);
    return fw_slice_of_buffer(buffer);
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
    g_autofree char *value = fw_reader_text(reader, value_of(labels, label, labels->text));
    if (g_str_equal(key, "pprof::base"))
        return g_str_equal(value, "true") ? IS_KNOWN | IS_BASE : IS_KNOWN;
    fw_profile_note_label(reader->profile, key, value);

    uint32_t meaning = IS_KNOWN | meaning_of_key(key);
    g_autoptr(fw_error) failure = NULL;
    unsigned position = 0;
    for (const fw_pattern *rule = reader->options->label; rule; rule = rule->next)
        if (g_str_equal(rule->text, key) && fw_pattern_matches(rule, value, &failure) &&
            find_key(labels, key, &position))
            meaning |= (position + 1) << MATCH_SHIFT;
    if (failure)
        fw_log_fail_with(reader->log, 0, failure);
    return meaning;
}

static uint32_t meaning_of(fw_pprof_labels *labels, const FwPb__Label *label)
{
    const int64_t fields[] = {label->key, label->str, label->num};
    fw_print print = fw_print_of(FW_SLICE_OF_ARRAY(fields), 0);
    uint32_t meaning = fw_memo_find(&labels->known, print);
    if (meaning == 0) {
        meaning = learn(labels, label);
        fw_memo_add(&labels->known, print, meaning);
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

fw_pprof_verdict fw_pprof_labels_judge(fw_pprof_labels *labels, const FwPb__Sample *sample)
{
    fw_pprof_verdict verdict = {.is_kept = true};
    for (size_t i = 0; i < sample->n_label; i++) {
        uint32_t meaning = meaning_of(labels, sample->label[i]);
        verdict.is_base |= (meaning & IS_BASE) != 0;
        if (meaning & IS_THREAD_NAME)
            verdict.thread_name = value_of(labels, sample->label[i], labels->thread_name);
        if (meaning & IS_THREAD_ID)
            verdict.thread_id = value_of(labels, sample->label[i], labels->thread_id);
    }
    for (unsigned key = 0; verdict.is_kept && key < labels->keys->len; key++)
        verdict.is_kept = satisfies(labels, sample, key);
    return verdict;
}
