/* Shared libraries that are loaded at their first use, and not at every start. */
#pragma once

#include "flamewright.h"

typedef struct fw_library {
    const char *name; /* "cairo" and 2 for libcairo.so.2 */
    int version;
    const char *folder;           /* where it was at build time, if the system does not find it */
    const char *const *functions; /* up to a NULL */
    void *table;                  /* a struct with a pointer to each of those, in their order */
    bool is_tried;
    const char *failure; /* why it is not loaded, or NULL */
} fw_library;

/* Fills the table, once. Any thread may call it. */
bool fw_library_load(fw_library *library, fw_error **error);
