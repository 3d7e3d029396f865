#include "layout/box.h"

#include "text/fit.h"

#include <math.h>

#define RADIUS 1.5
#define SMALLEST_TEXT 3.5

static const fw_frame *frame_of(const fw_page *page, fw_frame_id id)
{
    return fw_profile_frame(page->selection->profile, id);
}

/* flamegraph.pl's wording, which other scripts parse: "1 samples", and "100%" for the root. */
static const char *make_tooltip(fw_page *page, const char *name, double value, int decimals)
{
    const fw_chart *chart = page->subject->chart;
    const fw_metric *metric = chart ? &chart->clock : &page->selection->metric;
    fw_figure share =
        fw_format_share(value, chart ? chart->length : page->subject->whole, decimals);
    fw_figure figure = fw_format_value(page->options->factor ? round(value) : value, metric->unit);
    g_autofree char *raw = g_strconcat(name, " (", figure.text, *metric->label ? " " : "",
                                       metric->label, ", ", share.text, ")", NULL);
    g_autofree char *tooltip = fw_printable(raw);
    return fw_scene_keep(page->scene, tooltip);
}

/* `shown` is the name with any state. */
static fw_box make_box(fw_page *page, fw_frame_id id, const char *shown, double value, fw_rect rect)
{
    const fw_extras *extras = page->subject->style.extras ? &page->subject->style.extras[id] : NULL;
    const fw_chart *chart = page->subject->chart;
    bool is_whole = id == FW_ROOT_FRAME && (!chart || value == chart->length);
    return (fw_box){
        .name = frame_of(page, id)->name,
        .tooltip = extras && extras->tooltip ? extras->tooltip
                                             : make_tooltip(page, shown, value, is_whole ? 0 : 2),
        .value = value,
        .rect = rect,
        .radius = MIN(rect.width, rect.height) >= 2 * RADIUS ? RADIUS : 0,
        .fill = fw_subject_fill(page->subject, id),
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
    double mark_width = *mark ? fw_ruler_measure(page->ruler, mark, face).width : 0;
    g_autofree char *name = fw_fit_label(page->ruler, forms, face, room.width - mark_width);
    g_autofree char *label = name    ? g_strconcat(name, mark, NULL)
                             : *mark ? fw_fit_label(page->ruler, forms, face, room.width)
                                     : NULL;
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

static void add_labelled(fw_page *page, fw_box box, char *const *forms, const char *mark)
{
    fw_scene *scene = page->scene;
    const fw_chart *chart = page->subject->chart;
    fw_rect room = padded(box.rect, scene->label_face.size / 3);
    if (forms)
        box.label = make_label(page, forms, mark, scene->label_face, room);
    if (box.label.text) {
        fw_figure figure = chart ? fw_format_value(box.value, chart->clock.unit)
                                 : fw_format_share(box.value, page->subject->whole, 1);
        box.label.ink = fw_legible(box.label.ink, box.fill, scene->theme);
        if (set_share(page, &box, figure.text, scene->share_face, room))
            box.share.ink = fw_legible(box.share.ink, box.fill, scene->theme);
    }
    g_array_append_val(scene->boxes, box);
}

static void add_short_calls(fw_page *page, const fw_span *span, fw_rect rect)
{
    g_autofree char *label =
        g_strconcat(fw_format_count(span->joined + 1.0).text, " short calls", NULL);
    g_autofree char *name =
        g_strconcat(label, ", such as ", frame_of(page, span->frame)->name, NULL);
    add_labelled(page, make_box(page, span->frame, name, span->value, rect),
                 (char *[]){label, NULL}, "");
}

void fw_add_box(fw_page *page, const fw_span *span, fw_rect rect)
{
    if (span->joined > 0) {
        add_short_calls(page, span, rect);
        return;
    }
    const fw_frame *frame = frame_of(page, span->frame);
    fw_state how = page->selection->split_states ? frame->state : FW_STATE_NONE;
    g_autofree char *state = how ? g_strconcat(" [", fw_state_name(how), "]", NULL) : NULL;
    g_autofree char *stated_name = state ? g_strconcat(frame->name, state, NULL) : NULL;
    fw_box box = make_box(page, span->frame, state ? stated_name : frame->name, span->value, rect);

    fw_face face = page->scene->label_face;
    char *const *forms = has_room(face, padded(rect, face.size / 3))
                             ? fw_forms_of(page->subject->forms, span->frame)
                             : NULL;
    g_auto(GStrv) stated = forms && state ? with_state(forms, state) : NULL;
    g_autofree char *mark = span->folded ? g_strdup_printf(" +%u", span->folded) : NULL;
    add_labelled(page, box, stated ? stated : forms, mark ? mark : "");
}

void fw_add_lane_box(fw_page *page, const fw_lane *lane, fw_rect rect)
{
    g_autofree char *label = fw_printable(lane->name);
    fw_box box = make_box(page, FW_ROOT_FRAME, lane->name, lane->busy, rect);
    box.name = lane->name;
    bool is_labelled = has_room(page->scene->label_face, rect);
    add_labelled(page, box, is_labelled ? (char *[]){label, NULL} : NULL, "");
}

void fw_add_bar(fw_page *page, fw_frame_id frame, double value, double self, fw_rect rect)
{
    const fw_selection *selection = page->selection;
    fw_figure share = fw_format_share(value, page->subject->whole, 1);
    g_autofree char *total_text = fw_metric_describe(&selection->metric, value);
    g_autofree char *self_text = fw_metric_describe(&selection->metric, self);
    g_autofree char *raw =
        g_strdup_printf("total %s (%s) · self %s (%s)", total_text, share.text, self_text,
                        fw_format_share(self, page->subject->whole, 1).text);
    g_autofree char *figures = fw_printable(raw);

    /* The figures matter more than a long form of the name, unless they would crowd it out. */
    fw_face face = {page->em, FW_REGULAR};
    fw_rect room = padded(rect, page->em * 2 / 3);
    fw_rect name_room = room;
    double taken = fw_ruler_measure(page->ruler, figures, face).width + 2 * face.size;
    name_room.width -= taken < 0.7 * room.width ? taken : 0;

    fw_box box = make_box(page, frame, frame_of(page, frame)->name, value, rect);
    box.radius = 2 * RADIUS;
    box.label = make_label(page, fw_forms_of(page->subject->forms, frame), "",
                           (fw_face){page->em * 13 / 12, FW_BOLD}, name_room);
    if (!set_share(page, &box, figures, face, room))
        set_share(page, &box, share.text, face, room);
    box.fill = FW_BAR;
    box.label.ink = box.share.ink = FW_BACKGROUND;
    g_array_append_val(page->scene->boxes, box);
}
