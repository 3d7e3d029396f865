/* A document as a PDF. Sections flow on, and each picture is laid out for the room that is left. */
#include "document/grid.h"
#include "document/overview.h"
#include "graphics/graphics.h"
#include "layout/new_graph.h"
#include "layout/view.h"
#include "viewer/picture.h"

#define SCENE_MARGIN 12.0 /* of a picture without a preset */
/* A picture is folded to fit this much. With less left it takes a new page, if it must. */
#define LEAST_ROOM 230.0

typedef struct picture {
    const fw_graph *graph; /* or else: */
    const fw_trend *trend;
    fw_page_settings settings;
} picture;

static fw_scene *lay_out(const picture *p, const fw_page_settings *settings, fw_error **error)
{
    return p->graph ? fw_picture_new(p->graph, settings, error)
                    : fw_trend_charts(p->trend, settings, false);
}

static double height_of(const fw_scene *scene)
{
    return scene->height - 2 * scene->settings.margin;
}

/* The page decides size and background, and `headings` of its own stand in for the title. */
static fw_scene *fit(const fw_pager *pager, const picture *p, int headings, fw_error **error)
{
    fw_page_settings settings = p->settings;
    settings.preset = FW_PRESET_NONE;
    settings.size = (fw_size){0};
    settings.width = pager->page.width + 2 * SCENE_MARGIN;
    settings.font_size = settings.row_height = 0;
    settings.theme = pager->page.scene->settings.theme;
    settings.background = (fw_paint){FW_PAINT_NONE, 0};
    settings.bare = false;
    settings.title = "";
    settings.subtitle = NULL;

    double left = fw_pager_room(pager) - headings * FW_HEADING_HEIGHT;
    double room =
        left >= LEAST_ROOM ? left : fw_pager_full_room() - (headings - 1) * FW_HEADING_HEIGHT;
    fw_scene *scene = lay_out(p, &settings, error);
    if (!scene || height_of(scene) <= room)
        return scene;
    fw_scene_free(scene);
    settings.size = (fw_size){settings.width, room + 2 * SCENE_MARGIN};
    return lay_out(p, &settings, error);
}

static bool add_picture(fw_pager *pager, const char *heading, picture p, fw_error **error)
{
    g_autoptr(fw_scene) scene = fit(pager, &p, 1, error);
    if (!scene)
        return false;
    fw_pager_heading(pager, 0, heading, "", height_of(scene));
    fw_pager_picture(pager, scene);
    return true;
}

/* Of a diff, only the real changes, whatever --top says. */
static size_t count_rows(const fw_table *table)
{
    size_t most = fw_table_rows_for(table, FW_FOR_PEOPLE);
    size_t finding = fw_table_find_column(table, "finding");
    size_t rows = finding < table->columns->len ? 0 : most;
    while (rows < most && fw_table_is_known(table, rows, finding))
        rows++;
    return rows;
}

static void add_functions(fw_pager *pager, const char *heading, const fw_report *report)
{
    const fw_table *table = fw_report_table(report, "functions");
    fw_pager_heading(pager, 0, heading, "", FW_GRID_START);
    fw_grid_add(pager, table, count_rows(table));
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
        picture p = {fw_graph_new(pool, document->selection, NULL, &settings, error),
                     .settings = document->settings.page};
        g_autoptr(fw_scene) scene = p.graph ? fit(pager, &p, i == 0 ? 2 : 1, error) : NULL;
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
            fw_grid_add(pager, lines, lines->rows);
        }
    }
    return true;
}

static bool add_sections(fw_pager *pager, const fw_document *document, fw_error **error)
{
    const fw_scene *diff = document->diff_picture;
    const fw_scene *own = document->picture;
    fw_add_overview(pager, document);
    if (diff && !add_picture(pager, "Diff against the baseline",
                             (picture){diff->graph, .settings = diff->given}, error))
        return false;
    if (diff)
        add_functions(pager, "Changes by function", document->changes);
    if (document->trend && !add_picture(pager, "Trend over builds",
                                        (picture){NULL, document->trend, own->given}, error))
        return false;

    g_autofree char *view = g_ascii_strdown(own->graph->settings.view->title, -1);
    view[0] = g_ascii_toupper(view[0]);
    if (!add_picture(pager, view, (picture){own->graph, .settings = own->given}, error))
        return false;
    add_functions(pager, "Top functions", document->top);
    return add_sandwiches(pager, document, error);
}

bool fw_write_book(const fw_document *document, fw_sink *sink, fw_error **error)
{
    if (!fw_load_cairo(error))
        return false;
    fw_pager pager = fw_pager_open(document->picture, document->headline->title, sink);
    bool ok = add_sections(&pager, document, error);
    return fw_pager_close(&pager, ok ? error : NULL) && ok;
}
