/*
 * Cairo, Pango and libpng, each loaded at its first use. With all that they bring in, they take
 * longer to load than a small profile takes to become SVG, which needs none of them.
 *
 * Their functions keep their names, and may be called once the library is loaded.
 */
#pragma once

#include "flamewright.h"

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <png.h>

#include "graphics/redirects.h"

/* Each stays loaded. The last two load Cairo as well. */
bool fw_load_cairo(fw_error **error);
bool fw_load_png(fw_error **error);
bool fw_load_pango(fw_error **error);
