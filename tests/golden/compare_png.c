/*
 * compare-png EXPECTED ACTUAL DIFFERENCE
 *
 * Exits with 0 if no channel of any pixel differs by more than the tolerance. Otherwise writes the
 * expected image, faded, with the differing pixels in red. There is no allowance for a share of
 * outliers: one wrong letter changes only a few dozen pixels.
 */
#include <cairo.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TOLERANCE = 2
};

static uint32_t *pixel_at(cairo_surface_t *image, int x, int y)
{
    size_t offset = (size_t)y * cairo_image_surface_get_stride(image);
    return (uint32_t *)(cairo_image_surface_get_data(image) + offset) + x;
}

static bool differ(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > TOLERANCE)
            return true;
    return false;
}

/* Turns `expected` into the picture of the difference. */
static long mark_differences(cairo_surface_t *expected, cairo_surface_t *actual)
{
    long count = 0;
    cairo_surface_flush(expected);
    for (int y = 0; y < cairo_image_surface_get_height(expected); y++) {
        for (int x = 0; x < cairo_image_surface_get_width(expected); x++) {
            uint32_t *pixel = pixel_at(expected, x, y);
            bool is_wrong = x >= cairo_image_surface_get_width(actual) ||
                            y >= cairo_image_surface_get_height(actual) ||
                            differ(*pixel, *pixel_at(actual, x, y));
            *pixel = is_wrong ? 0xffff0000 : 0xffc0c0c0 | *pixel >> 2;
            count += is_wrong;
        }
    }
    cairo_surface_mark_dirty(expected);
    return count;
}

static long area(cairo_surface_t *image)
{
    return (long)cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    cairo_surface_t *expected = cairo_image_surface_create_from_png(argv[1]);
    cairo_surface_t *actual = cairo_image_surface_create_from_png(argv[2]);

    int status = 1;
    if (cairo_surface_status(expected) || cairo_surface_status(actual)) {
        puts("an image cannot be read");
    } else {
        long count = mark_differences(expected, actual);
        status = count > 0 || area(expected) != area(actual);
        printf("%ld pixels differ%s\n", count,
               area(expected) != area(actual) ? ", and the size" : "");
        if (status)
            cairo_surface_write_to_png(expected, argv[3]);
    }
    cairo_surface_destroy(expected);
    cairo_surface_destroy(actual);
    return status;
}
