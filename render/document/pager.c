#include "document/pager.h"

#include "model/names/ladder.h"
#include "text/fit.h"

#include <math.h>

/* As wide as Letter and as high as A4, both on their side, so that it prints unscaled on either. */
#define PAGE_WIDTH 1056.0
#define PAGE_HEIGHT 792.0
#define MARGIN 48.0
#define BOTTOM 736.0 /* of the body */
#define HEADING_BAND 32.0

/* Draws what has been placed so far, so that the file has its text in reading order. */
static void flush(fw_pager *pager)
{
    fw_scene *scene = pager->page.scene;
    fw_pdf_draw(pager->pdf, scene, 0, 0);
    g_array_set_size(scene->marks, 0);
    g_array_set_size(scene->texts, 0);
    scene->is_transparent = true;
}

static void start_page(fw_pager *pager)
{
    pager->number++;
    pager->heading_end = 0;
    pager->page.y = MARGIN;
    pager->page.scene->is_transparent = false;
}

static void end_page(fw_pager *pager)
{
    fw_rect band = {MARGIN, BOTTOM + 12, pager->page.width, 20};
    g_autofree char *number = g_strdup_printf("Page %d", pager->number);
    fw_pager_fill(pager, (fw_rect){band.x, band.y - 2, band.width, 0.5}, FW_NEUTRAL);
    fw_pager_put(pager, pager->title, FW_COLUMN_WORD, FW_SMALL_FACE, FW_MUTED_INK,
                 (fw_rect){band.x, band.y, band.width * 3 / 4, band.height});
    fw_pager_put(pager, number, FW_COLUMN_FIGURE, FW_SMALL_FACE, FW_MUTED_INK, band);
    flush(pager);
}

fw_pager fw_pager_open(const fw_scene *like, const char *title, fw_sink *sink)
{
    fw_scene *scene = fw_scene_new_blank();
    scene->width = PAGE_WIDTH;
    scene->height = PAGE_HEIGHT;
    scene->title = title;
    scene->description = like->description;
    scene->settings.font_family = like->settings.font_family;
    scene->settings.theme = like->settings.theme;
    scene->background[0] = scene->background[1] = FW_BACKGROUND;
    fw_pager pager = {
        .page = {.scene = scene,
                 .ruler = fw_ruler_new(scene->pool, like->settings.font_family),
                 .left = MARGIN,
                 .width = PAGE_WIDTH - 2 * MARGIN},
        .pdf = fw_pdf_open(scene, sink),
        .title = title,
    };
    start_page(&pager);
    return pager;
}

bool fw_pager_close(fw_pager *pager, fw_error **error)
{
    end_page(pager);
    fw_page_clear(&pager->page);
    return fw_pdf_close(pager->pdf, error);
}

double fw_pager_full_room(void)
{
    return BOTTOM - MARGIN - HEADING_BAND;
}

double fw_pager_room(const fw_pager *pager)
{
    return BOTTOM - pager->page.y;
}

bool fw_pager_need(fw_pager *pager, double height)
{
    if (height <= BOTTOM - pager->page.y || pager->page.y == MARGIN)
        return false;
    end_page(pager);
    fw_pdf_turn_page(pager->pdf);
    start_page(pager);
    return true;
}

fw_rect fw_pager_take(fw_pager *pager, double height)
{
    fw_rect band = {pager->page.left, pager->page.y, pager->page.width, height};
    pager->page.y += height;
    return band;
}

void fw_pager_fill(fw_pager *pager, fw_rect rect, fw_colour colour)
{
    fw_mark mark = {.type = FW_MARK_FILL, .rect = rect, .colour = colour};
    g_array_append_val(pager->page.scene->marks, mark);
}

void fw_pager_gauge(fw_pager *pager, fw_rect track, double share)
{
    fw_pager_fill(pager, track, FW_PANEL);
    track.width *= share;
    fw_pager_fill(pager, track, (fw_colour){0xf0a04b, 0xb8691f});
}

/* The whole path, then ever fewer of its last parts. */
static char **path_forms(const char *path)
{
    enum {
        LONGEST_TAIL = 400 /* bytes: more than a page's width */
    };
    g_autoptr(GStrvBuilder) forms = g_strv_builder_new();
    g_strv_builder_add(forms, path);
    const char *tail = path + (MAX(strlen(path), LONGEST_TAIL) - LONGEST_TAIL);
    while ((tail = strchr(tail + 1, '/'))) {
        g_autofree char *form = g_strconcat("…", tail, NULL);
        g_strv_builder_add(forms, form);
    }
    return g_strv_builder_end(forms);
}

double fw_pager_put(fw_pager *pager, const char *text, fw_column_type type, fw_face face,
                    fw_colour ink, fw_rect band)
{
    if (!*text)
        return 0;
    g_auto(GStrv) forms = type == FW_COLUMN_NAME       ? fw_ladder(text)
                          : type == FW_COLUMN_LOCATION ? path_forms(text)
                                                       : g_strdupv((char *[]){(char *)text, NULL});
    g_autofree char *fitted = fw_fit_label(pager->page.ruler, forms, face, band.width);
    fw_text placed = fw_page_text(&pager->page, fitted ? fitted : "…", face, ink, band);
    if (fw_column_is_figure(&(fw_column){.type = type}))
        placed.x += band.width - placed.extent.width;
    g_array_append_val(pager->page.scene->texts, placed);
    return placed.extent.width;
}

void fw_pager_paragraph(fw_pager *pager, const char *text, fw_face face, fw_colour ink)
{
    double height = round(1.5 * face.size);
    g_auto(GStrv) lines = fw_fit_paragraph(pager->page.ruler, text, face, pager->page.width);
    for (char **line = lines; *line; line++) {
        fw_pager_need(pager, height);
        fw_pager_put(pager, *line, FW_COLUMN_WORD, face, ink, fw_pager_take(pager, height));
    }
}

int fw_pager_heading(fw_pager *pager, int parent, const char *name, const char *aside,
                     double following)
{
    fw_pager_need(pager, FW_HEADING_HEIGHT + following);
    if (pager->page.y > MARGIN && pager->page.y != pager->heading_end)
        fw_pager_take(pager, FW_HEADING_HEIGHT - HEADING_BAND);
    fw_rect band = fw_pager_take(pager, HEADING_BAND);
    pager->heading_end = pager->page.y;
    fw_rect most = {band.x, band.y, band.width * (*aside ? 0.65 : 1), band.height};
    double used = 12 + fw_pager_put(pager, name, FW_COLUMN_NAME,
                                    (fw_face){parent ? 14 : 18, FW_BOLD}, FW_INK, most);
    const GArray *texts = pager->page.scene->texts;
    const char *shown = *name ? g_array_index(texts, fw_text, texts->len - 1).text : "";
    fw_pager_put(pager, aside, FW_COLUMN_LOCATION, FW_BODY_FACE, FW_MUTED_INK,
                 (fw_rect){band.x + used, band.y + 1, band.width - used, band.height});

    /* A sidebar is as unfit for a name of 60 KB as the page is. */
    const char *shown_aside = *aside ? g_array_index(texts, fw_text, texts->len - 1).text : "";
    g_autofree char *mark = g_strconcat(shown, *aside ? " · " : "", shown_aside, NULL);
    return fw_pdf_bookmark(pager->pdf, parent, mark, band.y - 12);
}

void fw_pager_picture(fw_pager *pager, const fw_scene *scene)
{
    flush(pager);
    fw_rect band = fw_pager_take(pager, scene->height - 2 * scene->settings.margin);
    fw_pdf_draw(pager->pdf, scene, band.x - scene->settings.margin,
                band.y - scene->settings.margin);
}
