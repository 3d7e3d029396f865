/* All options: the library's own, then those that it takes for flamegraph.pl's sake. */
#include "base/option_value.h"

const fw_option *fw_option_at(size_t index)
{
    return index < fw_own_options.count ? &fw_own_options.rows[index] : NULL;
}
