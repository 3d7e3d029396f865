/* Lines of source as frames of their own, or joined into their functions. */
#pragma once

#include "transform/edit.h"
#include "transform/settings.h"

#define FW_NO_LINES                                                                                \
    "this profile has no lines; the manual's source.md says which do. With perf, build with -g "   \
    "and add `-F +srcline` to `perf script`"

/* Whether any frame has a sampled line, if only in its name. */
bool fw_profile_has_lines(const fw_profile *profile);

/* Makes "parse (codec.py:12)" the function "parse" at a line, where the settings call for it. */
void fw_take_lines_from_names(fw_edit *edit, const fw_select_settings *settings);

/* For FW_LINES_APART. The second follows the filters, whose patterns are for functions. */
void fw_set_lines_apart(fw_edit *edit, const fw_select_settings *settings);
void fw_name_lines(fw_edit *edit);
