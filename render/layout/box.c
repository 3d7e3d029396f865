#include "layout/box.h"

#include "base/printable.h"
#include "text/fit.h"

#define RADIUS 1.5
#define SMALLEST_TEXT 3.5
#define ALWAYS_LABELLED 6 /* ems */

static const fw_frame *frame_of(const fw_page *page, fw_frame_id id)
{
    return fw_profile_frame(page->selection->profile, id);
}

/* `shown` is the name with any state. */
static fw_box make_box(fw_page *page, const fw_span *span, const char *shown, fw_rect rect,
                       bool is_absent)
{
    const fw_graph *graph = page->graph;
    const fw_extras *extras = graph->style.extras ? &graph->style.extras[span->frame] : NULL;
    g_autofree char *tooltip =
        fw_printable_take(graph->encoding->tooltip(graph, shown, span, is_absent));
    /* Callers that are still there only lead to what is absent, and have their colour elsewhere. */
    bool is_context = is_absent && span->change.weights[graph->diff->comparison->shown] > 0;
    return (fw_box){
        .name = frame_of(page, span->frame)->name,
        .tooltip =
            extras && extras->tooltip ? extras->tooltip : fw_scene_keep(page->scene, tooltip),
        .value = span->value,
        .rect = rect,
        .radius = MIN(rect.width, rect.height) >= 2 * RADIUS ? RADIUS : 0,
        .fill = fw_graph_fill(graph, &page->settings,
                              is_context ? &(fw_span){.frame = span->frame} : span),
        .is_faint = is_absent,
        .extras = extras,
    };
}

static fw_rect padded(fw_rect rect, double padding)
{
    return (fw_rect){rect.x + padding, rect.y, rect.width - 2 * padding, rect.height};
}

static char **with_state(char *const *forms, const char *state)
{
    char **result = g_strdupv((char **)forms);
    for (size_t i = 0; forms[i + 1]; i++) {
        g_free(result[i]);
        result[i] = g_strconcat(forms[i], state, NULL);
    }
    return result;
}

static bool has_room(fw_face face, fw_rect room)
{
    return face.size >= SMALLEST_TEXT && room.width >= face.size / 2;
}

/* `mark` follows the name wherever that leaves room for one. */
static fw_text make_label(fw_page *page, char *const *forms, const char *mark, fw_face face,
                          fw_rect room)
{
    g_autofree char *name =
        *mark ? fw_fit_label(page->ruler, forms, face,
                             room.width - fw_ruler_measure(page->ruler, mark, face).width)
              : NULL;
    g_autofree char *label =
        name ? g_strconcat(name, mark, NULL) : fw_fit_label(page->ruler, forms, face, room.width);
    return label ? fw_page_text(page, label, face, FW_INK, room) : (fw_text){0};
}

/* Puts `text` at the right end of `room`, if it fits there well clear of the label. */
static bool set_share(fw_page *page, fw_box *box, const char *text, fw_face face, fw_rect room)
{
    double spare = room.width - box->label.extent.width - face.size;
    if (!box->label.text || !fw_ruler_fits(page->ruler, text, face, spare))
        return false;
    box->share = fw_page_text(page, text, face, FW_SHARE_INK, room);
    box->share.x = room.x + room.width - box->share.extent.width;
    box->share.y = box->label.y;
    return true;
}

static bool has_changed(const fw_page *page, const fw_span *span)
{
    const fw_diff *diff = page->graph->diff;
    return diff && span->frame != FW_ROOT_FRAME && fw_change_direction(diff, span) != 0;
}

/* A label that leaves room for `figure`; or none, if that would crowd out the name. */
static fw_text label_beside(fw_page *page, const char *figure, char *const *forms, const char *mark,
                            fw_rect room)
{
    const fw_scene *scene = page->scene;
    fw_rect rest = room;
    rest.width -= fw_ruler_measure(page->ruler, figure, scene->share_face).width +
                  1.01 * scene->share_face.size;
    const char *shortest = forms[g_strv_length((char **)forms) - 1];
    if (rest.width > room.width / 2 ||
        fw_ruler_fits(page->ruler, shortest, scene->label_face, rest.width))
        return make_label(page, forms, mark, scene->label_face, rest);
    return (fw_text){0};
}

static void set_words(fw_page *page, fw_box *box, const fw_span *span, char *const *forms,
                      const char *mark)
{
    const fw_scene *scene = page->scene;
    fw_rect room = padded(box->rect, scene->label_face.size / 3);
    fw_figure figure = page->graph->encoding->figure(page->graph, span, box->is_faint);

    /* A change matters more than a long form of the name. */
    if (*figure.text && has_changed(page, span))
        box->label = label_beside(page, figure.text, forms, mark, room);
    if (!box->label.text)
        box->label = make_label(page, forms, mark, scene->label_face, room);
    if (!box->label.text)
        return;
    box->label.ink = fw_legible(box->label.ink, box->fill, scene->settings.theme);
    if (*figure.text && set_share(page, box, figure.text, scene->share_face, room))
        box->share.ink = fw_legible(box->share.ink, box->fill, scene->settings.theme);
}

/* `forms` is NULL if the box is too small for any. */
static void add_labelled(fw_page *page, fw_box box, const fw_span *span, char *const *forms,
                         const char *mark)
{
    if (forms)
        set_words(page, &box, span, forms, mark);
    g_array_append_val(page->scene->boxes, box);
}

static void add_short_calls(fw_page *page, const fw_span *span, fw_rect rect)
{
    g_autofree char *label =
        g_strconcat(fw_format_count(span->joined + 1.0).text, " short calls", NULL);
    g_autofree char *name =
        g_strconcat(label, ", such as ", frame_of(page, span->frame)->name, NULL);
    add_labelled(page, make_box(page, span, name, rect, false), span, (char *[]){label, NULL}, "");
}

/* A root that is not "all". */
static void add_named_root(fw_page *page, const fw_span *span, const char *name, fw_box box)
{
    g_autofree char *label = fw_printable(name);
    box.name = name;
    bool is_labelled = has_room(page->scene->label_face, box.rect);
    add_labelled(page, box, span, is_labelled ? (char *[]){label, NULL} : NULL, "");
}

bool fw_box_has_label(fw_page *page, const fw_span *span, double width)
{
    fw_face face = page->scene->label_face;
    fw_rect room = padded((fw_rect){.width = width}, face.size / 3);
    if (width >= ALWAYS_LABELLED * face.size || !has_room(face, room))
        return width >= ALWAYS_LABELLED * face.size;
    g_autofree char *label =
        fw_fit_label(page->ruler, fw_forms_of(page->forms, span->frame), face, room.width);
    return label != NULL;
}

void fw_add_box(fw_page *page, const fw_span *span, fw_rect rect, bool is_absent)
{
    if (span->joined > 0) {
        add_short_calls(page, span, rect);
        return;
    }
    const fw_frame *frame = frame_of(page, span->frame);
    fw_state how = page->selection->settings.split_states ? frame->state : FW_STATE_NONE;
    g_autofree char *state = how ? g_strconcat(" [", fw_state_name(how), "]", NULL) : NULL;
    g_autofree char *stated_name = state ? g_strconcat(frame->name, state, NULL) : NULL;
    fw_box box = make_box(page, span, state ? stated_name : frame->name, rect, is_absent);
    if (is_absent && span->frame == FW_ROOT_FRAME) {
        add_named_root(page, span, fw_absent_word(page->graph->diff->comparison), box);
        return;
    }

    fw_face face = page->scene->label_face;
    char *const *forms =
        has_room(face, padded(rect, face.size / 3)) ? fw_forms_of(page->forms, span->frame) : NULL;
    g_auto(GStrv) stated = forms && state ? with_state(forms, state) : NULL;
    g_autofree char *mark = span->folded ? g_strdup_printf(" +%u", span->folded) : NULL;
    add_labelled(page, box, span, stated ? stated : forms, mark ? mark : "");
}

void fw_add_lane_box(fw_page *page, const fw_lane *lane, fw_rect rect)
{
    fw_span busy = {.value = lane->busy};
    add_named_root(page, &busy, lane->name, make_box(page, &busy, lane->name, rect, false));
}

void fw_add_bar(fw_page *page, const fw_span *total, const fw_span *self, fw_rect rect)
{
    g_autofree char *whole = page->graph->encoding->amount(page->graph, total, false);
    g_autofree char *own = page->graph->encoding->amount(page->graph, self, true);
    g_autofree char *figures = fw_printable_take(g_strdup_printf("total %s · self %s", whole, own));

    /* The figures matter more than a long form of the name, unless they would crowd it out. */
    fw_face face = {page->em, FW_REGULAR};
    fw_rect room = padded(rect, page->em * 2 / 3);
    fw_rect name_room = room;
    double taken = fw_ruler_measure(page->ruler, figures, face).width + 2 * face.size;
    name_room.width -= taken < 0.7 * room.width ? taken : 0;

    fw_box box = make_box(page, total, frame_of(page, total->frame)->name, rect, false);
    box.radius = 2 * RADIUS;
    box.label = make_label(page, fw_forms_of(page->forms, total->frame), "",
                           (fw_face){page->em * 13 / 12, FW_BOLD}, name_room);
    if (!set_share(page, &box, figures, face, room))
        set_share(page, &box, page->graph->encoding->figure(page->graph, total, false).text, face,
                  room);
    box.fill = FW_BAR;
    box.label.ink = box.share.ink = FW_BACKGROUND;
    g_array_append_val(page->scene->boxes, box);
}
