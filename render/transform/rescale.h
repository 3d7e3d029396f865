#pragma once

#include "transform/selection.h"

/*
 * Applies --total, which puts the weight that is missing on the root itself, and then --factor.
 * Only a picture can show such a root.
 */
bool fw_rescale(fw_selection *selection, fw_error **error);
