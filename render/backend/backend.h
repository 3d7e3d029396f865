/*
 * The backends: SVG markup, and PNG, PDF and static SVG through Cairo. Each draws a finished scene
 * into a sink, and neither measures nor decides.
 */
#pragma once

#include "base/sink.h"
#include "layout/scene.h"

/* A failure to write stays in the sink; any other is returned. */
typedef bool fw_backend_fn(const fw_scene *scene, fw_sink *sink, fw_error **error);

fw_backend_fn fw_write_static_svg;
fw_backend_fn fw_write_pdf;
fw_backend_fn fw_write_png;
