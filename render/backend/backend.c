#include "backend/backend.h"

#include "base/error.h"

static fw_backend_fn *backend_for(const fw_scene *scene, fw_output_format format)
{
    switch (format) {
    case FW_OUTPUT_SVG:
        return scene->static_svg ? fw_write_static_svg : fw_write_svg;
    case FW_OUTPUT_HTML:
        return fw_write_html;
    case FW_OUTPUT_PNG:
        return fw_write_png;
    case FW_OUTPUT_PDF:
        return fw_write_pdf;
    default:
        return NULL;
    }
}

bool fw_scene_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                    void *closure, fw_error **error)
{
    fw_backend_fn *backend = backend_for(scene, format);
    if (!backend)
        return fw_fail(error, FW_ERROR_USAGE, "a picture is written as SVG, HTML, PNG or PDF");

    fw_sink sink = fw_sink_open(write, closure);
    bool drawn = backend(scene, &sink, error);
    return fw_sink_finish(&sink, error) && drawn;
}

bool fw_scene_write_file(const fw_scene *scene, fw_output_format format, const char *path,
                         fw_error **error)
{
    fw_file *file = fw_file_new(path, error);
    bool ok = file && fw_scene_write(scene, format, fw_file_write, file, error) &&
              fw_files_save(&file, 1, error);
    fw_file_free(file);
    return ok;
}
