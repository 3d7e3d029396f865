/* GHC's time and allocation profiles: a tree of cost centres with their own figures, as text or
 * JSON. */
#include "read/reader/format.h"
#include "read/reader/outline.h"
#include "read/syntax/numbers.h"
#include "read/syntax/value.h"
#include "transform/time_range.h"

#define TITLE "Time and Allocation Profiling Report"
#define ARGUMENTS "\"arguments\": ["
#define OWN_ARGUMENTS "\"rts_arguments\": ["

enum {
    TIME, /* the columns */
    TICKS,
    BYTES,
    ENTRIES,
};

typedef struct ghc {
    fw_reader *reader;
    fw_outline outline;
    double interval;     /* nanoseconds */
    double ticks, bytes; /* of the whole run */
    int figures;         /* on a row of text; 0 above the tree */
} ghc;

/* A place is `File.hs:7:1-54`, `File.hs:(7,1)-(9,20)`, or a remark such as `<built-in>`. */
static fw_frame_id add_frame(fw_reader *reader, fw_slice label, fw_slice module, fw_slice place)
{
    fw_frame_words words = {label, .module = module};
    g_autofree char *name =
        g_strdup_printf("%.*s.%.*s", (int)module.size, module.data, (int)label.size, label.data);
    if (fw_slice_is(place, "<built-in>") || fw_slice_is(label, "MAIN"))
        words = (fw_frame_words){label,
                                 .kind = fw_slice_is(label, "IDLE") ? FW_KIND_IDLE : FW_KIND_CORE};
    else
        words.name = fw_slice_of(name);
    fw_slice file = place;
    if (fw_slice_find(place, ":(")) {
        file = fw_slice_take_until(&place, ":(");
        fw_digits_to_int(fw_slice_take_until(&place, ","), &words.line);
    } else if (fw_slice_find(place, ":")) {
        file.size -= fw_slice_after_last(place, ':').size + 1;
        fw_digits_take_after_colon(&file, &words.line);
    }
    words.file = words.line > 0 ? file : words.file;
    return fw_reader_frame(reader, words);
}

static void weigh(const ghc *g, double ticks, double bytes, double entries)
{
    ticks = fw_reader_weight(g->reader, ticks);
    fw_outline_weigh(&g->outline, TIME, ticks * g->interval);
    fw_outline_weigh(&g->outline, TICKS, ticks);
    fw_outline_weigh(&g->outline, BYTES, fw_reader_weight(g->reader, bytes));
    fw_outline_weigh(&g->outline, ENTRIES, fw_reader_weight(g->reader, entries));
}

/* Label, module and place, then: no. entries %time %alloc %time %alloc, and perhaps ticks bytes. */
static bool read_row(ghc *g, fw_slice line)
{
    fw_slice rest = fw_slice_trim(line);
    size_t depth = line.size - rest.size;
    double figures[8] = {0};
    for (int i = g->figures; i-- > 0;)
        if (!fw_slice_to_number(fw_slice_last_word(&rest), &figures[i]))
            return false;
    fw_slice label = fw_slice_next_word(&rest);
    fw_slice module = fw_slice_next_word(&rest);
    if (module.size == 0)
        return false;
    fw_outline_add(&g->outline, depth, add_frame(g->reader, label, module, fw_slice_trim(rest)));
    bool is_exact = g->figures == 8;
    weigh(g, is_exact ? figures[6] : round(figures[2] / 100 * g->ticks),
          is_exact ? figures[7] : round(figures[3] / 100 * g->bytes), figures[1]);
    return true;
}

static double take_figure(fw_slice *text)
{
    double number = 0;
    fw_slice word = fw_slice_next_word(text);
    for (size_t i = 0; i < MIN(word.size, 30); i++)
        number = g_ascii_isdigit(word.data[i]) ? 10 * number + (word.data[i] - '0') : number;
    return number;
}

/* `total time = 0.31 secs (311 ticks @ 1000 us, 1 processor)`. Its seconds are per processor. */
static void read_heading(ghc *g, fw_slice text)
{
    if (fw_slice_starts(text, "total time")) {
        fw_slice_take_until(&text, "(");
        g->ticks = take_figure(&text);
        fw_slice_take_until(&text, "@");
        g->interval = take_figure(&text);
        g->interval *= fw_slice_starts(fw_slice_trim(text), "ms") ? FW_NS_PER_MS : FW_NS_PER_US;
    } else if (fw_slice_starts(text, "total alloc")) {
        fw_slice_take_until(&text, "=");
        g->bytes = take_figure(&text);
    } else if (fw_slice_starts(text, "COST CENTRE") && fw_slice_find(text, " entries")) {
        g->figures = fw_slice_ends(text, "bytes") ? 8 : 6;
    }
}

static void read_text(ghc *g)
{
    fw_reader *reader = g->reader;
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        g->figures = fw_slice_find(line, TITLE) ? 0 : g->figures;
        if (g->figures == 0)
            read_heading(g, fw_slice_trim(line));
        else if (line.size > 0 && !read_row(g, line))
            fw_log_skip(reader->log, reader->lines.number, line);
    }
    fw_log_report_skipped(reader->log, "a cost centre, its module and its figures");
    if (fabs(fw_tree_total(&reader->profile->tree, TICKS) - g->ticks) > g->ticks / 100 &&
        reader->profile->tree.count > 1)
        fw_log_note(reader->log,
                    "the rows add up to %.0f of %.0f ticks; `+RTS -P` gives exact figures",
                    fw_tree_total(&reader->profile->tree, TICKS), g->ticks);
}

/* GHC 9.0 does not escape the program's arguments, so their line is blanked. */
static void blank_arguments(fw_source *source)
{
    fw_slice head = fw_source_buffered(source);
    const char *start = fw_slice_find(head, "\n" ARGUMENTS);
    const char *end = fw_slice_find(head, "\n" OWN_ARGUMENTS);
    if (start && end > start &&
        fw_slice_starts(fw_slice_trim(fw_slice_from(head, 1)), "\"program\""))
        memset(source->buffer + (start - source->buffer), ' ', (size_t)(end - start));
}

static void read_json(ghc *g)
{
    fw_reader *reader = g->reader;
    blank_arguments(reader->lines.source);
    fw_value document = fw_value_read_json(reader->pool, reader->lines.source);
    g->interval = fw_value_int(fw_value_get(document, "tick_interval")) * FW_NS_PER_US;
    GHashTable *frames = fw_pool_table_by_number(reader->pool, NULL);
    fw_value centres = fw_value_get(document, "cost_centres");
    for (uint32_t i = 0; i < fw_value_length(centres); i++) {
        fw_value centre = centres.items[i];
        fw_frame_id frame =
            add_frame(reader, fw_value_text_of(centre, "label"), fw_value_text_of(centre, "module"),
                      fw_value_text_of(centre, "src_loc"));
        g_hash_table_insert(frames, GINT_TO_POINTER(fw_value_int(fw_value_get(centre, "id"))),
                            GUINT_TO_POINTER(frame));
    }
    const GArray *nodes =
        fw_value_flatten(reader->pool, fw_value_get(document, "profile"), "children");
    for (unsigned i = 0; i < nodes->len; i++) {
        fw_value_node node = g_array_index(nodes, fw_value_node, i);
        int id = fw_value_int(fw_value_get(node.value, "id"));
        fw_frame_id frame = GPOINTER_TO_UINT(g_hash_table_lookup(frames, GINT_TO_POINTER(id)));
        if (frame == FW_ROOT_FRAME)
            fw_log_repair(reader->log, 1, "a frame that is missing is unknown");
        if (!fw_outline_add(&g->outline, node.depth,
                            frame ? frame : fw_reader_frame(reader, (fw_frame_words){0})))
            return;
        weigh(g, fw_value_number_of(node.value, "ticks"), fw_value_number_of(node.value, "alloc"),
              fw_value_number_of(node.value, "entries"));
    }
    fw_value_expect_end(reader->lines.source);
}

static void read_ghc(fw_reader *reader)
{
    ghc g = {reader, .outline = fw_outline_new(reader)};
    fw_reader_sampled_metric(reader, "time", FW_UNIT_NANOSECONDS);
    fw_profile_ensure_metric(reader->profile, "alloc", FW_UNIT_BYTES, FW_ROLE_WEIGHT);
    fw_profile_ensure_metric(reader->profile, "calls", FW_UNIT_COUNT, FW_ROLE_CALLS);
    if (fw_reader_is_at_json(reader))
        read_json(&g);
    else
        read_text(&g);
    if (!reader->log->error)
        fw_prune(reader->profile);
}

static fw_recognition probe(fw_head head)
{
    fw_slice start = fw_head_start(head);
    bool is_text = fw_slice_find(start, TITLE) && fw_slice_find(start, "total time ");
    bool is_json = fw_slice_starts(start, "{") && fw_slice_find(start, "\n" OWN_ARGUMENTS);
    return is_text || is_json ? FW_YES : FW_NO;
}

static const char *const marks[] = {"cost_centres", NULL};

const fw_format fw_format_ghc = {"ghc", read_ghc, probe, .json_marks = marks};
