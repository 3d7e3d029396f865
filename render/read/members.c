#include "read/members.h"

#include "base/error.h"
#include "base/limits.h"
#include "read/content.h"
#include "read/member_name.h"
#include "read/sources/archive.h"
#include "read/sources/memory_limit.h"

enum {
    MOST_NAMED = 20 /* of the skipped files */
};

/*
 * A short text that may be a profile or a note, such as "build 42". It is read only if the archive
 * turns out to hold no other profile.
 */
typedef struct doubtful {
    char *name, *path;
    GBytes *text;
    bool is_truncated;
} doubtful;

/* The state of reading the outermost archive. */
typedef struct walk {
    fw_log *log;
    fw_profile *sum; /* of the profiles, unless they are kept apart */
    GPtrArray *runs; /* or NULL */
    GArray *doubtful;
    size_t members, profiles, doubtful_size;
    size_t skipped;
    uint64_t skipped_size;
    GString *skipped_names;
} walk;

static void clear_doubtful(void *item)
{
    doubtful *member = item;
    g_free(member->name);
    g_free(member->path);
    g_bytes_unref(member->text);
}

static void skip(walk *w, const char *path)
{
    if (w->skipped++ < MOST_NAMED)
        g_string_append_printf(w->skipped_names, "%s%s", w->skipped > 1 ? ", " : "", path);
}

static void add_profile(walk *w, fw_input *input, fw_detection found)
{
    if (w->runs && w->runs->len == FW_MAX_RUNS) {
        fw_log_fail(w->log, 0,
                    "its profiles are past the limit of %d runs; pack fewer, or add some together "
                    "with `flamewright convert`",
                    FW_MAX_RUNS);
        return;
    }
    g_autoptr(fw_profile) run = w->runs ? fw_profile_new() : NULL;
    fw_input_add_to(run ? run : w->sum, input, found);
    if (input->source->log->error)
        return;
    w->profiles++;
    if (run)
        g_ptr_array_add(w->runs, g_steal_pointer(&run));
}

static void put_off(walk *w, const fw_input *input)
{
    fw_slice text = input->reader.head.bytes;
    w->doubtful_size += text.size;
    if (!fw_held_fits(w->log, w->doubtful_size))
        return;
    doubtful member = {g_strdup(input->source->log->name), g_strdup(input->path),
                       g_bytes_new(text.data, text.size), input->source->truncated};
    g_array_append_val(w->doubtful, member);
}

/* Returns false if the member is left out. */
static bool read_if_profile(walk *w, fw_input *input)
{
    fw_detection found = fw_input_detect(input);
    if (input->source->log->error)
        return false;

    fw_content content = fw_input_content(input, found);
    if (content == FW_CONTENT_PROFILE)
        add_profile(w, input, found);
    else if (content == FW_CONTENT_DOUBTFUL)
        put_off(w, input);
    else if (content == FW_CONTENT_OTHER)
        skip(w, input->path);
    return content == FW_CONTENT_PROFILE;
}

static void read_archive(walk *w, fw_input *input);

/* NOLINTBEGIN(misc-no-recursion): fw_input_open() bounds the depth. */
static void read_member(walk *w, fw_archive *archive, const fw_input *parent, const char *path)
{
    fw_log *outer = parent->source->log;
    g_autofree char *name = g_strdup_printf("%s(%s)", outer->name, path);
    g_auto(fw_log) log = fw_log_open(name, outer->settings);
    g_auto(fw_input) input = fw_input_open(fw_archive_content(archive, &log), path, parent->layers);
    if (fw_packing_is_archive(input.packing))
        read_archive(w, &input);
    else if (!read_if_profile(w, &input))
        w->skipped_size += input.source->pulled;

    /* What the cut has left of this member may be of no use, but those before it still are. */
    if (log.error && !outer->error && fw_archive_is_cut(archive) && w->profiles > 0)
        fw_log_warn(outer, 0, "%s is cut short, and is left out", path);
    else
        fw_error_forward(log.error, &outer->error);
}

static void read_archive(walk *w, fw_input *input)
{
    fw_log *log = input->source->log;
    g_autoptr(fw_archive) archive = fw_archive_open(input->source, input->packing);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (fw_member member; !w->log->error && fw_archive_next(archive, &member);) {
        size_t earlier = w->profiles;
        if (member.is_file && !fw_member_name_is_of_other_file(member.path))
            read_member(w, archive, input, member.path);
        else
            skip(w, member.path);
        if (w->profiles > earlier && !g_hash_table_add(paths, g_strdup(member.path)))
            fw_log_warn(log, 0, "%s is in it more than once, and all are %s", member.path,
                        w->runs ? "runs" : "added");

        if (!log->error && w->skipped_size <= FW_MAX_SKIPPED)
            w->skipped_size += fw_archive_skip(archive, FW_MAX_SKIPPED - w->skipped_size);
        if (w->skipped_size > FW_MAX_SKIPPED)
            fw_log_fail(w->log, 0,
                        "its files that are no profiles are past the limit of 2 GiB; unpack the "
                        "profiles first");
        if (++w->members > FW_MAX_MEMBERS)
            fw_log_fail(w->log, 0,
                        "it is past the limit of 100,000 members; unpack the profiles first");
    }
}
/* NOLINTEND(misc-no-recursion) */

static void read_doubtful(walk *w, const doubtful *member)
{
    g_auto(fw_log) log = fw_log_open(member->name, w->log->settings);
    fw_slice text = {g_bytes_get_data(member->text, NULL), g_bytes_get_size(member->text)};
    g_auto(fw_input) input = {.source = fw_source_from_embedded(&log, text), .path = member->path};
    input.source->truncated = member->is_truncated;
    add_profile(w, &input, fw_input_detect(&input));
    fw_error_forward(log.error, &w->log->error);
}

static void settle_doubtful(walk *w)
{
    bool has_others = w->profiles > 0;
    for (unsigned i = 0; i < w->doubtful->len && !w->log->error; i++) {
        const doubtful *member = &g_array_index(w->doubtful, doubtful, i);
        if (has_others)
            skip(w, member->path);
        else
            read_doubtful(w, member);
    }
}

static void report_skipped(const walk *w)
{
    if (w->skipped > MOST_NAMED)
        g_string_append_printf(w->skipped_names, " and %zu more", w->skipped - MOST_NAMED);
    if (w->profiles == 0)
        fw_log_fail(w->log, 0,
                    "the archive holds no profile that can be read%s%s; check what was packed",
                    w->skipped > 0 ? ", only " : "", w->skipped_names->str);
    else if (w->skipped > 0)
        fw_log_note(w->log, "skipped what is no profile: %s", w->skipped_names->str);
}

static void read_all(fw_input *archive, fw_profile *sum, GPtrArray *runs)
{
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(doubtful));
    g_array_set_clear_func(texts, clear_doubtful);
    g_autoptr(GString) names = g_string_new(NULL);
    walk w = {archive->source->log, sum, runs, texts, .skipped_names = names};

    read_archive(&w, archive);
    settle_doubtful(&w);
    report_skipped(&w);
}

void fw_members_read(fw_profile *profile, fw_input *archive)
{
    g_autoptr(fw_profile) sum = fw_profile_new();
    read_all(archive, sum, NULL);
    fw_input_add_part(profile, sum, archive->source->log);
}

void fw_members_read_apart(GPtrArray *runs, fw_input *archive)
{
    read_all(archive, NULL, runs);
}
