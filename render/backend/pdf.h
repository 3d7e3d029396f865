/* A PDF file, written a page at a time from scenes. Sizes and places are in a scene's pixels. */
#pragma once

#include "base/sink.h"
#include "layout/scene.h"

typedef struct fw_pdf fw_pdf;

/* `model` gives the size of every page, the font, the title and the description. */
fw_pdf *fw_pdf_open(const fw_scene *model, fw_sink *sink);

/* With its top left corner at (x, y). */
void fw_pdf_draw(fw_pdf *pdf, const fw_scene *scene, double x, double y);
void fw_pdf_turn_page(fw_pdf *pdf);

/* Marks a place on this page. `parent` is what an earlier call returned, or 0. */
int fw_pdf_bookmark(fw_pdf *pdf, int parent, const char *name, double y);

/* Ends the last page, and frees `pdf`. */
bool fw_pdf_close(fw_pdf *pdf, fw_error **error);
