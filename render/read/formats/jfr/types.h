/*
 * The types that a chunk's metadata declares. Ids and layouts differ between versions and vendors,
 * so types and fields are known only by their names.
 */
#pragma once

#include "model/index.h"
#include "read/formats/jfr/cursor.h"

/* How deep the metadata's elements, and values within values, may be nested. */
enum {
    FW_JFR_MAX_NESTING = 32
};

/* The only fields that are ever looked at. */
typedef enum fw_jfr_slot {
    FW_JFR_UNUSED,

    /* Of events */
    FW_JFR_START_TIME,
    FW_JFR_DURATION,
    FW_JFR_SAMPLED_THREAD,
    FW_JFR_EVENT_THREAD,
    FW_JFR_STACK_TRACE,
    FW_JFR_STATE,
    FW_JFR_CLASS,
    FW_JFR_SAMPLES,
    FW_JFR_PERIOD,
    FW_JFR_LOST,
    FW_JFR_WEIGHT,
    FW_JFR_TLAB_SIZE,
    FW_JFR_SIZE,
    FW_JFR_ADDRESS,
    FW_JFR_ID,
    FW_JFR_VALUE,

    /* Of constants */
    FW_JFR_TRUNCATED,
    FW_JFR_FRAMES,
    FW_JFR_METHOD,
    FW_JFR_LINE,
    FW_JFR_TYPE,
    FW_JFR_NAME,
    FW_JFR_JAVA_NAME,
    FW_JFR_JAVA_ID,
    FW_JFR_OS_NAME,
    FW_JFR_OS_ID,
    FW_JFR_VIRTUAL,

    FW_JFR_SLOT_COUNT,
} fw_jfr_slot;

typedef enum fw_jfr_encoding {
    FW_JFR_UNDECLARED,
    FW_JFR_KEY, /* into the pool of the field's type */
    FW_JFR_INT,
    FW_JFR_LONG,
    FW_JFR_BYTE,
    FW_JFR_FLOAT,
    FW_JFR_DOUBLE,
    FW_JFR_STRING,
    FW_JFR_STRUCT,
} fw_jfr_encoding;

typedef struct fw_jfr_type fw_jfr_type;

typedef struct fw_jfr_field {
    uint64_t type_id;
    const fw_jfr_type *type; /* NULL if it is not declared */
    fw_jfr_slot slot;
    fw_jfr_encoding encoding; /* of the value, or of each item */
    bool is_array;
    bool is_varint; /* the whole field is a single one, as nearly all are */
} fw_jfr_field;

struct fw_jfr_type {
    uint64_t id;
    const char *name;
    unsigned position; /* among the chunk's types */
    fw_jfr_encoding encoding;
    unsigned field_count;
    const fw_jfr_field *fields;
    const fw_jfr_field *slots[FW_JFR_SLOT_COUNT]; /* NULL for those that it lacks */
};

typedef struct fw_jfr_types {
    GArray *types;  /* fw_jfr_type */
    GArray *fields; /* fw_jfr_field: those of each type in turn */
    GPtrArray *texts;
    fw_index *by_id;
} fw_jfr_types;

fw_jfr_types fw_jfr_types_empty(fw_pool *pool);

/* Reads the payload of a metadata event. False if it is damaged. */
bool fw_jfr_types_read(fw_jfr_types *types, fw_jfr_cursor cursor);

/* These give NULL for a type that is not declared. */
const fw_jfr_type *fw_jfr_type_named(const fw_jfr_types *types, const char *name);

static inline const fw_jfr_type *fw_jfr_type_of(const fw_jfr_types *types, uint64_t id)
{
    fw_probe probe = fw_index_probe(types->by_id, fw_hash_pair(id >> 32, id));
    for (uint32_t number; (number = fw_probe_next(&probe));) {
        const fw_jfr_type *type = &g_array_index(types->types, fw_jfr_type, number - 1);
        if (type->id == id)
            return type;
    }
    return NULL;
}
