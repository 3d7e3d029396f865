/*
 * The SVG of flamegraph.pl, inferno and Flamewright. Boxes come in any order, each with a label and
 * a rectangle, and only their places say which calls which.
 */
#include "base/quantity.h"
#include "read/formats/drawn/drawn.h"
#include "read/formats/drawn/label.h"
#include "read/formats/folded/frame.h"
#include "read/sources/memory_limit.h"
#include "read/syntax/xml.h"

enum {
    MOST_MISSING_ROWS = 8 /* between a box and the one that it stands on */
};

typedef struct box {
    double x, y, width;
    double weight, share;
    double scale;      /* of its unit, which in our own labels varies */
    fw_frame_id frame; /* FW_ROOT_FRAME for "all" */
    uint32_t first_child, next_sibling;
    uint32_t depth;
} box;

typedef struct svg {
    fw_reader *reader;
    GArray *boxes;
    GString *label; /* for the next rectangle */
    fw_cache *frames;
    bool is_in_title, is_own, is_reversed;

    fw_drawn_label root; /* its unit is kept */
    unsigned roots;
    GString *data; /* for our own script; or empty */
} svg;

/* inferno's end in "%", which makes no difference. */
static double number_of(const char **names, const char **values, const char *name)
{
    fw_slice text = fw_xml_find_attribute(names, values, name);
    double number = NAN;
    fw_slice_strip_suffix(&text, "%");
    return fw_slice_to_number(text, &number) ? number : NAN;
}

static fw_frame_id frame_named(const svg *s, fw_slice name)
{
    fw_fingerprint fingerprint = fw_fingerprint_of(name, 0);
    fw_frame_id frame = fw_cache_find(s->frames, fingerprint);
    if (frame == FW_ROOT_FRAME) {
        frame = fw_folded_frame(s->reader, name, false);
        frame = frame ? frame : fw_reader_frame(s->reader, (fw_frame_words){0});
        fw_cache_add(s->frames, fingerprint, frame);
    }
    return frame;
}

static void add_box(svg *s, const char **names, const char **values)
{
    fw_drawn_label label;
    box b = {number_of(names, values, "x"), number_of(names, values, "y"),
             .width = number_of(names, values, "width")};
    if (!fw_drawn_parse_label(fw_slice_of_buffer(s->label), &label) || isnan(b.x + b.y + b.width))
        return;
    b.weight = label.weight;
    b.share = label.share;
    b.scale = s->is_own ? fw_drawn_unit(label.unit).amount : 1;
    if (!isnan(number_of(names, values, "fg:x") + number_of(names, values, "fg:w"))) {
        b.x = number_of(names, values, "fg:x");
        b.weight = b.width = number_of(names, values, "fg:w");
    }
    bool is_all = fw_slice_is(label.name, "all") || fw_slice_is(label.name, "all samples");
    if (is_all && fw_slice_ends(fw_slice_trim(fw_slice_of_buffer(s->label)), " 100%)")) {
        s->root = (fw_drawn_label){.unit = fw_slice_of(fw_reader_keep(s->reader, label.unit)),
                                   .weight = label.weight};
        s->roots++;
    } else {
        b.frame = frame_named(s, label.name);
    }
    g_array_append_val(s->boxes, b);
    if (!fw_held_fits(s->reader->log, s->boxes->len * sizeof b))
        fw_log_fail(s->reader->log, 0, "its boxes need more than the limit of 2 GiB");
}

/* Old versions have the label only as `onmouseover="s('LABEL')"`. */
static void on_start(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                     const char **names, const char **values, gpointer data,
                     G_GNUC_UNUSED GError **error)
{
    svg *s = data;
    fw_slice handler = fw_xml_find_attribute(names, values, "onmouseover");
    bool is_rect = g_str_equal(name, "rect");
    s->is_in_title = g_str_equal(name, "title");
    if ((is_rect || g_str_equal(name, "g")) && fw_slice_strip_prefix(&handler, "s('") &&
        fw_slice_strip_suffix(&handler, "')"))
        fw_slice_copy_to(s->label, handler);
    if (g_str_equal(name, "svg"))
        s->is_own |= fw_slice_find(fw_xml_find_attribute(names, values, "class"), "fw-") != NULL;
    if (is_rect)
        add_box(s, names, values);
    if (is_rect || s->is_in_title)
        g_string_truncate(s->label, 0);
}

static void on_end(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                   gpointer data, G_GNUC_UNUSED GError **error)
{
    ((svg *)data)->is_in_title = false;
}

static void on_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *bytes, gsize size,
                    gpointer data, G_GNUC_UNUSED GError **error)
{
    svg *s = data;
    fw_slice text = {bytes, size};
    if (s->is_in_title) {
        g_string_append_len(s->label, bytes, (gssize)size);
    } else if (s->is_own && fw_slice_starts(text, "{\"frames\":")) {
        s->is_reversed |= fw_slice_find(text, "\"reverse\":true") != NULL;
        fw_slice_copy_to(s->data, text);
    } else if (s->is_own) {
        s->is_reversed |= fw_slice_starts(text, "Reversed: width");
    }
}

/* By distance from the root's row, and then from left to right. */
static int compare_boxes(gconstpointer left, gconstpointer right)
{
    const box *a = left;
    const box *b = right;
    int order = fw_compare_doubles(&a->y, &b->y);
    return order                    ? order
           : !a->frame != !b->frame ? !b->frame - !a->frame
                                    : fw_compare_doubles(&a->x, &b->x);
}

/* The box from `start` up to `end`, which are one row, that covers `x`; or else 0, the root. */
static uint32_t find_cover(const box *boxes, uint32_t start, uint32_t end, double x)
{
    const double rounding = 0.11;
    uint32_t first = start;
    while (start < end) {
        uint32_t middle = start + (end - start) / 2;
        if (boxes[middle].x <= x)
            start = middle + 1;
        else
            end = middle;
    }
    return start > first && x <= boxes[start - 1].x + boxes[start - 1].width + rounding ? start - 1
                                                                                        : 0;
}

/* Edges are rounded, so it is a box's middle that says what it stands on. */
static void link_boxes(box *boxes, uint32_t count)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 1; i < count; i++) {
        g_array_append_vals(rows, &i, i == 1 || boxes[i].y != boxes[i - 1].y);
        const uint32_t *starts = (const uint32_t *)rows->data;
        uint32_t parent = 0;
        for (unsigned row = rows->len - 1;
             row > 0 && parent == 0 && rows->len - row <= MOST_MISSING_ROWS; row--)
            parent =
                find_cover(boxes, starts[row - 1], starts[row], boxes[i].x + boxes[i].width / 2);
        boxes[i].depth = boxes[parent].depth + 1;
        boxes[i].next_sibling = boxes[parent].first_child;
        boxes[parent].first_child = i;
    }
}

/* Our own labels round a long time to three digits, and then its share tells more. */
static void weigh_boxes(const svg *s, box *boxes)
{
    const double rounding = 0.00005;
    double total = s->root.weight * fw_drawn_add_metric(s->reader, s->root.unit);
    bool is_rounded = s->is_own && fw_drawn_unit(s->root.unit).unit != FW_UNIT_COUNT;
    double scale = total / (boxes[0].weight * boxes[0].scale);
    for (uint32_t i = 0; i < s->boxes->len; i++) {
        box *b = &boxes[i];
        double weight = b->weight * b->scale * scale;
        if (is_rounded)
            weight =
                round(CLAMP(weight, (b->share - rounding) * total, (b->share + rounding) * total));
        b->weight = fw_reader_weight(s->reader, weight);
    }
}

static void add_rows(fw_outline *outline, const box *boxes)
{
    g_autoptr(GArray) pending = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1);
    while (pending->len > 0) {
        const box *b = &boxes[g_array_index(pending, uint32_t, pending->len - 1)];
        g_array_set_size(pending, pending->len - 1);
        if (!fw_outline_add(outline, b->depth, b->frame))
            return;
        fw_outline_weigh_total(outline, 0, b->weight);
        for (uint32_t child = b->first_child; child != 0; child = boxes[child].next_sibling)
            g_array_append_val(pending, child);
    }
}

bool fw_drawn_read_svg(fw_outline *outline)
{
    static const GMarkupParser parser = {on_start, on_end, .text = on_text};
    fw_reader *reader = outline->reader;
    svg s = {reader, fw_pool_array(reader->pool, sizeof(box)), fw_pool_string(reader->pool),
             fw_cache_new(reader->pool), .data = fw_pool_string(reader->pool)};
    fw_xml_read(reader->lines.source, "svg", &parser, &s);
    if (s.roots != 1)
        return fw_log_fail(reader->log, 0,
                           s.boxes->len == 0
                               ? "this SVG is no flame graph: it has no boxes with weights"
                               : "only a graph with one box for 'all' can be read back, which a "
                                 "sandwich, a chart, a pair or a cut file lacks");
    if (s.data->len > 0 && fw_drawn_read_own(outline, fw_slice_of_buffer(s.data)))
        return s.is_reversed;
    box *boxes = (box *)s.boxes->data;
    double root_y = 0;
    for (unsigned i = 0; i < s.boxes->len; i++)
        root_y = boxes[i].frame == FW_ROOT_FRAME ? boxes[i].y : root_y;
    for (unsigned i = 0; i < s.boxes->len; i++)
        boxes[i].y = fabs(boxes[i].y - root_y);
    g_array_sort(s.boxes, compare_boxes);
    link_boxes(boxes, s.boxes->len);
    weigh_boxes(&s, boxes);
    add_rows(outline, boxes);
    reader->profile->caveat = FW_DRAWN_CAVEAT;
    return s.is_reversed;
}
