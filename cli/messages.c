#include "messages.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct held_messages {
    GPtrArray *lines;
    char *failure; /* of input. It comes last */
    atomic_bool is_cancelled;
};

static bool is_quiet, may_show_progress;
static _Thread_local held_messages *holder;
static _Thread_local char *input_name;

/* The main thread's */
static const char *excuse;
static bool shows_progress;
static gint64 next_progress; /* microseconds */

void messages_clear_progress(void)
{
    if (holder || !shows_progress)
        return;
    fputs("\r\033[K", stderr);
    shows_progress = false;
}

static void say(const char *label, const char *message)
{
    g_autofree char *line = g_strconcat("flamewright: ", label, input_name ? input_name : "",
                                        input_name ? ": " : "", message, "\n", NULL);
    messages_clear_progress();
    if (holder)
        g_ptr_array_add(holder->lines, g_steal_pointer(&line));
    else
        fputs(line, stderr);
}

void messages_excuse(const char *consequence)
{
    excuse = consequence;
}

void messages_name_input(const char *path)
{
    g_free(input_name);
    input_name = path ? fw_printable(g_str_equal(path, "-") ? "<stdin>" : path) : NULL;
}

static exit_status say_failure(exit_status status, const char *message)
{
    if (holder && status == EXIT_FAILED && !holder->failure)
        holder->failure = g_strdup(message);
    else if (!holder && excuse && status == EXIT_FAILED)
        remark("warning: %s (%s)", message, excuse);
    else
        say("", message);
    return status;
}

held_messages *messages_new_held(void)
{
    held_messages *held = g_new0(held_messages, 1);
    held->lines = g_ptr_array_new_with_free_func(g_free);
    return held;
}

void messages_free_held(held_messages *held)
{
    g_ptr_array_unref(held->lines);
    g_free(held->failure);
    g_free(held);
}

void messages_hold(held_messages *held)
{
    holder = held;
}

void messages_say_held(const held_messages *held)
{
    messages_clear_progress();
    for (unsigned i = 0; i < held->lines->len; i++)
        fputs(g_ptr_array_index(held->lines, i), stderr);
    if (held->failure)
        say_failure(EXIT_FAILED, held->failure);
}

void messages_cancel_held(held_messages *held)
{
    held->is_cancelled = true;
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
    if (holder)
        return !holder->is_cancelled;
    gint64 now = g_get_monotonic_time();
    if (!may_show_progress || now < next_progress)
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
    may_show_progress = !quiet && isatty(STDERR_FILENO);
    if (!quiet)
        fw_options_on_message(options, show_message, NULL);
    next_progress = g_get_monotonic_time() + G_USEC_PER_SEC;
    fw_options_on_progress(options, show_progress, NULL);
}

static void end_if_out_of_memory(const char *domain, GLogLevelFlags level, const char *message,
                                 void *closure)
{
    if (!strstr(message, "failed to allocate")) {
        g_log_default_handler(domain, level, message, closure);
        return;
    }
    messages_clear_progress();
    fputs("flamewright: memory ran out; allow more, or give a smaller profile or a lower "
          "--max-nodes\n",
          stderr);
    _exit(EXIT_FAILED);
}

void messages_catch_lack_of_memory(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, end_if_out_of_memory, NULL);
}
