/* How a piece of policy is named. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_cf_item {
    fw_kind kind;   /* bundle, promise or function; unknown leaves `name` as it is */
    fw_slice type;  /* of a bundle or a promise */
    fw_slice space; /* of a bundle */
    fw_slice name;  /* of a bundle or a function */
    fw_slice file;
    int line;
} fw_cf_item;

/* The kind that "bundle", "promise" or "function" stands for; FW_KIND_UNKNOWN for other words. */
fw_kind fw_cf_kind(fw_slice word);

/* Whether it is a `methods` promise, which does nothing but call a bundle. */
bool fw_cf_is_invocation(const fw_cf_item *item);

/* Reads an id such as "a.cf:9/promise_vars", to which `item` then points. False if it is none. */
bool fw_cf_parse_id(fw_slice id, fw_cf_item *item);

fw_frame_id fw_cf_frame(fw_reader *reader, const fw_cf_item *item);
