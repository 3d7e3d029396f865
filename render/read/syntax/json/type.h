/* The types of value that a JSON cursor meets. */
#pragma once

typedef enum fw_json_type {
    FW_JSON_END, /* of the input, or of what could be read of it */
    FW_JSON_OBJECT,
    FW_JSON_ARRAY,
    FW_JSON_CLOSE, /* of an object or an array */
    FW_JSON_KEY,
    FW_JSON_STRING,
    FW_JSON_NUMBER,
    FW_JSON_BOOLEAN,
    FW_JSON_NULL,
    FW_JSON_INVALID, /* in a value's place: NaN, say, or a string with a raw tab */
} fw_json_type;

typedef struct fw_json fw_json;
