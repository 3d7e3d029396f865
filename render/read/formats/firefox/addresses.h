/* Native code that was never symbolicated, and so has addresses for names. */
#pragma once

#include "read/formats/firefox/meta.h"

/* For a filled profile: sets its caveat if most is such code, and says how to get the names. */
void fw_ff_report_addresses(fw_reader *reader, const fw_ff_meta *meta);
