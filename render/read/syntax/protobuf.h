/* protobuf's fields, one at a time: for telling formats apart, and for files too big to unpack. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef struct fw_wire_field {
    uint64_t number;
    bool is_sized;  /* a message, a string or a packed list; else a number */
    uint64_t value; /* of an integer */
    fw_slice bytes; /* of anything else */
} fw_wire_field;

typedef enum fw_wire_step {
    FW_WIRE_FIELD,
    FW_WIRE_END,
    FW_WIRE_CUT, /* the data stops inside a field */
    FW_WIRE_INVALID,
} fw_wire_step;

/* Takes the next field off the front. `data` changes only if there is one. */
fw_wire_step fw_wire_next(fw_slice *data, fw_wire_field *field);

/* Whether `message` is whole fields, of which one has that number. */
bool fw_wire_has_field(fw_slice message, uint64_t number);
