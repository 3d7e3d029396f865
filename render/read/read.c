/* From bytes to a profile: unwrap the input, find its format, read it, add it to the caller's. */
#include "base/error.h"
#include "model/sum.h"
#include "read/format.h"
#include "read/timeline.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static fw_source *unwrap(fw_source *source, const fw_options *options)
{
    if (fw_slice_is(fw_source_peek(source, 2), "\x1f\x8b"))
        source = fw_source_gunzip(source);
    if (options->encoding)
        source = fw_source_transcode(source, options->encoding);
    if (fw_slice_is(fw_source_peek(source, strlen(FW_BYTE_ORDER_MARK)), FW_BYTE_ORDER_MARK))
        fw_source_consume(source, strlen(FW_BYTE_ORDER_MARK));
    return source;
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

static void finish(fw_reader *reader)
{
    const fw_profile *profile = reader->profile;
    if (reader->options->label && !reader->has_labels)
        fw_log_fail(reader->log, 0,
                    "--label selects by pprof's labels, and %s has none; try --thread or --focus",
                    profile->format);
    if (profile->tree.count == 1 && !reader->may_be_empty)
        fw_log_fail(reader->log, 0,
                    "No stack counts found: nothing here is a whole %s record; check that the "
                    "profiler recorded samples",
                    profile->format);

    g_autoptr(fw_error) cause = NULL;
    int column = 0;
    if (!fw_profile_choose_metric(profile, reader->options->metric, &column, &cause))
        fw_log_fail_with(reader->log, 0, cause);
    if (reader->log->error)
        return;
    imply_threads(reader);
    fw_timeline_settle(reader, column);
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

static void add_part(fw_profile *profile, fw_profile *part, fw_log *log)
{
    if (fw_profiles_mix_pairs(profile, part))
        fw_log_warn(log, 0, FW_MIXED_PAIRS_WARNING);
    g_autoptr(fw_error) cause = NULL;
    if (!log->error &&
        !fw_profile_absorb(profile, part, log->options->metric, log->options->max_nodes, &cause))
        fw_log_fail_with(log, 0, cause);
}

/* Takes over `origin`. */
static bool read_source(fw_profile *profile, fw_source *origin, const char *name, fw_error **error)
{
    g_autoptr(fw_source) source = origin;
    fw_log *log = source->log;
    const fw_options *options = log->options;
    source = unwrap(source, options);
    g_autoptr(fw_profile) part = fw_profile_new();
    fw_reader reader = {.options = options, .log = log, .lines.source = source, .profile = part};
    const fw_format *format = fw_format_detect(&reader);
    if (format) {
        describe(part, format, name);
        part->is_read_in_part = fw_options_cut_input(options);
        format->read(&reader);
        fw_log_report_repairs(log);
        finish(&reader);
    }
    if (!log->error)
        add_part(profile, part, log);
    return fw_error_forward(log->error, error);
}

static fw_log open_log(const char *name, const fw_options *options)
{
    return fw_log_open(name ? name : "<stdin>", fw_options_or_defaults(options));
}

bool fw_profile_read_fd(fw_profile *profile, int fd, const char *name, const fw_options *options,
                        fw_error **error)
{
    g_auto(fw_log) log = open_log(name, options);
    return read_source(profile, fw_source_from_fd(&log, fd), name, error);
}

bool fw_profile_read_buffer(fw_profile *profile, const void *data, size_t size, const char *name,
                            const fw_options *options, fw_error **error)
{
    g_auto(fw_log) log = open_log(name, options);
    return read_source(profile, fw_source_from_memory(&log, (fw_slice){data, size}), name, error);
}

bool fw_profile_read_file(fw_profile *profile, const char *path, const fw_options *options,
                          fw_error **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fw_fail(error, FW_ERROR_INPUT, "%s: cannot open: %s; check the path", path,
                       g_strerror(errno));
    bool ok = fw_profile_read_fd(profile, fd, path, options, error);
    close(fd);
    return ok;
}
