#include "read/syntax/protobuf.h"

typedef enum wire_type {
    VARINT = 0,
    EIGHT_BYTES = 1,
    SIZED = 2,
    FOUR_BYTES = 5,
} wire_type;

static fw_wire_step take_varint(fw_slice *data, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; 7 * i < 64; i++) {
        if (i == data->size)
            return FW_WIRE_CUT;
        *value |= (uint64_t)(data->data[i] & 0x7f) << 7 * i;
        if (!(data->data[i] & 0x80)) {
            *data = fw_slice_from(*data, i + 1);
            return FW_WIRE_FIELD;
        }
    }
    return FW_WIRE_INVALID;
}

fw_wire_step fw_wire_next(fw_slice *data, fw_wire_field *field)
{
    if (data->size == 0)
        return FW_WIRE_END;
    fw_slice rest = *data;
    uint64_t tag = 0;
    fw_wire_step step = take_varint(&rest, &tag);
    if (step != FW_WIRE_FIELD)
        return step;
    wire_type type = tag & 7;
    *field = (fw_wire_field){.number = tag >> 3, .is_sized = type == SIZED};
    uint64_t size = type == EIGHT_BYTES ? 8 : type == FOUR_BYTES ? 4 : 0;
    if (field->number == 0 || (size == 0 && type != VARINT && type != SIZED))
        return FW_WIRE_INVALID;

    if (size == 0)
        step = take_varint(&rest, type == SIZED ? &size : &field->value);
    if (step != FW_WIRE_FIELD || size > rest.size)
        return step == FW_WIRE_INVALID ? step : FW_WIRE_CUT;
    field->bytes = fw_slice_head(rest, size);
    *data = fw_slice_from(rest, size);
    return FW_WIRE_FIELD;
}

bool fw_wire_has_field(fw_slice message, uint64_t number)
{
    bool is_found = false;
    for (fw_wire_field field; fw_wire_next(&message, &field) == FW_WIRE_FIELD;)
        is_found |= field.number == number;
    return is_found && message.size == 0;
}
