#include "read/input.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/sample_weights.h"
#include "model/sum.h"
#include "model/timeline.h"
#include "read/maps/restore.h"
#include "read/sources/archive.h"
#include "transform/time_range.h"

#include <math.h>

enum {
    WORTH_A_THREAD = 256 << 10 /* compressed bytes. A pipe has no size, and may keep one waiting */
};

/* A byte order mark is the file's own word on its encoding, so it overrules the option. */
static fw_source *decode(fw_source *source)
{
    const char *marked = fw_source_marked_encoding(source);
    const char *encoding = marked ? marked : source->log->settings->encoding;
    if (encoding)
        source = fw_source_transcode(source, encoding);
    if (fw_slice_is(fw_source_peek(source, strlen(FW_BYTE_ORDER_MARK)), FW_BYTE_ORDER_MARK))
        fw_source_consume(source, strlen(FW_BYTE_ORDER_MARK));
    source->limits_filler = true;
    return source;
}

fw_input fw_input_open(fw_source *origin, const char *path, int layers)
{
    fw_log *log = origin->log;
    fw_input input = {.source = origin, .path = path, .layers = layers};
    for (fw_packing packing; (packing = fw_packing_of(input.source)) != FW_PACKING_NONE;) {
        if (++input.layers > FW_MAX_LAYERS) {
            fw_log_fail(log, 0, "it is packed past the limit of %d layers; unpack it first",
                        FW_MAX_LAYERS);
            return input;
        }
        if (fw_packing_is_archive(packing)) {
            input.packing = packing;
            return input;
        }
        bool is_large = input.source->size >= WORTH_A_THREAD;
        input.source = fw_source_decompress(input.source, packing);
        if (is_large && log->settings->jobs > 1)
            input.source = fw_source_read_ahead(input.source);
    }
    input.source = decode(input.source);
    return input;
}

void fw_input_clear(fw_input *input)
{
    fw_source_free(input->source);
}

fw_detection fw_input_detect(fw_input *input)
{
    fw_log *log = input->source->log;
    input->reader =
        (fw_reader){.settings = log->settings, .log = log, .lines.source = input->source};
    return fw_format_detect(&input->reader);
}

/* Settled for each input alone, so that inputs add up to the same in any grouping. */
static void imply_threads(fw_reader *reader)
{
    GArray *frames = reader->profile->frames.frames;
    unsigned threads = 0;
    for (unsigned id = 1; id < frames->len; id++)
        threads += g_array_index(frames, fw_frame, id).kind == FW_KIND_THREAD;

    fw_thread_roots roots = reader->thread_roots;
    bool implies = roots == FW_ROOTS_NEVER || (roots == FW_ROOTS_IF_SEVERAL && threads == 1);
    for (unsigned id = 1; implies && id < frames->len; id++) {
        fw_frame *frame = &g_array_index(frames, fw_frame, id);
        frame->is_implied = frame->kind == FW_KIND_THREAD;
    }
}

static void select_time(fw_reader *reader, int column)
{
    const fw_read_settings *settings = reader->settings;
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(fw_error) cause = NULL;
    fw_time_kept kept = settings->keeps_charges       ? FW_KEEP_CHARGES
                        : settings->time != FW_UNUSED ? FW_KEEP_STEPS
                                                      : FW_KEEP_NO_TIME;
    fw_select_time(reader->profile, column, settings->range, kept, dropped, &cause);
    if (cause && fw_error_get_code(cause) == FW_ERROR_USAGE) /* which is no fault of this input */
        fw_error_forward(cause, &reader->log->error);
    else if (cause)
        fw_log_fail_with(reader->log, 0, cause);
    for (unsigned i = 0; i < dropped->len; i++)
        fw_log_note(reader->log, "the metric '%s' has no time on this clock, and is left out",
                    (char *)dropped->pdata[i]);
}

static void keep_all_time(fw_reader *reader, int column)
{
    GPtrArray *tracks = reader->profile->tracks;
    if (!fw_timeline_align(reader->profile, column)) {
        g_ptr_array_set_size(tracks, 0);
        return;
    }
    if (reader->settings->keeps_charges)
        fw_sample_weights_keep(reader->profile, (fw_range){0, INFINITY},
                               fw_timeline_length(tracks));
    fw_timeline_make_steps(tracks, column);
}

static void finish(fw_reader *reader)
{
    const fw_profile *profile = reader->profile;
    if (reader->settings->label && !reader->has_labels)
        fw_log_fail(reader->log, 0,
                    "--label selects by pprof's labels, and %s has none; try --thread or --focus",
                    profile->format);
    if (profile->tree.columns == 0 || (profile->tree.count == 1 && !reader->may_be_empty))
        fw_log_fail(reader->log, 0,
                    "No stack counts found: nothing here is a whole %s record; check that the "
                    "profiler recorded samples",
                    profile->format);

    if (!reader->settings->merge.metric && fw_profile_pass_over_empty_default(reader->profile))
        fw_log_note(reader->log, "all of '%s' is 0, so using '%s'", profile->empty_default,
                    fw_profile_metric(profile, profile->default_metric)->name);

    g_autoptr(fw_error) cause = NULL;
    int column = 0;
    if (!fw_profile_choose_metric(profile, reader->settings->merge.metric, &column, &cause))
        fw_log_fail_with(reader->log, 0, cause);
    if (reader->log->error)
        return;
    imply_threads(reader);
    if (fw_time_is_limited(reader->settings->range))
        select_time(reader, column);
    else
        keep_all_time(reader, column);
}

static void describe(fw_profile *profile, const fw_format *format, const char *name)
{
    profile->format = format->name;
    profile->inputs = 1;
    if (name) {
        g_autofree char *base = g_path_get_basename(name);
        g_autofree char *title = g_utf8_make_valid(base, -1);
        profile->title = fw_profile_keep(profile, title);
    }
}

void fw_input_add_part(fw_profile *profile, fw_profile *part, fw_log *log)
{
    if (log->error)
        return;
    if (fw_profiles_mix_pairs(profile, part))
        fw_log_warn(log, 0, FW_MIXED_PAIRS_WARNING);
    g_autoptr(fw_error) cause = NULL;
    if (!log->error && !fw_profile_absorb(profile, part, &log->settings->merge, &cause))
        fw_log_fail_with(log, 0, cause);
}

void fw_input_add_to(fw_profile *profile, fw_input *input, fw_detection found)
{
    fw_reader *reader = &input->reader;
    if (!found.format || reader->log->error) {
        fw_format_fail(reader, found);
        return;
    }
    g_autoptr(fw_profile) part = fw_profile_new();
    reader->profile = part;
    describe(part, found.format, input->path);
    part->is_read_in_part = reader->settings->label || fw_time_is_limited(reader->settings->range);
    part->lacks_lines = !fw_reader_keeps_lines(reader);
    reader->pool = fw_pool_new();
    reader->texts = fw_pool_texts(reader->pool);
    found.format->read(reader);
    fw_log_report_repairs(reader->log);
    if (!reader->line_shares)
        g_clear_pointer(&reader->pool, fw_pool_free);
    finish(reader);
    if (reader->line_shares && !reader->log->error) {
        fw_line_shares_apply(reader->line_shares, part);
        fw_reader_check_size(reader);
        if (fw_time_is_limited(reader->settings->range) && !*part->caveat)
            part->caveat =
                "Lines are estimated: the file gives them no time, so each has its share "
                "of the whole recording.";
    }
    fw_pool_free(reader->pool);
    if (fw_time_is_limited(reader->settings->range) && !reader->log->error)
        fw_prune(part);
    g_autoptr(fw_profile) restored = reader->has_scripts && !reader->log->error
                                         ? fw_apply_source_maps(reader, input->path)
                                         : NULL;
    fw_input_add_part(profile, restored ? restored : part, reader->log);
}
