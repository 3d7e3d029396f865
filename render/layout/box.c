#include "layout/box.h"

#include "base/printable.h"
#include "model/ladder.h"
#include "text/fit.h"

#define RADIUS 1.5
#define SMALLEST_TEXT 3.5

typedef struct names {
    const char *raw;
    const char *shown; /* printable, and with the state if states are split */
    char **forms;      /* for labels; NULL until a box is wide enough to need them */
} names;

struct fw_box_maker {
    fw_page *page;
    names *names;            /* per frame */
    GHashTable *name_counts; /* see is_ambiguous(); NULL until needed */
};

fw_box_maker *fw_box_maker_new(fw_page *page)
{
    fw_box_maker *maker = g_new(fw_box_maker, 1);
    *maker = (fw_box_maker){
        page, .names = g_new0(names, fw_frames_count(&page->selection->profile->frames))};
    return maker;
}

void fw_box_maker_free(fw_box_maker *maker)
{
    if (!maker)
        return;
    for (fw_frame_id id = 0; id < fw_frames_count(&maker->page->selection->profile->frames); id++)
        g_strfreev(maker->names[id].forms);
    g_free(maker->names);
    g_clear_pointer(&maker->name_counts, g_hash_table_unref);
    g_free(maker);
}

static char *show(const fw_page *page, const char *name, fw_state state)
{
    g_autofree char *printable = fw_printable(name);
    if (!page->selection->split_states || state == FW_STATE_NONE)
        return g_steal_pointer(&printable);
    return g_strconcat(printable, " [", fw_state_name(state), "]", NULL);
}

static const names *names_of(fw_box_maker *maker, fw_frame_id id)
{
    names *known = &maker->names[id];
    if (!known->raw) {
        const fw_frame *frame = fw_profile_frame(maker->page->selection->profile, id);
        g_autofree char *shown = show(maker->page, frame->name, frame->state);
        known->raw = fw_scene_keep(maker->page->scene, frame->name);
        known->shown = fw_scene_keep(maker->page->scene, shown);
    }
    return known;
}

/* Whether only its place tells the function from another: "(anonymous)", or "vars promise". */
static bool is_ambiguous(fw_box_maker *maker, const fw_frame *frame)
{
    const fw_frames *frames = &maker->page->selection->profile->frames;
    if (!frame->by_line || !*frame->file)
        return false;
    if (!maker->name_counts) {
        maker->name_counts = g_hash_table_new(g_str_hash, g_str_equal);
        for (fw_frame_id id = 1; id < fw_frames_count(frames); id++) {
            gpointer name = (gpointer)fw_frames_get(frames, id)->name;
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(maker->name_counts, name));
            count += fw_frames_function(frames, id) == id;
            g_hash_table_insert(maker->name_counts, name, GUINT_TO_POINTER(count));
        }
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(maker->name_counts, frame->name)) > 1;
}

static char *const *forms_of(fw_box_maker *maker, fw_frame_id id)
{
    if (maker->names[id].forms)
        return maker->names[id].forms;

    const fw_frame *frame = fw_profile_frame(maker->page->selection->profile, id);
    g_auto(GStrv) ladder = frame->kind == FW_KIND_THREAD
                               ? g_strdupv((char *[]){(char *)frame->name, NULL})
                               : fw_ladder(frame->name);
    GPtrArray *forms = g_ptr_array_new();
    if (is_ambiguous(maker, frame)) {
        g_autofree char *location = fw_frame_location(frame);
        g_autofree char *placed = g_strconcat(
            frame->name, " ", fw_slice_after_last(fw_slice_of(location), '/').data, NULL);
        g_ptr_array_add(forms, show(maker->page, placed, frame->state));
    }
    const char *shortest = frame->name;
    for (char **rung = ladder; *rung; shortest = *rung++)
        g_ptr_array_add(forms, show(maker->page, *rung, frame->state));
    /* The last resort has neither a state nor a thread's id. */
    g_ptr_array_add(forms, fw_printable(*frame->thread ? frame->thread : shortest));
    g_ptr_array_add(forms, NULL);
    return maker->names[id].forms = (char **)g_ptr_array_free(forms, FALSE);
}

/* flamegraph.pl's wording, which other scripts parse: "1 samples", and "100%" for the root. */
static const char *make_tooltip(fw_page *page, fw_frame_id id, const char *name, double value)
{
    const fw_metric *metric = &page->selection->metric;
    g_autofree char *label = fw_printable(metric->label);
    fw_figure share = fw_format_share(value, page->selection->total, id == FW_ROOT_FRAME ? 0 : 2);
    g_autofree char *tooltip = g_strconcat(name, " (", fw_format_value(value, metric->unit).text,
                                           *label ? " " : "", label, ", ", share.text, ")", NULL);
    return fw_scene_keep(page->scene, tooltip);
}

static fw_box make_box(fw_box_maker *maker, fw_frame_id id, double value, fw_rect rect)
{
    const names *known = names_of(maker, id);
    return (fw_box){
        .name = known->raw,
        .tooltip = make_tooltip(maker->page, id, known->shown, value),
        .value = value,
        .rect = rect,
        .radius = MIN(rect.width, rect.height) >= 2 * RADIUS ? RADIUS : 0,
        .fill = fw_palette_fill(maker->page->palette, id),
    };
}

static fw_rect padded(fw_rect rect, double padding)
{
    return (fw_rect){rect.x + padding, rect.y, rect.width - 2 * padding, rect.height};
}

static void set_label(fw_box_maker *maker, fw_box *box, fw_frame_id id, fw_face face, fw_rect room)
{
    if (face.size < SMALLEST_TEXT || room.width < face.size / 2)
        return;
    g_autofree char *label =
        fw_fit_label(maker->page->ruler, forms_of(maker, id), face, room.width);
    if (label)
        box->label = fw_page_text(maker->page, label, face, FW_INK, room);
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

void fw_add_box(fw_box_maker *maker, fw_frame_id frame, double value, fw_rect rect)
{
    fw_page *page = maker->page;
    fw_face face = page->scene->label_face;
    fw_rect room = padded(rect, face.size / 3);
    fw_box box = make_box(maker, frame, value, rect);
    set_label(maker, &box, frame, face, room);
    if (box.label.text)
        set_share(page, &box, fw_format_share(value, page->selection->total, 1).text,
                  page->scene->share_face, room);
    g_array_append_val(page->scene->boxes, box);
}

void fw_add_bar(fw_box_maker *maker, fw_frame_id frame, double value, double self, fw_rect rect)
{
    fw_page *page = maker->page;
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

    fw_box box = make_box(maker, frame, value, rect);
    box.radius = 2 * RADIUS;
    set_label(maker, &box, frame, (fw_face){page->em * 13 / 12, FW_BOLD}, name_room);
    if (!set_share(page, &box, figures, face, room))
        set_share(page, &box, share.text, face, room);
    box.fill = FW_BAR;
    box.label.ink = box.share.ink = FW_BACKGROUND;
    g_array_append_val(page->scene->boxes, box);
}
