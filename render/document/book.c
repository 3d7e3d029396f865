/* A document as a PDF: its sections in order, with every picture laid out anew for the page. */
#include "document/grid.h"
#include "document/overview.h"
#include "layout/new_graph.h"
#include "layout/view.h"
#include "viewer/picture.h"

#define SCENE_MARGIN 12.0 /* of a picture without a preset */

/*
 * The page decides size and background, and its heading stands in for the picture's title. The
 * picture has its own height if that is within `room`, and else is folded and cut to fill it.
 */
static fw_scene *lay_out(const fw_pager *pager, const fw_graph *graph, fw_page_settings settings,
                         double room, fw_error **error)
{
    settings.preset = FW_PRESET_NONE;
    settings.size = (fw_size){0};
    settings.width = pager->page.width + 2 * SCENE_MARGIN;
    settings.font_size = settings.row_height = 0;
    settings.theme = pager->page.scene->settings.theme;
    settings.background = (fw_paint){FW_PAINT_NONE, 0};
    settings.bare = false;
    settings.title = "";
    settings.subtitle = NULL;

    double most = room + 2 * SCENE_MARGIN;
    fw_scene *scene = fw_picture_new(graph, &settings, error);
    if (!scene || scene->height <= most)
        return scene;
    fw_scene_free(scene);
    settings.size = (fw_size){settings.width, most};
    return fw_picture_new(graph, &settings, error);
}

static double height_of(const fw_scene *scene)
{
    return scene->height - 2 * scene->settings.margin;
}

static bool add_picture(fw_pager *pager, const char *heading, const fw_scene *picture,
                        fw_error **error)
{
    g_autoptr(fw_scene) scene =
        lay_out(pager, picture->graph, picture->given, fw_pager_full_room(), error);
    if (!scene)
        return false;
    fw_pager_heading(pager, 0, heading, "", height_of(scene));
    fw_pager_picture(pager, scene);
    return true;
}

static void add_functions(fw_pager *pager, const char *heading, const fw_report *report)
{
    const fw_table *table = fw_report_table(report, "functions");
    fw_pager_heading(pager, 0, heading, "", fw_grid_height(table));
    fw_grid_add(pager, table);
    for (unsigned i = 0; i < report->remarks->len; i++)
        fw_pager_paragraph(pager, g_ptr_array_index(report->remarks, i), FW_SMALL_FACE,
                           FW_MUTED_INK);
}

static bool add_sandwiches(fw_pager *pager, const fw_document *document, fw_error **error)
{
    const fw_headline *headline = document->headline;
    int section = 0;
    for (unsigned i = 0; i < headline->heavy_count; i++) {
        const fw_heavy_function *function = &headline->heaviest[i];
        fw_graph_settings settings = document->settings.graph;
        settings.view = &fw_view_sandwich;
        settings.sandwich = NULL;
        settings.sandwich_rank = function->rank;
        settings.reverse = false;
        g_autoptr(fw_pool) pool = fw_pool_new();
        const fw_graph *graph = fw_graph_new(pool, document->selection, NULL, &settings, error);
        double room = fw_pager_full_room() - (i == 0 ? FW_HEADING_HEIGHT : 0);
        g_autoptr(fw_scene) scene =
            graph ? lay_out(pager, graph, document->settings.page, room, error) : NULL;
        if (!scene)
            return false;

        if (i == 0)
            section = fw_pager_heading(pager, 0, "Sandwiches of the heaviest functions", "",
                                       FW_HEADING_HEIGHT + height_of(scene));
        fw_pager_heading(pager, section, function->name, function->place, height_of(scene));
        fw_pager_picture(pager, scene);
        const fw_table *lines = g_ptr_array_index(document->hot_lines, i);
        if (lines) {
            fw_pager_take(pager, SCENE_MARGIN);
            fw_pager_need(pager, fw_grid_height(lines));
            fw_grid_add(pager, lines);
        }
    }
    return true;
}

static bool add_sections(fw_pager *pager, const fw_document *document, fw_error **error)
{
    g_autofree char *view = g_ascii_strdown(document->picture->graph->settings.view->title, -1);
    view[0] = g_ascii_toupper(view[0]);
    fw_add_overview(pager, document);
    if (!add_picture(pager, view, document->picture, error))
        return false;
    add_functions(pager, "Top functions", document->top);
    if (!add_sandwiches(pager, document, error))
        return false;
    if (!document->diff_picture)
        return true;
    if (!add_picture(pager, "Diff against the baseline", document->diff_picture, error))
        return false;
    add_functions(pager, "Changes by function", document->changes);
    return true;
}

bool fw_write_book(const fw_document *document, fw_sink *sink, fw_error **error)
{
    fw_pager pager = fw_pager_open(document->picture, document->headline->title, sink);
    bool ok = add_sections(&pager, document, error);
    return fw_pager_close(&pager, ok ? error : NULL) && ok;
}
