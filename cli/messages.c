#include "messages.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_quiet;
static const char *excuse;
static bool shows_progress;
static gint64 next_progress; /* microseconds */

void messages_clear_progress(void)
{
    if (shows_progress)
        fputs("\r\033[K", stderr);
    shows_progress = false;
}

static void say(const char *label, const char *message)
{
    messages_clear_progress();
    fprintf(stderr, "flamewright: %s%s\n", label, message);
}

void messages_excuse(const char *consequence)
{
    excuse = consequence;
}

static exit_status say_failure(exit_status status, const char *message)
{
    if (excuse && status == EXIT_FAILED)
        remark("warning: %s (%s)", message, excuse);
    else
        say("", message);
    return status;
}

G_GNUC_PRINTF(1, 0) static void say_formatted(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *shown = fw_printable(message);
    say("", shown);
}

exit_status complain(exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = fw_printable(message);
    return say_failure(status, printable);
}

exit_status status_of(const fw_error *error)
{
    return fw_error_get_code(error) == FW_ERROR_USAGE ? EXIT_USAGE : EXIT_FAILED;
}

exit_status status_of_verdict(fw_verdict verdict)
{
    if (verdict == FW_VERDICT_PASS)
        return EXIT_DONE;
    return verdict == FW_VERDICT_FAIL ? EXIT_REGRESSED : EXIT_INCONCLUSIVE;
}

exit_status complain_of(fw_error *error)
{
    exit_status status = status_of(error);
    say_failure(status, fw_error_get_message(error));
    fw_error_free(error);
    return status;
}

void remark(const char *format, ...)
{
    if (is_quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    say_formatted(format, arguments);
    va_end(arguments);
}

static void show_message(G_GNUC_UNUSED void *closure, fw_message_level level, const char *message)
{
    say(level == FW_MESSAGE_WARNING ? "warning: " : "", message);
}

static bool show_progress(G_GNUC_UNUSED void *closure, uint64_t done, uint64_t size)
{
    gint64 now = g_get_monotonic_time();
    if (now < next_progress)
        return true;
    next_progress = now + G_USEC_PER_SEC / 10;

    fprintf(stderr, "\r\033[Kflamewright: read %" G_GUINT64_FORMAT " MiB", done >> 20);
    if (size >= done && size > 0)
        fprintf(stderr, " (%" G_GUINT64_FORMAT "%%)", 100 * done / size);
    shows_progress = true;
    return true;
}

void messages_attach(fw_options *options, bool quiet)
{
    is_quiet = quiet;
    if (quiet)
        return;
    fw_options_on_message(options, show_message, NULL);
    next_progress = g_get_monotonic_time() + G_USEC_PER_SEC;
    if (isatty(STDERR_FILENO))
        fw_options_on_progress(options, show_progress, NULL);
}

static void end_if_out_of_memory(const char *domain, GLogLevelFlags level, const char *message,
                                 void *closure)
{
    if (!strstr(message, "failed to allocate")) {
        g_log_default_handler(domain, level, message, closure);
        return;
    }
    say("", "memory ran out; allow more, or give a smaller profile or a lower --max-nodes");
    _exit(EXIT_FAILED);
}

void messages_catch_lack_of_memory(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, end_if_out_of_memory, NULL);
}
