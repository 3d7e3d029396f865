#include "layout/panel.h"

#include <math.h>

#define ROW_GAP 1.0
#define THINNEST_CALL 0.5
#define CUT_THICKNESS 2.0
#define CUT_ROOM 5.0 /* the height that a mark takes, with its distance from the box */

/* One tree of spans, and the stretch of the page that it gets. */
typedef struct part {
    const GArray *spans; /* NULL if it is not drawn */
    double left, width;
} part;

static const fw_span *span_at(const part *p, unsigned i)
{
    return &g_array_index(p->spans, fw_span, i);
}

static double x_of(const part *p, double weight)
{
    return p->left + p->width * MIN(weight / span_at(p, 0)->value, 1);
}

/*
 * Where each box ends. One that can afford it leaves a gap before its neighbour, though never so
 * much that a thin child at its edge would stick out.
 */
static double *find_right_edges(const part *p)
{
    double *edges = g_new0(double, p->spans->len);
    for (unsigned i = p->spans->len; i-- > 0;) {
        const fw_span *span = span_at(p, i);
        double right = x_of(p, span->start + span->value);
        double width = right - x_of(p, span->start);
        bool is_at_margin = right > p->left + p->width - 1e-6;
        double gap = is_at_margin || width < 2 ? 0 : width < 4 ? 0.5 : 1;

        edges[i] = MAX(edges[i], right - gap);
        edges[span->parent] = MAX(edges[span->parent], edges[i]);
    }
    return edges;
}

static void mark_cut(fw_page *page, fw_rect box, bool grows_up)
{
    double y = grows_up ? box.y - CUT_ROOM + ROW_GAP : box.y + box.height + 2 * ROW_GAP;
    fw_mark mark = {FW_MARK_CUT, {box.x, y, box.width, CUT_THICKNESS}, FW_MUTED_INK};
    g_array_append_val(page->scene->marks, mark);
}

/* `base` is the top of the row at depth 0, whether that is drawn or not. */
static void add_boxes(fw_page *page, const fw_panel *panel, const part *p, double base)
{
    double step =
        panel->grows_up ? -page->scene->settings.row_height : page->scene->settings.row_height;
    g_autofree double *edges = find_right_edges(p);
    for (unsigned i = panel->has_root ? 0 : 1; i < p->spans->len; i++) {
        const fw_span *span = span_at(p, i);
        double x = x_of(p, span->start);
        fw_rect rect = {x, base + span->depth * step, edges[i] - x, fabs(step) - ROW_GAP};
        /* A call among long pauses is all that there is to see, however short. */
        if (panel->lane && rect.width < THINNEST_CALL)
            rect = (fw_rect){MIN(x, p->left + p->width - THINNEST_CALL), rect.y, THINNEST_CALL,
                             rect.height};
        if (panel->lane && i == 0)
            fw_add_lane_box(page, panel->lane, rect);
        else
            fw_add_box(page, span, rect, p->spans == panel->absent);
        page->has_match |= page->graph->is_lit && page->graph->is_lit[span->frame];
        page->has_folded |= span->folded > 0;
        if (span->is_cut)
            mark_cut(page, rect, panel->grows_up);
    }
}

/* Both parts are at one scale. */
static void divide(const fw_page *page, const fw_panel *panel, part *parts)
{
    double shown = g_array_index(panel->spans, fw_span, 0).value;
    double absent = panel->absent ? g_array_index(panel->absent, fw_span, 0).value : 0;
    double room = page->width - (shown > 0 && absent > 0 ? round(page->em / 2) : 0);
    double width = room * (absent / (shown + absent));
    parts[0] = (part){shown > 0 ? panel->spans : NULL, page->left, room - width};
    parts[1] = (part){panel->absent, page->left + page->width - width, width};
}

static uint32_t deepest(const part *p)
{
    uint32_t depth = 0;
    for (unsigned i = 0; p->spans && i < p->spans->len; i++)
        depth = MAX(depth, span_at(p, i)->depth);
    return depth;
}

static bool is_cut(const part *p)
{
    for (unsigned i = 0; p->spans && i < p->spans->len; i++)
        if (span_at(p, i)->is_cut)
            return true;
    return false;
}

/* Behind the part's own rows, of those between `top` and `bottom`. */
static void add_hatch(fw_page *page, const fw_panel *panel, const part *p, double top,
                      double bottom)
{
    double height = (deepest(p) + panel->has_root) * page->scene->settings.row_height;
    if (height == 0)
        return;
    fw_rect area = {p->left, panel->grows_up ? bottom - height : top, p->width, height - ROW_GAP};
    g_array_append_vals(page->scene->marks, &(fw_mark){FW_MARK_HATCH, area, FW_HATCH}, 1);
    page->has_absent = true;
}

void fw_add_panel(fw_page *page, fw_panel panel)
{
    part parts[2];
    divide(page, &panel, parts);
    uint32_t last = MAX(deepest(&parts[0]), deepest(&parts[1]));
    double cut_room = is_cut(&parts[0]) || is_cut(&parts[1]) ? CUT_ROOM : 0;
    int rows = (int)last + panel.has_root;
    double row = page->scene->settings.row_height;
    double top = page->y + (panel.grows_up ? cut_room : 0);
    double base = panel.grows_up ? top + last * row : top - (panel.has_root ? 0 : row);

    if (panel.absent)
        add_hatch(page, &panel, &parts[1], top, top + rows * row);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].spans)
            add_boxes(page, &panel, &parts[i], base);
    page->y += rows * row + cut_room;
    page->rows += rows;
    page->has_cut |= cut_room > 0;
}
