#include "layout/page.h"

#include "base/printable.h"
#include "layout/preset.h"
#include "layout/summary.h"
#include "text/fit.h"

#include <math.h>

#define LEADING 1.5

static void choose_background(fw_scene *scene)
{
    const fw_graph *graph = scene->graph;
    fw_paint given = scene->settings.background;
    scene->is_transparent = given.type == FW_PAINT_NONE;
    for (size_t end = 0; end < G_N_ELEMENTS(scene->background); end++)
        scene->background[end] = given.type == FW_PAINT_RGB ? (fw_colour){given.rgb, given.rgb}
                                 : graph && graph->style.has_background && !scene->is_transparent
                                     ? graph->style.background[end]
                                     : FW_BACKGROUND;
}

static fw_scene *start_scene(const fw_page *page)
{
    const fw_page_settings *settings = &page->settings;
    fw_scene *scene = fw_scene_new_blank();
    scene->graph = page->graph;
    scene->given = *page->given;
    scene->settings = *settings;
    scene->width = settings->width;
    choose_background(scene);
    /* Labels shrink to stay inside a row that is lower than they are. */
    scene->label_face =
        (fw_face){MIN(settings->font_size, 0.85 * (scene->settings.row_height - 1)), FW_REGULAR};
    scene->share_face = (fw_face){scene->label_face.size * 11 / 12, FW_REGULAR};

    g_autofree char *description =
        page->graph ? fw_graph_description(page->graph, settings) : g_strdup("");
    g_autofree char *notes = settings->notes ? fw_printable(settings->notes) : NULL;
    scene->description = fw_scene_keep(scene, description);
    scene->notes = notes ? fw_scene_keep(scene, notes) : NULL;
    return scene;
}

fw_page fw_page_start(const fw_graph *graph, const fw_page_settings *settings)
{
    fw_page_settings settled = fw_page_settle(*settings);
    fw_pool *pool = fw_pool_new();
    return (fw_page){
        .pool = pool,
        .graph = graph,
        .selection = graph ? graph->selection : NULL,
        .given = settings,
        .settings = settled,
        .forms = graph ? fw_forms_new(pool, &graph->selection->profile->frames) : NULL,
        .ruler = fw_ruler_new(pool, settled.font_family),
        .panels = fw_pool_list(pool, NULL),
        .is_placed = FW_POOL_ZEROS(pool, bool, graph ? graph->pins->len + 1 : 1),
        .left = settled.margin,
        .width = settled.width - 2 * settled.margin,
        .em = settled.font_size,
    };
}

void fw_page_restart(fw_page *page)
{
    fw_scene_free(page->scene);
    g_clear_pointer(&page->legend, g_array_unref);
    page->scene = start_scene(page);
    page->part = FW_PART_HEADER;
    page->y = page->left;
    page->rows = 0;
    g_ptr_array_set_size(page->panels, 0);
    memset(page->is_placed, 0, page->graph ? page->graph->pins->len : 0);
    page->has_dots = page->has_edges = false;
    page->has_cut = page->has_folded = page->has_absent = page->has_match = false;
}

double fw_page_height(const fw_page *page)
{
    /* A line of text brings some room of its own. */
    bool ends_in_text = page->y > page->scene->graph_bottom;
    return ceil(page->y + (ends_in_text ? MAX(page->left - page->em / 2, 0) : page->left - 1));
}

void fw_page_clear(fw_page *page)
{
    fw_scene_free(page->scene);
    fw_pool_free(page->pool);
    g_clear_pointer(&page->legend, g_array_unref);
}

fw_text fw_page_text(fw_page *page, const char *text, fw_face face, fw_colour ink, fw_rect band)
{
    return (fw_text){
        .text = fw_scene_keep(page->scene, text),
        .x = band.x,
        /* Rounded up the page to half a pixel: descenders make text look lower than it is. */
        .y = band.y + floor(band.height + face.size * FW_CAP_HEIGHT) / 2,
        .face = face,
        .extent = fw_ruler_measure(page->ruler, text, face),
        .ink = ink,
        .part = page->part,
    };
}

fw_text fw_page_words(fw_page *page, const char *text, fw_face face, fw_colour ink, fw_rect band)
{
    const fw_scene *scene = page->scene;
    for (size_t end = 0; end < G_N_ELEMENTS(scene->background); end++)
        ink = fw_legible(ink, scene->background[end], scene->settings.theme);
    return fw_page_text(page, text, face, ink, band);
}

void fw_page_mark(fw_page *page, fw_mark mark)
{
    mark.part = page->part;
    g_array_append_val(page->scene->marks, mark);
}

bool fw_page_wants_pin(const fw_page *page, const fw_pin *pin)
{
    return pin->type == FW_PIN_NOTE ||
           (page->words < FW_WORDS_NO_PINS && fw_graph_shows_pins(page->graph, &page->settings));
}

fw_face fw_page_small_face(const fw_page *page)
{
    return (fw_face){page->em * 11 / 12, FW_REGULAR};
}

void fw_page_paragraph(fw_page *page, const char *text, fw_face face, fw_colour ink,
                       const char *role)
{
    g_autofree char *printable = fw_printable(text);
    g_auto(GStrv) lines = fw_fit_paragraph(page->ruler, printable, face, page->width);
    for (char **line = lines; *line; line++) {
        fw_rect band = {page->left, page->y, page->width, round(LEADING * face.size)};
        fw_text placed = fw_page_words(page, *line, face, ink, band);
        placed.role = line == lines ? role : NULL;
        g_array_append_val(page->scene->texts, placed);
        page->y += band.height;
    }
}
