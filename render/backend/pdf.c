#include "backend/pdf.h"

#include "backend/backend.h"
#include "backend/paint.h"
#include "graphics/graphics.h"

#define POINTS_PER_PIXEL 0.75
#define LARGEST_PAGE 14400.0 /* points: what PDF viewers are required to take */

struct fw_pdf {
    cairo_surface_t *surface;
    cairo_t *cr;
    fw_lettering *lettering; /* one for all scenes, so that each font is embedded once */
    double scale;
    int page; /* from 1 */
};

static cairo_status_t pass_on(void *sink, const unsigned char *data, unsigned size)
{
    fw_sink_write(sink, data, size);
    return CAIRO_STATUS_SUCCESS;
}

fw_pdf *fw_pdf_open(const fw_scene *model, fw_sink *sink)
{
    double scale = MIN(POINTS_PER_PIXEL, LARGEST_PAGE / MAX(model->width, model->height));
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        pass_on, sink, model->width * scale, model->height * scale);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, model->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT, model->description);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Flamewright");
    /* Otherwise Cairo writes the time, and no two runs give the same bytes. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");

    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    fw_pdf *pdf = g_new(fw_pdf, 1);
    *pdf = (fw_pdf){surface, cr, fw_lettering_new(cr, 0, model->settings.font_family), scale, 1};
    return pdf;
}

void fw_pdf_draw(fw_pdf *pdf, const fw_scene *scene, double x, double y)
{
    cairo_save(pdf->cr);
    cairo_translate(pdf->cr, x, y);
    fw_paint_scene(scene, pdf->cr, 0, pdf->lettering);
    cairo_restore(pdf->cr);
}

void fw_pdf_turn_page(fw_pdf *pdf)
{
    cairo_show_page(pdf->cr);
    pdf->page++;
}

int fw_pdf_bookmark(fw_pdf *pdf, int parent, const char *name, double y)
{
    g_autofree char *place =
        g_strdup_printf("page=%d pos=[0 %d]", pdf->page, (int)(y * pdf->scale));
    return cairo_pdf_surface_add_outline(pdf->surface, parent, name, place,
                                         CAIRO_PDF_OUTLINE_FLAG_OPEN);
}

bool fw_pdf_close(fw_pdf *pdf, fw_error **error)
{
    fw_lettering_free(pdf->lettering);
    bool ok = fw_paint_finish(pdf->cr, pdf->surface, error);
    cairo_surface_destroy(pdf->surface);
    g_free(pdf);
    return ok;
}

bool fw_write_pdf(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    if (!fw_load_cairo(error))
        return false;
    fw_pdf *pdf = fw_pdf_open(scene, sink);
    fw_pdf_draw(pdf, scene, 0, 0);
    return fw_pdf_close(pdf, error);
}
