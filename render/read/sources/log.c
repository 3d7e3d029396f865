#include "read/sources/log.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/printable.h"

enum {
    EXAMPLES = 3
};

typedef struct repairs {
    const char *text;
    size_t count;
    char *first_place; /* may be NULL */
} repairs;

static void clear_repairs(gpointer kind)
{
    g_free(((repairs *)kind)->first_place);
}

fw_log fw_log_open(const char *name, const fw_read_settings *settings)
{
    fw_log log = {
        .settings = settings,
        .name = name,
        .examples = g_string_new(NULL),
        .repairs = g_array_new(FALSE, FALSE, sizeof(repairs)),
    };
    g_array_set_clear_func(log.repairs, clear_repairs);
    return log;
}

void fw_log_clear(fw_log *log)
{
    fw_error_free(log->error);
    g_string_free(log->examples, TRUE);
    g_array_unref(log->repairs);
}

G_GNUC_PRINTF(3, 0)
static char *locate(const fw_log *log, size_t line, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return line ? g_strdup_printf("%s:%zu: %s", log->name, line, text)
                : g_strdup_printf("%s: %s", log->name, text);
}

bool fw_log_fail(fw_log *log, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = locate(log, line, format, arguments);
    va_end(arguments);
    return fw_fail(&log->error, FW_ERROR_INPUT, "%s", message);
}

bool fw_log_fail_with(fw_log *log, size_t line, const fw_error *cause)
{
    return fw_log_fail(log, line, "%s", fw_error_get_message(cause));
}

void fw_log_warn(fw_log *log, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = locate(log, line, format, arguments);
    va_end(arguments);

    if (!log->error)
        fw_warn(&log->settings->merge.messages, message, &log->error);
}

void fw_log_note(fw_log *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = locate(log, 0, format, arguments);
    va_end(arguments);
    if (!log->error)
        fw_note(&log->settings->merge.messages, message);
}

void fw_log_skip(fw_log *log, size_t line, fw_slice text)
{
    if (log->skipped >= FW_MAX_INVALID_LINES && log->skipped > line / 2)
        fw_log_fail(log, line,
                    "the lines with invalid format are past the limit of 8 million, as in %s; is "
                    "this a profile?",
                    log->examples->str);
    if (log->skipped++ >= EXAMPLES)
        return;
    g_autofree char *excerpt = fw_excerpt(fw_slice_trim(text));
    g_string_append_printf(log->examples, "%sline %zu '%s'", log->examples->len ? ", " : "", line,
                           excerpt);
}

void fw_log_report_skipped(fw_log *log, const char *expected)
{
    /* Scripts written for flamegraph.pl look for these first words, plural and all. */
    if (log->skipped > 0)
        fw_log_warn(log, 0, "Ignored %zu lines with invalid format: %s%s; expected %s",
                    log->skipped, log->examples->str, log->skipped > EXAMPLES ? " and more" : "",
                    expected);
}

static repairs *repairs_like(fw_log *log, const char *text)
{
    unsigned i = 0;
    while (i < log->repairs->len &&
           !g_str_equal(g_array_index(log->repairs, repairs, i).text, text))
        i++;
    if (i == log->repairs->len)
        g_array_append_vals(log->repairs, &(repairs){.text = text}, 1);
    return &g_array_index(log->repairs, repairs, i);
}

void fw_log_repair(fw_log *log, size_t count, const char *repair)
{
    if (count > 0)
        repairs_like(log, repair)->count += count;
}

void fw_log_repair_at(fw_log *log, const char *repair, const char *place, ...)
{
    repairs *kind = repairs_like(log, repair);
    if (kind->count++ > 0)
        return;
    va_list arguments;
    va_start(arguments, place);
    kind->first_place = g_strdup_vprintf(place, arguments);
    va_end(arguments);
}

bool fw_log_repair_at_byte(fw_log *log, const char *repair, uint64_t offset)
{
    fw_log_repair_at(log, repair, "byte %" G_GUINT64_FORMAT, offset);
    return false;
}

static void describe_repairs(GString *list, const repairs *kind)
{
    g_string_append_printf(list, "%s%s", list->len > 0 ? "; " : "", kind->text);
    if (kind->count > 1 && kind->first_place)
        g_string_append_printf(list, " (%zu times, first at %s)", kind->count, kind->first_place);
    else if (kind->count > 1)
        g_string_append_printf(list, " (%zu times)", kind->count);
    else if (kind->first_place)
        g_string_append_printf(list, " (at %s)", kind->first_place);
}

char *fw_log_list_repairs(const fw_log *log)
{
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < log->repairs->len; i++)
        describe_repairs(list, &g_array_index(log->repairs, repairs, i));
    return g_string_free(list, FALSE);
}

void fw_log_report_repairs(fw_log *log)
{
    g_autofree char *list = fw_log_list_repairs(log);
    size_t count = 0;
    for (unsigned i = 0; i < log->repairs->len; i++)
        count += g_array_index(log->repairs, repairs, i).count;
    g_array_set_size(log->repairs, 0);
    if (count > 0)
        fw_log_warn(log, 0, "made %zu repair%s and read the rest: %s", count, count > 1 ? "s" : "",
                    list);
}

bool fw_log_progress(fw_log *log, uint64_t done, uint64_t size)
{
    const fw_read_settings *settings = log->settings;
    return log->error || !settings->on_progress ||
           settings->on_progress(settings->progress_closure, done, size) ||
           fw_fail(&log->error, FW_ERROR_CANCELLED, "%s: reading was cancelled", log->name);
}
