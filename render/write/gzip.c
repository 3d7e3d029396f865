#include "write/gzip.h"

#include "base/error.h"

#define ZLIB_CONST
#include <zlib.h>

struct fw_gzip {
    z_stream stream;
    fw_sink *sink;
    Bytef buffer[16 << 10];
};

fw_gzip *fw_gzip_open(fw_sink *sink)
{
    enum {
        WITH_GZIP_HEADER = 16,
        MEMORY_LEVEL = 8,
    };
    fw_gzip *gzip = g_new0(fw_gzip, 1);
    gzip->sink = sink;
    if (deflateInit2(&gzip->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        fw_fail(&sink->error, FW_ERROR_OUTPUT, "zlib could not start; is memory short?");
    return gzip;
}

static void drain(fw_gzip *gzip, int flush)
{
    z_stream *stream = &gzip->stream;
    for (stream->avail_out = 0; stream->avail_out == 0 && !gzip->sink->error;) {
        stream->next_out = gzip->buffer;
        stream->avail_out = sizeof gzip->buffer;
        deflate(stream, flush);
        fw_sink_write(gzip->sink, gzip->buffer, sizeof gzip->buffer - stream->avail_out);
    }
}

void fw_gzip_write(fw_gzip *gzip, const void *data, size_t size)
{
    gzip->stream.next_in = data;
    gzip->stream.avail_in = (uInt)size;
    drain(gzip, Z_NO_FLUSH);
}

void fw_gzip_finish(fw_gzip *gzip)
{
    drain(gzip, Z_FINISH);
    deflateEnd(&gzip->stream);
    g_free(gzip);
}
