/* The threads of an input that names one for each stack. */
#pragma once

#include "read/reader/reader.h"
#include "read/syntax/cache.h"

typedef struct fw_thread {
    fw_node_id node;
    fw_track *track; /* NULL unless order is wanted */
} fw_thread;

typedef struct fw_thread_table {
    fw_reader *reader;
    fw_unit clock;
    fw_cache *cache;    /* from a name and an id to a position in `threads`, plus 1 */
    GArray *threads;    /* fw_thread */
    GHashTable *tracks; /* by id, which outlasts a change of name; by name where there is no id */
} fw_thread_table;

fw_thread_table fw_thread_table_new(fw_reader *reader, fw_unit clock);

/* The name, the id or both may be empty. */
fw_thread fw_thread_table_find(fw_thread_table *thread_table, fw_slice name, fw_slice id);

/* Adds `weight` to `node`, and charges it to the thread's last sample. */
static inline void fw_thread_table_charge(fw_thread_table *thread_table, fw_thread thread,
                                          fw_node_id node, int column, double weight)
{
    fw_tree_add(&thread_table->reader->profile->tree, column, node, weight);
    fw_track_weigh(thread.track, column, weight);
}
