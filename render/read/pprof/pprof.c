/* pprof's protobuf. The file is held whole and walked twice: for its tables, then its samples. */
#include "read/format.h"
#include "read/pprof/labels.h"
#include "read/pprof/metrics.h"
#include "read/pprof/stacks.h"

#include <math.h>

typedef struct pprof {
    const fw_pprof_tables *tables;
    fw_pprof_stacks *stacks;
    fw_pprof_labels *labels;
    const double *scales;
} pprof;

static double weight_of(const pprof *file, const FwPb__Sample *sample, size_t type)
{
    double value = sample->n_exact_value ? sample->exact_value[type] : (double)sample->value[type];
    return value * file->scales[type];
}

/* False for a sample that weighs nothing, as freed memory does in a heap profile. */
static bool check_values(const pprof *file, const FwPb__Sample *sample)
{
    size_t count = file->tables->types->len;
    if (sample->n_value != count || (sample->n_exact_value && sample->n_exact_value != count))
        return fw_pprof_fail(file->tables, "a sample does not have one value for each type");
    bool has_weight = false;
    for (size_t type = 0; type < count; type++) {
        if (!isfinite(weight_of(file, sample, type)))
            return fw_pprof_fail(file->tables, "a value is not finite");
        has_weight |= weight_of(file, sample, type) != 0;
    }
    return has_weight;
}

/* -diff_base negates and labels the earlier profile. -base only negates it, and the two cancel. */
static void add_weight(const pprof *file, fw_pprof_verdict verdict, fw_node_id node, int column,
                       double weight)
{
    fw_profile *profile = file->tables->reader->profile;
    bool is_signed = fw_profile_metric(profile, column)->role == FW_ROLE_SIGNED;
    if (is_signed ? verdict.is_base : weight < 0) {
        column = fw_pprof_before_column(file->tables, column);
        weight = -weight;
        if (!verdict.is_base)
            profile->caveat = "The file holds only differences: after is what grew, and before "
                              "is what shrank.";
    }
    if (verdict.is_kept)
        fw_tree_add(&profile->tree, column, node, weight);
    else
        fw_profile_metric(profile, column)->unread[FW_UNREAD_LABEL] += weight;
}

static void read_sample(const pprof *file, fw_slice bytes)
{
    fw_reader *reader = file->tables->reader;
    g_autoptr(FwPb__Sample) sample =
        fw_pprof_unpack(file->tables, &fw_pb__sample__descriptor, bytes);
    if (!sample || !check_values(file, sample))
        return;

    fw_pprof_verdict verdict = fw_pprof_labels_judge(file->labels, sample);
    fw_node_id node = FW_ROOT;
    if (verdict.is_kept)
        node = fw_pprof_stacks_add(
            file->stacks, sample, fw_reader_thread(reader, verdict.thread_name, verdict.thread_id));
    for (size_t type = 0; type < sample->n_value; type++)
        add_weight(file, verdict, node, (int)type, weight_of(file, sample, type));
    fw_reader_check_size(reader);
}

static void read_fields(fw_reader *reader, fw_slice data, bool is_cut)
{
    g_auto(fw_pprof_tables) tables = fw_pprof_tables_read(reader, data, is_cut);
    if (reader->log->error)
        return;
    g_autofree double *scales = fw_pprof_add_metrics(&tables);
    g_autoptr(fw_pprof_stacks) stacks = fw_pprof_stacks_new(&tables);
    g_autoptr(fw_pprof_labels) labels = fw_pprof_labels_new(&tables);
    g_autofree char *caveat = fw_pprof_text(&tables, tables.caveat);
    reader->profile->caveat = fw_profile_keep(reader->profile, caveat);
    reader->thread_roots = FW_ROOTS_NEVER;
    reader->has_labels = true;
    reader->may_be_empty = !is_cut;

    pprof file = {&tables, stacks, labels, scales};
    for (fw_wire_field field; !reader->log->error && fw_wire_next(&data, &field) == FW_WIRE_FIELD;)
        if (field.number == FW_PPROF_SAMPLE)
            read_sample(&file, field.bytes);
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
static fw_verdict probe_pprof(fw_head head)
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
