#include "read/reader/reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/printable.h"
#include "base/redact.h"
#include "model/names/demangle.h"

fw_slice fw_head_lines(fw_head head)
{
    if (!head.is_all)
        head.bytes.size -= fw_slice_after_last(head.bytes, '\n').size;
    return head.bytes;
}

static fw_slice cut_to_limit(fw_reader *reader, fw_slice raw)
{
    if (!reader->has_cut) {
        g_autofree char *excerpt = fw_excerpt(raw);
        fw_log_warn(reader->log, reader->lines.number,
                    "names past the limit of 64 KiB are cut, such as '%s'", excerpt);
    }
    reader->has_cut = true;
    return fw_slice_head_utf8(raw, FW_MAX_NAME);
}

char *fw_reader_text(fw_reader *reader, fw_slice raw)
{
    if (raw.size == 0)
        return g_strdup("");
    if (raw.size > FW_MAX_NAME)
        raw = cut_to_limit(reader, raw);

    char *text = g_utf8_make_valid(raw.data, (gssize)raw.size);
    if (!reader->has_repaired && !fw_slice_is(raw, text)) {
        g_autofree char *excerpt = fw_excerpt(raw);
        fw_log_warn(reader->log, reader->lines.number,
                    "bytes that are not UTF-8 were replaced, as in '%s'; if the file has another "
                    "encoding, name it with --encoding",
                    excerpt);
        reader->has_repaired = true;
    }
    if (!reader->settings->raw_names)
        fw_redact_urls(text);
    return text;
}

const char *fw_reader_keep(fw_reader *reader, fw_slice raw)
{
    g_autofree char *text = fw_reader_text(reader, raw);
    return g_string_chunk_insert_const(reader->texts, text);
}

char *fw_reader_name(fw_reader *reader, fw_slice raw)
{
    g_autofree char *text = fw_reader_text(reader, raw);
    char *demangled = reader->settings->raw_names ? NULL : fw_demangle(text);
    return demangled ? demangled : g_steal_pointer(&text);
}

fw_frame_id fw_reader_frame(fw_reader *reader, fw_frame_words words)
{
    int sampled_line = fw_reader_keeps_lines(reader) ? words.sampled_line : 0;
    const int numbers[] = {words.line, sampled_line, words.kind, words.state, words.by_line};
    const fw_slice parts[] = {FW_SLICE_OF_ARRAY(numbers), words.module, words.file, words.name};
    fw_fingerprint fingerprint = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        fingerprint = fw_fingerprint_of(parts[i], fingerprint.low);
    reader->frames_met = reader->frames_met ? reader->frames_met : fw_cache_new(reader->pool);
    fw_frame_id id = fw_cache_find(reader->frames_met, fingerprint);
    if (id != FW_ROOT_FRAME)
        return id;

    g_autofree char *name = fw_reader_text(reader, words.name);
    g_autofree char *file = fw_reader_text(reader, words.file);
    g_autofree char *module = fw_reader_text(reader, words.module);
    fw_frame frame = {*name ? name : "[unknown]",
                      file,
                      module,
                      .line = words.line,
                      .sampled_line = sampled_line,
                      .by_line = words.by_line && words.line > 0,
                      .kind = words.kind,
                      .state = words.state};
    id = fw_frames_add(&reader->profile->frames, frame);
    fw_cache_add(reader->frames_met, fingerprint, id);
    return id;
}

double fw_reader_weight(fw_reader *reader, double weight)
{
    const double most = 1e100; /* so that no sum overflows */
    if (weight >= 0 && weight < most)
        return weight;
    fw_log_repair(reader->log, 1, "a weight that is missing or negative is taken as 0");
    return 0;
}

int fw_reader_sampled_metric(fw_reader *reader, const char *name, fw_unit unit)
{
    fw_profile *profile = reader->profile;
    int column = fw_profile_ensure_metric(profile, name, unit, FW_ROLE_WEIGHT);
    int samples = fw_profile_ensure_metric(profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES);
    fw_profile_metric(profile, column)->companions[FW_COMPANION_SAMPLES] = samples;
    return column;
}

bool fw_reader_keeps_thread_id(fw_reader *reader)
{
    reader->profile->lacks_thread_ids |= !reader->settings->keeps_thread_ids;
    return reader->settings->keeps_thread_ids;
}

fw_frame_id fw_reader_thread_frame(fw_reader *reader, fw_slice name, fw_slice id)
{
    bool with_id = id.size > 0 && (name.size == 0 || fw_reader_keeps_thread_id(reader));
    if (name.size == 0 && !with_id)
        return FW_ROOT_FRAME;

    g_autofree char *thread = fw_reader_text(reader, name);
    g_autofree char *number = fw_reader_text(reader, id);
    g_autofree char *label =
        with_id ? g_strconcat(thread, *thread ? " tid=" : "tid=", number, NULL) : g_strdup(thread);
    fw_frame frame = {.name = label, .thread = thread, .kind = FW_KIND_THREAD};
    return fw_frames_add(&reader->profile->frames, frame);
}

fw_node_id fw_reader_thread(fw_reader *reader, fw_slice name, fw_slice id)
{
    fw_frame_id frame = fw_reader_thread_frame(reader, name, id);
    return frame == FW_ROOT_FRAME ? FW_ROOT : fw_tree_child(&reader->profile->tree, FW_ROOT, frame);
}

fw_node_id fw_reader_remark(fw_reader *reader, fw_node_id parent, const char *remark)
{
    fw_profile *profile = reader->profile;
    fw_frame_id frame = fw_frames_add(&profile->frames, (fw_frame){.name = remark});
    return fw_tree_child(&profile->tree, parent, frame);
}

fw_track *fw_reader_track(fw_reader *reader, const char *thread, fw_unit unit)
{
    if (!fw_reader_keeps_order(reader))
        return NULL;
    fw_track *track = fw_track_new(thread, unit);
    g_ptr_array_add(reader->profile->tracks, track);
    return track;
}

bool fw_reader_keeps_order(const fw_reader *reader)
{
    return reader->settings->time == FW_IF_EASY || fw_reader_needs_order(reader);
}

bool fw_reader_needs_order(const fw_reader *reader)
{
    return reader->settings->time == FW_NEEDED || fw_time_is_limited(reader->settings->range);
}

bool fw_reader_check_depth(fw_reader *reader, size_t depth)
{
    return depth <= FW_MAX_STACK_DEPTH ||
           fw_log_fail(reader->log, reader->lines.number,
                       "a stack is past the limit of 100,000 frames; record with a lower depth");
}

bool fw_reader_check_size_of(fw_reader *reader, const fw_profile *profile)
{
    g_autoptr(fw_error) cause = NULL;
    return fw_profile_check_size(profile, reader->settings->merge.max_nodes, &cause) ||
           fw_log_fail_with(reader->log, reader->lines.number, cause);
}
