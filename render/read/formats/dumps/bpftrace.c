/*
 * bpftrace's maps: `@NAME[KEY, KEY]: VALUE`. A key that is a stack has a line for each frame, so
 * the other keys stand on the first line and on those that start with a comma.
 */
#include "read/formats/dumps/record.h"
#include "read/formats/dumps/text.h"
#include "read/reader/given_unit.h"

typedef struct bpftrace {
    fw_reader *reader;
    fw_record record;
    fw_measure measure;
    GHashTable *columns; /* by a map's name, with its "@" */
    bool has_stacks;     /* the default metric has */
    bool indents_frames;

    GString *map;     /* of the record being read */
    size_t opened_at; /* its first line; 0 between records */
} bpftrace;

/* Takes "+21" or "+21@shop.cpp:23" off the symbol. */
static void take_offset(fw_native *frame)
{
    fw_slice place = fw_slice_after_last(frame->symbol, '@');
    fw_slice symbol = frame->symbol;
    if (place.size < symbol.size) {
        fw_slice file = place;
        frame->line = fw_dump_take_line(&file);
        if (file.size < place.size) {
            frame->file = file;
            symbol.size -= place.size + 1;
        }
    }
    fw_slice offset = fw_slice_after_last(symbol, '+');
    if (offset.size < symbol.size && fw_slice_is_digits(offset))
        symbol.size -= offset.size + 1;
    frame->symbol = symbol;
}

/* `NAME+OFFSET` or `0xADDRESS`; in perf mode, an address comes before it and a module after. */
static fw_native parse_frame(fw_slice text)
{
    fw_native frame = {.is_inlined = fw_slice_strip_prefix(&text, "[inlined] ")};
    fw_slice rest = text;
    fw_slice address = fw_slice_next_word(&rest);
    if (fw_slice_is_hex(address) && rest.size > 0) {
        frame.module = fw_native_take_module(&rest);
        text = fw_slice_trim(rest);
        frame.is_inlined |= fw_slice_strip_prefix(&text, "[inlined] ");
    }
    frame.symbol = text;
    take_offset(&frame);

    bool is_unnamed = fw_native_is_address(frame.symbol);
    bool has_module = !fw_native_is_unknown(frame.module);
    if (fw_native_is_high(address) || (!has_module && fw_native_enters_kernel(frame.symbol)))
        frame.kind = FW_KIND_KERNEL;
    else if (fw_slice_find(frame.symbol, ";::"))
        frame.kind = FW_KIND_JAVA;
    else if (has_module || !is_unnamed)
        frame.kind = FW_KIND_NATIVE;
    if (is_unnamed && has_module)
        frame.symbol.size = 0;
    return frame;
}

/* Takes "@NAME[" off the front, and returns "@NAME". Empty if the text opens no record. */
static fw_slice take_map(fw_slice *text)
{
    size_t size = fw_slice_starts(*text, "@");
    while (size > 0 && size < text->size &&
           (g_ascii_isalnum(text->data[size]) || text->data[size] == '_'))
        size++;
    if (size == 0 || size == text->size || text->data[size] != '[')
        return fw_slice_head(*text, 0);
    fw_slice map = fw_slice_head(*text, size);
    *text = fw_slice_from(*text, size + 1);
    return map;
}

/* Takes "]: VALUE" off the end. A histogram's value is empty, as its rows follow. */
static bool take_value(fw_slice *text, fw_slice *value)
{
    fw_slice tail = fw_slice_after_last(*text, ']');
    size_t size = tail.size + 1;
    if (size > text->size || !fw_slice_strip_prefix(&tail, ":"))
        return false;
    *value = fw_slice_trim(tail);
    text->size -= size;
    return true;
}

static int add_metric(bpftrace *state, const char *map)
{
    fw_profile *profile = state->reader->profile;
    bool is_named = map[1] != '\0';
    const char *name = is_named ? map + 1 : state->measure.name;
    /* A script names a map for what it sums, which need not be samples. */
    fw_role role = g_str_equal(name, "samples") ? state->measure.role : FW_ROLE_WEIGHT;
    bool is_taken = fw_profile_find_metric(profile, name) != FW_NO_METRIC;
    int column =
        fw_profile_new_metric(profile, is_taken ? map : name, state->measure.unit, name, role);
    fw_profile_metric(profile, column)->alias = fw_profile_keep(profile, map);
    return column;
}

static int column_of_map(bpftrace *state)
{
    gpointer column = NULL;
    if (!g_hash_table_lookup_extended(state->columns, state->map->str, NULL, &column)) {
        column = GINT_TO_POINTER(add_metric(state, state->map->str));
        g_hash_table_insert(state->columns, g_strdup(state->map->str), column);
    }
    return GPOINTER_TO_INT(column);
}

static void skip_record(bpftrace *state)
{
    fw_log_skip(state->reader->log, state->opened_at, fw_slice_of_buffer(state->map));
    fw_record_discard(&state->record);
}

static void close_record(bpftrace *state, fw_slice value)
{
    bool has_stack = state->record.stack.depth > 0;
    double weight = 0;
    if (fw_slice_to_number(value, &weight)) {
        int column = column_of_map(state);
        /* Scripts leave maps of their own workings behind, such as @start[tid]. */
        if (has_stack && !state->has_stacks)
            state->reader->profile->default_metric = column;
        state->has_stacks |= has_stack;
        fw_record_count(&state->record, column, weight * state->measure.scale);
    } else if (has_stack) {
        skip_record(state);
    } else {
        fw_record_discard(&state->record);
    }
    state->opened_at = 0;
}

static void read_keys(bpftrace *state, fw_slice text)
{
    fw_slice value = {0};
    bool is_last = take_value(&text, &value);
    if (is_last && value.size == 0 && state->reader->lines.unterminated)
        return;
    if (!is_last)
        fw_slice_strip_suffix(&text, ",");

    fw_record_end_stack(&state->record);
    while (text.size > 0)
        fw_record_add_key(&state->record, fw_slice_trim(fw_slice_take_until(&text, ", ")));
    if (is_last)
        close_record(state, value);
}

static fw_slice content_of(fw_slice line)
{
    fw_slice text = fw_dump_content(line);
    fw_slice_strip_prefix(&text, "^C");
    return text;
}

/* Where frames are indented, a line that is not is other output, such as "Lost 12 events". */
static void read_frame(bpftrace *state, fw_slice line, fw_slice text)
{
    bool is_indented = text.data > line.data;
    state->indents_frames |= is_indented;
    if (is_indented || !state->indents_frames)
        fw_record_add_frame(&state->record, text, false);
    else
        fw_log_skip(state->reader->log, state->reader->lines.number, line);
}

static void read_line(bpftrace *state, fw_slice line)
{
    fw_reader *reader = state->reader;
    fw_slice text = content_of(line);
    fw_slice map = take_map(&text);
    bool has_keys = fw_slice_starts(text, ",") || fw_slice_starts(text, "]");
    fw_slice value;
    if (map.size > 0) {
        if (state->opened_at)
            skip_record(state);
        fw_slice_copy_to(state->map, fw_slice_head(map, FW_MAX_NAME));
        state->opened_at = reader->lines.number;
        read_keys(state, text);
    } else if (!state->opened_at) {
        /* A script may print anything between its maps; only the end of a record is a loss. */
        if (has_keys && take_value(&text, &value))
            fw_log_skip(reader->log, reader->lines.number, line);
    } else if (has_keys) {
        read_keys(state, text);
    } else if (text.size > 0) {
        read_frame(state, line, text);
    }
}

static void describe_default(fw_reader *reader)
{
    fw_profile *profile = reader->profile;
    if (fw_profile_metric_count(profile) == 0)
        return;
    fw_metric *chosen = fw_profile_metric(profile, profile->default_metric);
    if (fw_profile_metric_count(profile) == 1)
        chosen->alias = "count";

    g_autoptr(GString) others = g_string_new(NULL);
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        if (column != profile->default_metric)
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   fw_profile_metric(profile, column)->name);
    if (others->len > 0 && !reader->settings->merge.metric)
        fw_log_note(reader->log, "using the map '%s'; --metric picks another: %s", chosen->name,
                    others->str);
}

static void read_bpftrace(fw_reader *reader)
{
    bpftrace state = {
        .reader = reader,
        .record = fw_record_new(reader, parse_frame),
        .measure = fw_measure_given(reader->settings),
        .columns = fw_pool_table_by_text(reader->pool, NULL),
        .map = fw_pool_string(reader->pool),
    };
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        read_line(&state, fw_dump_plain(line, fw_pool_string(reader->pool)));
    if (state.opened_at)
        fw_stack_report_cut(&state.record.stack);
    fw_log_report_skipped(reader->log, "'@NAME[STACK]: COUNT', with a count() or a sum()");
    describe_default(reader);
}

static bool is_sign(fw_slice line, fw_slice next)
{
    fw_slice text = content_of(line);
    fw_slice value = {0};
    if (take_map(&text).size == 0)
        return false;
    if (take_value(&text, &value))
        return fw_slice_is_digits(value) && !fw_slice_find(text, ";");
    return (text.size == 0 || fw_slice_ends(text, ",")) && next.size > 0;
}

static fw_recognition probe_bpftrace(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_bpftrace = {"bpftrace", read_bpftrace, .probe = probe_bpftrace};
