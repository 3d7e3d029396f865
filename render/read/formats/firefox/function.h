/* From what the file says about a function to a frame, whichever shape it was said in. */
#pragma once

#include "read/reader/reader.h"

/* No slice is NULL. */
typedef struct fw_ff_function {
    fw_slice name;
    fw_slice file; /* a path or a URL */
    fw_slice library;
    int line, column, sampled_line; /* as in fw_frame */
    bool is_script;
    bool is_inlined;
    bool is_idle;
    bool may_be_label;
    fw_kind kind;   /* by its category, or FW_KIND_UNKNOWN */
    fw_state state; /* if it proves to be a script */
} fw_ff_function;

/*
 * samply shows a call of compiled script as two frames: a heading that names the function, and in
 * it the code that ran. Callees go under the function, so that tiers do not part the graph.
 */
typedef struct fw_ff_frame {
    fw_frame_id id;
    fw_frame_id code; /* of a compiled script: takes its self weight. Else FW_ROOT_FRAME */
    bool is_heading;
} fw_ff_frame;

/* The function that a raw profile's location names. */
fw_ff_function fw_ff_function_parse(fw_slice location);

fw_ff_frame fw_ff_function_add(fw_reader *reader, fw_ff_function function);
