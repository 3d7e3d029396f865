/*
 * A source that undoes gzip. Several members in a row, as `cat a.gz b.gz` gives, read as one.
 * libarchive is not used, since most pprof files are gzipped and it does not check their CRC.
 */
#include "read/sources/inflater.h"
#include "read/sources/source.h"

enum {
    WHOLE_HEADER = 4096 /* ISA-L must see one in a piece */
};

typedef struct gunzip {
    fw_inflater *inflater;
    bool has_begun, has_finished; /* a member */
} gunzip;

static void gunzip_free(void *state)
{
    fw_inflater_free(((gunzip *)state)->inflater);
    g_free(state);
}

static bool starts_another_member(fw_source *source)
{
    fw_slice next = fw_source_peek(source->inner, 2);
    if (fw_slice_is(next, "\x1f\x8b"))
        return true;
    if (next.size > 0 && next.data[0] != '\0') /* zeros are padding to a block */
        fw_log_warn(source->log, 0, "ignored what follows the gzip data; is it two files joined?");
    return false;
}

static size_t pull_gunzip(fw_source *source, char *into, size_t size)
{
    gunzip *state = source->state;
    while (!state->has_finished || starts_another_member(source)) {
        fw_source_peek(source->inner, state->has_begun ? 1 : WHOLE_HEADER);
        fw_inflated step =
            fw_inflate(state->inflater, fw_source_buffered(source->inner), into, size);
        fw_source_consume(source->inner, step.taken);
        state->has_finished = step.is_finished;
        state->has_begun = !step.is_finished;
        if (step.damage)
            return fw_log_fail(source->log, 0,
                               "the gzip data is damaged (%s); copy or record it again",
                               step.damage);
        if (step.given > 0)
            return step.given;
        if (step.taken == 0 && !step.is_finished) {
            source->truncated = true;
            if (!source->inner->truncated)
                fw_log_warn(source->log, 0,
                            "the gzip data is truncated, so only its start is used; copy it again");
            break;
        }
    }
    return 0;
}

fw_source *fw_source_gunzip(fw_source *inner)
{
    gunzip *state = g_new0(gunzip, 1);
    state->inflater = fw_inflater_new();
    return fw_source_new(inner->log, pull_gunzip, state, gunzip_free, inner);
}
