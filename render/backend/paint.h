/* A scene on a cairo_t: the one drawing routine behind PNG, PDF and static SVG. */
#pragma once

#include "backend/lettering.h"

/*
 * Draws the scene at `scale` and finishes the surface's page. On an image surface, edges are moved
 * to whole pixels so that they are sharp.
 */
bool fw_paint_surface(const fw_scene *scene, cairo_surface_t *surface, double scale,
                      fw_error **error);

/*
 * Its two steps, for a surface that takes several scenes. `pixel_scale` is that which `lettering`
 * was made with. The second destroys `cr`.
 */
void fw_paint_scene(const fw_scene *scene, cairo_t *cr, double pixel_scale,
                    fw_lettering *lettering);
bool fw_paint_finish(cairo_t *cr, cairo_surface_t *surface, fw_error **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
