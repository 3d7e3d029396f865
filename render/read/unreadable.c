#include "read/unreadable.h"

/* A literal's bytes, which may include NULs. */
#define MAGIC(bytes) .magic = {bytes, sizeof(bytes) - 1}

static const char utf16[] =
    "the text is UTF-16, as PowerShell's > writes it; add --encoding UTF-16";
static const char utf32[] = "the text is UTF-32; add --encoding UTF-32";

static const struct {
    fw_slice magic;
    const char *refusal;
} signatures[] = {
    {MAGIC("\xff\xfe\0\0"), utf32},
    {MAGIC("\0\0\xfe\xff"), utf32},
    {MAGIC("\xff\xfe"), utf16},
    {MAGIC("\xfe\xff"), utf16},
    {MAGIC("PERFILE2"), "this is a binary perf.data; use `perf script -i FILE | flamewright`"},
    {MAGIC("\x28\xb5\x2f\xfd"), "this is compressed with zstd; use `zstd -dc FILE | flamewright`"},
    {MAGIC("\xfd\x37zXZ\0"), "this is compressed with xz; use `xz -dc FILE | flamewright`"},
    {MAGIC("BZh91AY&SY"), "this is compressed with bzip2; use `bzip2 -dc FILE | flamewright`"},
    {MAGIC("PK\3\4"), "this is a zip archive; use `unzip -p FILE PROFILE | flamewright`"},
    {MAGIC("\x1f\x8b"), "this is gzipped twice; use `gzip -dc FILE | flamewright`"},
};

const fw_unreadable_json fw_unreadable_jsons[] = {
    {"snapshot.meta", "this is a heap snapshot, which is a graph of objects and not a profile; "
                      "record a .heapprofile with `node --heap-prof`"},
    {NULL, NULL},
};

/* ASCII text in UTF-16 has a NUL at every second byte, from `first` on. */
static bool alternates_with_nul(fw_slice bytes, size_t first)
{
    enum {
        SAMPLE = 8
    };
    for (size_t i = 0; i < SAMPLE; i++)
        if (i >= bytes.size || (i % 2 == first ? bytes.data[i] != 0 : bytes.data[i] < '\t'))
            return false;
    return true;
}

static bool has_only_carriage_returns(fw_head head)
{
    fw_slice text = fw_slice_trim(head.bytes);
    return memchr(text.data, '\r', text.size) && !memchr(text.data, '\n', text.size) &&
           !memchr(text.data, '\0', text.size);
}

static bool take_varint(fw_slice *bytes, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64 && bytes->size > 0; shift += 7) {
        uint8_t byte = (uint8_t)bytes->data[0];
        *bytes = fw_slice_from(*bytes, 1);
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

/* Takes a protobuf field that is whole and holds a number or bytes, as those of a packet do. */
static bool take_field(fw_slice *bytes, uint64_t *tag, fw_slice *content)
{
    enum {
        NUMBER = 0,
        BYTES = 2
    };
    uint64_t number = 0;
    if (!take_varint(bytes, tag) || !take_varint(bytes, &number))
        return false;
    uint64_t size = *tag % 8 == BYTES ? number : 0;
    if ((*tag % 8 != NUMBER && *tag % 8 != BYTES) || size > bytes->size)
        return false;
    *content = fw_slice_head(*bytes, size);
    *bytes = fw_slice_from(*bytes, size);
    return true;
}

/* A Perfetto trace has no signature. It is only packets, most of which name their sequence. */
static bool is_perfetto_trace(fw_head head)
{
    enum {
        PACKET = 1 << 3 | 2,
        SEQUENCE_ID = 10 << 3,
    };
    size_t sequenced = 0;
    uint64_t tag = 0;
    for (fw_slice rest = head.bytes, packet, content; rest.size > 0;) {
        if (rest.data[0] != PACKET)
            return false;
        if (!take_field(&rest, &tag, &packet))
            break;
        bool has_sequence = false;
        while (packet.size > 0) {
            if (!take_field(&packet, &tag, &content))
                return false;
            has_sequence |= tag == SEQUENCE_ID;
        }
        sequenced += has_sequence;
    }
    return sequenced >= 2;
}

const char *fw_unreadable(fw_head head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (fw_slice_equal(fw_slice_head(head.bytes, signatures[i].magic.size),
                           signatures[i].magic))
            return signatures[i].refusal;

    if (is_perfetto_trace(head))
        return "this is a Perfetto protobuf trace; use `traceconv json FILE | flamewright`";
    if (alternates_with_nul(head.bytes, 1))
        return "the text is UTF-16 without a byte order mark; add --encoding UTF-16LE";
    if (alternates_with_nul(head.bytes, 0))
        return "the text is UTF-16 without a byte order mark; add --encoding UTF-16BE";
    if (has_only_carriage_returns(head))
        return "lines end in a carriage return alone; use `tr '\\r' '\\n' < FILE | flamewright`";
    return NULL;
}
