#include "layout/panel.h"

#define ROW_GAP 1.0
#define THINNEST_CALL 0.5
#define CUT_THICKNESS 2.0
#define CUT_ROOM 5.0 /* the height that a mark takes, with its distance from the box */

static bool is_cut(const GArray *spans)
{
    for (unsigned i = 0; i < spans->len; i++)
        if (g_array_index(spans, fw_span, i).is_cut)
            return true;
    return false;
}

static uint32_t deepest(const GArray *spans)
{
    uint32_t depth = 0;
    for (unsigned i = 0; i < spans->len; i++)
        depth = MAX(depth, g_array_index(spans, fw_span, i).depth);
    return depth;
}

static double x_of(const fw_page *page, const GArray *spans, double weight)
{
    return page->left + page->width * MIN(weight / g_array_index(spans, fw_span, 0).value, 1);
}

/*
 * Where each box ends. One that can afford it leaves a gap before its neighbour, though never so
 * much that a thin child at its edge would stick out.
 */
static double *find_right_edges(const fw_page *page, const GArray *spans)
{
    double *edges = g_new0(double, spans->len);
    for (unsigned i = spans->len; i-- > 0;) {
        const fw_span *span = &g_array_index(spans, fw_span, i);
        double right = x_of(page, spans, span->start + span->value);
        double width = right - x_of(page, spans, span->start);
        bool is_at_margin = right > page->left + page->width - 1e-6;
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

void fw_add_panel(fw_page *page, fw_panel panel)
{
    uint32_t first = panel.has_root ? 0 : 1;
    uint32_t last = deepest(panel.spans);
    double cut_room = is_cut(panel.spans) ? CUT_ROOM : 0;
    double top = page->y + (panel.grows_up ? cut_room : 0);
    g_autofree double *edges = find_right_edges(page, panel.spans);

    for (unsigned i = first; i < panel.spans->len; i++) {
        const fw_span *span = &g_array_index(panel.spans, fw_span, i);
        uint32_t row = panel.grows_up ? last - span->depth : span->depth - first;
        double x = x_of(page, panel.spans, span->start);
        fw_rect rect = {x, top + row * page->scene->row_height, edges[i] - x,
                        page->scene->row_height - ROW_GAP};
        /* A call among long pauses is all that there is to see, however short. */
        if (panel.lane && rect.width < THINNEST_CALL)
            rect = (fw_rect){MIN(x, page->left + page->width - THINNEST_CALL), rect.y,
                             THINNEST_CALL, rect.height};
        if (panel.lane && i == 0)
            fw_add_lane_box(page, panel.lane, rect);
        else
            fw_add_box(page, span, rect);
        page->has_match |= page->subject->is_lit && page->subject->is_lit[span->frame];
        page->has_folded |= span->folded > 0;
        if (span->is_cut)
            mark_cut(page, rect, panel.grows_up);
    }
    page->y += (last + 1 - first) * page->scene->row_height + cut_room;
    page->rows += (int)(last + 1 - first);
    page->has_cut |= cut_room > 0;
}
