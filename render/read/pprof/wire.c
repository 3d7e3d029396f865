#include "read/pprof/wire.h"

typedef enum wire_type {
    VARINT = 0,
    EIGHT_BYTES = 1,
    SIZED = 2,
    FOUR_BYTES = 5,
} wire_type;

static fw_pprof_step take_varint(fw_slice *data, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; 7 * i < 64; i++) {
        if (i == data->size)
            return FW_PPROF_CUT;
        *value |= (uint64_t)(data->data[i] & 0x7f) << 7 * i;
        if (!(data->data[i] & 0x80)) {
            *data = fw_slice_from(*data, i + 1);
            return FW_PPROF_FIELD;
        }
    }
    return FW_PPROF_INVALID;
}

static bool may_have_type(uint64_t number, wire_type type)
{
    if (number > FW_PPROF_DOC_URL)
        return type == VARINT || type == SIZED || type == EIGHT_BYTES || type == FOUR_BYTES;
    if (number == FW_PPROF_COMMENT)
        return type == VARINT || type == SIZED;
    bool is_sized = number <= FW_PPROF_STRING || number == FW_PPROF_PERIOD_TYPE;
    return number > 0 && type == (is_sized ? SIZED : VARINT);
}

fw_pprof_step fw_pprof_next_field(fw_slice *data, fw_pprof_field *field)
{
    if (data->size == 0)
        return FW_PPROF_END;
    fw_slice rest = *data;
    uint64_t tag = 0;
    fw_pprof_step step = take_varint(&rest, &tag);
    if (step != FW_PPROF_FIELD)
        return step;
    wire_type type = tag & 7;
    *field = (fw_pprof_field){.number = tag >> 3};
    if (!may_have_type(field->number, type))
        return FW_PPROF_INVALID;

    uint64_t size = type == EIGHT_BYTES ? 8 : type == FOUR_BYTES ? 4 : 0;
    if (size == 0)
        step = take_varint(&rest, type == SIZED ? &size : &field->value);
    if (step != FW_PPROF_FIELD || size > rest.size)
        return step == FW_PPROF_INVALID ? step : FW_PPROF_CUT;
    field->bytes = fw_slice_head(rest, size);
    *data = fw_slice_from(rest, size);
    return FW_PPROF_FIELD;
}
