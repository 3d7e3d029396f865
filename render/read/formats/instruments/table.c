/*
 * The XML of `xctrace export`: a row for each sample. Any element is written out once, with an id,
 * and after that is only a reference. So each becomes a cell, which its parent then takes in.
 */
#include "read/formats/instruments/instruments.h"
#include "read/reader/stack.h"
#include "read/reader/thread_table.h"
#include "read/sources/memory_limit.h"
#include "read/syntax/numbers.h"
#include "read/syntax/xml.h"

typedef enum element {
    OTHER,
    ROW,
    TIME,
    THREAD,
    THREAD_ID,
    STATE,
    WEIGHT,
    CYCLES,
    STACK,
    TAGGED_STACK,
    FRAME,
    BINARY,
    SOURCE,
    PATH,
    ADDRESSES,
} element;

static const char *const element_names[] = {
    "",       "row",          "sample-time",   "thread",           "tid",   "thread-state",
    "weight", "cycle-weight", "backtrace",     "tagged-backtrace", "frame", "binary",
    "source", "path",         "text-addresses"};

typedef struct cell {
    element type;
    uint32_t count; /* of a stack's frames */
    double number;  /* also a frame's id, or the position of a stack's first frame */
    const char *text;
} cell;

typedef struct open_cell {
    cell cell;
    int id;
    bool is_reference;
} open_cell;

typedef struct table {
    fw_reader *reader;
    GArray *open;               /* open_cell */
    GArray *cells;              /* those that have an id, after an empty one */
    GHashTable *positions;      /* among those, by id */
    GArray *frames;             /* fw_frame_id: of all stacks, each leaf first */
    bool has_samples;           /* this table is of a profiler */
    cell latest[ADDRESSES + 1]; /* of each type, in this row or frame */
    fw_thread_table threads;
    fw_stack stack;
} table;

static element element_named(const char *name)
{
    for (element type = ROW; type <= ADDRESSES; type++)
        if (g_str_equal(name, element_names[type]))
            return type;
    return OTHER;
}

static int int_of(const char **names, const char **values, const char *name)
{
    int number = 0;
    fw_digits_to_int(fw_xml_find_attribute(names, values, name), &number);
    return number;
}

/* `Main Thread (0x51a0) (app, pid: 42)` becomes `Main Thread (app)`. */
static const char *name_thread(fw_reader *reader, fw_slice name)
{
    fw_slice process = fw_slice_of("");
    const char *end = fw_slice_find(name, ", pid: ");
    for (const char *at = end; at && at > name.data && process.size == 0; at--) {
        if (at[-1] == ' ' && at[0] == '(') {
            process = fw_slice_between(at - 1, end);
            name = fw_slice_between(name.data, at - 1);
        }
    }
    uint64_t id = 0;
    fw_instruments_take_thread_id(&name, &id);
    g_autofree char *whole =
        g_strdup_printf("%.*s%.*s%s", (int)name.size, name.data, (int)process.size, process.data,
                        process.size > 0 ? ")" : "");
    return fw_reader_keep(reader, fw_slice_of(whole));
}

static cell start_cell(table *t, element type, const char **names, const char **values)
{
    cell c = {type, .number = NAN, .text = ""};
    if (type == FRAME || type == BINARY)
        c.text = fw_reader_keep(t->reader, fw_xml_find_attribute(names, values, "name"));
    else if (type == THREAD)
        c.text = name_thread(t->reader, fw_xml_find_attribute(names, values, "fmt"));
    else if (type == SOURCE)
        c.number = int_of(names, values, "line");
    else if (type == STACK || type == TAGGED_STACK)
        c.number = t->frames->len;
    for (element own = ROW; own <= ADDRESSES; own++)
        if (type == ROW || (type == FRAME && own > FRAME))
            t->latest[own] = (cell){.number = NAN, .text = ""};
    return c;
}

static void on_start(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                     const char **names, const char **values, gpointer data,
                     G_GNUC_UNUSED GError **error)
{
    static const char *const profilers[] = {"time-profile", "cpu-profile", "counters-profile",
                                            NULL};
    table *t = data;
    if (g_str_equal(name, "schema"))
        t->has_samples =
            fw_slice_any(fw_xml_find_attribute(names, values, "name"), fw_slice_is, profilers);
    element type = element_named(name);
    int reference = type == OTHER ? 0 : int_of(names, values, "ref");
    open_cell open = {start_cell(t, type, names, values), int_of(names, values, "id"),
                      reference > 0};
    if (open.is_reference) {
        cell known = g_array_index(
            t->cells, cell,
            GPOINTER_TO_UINT(g_hash_table_lookup(t->positions, GINT_TO_POINTER(reference))));
        if (known.type != type)
            fw_log_repair(t->reader->log, 1, "a value that is referred to but missing is unknown");
        open.cell = known.type == type ? known : (cell){.text = ""};
    }
    g_array_append_val(t->open, open);
}

static void on_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *bytes, gsize size,
                    gpointer data, G_GNUC_UNUSED GError **error)
{
    table *t = data;
    fw_slice text = fw_slice_trim((fw_slice){bytes, size});
    open_cell *open = text.size > 0 && t->open->len > 0
                          ? &g_array_index(t->open, open_cell, t->open->len - 1)
                          : NULL;
    element type = open ? open->cell.type : OTHER;
    if (type == STATE || type == PATH)
        open->cell.text = fw_reader_keep(t->reader, text);
    else if (type == TIME || type == THREAD_ID || type == WEIGHT || type == CYCLES)
        fw_slice_to_number(text, &open->cell.number);
}

static void add_sample(table *t)
{
    fw_reader *reader = t->reader;
    const cell *cells = t->latest;
    cell stack = cells[TAGGED_STACK].type ? cells[TAGGED_STACK] : cells[STACK];
    if (*cells[STATE].text && !g_str_equal(cells[STATE].text, "Running")) {
        g_autofree char *state = g_strconcat("[", cells[STATE].text, "]", NULL);
        fw_stack_push(&t->stack, fw_reader_frame(reader, (fw_frame_words){fw_slice_of(state),
                                                                          .kind = FW_KIND_IDLE}));
    }
    for (uint32_t i = 0; i < stack.count; i++)
        fw_stack_push(&t->stack, g_array_index(t->frames, fw_frame_id, (size_t)stack.number + i));
    g_autofree char *id =
        isnan(cells[THREAD].number) ? g_strdup("") : g_strdup_printf("%.0f", cells[THREAD].number);
    fw_thread thread =
        fw_thread_table_find(&t->threads, fw_slice_of(cells[THREAD].text), fw_slice_of(id));
    fw_node_id node = fw_stack_plant(&t->stack, thread.node);

    bool is_time = cells[CYCLES].type == OTHER;
    double weight = fw_reader_weight(reader, cells[is_time ? WEIGHT : CYCLES].number);
    int column = fw_reader_sampled_metric(reader, is_time ? "time" : "cycles",
                                          is_time ? FW_UNIT_NANOSECONDS : FW_UNIT_COUNT);
    fw_track_sample(thread.track, fw_reader_weight(reader, cells[TIME].number),
                    is_time ? weight : 0, node);
    fw_thread_table_charge(&t->threads, thread, node, column, weight);
    fw_thread_table_charge(&t->threads, thread, node, fw_profile_samples(reader->profile, column),
                           1);
}

/* Takes in what its children have left in `latest` or among the frames. */
static void finish_cell(table *t, cell *c)
{
    const cell *latest = t->latest;
    if (c->type == FRAME) {
        c->number = fw_instruments_frame(
            t->reader,
            (fw_frame_words){fw_slice_of(c->text), fw_slice_of(latest[SOURCE].text),
                             fw_slice_of(latest[BINARY].text),
                             .sampled_line = latest[SOURCE].type ? (int)latest[SOURCE].number : 0});
    } else if (c->type == SOURCE) {
        c->text = latest[PATH].text;
    } else if (c->type == THREAD) {
        c->number = latest[THREAD_ID].number;
    } else if (c->type == TAGGED_STACK && latest[STACK].type) {
        *c = (cell){TAGGED_STACK, latest[STACK].count, latest[STACK].number, ""};
    } else if (c->type == STACK || c->type == TAGGED_STACK) {
        c->count = t->frames->len - (uint32_t)c->number;
    } else if (c->type == ROW && t->has_samples) {
        add_sample(t);
    } else if (c->type == ADDRESSES && t->has_samples) {
        fw_log_fail(t->reader->log, 0,
                    "this export has addresses and no names; make it with a newer Xcode than 14.0");
    }
}

static void on_end(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                   gpointer data, G_GNUC_UNUSED GError **error)
{
    table *t = data;
    open_cell open = g_array_index(t->open, open_cell, t->open->len - 1);
    g_array_set_size(t->open, t->open->len - 1);
    if (open.cell.type == OTHER || t->reader->log->error)
        return;
    if (!open.is_reference)
        finish_cell(t, &open.cell);
    if (open.id > 0) {
        g_hash_table_insert(t->positions, GINT_TO_POINTER(open.id),
                            GUINT_TO_POINTER(t->cells->len));
        g_array_append_val(t->cells, open.cell);
    }
    t->latest[open.cell.type] = open.cell;
    if (open.cell.type == FRAME)
        g_array_append_vals(t->frames, &(fw_frame_id){(fw_frame_id)open.cell.number}, 1);
    if (!fw_held_fits(t->reader->log,
                      2 * sizeof(cell) * t->cells->len + t->frames->len * sizeof(fw_frame_id)))
        fw_log_fail(t->reader->log, 0,
                    "the export needs more than the limit of 2 GiB; record for less time");
}

void fw_instruments_read_table(fw_reader *reader)
{
    static const GMarkupParser parser = {on_start, on_end, .text = on_text};
    fw_pool *pool = reader->pool;
    table t = {reader,
               fw_pool_array(pool, sizeof(open_cell)),
               g_array_set_size(fw_pool_array(pool, sizeof(cell)), 1),
               fw_pool_table_by_number(pool, NULL),
               fw_pool_array(pool, sizeof(fw_frame_id)),
               .threads = fw_thread_table_new(reader, FW_UNIT_NANOSECONDS),
               .stack = fw_stack_new(reader)};
    start_cell(&t, ROW, NULL, NULL);
    fw_xml_read(reader->lines.source, FW_XCTRACE_ROOT, &parser, &t);
    if (reader->profile->tree.count == 1)
        fw_log_fail(reader->log, 0,
                    "No stack counts found: export the table time-profile or cpu-profile, with "
                    "samples in it");
}
