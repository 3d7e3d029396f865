#pragma once

#include "transform/selection.h"

/*
 * The frame that stands for the function a user means by `wanted`: an exact name, with its location
 * if need be; else a pattern with one match; for NULL, the function of that `rank` by self weight.
 * Failure lists the candidates.
 */
bool fw_find_function(const fw_selection *selection, const char *wanted, unsigned rank,
                      fw_frame_id *function, fw_error **error);
