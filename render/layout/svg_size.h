/* The size of what backend/markup.c will write, known without writing it. */
#pragma once

#include "layout/scene.h"

/* No less than the scene takes as an SVG without a script. */
double fw_most_svg_bytes(const fw_scene *scene);
