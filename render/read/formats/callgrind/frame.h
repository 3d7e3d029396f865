#pragma once

#include "read/formats/callgrind/functions.h"
#include "read/formats/callgrind/header.h"

/* Gives a function its frame, unless it has one. Functions that look alike share theirs. */
void fw_callgrind_frame_ensure(const fw_callgrind_header *header, const fw_callgrind_names *names,
                               fw_callgrind_function *function);
