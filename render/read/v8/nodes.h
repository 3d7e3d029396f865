/*
 * The nodes of V8's JSON profiles. One parser serves the flat, legacy and heap shapes, which differ
 * only in whether children are ids or objects, and in whether the function is in a `callFrame`.
 */
#pragma once

#include "read/json/cursor.h"
#include "read/v8/calls.h"

typedef struct fw_v8_nodes fw_v8_nodes;

/* Nodes and links will go to `calls`. `self_key` is "hitCount" or "selfSize". */
fw_v8_nodes *fw_v8_nodes_new(fw_reader *reader, fw_v8_calls *calls, const char *self_key);
void fw_v8_nodes_free(fw_v8_nodes *nodes);

/* Reads the node that comes next, with all that are nested in it. */
void fw_v8_nodes_read(fw_v8_nodes *nodes, fw_json *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_v8_nodes, fw_v8_nodes_free)
