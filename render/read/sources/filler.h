/* Input that says nothing in any format: white space, NULs and comment lines. */
#pragma once

#include "base/slice.h"

/* Whether a piece of a stream, which may start and end inside a line, is only that. */
bool fw_is_filler(fw_slice piece);
