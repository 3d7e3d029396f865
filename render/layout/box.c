#include "layout/box.h"

#include "text/fit.h"

#define RADIUS 1.5
#define SMALLEST_TEXT 3.5

static const fw_frame *frame_of(const fw_page *page, fw_frame_id id)
{
    return fw_profile_frame(page->selection->profile, id);
}

/* flamegraph.pl's wording, which other scripts parse: "1 samples", and "100%" for the root. */
static const char *make_tooltip(fw_page *page, fw_frame_id id, const char *state, double value)
{
    const fw_metric *metric = &page->selection->metric;
    fw_figure share = fw_format_share(value, page->selection->total, id == FW_ROOT_FRAME ? 0 : 2);
    g_autofree char *raw = g_strconcat(
        frame_of(page, id)->name, state, " (", fw_format_value(value, metric->unit).text,
        *metric->label ? " " : "", metric->label, ", ", share.text, ")", NULL);
    g_autofree char *tooltip = fw_printable(raw);
    return fw_scene_keep(page->scene, tooltip);
}

/* `state` is what follows the frame's name: " [inlined]" or "". */
static fw_box make_box(fw_page *page, fw_frame_id id, const char *state, double value, fw_rect rect)
{
    return (fw_box){
        .name = frame_of(page, id)->name,
        .tooltip = make_tooltip(page, id, state, value),
        .value = value,
        .rect = rect,
        .radius = MIN(rect.width, rect.height) >= 2 * RADIUS ? RADIUS : 0,
        .fill = fw_palette_fill(page->subject->palette, id),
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

static fw_text make_label(fw_page *page, fw_frame_id id, const char *state, fw_face face,
                          fw_rect room)
{
    if (face.size < SMALLEST_TEXT || room.width < face.size / 2)
        return (fw_text){0};
    char *const *forms = fw_forms_of(page->subject->forms, id);
    g_auto(GStrv) stated = *state ? with_state(forms, state) : NULL;
    g_autofree char *label = fw_fit_label(page->ruler, stated ? stated : forms, face, room.width);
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

void fw_add_box(fw_page *page, fw_frame_id frame, double value, fw_rect rect)
{
    fw_state how = page->selection->split_states ? frame_of(page, frame)->state : FW_STATE_NONE;
    g_autofree char *suffix = how ? g_strconcat(" [", fw_state_name(how), "]", NULL) : NULL;
    const char *state = suffix ? suffix : "";

    fw_face face = page->scene->label_face;
    fw_rect room = padded(rect, face.size / 3);
    fw_box box = make_box(page, frame, state, value, rect);
    box.label = make_label(page, frame, state, face, room);
    if (box.label.text)
        set_share(page, &box, fw_format_share(value, page->selection->total, 1).text,
                  page->scene->share_face, room);
    g_array_append_val(page->scene->boxes, box);
}

void fw_add_bar(fw_page *page, fw_frame_id frame, double value, double self, fw_rect rect)
{
    const fw_selection *selection = page->selection;
    fw_figure share = fw_format_share(value, selection->total, 1);
    g_autofree char *total_text = fw_metric_describe(&selection->metric, value);
    g_autofree char *self_text = fw_metric_describe(&selection->metric, self);
    g_autofree char *raw =
        g_strdup_printf("total %s (%s) · self %s (%s)", total_text, share.text, self_text,
                        fw_format_share(self, selection->total, 1).text);
    g_autofree char *figures = fw_printable(raw);

    /* The figures matter more than a long form of the name, unless they would crowd it out. */
    fw_face face = {page->em, FW_REGULAR};
    fw_rect room = padded(rect, page->em * 2 / 3);
    fw_rect name_room = room;
    double taken = fw_ruler_measure(page->ruler, figures, face).width + 2 * face.size;
    name_room.width -= taken < 0.7 * room.width ? taken : 0;

    fw_box box = make_box(page, frame, "", value, rect);
    box.radius = 2 * RADIUS;
    box.label = make_label(page, frame, "", (fw_face){page->em * 13 / 12, FW_BOLD}, name_room);
    if (!set_share(page, &box, figures, face, room))
        set_share(page, &box, share.text, face, room);
    box.fill = FW_BAR;
    box.label.ink = box.share.ink = FW_BACKGROUND;
    g_array_append_val(page->scene->boxes, box);
}
