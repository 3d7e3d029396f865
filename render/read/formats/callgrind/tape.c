#include "read/formats/callgrind/tape.h"

#include <errno.h>

enum {
    PIECE = 4096 /* calls */
};

static bool warn_of_file(const fw_xdebug_tape *tape)
{
    fw_log_warn(tape->reader->log, 0,
                "the exact tree of so many calls needs a temporary file, which failed: %s; make "
                "room in %s",
                g_strerror(errno), P_tmpdir);
    return false;
}

static void close_file(void *file)
{
    fclose(file);
}

bool fw_xdebug_tape_spill(fw_xdebug_tape *tape)
{
    size_t count = tape->recent->len;
    if (!tape->older)
        tape->older = fw_pool_keep(tape->reader->pool, tmpfile(), close_file);
    if (!tape->older ||
        fwrite(tape->recent->data, sizeof(fw_xdebug_call), count, tape->older) != count)
        return warn_of_file(tape);
    tape->older_count += count;
    g_array_set_size(tape->recent, 0);
    return true;
}

bool fw_xdebug_tape_rewind(const fw_xdebug_tape *tape, fw_xdebug_calls_fn *take, void *closure)
{
    if (!take(closure, (const fw_xdebug_call *)tape->recent->data, tape->recent->len))
        return false;

    g_autofree fw_xdebug_call *piece = g_new(fw_xdebug_call, PIECE);
    for (size_t left = tape->older_count; left > 0;) {
        size_t count = MIN(left, PIECE);
        left -= count;
        if (fseeko(tape->older, (off_t)(left * sizeof *piece), SEEK_SET) != 0 ||
            fread(piece, sizeof *piece, count, tape->older) != count)
            return warn_of_file(tape);
        if (!take(closure, piece, count))
            return false;
    }
    return true;
}
