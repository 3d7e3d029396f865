#include "read/formats/jfr/record.h"

/* How far skipping has come within one struct. */
typedef struct level {
    const fw_jfr_field *next, *end;
    const fw_jfr_field *current;
    size_t items; /* of the current field, that are left */
} level;

static void skip_primitive(fw_jfr_cursor *cursor, fw_jfr_encoding encoding)
{
    switch (encoding) {
    case FW_JFR_KEY:
    case FW_JFR_INT:
    case FW_JFR_LONG:
        fw_jfr_varint(cursor);
        break;
    case FW_JFR_BYTE:
        fw_jfr_byte(cursor);
        break;
    case FW_JFR_FLOAT:
        fw_jfr_bytes(cursor, 4);
        break;
    case FW_JFR_DOUBLE:
        fw_jfr_bytes(cursor, 8);
        break;
    case FW_JFR_STRING:
        fw_jfr_skip_string(cursor);
        break;
    default:
        fw_jfr_give_up(cursor);
    }
}

static level level_over(const fw_jfr_field *fields, unsigned count)
{
    return (level){.next = fields, .end = fields + count};
}

/*
 * A struct without fields is refused, as is one that contains itself, by the limit on nesting. So
 * every few steps take a byte, whatever the metadata says.
 */
static void skip_fields(fw_jfr_cursor *cursor, const fw_jfr_field *fields, unsigned count)
{
    level levels[FW_JFR_MAX_NESTING];
    levels[0] = level_over(fields, count);
    for (size_t depth = 1; depth > 0 && !cursor->has_failed;) {
        level *top = &levels[depth - 1];
        if (top->items > 0) {
            top->items--;
            const fw_jfr_type *type = top->current->type;
            if (top->current->encoding != FW_JFR_STRUCT)
                skip_primitive(cursor, top->current->encoding);
            else if (type->field_count > 0 && depth < FW_JFR_MAX_NESTING)
                levels[depth++] = level_over(type->fields, type->field_count);
            else
                fw_jfr_give_up(cursor);
        } else if (top->next < top->end && top->next->is_varint) {
            for (; top->next < top->end && top->next->is_varint && !cursor->has_failed; top->next++)
                fw_jfr_varint(cursor);
        } else if (top->next < top->end) {
            top->current = top->next++;
            top->items = top->current->is_array ? fw_jfr_count(cursor) : 1;
        } else {
            depth--;
        }
    }
}

void fw_jfr_skip_value(fw_jfr_cursor *cursor, const fw_jfr_type *type)
{
    if (type->encoding != FW_JFR_STRUCT)
        skip_primitive(cursor, type->encoding);
    else if (type->field_count > 0)
        skip_fields(cursor, type->fields, type->field_count);
}

void fw_jfr_read_field(fw_jfr_cursor *cursor, const fw_jfr_field *field, fw_jfr_record *record)
{
    if (fw_jfr_is_number(field)) {
        record->values[field->slot].number = fw_jfr_byte(cursor);
    } else {
        record->values[field->slot].start = cursor->at;
        skip_fields(cursor, field, 1);
    }
}
