/* A JVM's thread dumps, as jstack, jcmd, jhsdb, SIGQUIT and ThreadInfo print them. */
#include "read/formats/dumps/java_frame.h"
#include "read/formats/dumps/text.h"

#define DUMP_HEADING "Full thread dump "
#define FORCED_STATE ": (state = "
#define STATE_LABEL "java.lang.Thread.State:"

typedef struct jstack {
    fw_reader *reader;
    fw_dump_series series;
    int runnable; /* the column */
    bool after_blank;

    /* The thread being read */
    bool is_open;
    bool is_runnable;
    bool has_bare_frames; /* with no "at", as in JDK 21's files */
    size_t carrier_depth; /* so many frames came before those of a virtual thread, and call them */
} jstack;

static void close_thread(jstack *state)
{
    if (state->carrier_depth > 0 && state->series.stack.depth > state->carrier_depth)
        fw_stack_rotate(&state->series.stack, state->carrier_depth);
    fw_dump_series_end_stack(&state->series, state->is_runnable ? state->runnable : FW_NO_METRIC);
    state->is_open = state->has_bare_frames = false;
    state->carrier_depth = 0;
}

/* The system's id, in decimal as `top -H` shows it; failing that, the JVM's own. */
static char *id_among(fw_slice details)
{
    fw_slice id = fw_slice_head(details, 0);
    for (fw_slice word; (word = fw_slice_next_word(&details)).size > 0;) {
        if (fw_slice_strip_prefix(&word, "nid=")) {
            g_autofree char *number = g_strndup(word.data, word.size);
            guint64 system_id = g_ascii_strtoull(number, NULL, 0);
            if (system_id != 0)
                return g_strdup_printf("%" G_GUINT64_FORMAT, system_id);
        } else if (fw_slice_strip_prefix(&word, "#") || fw_slice_strip_prefix(&word, "Id=")) {
            id = word;
        }
    }
    return g_strndup(id.data, id.size);
}

/* `"NAME" #1 prio=5 nid=0x6e54 runnable`. A deadlock report repeats stacks under `"NAME":`. */
static void open_thread(jstack *state, fw_slice text)
{
    text = fw_slice_take_until(&text, " owned by \"");
    fw_slice details = fw_slice_after_last(text, '"');
    close_thread(state);
    if (fw_slice_is(details, ":") || details.size + 1 == text.size)
        return;

    g_autofree char *id = id_among(details);
    fw_dump_series_set_thread(&state->series, fw_slice_between(text.data + 1, details.data - 1),
                              fw_slice_of(id));
    state->is_open = true;
    state->is_runnable = fw_slice_find(details, " runnable") || fw_slice_find(details, " RUNNABLE");
}

/* Takes the `#3 ` off jcmd's `#3 "main" RUNNABLE`, or the `Thread 11` off jhsdb's heading. */
static bool take_number(fw_slice *text, const char *before, const char *after, fw_slice *id)
{
    fw_slice rest = *text;
    if (!fw_slice_strip_prefix(&rest, before) || !fw_slice_find(rest, after) ||
        !fw_slice_is_digits(*id = fw_slice_take_until(&rest, after)))
        return false;
    *text = rest;
    return true;
}

static bool open_numbered_thread(jstack *state, fw_slice text)
{
    fw_slice id;
    bool is_forced = take_number(&text, "Thread ", FORCED_STATE, &id);
    if (!is_forced && !take_number(&text, "#", " \"", &id))
        return false;
    close_thread(state);
    fw_slice details = fw_slice_after_last(text, '"');
    fw_slice name = fw_slice_head(text, text.size - MIN(details.size + 1, text.size));
    fw_dump_series_set_thread(&state->series, name.size > 0 ? name : fw_slice_of(FW_UNNAMED_THREAD),
                              id);
    state->is_open = true;
    state->has_bare_frames = !is_forced;
    state->is_runnable =
        is_forced ? fw_slice_starts(text, "IN_") : fw_slice_find(details, " RUNNABLE") != NULL;
    return true;
}

static bool take_frame_mark(const jstack *state, fw_slice *text)
{
    if (!fw_slice_find(*text, "("))
        return false;
    if (fw_slice_starts(*text, "- "))
        return fw_slice_find(*text, ") @bci=") && fw_slice_strip_prefix(text, "- ");
    return fw_slice_strip_prefix(text, "at ") ||
           (state->has_bare_frames && !state->after_blank && fw_slice_ends(*text, ")"));
}

static void read_detail(jstack *state, fw_slice text)
{
    fw_reader *reader = state->reader;
    if (take_frame_mark(state, &text)) {
        fw_dump_push_java_frame(&state->series, text);
    } else if (fw_slice_is(text, "...")) { /* ThreadInfo prints eight frames */
        fw_stack_push(
            &state->series.stack,
            fw_reader_frame(reader, (fw_frame_words){.name = fw_slice_of("[truncated]")}));
    } else if (fw_slice_strip_prefix(&text, STATE_LABEL)) {
        state->is_runnable = fw_slice_is(fw_slice_next_word(&text), "RUNNABLE");
    } else if (fw_slice_starts(text, "Carrying virtual thread")) {
        state->is_runnable = true;
    } else if (fw_slice_starts(text, "Mounted virtual thread")) {
        state->carrier_depth = state->series.stack.depth;
    } else if (fw_slice_starts(text, "- ")) {
        return; /* a lock */
    } else if (state->after_blank || fw_slice_starts(text, "Locked ownable") ||
               fw_slice_starts(text, "JNI global")) {
        close_thread(state);
    } else if (state->series.stack.depth > 0) {
        fw_log_skip(reader->log, reader->lines.number, text);
    }
}

/* Frames and locks end in a parenthesis. */
static bool is_cut_short(const jstack *state, fw_slice text)
{
    return state->reader->lines.unterminated && state->is_open && !state->after_blank &&
           !fw_slice_ends(text, ")") &&
           (state->series.stack.depth > 0 || fw_slice_starts(text, "at"));
}

/* SIGQUIT prints into the program's own output, so text outside a thread is nothing to warn of. */
static void read_line(jstack *state, fw_slice line)
{
    fw_slice text = fw_dump_content(line);
    if (is_cut_short(state, text)) {
        fw_stack_report_cut(&state->series.stack);
    } else if (fw_slice_starts(text, "\"")) {
        open_thread(state, text);
    } else if (fw_slice_starts(text, DUMP_HEADING)) {
        close_thread(state);
        fw_dump_series_end_dump(&state->series);
    } else if (!open_numbered_thread(state, text) && state->is_open && text.size > 0) {
        read_detail(state, text);
    }
    state->after_blank = text.size == 0;
}

static void read_jstack(fw_reader *reader)
{
    jstack state = {.reader = reader, .series = fw_dump_series_new(reader)};
    state.runnable = fw_profile_new_metric(reader->profile, "runnable", FW_UNIT_COUNT, "samples",
                                           FW_ROLE_SAMPLES);
    if (fw_reader_is_at_json(reader) &&
        fw_slice_find(fw_source_peek(reader->lines.source, 256), "\"threadDump\"")) {
        fw_dump_read_java_json(&state.series, state.runnable);
        return;
    }
    GString *buffer = fw_pool_string(reader->pool);
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        read_line(&state, fw_dump_plain(line, buffer));
    if (reader->lines.source->truncated && !state.after_blank)
        fw_stack_report_cut(&state.series.stack);
    close_thread(&state);
    fw_log_report_skipped(reader->log, "a frame, as in 'at Shop.main(Shop.java:17)'");
}

static bool is_sign(fw_slice line, fw_slice next)
{
    line = fw_slice_trim(line);
    next = fw_slice_trim(next);
    fw_slice id;
    if (take_number(&line, "Thread ", FORCED_STATE, &id))
        return true;
    if (take_number(&line, "#", " \"", &id))
        return fw_slice_ends(next, "(Native Method)") ||
               (fw_slice_ends(next, ")") && fw_slice_find(next, ".java:"));
    if (fw_slice_starts(line, "\""))
        return fw_slice_starts(next, STATE_LABEL) ||
               (fw_slice_find(line, " Id=") && fw_slice_starts(next, "at "));
    return fw_slice_starts(line, DUMP_HEADING) && !fw_slice_find(line, ";");
}

static fw_recognition probe_jstack(fw_head head)
{
    /* A server's log may run on for longer than any banner before its first dump. */
    fw_recognition verdict = fw_dump_probe(head, is_sign);
    if (verdict != FW_NO)
        return verdict;
    return fw_slice_find(head.bytes, "\n" DUMP_HEADING) ? FW_YES : FW_NEED_MORE;
}

static const char *const marks[] = {"threadDump.threadContainers", NULL};

const fw_format fw_format_jstack = {"jstack", read_jstack, probe_jstack, .json_marks = marks};
