/*
 * Frames of JavaScript, as V8 describes them in its profiles, its logs and perf maps.
 *
 * A frame's kind follows from the function alone, never from the stack that it is in: all frames of
 * a function are merged into one kind later, so a function that Node happened to call while it
 * loaded a module would otherwise be "init" everywhere.
 */
#pragma once

#include "read/reader/reader.h"

/* What precedes the pattern in the name of a regular expression's frame. */
#define FW_SCRIPT_REGEXP "RegExp: "

/* A function in the profile's own words. Any part may be missing. */
typedef struct fw_script_function {
    fw_slice name;
    fw_slice url;     /* or a path */
    int line, column; /* from 1; 0 if unknown */
    fw_state state;
    fw_kind kind; /* FW_KIND_UNKNOWN unless the caller knows better than the name and the path do */
} fw_script_function;

/* Takes the "JS:*" off the "JS:*fib /app/work.js:1:13" that Node writes in perf maps. */
bool fw_script_take_tag(fw_slice *symbol, fw_state *state);

/* Takes ":LINE" or ":LINE:COLUMN" off the end. False, and both are 0, if there is no line. */
bool fw_script_take_position(fw_slice *text, int *line, int *column);

/* The parts of "fib /app/work.js:1:13". The function or the place may be missing. */
fw_script_function fw_script_parse(fw_slice text, fw_state state);

/* The parts of "JS:*fib /app/work.js:1:13", where nothing else shows the symbol to be V8's. */
bool fw_script_parse_tagged(fw_slice symbol, fw_script_function *function);

/* Takes V8's marker, such as "~", "*" or "o+'", off the front. FW_STATE_NONE without one. */
fw_state fw_script_take_state(fw_slice *text);

/* These add the frame for a function that is given in parts: to the profile, or to `frames`. */
fw_frame_id fw_script_function_frame(fw_reader *reader, fw_script_function function);
fw_frame_id fw_script_function_add(fw_reader *reader, fw_frames *frames,
                                   fw_script_function function);

/* Adds the frame for a text that fw_script_parse() takes. */
fw_frame_id fw_script_frame(fw_reader *reader, fw_slice text, fw_state state);

/* Adds the frame that stands for code of which nothing is known. */
fw_frame_id fw_script_unknown_frame(fw_reader *reader);
