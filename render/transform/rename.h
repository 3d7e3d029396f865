#pragma once

#include "base/pattern.h"
#include "transform/edit.h"

/*
 * Applies each `--rename` in turn. Functions that come to have one name become one function, with
 * no location unless they shared it. A frame whose whole name is removed is hidden.
 */
bool fw_rename(fw_edit *edit, const fw_pattern *rules, fw_error **error);
