/* A source that turns the encoding named by --encoding into UTF-8. */
#include "read/source.h"

#include <errno.h>

static void close_converter(void *state)
{
    g_iconv_close(state);
}

static size_t pull_transcode(fw_source *source, char *into, size_t size)
{
    enum {
        LONGEST_CHARACTER = 16
    };
    gsize room = size;
    while (room == size) {
        bool is_last = fw_source_peek(source->inner, LONGEST_CHARACTER).size < LONGEST_CHARACTER;
        fw_slice input = fw_source_buffered(source->inner);
        if (input.size == 0)
            break;

        char *next = source->inner->buffer + source->inner->start;
        gsize left = input.size;
        int cause = g_iconv(source->state, &next, &left, &into, &room) == (gsize)-1 ? errno : 0;
        fw_source_consume(source->inner, input.size - left);
        if (cause == EILSEQ) {
            fw_log_fail(source->log, 0, "the text is not valid %s; check --encoding",
                        source->log->options->encoding);
            return 0;
        }
        if (cause == EINVAL && is_last) {
            source->truncated = true;
            fw_source_consume(source->inner, left);
            fw_log_warn(source->log, 0, "the text is truncated inside a character; copy it again");
        }
    }
    return size - room;
}

fw_source *fw_source_transcode(fw_source *inner, const char *encoding)
{
    /* Setting the option has shown that iconv knows the encoding. */
    return fw_source_new(inner->log, pull_transcode, g_iconv_open("UTF-8", encoding),
                         close_converter, inner);
}
