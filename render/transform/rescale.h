#pragma once

#include "base/quantity.h"
#include "transform/selection.h"

/*
 * Applies --total, which puts the weight that is missing on the root itself, and then --factor.
 * Either may be 0 for none. Only a picture can show such a root.
 */
bool fw_rescale(fw_selection *selection, fw_quantity total, double factor, fw_error **error);
