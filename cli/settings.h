/* Options as they were given, on the command line or in a config, before they are applied. */
#pragma once

#include "messages.h"

typedef struct setting {
    char *name;
    char *value;        /* NULL for a bare flag */
    const char *origin; /* the config's path; NULL for the command line */
} setting;

/* A GArray of setting. */
GArray *settings_new(void);
void settings_add(GArray *settings, const char *name, const char *value, const char *origin);
bool settings_have(const GArray *settings, const char *name);
