/*
 * A source that undoes gzip. Several members in a row, as `cat a.gz b.gz` gives, read as one.
 * libarchive is not used, since most pprof files are gzipped and it does not check their CRC.
 */
#include "read/sources/source.h"

#define ZLIB_CONST
#include <zlib.h>

typedef struct gunzip {
    z_stream stream;
    bool between_members;
} gunzip;

static void gunzip_free(void *state)
{
    inflateEnd(&((gunzip *)state)->stream);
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
    z_stream *stream = &state->stream;
    stream->next_out = (Bytef *)into;
    stream->avail_out = (uInt)size;

    while (stream->avail_out == size) {
        if (state->between_members && (!starts_another_member(source) || inflateReset(stream)))
            break;
        fw_source_peek(source->inner, 1);
        fw_slice input = fw_source_buffered(source->inner);
        stream->next_in = (const Bytef *)input.data;
        stream->avail_in = (uInt)input.size;
        int status = inflate(stream, Z_NO_FLUSH);
        fw_source_consume(source->inner, input.size - stream->avail_in);
        state->between_members = status == Z_STREAM_END;

        if (status == Z_BUF_ERROR) {
            source->truncated = true;
            if (!source->inner->truncated)
                fw_log_warn(source->log, 0,
                            "the gzip data is truncated, so only its start is used; copy it again");
            break;
        }
        if (status != Z_OK && status != Z_STREAM_END) {
            fw_log_fail(source->log, 0, "the gzip data is damaged (%s); copy or record it again",
                        stream->msg ? stream->msg : zError(status));
            return 0;
        }
    }
    return size - stream->avail_out;
}

fw_source *fw_source_gunzip(fw_source *inner)
{
    enum {
        EXPECT_GZIP = 16
    };
    gunzip *state = g_new0(gunzip, 1);
    if (inflateInit2(&state->stream, MAX_WBITS + EXPECT_GZIP) != Z_OK)
        fw_log_fail(inner->log, 0, "zlib could not start; is memory short?");
    return fw_source_new(inner->log, pull_gunzip, state, gunzip_free, inner);
}
