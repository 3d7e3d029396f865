#include "read/log.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/printable.h"

enum {
    EXAMPLES = 3
};

fw_log fw_log_open(const char *name, const fw_options *options)
{
    return (fw_log){.options = options, .name = name, .examples = g_string_new(NULL)};
}

void fw_log_clear(fw_log *log)
{
    fw_error_free(log->error);
    g_string_free(log->examples, TRUE);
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
        fw_options_warn(log->options, message, &log->error);
}

void fw_log_note(fw_log *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = locate(log, 0, format, arguments);
    va_end(arguments);
    if (!log->error)
        fw_options_note(log->options, message);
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
