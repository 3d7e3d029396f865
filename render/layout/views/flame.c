/* The call tree, growing upwards. */
#include "layout/views/common.h"

static void lay_out(fw_page *page)
{
    fw_lay_out_tree(page, true);
}

const fw_view fw_view_flame = {"flame", "Flame Graph", .has_viewer = true, .lay_out = lay_out};
