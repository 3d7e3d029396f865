#include "read/formats/pprof/tables.h"

#include "base/limits.h"
#include "read/sources/memory_limit.h"

bool fw_pprof_fail(const fw_pprof_tables *tables, const char *what)
{
    return fw_log_fail(tables->reader->log, 0, "%s; %s", what, tables->fault);
}

void fw_pprof_repair(const fw_pprof_tables *tables, const char *repair)
{
    if (tables->is_cut)
        fw_pprof_fail(tables, "what it refers to is not defined");
    else
        fw_log_repair(tables->reader->log, 1, repair);
}

/* `table` is any pointer that tells its ids from those of others. */
static void repair_missing(const fw_pprof_tables *tables, const void *table, uint64_t id,
                           const char *what)
{
    fw_fingerprint fingerprint =
        fw_fingerprint_of((fw_slice){(const char *)&id, sizeof id}, (uintptr_t)table);
    if (fw_cache_find(tables->missing, fingerprint))
        return;
    fw_cache_add(tables->missing, fingerprint, 1);
    fw_pprof_repair(tables, what);
}

void *fw_pprof_unpack(const fw_pprof_tables *tables, const ProtobufCMessageDescriptor *type,
                      fw_slice bytes)
{
    void *message = protobuf_c_message_unpack(type, NULL, bytes.size, (const uint8_t *)bytes.data);
    if (!message)
        fw_pprof_repair(tables, "a record that is not valid protobuf is left out");
    return message;
}

void fw_pprof_free_message(gpointer message)
{
    protobuf_c_message_free_unpacked(message, NULL);
}

const void *fw_pprof_find(const fw_pprof_tables *tables, GHashTable *table, uint64_t id)
{
    const void *message = g_hash_table_lookup(table, &id);
    if (!message)
        repair_missing(tables, table, id,
                       "a location, function or mapping that is not defined is shown as unknown");
    return message;
}

fw_slice fw_pprof_string(const fw_pprof_tables *tables, int64_t index)
{
    if (fw_pprof_has_string(tables, index))
        return g_array_index(tables->strings, fw_slice, index);
    repair_missing(tables, tables->strings, (uint64_t)index,
                   "a name that is missing from the string table is shown as unknown");
    return fw_slice_of("");
}

char *fw_pprof_text(const fw_pprof_tables *tables, int64_t index)
{
    return fw_reader_text(tables->reader, fw_pprof_string(tables, index));
}

static guint hash_id(gconstpointer id)
{
    return fw_hash_pair((uint32_t)(*(const uint64_t *)id >> 32), (uint32_t)(*(const uint64_t *)id));
}

static GHashTable *new_table(fw_pool *pool)
{
    GHashTable *table = g_hash_table_new_full(hash_id, g_int64_equal, NULL, fw_pprof_free_message);
    return fw_pool_keep(pool, table, (GDestroyNotify)g_hash_table_unref);
}

/* The first field of each of these messages is its id. */
static void define(fw_pprof_tables *tables, GHashTable *table,
                   const ProtobufCMessageDescriptor *type, fw_slice bytes)
{
    char *message = fw_pprof_unpack(tables, type, bytes);
    if (message && !g_hash_table_replace(table, message + type->fields[0].offset, message))
        fw_pprof_fail(tables, "two records have one id");
}

static void add_type(fw_pprof_tables *tables, fw_slice bytes)
{
    void *type = fw_pprof_unpack(tables, &fw_pb__value_type__descriptor, bytes);
    if (type)
        g_ptr_array_add(tables->types, type);
    else
        fw_pprof_fail(tables, "a sample type is not valid protobuf");
    if (tables->types->len > FW_MAX_METRICS)
        fw_pprof_fail(tables, "there are more sample types than the limit of 256");
}

static void take_field(fw_pprof_tables *tables, fw_wire_field field)
{
    switch (field.number) {
    case FW_PPROF_SAMPLE_TYPE:
        add_type(tables, field.bytes);
        break;
    case FW_PPROF_MAPPING:
        define(tables, tables->mappings, &fw_pb__mapping__descriptor, field.bytes);
        break;
    case FW_PPROF_LOCATION:
        define(tables, tables->locations, &fw_pb__location__descriptor, field.bytes);
        break;
    case FW_PPROF_FUNCTION:
        define(tables, tables->functions, &fw_pb__function__descriptor, field.bytes);
        break;
    case FW_PPROF_STRING:
        g_array_append_val(tables->strings, field.bytes);
        break;
    case FW_PPROF_DROP_FRAMES:
        tables->drop_frames = (int64_t)field.value;
        break;
    case FW_PPROF_KEEP_FRAMES:
        tables->keep_frames = (int64_t)field.value;
        break;
    case FW_PPROF_START:
        tables->start = (int64_t)field.value;
        break;
    case FW_PPROF_DURATION:
        tables->duration = (int64_t)field.value;
        break;
    case FW_PPROF_PERIOD_TYPE:
        tables->period_type = field.bytes;
        break;
    case FW_PPROF_PERIOD:
        tables->period = (int64_t)field.value;
        break;
    case FW_PPROF_DEFAULT_TYPE:
        tables->default_type = (int64_t)field.value;
        break;
    case FW_PPROF_CAVEAT:
        tables->caveat = (int64_t)field.value;
        break;
    default:
        break;
    }
}

/* Nothing can stand in for these: without them no value has a meaning. */
static void check_essentials(const fw_pprof_tables *tables)
{
    if (tables->types->len == 0)
        fw_pprof_fail(tables, "there is no sample type");
    for (unsigned i = 0; i < tables->types->len; i++) {
        const FwPb__ValueType *type = g_ptr_array_index(tables->types, i);
        if (!fw_pprof_has_string(tables, type->type) || !fw_pprof_has_string(tables, type->unit))
            fw_pprof_fail(tables, "a sample type is missing from the string table");
    }
    if (fw_pprof_string(tables, 0).size > 0)
        fw_pprof_fail(tables, "the first string is not empty");
}

/* Unpacked, a record of a few bytes takes many times as much. */
static void check_held(const fw_pprof_tables *tables)
{
    enum {
        RECORD = 128 /* bytes, about */
    };
    size_t records = (size_t)g_hash_table_size(tables->mappings) +
                     g_hash_table_size(tables->locations) + g_hash_table_size(tables->functions);
    fw_log *log = tables->reader->log;
    if (!fw_held_fits(log, tables->strings->len * sizeof(fw_slice) + records * RECORD))
        fw_log_fail(log, 0, "the tables are past the limit of 2 GiB; record for less time");
}

fw_pprof_tables fw_pprof_tables_read(fw_reader *reader, fw_slice data, bool is_cut)
{
    fw_pprof_tables tables = {
        .reader = reader,
        .fault = is_cut ? "the file is truncated, so copy or record it again"
                        : "the file is damaged, or is two profiles joined with cat; give them as "
                          "separate files",
        .strings = fw_pool_array(reader->pool, sizeof(fw_slice)),
        .types = fw_pool_list(reader->pool, fw_pprof_free_message),
        .mappings = new_table(reader->pool),
        .locations = new_table(reader->pool),
        .functions = new_table(reader->pool),
        .is_cut = is_cut,
        .missing = fw_cache_new(reader->pool),
    };
    for (fw_wire_field field;
         !reader->log->error && fw_wire_next(&data, &field) == FW_WIRE_FIELD;) {
        take_field(&tables, field);
        check_held(&tables);
    }
    check_essentials(&tables);
    return tables;
}
