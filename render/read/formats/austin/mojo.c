/* Austin's binary form: a stream of events, each a byte and its fields, with no lengths. */
#include "base/limits.h"
#include "read/formats/austin/samples.h"
#include "read/syntax/keys.h"
#include "read/syntax/numbers.h"

typedef enum event_type {
    METADATA = 1,
    START,
    DEFINE_FRAME,
    INVALID,
    PUSH,
    PUSH_KERNEL,
    COLLECTOR,
    IDLE,
    TIME,
    MEMORY,
    DEFINE_STRING,
    STRING,
    REPEAT,
    FIRST_UNKNOWN,
} event_type;

typedef struct event {
    event_type type;
    double numbers[7];
    fw_slice texts[2];
} event;

/* What a key was last defined as, or what a thread last ran. */
typedef struct entry {
    fw_slice text;
    uint32_t id;
    size_t depth;
} entry;

typedef struct mojo {
    fw_austin *austin;
    int version;
    fw_keys *keys;
    GArray *entries;
    double process;  /* 0 for the first, whose keys may be defined before it is named */
    uint32_t thread; /* its entry; 0 before the first sample */
    fw_austin_values values;
    bool is_collecting;
} mojo;

/* 'n' is a number and 't' a text. */
static const char *fields_of(event_type type, int version)
{
    static const char *const fields[FIRST_UNKNOWN] = {
        [METADATA] = "tt", [START] = "nnt",        [DEFINE_FRAME] = "nnnnnnn",
        [PUSH] = "n",      [PUSH_KERNEL] = "t",    [TIME] = "n",
        [MEMORY] = "n",    [DEFINE_STRING] = "nt", [STRING] = "n"};
    if (type == START && version < 3)
        return "nt";
    return type == DEFINE_FRAME && version < 2 ? "nnnn" : fields[type] ? fields[type] : "";
}

/* Six bits and a sign, and then seven bits in each byte. */
static bool take_number(fw_slice *data, double *number)
{
    *number = 0;
    for (size_t i = 0; i < data->size; i++) {
        unsigned byte = (uint8_t)data->data[i];
        *number += i == 0 ? byte & 0x3f : ldexp(byte & 0x7f, 7 * (int)MIN(i, 10) - 1);
        if (byte & 0x80)
            continue;
        *number *= data->data[0] & 0x40 ? -1 : 1;
        *data = fw_slice_from(*data, i + 1);
        return true;
    }
    return false;
}

/* Returns the event's size, or 0 if `data` ends inside it. */
static size_t parse_event(fw_slice data, int version, event *e)
{
    fw_slice rest = fw_slice_from(data, 1);
    double *number = e->numbers;
    fw_slice *text = e->texts;
    for (const char *field = fields_of(e->type, version); *field; field++) {
        const char *end = *field == 't' ? memchr(rest.data, '\0', rest.size) : NULL;
        if (*field == 'n' ? !take_number(&rest, number++) : !end)
            return 0;
        if (end) {
            *text++ = fw_slice_between(rest.data, end);
            rest = fw_slice_between(end + 1, fw_slice_end(rest));
        }
    }
    return data.size - rest.size;
}

static uint32_t number_key(mojo *m, event_type type, double key)
{
    const double identity[] = {type, m->process, key};
    return fw_keys_add(m->keys, 0, FW_SLICE_OF_ARRAY(identity));
}

static entry *entry_at(mojo *m, uint32_t number)
{
    return &g_array_index(g_array_set_size(m->entries, fw_keys_end(m->keys)), entry, number);
}

static fw_slice string_of(mojo *m, double key)
{
    return entry_at(m, number_key(m, DEFINE_STRING, key))->text;
}

static void end_sample(mojo *m)
{
    fw_austin *austin = m->austin;
    if (m->thread == 0 || (isnan(m->values.time) && isnan(m->values.memory)))
        return;
    *entry_at(m, m->thread) = (entry){.id = austin->node, .depth = austin->depth};
    if (m->is_collecting)
        fw_austin_push_marker(austin, true);
    fw_austin_count(austin, m->values);
}

/* The thread is in hexadecimal, or is a name. */
static void start_sample(mojo *m, const event *e)
{
    end_sample(m);
    uint64_t id = 0;
    bool is_id = fw_digits_from_hex(e->texts[0], &id);
    g_autofree char *decimal = g_strdup_printf("%" G_GUINT64_FORMAT, id);
    fw_austin_start(m->austin, e->numbers[0], is_id ? fw_slice_of(decimal) : e->texts[0],
                    is_id ? fw_slice_of("") : e->texts[0]);
    m->process = e->numbers[0] == m->austin->first_process ? 0 : e->numbers[0];
    m->thread = fw_keys_add(m->keys, number_key(m, START, 0), e->texts[0]);
    m->values = (fw_austin_values){NAN, NAN, false};
    m->is_collecting = false;
}

/* The thread's last stack, less any frames at its leaf that are not Python's. */
static void repeat(mojo *m)
{
    fw_austin *austin = m->austin;
    const fw_profile *profile = austin->reader->profile;
    entry last = *entry_at(m, m->thread);
    for (; last.depth > 0; last.depth--) {
        fw_node node = profile->tree.nodes[last.id];
        if (fw_profile_frame(profile, node.frame)->kind == FW_KIND_PYTHON)
            break;
        last.id = node.parent;
    }
    austin->node = last.id != FW_ROOT ? last.id : austin->node;
    austin->depth = last.depth;
}

static void push(mojo *m, double key)
{
    fw_frame_id frame = entry_at(m, number_key(m, DEFINE_FRAME, key))->id;
    if (frame == FW_ROOT_FRAME)
        fw_log_repair(m->austin->reader->log, 1, "a frame that is missing is unknown");
    fw_austin_push(m->austin,
                   frame ? frame : fw_reader_frame(m->austin->reader, (fw_frame_words){0}));
}

static void add_to_sample(mojo *m, const event *e)
{
    if (e->type == PUSH)
        push(m, e->numbers[0]);
    else if (e->type == PUSH_KERNEL)
        fw_austin_push(m->austin,
                       fw_reader_frame(m->austin->reader,
                                       (fw_frame_words){e->texts[0], .kind = FW_KIND_KERNEL}));
    else if (e->type == INVALID)
        fw_austin_push_marker(m->austin, false);
    else if (e->type == REPEAT)
        repeat(m);
    else if (e->type == TIME || e->type == MEMORY)
        *(e->type == TIME ? &m->values.time : &m->values.memory) = e->numbers[0];
    m->is_collecting |= e->type == COLLECTOR;
    m->values.is_idle |= e->type == IDLE;
}

static void apply(mojo *m, const event *e)
{
    const double *numbers = e->numbers;
    if (e->type == METADATA) {
        fw_austin_set(m->austin, e->texts[0], e->texts[1]);
    } else if (e->type == START) {
        start_sample(m, e);
    } else if (e->type == DEFINE_STRING) {
        fw_slice kept = fw_slice_of(fw_reader_keep(m->austin->reader, e->texts[0]));
        entry_at(m, number_key(m, DEFINE_STRING, numbers[0]))->text = kept;
    } else if (e->type == DEFINE_FRAME) {
        fw_frame_id frame =
            fw_austin_frame(m->austin, string_of(m, numbers[1]), string_of(m, numbers[2]),
                            (int)CLAMP(numbers[3], 0, G_MAXINT));
        entry_at(m, number_key(m, DEFINE_FRAME, numbers[0]))->id = frame;
    } else if (m->thread != 0) {
        add_to_sample(m, e);
    }
}

/* False at the end, or where the rest cannot be read. */
static bool next_event(const mojo *m, fw_source *source, event *e)
{
    fw_slice data = fw_source_peek(source, 1);
    if (data.size == 0 || source->log->error)
        return false;
    *e = (event){.type = (uint8_t)data.data[0]};
    if (e->type < METADATA || e->type >= FIRST_UNKNOWN) {
        fw_log_warn(source->log, 0,
                    "byte %" G_GUINT64_FORMAT
                    ": event %d is damage or from a newer Austin, so the rest is left out",
                    fw_source_offset(source), e->type);
        return false;
    }
    size_t size = parse_event(fw_source_buffered(source), m->version, e);
    size = size > 0 ? size : parse_event(fw_source_peek(source, 4 * FW_MAX_NAME), m->version, e);
    if (size == 0 && !source->truncated)
        fw_log_warn(source->log, 0, "the file looks truncated; what is complete is used");
    fw_source_consume(source, size);
    return size > 0;
}

void fw_austin_read_mojo(fw_austin *austin)
{
    fw_reader *reader = austin->reader;
    fw_source *source = reader->lines.source;
    fw_slice head = fw_source_peek(source, strlen("MOJ") + 1);
    mojo m = {austin, (uint8_t)head.data[head.size - 1], fw_keys_new(reader->pool),
              .entries = fw_pool_array(reader->pool, sizeof(entry))};
    fw_source_consume(source, head.size);
    for (event e; next_event(&m, source, &e);)
        apply(&m, &e);
    end_sample(&m);
}
