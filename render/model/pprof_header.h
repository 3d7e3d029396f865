/* What a pprof input says of itself. No figure needs it, but pprof does to merge two files. */
#pragma once

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct fw_pprof_header {
    fw_pool *pool;                   /* its profile's */
    char *period_type, *period_unit; /* both NULL if there is none */
    int64_t period;
    bool has_mixed_periods;  /* the inputs' types of period differ, so that none is kept */
    int64_t start, duration; /* in nanoseconds; 0 if unknown */
    bool has_system_names;   /* its names are the linker's, which pprof shortens to show them */
    GHashTable *paths;       /* from the name of a module to its path */
} fw_pprof_header;

/* Both copy their texts. */
void fw_pprof_header_add_period(fw_pprof_header *header, const char *type, const char *unit,
                                int64_t period);
void fw_pprof_header_add_path(fw_pprof_header *header, const char *module, const char *path);

/* As pprof merges: the earliest start, the sum of the durations and the longest period. */
void fw_pprof_header_add(fw_pprof_header *sum, const fw_pprof_header *part);
