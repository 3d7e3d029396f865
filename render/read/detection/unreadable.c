#include "read/detection/unreadable.h"

#include "read/syntax/protobuf.h"
#include "read/syntax/xml.h"

/* A literal's bytes, which may include NULs. */
#define MAGIC(bytes) .magic = {bytes, sizeof(bytes) - 1}

static const char old_pprof[] = "this is one of pprof's older formats; use `go tool pprof -proto "
                                "BINARY FILE | flamewright`";

static const char otlp[] = "this is an OpenTelemetry (OTLP) profile, which is not read; have the "
                           "profiler write pprof, JFR or folded stacks";

static const struct {
    fw_slice magic;
    const char *refusal;
} signatures[] = {
    {MAGIC("PERFILE2"), "this is a binary perf.data, which only perf reads; unpack it if it is "
                        "compressed or in an archive, and use `perf script -i FILE | flamewright`"},
    {MAGIC("\177ELF"),
     "this is a program, not a profile; record one with `perf record -g PROGRAM`"},
    {MAGIC("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), old_pprof}, /* gperftools, 64 and 32 bits */
    {MAGIC("\0\0\0\0\3\0\0\0\0\0\0\0"), old_pprof},
    {MAGIC("heap profile:"), old_pprof},
    {MAGIC("goroutine profile:"), old_pprof},
    {MAGIC("threadcreate profile:"), old_pprof},
    {MAGIC("--- contention"), old_pprof},
    {MAGIC("--- mutex:"), old_pprof},
    {MAGIC("--- heapz"), old_pprof},
    {MAGIC("--- threadz"), old_pprof},
    {MAGIC("\x80\2cyappi"), "this is yappi's own pickle; save it with type=\"pstat\""},
    {MAGIC("7z\xbc\xaf\x27\x1c"), "this is a 7z archive; unpack it with `7z x FILE`"},
    {MAGIC("Rar!\x1a\x07"), "this is a RAR archive; unpack it with `unrar x FILE`"},
};

const fw_unreadable_json fw_unreadable_jsons[] = {
    {"snapshot.meta", "this is a heap snapshot, which is a graph of objects and not a profile; "
                      "record a .heapprofile with `node --heap-prof`"},
    {"resourceProfiles", otlp},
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

/* A Perfetto trace has no signature. It is only packets, most of which name their sequence. */
static bool is_perfetto_trace(fw_slice bytes)
{
    enum {
        PACKET = 1,
        SEQUENCE_ID = 10,
    };
    size_t sequenced = 0;
    fw_wire_step step = FW_WIRE_END;
    for (fw_wire_field field; (step = fw_wire_next(&bytes, &field)) == FW_WIRE_FIELD;) {
        if (field.number != PACKET)
            return false;
        sequenced += fw_wire_has_field(field.bytes, SEQUENCE_ID);
    }
    return step != FW_WIRE_INVALID && sequenced >= 2;
}

/* Enters the first field if it is a message, which may be cut. Returns its number, or else 0. */
static int enter_message(fw_slice *bytes)
{
    if (bytes->size < 2 || (bytes->data[0] & 0x87) != 2)
        return 0;
    int number = bytes->data[0] >> 3;
    size_t size = 2;
    while (size < bytes->size && (bytes->data[size - 1] & 0x80))
        size++;
    *bytes = fw_slice_from(*bytes, size);
    return number;
}

/*
 * OTLP starts with its profiles or with their dictionary, perhaps after a length. Where it has
 * messages inside those, pprof has only numbers.
 */
static bool is_otlp(fw_slice bytes)
{
    enum {
        PROFILES = 1,
        DICTIONARY = 2,
        STRINGS = 5,
    };
    if (bytes.size > 4 && bytes.data[0] == 0)
        bytes = fw_slice_from(bytes, 4);
    int outer = enter_message(&bytes);
    fw_wire_field field;
    fw_slice rest = bytes;
    bool has_resource =
        fw_wire_next(&rest, &field) == FW_WIRE_FIELD && field.number == 1 && field.is_sized;
    if (outer == PROFILES) {
        bytes = has_resource ? rest : bytes;
        return enter_message(&bytes) == 2 && (outer = enter_message(&bytes)) > 0 && outer <= 2;
    }
    return outer == DICTIONARY &&
           (has_resource ? field.bytes.size == 0 : enter_message(&bytes) >= STRINGS);
}

const char *fw_unreadable_by_signature(fw_head head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (fw_slice_equal(fw_slice_head(head.bytes, signatures[i].magic.size),
                           signatures[i].magic))
            return signatures[i].refusal;
    return is_otlp(head.bytes) && !is_perfetto_trace(head.bytes) ? otlp : NULL;
}

const char *fw_unreadable_text(fw_head head)
{
    if (fw_xml_find_root(head.bytes, "trace-toc"))
        return "this is only the list of a trace's tables; export one with --xpath "
               "'//table[@schema=\"time-profile\"]'";
    if (fw_slice_find(head.bytes, "Self Weight ") && fw_slice_find(head.bytes, "  Symbol Name"))
        return "this Deep Copy from Instruments has lost its tabs; save it with `pbpaste > FILE`";
    if (is_perfetto_trace(head.bytes))
        return "this is a Perfetto protobuf trace; use `traceconv json FILE | flamewright`";
    if (alternates_with_nul(head.bytes, 1))
        return "the text is UTF-16 without a byte order mark; add --encoding UTF-16LE";
    if (alternates_with_nul(head.bytes, 0))
        return "the text is UTF-16 without a byte order mark; add --encoding UTF-16BE";
    if (has_only_carriage_returns(head))
        return "lines end in a carriage return alone; use `tr '\\r' '\\n' < FILE | flamewright`";
    return NULL;
}
