/* pyinstrument's saved sessions, which have every sample, and its JSON report, a pruned tree. */
#include "read/reader/format.h"
#include "read/reader/outline.h"
#include "read/reader/thread_table.h"
#include "read/syntax/keys.h"
#include "read/syntax/numbers.h"
#include "read/syntax/value.h"

#define THREAD_FILE "<thread>"

enum {
    WALL /* the column */
};

typedef struct call {
    fw_slice function, file;
    fw_slice start; /* its first line; or a thread's id */
    fw_slice owner; /* the class of `self` in this call */
    int line;
} call;

/*
 * The class is that of an object, so one method may have several. It goes into the name only if all
 * calls agree, which takes a pass over them first.
 */
typedef struct classes {
    fw_keys *functions;
    GArray *owners; /* fw_slice */
} classes;

static fw_slice *owner_of(const classes *known, call c)
{
    uint32_t scope = fw_keys_add(known->functions, 0, c.file);
    scope =
        fw_keys_add(known->functions, fw_keys_add(known->functions, scope, c.start), c.function);
    g_array_set_size(known->owners, fw_keys_end(known->functions));
    return &g_array_index(known->owners, fw_slice, scope);
}

static void note_class(const classes *known, call c)
{
    fw_slice *owner = c.owner.size > 0 ? owner_of(known, c) : NULL;
    if (owner)
        *owner = !owner->data || fw_slice_equal(*owner, c.owner) ? c.owner : fw_slice_of("");
}

static fw_frame_id add_frame(fw_reader *reader, const classes *known, call c)
{
    fw_slice owner = *owner_of(known, c);
    g_autoptr(GString) name = g_string_new_len(owner.data, (gssize)owner.size);
    g_string_append_len(g_string_append(name, owner.size ? "." : ""), c.function.data,
                        (gssize)c.function.size);
    fw_frame_words words = {fw_slice_of_buffer(name), c.file, .sampled_line = c.line,
                            .kind = FW_KIND_PYTHON, .by_line = true};
    fw_digits_to_int(c.start, &words.line);
    if (fw_slice_is(c.file, "<built-in>"))
        words = (fw_frame_words){words.name, .kind = FW_KIND_BUILTIN};
    else if (fw_slice_is(c.function, "[await]") || fw_slice_is(c.function, "[out-of-context]"))
        words.kind = FW_KIND_IDLE;
    return fw_reader_frame(reader, words);
}

static fw_slice take_field(fw_slice *text, char separator)
{
    const char *end = memchr(text->data, separator, text->size);
    fw_slice field = end ? fw_slice_between(text->data, end) : *text;
    *text = fw_slice_from(*text, field.size + (end != NULL));
    return field;
}

/* Name, file and first line with NULs between them, and then attributes that each follow a \1. */
static call parse_call(fw_value value)
{
    fw_slice rest = fw_value_text(value);
    fw_slice identity = take_field(&rest, '\1');
    call c = {.function = take_field(&identity, '\0')};
    c.file = take_field(&identity, '\0');
    c.start = identity;
    while (rest.size > 0) {
        fw_slice attribute = take_field(&rest, '\1');
        if (fw_slice_strip_prefix(&attribute, "c"))
            c.owner = attribute;
        else if (fw_slice_strip_prefix(&attribute, "l"))
            fw_digits_to_int(attribute, &c.line);
    }
    return c;
}

static double nanoseconds(fw_reader *reader, fw_value seconds)
{
    return round(fw_reader_weight(reader, fw_value_number(seconds) * 1e9));
}

/* A record is a stack, from its thread on, and the seconds since the one before. */
static void read_records(fw_reader *reader, const classes *known, fw_value records)
{
    fw_profile *profile = reader->profile;
    fw_thread_table threads = fw_thread_table_new(reader, FW_UNIT_NANOSECONDS);
    GHashTable *frames = fw_pool_table_by_number(reader->pool, NULL); /* equal texts are one */
    for (size_t i = 0; i < records.size; i++) {
        fw_value stack = fw_value_at(records.items[i], 0);
        for (size_t at = 0; at < fw_value_length(stack); at++)
            note_class(known, parse_call(stack.items[at]));
    }
    for (size_t i = 0; i < records.size && fw_reader_check_size(reader); i++) {
        fw_value stack = fw_value_at(records.items[i], 0);
        call first = parse_call(fw_value_at(stack, 0));
        bool has_thread = fw_slice_is(first.file, THREAD_FILE);
        first = has_thread ? first : parse_call((fw_value){0});
        fw_thread thread = fw_thread_table_find(&threads, first.function, first.start);
        fw_node_id node = thread.node;
        for (size_t at = has_thread;
             at < fw_value_length(stack) && fw_reader_check_depth(reader, at); at++) {
            gpointer text = (gpointer)fw_value_text(stack.items[at]).data;
            fw_frame_id frame = GPOINTER_TO_UINT(g_hash_table_lookup(frames, text));
            if (frame == FW_ROOT_FRAME) {
                frame = add_frame(reader, known, parse_call(stack.items[at]));
                g_hash_table_insert(frames, text, GUINT_TO_POINTER(frame));
            }
            node = fw_tree_child(&profile->tree, node, frame);
        }
        double time = nanoseconds(reader, fw_value_at(records.items[i], 1));
        node = fw_profile_leaf(profile, node);
        fw_tree_add(&profile->tree, WALL, node, time);
        fw_track_sample(thread.track, fw_track_end(thread.track), time, node);
        fw_track_spread(thread.track, WALL, time, FW_SPREAD_EVENLY);
    }
}

static call call_of_node(fw_reader *reader, fw_value node)
{
    g_autofree char *start = g_strdup_printf("%.0f", fmax(fw_value_number_of(node, "line_no"), 0));
    return (call){fw_value_text_of(node, "function"), fw_value_text_of(node, "file_path"),
                  fw_slice_of(g_string_chunk_insert_const(reader->texts, start)),
                  .owner = fw_value_text_of(node, "class_name")};
}

static void read_tree(fw_reader *reader, const classes *known, fw_value report)
{
    fw_value root = fw_value_get(report, "root_frame");
    const GArray *nodes = fw_value_flatten(reader->pool, root, "children");
    for (unsigned i = 0; i < nodes->len; i++)
        note_class(known, call_of_node(reader, g_array_index(nodes, fw_value_node, i).value));

    fw_outline outline = fw_outline_new(reader);
    for (unsigned i = 0; i < nodes->len; i++) {
        fw_value_node node = g_array_index(nodes, fw_value_node, i);
        call c = call_of_node(reader, node.value);
        bool is_frame = !fw_slice_is(c.function, "[self]") && !fw_slice_is(c.function, "[root]");
        fw_frame_id frame = fw_slice_is(c.file, THREAD_FILE)
                                ? fw_reader_thread_frame(reader, c.function, c.start)
                            : is_frame ? add_frame(reader, known, c)
                                       : FW_ROOT_FRAME;
        if (!fw_outline_add(&outline, node.depth, frame))
            return;
        fw_outline_weigh_total(&outline, WALL,
                               nanoseconds(reader, fw_value_get(node.value, "time")));
    }
    fw_outline_finish(&outline);
    reader->profile->caveat = "Calls that pyinstrument left out count as their caller's self time.";
    if (fw_value_number_of(root, "time") < 0.8 * fw_value_number_of(report, "duration"))
        fw_log_warn(reader->log, 0,
                    "the report lacks much of its run; save it with `-r pyisession`");
}

static void read_pyinstrument(fw_reader *reader)
{
    fw_value document = fw_value_read_json(reader->pool, reader->lines.source);
    classes known = {fw_keys_new(reader->pool), fw_pool_array(reader->pool, sizeof(fw_slice))};
    fw_profile_ensure_metric(reader->profile, "wall", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT);
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    fw_value records = fw_value_get(document, "frame_records");
    if (records.type == FW_VALUE_LIST)
        read_records(reader, &known, records);
    else
        read_tree(reader, &known, document);
    fw_value_expect_end(reader->lines.source);
}

static const char *const marks[] = {"frame_records", "root_frame", NULL};

const fw_format fw_format_pyinstrument = {"pyinstrument", read_pyinstrument, .json_marks = marks};
