/*
 * Recognising JSON by its keys, in whatever order they come and whatever log or banner precedes it.
 *
 * A mark lists paths that must all occur in one value, with spaces between them: "nodes[].id
 * nodes[].callFrame", or "[].ph" for an array at the top. Paths are at most four levels deep,
 * and `*` stands for any key before the last.
 */
#pragma once

#include "base/slice.h"

typedef struct fw_json_match {
    bool is_found;
    size_t mark;   /* which */
    size_t offset; /* where the value starts */
} fw_json_match;

/* Tries each line that starts with a bracket, until a mark is met. */
fw_json_match fw_json_search(fw_slice text, const char *const *marks, size_t count);
