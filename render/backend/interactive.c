/* The two documents that carry the viewer: SVG and HTML. Each is a whole picture without it. */
#include "backend/backend.h"
#include "backend/markup.h"
#include "backend/xml.h"
#include "base/error.h"
#include "viewer/data.h"

#include "viewer_files.h"

static void write_slice(fw_sink *sink, fw_slice text)
{
    fw_sink_write(sink, text.data, text.size);
}

/* These three can occur only in strings, and as escapes mean nothing to an XML or HTML parser. */
static int pass_on_json(const char *data, size_t size, void *sink)
{
    const char *plain = data;
    for (const char *at = data; at < data + size; at++) {
        if (*at != '<' && *at != '>' && *at != '&')
            continue;
        fw_sink_write(sink, plain, (size_t)(at - plain));
        fw_sink_put(sink, *at == '<' ? "\\u003c" : *at == '>' ? "\\u003e" : "\\u0026");
        plain = at + 1;
    }
    return fw_sink_write(sink, plain, (size_t)(data + size - plain)) ? 0 : -1;
}

static void write_data(fw_sink *sink, const fw_viewer_data *data)
{
    fw_sink_put(sink, "<script type=\"application/json\" class=\"fw-data\">");
    json_dump_callback(data->json, pass_on_json, sink, JSON_COMPACT);
    fw_sink_put(sink, "</script>\n");
}

bool fw_write_svg(const fw_scene *scene, fw_sink *sink, G_GNUC_UNUSED fw_error **error)
{
    g_auto(fw_viewer_data) data = {0};
    if (!scene->subject->options->no_script && !scene->subject->medium.is_still)
        data = fw_viewer_data_for_svg(scene);

    fw_sink_put(sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    fw_markup_picture(scene, data.needs_whole_font, sink);
    if (data.json) {
        fw_sink_put(sink, "<style>");
        write_slice(sink, FW_SLICE_OF_ARRAY(toolbar_css));
        fw_sink_put(sink, "</style>\n");
        write_data(sink, &data);
        fw_sink_put(sink, "<script><![CDATA[\n");
        write_slice(sink, scene->subject->chart  ? FW_SLICE_OF_ARRAY(svg_chart_js)
                          : scene->subject->diff ? FW_SLICE_OF_ARRAY(svg_diff_js)
                                                 : FW_SLICE_OF_ARRAY(svg_js));
        fw_sink_put(sink, "]]></script>\n");
    }
    fw_sink_put(sink, "</svg>\n");
    return true;
}

static void fill_in(fw_slice slot, const fw_scene *scene, const fw_viewer_data *data, fw_sink *sink)
{
    if (fw_slice_is(slot, "title")) {
        fw_xml_text(sink, scene->title);
    } else if (fw_slice_is(slot, "theme")) {
        fw_sink_put(sink, fw_viewer_theme(scene->theme));
    } else if (fw_slice_is(slot, "style")) {
        write_slice(sink, FW_SLICE_OF_ARRAY(toolbar_css));
        write_slice(sink, FW_SLICE_OF_ARRAY(page_css));
    } else if (fw_slice_is(slot, "picture")) {
        fw_markup_picture(scene, data->needs_whole_font, sink);
        fw_sink_put(sink, "</svg>");
    } else if (fw_slice_is(slot, "script") && data->json) {
        write_data(sink, data);
        fw_sink_put(sink, "<script>\n");
        write_slice(sink, FW_SLICE_OF_ARRAY(page_js));
        fw_sink_put(sink, "</script>");
    }
}

static bool write_page(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    g_auto(fw_viewer_data) data = {0};
    if (scene->subject->chart && scene->subject->options->reverse)
        return fw_fail(error, FW_ERROR_USAGE,
                       "HTML has the other views too, which a reversed chart would turn over; "
                       "write SVG, or leave out --reverse");
    if (!scene->subject->options->no_script && !fw_viewer_data_for_page(scene, &data, error))
        return false;

    fw_slice rest = FW_SLICE_OF_ARRAY(page_html);
    for (const char *open; (open = fw_slice_find(rest, "{{"));) {
        write_slice(sink, fw_slice_between(rest.data, open));
        rest = fw_slice_between(open + strlen("{{"), fw_slice_end(rest));
        fw_slice slot = fw_slice_between(rest.data, fw_slice_find(rest, "}}"));
        fill_in(slot, scene, &data, sink);
        rest = fw_slice_from(rest, slot.size + strlen("}}"));
    }
    write_slice(sink, rest);
    return true;
}

/* The viewer fills its window, and has no use for what was folded or cut to meet a size. */
bool fw_write_html(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    const fw_subject *subject = scene->subject;
    if (!subject->medium.is_still || subject->options->no_script)
        return write_page(scene, sink, error);

    fw_options options = *subject->given;
    options.size = (fw_size){0};
    options.preset = FW_PRESET_NONE;
    options.on_message = NULL; /* all has been said once */
    g_autoptr(fw_scene) unbound = fw_scene_new(subject->original, &options, error);
    return unbound && write_page(unbound, sink, error);
}
