/* Lines that end in a number but are no stack. `text` is such a line without its number. */
#pragma once

#include "base/slice.h"

/* "Exported on 25 Dec", "Total samples:" or "$ sleep". */
bool fw_folded_is_prose(fw_slice text);

/* "Run" or "myapp version": words that a number goes with, though a function may be so named. */
bool fw_folded_is_title(fw_slice text);

/* "Total samples:". */
static inline bool fw_folded_is_label(fw_slice text)
{
    return fw_slice_ends(text, ":") && !memchr(text.data, ';', text.size);
}
