#include "layout/panel.h"

#include "layout/pin_layer.h"
#include "layout/shape.h"

#include <math.h>

#define ROW_GAP 1.0
#define THINNEST_CALL 0.5
#define CUT_ROOM 5.0 /* the height that a cut's dashes take, with their distance from the box */
#define CUT_DASH 3.0

enum {
    BLOCKS = 2
};

/* A panel while it is laid out. Heights count from the outer side of its root. */
typedef struct stage {
    fw_page *page;
    const fw_panel *panel;
    fw_block blocks[BLOCKS];
    bool has_root; /* not so in a sandwich, where one bar stands for both roots */
    double row;
    double base; /* the page's y at height 0 */
    GArray *places;
    fw_pin_layer pins;
    fw_pin_layer root_pins; /* of a reversed graph, whose callers leave no sky: beyond its root */
} stage;

/* Of the outer side of the span's box. */
static double height_of(const stage *s, const fw_span *span)
{
    return MAX((span->depth + s->has_root) * s->row - ROW_GAP, 0);
}

/* What lies from `height` to `thickness` further out. */
static fw_rect rect_at(const stage *s, double x, double width, double height, double thickness)
{
    return (fw_rect){x, s->panel->grows_up ? s->base - height - thickness : s->base + height, width,
                     thickness};
}

/*
 * A box that can afford it leaves a gap before its neighbour, though never so much that a thin
 * child at its edge would stick out.
 */
static void find_right_edges(fw_pool *pool, fw_block *block)
{
    double *edges = block->rights = FW_POOL_ZEROS(pool, double, block->spans->len);
    for (unsigned i = block->spans->len; i-- > 0;) {
        const fw_span *span = fw_span_at(block->spans, i);
        double right = fw_block_x(block, span->start + span->value);
        double width = right - fw_block_x(block, span->start);
        bool is_at_margin = right > block->left + block->width - 1e-6;
        double gap = is_at_margin || width < 2 ? 0 : width < 4 ? 0.5 : 1;

        edges[i] = MAX(edges[i], right - gap);
        edges[span->parent] = MAX(edges[span->parent], edges[i]);
    }
}

/* Both blocks are at one scale. */
static void divide(stage *s)
{
    const fw_page *page = s->page;
    const fw_panel *panel = s->panel;
    double shown = fw_span_at(panel->spans, 0)->value;
    double absent = panel->absent ? fw_span_at(panel->absent, 0)->value : panel->beside;
    double room = page->width - (shown > 0 && panel->absent ? round(page->em / 2) : 0);
    double width = room * (absent / (shown + absent));
    s->blocks[0] = (fw_block){shown > 0 ? panel->spans : NULL, panel->type, .left = page->left,
                              .width = room - width};
    s->blocks[1] = (fw_block){panel->absent, panel->type, true,
                              .left = page->left + page->width - width, .width = width};
}

static double dot_size(const fw_page *page)
{
    return page->em / 8;
}

/* What marks the rows that are missing beyond a span, if any. Its y is a height. */
static bool find_cut(const stage *s, const fw_block *block, uint32_t i, fw_mark *mark)
{
    const fw_span *span = fw_span_at(block->spans, i);
    double x = fw_block_x(block, span->start);
    double width = block->rights[i] - x;
    double dot = dot_size(s->page);
    double height = height_of(s, span) + 2 * ROW_GAP;
    if (span->fate == FW_TRIMMED && width < 6 * s->page->em)
        *mark = (fw_mark){FW_MARK_UPRIGHT,
                          {x + (width - dot) / 2, height, dot, 5 * dot},
                          FW_MUTED_INK,
                          .dash = dot};
    else if (span->fate == FW_TRIMMED || (span->is_cut && span->fate != FW_GONE))
        *mark = (fw_mark){FW_MARK_ACROSS,
                          {x, height, width, CUT_ROOM - 3 * ROW_GAP},
                          FW_MUTED_INK,
                          .dash = CUT_DASH};
    else
        return false;
    return true;
}

/* Returns the block's rows. */
static uint32_t fill_sky(stage *s, const fw_block *block)
{
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < block->spans->len; i++) {
        const fw_span *span = fw_span_at(block->spans, i);
        fw_mark cut;
        deepest = MAX(deepest, span->depth);
        if (span->fate == FW_SHOWN)
            fw_sky_raise(&s->pins.sky, fw_block_x(block, span->start), block->rights[i],
                         height_of(s, span));
        if (find_cut(s, block, i, &cut))
            fw_sky_raise(&s->pins.sky, cut.rect.x, cut.rect.x + cut.rect.width,
                         cut.rect.y + cut.rect.height + ROW_GAP);
    }
    return deepest + s->has_root;
}

static bool faces_root(const fw_block *block, const fw_span *span)
{
    return block->type == FW_PANEL_REVERSED && span->depth <= 1;
}

/* A stem crosses the root's row only between its label and its share. */
static void add_root_pin(stage *s, const fw_place *place, double from, double to)
{
    const fw_block *block = place->block;
    double first = MAX(from, block->left + (block->is_absent ? 6 : 2.5) * s->page->em);
    double last = MIN(to, block->left + block->width - 6 * s->page->em);
    if (first <= last)
        fw_pin_layer_add(s->page, &s->root_pins, place->pin, first, last, -s->row);
    else
        fw_pin_layer_add(s->page, &s->root_pins, place->pin, from, to, 0);
}

static void add_pin(stage *s, const fw_place *place)
{
    const fw_block *block = place->block;
    const fw_span *span = fw_span_at(block->spans, place->span);
    double from = MIN(fw_block_x(block, place->start), block->rights[place->span]);
    double to = MIN(fw_block_x(block, place->start + place->value), block->rights[place->span]);
    if (faces_root(block, span))
        add_root_pin(s, place, from, to);
    else
        fw_pin_layer_add(s->page, &s->pins, place->pin, from, to, height_of(s, span));
}

/* The part of a box that a numbered pin is about. In a diff, that is only where it changed. */
static double edge_weight(const stage *s, const fw_block *block, const fw_span *span)
{
    const fw_diff *diff = s->page->graph->diff;
    for (unsigned i = 0; i < s->places->len; i++) {
        const fw_pin *pin = g_array_index(s->places, fw_place, i).pin;
        double weight = pin->number ? fw_pinned_weight(s->page, block, span, pin) : 0;
        if (weight == 0)
            continue;
        bool is_context = block->is_absent && span->change.weights[diff->comparison->shown] > 0;
        return !diff || (!is_context && fw_change_level(diff, span) != FW_LEVEL_UNCHANGED) ? weight
                                                                                           : 0;
    }
    return 0;
}

/* The self weight of a folded caller is marked on the box that it was folded into. */
static void add_edges(const stage *s, const fw_block *block, uint32_t i)
{
    fw_page *page = s->page;
    const fw_span *span = fw_span_at(block->spans, i);
    double outer = height_of(s, span);
    double inner = outer - s->row + ROW_GAP;
    double thickness = MIN(round(page->em / 5), s->row / 3);
    double weight = edge_weight(s, block, span);
    double x = fw_block_x(block, span->start + span->value - weight);
    page->part = FW_PART_PINS;
    if (weight > 0 && x < block->rights[i] && (span->fate == FW_SHOWN || weight <= span->self)) {
        double height = faces_root(block, span) ? inner : MAX(outer - thickness, 0);
        fw_page_mark(page,
                     (fw_mark){FW_MARK_FILL, rect_at(s, x, block->rights[i] - x, height, thickness),
                               .colour = FW_INK});
        page->has_edges = true;
    }
    double dot = dot_size(page);
    double width = fw_block_box_width(block, i);
    if (span->fate == FW_SHOWN && span->folded > 0 && width >= 4 * dot) {
        double height = fw_block_meets_callees(block) ? inner : outer - dot;
        fw_rect edge = rect_at(s, block->rights[i] - width + dot, width - 2 * dot, height, dot);
        fw_page_mark(page, (fw_mark){FW_MARK_ACROSS, edge, FW_BACKGROUND, .dash = 2 * dot});
    }
    page->part = FW_PART_GRAPH;
}

static void add_box(const stage *s, const fw_block *block, uint32_t i)
{
    fw_page *page = s->page;
    const fw_span *span = fw_span_at(block->spans, i);
    double size = s->row - ROW_GAP;
    fw_rect rect = rect_at(s, fw_block_x(block, span->start), fw_block_box_width(block, i),
                           height_of(s, span) - size, size);
    /* A call among long pauses is all that there is to see, however short. */
    if (s->panel->lane && rect.width < THINNEST_CALL)
        rect = (fw_rect){MIN(rect.x, block->left + block->width - THINNEST_CALL), rect.y,
                         THINNEST_CALL, rect.height};
    if (s->panel->lane && i == 0)
        fw_add_lane_box(page, s->panel->lane, rect);
    else
        fw_add_box(page, span, rect, block->is_absent);
    page->has_match |= page->graph->is_lit && page->graph->is_lit[span->frame];
    page->has_folded |= span->folded > 0;
}

static void add_block(const stage *s, const fw_block *block, uint32_t rows)
{
    fw_page *page = s->page;
    if (block->is_absent && rows > 0) {
        fw_rect area = rect_at(s, block->left, block->width, 0, rows * s->row - ROW_GAP);
        fw_page_mark(page, (fw_mark){FW_MARK_HATCH, area, .colour = FW_HATCH});
        page->has_absent = true;
    }
    double dotted = -INFINITY; /* where the last dots are */
    for (uint32_t i = 0; i < block->spans->len; i++) {
        bool is_shown = fw_span_at(block->spans, i)->fate == FW_SHOWN;
        if (is_shown && (i > 0 || s->has_root))
            add_box(s, block, i);
        if (fw_span_at(block->spans, i)->fate <= FW_FOLDED)
            add_edges(s, block, i);
        fw_mark cut;
        if (!find_cut(s, block, i, &cut) ||
            (cut.type == FW_MARK_UPRIGHT && cut.rect.x < dotted + page->em))
            continue;
        dotted = cut.type == FW_MARK_UPRIGHT ? cut.rect.x : dotted;
        *(cut.type == FW_MARK_UPRIGHT ? &page->has_dots : &page->has_cut) = true;
        cut.rect = rect_at(s, cut.rect.x, cut.rect.width, cut.rect.y, cut.rect.height);
        fw_page_mark(page, cut);
    }
}

void fw_add_panel(fw_page *page, fw_panel panel)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    stage s = {page,
               &panel,
               .has_root = panel.type < FW_PANEL_CALLERS,
               .row = page->settings.row_height,
               .pins = fw_pin_layer_new(pool, page),
               .root_pins = fw_pin_layer_new(pool, page)};
    divide(&s);
    for (fw_block *block = s.blocks; block < s.blocks + BLOCKS; block++)
        if (block->spans)
            find_right_edges(pool, block);
    g_autoptr(GArray) places = s.places = fw_find_places(page, s.blocks, BLOCKS);
    uint32_t rows[BLOCKS] = {0};
    for (size_t i = 0; i < BLOCKS; i++) {
        if (s.blocks[i].spans) {
            fw_shape(page, &s.blocks[i], places);
            rows[i] = fill_sky(&s, &s.blocks[i]);
        }
    }
    for (unsigned i = 0; i < places->len; i++)
        add_pin(&s, &g_array_index(places, fw_place, i));

    double outer = fw_pin_layer_place(&s.pins);
    double inner = fw_pin_layer_place(&s.root_pins);
    s.base = page->y + (panel.grows_up ? outer : inner);
    for (size_t i = 0; i < BLOCKS; i++)
        if (s.blocks[i].spans)
            add_block(&s, &s.blocks[i], rows[i]);
    fw_pin_layer_draw(page, &s.pins, s.base, panel.grows_up);
    fw_pin_layer_draw(page, &s.root_pins, s.base, !panel.grows_up);
    page->y += outer + inner + (outer > 0 ? ROW_GAP : 0);
    page->rows += (int)MAX(rows[0], rows[1]);
}
