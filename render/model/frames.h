/* A profile's frames, interned: equal frames have one id, and ids count up from 0. */
#pragma once

#include "model/frame.h"
#include "model/index.h"

#include <glib.h>

/* The frame of the root node, named "all". No other frame is equal to it. */
#define FW_ROOT_FRAME ((fw_frame_id)0)

typedef struct fw_frames {
    GArray *frames;    /* fw_frame */
    GArray *functions; /* fw_frame_id: see fw_frames_function() */
    GStringChunk *texts;
    fw_index *by_function;
    fw_index *variants; /* the frames that are not the first of their function */
} fw_frames;

void fw_frames_init(fw_pool *pool, fw_frames *frames);

/* The id of `frame`, which is copied if it is new. Its strings other than the name may be NULL. */
fw_frame_id fw_frames_add(fw_frames *frames, fw_frame frame);

/* As fw_frames_function(), for a frame of any profile. FW_ROOT_FRAME if that is not here. */
fw_frame_id fw_frames_find_function(const fw_frames *frames, const fw_frame *frame);

/* The variant of a frame for a sampled line; itself for line 0. A NULL `file` is its own. */
fw_frame_id fw_frames_at_line(fw_frames *frames, fw_frame_id id, const char *file, int line);

/* Adds every frame of `from`, and returns the id that each has here. The caller frees the array. */
fw_frame_id *fw_frames_add_all(fw_frames *frames, const fw_frames *from);

static inline uint32_t fw_frames_count(const fw_frames *frames)
{
    return frames->frames->len;
}

/* Valid until the next fw_frames_add(); its strings stay valid for as long as `frames`. */
static inline const fw_frame *fw_frames_get(const fw_frames *frames, fw_frame_id id)
{
    return &g_array_index(frames->frames, fw_frame, id);
}

/* An id that all frames of one function share: that of the first to be added. */
static inline fw_frame_id fw_frames_function(const fw_frames *frames, fw_frame_id id)
{
    return g_array_index(frames->functions, fw_frame_id, id);
}
