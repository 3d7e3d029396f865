/* All options: the library's own, then those that it takes for flamegraph.pl's sake. */
#include "classic/options.h"

const fw_option *fw_option_at(size_t index)
{
    if (index < fw_own_options.count)
        return &fw_own_options.rows[index];
    index -= fw_own_options.count;
    return index < fw_classic_options.count ? &fw_classic_options.rows[index] : NULL;
}
