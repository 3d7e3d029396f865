/* The threads of an input that names one for each stack. */
#pragma once

#include "read/memo.h"
#include "read/reader.h"

typedef struct fw_thread {
    fw_node_id node;
    fw_track *track; /* NULL unless order is wanted */
} fw_thread;

typedef struct fw_roster {
    fw_reader *reader;
    fw_unit clock;
    fw_memo memo;       /* from a name and an id to a position in `threads`, plus 1 */
    GArray *threads;    /* fw_thread */
    GHashTable *tracks; /* by id, which outlasts a change of name; by name where there is no id */
} fw_roster;

fw_roster fw_roster_new(fw_reader *reader, fw_unit clock);
void fw_roster_clear(fw_roster *roster);

/* The name, the id or both may be empty. */
fw_thread fw_roster_find(fw_roster *roster, fw_slice name, fw_slice id);

/* Adds `weight` to `node`, and charges it to the thread's last sample. */
static inline void fw_roster_charge(fw_roster *roster, fw_thread thread, fw_node_id node,
                                    int column, double weight)
{
    fw_tree_add(&roster->reader->profile->tree, column, node, weight);
    fw_track_charge(thread.track, column, weight);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_roster, fw_roster_clear)
