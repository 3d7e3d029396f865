/* The call tree, hanging from the top. */
#include "layout/views/common.h"

static void lay_out(fw_page *page)
{
    fw_lay_out_tree(page, false);
}

const fw_view fw_view_icicle = {"icicle", "Icicle Graph", .has_viewer = true, .lay_out = lay_out};
