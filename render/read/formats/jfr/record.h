/* Values, decoded as their types say. */
#pragma once

#include "read/formats/jfr/types.h"

/* An event or a constant. Only the slots that its type has are set. */
typedef struct fw_jfr_record {
    const fw_jfr_type *type;
    union {
        uint64_t number;   /* of a varint or a byte */
        const char *start; /* of anything else, which is decoded if it is asked for */
    } values[FW_JFR_SLOT_COUNT];
} fw_jfr_record;

/* Passes over one value of `type`, written in place. */
void fw_jfr_skip_value(fw_jfr_cursor *cursor, const fw_jfr_type *type);

/* The part of fw_jfr_read_record() that is not inlined. */
void fw_jfr_read_field(fw_jfr_cursor *cursor, const fw_jfr_field *field, fw_jfr_record *record);

static inline void fw_jfr_read_record(fw_jfr_cursor *cursor, const fw_jfr_type *type,
                                      fw_jfr_record *record)
{
    record->type = type;
    for (unsigned i = 0, count = type->field_count; i < count && !cursor->has_failed; i++) {
        const fw_jfr_field *field = &type->fields[i];
        if (G_LIKELY(field->is_varint))
            record->values[field->slot].number = fw_jfr_varint(cursor);
        else
            fw_jfr_read_field(cursor, field, record);
    }
}

static inline bool fw_jfr_is_number(const fw_jfr_field *field)
{
    return field && (field->is_varint || (field->encoding == FW_JFR_BYTE && !field->is_array));
}

/* An integer, a boolean or a key; 0 if the record has none there. */
static inline int64_t fw_jfr_number(const fw_jfr_record *record, fw_jfr_slot slot)
{
    const fw_jfr_field *field = record->type->slots[slot];
    if (!fw_jfr_is_number(field))
        return 0;
    /* A negative int may be written with only its own 32 bits. */
    uint64_t bits = record->values[slot].number;
    return field->encoding == FW_JFR_INT ? (int32_t)bits : (int64_t)bits;
}
