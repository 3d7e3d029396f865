/* own_page PROFILE OUTPUT.pdf: puts a graph on an A4 page that the program draws with Cairo. */
#include <flamewright.h>

#include <cairo-pdf.h>
#include <stdio.h>

/* In points. A scene's pixel is 0.75 pt, so the graph is 660 px wide between the margins. */
enum {
    PAGE_WIDTH = 595,
    PAGE_HEIGHT = 842,
    MARGIN = 50,
};

static fw_scene *lay_out(const char *path, fw_error **error)
{
    fw_options *options = fw_options_new();
    fw_profile *profile = fw_profile_new();
    bool is_read = fw_options_set(options, "size", "660x480", error) &&
                   fw_options_set(options, "bare", NULL, error) &&
                   fw_profile_read_file(profile, path, options, error);
    fw_scene *scene = is_read ? fw_scene_new(profile, options, error) : NULL;
    fw_profile_free(profile);
    fw_options_free(options);
    return scene;
}

static cairo_status_t write_page(const fw_scene *scene, const char *path)
{
    cairo_surface_t *page = cairo_pdf_surface_create(path, PAGE_WIDTH, PAGE_HEIGHT);
    cairo_t *cr = cairo_create(page);
    cairo_set_font_size(cr, 20);
    cairo_move_to(cr, MARGIN, MARGIN + 20);
    cairo_show_text(cr, "Where the time went");

    cairo_translate(cr, MARGIN, MARGIN + 40);
    cairo_scale(cr, 0.75, 0.75);
    fw_scene_draw(scene, cr);

    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(page);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(page);
    cairo_surface_destroy(page);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: own_page PROFILE OUTPUT.pdf\n", stderr);
        return 2;
    }

    fw_error *error = NULL;
    fw_scene *scene = lay_out(argv[1], &error);
    if (!scene) {
        fprintf(stderr, "error: %s\n", fw_error_get_message(error));
        fw_error_free(error);
        return 1;
    }

    cairo_status_t status = write_page(scene, argv[2]);
    fw_scene_free(scene);
    if (status != CAIRO_STATUS_SUCCESS)
        fprintf(stderr, "error: %s: %s\n", argv[2], cairo_status_to_string(status));
    return status != CAIRO_STATUS_SUCCESS;
}
