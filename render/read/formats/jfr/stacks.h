/* Finds where in the profile the events of one chunk belong. */
#pragma once

#include "read/formats/jfr/frames.h"

typedef struct fw_jfr_place {
    fw_node_id node;
    fw_track *track; /* NULL if none is wanted */
} fw_jfr_place;

typedef struct fw_jfr_stacks {
    fw_reader *reader;
    const fw_jfr_chunk *chunk;
    GHashTable *tracks; /* borrowed: from a thread's id and name to its track, for all chunks */
    fw_jfr_frames frames;
    GArray *roots;     /* fw_jfr_place: of each thread */
    fw_cache *threads; /* from the key of a thread to its position in `roots`, plus one */
    fw_cache *leaves;  /* from the key of a stack trace and a thread's node to their node */
    GArray *path;      /* fw_frame_id: the stack being read, leaf first */
} fw_jfr_stacks;

fw_jfr_stacks fw_jfr_stacks_new(fw_reader *reader, const fw_jfr_chunk *chunk, GHashTable *tracks);

/* An event's stack, about to be looked up. */
typedef struct fw_jfr_lookup {
    fw_jfr_place thread;
    fw_fingerprint fingerprint;
} fw_jfr_lookup;

/* Adds the event's thread, and starts to fetch what fw_jfr_place_of() will need. */
fw_jfr_lookup fw_jfr_look_ahead(fw_jfr_stacks *stacks, const fw_jfr_record *event);

/* Adds the event's stack and, if the options say so, its class. */
fw_jfr_place fw_jfr_place_of(fw_jfr_stacks *stacks, const fw_jfr_record *event,
                             const fw_jfr_lookup *lookup);
