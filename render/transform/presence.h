/* Where the frames of a diff occur: a set of these flags for each frame. */
#pragma once

#include "transform/edit.h"
#include "transform/settings.h"

enum {
    FW_IN_BEFORE = 1 << FW_BEFORE, /* it has weight on that side */
    FW_IN_AFTER = 1 << FW_AFTER,
    FW_IN_BOTH = FW_IN_BEFORE | FW_IN_AFTER,
    FW_IS_CALLED = 1 << FW_SIDES, /* somewhere it has a caller that is shown */
};

/* The edit has its other side. The caller frees the array. */
uint8_t *fw_find_presence(const fw_edit *edit, fw_threads mode);

static inline bool fw_is_shown_thread(const fw_frame *frame, fw_threads mode)
{
    return frame->kind == FW_KIND_THREAD && (mode != FW_THREADS_DEFAULT || !frame->is_implied);
}

/* Adds `flags` to those that `table` has for `name`, which it borrows. */
static inline void fw_flags_add(GHashTable *table, const char *name, unsigned flags)
{
    flags |= GPOINTER_TO_UINT(g_hash_table_lookup(table, name));
    g_hash_table_insert(table, (gpointer)name, GUINT_TO_POINTER(flags));
}

static inline unsigned fw_flags_of(GHashTable *table, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, name));
}
