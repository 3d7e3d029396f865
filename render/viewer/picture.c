/* SVG and HTML carry the viewer, and each is a whole picture without it. */
#include "viewer/picture.h"

#include "backend/backend.h"
#include "backend/markup.h"
#include "backend/xml.h"
#include "base/error.h"
#include "base/json_writer.h"
#include "layout/fitting.h"
#include "layout/view.h"
#include "viewer/data.h"

#include "viewer_files.h"

static void write_slice(fw_sink *sink, fw_slice text)
{
    fw_sink_write(sink, text.data, text.size);
}

static void write_data(fw_sink *sink, const fw_viewer_data *data)
{
    fw_sink_put(sink, "<script type=\"application/json\" class=\"fw-data\">");
    fw_json_add_value(&(fw_json_writer){sink, JSON_COMPACT, .is_in_markup = true}, NULL,
                      data->json);
    fw_sink_put(sink, "</script>\n");
}

static bool has_viewer(const fw_scene *scene)
{
    return !scene->settings.no_script && scene->graph->settings.view->has_viewer;
}

void fw_write_inline_picture(const fw_scene *scene, fw_sink *sink)
{
    g_auto(fw_viewer_data) data = {0};
    if (has_viewer(scene) && !scene->settings.is_still)
        data = fw_viewer_data_for_svg(scene);

    fw_markup_picture(scene, data.needs_whole_font, sink);
    if (data.json) {
        fw_sink_put(sink, "<style>");
        write_slice(sink, FW_SLICE_OF_ARRAY(toolbar_css));
        fw_sink_put(sink, "</style>\n");
        write_data(sink, &data);
        fw_sink_put(sink, "<script><![CDATA[\n");
        write_slice(sink, scene->graph->chart  ? FW_SLICE_OF_ARRAY(svg_chart_js)
                          : scene->graph->diff ? FW_SLICE_OF_ARRAY(svg_diff_js)
                                               : FW_SLICE_OF_ARRAY(svg_js));
        fw_sink_put(sink, "]]></script>\n");
    }
    fw_sink_put(sink, "</svg>\n");
}

static bool write_svg(const fw_scene *scene, fw_sink *sink, G_GNUC_UNUSED fw_error **error)
{
    fw_sink_put(sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    fw_write_inline_picture(scene, sink);
    return true;
}

typedef struct page {
    const fw_scene *scene;
    const fw_viewer_data *data;
    fw_surroundings around;
} page;

static void fill_in(fw_slice slot, const page *p, fw_sink *sink)
{
    if (fw_slice_is(slot, "title")) {
        fw_xml_text(sink, p->around.title ? p->around.title : p->scene->title);
    } else if (fw_slice_is(slot, "theme")) {
        fw_sink_put(sink, fw_viewer_theme(p->scene->settings.theme));
    } else if (fw_slice_is(slot, "style")) {
        write_slice(sink, FW_SLICE_OF_ARRAY(toolbar_css));
        write_slice(sink, p->data ? FW_SLICE_OF_ARRAY(page_css) : fw_slice_of(""));
        write_slice(sink, p->around.title ? FW_SLICE_OF_ARRAY(prose_css) : fw_slice_of(""));
    } else if (fw_slice_is(slot, "above") && p->around.write_above) {
        p->around.write_above(p->around.closure, sink);
    } else if (fw_slice_is(slot, "below") && p->around.write_below) {
        p->around.write_below(p->around.closure, sink);
    } else if (fw_slice_is(slot, "picture") && p->data) {
        fw_markup_picture(p->scene, p->data->needs_whole_font, sink);
        fw_sink_put(sink, "</svg>");
    } else if (fw_slice_is(slot, "script") && p->data && p->data->json) {
        write_data(sink, p->data);
        fw_sink_put(sink, "<script>\n");
        write_slice(sink, FW_SLICE_OF_ARRAY(page_js));
        fw_sink_put(sink, "</script>");
    }
}

static void write_template(fw_slice rest, const page *p, fw_sink *sink)
{
    for (const char *open; (open = fw_slice_find(rest, "{{"));) {
        write_slice(sink, fw_slice_between(rest.data, open));
        rest = fw_slice_between(open + strlen("{{"), fw_slice_end(rest));
        fw_slice slot = fw_slice_between(rest.data, fw_slice_find(rest, "}}"));
        fill_in(slot, p, sink);
        rest = fw_slice_from(rest, slot.size + strlen("}}"));
    }
    write_slice(sink, rest);
}

void fw_open_plain_page(const fw_scene *like, fw_sink *sink)
{
    fw_slice all = FW_SLICE_OF_ARRAY(page_html);
    write_template(fw_slice_between(all.data, fw_slice_find(all, "{{above}}")),
                   &(page){like, .around.title = like->title}, sink);
}

static bool write_page(const fw_scene *scene, fw_surroundings around, fw_sink *sink,
                       fw_error **error)
{
    g_auto(fw_viewer_data) data = {0};
    if (scene->graph->chart && scene->graph->settings.reverse)
        return fw_fail(error, FW_ERROR_USAGE,
                       "HTML has the other views too, which a reversed chart would turn over; "
                       "write SVG, or leave out --reverse");
    if (has_viewer(scene) && !fw_viewer_data_for_page(scene, &data, error))
        return false;
    write_template(FW_SLICE_OF_ARRAY(page_html), &(page){scene, &data, around}, sink);
    return true;
}

/* The viewer fills its window, and has no use for what was folded or cut to meet a size. */
bool fw_write_viewer_page(const fw_scene *scene, fw_surroundings around, fw_sink *sink,
                          fw_error **error)
{
    if (!scene->settings.is_still || scene->settings.no_script)
        return write_page(scene, around, sink, error);
    fw_page_settings settings = scene->given;
    settings.size = (fw_size){0};
    settings.preset = FW_PRESET_NONE;
    g_autoptr(fw_scene) unbound = fw_picture_new(scene->graph, &settings, error);
    return unbound && write_page(unbound, around, sink, error);
}

static bool write_html(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    return fw_write_viewer_page(scene, (fw_surroundings){0}, sink, error);
}

static bool count_bytes(void *count, G_GNUC_UNUSED const void *data, size_t size)
{
    *(size_t *)count += size;
    return true;
}

static size_t measure_svg(const fw_scene *scene)
{
    size_t count = 0;
    fw_sink sink = fw_sink_open(count_bytes, &count);
    write_svg(scene, &sink, NULL);
    fw_sink_finish(&sink, NULL);
    return count;
}

fw_scene *fw_picture_new(const fw_graph *graph, const fw_page_settings *settings, fw_error **error)
{
    return fw_lay_out(graph, settings, measure_svg, error);
}

bool fw_picture_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                      void *closure, fw_error **error)
{
    fw_backend_fn *const writers[] = {
        [FW_OUTPUT_SVG] = scene->settings.static_svg ? fw_write_static_svg : write_svg,
        [FW_OUTPUT_HTML] = write_html,
        [FW_OUTPUT_PNG] = fw_write_png,
        [FW_OUTPUT_PDF] = fw_write_pdf,
    };
    if (format >= G_N_ELEMENTS(writers) || !writers[format])
        return fw_fail(error, FW_ERROR_USAGE, "a picture is written as SVG, HTML, PNG or PDF");

    fw_sink sink = fw_sink_open(write, closure);
    bool drawn = writers[format](scene, &sink, error);
    return fw_sink_finish(&sink, error) && drawn;
}
