/*
 * The exact tree of an Xdebug profile. Each call is written when it returns, with a list of the
 * calls that it made, which are therefore the latest ones that have no caller yet.
 */
#pragma once

#include "read/formats/callgrind/tape.h"

typedef struct fw_xdebug fw_xdebug;

fw_xdebug *fw_xdebug_new(fw_reader *reader);

/* Starts the next call to have returned. The following two describe it. */
void fw_xdebug_start(fw_xdebug *xdebug, fw_frame_id frame, fw_callgrind_name name);
void fw_xdebug_spend(fw_xdebug *xdebug, int column, double cost);
void fw_xdebug_add_callee(fw_xdebug *xdebug, fw_callgrind_name name);

/*
 * Fills the profile's tree, and its track if one is wanted. If the calls do not fit together, it
 * leaves both empty and returns false. `is_cut` excuses the last call's list.
 */
bool fw_xdebug_finish(fw_xdebug *xdebug, bool is_cut);
