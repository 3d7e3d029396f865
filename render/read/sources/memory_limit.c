#include "read/sources/memory_limit.h"

#include "base/limits.h"

#define TOO_SMALL_TO_ASK (32 * FW_MIB)

bool fw_held_fail_for_memory(fw_log *log, size_t size)
{
    return fw_log_fail(log, 0,
                       "memory ran out at %zu MiB of what must be held whole, before the limit of "
                       "2 GiB; allow more memory, or record for less time",
                       size / FW_MIB);
}

/*
 * GLib's arrays double as they grow, and abort if they cannot. So at every eighth of growth, the
 * room for a doubling is asked for and given back untouched.
 */
bool fw_held_fits(fw_log *log, size_t size)
{
    if (size > FW_MAX_HELD)
        return false;
    if (size <= MAX(log->may_hold, TOO_SMALL_TO_ASK))
        return true;
    g_autofree void *room = g_try_malloc(size + size / 4);
    if (!room)
        return fw_held_fail_for_memory(log, size);
    log->may_hold = size + size / 8;
    return true;
}
