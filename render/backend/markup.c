/*
 * The default SVG. Frames are a flat list under #frames, each a title, a rect and a text on one
 * line, because that is what scripts written for flamegraph.pl look for.
 */
#include "backend/markup.h"

#include "backend/markup_style.h"
#include "backend/xml.h"
#include "base/units.h"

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
    fw_xml_colour(m->sink, name, fw_colour_in(colour, m->scene->theme));
}

static void write_rect(const markup *m, fw_rect rect, fw_colour fill, double radius)
{
    /* Both edges are rounded, not the width, so that a child never pokes out of its parent. */
    double left = round(rect.x * 100) / 100;
    fw_sink_put(m->sink, "<rect");
    fw_xml_number(m->sink, "x", left);
    fw_xml_number(m->sink, "y", rect.y);
    fw_xml_number(m->sink, "width", round((rect.x + rect.width) * 100) / 100 - left);
    fw_xml_number(m->sink, "height", rect.height);
    write_colour(m, "fill", fill);
    if (radius > 0)
        fw_xml_number(m->sink, "rx", radius);
    fw_sink_put(m->sink, "/>");
}

static void write_text(const markup *m, const fw_text *text, inherited from, bool ends_at_right)
{
    fw_sink *sink = m->sink;
    fw_sink_put(sink, "<text");
    if (text->id)
        fw_xml_attribute(sink, "id", text->id);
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

/* Leaves the tag open for more attributes. */
static inherited open_layer(const markup *m, const char *id, double size, fw_colour ink)
{
    fw_sink_put(m->sink, "<g");
    fw_xml_attribute(m->sink, "id", id);
    fw_xml_number(m->sink, "font-size", size);
    write_colour(m, "fill", ink);
    return (inherited){size, ink};
}

static void write_mark(const markup *m, const fw_mark *mark)
{
    fw_rect rect = mark->rect;
    if (mark->type == FW_MARK_SWATCH) {
        write_rect(m, rect, mark->colour, FW_SWATCH_RADIUS);
        return;
    }
    fw_sink_put(m->sink, "<line class=\"cut\"");
    fw_xml_number(m->sink, "x1", rect.x);
    fw_xml_number(m->sink, "x2", rect.x + rect.width);
    fw_xml_number(m->sink, "y1", rect.y + rect.height / 2);
    fw_xml_number(m->sink, "y2", rect.y + rect.height / 2);
    write_colour(m, "stroke", mark->colour);
    fw_xml_number(m->sink, "stroke-width", rect.height);
    fw_xml_number(m->sink, "stroke-dasharray", FW_DASH);
    fw_sink_put(m->sink, "/>");
}

static void write_part(const markup *m, fw_part part, const char *id)
{
    inherited from = open_layer(m, id, m->scene->label_face.size, FW_INK);
    fw_sink_put(m->sink, ">\n");
    for (unsigned i = 0; i < m->scene->texts->len; i++) {
        const fw_text *text = &g_array_index(m->scene->texts, fw_text, i);
        if (text->part == part) {
            write_text(m, text, from, false);
            fw_sink_put(m->sink, "\n");
        }
    }
    for (unsigned i = 0; i < m->scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(m->scene->marks, fw_mark, i);
        if (part == (mark->type == FW_MARK_SWATCH ? FW_PART_HEADER : FW_PART_GRAPH)) {
            write_mark(m, mark);
            fw_sink_put(m->sink, "\n");
        }
    }
    fw_sink_put(m->sink, "</g>\n");
}

static void write_frames(const markup *m)
{
    inherited from = open_layer(m, "frames", m->scene->label_face.size, FW_INK);
    fw_sink_put(m->sink, ">\n");
    for (unsigned i = 0; i < m->scene->boxes->len; i++) {
        const fw_box *box = &g_array_index(m->scene->boxes, fw_box, i);
        fw_sink_put(m->sink, "<g><title>");
        fw_xml_text(m->sink, box->tooltip);
        fw_sink_put(m->sink, "</title>");
        write_rect(m, box->rect, box->fill, box->radius);
        if (box->label.text)
            write_text(m, &box->label, from, false);
        else
            fw_sink_put(m->sink, "<text></text>");
        fw_sink_put(m->sink, "</g>\n");
    }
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

static void open_document(const markup *m)
{
    const fw_scene *scene = m->scene;
    fw_sink_put(m->sink, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    fw_xml_number(m->sink, "width", scene->width);
    fw_xml_number(m->sink, "height", scene->height);
    fw_sink_printf(m->sink, " viewBox=\"0 0 %s %s\"", fw_format_decimal(scene->width).text,
                   fw_format_decimal(scene->height).text);
    if (scene->theme == FW_THEME_AUTO)
        fw_xml_attribute(m->sink, "class", FW_AUTO_THEME_CLASS);
    /* Where the embedded font is ignored, these two are narrow enough for labels to stay inside. */
    fw_xml_attribute(m->sink, "font-family",
                     "'" FW_FONT_FAMILY "',Arial,'Liberation Sans',sans-serif");
    fw_sink_put(m->sink, " text-rendering=\"geometricPrecision\">\n");
    if (scene->notes) {
        g_autofree char *notes = g_strconcat("NOTES: ", scene->notes, NULL);
        fw_xml_comment(m->sink, notes);
    }
}

void fw_markup_picture(const fw_scene *scene, bool needs_whole_font, fw_sink *sink)
{
    markup m = {scene, sink};
    open_document(&m);
    fw_write_markup_style(scene, needs_whole_font, sink);
    write_rect(&m, (fw_rect){0, 0, scene->width, scene->height}, FW_BACKGROUND, 0);
    fw_sink_put(sink, "\n");
    write_part(&m, FW_PART_HEADER, "header");
    write_frames(&m);
    write_shares(&m);
    write_part(&m, FW_PART_GRAPH, "remarks");
    write_part(&m, FW_PART_FOOTER, "footer");
}
