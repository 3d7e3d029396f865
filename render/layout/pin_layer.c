#include "layout/pin_layer.h"

#include "text/fit.h"

#include <math.h>

/* Widths, in ems */
#define WIDEST_CAPTION 22
#define WIDEST_NOTE 24
#define WIDEST_LISTED 32

typedef struct words {
    const fw_pin *pin;
    bool is_covered;                /* its stem crosses boxes */
    const char *names[FW_CAPTIONS]; /* of a disc; the first is followed by the pin's figures */
    char **lines;                   /* of a call-out */
} words;

static double diameter(const fw_page *page)
{
    return 2 * round(page->em * 2 / 3);
}

static fw_face bold_face(const fw_page *page)
{
    return (fw_face){page->em, FW_BOLD};
}

static double width_of(const fw_page *page, const char *text, fw_face face)
{
    return fw_ruler_measure(page->ruler, text, face).width;
}

fw_pin_layer fw_pin_layer_new(fw_pool *pool, const fw_page *page)
{
    return (fw_pin_layer){pool, fw_sky_new(pool, page->left, page->width, round(page->em / 4)),
                          fw_pool_array(pool, sizeof(fw_flag)), fw_pool_array(pool, sizeof(words))};
}

/* The longest form that is at most `room` wide; else the shortest. */
static const char *form_within(const fw_page *page, fw_frame_id function, fw_face face, double room)
{
    char *const *form = fw_forms_of(page->forms, function);
    while (form[1] && !fw_ruler_fits(page->ruler, *form, face, room))
        form++;
    return *form;
}

static void word_disc(fw_page *page, words *w, fw_flag *flag)
{
    double gap = page->em / 3;
    fw_face face = bold_face(page);
    flag->width = flag->height = diameter(page);
    flag->rise = w->pin->number == 1 || w->pin->type == FW_PIN_CHANGE ? INFINITY : 5 * flag->height;
    w->names[0] = w->names[1] =
        form_within(page, w->pin->function, face, WIDEST_CAPTION * page->em);
    w->names[2] = form_within(page, w->pin->function, face, 0);
    for (size_t i = 0; i < FW_CAPTIONS; i++)
        flag->captions[i] = gap + width_of(page, w->names[i], face);
    flag->captions[0] += gap + width_of(page, w->pin->text, fw_page_small_face(page));
}

static void word_call_out(fw_page *page, fw_pool *pool, words *w, fw_flag *flag)
{
    fw_face face = {page->em, FW_REGULAR};
    double room = MIN(WIDEST_NOTE * page->em, page->width - page->em);
    const char *text = w->pin->type == FW_PIN_NOTE
                           ? w->pin->text
                           : form_within(page, w->pin->function, face, room);
    room = MIN(MAX(room, fw_widest_word(page->ruler, text, face)), page->width - page->em);
    w->lines = fw_pool_keep(pool, fw_fit_paragraph(page->ruler, text, face, room),
                            (GDestroyNotify)g_strfreev);
    for (char **line = w->lines; *line; line++)
        flag->width = MAX(flag->width, width_of(page, *line, face) + page->em);
    flag->height = g_strv_length(w->lines) * diameter(page) + round(page->em / 3);
}

void fw_pin_layer_add(fw_page *page, fw_pin_layer *layer, const fw_pin *pin, double from, double to,
                      double foot)
{
    words w = {.pin = pin};
    fw_flag flag = {from, to, foot, .is_disc = pin->number > 0};
    if (foot >= 0 && !fw_sky_find_opening(&layer->sky, &flag)) {
        /* No label begins this near the left end of a box. */
        flag.from = flag.to = from + MIN((to - from) / 2, page->em / 6);
        w.is_covered = to - from > page->em;
    }
    if (flag.is_disc)
        word_disc(page, &w, &flag);
    else
        word_call_out(page, layer->pool, &w, &flag);
    g_array_append_val(layer->flags, flag);
    g_array_append_val(layer->words, w);
}

double fw_pin_layer_place(fw_pin_layer *layer)
{
    return ceil(fw_sky_place(&layer->sky, (fw_flag *)layer->flags->data, layer->flags->len));
}

/* Returns where the text ends. */
static double add_words(fw_page *page, const char *text, fw_face face, fw_colour ink, fw_rect band)
{
    fw_text placed = fw_page_words(page, text, face, ink, band);
    g_array_append_val(page->scene->texts, placed);
    return placed.x + placed.extent.width;
}

/* A name, and then any figures. */
static void add_caption(fw_page *page, const char *name, fw_face face, const char *figures,
                        fw_rect band)
{
    band.x = add_words(page, name, face, FW_INK, band) + page->em / 3;
    if (*figures)
        add_words(page, figures, fw_page_small_face(page), FW_MUTED_INK, band);
}

static void add_disc(fw_page *page, int number, fw_rect rect)
{
    fw_page_mark(page, (fw_mark){FW_MARK_DISC, rect, .colour = FW_INK});
    fw_face face = {page->em * (number > 9 ? 0.75 : 11.0 / 12), FW_BOLD};
    fw_text text = fw_page_text(page, fw_format_count(number).text, face, FW_BACKGROUND, rect);
    text.x += (rect.width - text.extent.width) / 2;
    text.y = rect.y + (rect.height + face.size * FW_CAP_HEIGHT) / 2;
    g_array_append_val(page->scene->texts, text);
}

static void add_call_out(fw_page *page, char *const *lines, fw_rect rect)
{
    fw_page_mark(page, (fw_mark){FW_MARK_FILL, rect, FW_BAR, .radius = page->em / 4});
    fw_rect band = {rect.x + page->em / 2, rect.y + round(page->em / 3) / 2, 0, diameter(page)};
    for (; *lines; lines++) {
        fw_text text =
            fw_page_text(page, *lines, (fw_face){page->em, FW_REGULAR}, FW_BACKGROUND, band);
        g_array_append_val(page->scene->texts, text);
        band.y += band.height;
    }
}

static void add_stem(fw_page *page, const fw_flag *flag, bool is_covered, double foot,
                     double middle)
{
    double thickness = MAX(page->em / 12, 0.75);
    double x = flag->stem - thickness / 2;
    fw_rect stem = {x, MIN(foot, middle), thickness, fabs(middle - foot)};
    fw_page_mark(page, (fw_mark){FW_MARK_FILL, stem, .colour = FW_INK});
    if (flag->is_disc && fabs(flag->centre - flag->stem) > flag->width / 2 - thickness) {
        fw_rect arm = {MIN(x, flag->centre), middle - thickness / 2,
                       fabs(flag->centre - flag->stem) + thickness / 2, thickness};
        fw_page_mark(page, (fw_mark){FW_MARK_FILL, arm, .colour = FW_INK});
    }
    double side = page->em / 3;
    if (is_covered)
        fw_page_mark(page, (fw_mark){FW_MARK_FILL,
                                     {flag->stem - side / 2, foot - side / 2, side, side},
                                     FW_INK,
                                     .radius = side / 2});
}

static void add_head(fw_page *page, const fw_flag *flag, const words *w, double middle)
{
    fw_rect head = {flag->centre - flag->width / 2, middle - flag->height / 2, flag->width,
                    flag->height};
    if (!flag->is_disc) {
        add_call_out(page, w->lines, head);
        return;
    }
    add_disc(page, w->pin->number, head);
    head.x += flag->caption < 0 ? flag->caption : head.width + page->em / 3;
    for (size_t i = 0; i < FW_CAPTIONS; i++) {
        if (flag->captions[i] == fabs(flag->caption)) {
            add_caption(page, w->names[i], bold_face(page), i == 0 ? w->pin->text : "", head);
            return;
        }
    }
}

void fw_pin_layer_draw(fw_page *page, const fw_pin_layer *layer, double base, bool grows_up)
{
    double sign = grows_up ? -1 : 1;
    page->part = FW_PART_PINS;
    unsigned count = layer->flags->len;
    for (unsigned i = 0; i < 2 * count; i++) { /* all stems, then all heads */
        unsigned at = i < count ? i : i - count;
        const fw_flag *flag = &g_array_index(layer->flags, fw_flag, at);
        const words *w = &g_array_index(layer->words, words, at);
        double middle = base + sign * (flag->bottom + flag->height / 2);
        if (flag->is_placed && i < count)
            add_stem(page, flag, w->is_covered, base + sign * flag->foot, middle);
        else if (flag->is_placed)
            add_head(page, flag, w, middle);
    }
    page->part = FW_PART_GRAPH;
}

static bool is_listed(const fw_page *page, unsigned position)
{
    const fw_pin *pin = &g_array_index(page->graph->pins, fw_pin, position);
    return pin->number && fw_page_wants_pin(page, pin) &&
           (page->is_placed[position] || !page->graph->function);
}

/* A long form, if a short one would not tell it from another in the list. */
static const char *listed_name(const fw_page *page, const fw_pin *pin, fw_face face, double room)
{
    double usual = MIN(WIDEST_LISTED * page->em, room);
    const char *name = form_within(page, pin->function, face, usual);
    for (unsigned i = 0; i < page->graph->pins->len; i++) {
        const fw_pin *other = &g_array_index(page->graph->pins, fw_pin, i);
        if (other != pin && other->number &&
            g_str_equal(name, form_within(page, other->function, face, usual)))
            return form_within(page, pin->function, face, room);
    }
    return name;
}

/* Starts in `band`, or on a new line if it does not fit there. Leaves `band` after it. */
static void add_entry(fw_page *page, const fw_pin *pin, fw_rect *band)
{
    fw_face face = {page->em, FW_REGULAR};
    double size = diameter(page);
    double indent = size + page->em / 3;
    double figures = page->em / 3 + width_of(page, pin->text, fw_page_small_face(page));
    double room = page->width - indent;
    const char *name = listed_name(page, pin, face, MAX(room - figures, room / 2));
    if (band->x > page->left &&
        !fw_ruler_fits(page->ruler, name, face, page->left + room - figures - band->x))
        *band = (fw_rect){page->left, band->y + band->height, 0, band->height};
    add_disc(page, pin->number,
             (fw_rect){band->x, band->y + (band->height - size) / 2, size, size});
    band->x += indent;

    g_autofree char *fitted = fw_fit_label(page->ruler, (char *[]){(char *)name, NULL}, face, room);
    band->x = add_words(page, fitted ? fitted : "…", face, FW_INK, *band);
    if (band->x + figures > page->left + page->width)
        *band = (fw_rect){page->left + size, band->y + band->height, 0, band->height};
    band->x += page->em / 3;
    g_autofree char *amounts = fw_fit_label(page->ruler, (char *[]){(char *)pin->text, NULL},
                                            fw_page_small_face(page), room);
    band->x = round(
        add_words(page, amounts ? amounts : "", fw_page_small_face(page), FW_MUTED_INK, *band) +
        1.25 * page->em);
}

void fw_add_pin_list(fw_page *page)
{
    fw_rect band = {page->left, page->y + round(page->em / 2), 0, round(page->em * 5 / 3)};
    page->part = FW_PART_PINS;
    for (unsigned i = 0; i < page->graph->pins->len; i++) {
        if (is_listed(page, i)) {
            add_entry(page, &g_array_index(page->graph->pins, fw_pin, i), &band);
            page->y = band.y + band.height;
        }
    }
    page->part = FW_PART_GRAPH;
}
