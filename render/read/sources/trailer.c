#include "read/sources/trailer.h"

/* The record that ends a zip's directory. */
#define END_MAGIC "PK\5\6"
enum {
    END_SIZE = 22,
    END_ENTRIES = 10,      /* where their number is, in two bytes */
    MANY_ENTRIES = 0xffff, /* Zip64 has the number elsewhere */
    LONGEST_COMMENT = 0xffff,
};

void fw_trailer_read_padding(fw_source *source, const char *packing)
{
    source->limits_filler = true;
    while (fw_source_peek(source, 1).size > 0) {
        fw_slice rest = fw_source_buffered(source);
        for (size_t i = 0; i < rest.size; i++)
            if (rest.data[i] != '\0') {
                fw_log_warn(source->log, 0,
                            "ignored what follows the %s data; is it two files joined?", packing);
                return;
            }
        fw_source_consume(source, rest.size);
    }
}

static fw_slice read_tail(fw_source *source, size_t size)
{
    source->limits_filler = true;
    while (fw_source_fill(source))
        if (fw_source_buffered(source).size > size)
            fw_source_consume(source, fw_source_buffered(source).size - size);
    return fw_source_buffered(source);
}

/* When a member's header is damaged, libarchive passes on to the next one without a word. */
bool fw_trailer_read_zip_directory(fw_source *source, size_t entries)
{
    fw_slice tail = read_tail(source, END_SIZE + LONGEST_COMMENT);
    for (size_t size = END_SIZE; size <= tail.size; size++) {
        fw_slice record = fw_slice_from(tail, tail.size - size);
        if (!fw_slice_starts(record, END_MAGIC))
            continue;
        const unsigned char *number = (const unsigned char *)record.data + END_ENTRIES;
        size_t listed = (size_t)(number[0] | number[1] << 8);
        if (listed != MANY_ENTRIES && listed != (entries & MANY_ENTRIES))
            fw_log_fail(source->log, 0,
                        "the zip data is damaged (it lists %zu members, and holds %zu); copy it "
                        "again",
                        listed, entries);
        return true;
    }
    return false;
}
