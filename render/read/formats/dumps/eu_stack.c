/* elfutils' eu-stack: `TID 10:`, and under it `#0  0x00007f0000001000 poll - libc.so.6`. */
#include "read/formats/dumps/series.h"
#include "read/formats/dumps/text.h"
#include "read/symbols/native_frame.h"

typedef struct eu_stack {
    fw_reader *reader;
    fw_dump_series series;
    GString *frame; /* held back, since the next line may have its place */
    bool has_frame;
} eu_stack;

static bool parse_thread(fw_slice text, fw_slice *id)
{
    *id = text;
    return fw_slice_strip_prefix(id, "TID ") && fw_slice_strip_suffix(id, ":") &&
           fw_slice_is_digits(*id);
}

/* Leaves what follows the address, and the "- 1" of --activation. */
static bool take_frame_start(fw_slice *text)
{
    fw_slice rest = *text;
    if (!fw_slice_strip_prefix(&rest, "#") || !fw_slice_is_digits(fw_slice_next_word(&rest)) ||
        !fw_native_is_address(fw_slice_next_word(&rest)))
        return false;
    *text = fw_slice_trim(rest);
    if (fw_slice_is(*text, "- 1") || fw_slice_starts(*text, "- 1 "))
        *text = fw_slice_trim(fw_slice_from(*text, strlen("- 1")));
    return true;
}

/* `place` is `/src/shop.c:12:3`, or empty. */
static void push_held_frame(eu_stack *e, fw_slice place)
{
    if (!e->has_frame)
        return;
    fw_slice text = fw_slice_of_buffer(e->frame);
    fw_fingerprint fingerprint = fw_fingerprint_of(text, fw_fingerprint_of(place, 0).low);
    fw_frame_id id = fw_cache_find(e->series.lines, fingerprint);
    if (id == FW_ROOT_FRAME) {
        fw_native frame = {.kind = FW_KIND_NATIVE};
        fw_slice symbol = fw_slice_strip_prefix(&text, "- ") ? fw_slice_of("")
                                                             : fw_slice_take_until(&text, " - ");
        frame.symbol = fw_slice_take_until(&symbol, "@");
        frame.module = fw_slice_file_name(text);
        int column = fw_dump_take_line(&place);
        int line = fw_dump_take_line(&place);
        frame.line = line > 0 ? line : column;
        frame.file = place;
        id = fw_native_add(e->reader, &e->reader->profile->frames, frame);
        fw_cache_add(e->series.lines, fingerprint, id);
    }
    fw_stack_push(&e->series.stack, id);
    e->has_frame = false;
}

static void close_stack(eu_stack *e)
{
    push_held_frame(e, fw_slice_of(""));
    fw_dump_series_end_stack(&e->series, FW_NO_METRIC);
}

static void read_line(eu_stack *e, fw_slice text)
{
    fw_slice id;
    fw_slice place = text;
    if (parse_thread(text, &id)) {
        close_stack(e);
        fw_dump_series_set_thread(&e->series, fw_slice_of(FW_UNNAMED_THREAD), id);
    } else if (fw_slice_starts(text, "PID ")) {
        close_stack(e);
        fw_dump_series_end_dump(&e->series);
    } else if (take_frame_start(&text)) {
        push_held_frame(e, fw_slice_of(""));
        fw_slice_copy_to(e->frame, text);
        e->has_frame = true;
    } else if (!fw_slice_starts(text, "eu-stack:") && fw_dump_take_line(&place) > 0) {
        push_held_frame(e, text);
    }
}

static void read_eu_stack(fw_reader *reader)
{
    eu_stack e = {reader, fw_dump_series_new(reader), .frame = fw_pool_string(reader->pool)};
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        read_line(&e, fw_dump_content(line));
    close_stack(&e);
}

static bool is_sign(fw_slice line, fw_slice next)
{
    fw_slice id;
    next = fw_slice_trim(next);
    return parse_thread(fw_slice_trim(line), &id) && take_frame_start(&next);
}

static fw_recognition probe(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_eu_stack = {"eu-stack", read_eu_stack, .probe = probe};
