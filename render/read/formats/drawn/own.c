/*
 * The data that our own SVG carries for its script, as viewer/svg_data.c packs it. Unlike the
 * boxes, it has exact weights, files and lines, and the frames that are too thin to draw.
 */
#include "read/formats/drawn/drawn.h"
#include "read/syntax/value.h"

/* The numbers of a frame that come before the forms of its name. */
enum {
    KIND,
    STATE,
    PLACE,
    LINE,
    PLAIN_FIELDS = 6,
    DIFF_FIELDS = 9,
};

typedef struct digits {
    fw_slice alphabet, rest;
    bool is_bad;
} digits;

/* A digit of the alphabet's second half says that more follow. */
static uint32_t take_number(digits *d)
{
    uint64_t base = d->alphabet.size / 2;
    uint64_t number = 0;
    for (uint64_t unit = 1; d->rest.size > 0 && base > 1 && unit <= UINT32_MAX; unit *= base) {
        const char *found = memchr(d->alphabet.data, d->rest.data[0], d->alphabet.size);
        d->rest = fw_slice_from(d->rest, 1);
        uint64_t digit = found ? (uint64_t)(found - d->alphabet.data) : 0;
        number += digit % base * unit;
        if (digit < base)
            return (uint32_t)number;
    }
    d->is_bad = true;
    return 0;
}

/* A place is a file or, for want of one, a module. */
static fw_frame_words words_of(fw_slice name, const uint32_t *fields, fw_value places)
{
    static const char *const sources[] = {".c",  ".cc",   ".cpp", ".h",  ".rs",
                                          ".go", ".java", ".py",  ".js", NULL};
    fw_slice place = fw_value_text(fw_value_at(places, fields[PLACE]));
    fw_frame_words words = {name, .line = (int)MIN(fields[LINE], G_MAXINT),
                            .kind = *fw_kind_name(fields[KIND]) ? fields[KIND] : FW_KIND_UNKNOWN,
                            .state =
                                fields[STATE] < FW_STATE_COUNT ? fields[STATE] : FW_STATE_NONE};
    bool is_file =
        words.line > 0 || fw_slice_find(place, "/") || fw_slice_any(place, fw_slice_ends, sources);
    *(is_file ? &words.file : &words.module) = place;
    words.by_line = words.kind > FW_KIND_WAKER;
    return words;
}

/* fw_frame_words; or NULL if the table is not laid out as it is today. */
static GArray *list_frames(fw_pool *pool, fw_value data, size_t field_count)
{
    fw_value table = fw_value_get(data, "frames");
    digits d = {fw_value_text_of(data, "digits"), .rest = fw_value_text_of(table, "numbers")};
    fw_slice texts = fw_value_text_of(table, "texts");
    GArray *frames = fw_pool_array(pool, sizeof(fw_frame_words));
    while (d.rest.size > 0 && !d.is_bad) {
        uint32_t fields[DIFF_FIELDS];
        for (size_t i = 0; i < field_count; i++)
            fields[i] = take_number(&d);
        fw_frame_words words =
            words_of(fw_slice_take_until(&texts, "\n"), fields, fw_value_get(table, "places"));
        g_array_append_val(frames, words);
        for (uint32_t forms = take_number(&d); forms > 0 && !d.is_bad; forms--)
            if (take_number(&d) == 1)
                fw_slice_take_until(&texts, "\n");
    }
    return !d.is_bad && texts.size == 0 && frames->len > 0 &&
                   frames->len == fw_value_number_of(table, "count")
               ? frames
               : NULL;
}

static fw_frame_id frame_at(fw_reader *reader, const GArray *frames, uint32_t position)
{
    fw_frame_words words = position < frames->len ? g_array_index(frames, fw_frame_words, position)
                                                  : (fw_frame_words){0};
    return position == 0 ? FW_ROOT_FRAME
           : words.kind == FW_KIND_THREAD
               ? fw_reader_thread_frame(reader, words.name, fw_slice_of(""))
               : fw_reader_frame(reader, words);
}

/* A node is its frame, its height above the last, and flags for a rest and for self weight. */
static void add_tree(fw_outline *outline, fw_value data, fw_value tree, const GArray *frames,
                     double scale)
{
    fw_reader *reader = outline->reader;
    digits d = {fw_value_text_of(data, "digits"), .rest = fw_value_text_of(tree, "shape")};
    fw_value weights = fw_value_get(tree, "weights");
    size_t stride = (size_t)fw_value_int(fw_value_get(tree, "stride"));
    for (size_t depth = 0, taken = 0; d.rest.size > 0; depth++) {
        fw_frame_id frame = frame_at(reader, frames, take_number(&d));
        uint32_t flags = take_number(&d);
        depth -= MIN(flags >> 2, depth);
        if (!fw_outline_add(outline, depth, frame))
            return;
        for (uint32_t flag = 1; flag <= 2; flag++)
            if (flags & flag)
                fw_outline_weigh(outline, 0,
                                 scale * fw_reader_weight(reader, fw_value_number(fw_value_at(
                                                                      weights, stride * taken++))));
        reader->profile->caveat = flags & 2 ? FW_DRAWN_CAVEAT : reader->profile->caveat;
    }
}

bool fw_drawn_read_own(fw_outline *outline, fw_slice json)
{
    fw_reader *reader = outline->reader;
    g_autoptr(fw_source) source = fw_source_from_embedded(reader->log, json);
    fw_value data = fw_value_read_json(reader->pool, source);
    fw_value tree = fw_value_at(fw_value_get(data, "trees"), 0);
    const GArray *frames = list_frames(
        reader->pool, data, fw_value_number_of(tree, "stride") > 1 ? DIFF_FIELDS : PLAIN_FIELDS);
    if (!frames)
        return false;
    fw_value metric = fw_value_at(fw_value_get(data, "metrics"), 0);
    fw_slice unit = fw_value_text_of(metric, "unit");
    double scale = fw_drawn_add_metric(
        reader, fw_slice_is(unit, "count") ? fw_value_text_of(metric, "label") : unit);
    add_tree(outline, data, tree, frames, scale);
    return true;
}
