/* Laying out a graph, within any height or size in bytes that its settings ask for. */
#pragma once

#include "layout/scene.h"

/* The bytes that a scene takes as SVG. */
typedef size_t fw_measure_fn(const fw_scene *scene);

/* The scene borrows `graph`, and the strings of `settings`. */
fw_scene *fw_lay_out(const fw_graph *graph, const fw_page_settings *settings,
                     fw_measure_fn *measure, fw_error **error);
