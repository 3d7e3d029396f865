/* Go's goroutines, as a panic, SIGQUIT and `debug=2` print them: a line for a call, and one for its
 * place. */
#include "read/formats/dumps/series.h"
#include "read/formats/dumps/text.h"

typedef struct goroutines {
    fw_reader *reader;
    fw_dump_series series;
    int runnable; /* the column */
    bool is_open, is_runnable;
    GString *call; /* that awaits its place; or empty */
} goroutines;

/* `goroutine 24 [chan receive, 5 minutes]:`, perhaps with addresses before the state. */
static bool parse_heading(fw_slice text, fw_slice *id, fw_slice *state)
{
    if (!fw_slice_strip_prefix(&text, "goroutine ") || !fw_slice_strip_suffix(&text, ":") ||
        !fw_slice_is_digits(*id = fw_slice_next_word(&text)))
        return false;
    fw_slice_take_until(&text, "[");
    *state = text;
    return fw_slice_find(text, "]");
}

static void close_goroutine(goroutines *g)
{
    fw_dump_series_end_stack(&g->series, g->is_runnable ? g->runnable : FW_NO_METRIC);
    g->is_open = false;
}

/* `main.(*Cart).Add(0xc0001, {0x5, 0x2})` and `/app/cart.go:8 +0x65`. If inlined: `(...)`. */
static bool push_call(goroutines *g, fw_slice place)
{
    fw_slice call = fw_slice_of_buffer(g->call);
    fw_slice arguments = fw_slice_after_last(call, '(');
    place = fw_slice_take_until(&place, " +0x");
    place = fw_slice_take_until(&place, " fp=0x");
    int line = fw_dump_take_line(&place);
    if (arguments.size == call.size || (line == 0 && !fw_slice_is(place, "?")))
        return false;
    fw_frame_words words = {fw_slice_head(call, call.size - arguments.size - 1), place,
                            .sampled_line = line, .kind = FW_KIND_NATIVE,
                            .state =
                                fw_slice_is(arguments, "...)") ? FW_STATE_INLINED : FW_STATE_NONE};
    fw_stack_push(&g->series.stack, fw_reader_frame(g->reader, words));
    return true;
}

/* A dump is printed into the program's own output, so other text is nothing to warn of. */
static void read_line(goroutines *g, fw_slice text)
{
    fw_slice id;
    fw_slice state;
    if (parse_heading(text, &id, &state)) {
        close_goroutine(g);
        fw_dump_series_set_thread(&g->series, fw_slice_of("goroutine"), id);
        g->is_open = true;
        g->is_runnable = fw_slice_starts(state, "running") || fw_slice_starts(state, "runnable");
    } else if (fw_slice_starts(text, "created by ") || fw_slice_starts(text, "[originating from") ||
               fw_slice_starts(text, "runtime stack:")) {
        close_goroutine(g);
    } else if (g->is_open && fw_slice_starts(text, "...") && fw_slice_ends(text, " elided...")) {
        fw_stack_push(
            &g->series.stack,
            fw_reader_frame(g->reader, (fw_frame_words){.name = fw_slice_of("[truncated]")}));
    } else if (g->is_open && !push_call(g, text) && fw_slice_ends(text, ")")) {
        fw_slice_copy_to(g->call, text);
        return;
    }
    g_string_truncate(g->call, 0);
}

static void read_goroutines(fw_reader *reader)
{
    goroutines g = {reader, fw_dump_series_new(reader), .call = fw_pool_string(reader->pool)};
    g.runnable = fw_profile_new_metric(reader->profile, "runnable", FW_UNIT_COUNT, "samples",
                                       FW_ROLE_SAMPLES);
    GString *buffer = fw_pool_string(reader->pool);
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        if ((line = fw_dump_content(fw_dump_plain(line, buffer))).size > 0)
            read_line(&g, line);
    if (g.call->len > 0 && (reader->lines.unterminated || reader->lines.source->truncated))
        fw_stack_report_cut(&g.series.stack);
    close_goroutine(&g);
}

static bool is_sign(fw_slice line, fw_slice next)
{
    fw_slice id;
    fw_slice state;
    return parse_heading(fw_slice_trim(line), &id, &state) && fw_slice_ends(next, ")");
}

static fw_recognition probe(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_goroutines = {"goroutines", read_goroutines, .probe = probe};
