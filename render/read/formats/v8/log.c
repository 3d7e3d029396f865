/* The log of `node --prof`: code comes, moves and goes, and ticks are stacks of addresses. */
#include "read/formats/v8/code_map.h"
#include "read/formats/v8/counter.h"
#include "read/formats/v8/fields.h"
#include "read/reader/format.h"
#include "read/symbols/script_frame.h"

typedef struct tick_log {
    fw_reader *reader;
    fw_v8_counter counter;
    fw_v8_code_map *code, *libraries;
    GArray *stack; /* uint64_t: the addresses of one tick, the leaf first */
    GString *text;
    double interval; /* microseconds; 0 if unknown */
    bool may_quote;
    bool has_ended;
} tick_log;

/* Each of these gets what follows the line's first field, and is false if that is malformed. */

static bool read_version(tick_log *state, fw_slice fields)
{
    enum {
        LAST_TO_QUOTE = 6 /* in later logs, a quote is a part of the name or the pattern */
    };
    double major = 0;
    if (!fw_v8_take_number(&fields, &major))
        return false;
    state->may_quote = major <= LAST_TO_QUOTE;
    return true;
}

static bool read_profiler(tick_log *state, fw_slice fields)
{
    fw_slice event = fw_v8_take_text(&fields, true, state->text);
    state->has_ended = fw_slice_is(event, "end");
    if (!fw_slice_is(event, "begin"))
        return true;
    double interval = 0;
    if (!fw_v8_take_number(&fields, &interval))
        return false;
    state->interval = interval;
    return true;
}

static bool read_library(tick_log *state, fw_slice fields)
{
    fw_slice path = fw_v8_take_text(&fields, state->may_quote, state->text);
    uint64_t start = 0;
    uint64_t end = 0;
    if (!fw_v8_take_address(&fields, &start) || !fw_v8_take_address(&fields, &end) || end < start)
        return false;
    g_autoptr(fw_v8_code) code = fw_v8_code_new(FW_V8_LIBRARY, (fw_slice){0}, path, FW_STATE_NONE);
    fw_v8_code_map_overlay(state->libraries, start, end, code);
    return true;
}

static bool read_creation(tick_log *state, fw_slice fields)
{
    fw_slice type = fw_v8_take_field(&fields);
    fw_v8_take_field(&fields); /* a kind, numbered differently in each version */
    fw_v8_take_field(&fields); /* the time */
    uint64_t start = 0;
    double size = 0;
    if (!fw_v8_take_address(&fields, &start) || !fw_v8_take_number(&fields, &size) ||
        (uint64_t)size > UINT64_MAX - start)
        return false;

    fw_slice name = fw_v8_take_text(&fields, state->may_quote, state->text);
    bool is_function = fw_v8_take_field(&fields).size > 0;
    fw_state tier = fw_script_take_state(&fields);
    g_autoptr(fw_v8_code) code =
        fw_v8_code_new(is_function ? FW_V8_FUNCTION : FW_V8_GENERATED, type, name, tier);
    fw_v8_code_map_replace(state->code, start, start + (uint64_t)size, code);
    return true;
}

static bool read_move(tick_log *state, fw_slice fields)
{
    uint64_t from = 0;
    uint64_t to = 0;
    if (!fw_v8_take_address(&fields, &from) || !fw_v8_take_address(&fields, &to))
        return false;
    fw_v8_code_map_move(state->code, from, to);
    return true;
}

static bool read_deletion(tick_log *state, fw_slice fields)
{
    uint64_t start = 0;
    if (!fw_v8_take_address(&fields, &start))
        return false;
    fw_v8_code_map_delete(state->code, start);
    return true;
}

/* A caller with a sign is an offset from the address before it. */
static bool read_callers(tick_log *state, fw_slice fields, uint64_t previous)
{
    while (fields.size > 0 && fw_reader_check_depth(state->reader, state->stack->len)) {
        fw_slice field = fw_v8_take_field(&fields);
        if (fw_slice_is(field, "overflow"))
            continue;
        bool is_above = fw_slice_strip_prefix(&field, "+");
        bool is_below = !is_above && fw_slice_strip_prefix(&field, "-");
        uint64_t number = 0;
        if (!fw_v8_take_address(&field, &number))
            return false;
        previous = is_above ? previous + number : is_below ? previous - number : number;
        g_array_append_val(state->stack, previous);
    }
    return fw_reader_check_depth(state->reader, state->stack->len);
}

static fw_node_id resolve_stack(tick_log *state)
{
    fw_node_id node = FW_ROOT;
    for (unsigned i = state->stack->len; i-- > 0;) {
        /* Code comes first, since V8's builtins lie inside the range of Node's binary. */
        uint64_t address = g_array_index(state->stack, uint64_t, i);
        fw_v8_code *code = fw_v8_code_map_find(state->code, address);
        if (code || (code = fw_v8_code_map_find(state->libraries, address)))
            node = fw_tree_child(&state->reader->profile->tree, node,
                                 fw_v8_code_frame(code, state->reader));
    }
    return node;
}

static bool read_tick(tick_log *state, fw_slice fields)
{
    uint64_t counter = 0;
    uint64_t top_of_stack = 0;
    double time = 0;
    double is_callback = 0;
    double vm_state = 0;
    if (!fw_v8_take_address(&fields, &counter) || !fw_v8_take_number(&fields, &time) ||
        !fw_v8_take_number(&fields, &is_callback) || !fw_v8_take_address(&fields, &top_of_stack) ||
        !fw_v8_take_number(&fields, &vm_state))
        return false;

    g_array_set_size(state->stack, 0);
    g_array_append_vals(state->stack, is_callback == 1 ? &top_of_stack : &counter, 1);
    if (!read_callers(state, fields, counter))
        return false;
    fw_v8_counter_add(&state->counter, resolve_stack(state), time);
    return true;
}

static void read_line(tick_log *state, fw_slice line)
{
    static const struct {
        const char *name;
        bool (*read)(tick_log *state, fw_slice fields);
    } events[] = {
        {"tick", read_tick},
        {"code-creation", read_creation},
        {"code-move", read_move},
        {"code-delete", read_deletion},
        {"shared-library", read_library},
        {"profiler", read_profiler},
        {"v8-version", read_version},
    };
    fw_reader *reader = state->reader;
    fw_slice fields = fw_slice_trim(line);
    fw_slice name = fw_v8_take_field(&fields);

    /* A tick that is cut short would pass for one with fewer callers. */
    if (reader->lines.unterminated && name.size > 0 && !state->has_ended &&
        !fw_slice_is(name, "profiler")) {
        fw_log_warn(reader->log, reader->lines.number,
                    "the log looks truncated: its last line has no end, and is left out");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        if (fw_slice_is(name, events[i].name) && !events[i].read(state, fields))
            fw_log_skip(reader->log, reader->lines.number, line);
}

static void read_log(fw_reader *reader)
{
    tick_log state = {
        .reader = reader,
        .counter = fw_v8_counter_begin(reader),
        .code = fw_v8_code_map_new(reader->pool),
        .libraries = fw_v8_code_map_new(reader->pool),
        .stack = fw_pool_array(reader->pool, sizeof(uint64_t)),
        .text = fw_pool_string(reader->pool),
        .may_quote = true,
    };
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        read_line(&state, line);
    fw_v8_counter_end(&state.counter, state.interval);
    fw_log_report_skipped(reader->log, "the fields that `node --prof` writes, from Node 8 on");
}

static fw_recognition probe_log(fw_head head)
{
    fw_slice rest = head.bytes;
    for (fw_slice line; fw_slice_next_line(&rest, &line);) {
        line = fw_slice_trim(line);
        double major = 0;
        if (fw_slice_strip_prefix(&line, "v8-version,") && fw_v8_take_number(&line, &major))
            return FW_YES;
    }
    return FW_NO;
}

const fw_format fw_format_v8_log = {"v8-log", read_log, .probe = probe_log};
