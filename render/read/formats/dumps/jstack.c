/* A JVM's thread dumps, as jstack, `jcmd PID Thread.print` and SIGQUIT print them. */
#include "model/names/symbol.h"
#include "read/formats/dumps/series.h"
#include "read/formats/dumps/text.h"

#define DUMP_HEADING "Full thread dump "
#define STATE_LABEL "java.lang.Thread.State:"

typedef struct jstack {
    fw_reader *reader;
    fw_dump_series series;
    int runnable; /* the column */
    bool after_blank;

    /* The thread being read */
    bool is_open;
    bool is_runnable;
    size_t carrier_depth; /* so many frames came before those of a virtual thread, and call them */
} jstack;

/*
 * Takes "java.base@17.0.2/" or "app//" off the front, and returns the module without its version.
 * A slash before a digit belongs to a lambda's name.
 */
static fw_slice take_module(fw_slice *text)
{
    size_t end = text->size;
    while (end > 0 &&
           (text->data[end - 1] != '/' || end == text->size || g_ascii_isdigit(text->data[end])))
        end--;
    fw_slice module = fw_slice_after_last(fw_slice_head(*text, end > 0 ? end - 1 : 0), '/');
    *text = fw_slice_from(*text, end);
    return fw_dump_take_until(&module, "@");
}

/* `CLASS.METHOD(MODULE/FILE:LINE)`. Java's own printing puts the module before the class. */
static fw_frame_id add_frame(fw_reader *reader, fw_slice text)
{
    fw_slice method = fw_dump_take_until(&text, "(");
    fw_slice place = fw_dump_take_until(&text, ")");
    fw_slice before_class = take_module(&method);
    fw_slice before_file = take_module(&place);
    int line = fw_dump_take_line(&place);
    if (fw_slice_is(place, "Native Method") || fw_slice_is(place, "Unknown Source"))
        place.size = 0;

    g_autofree char *raw = fw_reader_text(reader, method);
    g_autofree char *name = reader->settings->raw_names ? NULL : fw_symbol_without_run_numbers(raw);
    g_autofree char *module = fw_reader_text(reader, before_file.size ? before_file : before_class);
    g_autofree char *file = fw_reader_text(reader, place);
    fw_frame frame = {
        .name = name ? name : raw,
        .module = module,
        .file = file,
        .sampled_line = *file && fw_reader_keeps_lines(reader) ? line : 0,
        .kind = FW_KIND_JAVA,
    };
    return fw_frames_add(&reader->profile->frames, frame);
}

static void read_frame(jstack *state, fw_slice text)
{
    fw_fingerprint fingerprint = fw_fingerprint_of(text, 0);
    fw_frame_id frame = fw_cache_find(state->series.lines, fingerprint);
    if (frame == FW_ROOT_FRAME) {
        frame = add_frame(state->reader, text);
        fw_cache_add(state->series.lines, fingerprint, frame);
    }
    fw_stack_push(&state->series.stack, frame);
}

static void close_thread(jstack *state)
{
    if (state->carrier_depth > 0 && state->series.stack.depth > state->carrier_depth)
        fw_stack_rotate(&state->series.stack, state->carrier_depth);
    fw_dump_series_end_stack(&state->series, state->is_runnable ? state->runnable : FW_NO_METRIC);
    state->is_open = false;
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

static void read_detail(jstack *state, fw_slice text)
{
    fw_reader *reader = state->reader;
    if (fw_slice_starts(text, "at ") && fw_slice_find(text, "(")) {
        read_frame(state, fw_slice_from(text, strlen("at ")));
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
    } else if (state->is_open && text.size > 0) {
        read_detail(state, text);
    }
    state->after_blank = text.size == 0;
}

static void read_jstack(fw_reader *reader)
{
    jstack state = {.reader = reader, .series = fw_dump_series_new(reader)};
    state.runnable = fw_profile_new_metric(reader->profile, "runnable", FW_UNIT_COUNT, "samples",
                                           FW_ROLE_SAMPLES);
    g_autoptr(GString) buffer = g_string_new(NULL);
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
    return (fw_slice_starts(line, DUMP_HEADING) && !fw_slice_find(line, ";")) ||
           (fw_slice_starts(line, "\"") && fw_slice_starts(fw_slice_trim(next), STATE_LABEL));
}

static fw_recognition probe_jstack(fw_head head)
{
    /* A server's log may run on for longer than any banner before its first dump. */
    fw_recognition verdict = fw_dump_probe(head, is_sign);
    if (verdict != FW_NO)
        return verdict;
    return fw_slice_find(head.bytes, "\n" DUMP_HEADING) ? FW_YES : FW_NEED_MORE;
}

const fw_format fw_format_jstack = {"jstack", read_jstack, .probe = probe_jstack};
