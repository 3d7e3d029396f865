/* pprof's protobuf. The file is held whole and walked twice: for its tables, then its samples. */
#include "read/formats/pprof/metrics.h"
#include "read/formats/pprof/samples.h"
#include "read/reader/format.h"

static void read_header(const fw_pprof_tables *tables)
{
    fw_profile *profile = tables->reader->profile;
    g_autofree char *caveat = fw_pprof_text(tables, tables->caveat);
    profile->caveat = fw_profile_keep(profile, caveat);
    profile->pprof.start = tables->start;
    profile->pprof.duration = tables->duration;
    if (tables->period_type.size == 0 && tables->period == 0)
        return;

    g_autoptr(FwPb__ValueType) period_type =
        fw_pprof_unpack(tables, &fw_pb__value_type__descriptor, tables->period_type);
    if (!period_type)
        return;
    g_autofree char *type = fw_pprof_text(tables, period_type->type);
    g_autofree char *unit = fw_pprof_text(tables, period_type->unit);
    fw_pprof_header_add_period(&profile->pprof, type, unit, tables->period);
}

static void read_fields(fw_reader *reader, fw_slice data, bool is_cut)
{
    fw_pprof_tables tables = fw_pprof_tables_read(reader, data, is_cut);
    if (reader->log->error)
        return;
    reader->has_labels = true;
    reader->may_be_empty = !is_cut;
    fw_pprof_add_metrics(&tables);
    read_header(&tables);
    fw_pprof_read_samples(&tables, data);
}

typedef struct survey {
    fw_wire_step ending;
    size_t size; /* of the whole fields */
    bool has_type, has_strings, starts_with_text;
} survey;

static bool is_of_a_profile(fw_wire_field field)
{
    /* A Perfetto trace is a list of first fields too, but its have a tenth. */
    if (field.number == FW_PPROF_SAMPLE_TYPE && fw_wire_has_field(field.bytes, 10))
        return false;
    return field.number > FW_PPROF_DOC_URL || field.number == FW_PPROF_COMMENT ||
           field.is_sized ==
               (field.number <= FW_PPROF_STRING || field.number == FW_PPROF_PERIOD_TYPE);
}

static survey survey_of(fw_slice data)
{
    survey seen = {0};
    fw_slice rest = data;
    for (fw_wire_field field; (seen.ending = fw_wire_next(&rest, &field)) == FW_WIRE_FIELD;) {
        if (!is_of_a_profile(field))
            return (survey){.ending = FW_WIRE_INVALID, .size = seen.size};
        seen.size = data.size - rest.size;
        seen.has_type |= field.number == FW_PPROF_SAMPLE_TYPE;
        if (field.number == FW_PPROF_STRING && !seen.has_strings)
            seen.starts_with_text = field.bytes.size > 0;
        seen.has_strings |= field.number == FW_PPROF_STRING;
    }
    return seen;
}

static void read_pprof(fw_reader *reader)
{
    fw_source *source = reader->lines.source;
    fw_slice data;
    if (!fw_source_peek_all(source, &data)) {
        fw_log_fail(reader->log, 0, "the profile is past the limit of 2 GiB; record for less time");
        return;
    }

    survey seen = survey_of(data);
    if (seen.ending == FW_WIRE_INVALID) {
        fw_log_fail(reader->log, 0,
                    "byte %zu: this is not a field of a pprof profile; the file is damaged, so "
                    "copy or record it again",
                    seen.size);
        return;
    }
    read_fields(reader, fw_slice_head(data, seen.size),
                seen.ending == FW_WIRE_CUT || source->truncated);
    if (seen.ending == FW_WIRE_CUT && !source->truncated)
        fw_log_warn(reader->log, 0, "the file is truncated at byte %zu; what is complete is used",
                    seen.size);
}

/* Text has few control characters, but the tags and small numbers of protobuf mostly are. */
static bool is_binary(fw_slice bytes)
{
    size_t controls = 0;
    for (size_t i = 0; i < bytes.size; i++)
        controls += (unsigned char)bytes.data[i] < ' ' && !g_ascii_isspace(bytes.data[i]);
    return controls > 0 && controls >= bytes.size / 1000;
}

/* There is no magic number. A file's start must be fields, and a short one's must make sense. */
static fw_recognition probe_pprof(fw_head head)
{
    enum {
        CONVINCING = 256 /* bytes of whole fields */
    };
    survey seen = survey_of(head.bytes);
    bool is_whole = seen.ending == FW_WIRE_END && seen.has_type && seen.has_strings;
    bool has_long_field = seen.ending == FW_WIRE_CUT && seen.has_type && !head.is_all;
    return seen.ending != FW_WIRE_INVALID && !seen.starts_with_text &&
                   (is_whole || has_long_field || seen.size >= CONVINCING) &&
                   is_binary(fw_slice_head(head.bytes, seen.size))
               ? FW_YES
               : FW_NO;
}

const fw_format fw_format_pprof = {"pprof", read_pprof, .probe = probe_pprof, .is_binary = true};
