/* Frames of JavaScript, as V8 names them in its logs and in perf maps. */
#pragma once

#include "read/reader.h"

/* App, dependency or core, by where the script lies. */
fw_kind fw_script_kind(const char *path);

/* The state that V8's marker ("~", "^", "+" or "*") stands for; FW_STATE_NONE for any other. */
fw_state fw_script_state(char marker);

/* Adds the frame for "fib /app/work.js:1:13". The function or the place may be missing. */
fw_frame_id fw_script_frame(fw_reader *reader, fw_slice text, fw_state state);
