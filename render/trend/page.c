/* A trend as HTML. A change is a link to its diff, which needs no script to open. */
#include "layout/new_graph.h"
#include "layout/view.h"
#include "report/html.h"
#include "trend/trend.h"
#include "viewer/picture.h"

enum {
    DIFF_HEIGHT = 640,
    DIFF_DETAIL = 5000, /* frames: a page may hold a dozen diffs */
};

void fw_write_trend_list(const fw_trend *trend, const char *address, fw_sink *sink)
{
    fw_sink_put(sink, "<ul>\n");
    for (unsigned i = 0; i < trend->changes->len; i++) {
        fw_sink_put(sink, "<li>");
        fw_html_finding(sink, fw_report_finding(trend->report, i), trend->report->links);
        if (fw_trend_has_diff(trend, i))
            fw_sink_printf(sink, " <a href=\"%s#change-%u\">Open the diff</a>", address, i + 1);
        fw_sink_put(sink, "</li>\n");
    }
    fw_sink_put(sink, "</ul>\n");
}

static fw_page_settings settings_for_page(const fw_trend *trend)
{
    fw_page_settings settings = trend->page;
    settings.preset = FW_PRESET_NONE;
    settings.size = (fw_size){0};
    return settings;
}

static bool write_diff(const fw_trend *trend, const fw_shift *shift, fw_sink *sink,
                       fw_error **error)
{
    fw_graph_settings settings = trend->graph;
    settings.view = &fw_view_flame;
    settings.sandwich = NULL;
    fw_page_settings page = settings_for_page(trend);
    page.title = page.subtitle = NULL;
    page.most_height = DIFF_HEIGHT;
    page.detail = page.detail < 0 ? DIFF_DETAIL : page.detail;

    g_autoptr(fw_pool) pool = fw_pool_new();
    g_autoptr(fw_profile) diff =
        fw_diff_of_windows(&trend->curves, shift->sides[0], shift->sides[1], error);
    g_autoptr(fw_selection) selection =
        diff ? fw_graph_select(diff, &trend->curves.history->select, &settings, error) : NULL;
    const fw_graph *graph =
        selection ? fw_graph_new(pool, selection, NULL, &settings, error) : NULL;
    g_autoptr(fw_scene) scene = graph ? fw_picture_new(graph, &page, error) : NULL;
    if (scene)
        fw_write_inline_picture(scene, sink);
    return scene != NULL;
}

bool fw_write_trend_page(const fw_trend *trend, fw_sink *sink, fw_error **error)
{
    fw_page_settings settings = settings_for_page(trend);
    g_autoptr(fw_scene) charts = fw_trend_charts(trend, &settings, true);
    fw_open_plain_page(charts, sink);
    fw_write_inline_picture(charts, sink);
    fw_sink_put(sink, "<div class=\"fw-prose\">\n");
    fw_write_trend_list(trend, "", sink);
    fw_sink_put(sink, "</div>\n");
    for (unsigned i = 0; i < trend->changes->len; i++) {
        if (!fw_trend_has_diff(trend, i))
            continue;
        fw_sink_printf(sink, "<div class=\"fw-change\" id=\"change-%u\">\n<p class=\"fw-prose\">",
                       i + 1);
        fw_html_finding(sink, fw_report_finding(trend->report, i), trend->report->links);
        fw_sink_put(sink, " <a href=\"#\">Back to the charts</a></p>\n");
        if (!write_diff(trend, &fw_trend_change_at(trend, i)->shift, sink, error))
            return false;
        fw_sink_put(sink, "</div>\n");
    }
    fw_sink_put(sink, "</body>\n</html>\n");
    return true;
}
