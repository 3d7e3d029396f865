#include "read/detection/detect.h"

#include "base/limits.h"
#include "base/printable.h"
#include "read/detection/unreadable.h"
#include "read/formats/format_list.h"
#include "read/syntax/json/cursor.h"
#include "read/syntax/json/search.h"

#define DECLARE(name) extern const fw_format fw_format_##name;
#define LIST(name) &fw_format_##name,

FW_FORMATS(DECLARE)
static const fw_format *const formats[] = {FW_FORMATS(LIST)};

char **fw_format_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_strv_builder_add(names, formats[i]->name);
    return g_strv_builder_end(names);
}

/* The formats that `name` allows: all for NULL, else the one of that name, else its family. */
static GPtrArray *formats_named(const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const char *own = formats[i]->name;
        if (name && g_ascii_strcasecmp(own, name) == 0) {
            g_ptr_array_set_size(found, 0);
            g_ptr_array_add(found, (gpointer)formats[i]);
            break;
        }
        if (!name ||
            (g_ascii_strncasecmp(own, name, strlen(name)) == 0 && own[strlen(name)] == '-'))
            g_ptr_array_add(found, (gpointer)formats[i]);
    }
    return found;
}

bool fw_format_is_name(const char *name)
{
    g_autoptr(GPtrArray) found = formats_named(name);
    return found->len > 0;
}

static fw_head look(fw_reader *reader, size_t size)
{
    fw_slice bytes = fw_source_peek(reader->lines.source, size + 1);
    return (fw_head){fw_slice_head(bytes, size), bytes.size <= size};
}

/* One pass serves all JSON formats. Moves the source to the value of one that is read. */
static fw_detection search_json(fw_reader *reader, const GPtrArray *allowed)
{
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    for (unsigned i = 0; i < allowed->len; i++) {
        const fw_format *format = g_ptr_array_index(allowed, i);
        for (const char *const *mark = format->json_marks; mark && *mark; mark++) {
            g_ptr_array_add(marks, (gpointer)*mark);
            g_ptr_array_add(owners, (gpointer)format);
        }
    }
    for (const fw_unreadable_json *kind = fw_unreadable_jsons; kind->mark; kind++)
        g_ptr_array_add(marks, (gpointer)kind->mark);

    fw_json_match match =
        fw_json_search(reader->head.bytes, (const char **)marks->pdata, marks->len);
    if (!match.is_found)
        return (fw_detection){0};
    if (match.mark >= owners->len)
        return (fw_detection){.refusal = fw_unreadable_jsons[match.mark - owners->len].refusal};
    fw_source_consume(reader->lines.source, match.offset);
    return (fw_detection){.format = g_ptr_array_index(owners, match.mark)};
}

/* If no format says yes, `needs_more` tells whether one still might. */
static fw_detection probe_all(fw_reader *reader, const GPtrArray *allowed, bool *needs_more)
{
    fw_detection found = search_json(reader, allowed);
    *needs_more = false;
    for (unsigned i = 0; i < allowed->len && !found.format && !found.refusal; i++) {
        const fw_format *format = g_ptr_array_index(allowed, i);
        fw_recognition answer = format->probe ? format->probe(reader->head) : FW_NO;
        *needs_more |= (answer == FW_NEED_MORE || format->json_marks) && !reader->head.is_all;
        if (answer == FW_YES)
            found.format = format;
    }
    return found;
}

/*
 * Probes take their time by the line, so short lines end the search sooner. Those that end in a
 * comma are not counted, since indented JSON may have millions above its mark.
 */
static bool is_at_limit(fw_head head)
{
    size_t lines = 0;
    for (fw_slice rest = head.bytes, line; fw_slice_next_line(&rest, &line);)
        lines += !fw_slice_ends(line, ",");
    return !head.is_all && (head.bytes.size >= FW_MAX_SEARCH || lines >= FW_MAX_SEARCH_LINES);
}

static fw_detection search(fw_reader *reader, const GPtrArray *allowed)
{
    for (;;) {
        bool needs_more = false;
        fw_detection found = probe_all(reader, allowed, &needs_more);
        if (found.format || found.refusal || !needs_more || is_at_limit(reader->head))
            return found;
        reader->head = look(reader, 2 * reader->head.bytes.size);
    }
}

/* JSON that breaks off before any format's mark is called damaged, and not unknown. */
static void fail_if_damaged(fw_reader *reader)
{
    fw_slice text = fw_slice_trim(reader->head.bytes);
    fw_slice_strip_prefix(&text, "[");
    text = fw_slice_trim(text);
    if (!reader->head.is_all || !fw_slice_strip_prefix(&text, "{") ||
        !fw_slice_starts(fw_slice_trim(text), "\""))
        return;
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    fw_json_skip(json);
}

/* By its name, or else by the look of its start. */
static const char *likeliest_formats(const char *name, fw_slice head)
{
    static const char *const by_ending[][2] = {{".prof", "pstats, pprof or ghc"},
                                               {".pb", "pprof"},
                                               {".pb.gz", "pprof"},
                                               {".jfr", "jfr"},
                                               {".folded", "folded"},
                                               {".collapsed", "folded"},
                                               {".dump", "stackprof or jstack"},
                                               {".cpuprofile", "v8"},
                                               {".log", "v8, jstack or goroutines"},
                                               {".out", "callgrind, massif or perf"}};
    for (size_t i = 0; i < G_N_ELEMENTS(by_ending); i++)
        if (g_str_has_suffix(name, by_ending[i][0]))
            return by_ending[i][1];
    fw_slice start = fw_slice_trim(fw_slice_head(head, 4096));
    if (start.size > 0 && memchr(start.data, '\0', start.size))
        return "pprof, jfr or pstats";
    if (fw_slice_starts(start, "{") || fw_slice_starts(start, "["))
        return "speedscope, trace-event or v8";
    return fw_slice_starts(start, "<") ? "drawn or instruments" : "folded, perf or jstack";
}

static void fail_unknown(fw_reader *reader)
{
    fw_slice rest = reader->head.bytes;
    fw_slice line = {0};
    size_t number = 0;
    while (line.size == 0 && fw_slice_next_line(&rest, &line))
        number++;

    const char *names = likeliest_formats(reader->log->name, reader->head.bytes);
    g_autofree char *excerpt = fw_excerpt(line);
    fail_if_damaged(reader);
    if (line.size == 0 && reader->head.is_all)
        fw_log_fail(reader->log, 0,
                    "No stack counts found: the input is empty; check that the profiler "
                    "recorded samples");
    else if (line.size > FW_MAX_LINE)
        fw_log_fail(reader->log, number,
                    "the line is past the limit of 64 MiB; is this a text profile?");
    else
        fw_log_fail(reader->log, number,
                    "unknown format%s, starting '%s'; if it is %s, name that with --input-format "
                    "(--help-all lists all)",
                    is_at_limit(reader->head) ? " in the first 256 MiB or 8 million lines" : "",
                    excerpt, names);
}

void fw_format_fail(fw_reader *reader, fw_detection found)
{
    if (found.refusal)
        fw_log_fail(reader->log, 0, "%s", found.refusal);
    else if (!reader->log->error)
        fail_unknown(reader);
}

static const fw_format *probe_binary(const fw_reader *reader, const GPtrArray *allowed)
{
    for (unsigned i = 0; i < allowed->len; i++) {
        const fw_format *format = g_ptr_array_index(allowed, i);
        if (format->is_binary && format->probe(reader->head) == FW_YES)
            return format;
    }
    return NULL;
}

fw_detection fw_format_detect(fw_reader *reader)
{
    reader->head = look(reader, FW_FIRST_LOOK);
    g_autoptr(GPtrArray) allowed = formats_named(reader->settings->input_format);
    fw_detection found = {.refusal = fw_unreadable_by_signature(reader->head)};
    found.format = found.refusal ? NULL : probe_binary(reader, allowed);
    if (!found.format && !found.refusal)
        found.refusal = fw_unreadable_text(reader->head);
    if (found.format || found.refusal)
        return found;

    const fw_format *forced = allowed->len == 1 ? g_ptr_array_index(allowed, 0) : NULL;
    if (forced && !forced->json_marks)
        return (fw_detection){forced, .is_assumed = forced->probe(reader->head) != FW_YES};
    found = search(reader, allowed);
    if (forced && !found.format && !found.refusal)
        return (fw_detection){forced, .is_assumed = true};
    return found;
}
