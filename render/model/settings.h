/* How profiles are added together or set side by side. */
#pragma once

#include "base/messages.h"

typedef struct fw_merge_settings {
    fw_messages messages;
    const char *metric; /* NULL for each profile's default */
    int max_nodes;
    bool lossless;    /* labels and unlike metrics are kept */
    bool all_metrics; /* will be shown, so that any which an input lacks matters */
} fw_merge_settings;
