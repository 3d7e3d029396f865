/* Frames as flamegraph.pl knows them: by a name that may end in a suffix, such as "read_[k]". */
#pragma once

#include "transform/selection.h"

typedef struct fw_classic_name {
    const char *text;   /* without the suffix; "" for the root */
    const char *file;   /* or "" */
    const char *suffix; /* or "" */
    bool is_written;    /* the input had the suffix, as opposed to a kind that stands for it */
} fw_classic_name;

/*
 * One for each frame of the selection, which they borrow from. A function whose states were merged
 * takes the state that async-profiler would give it, by the weights in `original`. The caller frees
 * the array.
 */
fw_classic_name *fw_classic_names(const fw_selection *selection, const fw_profile *original);

/* Takes any suffix off the end and returns it; "" if there is none. */
const char *fw_classic_take_suffix(fw_slice *name);

/* What a reader makes of a name that has no suffix. The caller frees it. */
char *fw_classic_shown(fw_slice name, const fw_select_settings *settings);

/* The key for a name as a side file spells it, perhaps mangled. The caller frees it. */
char *fw_classic_key(fw_slice spelling, const fw_select_settings *settings);

/* The value under this name's key or, failing that, under that of a name it would merge with. */
gpointer fw_classic_find(GHashTable *by_key, const fw_classic_name *name);
