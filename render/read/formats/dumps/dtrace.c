/* What DTrace prints for `@[stack(), ustack()] = count()`: indented frames, and then the value. */
#include "model/names/symbol.h"
#include "read/formats/dumps/boundaries.h"
#include "read/formats/dumps/text.h"
#include "read/reader/given_unit.h"

/* DTrace's layout, which is all that tells some keys from frames and values. */
enum {
    KEY_INDENT = 2,
    ID_WIDTH = 9, /* of a 32-bit key such as pid; a value takes 17 columns */
};

typedef struct dtrace {
    fw_reader *reader;
    fw_record record;
    int column;
    double scale;
    bool has_begun;  /* the banner is over */
    GString *number; /* met before any frame: a key if one follows at once, or else a value */
} dtrace;

static bool is_kernel_module(fw_slice module)
{
    static const char *const kernels[] = {"unix", "genunix", "kernel", "mach_kernel", "nt", NULL};
    return fw_slice_any(module, fw_slice_is, kernels) || fw_slice_starts(module, "kernel.") ||
           fw_native_is_linux(module);
}

static fw_native parse_frame(fw_slice text)
{
    fw_native frame = {.symbol = fw_symbol_without_offset(text), .is_qualified = true};
    if (fw_slice_find(text, "`"))
        frame.module = fw_slice_take_until(&frame.symbol, "`");

    /* Without a module, a name comes from a runtime's stack helper. */
    if (fw_native_is_high(frame.symbol) || is_kernel_module(frame.module))
        frame.kind = FW_KIND_KERNEL;
    else if (frame.module.size > 0)
        frame.kind = FW_KIND_NATIVE;
    else if (!fw_native_is_address(frame.symbol))
        frame.kind =
            fw_slice_find(text, "/") && !fw_slice_find(text, " ") ? FW_KIND_JAVA : FW_KIND_JIT;
    return frame;
}

static bool is_plainly_frame(fw_slice text)
{
    return memchr(text.data, '`', text.size) || fw_native_is_address(text);
}

/* "  0  64091   :tick-60s", which is printed for each probe that fires unless -q is given. */
static bool is_probe_line(fw_slice text)
{
    fw_slice cpu = fw_slice_next_word(&text);
    fw_slice id = fw_slice_next_word(&text);
    return (fw_slice_is_digits(cpu) || fw_slice_is(cpu, "CPU")) &&
           (fw_slice_is_digits(id) || fw_slice_is(id, "ID")) &&
           fw_slice_find(fw_slice_next_word(&text), ":");
}

static bool is_number(fw_slice text)
{
    double number = 0;
    fw_slice_strip_prefix(&text, "-");
    return fw_slice_to_number(text, &number);
}

static void count_record(dtrace *state, fw_slice value)
{
    double weight = 0;
    state->has_begun = true;
    if (fw_slice_to_number(value, &weight)) {
        fw_record_mend_ends(&state->record);
        fw_record_count(&state->record, state->column, weight * state->scale);
    } else {
        fw_record_discard(&state->record);
        fw_log_skip(state->reader->log, state->reader->lines.number, value);
    }
}

static void settle_number(dtrace *state, bool is_key)
{
    if (state->number->len == 0)
        return;
    if (is_key)
        fw_record_add_key(&state->record, fw_slice_of_buffer(state->number));
    else
        count_record(state, fw_slice_of_buffer(state->number));
    g_string_truncate(state->number, 0);
}

static void read_frame(dtrace *state, fw_slice text)
{
    settle_number(state, true);
    state->has_begun = true;
    /* With a module, an arrow is C++'s operator->. */
    if (!is_plainly_frame(text))
        for (fw_slice inlined; fw_native_take_inlined(&text, &inlined);)
            fw_record_add_frame(&state->record, inlined, true);
    fw_record_add_frame(&state->record, text, false);
}

/* Keys that share a line are padded; a key may itself hold a space. */
static void read_keys(dtrace *state, fw_slice text)
{
    while (text.size > 0)
        fw_record_add_key(&state->record, fw_slice_trim(fw_slice_take_until(&text, "  ")));
}

/* The value takes 17 columns, unless the file ends inside it. */
static bool is_cut_value(const dtrace *state, fw_slice line)
{
    enum {
        VALUE_WIDTH = 17,
        USUAL_PADDING = 8,
    };
    return state->reader->lines.unterminated && line.size < VALUE_WIDTH &&
           fw_dump_indent(line) >= USUAL_PADDING;
}

/* Keys that follow the last stack share the value's line. */
static void read_value(dtrace *state, fw_slice line)
{
    if (is_cut_value(state, line))
        return;
    fw_slice value = fw_slice_last_word(&line);
    read_keys(state, line);
    count_record(state, value);
}

static void read_other(dtrace *state, fw_slice line, fw_slice text)
{
    fw_reader *reader = state->reader;
    fw_slice before = text;
    bool ends_in_number = is_number(fw_slice_last_word(&before));
    bool is_padded = before.size == 0 || fw_slice_ends(before, "  ");
    size_t indent = fw_dump_indent(line);

    if (fw_slice_find(text, "- Distribution -")) {
        fw_record_discard(&state->record);
        fw_log_skip(reader->log, reader->lines.number, text);
    } else if (fw_slice_find(text, " |")) {
        return; /* a row of that histogram */
    } else if (ends_in_number && is_padded && state->record.stack.depth > 0) {
        read_value(state, line);
    } else if (indent == 0 || line.data[0] == FW_BYTE_ORDER_MARK[0]) {
        if (state->has_begun)
            fw_log_skip(reader->log, reader->lines.number, text);
    } else if (ends_in_number && before.size == 0 && line.size != ID_WIDTH) {
        if (!is_cut_value(state, line))
            fw_slice_copy_to(state->number, text);
    } else if (indent <= KEY_INDENT || (ends_in_number && is_padded)) {
        read_keys(state, text);
    } else {
        read_frame(state, text);
    }
}

/* Rows of an aggregation without stacks look like keys, but no record has two such lines. */
static void drop_stray_keys(dtrace *state, fw_slice line)
{
    fw_record *record = &state->record;
    if (record->keys->len == 0 || record->stack.depth > 0 || fw_dump_indent(line) > KEY_INDENT)
        return;
    if (state->has_begun)
        fw_log_skip(state->reader->log, state->reader->lines.number - 1,
                    fw_slice_of_buffer(record->keys));
    fw_record_discard(record);
}

static void read_line(dtrace *state, fw_slice line)
{
    fw_slice text = fw_dump_content(line);
    fw_slice_strip_prefix(&text, "^C");
    if (is_plainly_frame(text) && !fw_slice_starts(text, "dtrace: ")) {
        read_frame(state, text);
        return;
    }

    settle_number(state, false);
    if (text.size == 0) {
        fw_record_end_stack(&state->record);
    } else if (!is_probe_line(text)) {
        drop_stray_keys(state, line);
        read_other(state, line, text);
    }
}

/*
 * A blank line parts a record's stacks, but DTrace puts none after a stack's last frame. If every
 * frame has some after it, they were added to every line, and this is how many.
 */
static size_t added_blank_lines(fw_head head)
{
    fw_slice text = fw_head_lines(head);
    size_t fewest = SIZE_MAX;
    size_t blanks = 0;
    bool after_frame = false;
    for (fw_slice line; fewest > 0 && fw_slice_next_line(&text, &line);) {
        if (line.size == 0) {
            blanks++;
            continue;
        }
        if (after_frame)
            fewest = MIN(fewest, blanks);
        after_frame = fw_dump_indent(line) > 0 && is_plainly_frame(fw_slice_trim(line));
        blanks = 0;
    }
    return fewest == SIZE_MAX ? 0 : fewest;
}

static void read_dtrace(fw_reader *reader)
{
    fw_measure measure = fw_measure_given(reader->settings);
    dtrace state = {
        .reader = reader,
        .record = fw_record_new(reader, parse_frame),
        .column =
            fw_profile_ensure_metric(reader->profile, measure.name, measure.unit, measure.role),
        .scale = measure.scale,
        .number = fw_pool_string(reader->pool),
    };
    fw_profile_metric(reader->profile, state.column)->alias = "count";

    size_t added = added_blank_lines(reader->head);
    size_t blanks = 0;
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        blanks = line.size == 0 ? blanks + 1 : 0;
        if (blanks == 0 || blanks > added)
            read_line(&state, line);
    }
    settle_number(&state, false);
    if (state.record.stack.depth > 0)
        fw_stack_report_cut(&state.record.stack);
    fw_log_report_skipped(reader->log, "indented frames and then a count, as DTrace prints them");
}

static bool is_sign(fw_slice line, fw_slice next)
{
    fw_slice frame = fw_slice_trim(line);
    if (frame.size == line.size || !is_plainly_frame(frame) || fw_dump_indent(next) == 0)
        return false;
    /* An indented folded stack ends in a number itself. */
    return !is_number(fw_slice_last_word(&frame)) && !is_plainly_frame(fw_slice_trim(next)) &&
           is_number(fw_slice_last_word(&next)) &&
           (fw_slice_trim(next).size == 0 || fw_slice_ends(next, "  "));
}

static fw_recognition probe_dtrace(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_dtrace = {"dtrace", read_dtrace, .probe = probe_dtrace};
