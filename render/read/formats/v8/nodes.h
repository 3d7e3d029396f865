/*
 * The nodes of V8's JSON profiles. One parser serves the flat, legacy and heap shapes, which differ
 * only in whether children are ids or objects, and in whether the function is in a `callFrame`.
 */
#pragma once

#include "read/formats/v8/calls.h"
#include "read/syntax/json/cursor.h"

typedef struct fw_v8_nodes fw_v8_nodes;

/* `self_key` is "hitCount" or "selfSize". One parser can serve all the profiles of an input. */
fw_v8_nodes *fw_v8_nodes_new(fw_reader *reader, const char *self_key);

/* Adds to `calls` the node that comes next, with its links and all that are nested in it. */
void fw_v8_nodes_read(fw_v8_nodes *nodes, fw_v8_calls *calls, fw_json *json);
