#include "layout/page.h"

#include "base/printable.h"
#include "text/fit.h"

#include <math.h>

#define DEFAULT_WIDTH 1200.0
#define LEADING 1.5

fw_page fw_page_start(fw_subject *subject)
{
    const fw_options *options = subject->options;
    double row_height = options->row_height ? options->row_height : round(1.5 * options->font_size);
    fw_scene *scene = fw_scene_new_blank(subject);
    scene->row_height = row_height;
    scene->width = options->width ? options->width : DEFAULT_WIDTH;
    scene->theme = options->theme;
    scene->static_svg = options->static_svg;
    scene->png_scale = options->scale ? options->scale : options->width ? 1 : 2;
    /* Labels shrink to stay inside a row that is lower than they are. */
    scene->label_face = (fw_face){MIN(options->font_size, 0.85 * (row_height - 1)), FW_REGULAR};
    scene->share_face = (fw_face){scene->label_face.size * 11 / 12, FW_REGULAR};
    if (options->notes) {
        g_autofree char *notes = fw_printable(options->notes);
        scene->notes = fw_scene_keep(scene, notes);
    }

    return (fw_page){
        .scene = scene,
        .subject = subject,
        .selection = subject->selection,
        .options = options,
        .ruler = fw_ruler_new(),
        .left = FW_MARGIN,
        .width = scene->width - 2 * FW_MARGIN,
        .em = options->font_size,
        .y = FW_MARGIN,
    };
}

fw_scene *fw_page_finish(fw_page *page)
{
    page->scene->height = ceil(page->y + FW_MARGIN / 2);
    return g_steal_pointer(&page->scene);
}

void fw_page_clear(fw_page *page)
{
    fw_scene_free(page->scene);
    fw_ruler_free(page->ruler);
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

void fw_page_paragraph(fw_page *page, const char *text, fw_face face, fw_colour ink, const char *id)
{
    g_autofree char *printable = fw_printable(text);
    g_auto(GStrv) lines = fw_fit_paragraph(page->ruler, printable, face, page->width);
    for (char **line = lines; *line; line++) {
        fw_rect band = {page->left, page->y, page->width, round(LEADING * face.size)};
        fw_text placed = fw_page_text(page, *line, face, ink, band);
        placed.id = line == lines ? id : NULL;
        g_array_append_val(page->scene->texts, placed);
        page->y += band.height;
    }
}
