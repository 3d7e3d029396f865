/* Gzipped pprof, with every metric. Each frame is one function and one location, of one id. */
#include "base/error.h"
#include "write/gzip.h"
#include "write/outline.h"
#include "write/writer.h"

#include "pprof.pb-c.h"

#include <math.h>

/* One metric of the file. */
typedef struct sample_type {
    int columns[2];    /* after, and before or FW_NO_METRIC */
    double carried[2]; /* from rounding earlier samples, so that the totals stay right */
} sample_type;

typedef struct writing {
    const fw_profile *profile;
    const fw_outline *outline;
    fw_gzip *gzip;
    GByteArray *packed;
    GHashTable *strings;  /* from a text to its position in the string table */
    GHashTable *mappings; /* the modules that have one. Its id is the module's string */
    GArray *types;        /* sample_type */
    bool keeps_states;
    bool has_rounded;
} writing;

static void write_fields(writing *w, const FwPb__Profile *fields)
{
    g_byte_array_set_size(w->packed, (guint)fw_pb__profile__get_packed_size(fields));
    fw_gzip_write(w->gzip, w->packed->data, fw_pb__profile__pack(fields, w->packed->data));
}

/* Writes a Profile that has only this one item of a repeated field. */
#define WRITE_ITEM(w, field, item)                                                                 \
    write_fields(w, &(FwPb__Profile){PROTOBUF_C_MESSAGE_INIT(&fw_pb__profile__descriptor),         \
                                     .n_##field = 1, .field = &(item)})

/* `text` must outlive the writing. */
static int64_t string_index(writing *w, const char *text)
{
    gpointer index = NULL;
    if (!g_hash_table_lookup_extended(w->strings, text, NULL, &index)) {
        index = GUINT_TO_POINTER(g_hash_table_size(w->strings));
        g_hash_table_insert(w->strings, (gpointer)text, index);
        ProtobufCBinaryData bytes = {strlen(text), (uint8_t *)text};
        WRITE_ITEM(w, string_table, bytes);
    }
    return GPOINTER_TO_UINT(index);
}

static bool is_before_side(const fw_profile *profile, int column)
{
    for (int other = 0; other < fw_profile_metric_count(profile); other++)
        if (fw_profile_metric(profile, other)->companions[FW_COMPANION_BEFORE] == column)
            return true;
    return false;
}

static void write_type(writing *w, int column)
{
    const fw_metric *metric = fw_profile_metric(w->profile, column);
    int samples = metric->companions[FW_COMPANION_SAMPLES];
    FwPb__ValueType type = FW_PB__VALUE_TYPE__INIT;
    type.type = string_index(w, metric->name);
    type.unit = string_index(w, fw_unit_name(metric->unit));
    type.role = string_index(w, fw_role_name(metric->role));
    type.label = string_index(w, metric->label);
    type.alias = string_index(w, metric->alias);
    if (samples != FW_NO_METRIC)
        type.samples = string_index(w, fw_profile_metric(w->profile, samples)->name);
    WRITE_ITEM(w, sample_type, (FwPb__ValueType *){&type});

    sample_type added = {.columns = {column, metric->companions[FW_COMPANION_BEFORE]}};
    g_array_append_val(w->types, added);
}

static void write_description(writing *w, int chosen)
{
    /* A side that was asked for by name stands alone. */
    for (int column = 0; column < fw_profile_metric_count(w->profile); column++)
        if (is_before_side(w->profile, column) == is_before_side(w->profile, chosen))
            write_type(w, column);

    FwPb__Profile fields = FW_PB__PROFILE__INIT;
    fields.default_sample_type = string_index(w, fw_profile_metric(w->profile, chosen)->name);
    fields.caveat = string_index(w, w->profile->caveat);
    fields.comment = &fields.caveat;
    fields.n_comment = fields.caveat != 0;
    write_fields(w, &fields);
}

static uint64_t mapping_id(writing *w, const char *module)
{
    FwPb__Mapping mapping = FW_PB__MAPPING__INIT;
    mapping.filename = string_index(w, module);
    mapping.id = (uint64_t)mapping.filename;
    mapping.has_functions = true; /* or pprof would look for the binary */
    if (*module && g_hash_table_add(w->mappings, (gpointer)module))
        WRITE_ITEM(w, mapping, (FwPb__Mapping *){&mapping});
    return mapping.id;
}

static void write_frame(writing *w, const fw_frame *frame, uint64_t id)
{
    FwPb__Traits traits = FW_PB__TRAITS__INIT;
    traits.kind = string_index(w, fw_kind_name(frame->kind));
    traits.state = string_index(w, fw_state_name(w->keeps_states ? frame->state : FW_STATE_NONE));
    traits.thread = string_index(w, frame->thread);
    traits.by_line = frame->by_line;

    FwPb__Function function = FW_PB__FUNCTION__INIT;
    function.id = id;
    function.name = string_index(w, frame->name);
    function.filename = string_index(w, frame->file);
    function.start_line = frame->line;
    function.traits = &traits;
    WRITE_ITEM(w, function, (FwPb__Function *){&function});

    FwPb__Line line = FW_PB__LINE__INIT;
    line.function_id = id;
    line.line = frame->line;
    line.column = frame->column;
    FwPb__Location location = FW_PB__LOCATION__INIT;
    location.id = id;
    location.mapping_id = mapping_id(w, frame->module);
    location.n_line = 1;
    location.line = (FwPb__Line *[]){&line};
    WRITE_ITEM(w, location, (FwPb__Location *){&location});
}

/* Fills in the values, and returns whether any is not 0. The earlier side is negated. */
static bool weigh(writing *w, FwPb__Sample *sample, fw_node_id node, bool is_before)
{
    bool has_weight = false;
    sample->n_exact_value = 0;
    for (unsigned i = 0; i < w->types->len; i++) {
        sample_type *type = &g_array_index(w->types, sample_type, i);
        int column = type->columns[is_before];
        double weight = column != FW_NO_METRIC ? w->profile->tree.self[column][node] : 0;
        sample->exact_value[i] = is_before ? -weight : weight;
        double whole = sample->exact_value[i];
        if (whole != floor(whole)) {
            whole = nearbyint(whole + type->carried[is_before]);
            type->carried[is_before] += sample->exact_value[i] - whole;
            sample->n_exact_value = w->types->len;
            w->has_rounded = true;
        }
        sample->value[i] = (int64_t)whole;
        has_weight |= weight != 0;
    }
    return has_weight;
}

static void write_sample(writing *w, FwPb__Sample *sample, fw_node_id leaf, bool is_before)
{
    FwPb__Label label = FW_PB__LABEL__INIT;
    FwPb__Sample whole = *sample;
    if (is_before) {
        label.key = string_index(w, "pprof::base");
        label.str = string_index(w, "true");
    }
    whole.label = (FwPb__Label *[]){&label};
    whole.n_label = is_before;

    const fw_node *nodes = w->profile->tree.nodes;
    for (fw_node_id node = leaf; node != FW_ROOT; node = nodes[node].parent)
        whole.location_id[whole.n_location_id++] = w->outline->positions[nodes[node].frame] + 1;
    WRITE_ITEM(w, sample, (FwPb__Sample *){&whole});
}

static void write_samples(writing *w, const fw_sink *sink)
{
    g_autofree uint64_t *stack = g_new(uint64_t, w->profile->tree.count);
    g_autofree int64_t *values = g_new(int64_t, w->types->len);
    g_autofree double *exact_values = g_new(double, w->types->len);
    FwPb__Sample sample = FW_PB__SAMPLE__INIT;
    sample.location_id = stack;
    sample.value = values;
    sample.n_value = w->types->len;
    sample.exact_value = exact_values;

    fw_walk walk = fw_walk_start(&w->profile->tree, w->outline->links);
    while (fw_walk_next(&walk) && !sink->error)
        for (int side = 0; walk.entering && side < 2; side++)
            if (weigh(w, &sample, walk.node, side))
                write_sample(w, &sample, walk.node, side);
}

static bool check_range(const fw_profile *profile, fw_error **error)
{
    for (int column = 0; column < profile->tree.columns; column++)
        for (fw_node_id node = 0; node < profile->tree.count; node++)
            if (fabs(profile->tree.self[column][node]) >= 0x1p63)
                return fw_fail(error, FW_ERROR_INPUT,
                               "a weight of '%s' is past pprof's limit of 2^63; convert to folded "
                               "or speedscope",
                               fw_profile_metric(profile, column)->name);
    return true;
}

bool fw_write_pprof(const fw_selection *selection, fw_sink *sink, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    bool is_empty = selection->total == 0 && selection->metric.role != FW_ROLE_SIGNED;
    if (!check_range(profile, error) ||
        (is_empty && !fw_options_warn(selection->options,
                                      "nothing is left, so the pprof file has no weight", error)))
        return false;

    g_auto(fw_outline) outline = fw_outline_of(profile, FW_NO_METRIC);
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_autoptr(GHashTable) strings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) mappings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) types = g_array_new(FALSE, FALSE, sizeof(sample_type));
    writing w = {profile, &outline, fw_gzip_open(sink), packed,
                 strings, mappings, .types = types,     .keeps_states = selection->split_states};

    string_index(&w, "");
    write_description(&w, selection->column);
    for (unsigned i = 0; i < outline.frames->len; i++)
        write_frame(&w, fw_profile_frame(profile, g_array_index(outline.frames, fw_frame_id, i)),
                    i + 1);
    write_samples(&w, sink);
    fw_gzip_finish(w.gzip);
    if (w.has_rounded)
        fw_options_note(selection->options,
                        "pprof has only whole weights, so other tools will see fractions rounded");
    return true;
}
