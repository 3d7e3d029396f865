/*
 * PNG through libpng, not Cairo's writer: on flat colour, no filter and the lightest compression
 * are several times as fast.
 */
#include "backend/backend.h"
#include "backend/paint.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/units.h"
#include "graphics/graphics.h"

#include <math.h>

#define PIXELS_PER_METRE (96 / 0.0254)

static void pass_on(png_structp png, png_bytep data, size_t size)
{
    fw_sink_write(png_get_io_ptr(png), data, size);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png)
{
}

/* libpng's own handlers would print. */
static void say_nothing(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message)
{
}

static void give_up(png_structp png, G_GNUC_UNUSED png_const_charp message)
{
    png_longjmp(png, 1);
}

/* Cairo keeps colours multiplied by their alpha, and PNG does not. */
static uint32_t divide_by_alpha(uint32_t pixel)
{
    uint32_t alpha = pixel >> 24;
    if (alpha == 0 || alpha == 0xff)
        return pixel;
    uint32_t straight = alpha << 24;
    for (unsigned shift = 0; shift < 24; shift += 8)
        straight |= ((pixel >> shift & 0xff) * 0xff + alpha / 2) / alpha << shift;
    return straight;
}

/* From Cairo's 0xAARRGGBB to RGB or RGBA, in place and in one pass, where libpng makes two. */
static void pack_row(unsigned char *row, size_t width, bool has_alpha)
{
    unsigned char *packed = row;
    for (size_t x = 0; x < width; x++, packed += has_alpha ? 4 : 3) {
        uint32_t pixel = 0;
        memcpy(&pixel, row + x * sizeof pixel, sizeof pixel);
        if (has_alpha)
            pixel = divide_by_alpha(pixel);
        uint32_t rgba = GUINT32_TO_BE(pixel << 8 | pixel >> 24);
        memcpy(packed, &rgba, sizeof rgba);
    }
}

static void write_image(png_structp png, png_infop info, cairo_surface_t *surface, double scale)
{
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    bool has_alpha = cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32;
    png_uint_32 resolution = (png_uint_32)lround(PIXELS_PER_METRE * scale);
    png_set_IHDR(png, info, width, height, 8,
                 has_alpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, resolution, resolution, PNG_RESOLUTION_METER);
    /* By this the command knows a file that it may replace. */
    png_text software = {PNG_TEXT_COMPRESSION_NONE, .key = "Software", .text = "Flamewright"};
    png_set_text(png, info, &software, 1);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    png_set_compression_mem_level(png, 7); /* half the hash table to slide, at no cost in size */
    png_write_info(png, info);

    unsigned char *row = cairo_image_surface_get_data(surface);
    for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride(surface)) {
        pack_row(row, (size_t)width, has_alpha);
        png_write_row(png, row);
    }
    png_write_end(png, info);
}

static bool try_to_write(png_structp png, png_infop info, cairo_surface_t *surface, double scale)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(png, info, surface, scale);
    return true;
}

static bool encode(cairo_surface_t *surface, double scale, fw_sink *sink)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, say_nothing);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, sink, pass_on, flush_nothing);
    bool ok = info && try_to_write(png, info, surface, scale);
    png_destroy_write_struct(&png, &info);
    return ok;
}

bool fw_write_png(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    double scale = scene->settings.scale;
    double width = round(scene->width * scale);
    double height = MAX(round(scene->height * scale), 1);
    if (MAX(width, height) > FW_MAX_PNG_SIDE || width * height > FW_MAX_PNG_PIXELS)
        return fw_fail(error, FW_ERROR_OUTPUT,
                       "a PNG of %s x %s px is past the limit of 32,767 px a side and 256 million "
                       "pixels; lower --scale or %s, or write SVG",
                       fw_format_count(width).text, fw_format_count(height).text,
                       width > height ? "--width" : "--max-depth");

    if (!fw_load_png(error))
        return false;
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(
        scene->is_transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, (int)width, (int)height);
    if (!fw_paint_surface(scene, surface, scale, error))
        return false;
    return encode(surface, scale, sink) ||
           fw_fail(error, FW_ERROR_OUTPUT, "cannot encode the PNG; is memory short?");
}
