#include "backend/backend.h"
#include "backend/paint.h"

#include <cairo-pdf.h>

#define POINTS_PER_PIXEL 0.75
#define LARGEST_PAGE 14400.0 /* points: what PDF viewers are required to take */

static cairo_status_t pass_on(void *sink, const unsigned char *data, unsigned size)
{
    fw_sink_write(sink, data, size);
    return CAIRO_STATUS_SUCCESS;
}

bool fw_write_pdf(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    double scale = MIN(POINTS_PER_PIXEL, LARGEST_PAGE / MAX(scene->width, scene->height));
    g_autoptr(cairo_surface_t) surface = cairo_pdf_surface_create_for_stream(
        pass_on, sink, scene->width * scale, scene->height * scale);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, scene->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT, scene->description);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Flamewright");
    /* Otherwise Cairo writes the time, and no two runs give the same bytes. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
    return fw_paint_surface(scene, surface, scale, error);
}
