#include "read/formats/jfr/types.h"

/* Longer texts are descriptions, which nothing here needs whole. */
enum {
    LONGEST_TEXT = 128
};

/* One node of the metadata's tree, with the attributes that matter. A missing one is "". */
typedef struct element {
    const char *tag;
    const char *name, *id, *class_id, *constant_pool, *dimension;
    size_t children; /* that are yet to be read */
} element;

static fw_jfr_slot slot_named(const char *name)
{
    static const struct {
        const char *name;
        fw_jfr_slot slot;
    } slots[] = {
        {"startTime", FW_JFR_START_TIME},
        {"duration", FW_JFR_DURATION},
        {"sampledThread", FW_JFR_SAMPLED_THREAD},
        {"eventThread", FW_JFR_EVENT_THREAD},
        {"stackTrace", FW_JFR_STACK_TRACE},
        {"state", FW_JFR_STATE},
        {"objectClass", FW_JFR_CLASS},
        {"monitorClass", FW_JFR_CLASS},
        {"parkedClass", FW_JFR_CLASS},
        {"samples", FW_JFR_SAMPLES},
        {"samplesCount", FW_JFR_SAMPLES},
        {"samplingPeriod", FW_JFR_PERIOD},
        {"lostSamples", FW_JFR_LOST},
        {"weight", FW_JFR_WEIGHT},
        {"tlabSize", FW_JFR_TLAB_SIZE},
        {"allocationSize", FW_JFR_SIZE},
        {"size", FW_JFR_SIZE},
        {"address", FW_JFR_ADDRESS},
        {"id", FW_JFR_ID},
        {"value", FW_JFR_VALUE},
        {"truncated", FW_JFR_TRUNCATED},
        {"frames", FW_JFR_FRAMES},
        {"method", FW_JFR_METHOD},
        {"lineNumber", FW_JFR_LINE},
        {"type", FW_JFR_TYPE},
        {"name", FW_JFR_NAME},
        {"javaName", FW_JFR_JAVA_NAME},
        {"javaThreadId", FW_JFR_JAVA_ID},
        {"osName", FW_JFR_OS_NAME},
        {"osThreadId", FW_JFR_OS_ID},
        {"virtual", FW_JFR_VIRTUAL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++)
        if (g_str_equal(slots[i].name, name))
            return slots[i].slot;
    return FW_JFR_UNUSED;
}

static fw_jfr_encoding encoding_named(const char *name)
{
    static const struct {
        const char *name;
        fw_jfr_encoding encoding;
    } primitives[] = {
        {"boolean", FW_JFR_BYTE}, {"byte", FW_JFR_BYTE},     {"char", FW_JFR_INT},
        {"short", FW_JFR_INT},    {"int", FW_JFR_INT},       {"long", FW_JFR_LONG},
        {"float", FW_JFR_FLOAT},  {"double", FW_JFR_DOUBLE}, {"java.lang.String", FW_JFR_STRING},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(primitives); i++)
        if (g_str_equal(primitives[i].name, name))
            return primitives[i].encoding;
    return FW_JFR_STRUCT;
}

fw_jfr_types fw_jfr_types_empty(fw_pool *pool)
{
    return (fw_jfr_types){
        .types = fw_pool_array(pool, sizeof(fw_jfr_type)),
        .fields = fw_pool_array(pool, sizeof(fw_jfr_field)),
        .texts = fw_pool_list(pool, g_free),
        .by_id = fw_index_new(pool),
    };
}

static void read_texts(fw_jfr_types *types, fw_jfr_cursor *cursor)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t left = fw_jfr_count(cursor); left > 0 && !cursor->has_failed; left--) {
        fw_jfr_peek_string(*cursor, LONGEST_TEXT, text);
        fw_jfr_skip_string(cursor);
        g_ptr_array_add(types->texts, g_strdup(text->str));
    }
}

static const char *next_text(const fw_jfr_types *types, fw_jfr_cursor *cursor)
{
    uint64_t position = fw_jfr_varint(cursor);
    if (position < types->texts->len)
        return g_ptr_array_index(types->texts, position);
    fw_jfr_give_up(cursor);
    return "";
}

static element next_element(const fw_jfr_types *types, fw_jfr_cursor *cursor)
{
    element found = {next_text(types, cursor), "", "", "", "", "", 0};
    for (size_t left = fw_jfr_count(cursor); left > 0 && !cursor->has_failed; left--) {
        const char *key = next_text(types, cursor);
        const char *value = next_text(types, cursor);
        if (g_str_equal(key, "name"))
            found.name = value;
        else if (g_str_equal(key, "id"))
            found.id = value;
        else if (g_str_equal(key, "class"))
            found.class_id = value;
        else if (g_str_equal(key, "constantPool"))
            found.constant_pool = value;
        else if (g_str_equal(key, "dimension"))
            found.dimension = value;
    }
    found.children = fw_jfr_count(cursor);
    return found;
}

static bool parse_id(const char *text, uint64_t *id)
{
    guint64 number = 0;
    bool is_number = g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &number, NULL);
    *id = number;
    return is_number;
}

static bool add_type(fw_jfr_types *types, const element *from)
{
    fw_jfr_type type = {
        .name = from->name,
        .position = types->types->len,
        .encoding = encoding_named(from->name),
    };
    if (!parse_id(from->id, &type.id))
        return false;
    if (!fw_jfr_type_of(types, type.id))
        fw_index_insert(types->by_id, fw_hash_pair(type.id >> 32, type.id), type.position + 1);
    g_array_append_val(types->types, type);
    return true;
}

static bool add_field(fw_jfr_types *types, const element *from)
{
    fw_jfr_field field = {
        .slot = slot_named(from->name),
        .encoding = g_str_equal(from->constant_pool, "true") ? FW_JFR_KEY : FW_JFR_UNDECLARED,
        .is_array = g_str_equal(from->dimension, "1"),
    };
    if (!parse_id(from->class_id, &field.type_id))
        return false;
    g_array_append_val(types->fields, field);
    g_array_index(types->types, fw_jfr_type, types->types->len - 1).field_count++;
    return true;
}

/* The tree is root > metadata > class > field, among other elements. */
static bool read_tree(fw_jfr_types *types, fw_jfr_cursor *cursor)
{
    element path[FW_JFR_MAX_NESTING] = {next_element(types, cursor)};
    for (size_t depth = 1; depth > 0 && !cursor->has_failed;) {
        if (path[depth - 1].children-- == 0) {
            depth--;
            continue;
        }
        if (depth == FW_JFR_MAX_NESTING)
            return false;
        path[depth++] = next_element(types, cursor);

        bool in_class = depth >= 3 && g_str_equal(path[2].tag, "class");
        if (in_class && depth == 3 && !add_type(types, &path[2]))
            return false;
        if (in_class && depth == 4 && g_str_equal(path[3].tag, "field") &&
            !add_field(types, &path[3]))
            return false;
    }
    return !cursor->has_failed;
}

/* A field may name a type that is declared after it, so this waits until all are. */
static void link_fields(fw_jfr_types *types)
{
    fw_jfr_field *field = (fw_jfr_field *)types->fields->data;
    for (unsigned position = 0; position < types->types->len; position++) {
        fw_jfr_type *type = &g_array_index(types->types, fw_jfr_type, position);
        type->fields = field;
        for (unsigned i = 0; i < type->field_count; i++, field++) {
            field->type = fw_jfr_type_of(types, field->type_id);
            if (field->type && field->encoding != FW_JFR_KEY)
                field->encoding = field->type->encoding;
            field->is_varint = !field->is_array &&
                               (field->encoding == FW_JFR_KEY || field->encoding == FW_JFR_INT ||
                                field->encoding == FW_JFR_LONG);
            if (field->slot != FW_JFR_UNUSED)
                type->slots[field->slot] = field;
        }
    }
}

bool fw_jfr_types_read(fw_jfr_types *types, fw_jfr_cursor cursor)
{
    fw_jfr_varint(&cursor); /* time */
    fw_jfr_varint(&cursor); /* duration */
    fw_jfr_varint(&cursor); /* revision */
    read_texts(types, &cursor);
    if (!read_tree(types, &cursor))
        return false;
    link_fields(types);
    return true;
}

const fw_jfr_type *fw_jfr_type_named(const fw_jfr_types *types, const char *name)
{
    for (unsigned position = 0; position < types->types->len; position++) {
        const fw_jfr_type *type = &g_array_index(types->types, fw_jfr_type, position);
        if (g_str_equal(type->name, name))
            return type;
    }
    return NULL;
}
