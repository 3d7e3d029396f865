/*
 * The default SVG. Frames are a flat list under #frames, each a title, a rect and a text on one
 * line, because that is what scripts written for flamegraph.pl look for.
 */
#include "backend/markup.h"

#include "backend/markup_style.h"
#include "backend/xml.h"
#include "base/units.h"
#include "layout/hatch.h"
#include "layout/view.h"

#include <math.h>

typedef struct markup {
    const fw_scene *scene;
    fw_sink *sink;
} markup;

/* What a text element inherits, and so need not repeat. */
typedef struct inherited {
    double size;
    fw_colour ink;
} inherited;

static void write_colour(const markup *m, const char *name, fw_colour colour)
{
    fw_xml_colour(m->sink, name, fw_colour_in(colour, m->scene->settings.theme));
}

/* Leaves the tag open for more attributes. */
static void open_rect(const markup *m, fw_rect rect)
{
    /* Both edges are rounded, not the width, so that a child never pokes out of its parent. */
    double left = round(rect.x * 100) / 100;
    fw_sink_put(m->sink, "<rect");
    fw_xml_number(m->sink, "x", left);
    fw_xml_number(m->sink, "y", rect.y);
    fw_xml_number(m->sink, "width", round((rect.x + rect.width) * 100) / 100 - left);
    fw_xml_number(m->sink, "height", rect.height);
}

static void open_filled_rect(const markup *m, fw_rect rect, fw_colour fill, double radius)
{
    open_rect(m, rect);
    write_colour(m, "fill", fill);
    if (radius > 0)
        fw_xml_number(m->sink, "rx", radius);
}

static void write_box_rect(const markup *m, const fw_box *box)
{
    open_filled_rect(m, box->rect, box->fill, box->radius);
    if (box->is_faint)
        fw_xml_number(m->sink, "fill-opacity", FW_FAINT_OPACITY);
    if (m->scene->settings.outline.type == FW_PAINT_RGB) {
        fw_xml_colour(m->sink, "stroke", m->scene->settings.outline.rgb);
        fw_xml_number(m->sink, "stroke-width", FW_OUTLINE_WIDTH);
    }
    fw_sink_put(m->sink, "/>");
}

static void write_text(const markup *m, const fw_text *text, inherited from, bool ends_at_right)
{
    fw_sink *sink = m->sink;
    fw_sink_put(sink, "<text");
    if (text->role)
        fw_sink_join(sink, " class=\"fw-", text->role, "\"", NULL);
    fw_xml_number(sink, "x", ends_at_right ? text->x + text->extent.width : text->x);
    fw_xml_number(sink, "y", text->y);
    if (text->face.size != from.size)
        fw_xml_number(sink, "font-size", text->face.size);
    if (text->face.weight == FW_BOLD)
        fw_xml_attribute(sink, "font-weight", "700");
    if (text->ink.light != from.ink.light)
        write_colour(m, "fill", text->ink);
    if (text->extent.is_shaped) { /* the reader's fallback font is not the one that was measured */
        fw_xml_number(sink, "textLength", text->extent.width);
        fw_xml_attribute(sink, "lengthAdjust", "spacingAndGlyphs");
    }
    fw_sink_put(sink, ">");
    fw_xml_text(sink, text->text);
    fw_sink_put(sink, "</text>");
}

/*
 * Leaves the tag open too. Layers go by class, since a page that the picture is put in may well
 * have a #header of its own; only #frames is an id, which other tools look for.
 */
static inherited open_layer(const markup *m, const char *name, double size, fw_colour ink)
{
    fw_sink_join(m->sink, g_str_equal(name, "frames") ? "<g id=\"" : "<g class=\"fw-", name, "\"",
                 NULL);
    fw_xml_number(m->sink, "font-size", size);
    write_colour(m, "fill", ink);
    return (inherited){size, ink};
}

static void write_hatch(const markup *m, const fw_mark *mark)
{
    fw_sink_put(m->sink, "<path class=\"fw-hatch\" d=\"");
    fw_hatch_line line;
    for (unsigned i = 0; fw_hatch(mark->rect, i, &line); i++)
        fw_sink_join(m->sink, "M", fw_format_decimal(line.x).text, " ",
                     fw_format_decimal(line.y).text, "l-", fw_format_decimal(line.size).text, " ",
                     fw_format_decimal(line.size).text, NULL);
    fw_sink_put(m->sink, "\"");
    write_colour(m, "stroke", mark->colour);
    fw_sink_put(m->sink, "/>");
}

static void write_dashes(const markup *m, const fw_mark *mark)
{
    double thickness = 0;
    fw_rect line = fw_mark_line(mark, &thickness);
    fw_sink_put(m->sink, mark->part == FW_PART_GRAPH && mark->type == FW_MARK_ACROSS
                             ? "<line class=\"fw-cut\""
                             : "<line");
    fw_xml_number(m->sink, "x1", line.x);
    fw_xml_number(m->sink, "x2", line.x + line.width);
    fw_xml_number(m->sink, "y1", line.y);
    fw_xml_number(m->sink, "y2", line.y + line.height);
    write_colour(m, "stroke", mark->colour);
    fw_xml_number(m->sink, "stroke-width", thickness);
    fw_xml_number(m->sink, "stroke-dasharray", mark->dash);
    fw_sink_put(m->sink, "/>");
}

static void write_slope(const markup *m, const fw_mark *mark)
{
    fw_rect r = mark->rect;
    fw_sink_join(
        m->sink, "<path d=\"M", fw_format_decimal(r.x).text, " ", fw_format_decimal(r.y).text, "l",
        fw_format_decimal(r.width).text, " ", fw_format_decimal(mark->drops[0]).text, "V",
        fw_format_decimal(r.y + r.height + mark->drops[1]).text, "L", fw_format_decimal(r.x).text,
        " ", fw_format_decimal(r.y + r.height).text, "z\"", NULL);
    write_colour(m, "fill", mark->colour);
    fw_sink_put(m->sink, "/>");
}

static void write_disc(const markup *m, const fw_mark *mark)
{
    double radius = mark->rect.width / 2;
    fw_sink_put(m->sink, "<circle");
    fw_xml_number(m->sink, "cx", mark->rect.x + radius);
    fw_xml_number(m->sink, "cy", mark->rect.y + radius);
    fw_xml_number(m->sink, "r", radius);
    write_colour(m, "fill", mark->colour);
    fw_sink_put(m->sink, "/>");
}

static void write_mark(const markup *m, const fw_mark *mark)
{
    if (mark->type == FW_MARK_HATCH) {
        write_hatch(m, mark);
    } else if (mark->type == FW_MARK_SLOPE) {
        write_slope(m, mark);
    } else if (mark->type == FW_MARK_DISC) {
        write_disc(m, mark);
    } else if (mark->type == FW_MARK_FILL) {
        open_filled_rect(m, mark->rect, mark->colour, mark->radius);
        fw_sink_put(m->sink, "/>");
    } else {
        write_dashes(m, mark);
    }
}

static void write_part(const markup *m, fw_part part, const char *name)
{
    inherited from = open_layer(m, name, m->scene->label_face.size, FW_INK);
    fw_sink_put(m->sink, part == FW_PART_PINS ? " pointer-events=\"none\">\n" : ">\n");
    for (unsigned i = 0; i < m->scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(m->scene->marks, fw_mark, i);
        if (mark->part == part) {
            write_mark(m, mark);
            fw_sink_put(m->sink, "\n");
        }
    }
    for (unsigned i = 0; i < m->scene->texts->len; i++) {
        const fw_text *text = &g_array_index(m->scene->texts, fw_text, i);
        if (text->part == part) {
            write_text(m, text, from, false);
            fw_sink_put(m->sink, "\n");
        }
    }
    fw_sink_put(m->sink, "</g>\n");
}

static void write_box(const markup *m, const fw_box *box, inherited from)
{
    const fw_extras *extras = box->extras ? box->extras : &(fw_extras){0};
    fw_sink_put(m->sink, extras->link ? "<a" : "<g");
    if (extras->link)
        fw_xml_attribute(m->sink, "xlink:href", extras->link);
    for (const char *const *pair = extras->attributes; pair && *pair; pair += 2)
        fw_xml_attribute(m->sink, pair[0], pair[1]);
    fw_sink_put(m->sink, "><title>");
    fw_xml_text(m->sink, box->tooltip);
    fw_sink_put(m->sink, "</title>");
    write_box_rect(m, box);
    if (box->label.text)
        write_text(m, &box->label, from, false);
    else
        fw_sink_put(m->sink, "<text></text>");
    fw_sink_put(m->sink, extras->link ? "</a>\n" : "</g>\n");
}

static void write_frames(const markup *m)
{
    inherited from = open_layer(m, "frames", m->scene->label_face.size, FW_INK);
    fw_sink_put(m->sink, ">\n");
    for (unsigned i = 0; i < m->scene->boxes->len; i++)
        write_box(m, &g_array_index(m->scene->boxes, fw_box, i), from);
    fw_sink_put(m->sink, "</g>\n");
}

static void write_shares(const markup *m)
{
    inherited from = open_layer(m, "shares", m->scene->share_face.size, FW_SHARE_INK);
    fw_sink_put(m->sink, " text-anchor=\"end\" pointer-events=\"none\">\n");
    for (unsigned i = 0; i < m->scene->boxes->len; i++) {
        const fw_text *share = &g_array_index(m->scene->boxes, fw_box, i).share;
        if (share->text) {
            write_text(m, share, from, true);
            fw_sink_put(m->sink, "\n");
        }
    }
    fw_sink_put(m->sink, "</g>\n");
}

void fw_markup_describe(const fw_scene *scene, fw_sink *sink)
{
    /* Not a <title>, which scripts would take for a frame's, and browsers show as a tooltip. */
    fw_xml_attribute(sink, "role", "img");
    bool has_title = *scene->title || !scene->graph;
    fw_xml_attribute(sink, "aria-label",
                     has_title ? scene->title : scene->graph->settings.view->title);
    fw_sink_put(sink, ">\n<desc>");
    fw_xml_text(sink, scene->description);
    fw_sink_put(sink, "</desc>\n");
}

static void write_font_family(const markup *m)
{
    /* Where the embedded font is ignored, the next two are narrow enough for labels to fit. */
    const char *family =
        m->scene->settings.font_family ? m->scene->settings.font_family : FW_FONT_FAMILY;
    const char *quote = fw_font_is_generic(family) ? "" : "'";
    g_autofree char *plain = g_strdelimit(fw_printable(family), "'\\", ' ');
    g_autofree char *list =
        g_strconcat(quote, plain, quote, ",Arial,'Liberation Sans',sans-serif", NULL);
    fw_xml_attribute(m->sink, "font-family", list);
}

static void open_document(const markup *m, const fw_markup_style *style)
{
    const fw_scene *scene = m->scene;
    fw_sink_put(m->sink, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    if (!scene->graph || scene->graph->style.extras)
        fw_xml_attribute(m->sink, "xmlns:xlink", "http://www.w3.org/1999/xlink");
    fw_xml_number(m->sink, "width", scene->width);
    fw_xml_number(m->sink, "height", scene->height);
    fw_sink_printf(m->sink, " viewBox=\"0 0 %s %s\"", fw_format_decimal(scene->width).text,
                   fw_format_decimal(scene->height).text);
    fw_xml_attribute(m->sink, "class", style->name);
    write_font_family(m);
    /* Inside a page, these would be inherited, and labels would no longer fit. */
    fw_sink_put(m->sink,
                " font-weight=\"400\" font-style=\"normal\" letter-spacing=\"0\" "
                "word-spacing=\"0\" direction=\"ltr\" text-rendering=\"geometricPrecision\"");
    fw_markup_describe(scene, m->sink);
    if (scene->notes) {
        g_autofree char *notes = g_strconcat("NOTES: ", scene->notes, NULL);
        fw_xml_comment(m->sink, notes);
    }
}

static void write_background(const markup *m, const char *gradient)
{
    const fw_scene *scene = m->scene;
    if (fw_scene_has_gradient(scene)) {
        fw_sink_join(m->sink, "<linearGradient id=\"", gradient, "\" x2=\"0\" y2=\"1\"><stop",
                     NULL);
        write_colour(m, "stop-color", scene->background[0]);
        fw_sink_put(m->sink, "/><stop offset=\"1\"");
        write_colour(m, "stop-color", scene->background[1]);
        fw_sink_put(m->sink, "/></linearGradient>\n");
    }
    open_rect(m, (fw_rect){0, 0, scene->width, scene->height});
    if (scene->is_transparent)
        fw_xml_attribute(m->sink, "fill", "none");
    else if (fw_scene_has_gradient(scene))
        fw_sink_join(m->sink, " fill=\"url(#", gradient, ")\"", NULL);
    else
        write_colour(m, "fill", scene->background[0]);
    fw_sink_put(m->sink, "/>\n");
}

void fw_markup_picture(const fw_scene *scene, bool needs_whole_font, fw_sink *sink)
{
    markup m = {scene, sink};
    g_auto(fw_markup_style) style = fw_markup_style_of(scene, needs_whole_font);
    open_document(&m, &style);
    fw_markup_style_write(&style, sink);
    write_background(&m, style.name);
    write_part(&m, FW_PART_HEADER, "header");
    write_part(&m, FW_PART_GRAPH, "remarks");
    write_frames(&m);
    write_shares(&m);
    write_part(&m, FW_PART_PINS, "pins");
    write_part(&m, FW_PART_FOOTER, "footer");
}
