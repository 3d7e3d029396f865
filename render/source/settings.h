/* Whose lines to show, and where their text is. */
#pragma once

#include "base/pattern.h"

typedef struct fw_source_settings {
    fw_pattern *functions; /* NULL for the hottest */
    int top;               /* 0 for all; -1 if not given */
    fw_pattern *folders;   /* the text of each; NULL if none was given */
    const char *link;      /* with {file} and {line}; or NULL */
} fw_source_settings;
