/* The names of the kinds of frame, which options and reports share. */
#pragma once

#include "base/slice.h"

#include "flamewright.h"

/* A set of kinds, one bit each. */
typedef uint64_t fw_kinds;

static inline bool fw_kinds_has(fw_kinds kinds, fw_kind kind)
{
    return kinds >> kind & 1;
}

/* "kernel" and so on; "" for FW_KIND_UNKNOWN, and for any value past the last kind. */
const char *fw_kind_name(fw_kind kind);

/* The kind of that name, in any letter case; FW_KIND_UNKNOWN if there is none. */
fw_kind fw_kind_named(fw_slice name);

/* The names of `kinds`, with commas between them. The caller frees it. */
char *fw_kinds_list(fw_kinds kinds);

/* The name of every kind. Use g_strfreev(). */
char **fw_kind_names(void);
