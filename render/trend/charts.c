/* A trend's picture: a small chart for the total, and one for each function that changed. */
#include "base/printable.h"
#include "trend/plot.h"

#include <math.h>

/* In ems */
#define NARROWEST_CELL 30.0
#define USUAL_HEIGHT 14.0
#define LOWEST_CELL 9.0
#define GAP 2.0

enum {
    MOST_CHARTS = 12
};

/* fw_plot: the total's, and then by their latest change, the newest first. */
static GArray *list_plots(fw_page *page, const fw_trend *trend, bool has_links)
{
    static const fw_frame total = {"", "", "", "", "", .minified = ""};
    GArray *plots = fw_pool_array(page->pool, sizeof(fw_plot));
    g_array_append_vals(plots, &(fw_plot){page, trend, trend->curves.total, &total, has_links}, 1);
    for (unsigned i = trend->changes->len; i-- > 0;) {
        const fw_trend_change *change = fw_trend_change_at(trend, i);
        bool is_new = true;
        for (unsigned at = 0; at < plots->len; at++)
            is_new &= g_array_index(plots, fw_plot, at).curve != change->shift.curve;
        g_array_append_vals(
            plots, &(fw_plot){page, trend, change->shift.curve, &change->frame, has_links}, is_new);
    }
    return plots;
}

static void add_header(fw_page *page, const fw_trend *trend)
{
    const fw_page_settings *settings = &page->settings;
    bool has_title = settings->title && *settings->title;
    g_autofree char *title = fw_printable(has_title ? settings->title : trend->title);
    page->scene->title = fw_scene_keep(page->scene, title);
    page->scene->description = trend->answer;
    if (!settings->bare) {
        fw_face face = {page->em, FW_REGULAR};
        fw_paint given = settings->title_ink;
        fw_colour ink = given.type == FW_PAINT_RGB ? (fw_colour){given.rgb, given.rgb} : FW_INK;
        fw_page_paragraph(page, settings->title ? settings->title : title,
                          (fw_face){page->em * 4 / 3, FW_BOLD}, ink, "title");
        fw_page_paragraph(page, settings->subtitle ? settings->subtitle : "", face, FW_INK,
                          "subtitle");
        fw_page_paragraph(page, trend->answer, (fw_face){page->em, FW_BOLD}, FW_INK, "finding");
        fw_page_paragraph(page, trend->caption, face, FW_MUTED_INK, "caption");
        page->y += page->em;
    }
    page->scene->graph_top = page->y;
    page->part = FW_PART_GRAPH;
}

static void add_footer(fw_page *page, const fw_trend *trend, const GArray *plots, unsigned shown)
{
    bool is_net = false;
    for (unsigned i = 0; i < shown; i++)
        is_net |= g_array_index(plots, fw_plot, i).curve->is_net;
    bool has_gaps = trend->curves.builds->len < trend->curves.history->builds->len;
    g_autofree char *others = g_strdup_printf(" Charts left out: %u.", plots->len - shown);
    g_autofree char *text =
        g_strconcat("A dot is a build, the line their fit, and the band their noise.",
                    is_net ? " Functions are net of the machine's speed." : "",
                    has_gaps ? " A dotted line is a build that could not be read." : "",
                    shown < plots->len ? others : "", NULL);
    page->scene->graph_bottom = page->y;
    page->part = FW_PART_FOOTER;
    page->y += page->settings.bare ? 0 : page->em / 2;
    if (!page->settings.bare)
        fw_page_paragraph(page, text, fw_page_small_face(page), FW_MUTED_INK, NULL);
}

static void lay_out(fw_page *page, const fw_trend *trend, const GArray *plots, unsigned shown,
                    double height)
{
    double gap = GAP * page->em;
    unsigned most = (unsigned)CLAMP((page->width + gap) / (NARROWEST_CELL * page->em + gap), 1, 3);
    unsigned columns = shown == 4 ? MIN(most, 2) : MAX(MIN(most, shown), 1);
    double width = (page->width + gap) / columns - gap;
    fw_page_restart(page);
    add_header(page, trend);
    for (unsigned i = 0; i < shown; i++) {
        page->y += i > 0 && i % columns == 0 ? height + page->em : 0;
        page->rows += i % columns == 0;
        fw_add_plot(&g_array_index(plots, fw_plot, i),
                    (fw_rect){page->left + (i % columns) * (width + gap), page->y, width, height});
    }
    page->y += height;
    add_footer(page, trend, plots, shown);
}

fw_scene *fw_trend_charts(const fw_trend *trend, const fw_page_settings *settings, bool has_links)
{
    g_auto(fw_page) page = fw_page_start(NULL, settings);
    page.settings.no_script = true;
    const GArray *plots = list_plots(&page, trend, has_links);
    double limit = page.settings.height ? page.settings.height : page.settings.most_height;
    /* Charts get lower until they fit, and then the last ones go. */
    for (unsigned shown = MIN(plots->len, MOST_CHARTS); shown > 0; shown--) {
        double usual = USUAL_HEIGHT * page.em;
        lay_out(&page, trend, plots, shown, usual);
        double fitting = floor(usual + (limit - fw_page_height(&page)) / MAX(page.rows, 1));
        if (!limit || (fitting >= usual && !page.settings.height))
            break;
        if (fitting >= LOWEST_CELL * page.em || shown == 1) {
            lay_out(&page, trend, plots, shown, MAX(fitting, 1));
            break;
        }
    }
    page.scene->height = page.settings.height ? page.settings.height : fw_page_height(&page);
    fw_scene_adopt(page.scene, g_steal_pointer(&page.pool));
    return g_steal_pointer(&page.scene);
}
