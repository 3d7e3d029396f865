/*
 * Whole pictures. This folder stands above layout and the backends: it puts the interactive viewer
 * into SVG and HTML, and sends the other formats straight to their backend.
 */
#pragma once

#include "layout/scene.h"

/* As fw_lay_out(), with the SVG backend to count bytes. */
fw_scene *fw_picture_new(const fw_graph *graph, const fw_page_settings *settings, fw_error **error);

/* As fw_scene_write(). */
bool fw_picture_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                      void *closure, fw_error **error);
