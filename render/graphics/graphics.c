#include "graphics/graphics.h"

#include "base/loader.h"

struct fw_cairo_table fw_cairo;
struct fw_png_table fw_png;
struct fw_pango_table fw_pango;

bool fw_load_cairo(fw_error **error)
{
    static const char *const names[] = {FW_CAIRO_NAMES};
    static fw_library library = {"cairo", 2, FW_CAIRO_FOLDER, names, .table = &fw_cairo};
    return fw_library_load(&library, error);
}

bool fw_load_png(fw_error **error)
{
    static const char *const names[] = {FW_PNG_NAMES};
    static fw_library library = {"png16", 16, FW_PNG_FOLDER, names, .table = &fw_png};
    return fw_load_cairo(error) && fw_library_load(&library, error);
}

bool fw_load_pango(fw_error **error)
{
    static const char *const names[] = {FW_PANGO_NAMES};
    static fw_library library = {"pangocairo-1.0", 0, FW_PANGO_FOLDER, names, .table = &fw_pango};
    return fw_load_cairo(error) && fw_library_load(&library, error);
}
