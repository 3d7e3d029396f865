/* Turns one chunk's methods and classes into the profile's frames, once for each. */
#pragma once

#include "read/formats/jfr/chunk.h"
#include "read/reader/reader.h"
#include "read/syntax/cache.h"

typedef struct fw_jfr_frames {
    fw_reader *reader;
    const fw_jfr_chunk *chunk;
    fw_cache *methods; /* from the keys of a method and a frame type, and a line, to a frame */
    fw_cache *classes; /* from the key of a class to its frame as a leaf */
    GString *text;
} fw_jfr_frames;

/* What to remember a key by, within a `context` such as another key. */
static inline fw_fingerprint fw_jfr_print(int64_t key, int64_t context)
{
    const int64_t both[] = {key, context};
    return fw_fingerprint_of(FW_SLICE_OF_ARRAY(both), 0);
}

fw_jfr_frames fw_jfr_frames_new(fw_reader *reader, const fw_jfr_chunk *chunk);

/* The frame for a jdk.types.StackFrame. */
fw_frame_id fw_jfr_method_frame(fw_jfr_frames *frames, const fw_jfr_record *entry);

/* The frame for the class that an event allocated or waited for; FW_ROOT_FRAME if there is none. */
fw_frame_id fw_jfr_class_frame(fw_jfr_frames *frames, const fw_jfr_record *event);
