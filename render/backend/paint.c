#include "backend/paint.h"

#include "base/error.h"
#include "layout/hatch.h"

#include <math.h>

typedef struct painter {
    const fw_scene *scene;
    cairo_t *cr;
    double pixel_scale; /* 0 if the surface has no pixels that we know of */
    fw_lettering *lettering;
} painter;

static double level(uint32_t rgb, int shift)
{
    return (rgb >> shift & 0xff) / 255.0;
}

static void set_tint(const painter *p, fw_colour colour, double opacity)
{
    uint32_t rgb = fw_colour_in(colour, p->scene->settings.theme);
    cairo_set_source_rgba(p->cr, level(rgb, 16), level(rgb, 8), level(rgb, 0), opacity);
}

static void set_colour(const painter *p, fw_colour colour)
{
    set_tint(p, colour, 1);
}

/* A sliver that would snap to nothing keeps its fraction of a pixel, and so its tint. */
static void snap(double scale, double *start, double *size)
{
    double first = round(*start * scale);
    double last = round((*start + *size) * scale);
    if (last > first) {
        *start = first / scale;
        *size = (last - first) / scale;
    }
}

static void trace_rect(const painter *p, fw_rect rect, double radius)
{
    cairo_t *cr = p->cr;
    if (p->pixel_scale > 0) {
        snap(p->pixel_scale, &rect.x, &rect.width);
        snap(p->pixel_scale, &rect.y, &rect.height);
    }
    if (radius > 0) {
        double left = rect.x + radius;
        double right = rect.x + rect.width - radius;
        double top = rect.y + radius;
        double bottom = rect.y + rect.height - radius;
        cairo_arc(cr, right, top, radius, -G_PI_2, 0);
        cairo_arc(cr, right, bottom, radius, 0, G_PI_2);
        cairo_arc(cr, left, bottom, radius, G_PI_2, G_PI);
        cairo_arc(cr, left, top, radius, G_PI, 3 * G_PI_2);
        cairo_close_path(cr);
    } else {
        cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    }
}

static void fill_rect(const painter *p, fw_rect rect, double radius, fw_colour fill)
{
    trace_rect(p, rect, radius);
    set_colour(p, fill);
    cairo_fill(p->cr);
}

/* `dash` is 0 for a solid line. */
static void stroke(const painter *p, fw_colour colour, double width, double dash)
{
    set_colour(p, colour);
    cairo_set_line_width(p->cr, width);
    cairo_set_dash(p->cr, &dash, dash > 0, 0);
    cairo_stroke(p->cr);
}

static void paint_box(const painter *p, const fw_box *box)
{
    fw_paint outline = p->scene->settings.outline;
    trace_rect(p, box->rect, box->radius);
    set_tint(p, box->fill, box->is_faint ? FW_FAINT_OPACITY : 1);
    cairo_fill(p->cr);
    if (outline.type != FW_PAINT_RGB)
        return;
    trace_rect(p, box->rect, box->radius);
    stroke(p, (fw_colour){outline.rgb, outline.rgb}, FW_OUTLINE_WIDTH, 0);
}

static void paint_background(const painter *p)
{
    const fw_scene *scene = p->scene;
    fw_rect all = {0, 0, scene->width, scene->height};
    if (!fw_scene_has_gradient(scene)) {
        fill_rect(p, all, 0, scene->background[0]);
        return;
    }
    cairo_pattern_t *gradient = cairo_pattern_create_linear(0, 0, 0, scene->height);
    for (int end = 0; end < 2; end++) {
        uint32_t rgb = fw_colour_in(scene->background[end], scene->settings.theme);
        cairo_pattern_add_color_stop_rgb(gradient, end, level(rgb, 16), level(rgb, 8),
                                         level(rgb, 0));
    }
    trace_rect(p, all, 0);
    cairo_set_source(p->cr, gradient);
    cairo_fill(p->cr);
    cairo_pattern_destroy(gradient);
}

static void paint_hatch(const painter *p, const fw_mark *mark)
{
    fw_hatch_line line;
    for (unsigned i = 0; fw_hatch(mark->rect, i, &line); i++) {
        cairo_move_to(p->cr, line.x, line.y);
        cairo_rel_line_to(p->cr, -line.size, line.size);
    }
    stroke(p, mark->colour, 1, 0);
}

static void paint_dashes(const painter *p, const fw_mark *mark)
{
    double thickness = 0;
    fw_rect line = fw_mark_line(mark, &thickness);
    cairo_move_to(p->cr, line.x, line.y);
    cairo_rel_line_to(p->cr, line.width, line.height);
    stroke(p, mark->colour, thickness, mark->dash);
}

static void paint_slope(const painter *p, const fw_mark *mark)
{
    fw_rect r = mark->rect;
    cairo_move_to(p->cr, r.x, r.y);
    cairo_line_to(p->cr, r.x + r.width, r.y + mark->drops[0]);
    cairo_line_to(p->cr, r.x + r.width, r.y + r.height + mark->drops[1]);
    cairo_line_to(p->cr, r.x, r.y + r.height);
    set_colour(p, mark->colour);
    cairo_fill(p->cr);
}

static void paint_disc(const painter *p, const fw_mark *mark)
{
    double radius = mark->rect.width / 2;
    cairo_new_path(p->cr);
    cairo_arc(p->cr, mark->rect.x + radius, mark->rect.y + radius, radius, 0, 2 * G_PI);
    set_colour(p, mark->colour);
    cairo_fill(p->cr);
}

static void paint_marks(const painter *p, bool over_boxes)
{
    for (unsigned i = 0; i < p->scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(p->scene->marks, fw_mark, i);
        if ((mark->part == FW_PART_PINS) != over_boxes)
            continue;
        if (mark->type == FW_MARK_HATCH)
            paint_hatch(p, mark);
        else if (mark->type == FW_MARK_SLOPE)
            paint_slope(p, mark);
        else if (mark->type == FW_MARK_DISC)
            paint_disc(p, mark);
        else if (mark->type == FW_MARK_FILL)
            fill_rect(p, mark->rect, mark->radius, mark->colour);
        else
            paint_dashes(p, mark);
    }
}

static void paint_text(const painter *p, const fw_text *text)
{
    if (!text->text)
        return;
    set_colour(p, text->ink);
    fw_lettering_draw(p->lettering, text);
}

void fw_paint_scene(const fw_scene *scene, cairo_t *cr, double pixel_scale, fw_lettering *lettering)
{
    painter p = {scene, cr, pixel_scale, lettering};
    const fw_box *boxes = (const fw_box *)scene->boxes->data;

    if (!scene->is_transparent)
        paint_background(&p);
    paint_marks(&p, false);
    for (unsigned i = 0; i < scene->boxes->len; i++)
        paint_box(&p, &boxes[i]);
    paint_marks(&p, true);
    for (unsigned i = 0; i < scene->texts->len; i++)
        paint_text(&p, &g_array_index(scene->texts, fw_text, i));
    for (unsigned i = 0; i < scene->boxes->len; i++) {
        paint_text(&p, &boxes[i].label);
        paint_text(&p, &boxes[i].share);
    }
}

static void paint(const fw_scene *scene, cairo_t *cr, double pixel_scale)
{
    g_autoptr(fw_lettering) lettering =
        fw_lettering_new(cr, pixel_scale, scene->settings.font_family);
    fw_paint_scene(scene, cr, pixel_scale, lettering);
}

/* What painting takes for granted, as it is in a new context. */
static void reset_pen(cairo_t *cr)
{
    cairo_new_path(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_MITER);
    cairo_set_miter_limit(cr, 10);
}

void fw_scene_draw(const fw_scene *scene, cairo_t *cr)
{
    if (!fw_load_cairo(NULL))
        return;
    /* The path is no part of the state that cairo_save() keeps. */
    cairo_path_t *path = cairo_copy_path(cr);
    cairo_save(cr);
    reset_pen(cr);
    paint(scene, cr, 0);
    cairo_restore(cr);
    cairo_append_path(cr, path);
    cairo_path_destroy(path);
}

bool fw_paint_surface(const fw_scene *scene, cairo_surface_t *surface, double scale,
                      fw_error **error)
{
    bool has_pixels = cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE;
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    paint(scene, cr, has_pixels ? scale : 0);
    return fw_paint_finish(cr, surface, error);
}

bool fw_paint_finish(cairo_t *cr, cairo_surface_t *surface, fw_error **error)
{
    cairo_status_t status = cairo_status(cr);
    bool has_all_text = fw_lettering_check(cr, error);
    cairo_destroy(cr);

    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE)
        cairo_surface_flush(surface);
    else
        cairo_surface_finish(surface);
    if (!has_all_text)
        return false;
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    return status == CAIRO_STATUS_SUCCESS ||
           fw_fail(error, FW_ERROR_OUTPUT, "cannot draw the picture: %s; try a smaller one",
                   cairo_status_to_string(status));
}
