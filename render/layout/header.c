#include "layout/header.h"

#include "base/printable.h"
#include "layout/summary.h"
#include "layout/view.h"
#include "text/fit.h"
#include "transform/caption.h"

#include <math.h>

#define SWATCH_RADIUS 2.5

static void keep_title(fw_page *page)
{
    g_autofree char *own = fw_caption_title(page->selection);
    const char *fallback = *own && !page->settings.bare ? own : page->graph->settings.view->title;
    g_autofree char *title = fw_printable(page->settings.title ? page->settings.title : fallback);
    page->scene->title = fw_scene_keep(page->scene, title);
}

static fw_figure legend_share(double self, double total)
{
    if (!(self > 0))
        return (fw_figure){""};
    return self <= total / 200 ? (fw_figure){"<1%"} : fw_format_share(self, total, 0);
}

static void add_text(fw_page *page, fw_text text, double x)
{
    text.x = x;
    g_array_append_val(page->scene->texts, text);
}

/* Starts at `x`, or on a new line if it does not fit there. Returns where the next one starts. */
static double add_legend_entry(fw_page *page, const fw_legend_entry *entry, double x, double height)
{
    fw_face face = fw_page_small_face(page);
    double side = round(page->em * 5 / 6);
    double gap = page->em / 3;
    fw_figure figure = legend_share(entry->self, page->graph->whole);
    double fixed = side + 2 * gap + fw_ruler_measure(page->ruler, figure.text, face).width;

    g_autofree char *printable = fw_printable(entry->name);
    g_autofree char *name = fw_fit_label(page->ruler, (char *[]){printable, NULL}, face,
                                         MIN(page->width - fixed, 20 * page->em));
    if (!name)
        return x;
    double name_width = fw_ruler_measure(page->ruler, name, face).width;
    if (x + fixed + name_width > page->left + page->width) {
        x = page->left;
        page->y += height;
    }

    fw_rect band = {x, page->y, 0, height};
    fw_rect swatch = {x, page->y + (height - side) / 2, side, side};
    fw_page_mark(page, (fw_mark){FW_MARK_FILL, swatch, entry->colour, .radius = SWATCH_RADIUS});
    add_text(page, fw_page_words(page, name, face, FW_INK, band), x + side + gap);
    if (*figure.text)
        add_text(page, fw_page_words(page, figure.text, face, FW_MUTED_INK, band),
                 x + side + 2 * gap + name_width);
    return round(x + fixed + name_width + 1.25 * page->em);
}

static void add_legend(fw_page *page)
{
    const GArray *legend = page->legend;
    if (legend->len == 0 || page->words >= FW_WORDS_NO_LEGEND)
        return;

    double height = round(1.5 * page->em);
    double x = page->left;
    page->y += round(page->em / 3);
    for (unsigned i = 0; i < legend->len; i++)
        x = add_legend_entry(page, &g_array_index(legend, fw_legend_entry, i), x, height);
    page->y += height;
}

static void add_words(fw_page *page)
{
    fw_face face = {page->em, FW_REGULAR};
    fw_paint given = page->settings.title_ink;
    fw_colour ink = given.type == FW_PAINT_RGB ? (fw_colour){given.rgb, given.rgb} : FW_INK;
    fw_page_paragraph(page, page->scene->title, (fw_face){page->em * 4 / 3, FW_BOLD}, ink, "title");
    if (page->settings.subtitle)
        fw_page_paragraph(page, page->settings.subtitle, face, FW_INK, "subtitle");
    if (page->graph->finding && page->words < FW_WORDS_NO_PINS)
        fw_page_paragraph(page, page->graph->finding, (fw_face){page->em, FW_BOLD}, FW_INK,
                          "finding");
    g_autofree char *caption = fw_graph_caption(page->graph, &page->settings);
    fw_page_paragraph(page, caption, face, FW_MUTED_INK, "caption");
    add_legend(page);
    page->y += round(page->em * 2 / 3);
}

void fw_add_header(fw_page *page)
{
    keep_title(page);
    if (!page->settings.bare)
        add_words(page);
    page->scene->graph_top = page->y;
    page->part = FW_PART_GRAPH;
}

void fw_add_remark(fw_page *page, const char *text)
{
    fw_page_paragraph(page, text, fw_page_small_face(page), FW_MUTED_INK, NULL);
}
