/* A source that turns text of another encoding into UTF-8. */
#include "read/sources/source.h"

#include <errno.h>

typedef struct transcoder {
    GIConv converter;
    const char *encoding;
    size_t halves; /* of surrogate pairs, that were left out */
} transcoder;

static void transcoder_free(void *state)
{
    g_iconv_close(((transcoder *)state)->converter);
    g_free(state);
}

/* Half a surrogate pair is a flaw in one name. Other faults suggest another encoding. */
static bool pass_bad_character(fw_source *source)
{
    enum {
        MOST_HALVES = 10000
    };
    transcoder *state = source->state;
    uint64_t offset = fw_source_offset(source->inner);
    if (!g_str_equal(state->encoding, "UTF-16") || ++state->halves > MOST_HALVES)
        return fw_log_fail(source->log, 0,
                           "byte %" G_GUINT64_FORMAT ": the text is not valid %s; %s", offset,
                           state->encoding,
                           source->log->settings->encoding ? "check --encoding" : "save it again");
    fw_log_repair_at_byte(source->log, "half a UTF-16 character is left out", offset);
    fw_source_consume(source->inner, 2);
    return true;
}

static size_t pull_transcode(fw_source *source, char *into, size_t size)
{
    enum {
        LONGEST_CHARACTER = 16
    };
    const transcoder *state = source->state;
    gsize room = size;
    while (room == size) {
        bool is_last = fw_source_peek(source->inner, LONGEST_CHARACTER).size < LONGEST_CHARACTER;
        fw_slice input = fw_source_buffered(source->inner);
        if (input.size == 0)
            break;

        char *next = source->inner->buffer + source->inner->start;
        gsize left = input.size;
        int cause = g_iconv(state->converter, &next, &left, &into, &room) == (gsize)-1 ? errno : 0;
        fw_source_consume(source->inner, input.size - left);
        if (cause == EILSEQ && !pass_bad_character(source))
            return 0;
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
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        fw_log_fail(inner->log, 0, "this system cannot convert %s; save the text as UTF-8",
                    encoding);
        return inner;
    }
    transcoder *state = g_new(transcoder, 1);
    *state = (transcoder){.converter = converter, .encoding = encoding};
    return fw_source_new(inner->log, pull_transcode, state, transcoder_free, inner);
}

/* The converter takes the byte order from the mark. */
const char *fw_source_marked_encoding(fw_source *source)
{
    fw_slice start = fw_source_peek(source, 4);
    if (fw_slice_equal(start, (fw_slice){"\xff\xfe\0\0", 4}) ||
        fw_slice_equal(start, (fw_slice){"\0\0\xfe\xff", 4}))
        return "UTF-32";
    return fw_slice_starts(start, "\xff\xfe") || fw_slice_starts(start, "\xfe\xff") ? "UTF-16"
                                                                                    : NULL;
}
