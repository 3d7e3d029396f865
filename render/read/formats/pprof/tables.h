/* All of a pprof file but its samples. Any part may follow those that refer to it. */
#pragma once

#include "read/formats/pprof/fields.h"
#include "read/reader/reader.h"
#include "read/syntax/cache.h"

#include "pprof.pb-c.h"

typedef struct fw_pprof_tables {
    fw_reader *reader;
    const char *fault; /* what a bad reference means, and what to do about it */
    GArray *strings;   /* fw_slice, in the file's bytes */
    GPtrArray *types;  /* FwPb__ValueType */
    GHashTable *mappings, *locations, *functions; /* from a pointer to an id, to its message */
    int64_t drop_frames, keep_frames, default_type, caveat;
    int64_t start, duration, period;
    fw_slice period_type;
    bool is_cut;
    fw_cache *missing; /* the ids and strings that have been counted as repairs */
} fw_pprof_tables;

/* `data` is whole fields, and must outlive the result. Failures go to the reader's log. */
fw_pprof_tables fw_pprof_tables_read(fw_reader *reader, fw_slice data, bool is_cut);

/* Logs that the file is damaged. Returns false. */
bool fw_pprof_fail(const fw_pprof_tables *tables, const char *what);

/* Counts a flaw that is worked around. In a file that is cut off it is a failure instead. */
void fw_pprof_repair(const fw_pprof_tables *tables, const char *repair);

static inline bool fw_pprof_has_string(const fw_pprof_tables *tables, int64_t index)
{
    return (uint64_t)index < tables->strings->len;
}

/* Each of these counts a repair, once, for what is not there, and then returns NULL or "". */
void *fw_pprof_unpack(const fw_pprof_tables *tables, const ProtobufCMessageDescriptor *type,
                      fw_slice bytes);
const void *fw_pprof_find(const fw_pprof_tables *tables, GHashTable *table, uint64_t id);
fw_slice fw_pprof_string(const fw_pprof_tables *tables, int64_t index);
char *fw_pprof_text(const fw_pprof_tables *tables, int64_t index); /* valid UTF-8; the caller's */

void fw_pprof_free_message(gpointer message);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FwPb__ValueType, fw_pprof_free_message)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FwPb__Sample, fw_pprof_free_message)
