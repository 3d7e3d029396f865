/* bcc's `profile` and `offcputime` without -f: frames from the leaf on, `-  NAME (PID)`, and a
 * value. */
#include "model/names/symbol.h"
#include "read/formats/dumps/text.h"
#include "read/reader/given_unit.h"
#include "read/reader/stack.h"
#include "read/symbols/native_frame.h"

typedef struct bcc {
    fw_reader *reader;
    fw_measure measure;
    fw_stack stack; /* of drafts, until it is known how many are the kernel's */
    fw_frames drafts;
    size_t in_kernel;
    fw_cache *texts;
    GString *name, *id;
    bool has_thread;
} bcc;

/* Under Python 3, some versions print `b'name'`. */
static fw_slice unquoted(fw_slice text)
{
    fw_slice inside = text;
    return fw_slice_strip_prefix(&inside, "b'") && fw_slice_strip_suffix(&inside, "'") ? inside
                                                                                       : text;
}

static bool parse_thread(fw_slice text, fw_slice *name, fw_slice *id)
{
    if (!fw_slice_strip_prefix(&text, "- "))
        return false;
    *id = fw_slice_last_word(&text);
    *name = unquoted(fw_slice_trim(text));
    return fw_slice_strip_prefix(id, "(") && fw_slice_strip_suffix(id, ")") &&
           fw_slice_is_digits(*id);
}

/* With -a an address comes first, and libbpf's tools may add an offset. */
static void push_frame(bcc *b, fw_slice text)
{
    enum {
        ADDRESS_DIGITS = 8
    };
    fw_slice rest = text;
    fw_slice first = fw_slice_next_word(&rest);
    if (rest.size > 0 && first.size >= ADDRESS_DIGITS &&
        (fw_slice_is_hex(first) || fw_native_is_address(first)))
        text = fw_slice_trim(rest);
    text = fw_symbol_without_offset(unquoted(text));
    fw_fingerprint fingerprint = fw_fingerprint_of(text, 0);
    fw_frame_id frame = fw_cache_find(b->texts, fingerprint);
    if (frame == FW_ROOT_FRAME) {
        fw_native native = {text,
                            .kind = fw_slice_starts(text, "[") ? FW_KIND_UNKNOWN : FW_KIND_NATIVE};
        frame = fw_native_add(b->reader, &b->drafts, native);
        fw_cache_add(b->texts, fingerprint, frame);
    }
    fw_stack_push(&b->stack, frame);
    b->in_kernel = fw_native_enters_kernel(text) ? b->stack.depth : b->in_kernel;
}

static void count(bcc *b, double value)
{
    fw_profile *profile = b->reader->profile;
    for (size_t i = 0; i < b->stack.depth; i++) {
        fw_frame frame = *fw_frames_get(&b->drafts, b->stack.frames[i]);
        frame.kind = i < b->in_kernel ? FW_KIND_KERNEL : frame.kind;
        b->stack.frames[i] = fw_frames_add(&profile->frames, frame);
    }
    int column =
        fw_profile_ensure_metric(profile, b->measure.name, b->measure.unit, b->measure.role);
    fw_node_id thread =
        fw_reader_thread(b->reader, fw_slice_of_buffer(b->name), fw_slice_of_buffer(b->id));
    fw_tree_add(&profile->tree, column, fw_stack_plant(&b->stack, thread),
                fw_reader_weight(b->reader, value) * b->measure.scale);
}

static void forget_record(bcc *b)
{
    b->stack.depth = b->in_kernel = 0;
    b->has_thread = false;
}

/* Records are indented, unlike the banner and any warnings. */
static void read_line(bcc *b, fw_slice line)
{
    fw_slice text = fw_slice_trim(line);
    fw_slice name;
    fw_slice id;
    double value = 0;
    if (fw_slice_starts(text, "Tracing off-CPU time (us)") || fw_slice_starts(text, "Sampling ")) {
        if (text.data[0] == 'T' && b->reader->settings->unit == FW_GIVEN_NONE)
            b->measure = (fw_measure){"off-cpu", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT, FW_NS_PER_US};
        forget_record(b);
    } else if (b->has_thread) {
        if (fw_slice_to_number(text, &value))
            count(b, value);
        else
            fw_log_skip(b->reader->log, b->reader->lines.number, line);
        forget_record(b);
    } else if (parse_thread(text, &name, &id)) {
        fw_slice_copy_to(b->name, name);
        fw_slice_copy_to(b->id, id);
        b->has_thread = true;
    } else if (fw_slice_is(text, "--")) {
        b->in_kernel = b->stack.depth;
    } else if (text.size < line.size) {
        push_frame(b, text);
    }
}

static void read_bcc(fw_reader *reader)
{
    bcc b = {reader,
             fw_measure_given(reader->settings),
             fw_stack_new(reader),
             .texts = fw_cache_new(reader->pool),
             .name = fw_pool_string(reader->pool),
             .id = fw_pool_string(reader->pool)};
    fw_frames_init(reader->pool, &b.drafts);
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        if (line.size > 0)
            read_line(&b, line);
    if (b.stack.depth > 0 || b.has_thread)
        fw_stack_report_cut(&b.stack);
    fw_log_report_skipped(reader->log, "a number under a line such as '- sleep (1201)'");
}

static bool is_sign(fw_slice line, fw_slice next)
{
    fw_slice name;
    fw_slice id;
    return fw_slice_is_digits(fw_slice_trim(next)) && parse_thread(fw_slice_trim(line), &name, &id);
}

static fw_recognition probe(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_bcc = {"bcc", read_bcc, .probe = probe};
