/* Makes the frames of a diff's two sides meet, though they come from other builds or profilers. */
#pragma once

#include "transform/edit.h"
#include "transform/settings.h"

/* The edit has its other side. */
bool fw_match_sides(fw_edit *edit, const fw_select_settings *settings, fw_error **error);
