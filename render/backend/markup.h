/* The parts of the default SVG, which HTML wraps too. */
#pragma once

#include "base/sink.h"
#include "layout/scene.h"

/*
 * The whole picture, with its <svg> element left open for a script. `needs_whole_font` is for a
 * script that will draw names that the scene does not.
 */
void fw_markup_picture(const fw_scene *scene, bool needs_whole_font, fw_sink *sink);

/* Ends an open <svg> tag with the picture's accessible name, and adds its description. */
void fw_markup_describe(const fw_scene *scene, fw_sink *sink);
