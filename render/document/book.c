/* A document as a PDF: its sections in order, with every picture laid out anew for the page. */
#include "document/grid.h"
#include "document/overview.h"
#include "layout/summary.h"

#define SCENE_MARGIN 12.0 /* of a picture without a preset */

/* The page decides size and background, and its heading stands in for the picture's title. */
static void suit_page(fw_options *options, const fw_pager *pager)
{
    options->preset = FW_PRESET_NONE;
    options->size = (fw_size){0};
    options->width = pager->page.width + 2 * SCENE_MARGIN;
    options->font_size = options->row_height = 0;
    options->theme = pager->page.scene->theme;
    options->background = (fw_paint){FW_PAINT_NONE, 0};
    options->bare = false;
    options->title = "";
    options->subtitle = NULL;
}

/* At its own height if that is within `room`; else folded and cut to fill it. */
static fw_scene *lay_out(const fw_pager *pager, const fw_profile *profile, fw_options *options,
                         double room, fw_error **error)
{
    double most = room + 2 * SCENE_MARGIN;
    suit_page(options, pager);
    fw_scene *scene = fw_scene_new(profile, options, error);
    if (!scene || scene->height <= most)
        return scene;
    fw_scene_free(scene);
    options->size = (fw_size){options->width, most};
    return fw_scene_new(profile, options, error);
}

static double height_of(const fw_scene *scene)
{
    return scene->height - 2 * scene->margin;
}

static bool add_picture(fw_pager *pager, const char *heading, const fw_profile *profile,
                        fw_options *options, fw_error **error)
{
    g_autoptr(fw_scene) scene = lay_out(pager, profile, options, fw_pager_full_room(), error);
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
        g_autoptr(fw_options) options = fw_options_copy(document->options);
        options->view = FW_VIEW_SANDWICH;
        options->sandwich = NULL;
        options->sandwich_rank = function->rank;
        options->reverse = false;
        double room = fw_pager_full_room() - (i == 0 ? FW_HEADING_HEIGHT : 0);
        g_autoptr(fw_scene) scene = lay_out(pager, document->profile, options, room, error);
        if (!scene)
            return false;

        if (i == 0)
            section = fw_pager_heading(pager, 0, "Sandwiches of the heaviest functions", "",
                                       FW_HEADING_HEIGHT + height_of(scene));
        fw_pager_heading(pager, section, function->name, function->place, height_of(scene));
        fw_pager_picture(pager, scene);
    }
    return true;
}

static bool add_diff(fw_pager *pager, const fw_document *document, fw_error **error)
{
    g_autoptr(fw_options) options = fw_document_diff_options(document);
    if (!add_picture(pager, "Diff against the baseline", document->diff, options, error))
        return false;
    add_functions(pager, "Changes by function", fw_document_changes(document));
    return true;
}

static bool add_sections(fw_pager *pager, const fw_document *document, fw_error **error)
{
    g_autoptr(fw_options) options = fw_options_copy(document->options);
    g_autofree char *view =
        g_ascii_strdown(fw_view_title(document->graph->subject->options->view), -1);
    view[0] = g_ascii_toupper(view[0]);
    fw_add_overview(pager, document);
    if (!add_picture(pager, view, document->profile, options, error))
        return false;
    add_functions(pager, "Top functions", document->top);
    return add_sandwiches(pager, document, error) &&
           (!document->diff || add_diff(pager, document, error));
}

bool fw_write_book(const fw_document *document, fw_sink *sink, fw_error **error)
{
    fw_pager pager = fw_pager_open(document->graph, document->headline->title, sink);
    bool ok = add_sections(&pager, document, error);
    return fw_pager_close(&pager, ok ? error : NULL) && ok;
}
