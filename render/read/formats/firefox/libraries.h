/* The `libs` of a process: by their rows in a processed profile, by address in a raw one. */
#pragma once

#include "read/formats/firefox/input.h"

typedef struct fw_ff_libraries {
    GArray *names;  /* fw_slice: of each row, without its folder */
    GArray *ranges; /* of addresses, in ascending order */
} fw_ff_libraries;

fw_ff_libraries *fw_ff_libraries_read(fw_ff_input *input);

/* These return an empty name if there is no such library. `libraries` may be NULL. */
fw_slice fw_ff_library_in_row(const fw_ff_libraries *libraries, double row);
fw_slice fw_ff_library_at(const fw_ff_libraries *libraries, double address);
