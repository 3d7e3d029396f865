#include "layout/shape.h"

#include "layout/box.h"
#include "layout/folding.h"

enum {
    NEEDLE_ROWS = 3, /* above the rest; in a fitted picture, one */
    FEW_ROWS = 7,    /* under which that one would be too large a part of it */
};

/* Thin towers are no needles as long as they cover this much of a row between them. */
#define DENSE_SHARE 0.25
/* A tower that is thinner than this, in pixels, is not kept for the sake of its pin. */
#define THINNEST_PINNED 4.0

/* Whether or not the picture shows its pins. */
static bool is_hot(const fw_page *page, const fw_block *block, const fw_span *span)
{
    for (unsigned i = 0; i < page->graph->pins->len; i++) {
        const fw_pin *pin = &g_array_index(page->graph->pins, fw_pin, i);
        if (pin->number && fw_pinned_weight(page, block, span, pin) > span->value / 4)
            return true;
    }
    return false;
}

static fw_worth *rate_spans(fw_page *page, const fw_block *block, const GArray *places, bool folds)
{
    const GArray *spans = block->spans;
    fw_worth *worths = g_new0(fw_worth, spans->len);
    for (unsigned i = 0; i < places->len; i++) {
        const fw_place *place = &g_array_index(places, fw_place, i);
        if (place->block == block &&
            (folds || fw_block_box_width(block, place->span) >= THINNEST_PINNED))
            worths[place->span] = FW_WORTH_PIN;
    }
    for (uint32_t i = spans->len - 1; i > 0; i--) {
        const fw_span *span = fw_span_at(spans, i);
        double width = fw_block_box_width(block, i);
        if (worths[i] < FW_WORTH_LABEL &&
            ((folds && width >= THINNEST_PINNED && is_hot(page, block, span)) ||
             fw_box_has_label(page, span, width)))
            worths[i] = FW_WORTH_LABEL;
        if (worths[i] && !worths[span->parent])
            worths[span->parent] = FW_WORTH_PATH;
    }
    return worths;
}

/* The rows that spans of at least `least` worth take, unless they are folded. */
static uint32_t count_rows(const fw_block *block, const fw_worth *worths, fw_worth least)
{
    g_autofree uint32_t *rows = g_new0(uint32_t, block->spans->len);
    uint32_t most = 0;
    for (uint32_t i = 1; i < block->spans->len; i++) {
        const fw_span *span = fw_span_at(block->spans, i);
        rows[i] = rows[span->parent] + (worths[i] >= least && span->fate == FW_SHOWN);
        most = MAX(most, rows[i]);
    }
    return most;
}

static uint32_t count_dense_rows(const GArray *spans)
{
    g_autofree double *covered = g_new0(double, spans->len + 1);
    for (uint32_t i = 0; i < spans->len; i++)
        covered[fw_span_at(spans, i)->depth] += fw_span_at(spans, i)->value;
    uint32_t rows = 0;
    while (covered[rows + 1] > DENSE_SHARE * covered[0])
        rows++;
    return rows;
}

/* A diff's changes matter more than its noise, and what is pinned or highlighted more than both. */
static double emphasis_of(const fw_page *page, const fw_block *block, const fw_span *span)
{
    const fw_graph *graph = page->graph;
    bool is_marked = (graph->is_lit && graph->is_lit[span->frame]) || is_hot(page, block, span);
    static const double by_change[] = {0.5, 1, 8};
    if (is_marked || !graph->diff)
        return is_marked ? 32 : 1;
    return by_change[abs(fw_change_level(graph->diff, span) - FW_LEVEL_UNCHANGED)];
}

/* Returns the last row that needles may take. Far callers say least, so those are just cut. */
static uint32_t fit(fw_page *page, const fw_block *block, const fw_worth *worths)
{
    const fw_page_settings *settings = &page->settings;
    uint32_t most = (uint32_t)settings->most_rows;
    uint32_t usual =
        settings->usual_rows && !settings->max_depth ? (uint32_t)settings->usual_rows : most;
    bool folds = fw_block_meets_callees(block);
    uint32_t wanted = MAX(count_rows(block, worths, folds ? FW_WORTH_LABEL : FW_WORTH_PATH),
                          MIN(count_dense_rows(block->spans), NEEDLE_ROWS));
    if (!fw_graph_trims_needles(page->graph, settings))
        wanted = count_rows(block, worths, FW_WORTH_NOTHING);
    if (!folds)
        return MIN(MIN(wanted + 1, usual * 4 / 3), most);

    g_autofree double *emphasis = g_new0(double, block->spans->len);
    for (uint32_t i = 1; i < block->spans->len; i++)
        emphasis[i] = worths[i] ? emphasis_of(page, block, fw_span_at(block->spans, i)) : 0;
    fw_folding folding = {page->selection->profile,
                          worths,
                          emphasis,
                          MIN(MIN(usual, wanted), most),
                          MIN(wanted, most),
                          .is_eager = wanted > usual && usual < most};
    uint32_t rows = fw_fold(block->spans, &folding);
    if (folding.is_eager)
        rows = MIN(rows, MAX(count_rows(block, worths, FW_WORTH_PATH), NEEDLE_ROWS));
    return MIN(rows + (rows >= FEW_ROWS), most);
}

static uint32_t find_needles(const fw_block *block, const fw_worth *worths)
{
    uint32_t rest = MAX(count_rows(block, worths, FW_WORTH_PATH), count_dense_rows(block->spans));
    /* The dots take a row themselves. */
    bool saves = count_rows(block, worths, FW_WORTH_NOTHING) > rest + NEEDLE_ROWS + 1;
    return saves ? rest + NEEDLE_ROWS : G_MAXUINT32;
}

static void assign_rows(GArray *spans, uint32_t last)
{
    for (uint32_t i = 1; i < spans->len; i++) {
        fw_span *span = fw_span_at(spans, i);
        const fw_span *parent = fw_span_at(spans, span->parent);
        if (parent->fate >= FW_TRIMMED)
            span->fate = FW_GONE;
        else if (parent->depth == last)
            span->fate = FW_TRIMMED;
        span->depth = parent->depth + (span->fate == FW_SHOWN);
        span->folded += parent->fate == FW_FOLDED ? parent->folded + 1 : 0;
    }
}

void fw_shape(fw_page *page, const fw_block *block, const GArray *places)
{
    bool is_fitted = page->settings.most_rows > 0 && !page->graph->chart;
    if (!is_fitted && !fw_graph_trims_needles(page->graph, &page->settings))
        return;
    g_autofree fw_worth *worths = rate_spans(page, block, places, is_fitted);
    assign_rows(block->spans, is_fitted ? fit(page, block, worths) : find_needles(block, worths));
}
