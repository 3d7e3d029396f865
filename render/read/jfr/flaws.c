#include "read/jfr/flaws.h"

#include <inttypes.h>

/* Each is told as `place`, an offset, and `effect`. */
static const struct {
    const char *place, *effect;
} phrases[FW_JFR_FLAW_COUNT] = {
    [FW_JFR_CHUNK_LOST] = {"the chunk at byte", " is truncated or unfinished, and is left out"},
    [FW_JFR_CHUNK_CUT] = {"the chunk at byte", " is truncated, and its last events are left out"},
    [FW_JFR_STRAY_BYTES] = {"what follows byte", " is not a chunk, and is left out"},
    [FW_JFR_BAD_HEADER] = {"byte", ": a chunk's header is impossible, so the chunk is left out"},
    [FW_JFR_BAD_METADATA] = {"byte", ": the metadata cannot be read, so its chunk is left out"},
    [FW_JFR_BAD_SIZE] = {"byte", ": an event has an impossible size, so all up to the next pool of "
                                 "constants are left out"},
    [FW_JFR_BAD_POOL] = {"byte", ": a pool of constants does not match its type, and is cut short"},
    [FW_JFR_BAD_EVENT] = {"byte", ": an event does not match its type, and is left out"},
    [FW_JFR_BAD_WEIGHT] = {"byte", ": an event whose size, duration or count is negative or "
                                   "missing is left out"},
    [FW_JFR_NO_CONSTANT] = {"the chunk at byte",
                            " refers to a method or a name that is missing, and so unknown"},
};

bool fw_jfr_flaws_add(fw_jfr_flaws *flaws, fw_jfr_flaw flaw, uint64_t offset)
{
    if (flaws->counts[flaw]++ == 0)
        flaws->offsets[flaw] = offset;
    return false;
}

void fw_jfr_flaws_report(const fw_jfr_flaws *flaws, fw_log *log, bool has_stacks)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (fw_jfr_flaw flaw = 0; flaw < FW_JFR_FLAW_COUNT; flaw++) {
        size_t count = flaws->counts[flaw];
        if (count > 0)
            g_string_append_printf(list, "%s %" PRIu64 "%s: %zu %s; ", phrases[flaw].place,
                                   flaws->offsets[flaw], phrases[flaw].effect, count,
                                   count == 1 ? "time" : "times");
    }
    if (list->len == 0)
        return;

    if (has_stacks)
        fw_log_warn(log, 0, "%sthe rest is read", list->str);
    else if (flaws->counts[FW_JFR_CHUNK_LOST] > 0)
        fw_log_fail(log, 0,
                    "the recording is truncated or unfinished, and has no whole chunk; stop or "
                    "dump it first (`jcmd PID JFR.dump`, `asprof stop`), then copy it");
    else
        fw_log_fail(log, 0,
                    "the recording is damaged, and no stack is left: %scopy it again in binary "
                    "mode, or record it again",
                    list->str);
}
