/*
 * One of a speedscope file's "profiles". Its name, its unit and the table of frames may all follow
 * its stacks, so those go into a draft: a tree whose frames are the file's indices, and whose
 * weights are in the file's units.
 */
#pragma once

#include "read/reader/reader.h"
#include "read/syntax/json/cursor.h"

/* The draft's columns. */
enum {
    FW_SS_WEIGHT,
    FW_SS_CALLS,
    FW_SS_COLUMNS,
};

/* Weights can be added up only within one of these. */
typedef enum fw_ss_measure {
    FW_SS_TIME,
    FW_SS_BYTES,
    FW_SS_SAMPLES,
    FW_SS_MEASURES,
} fw_ss_measure;

typedef struct fw_ss_thread {
    const char *name; /* may be NULL */
    fw_ss_measure measure;
    double scale; /* to the measure's base unit */
    bool is_evented;
    fw_node_id root; /* its first node in the draft, which is no frame */
    fw_node_id end;  /* one past its last */
    fw_track *track; /* the profile's, or NULL. Its steps and charges are as in the draft */
    double origin;   /* what the track's times are counted from */
} fw_ss_thread;
