/* What a graph points at: a hot spot, a change, a match of --highlight, or a note. */
#pragma once

#include "model/frames.h"

#define FW_DEFAULT_PINS 5

typedef enum fw_pin_type {
    FW_PIN_HOT,    /* a function's self weight */
    FW_PIN_CHANGE, /* a function where a change arose */
    FW_PIN_MATCH,  /* a highlighted function; it is shown only if that has no label */
    FW_PIN_NOTE,
} fw_pin_type;

typedef struct fw_pin {
    fw_pin_type type;
    int number;           /* from 1 for the first two types, which are listed; else 0 */
    fw_frame_id function; /* unless it is a note */
    const bool *matches;  /* of a note: per frame */
    const char *text;     /* printable: the figures after the name, or the note */
} fw_pin;

static inline bool fw_pin_is_for(const fw_pin *pin, const fw_frames *frames, fw_frame_id frame)
{
    return pin->matches ? pin->matches[frame] : fw_frames_function(frames, frame) == pin->function;
}
