/*
 * Whole pictures. This folder stands above layout and the backends: it puts the interactive viewer
 * into SVG and HTML, and sends the other formats straight to their backend.
 */
#pragma once

#include "base/sink.h"
#include "layout/scene.h"

/* As fw_lay_out(), with the SVG backend to count bytes. */
fw_scene *fw_picture_new(const fw_graph *graph, const fw_page_settings *settings, fw_error **error);

/* As fw_scene_write(). */
bool fw_picture_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                      void *closure, fw_error **error);

/* What a page has besides the viewer: HTML that is styled by prose.css. Zeroed, it has nothing. */
typedef struct fw_surroundings {
    const char *title;
    void (*write_above)(const void *closure, fw_sink *sink);
    void (*write_below)(const void *closure, fw_sink *sink);
    const void *closure;
} fw_surroundings;

bool fw_write_viewer_page(const fw_scene *scene, fw_surroundings around, fw_sink *sink,
                          fw_error **error);

/* Starts a page without the viewer, up to its <body>. It takes the scene's title and theme. */
void fw_open_plain_page(const fw_scene *like, fw_sink *sink);

/* An <svg> element, with its own zoom and search unless its settings forbid that. */
void fw_write_inline_picture(const fw_scene *scene, fw_sink *sink);
