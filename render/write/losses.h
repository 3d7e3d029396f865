/* What a conversion cannot keep, where the user has not already chosen to do without it. */
#pragma once

#include "transform/selection.h"

/* Warns of each loss. Fails only under "strict". */
bool fw_warn_of_losses(const fw_selection *selection, fw_output_format format, bool has_labels,
                       fw_error **error);
