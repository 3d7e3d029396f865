#include "read/sources/inflater.h"

#define ZLIB_CONST
#include <zlib.h>

struct fw_inflater {
    z_stream stream;
};

fw_inflater *fw_inflater_new(void)
{
    enum {
        EXPECT_GZIP = 16
    };
    fw_inflater *inflater = g_new0(fw_inflater, 1);
    inflateInit2(&inflater->stream, MAX_WBITS + EXPECT_GZIP); /* a failure shows at its first use */
    return inflater;
}

void fw_inflater_free(void *inflater)
{
    inflateEnd(&((fw_inflater *)inflater)->stream);
    g_free(inflater);
}

fw_inflated fw_inflate(fw_inflater *inflater, fw_slice input, char *into, size_t size)
{
    z_stream *stream = &inflater->stream;
    stream->next_in = (const Bytef *)input.data;
    stream->avail_in = (uInt)input.size;
    stream->next_out = (Bytef *)into;
    stream->avail_out = (uInt)size;
    int status = inflate(stream, Z_NO_FLUSH);
    fw_inflated result = {input.size - stream->avail_in, size - stream->avail_out,
                          .is_finished = status == Z_STREAM_END};
    if (result.is_finished)
        inflateReset(stream);
    else if (status != Z_OK && status != Z_BUF_ERROR)
        result.damage = stream->msg ? stream->msg : zError(status);
    return result;
}
