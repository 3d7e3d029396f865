#include "read/format.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/printable.h"
#include "read/unreadable.h"

/* In the order they are tried. Folded text has no mark of its own, so it comes last. */
static const fw_format *const formats[] = {
    &fw_format_perf,
    &fw_format_folded_diff,
    &fw_format_folded,
};

enum {
    FIRST_LOOK = 64 << 10
};

static char *list_names(void)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", formats[i]->name);
    return g_string_free(names, FALSE);
}

const fw_format *fw_format_named(const char *name, fw_error **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(formats[i]->name, name) == 0)
            return formats[i];

    g_autofree char *names = list_names();
    fw_fail(error, FW_ERROR_USAGE, "--input-format takes one of %s, not '%s'", names, name);
    return NULL;
}

static fw_head look(fw_reader *reader, size_t size)
{
    fw_slice bytes = fw_source_peek(reader->lines.source, size + 1);
    return (fw_head){fw_slice_head(bytes, size), bytes.size <= size};
}

/* The first format that does not say no, and what it said. */
static fw_verdict probe_all(fw_head head, const fw_format **format)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        fw_verdict verdict = formats[i]->probe(head);
        *format = formats[i];
        if (verdict == FW_YES || (verdict == FW_NEED_MORE && !head.is_all))
            return verdict;
    }
    return FW_NO;
}

static void fail_unknown(fw_reader *reader)
{
    fw_slice rest = reader->head.bytes;
    fw_slice line = {0};
    size_t number = 0;
    while (line.size == 0 && fw_slice_next_line(&rest, &line))
        number++;

    g_autofree char *names = list_names();
    g_autofree char *excerpt = fw_excerpt(line);
    if (line.size == 0)
        fw_log_fail(reader->log, 0,
                    "No stack counts found: the input is empty; check that the profiler "
                    "recorded samples");
    else if (line.size > FW_MAX_LINE)
        fw_log_fail(reader->log, number,
                    "the line is past the limit of 64 MiB; is this a text profile?");
    else
        fw_log_fail(reader->log, number,
                    "unknown format%s, starting '%s'; the formats are %s, and --input-format "
                    "picks one",
                    reader->head.bytes.size == FW_MAX_SEARCH ? " in the first 256 MiB" : "",
                    excerpt, names);
}

const fw_format *fw_format_detect(fw_reader *reader, const fw_format *forced)
{
    reader->head = look(reader, FIRST_LOOK);
    const char *refusal = fw_unreadable(reader->head);
    if (refusal)
        fw_log_fail(reader->log, 0, "%s", refusal);
    if (reader->log->error || forced)
        return reader->log->error ? NULL : forced;

    const fw_format *format = NULL;
    fw_verdict verdict;
    while ((verdict = probe_all(reader->head, &format)) == FW_NEED_MORE &&
           reader->head.bytes.size < FW_MAX_SEARCH)
        reader->head = look(reader, 2 * reader->head.bytes.size);
    if (verdict == FW_YES)
        return format;
    fail_unknown(reader);
    return NULL;
}
