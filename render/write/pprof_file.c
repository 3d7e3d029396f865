#include "write/pprof_file.h"

#include "write/gzip.h"

struct fw_pprof_file {
    fw_gzip *gzip;
    GByteArray *packed;
    GHashTable *strings;  /* from a text to its position in the string table */
    GHashTable *mappings; /* the paths that have one. Its id is the path's string */
};

static void write_fields(fw_pprof_file *file, const FwPb__Profile *fields)
{
    g_byte_array_set_size(file->packed, (guint)fw_pb__profile__get_packed_size(fields));
    fw_gzip_write(file->gzip, file->packed->data, fw_pb__profile__pack(fields, file->packed->data));
}

/* Writes a Profile that has only this one item of a repeated field. */
#define WRITE_ITEM(file, field, item)                                                              \
    write_fields(file, &(FwPb__Profile){PROTOBUF_C_MESSAGE_INIT(&fw_pb__profile__descriptor),      \
                                        .n_##field = 1, .field = &(item)})

fw_pprof_file *fw_pprof_file_open(fw_sink *sink)
{
    fw_pprof_file *file = g_new(fw_pprof_file, 1);
    *file = (fw_pprof_file){
        .gzip = fw_gzip_open(sink),
        .packed = g_byte_array_new(),
        .strings = g_hash_table_new(g_str_hash, g_str_equal),
        .mappings = g_hash_table_new(g_str_hash, g_str_equal),
    };
    fw_pprof_file_string(file, "");
    return file;
}

void fw_pprof_file_finish(fw_pprof_file *file)
{
    fw_gzip_finish(file->gzip);
    g_byte_array_unref(file->packed);
    g_hash_table_unref(file->strings);
    g_hash_table_unref(file->mappings);
    g_free(file);
}

int64_t fw_pprof_file_string(fw_pprof_file *file, const char *text)
{
    gpointer index = NULL;
    if (!g_hash_table_lookup_extended(file->strings, text, NULL, &index)) {
        index = GUINT_TO_POINTER(g_hash_table_size(file->strings));
        g_hash_table_insert(file->strings, (gpointer)text, index);
        ProtobufCBinaryData bytes = {strlen(text), (uint8_t *)text};
        WRITE_ITEM(file, string_table, bytes);
    }
    return GPOINTER_TO_UINT(index);
}

static const char *companion_name(const fw_profile *profile, int column, fw_companion which)
{
    int companion = fw_profile_metric(profile, column)->companions[which];
    return companion != FW_NO_METRIC ? fw_profile_metric(profile, companion)->name : "";
}

void fw_pprof_file_add_type(fw_pprof_file *file, const fw_profile *profile, int column)
{
    const fw_metric *metric = fw_profile_metric(profile, column);
    FwPb__ValueType type = FW_PB__VALUE_TYPE__INIT;
    type.type = fw_pprof_file_string(file, fw_metric_spelling(metric).type);
    type.unit = fw_pprof_file_string(file, fw_metric_spelling(metric).unit);
    type.role = fw_pprof_file_string(file, fw_role_name(metric->role));
    type.label = fw_pprof_file_string(file, metric->label);
    type.alias = fw_pprof_file_string(file, metric->alias);
    type.samples =
        fw_pprof_file_string(file, companion_name(profile, column, FW_COMPANION_SAMPLES));
    type.uncounted =
        fw_pprof_file_string(file, companion_name(profile, column, FW_COMPANION_UNCOUNTED));
    type.is_partial = metric->is_partial;
    type.interval = metric->interval / fw_metric_spelling(metric).scale;
    WRITE_ITEM(file, sample_type, (FwPb__ValueType *){&type});
}

void fw_pprof_file_add_header(fw_pprof_file *file, const fw_profile *profile,
                              const char *default_type)
{
    const fw_pprof_header *header = &profile->pprof;
    FwPb__Profile fields = FW_PB__PROFILE__INIT;
    FwPb__ValueType period_type = FW_PB__VALUE_TYPE__INIT;
    if (header->period_type && !header->has_mixed_periods) {
        period_type.type = fw_pprof_file_string(file, header->period_type);
        period_type.unit = fw_pprof_file_string(file, header->period_unit);
        fields.period_type = &period_type;
        fields.period = header->period;
    }
    fields.time_nanos = header->start;
    fields.duration_nanos = header->duration;
    fields.default_sample_type = fw_pprof_file_string(file, default_type);
    fields.caveat = fw_pprof_file_string(file, profile->caveat);
    fields.comment = &fields.caveat;
    fields.n_comment = fields.caveat != 0;
    write_fields(file, &fields);
}

static uint64_t mapping_id(fw_pprof_file *file, const char *path)
{
    FwPb__Mapping mapping = FW_PB__MAPPING__INIT;
    mapping.filename = fw_pprof_file_string(file, path);
    mapping.id = (uint64_t)mapping.filename;
    mapping.has_functions = true; /* or pprof would look for the binary */
    if (*path && g_hash_table_add(file->mappings, (gpointer)path))
        WRITE_ITEM(file, mapping, (FwPb__Mapping *){&mapping});
    return mapping.id;
}

static void add_function(fw_pprof_file *file, const fw_profile *profile, const fw_frame *frame,
                         uint64_t id)
{
    FwPb__Traits traits = FW_PB__TRAITS__INIT;
    traits.kind = fw_pprof_file_string(file, fw_kind_name(frame->kind));
    traits.state = fw_pprof_file_string(file, fw_state_name(frame->state));
    traits.thread = fw_pprof_file_string(file, frame->thread);
    traits.by_line = frame->by_line;
    traits.is_sampled = frame->sampled_line > 0;
    traits.is_elsewhere = *frame->sampled_file != '\0';
    traits.own_file = fw_pprof_file_string(file, traits.is_elsewhere ? frame->file : "");

    FwPb__Function function = FW_PB__FUNCTION__INIT;
    function.id = id;
    function.name = fw_pprof_file_string(file, frame->name);
    function.system_name = profile->pprof.has_system_names ? function.name : 0;
    function.filename = fw_pprof_file_string(file, fw_frame_sampled_file(frame));
    function.start_line = frame->line;
    function.traits = &traits;
    WRITE_ITEM(file, function, (FwPb__Function *){&function});
}

/* Of a frame that was a pprof location without symbols, its mapping's path or ""; else NULL. */
static const char *unsymbolized_path(const fw_profile *profile, const fw_frame *frame)
{
    if (*fw_frame_sampled_file(frame))
        return NULL;
    if (!*frame->module)
        return frame->kind == FW_KIND_UNKNOWN && g_str_equal(frame->name, "<unknown>") ? "" : NULL;
    g_autofree char *name = g_strconcat("[", frame->module, "]", NULL);
    return g_str_equal(frame->name, name) ? g_hash_table_lookup(profile->pprof.paths, frame->module)
                                          : NULL;
}

void fw_pprof_file_add_frame(fw_pprof_file *file, const fw_profile *profile, const fw_frame *frame,
                             uint64_t id)
{
    const char *path = unsymbolized_path(profile, frame);
    if (!path)
        add_function(file, profile, frame, id);

    FwPb__Line line = FW_PB__LINE__INIT;
    line.function_id = id;
    line.line = frame->sampled_line > 0 ? frame->sampled_line : frame->line;
    line.column = frame->column;
    FwPb__Location location = FW_PB__LOCATION__INIT;
    location.id = id;
    location.mapping_id = mapping_id(file, path ? path : frame->module);
    location.n_line = path ? 0 : 1;
    location.line = (FwPb__Line *[]){&line};
    WRITE_ITEM(file, location, (FwPb__Location *){&location});
}

void fw_pprof_file_add_sample(fw_pprof_file *file, FwPb__Sample *sample)
{
    WRITE_ITEM(file, sample, sample);
}
