/* Which code lies at which address, at one moment of a tick log. Calls are amortized O(log n). */
#pragma once

#include "base/pool.h"
#include "read/formats/v8/code.h"

typedef struct fw_v8_code_map fw_v8_code_map;

fw_v8_code_map *fw_v8_code_map_new(fw_pool *pool);

/*
 * Both put `code` from `start` up to, but not including, `end`, and do nothing if that is empty.
 * The first drops all that it overlaps, as when memory is reused; the second keeps what sticks out.
 */
void fw_v8_code_map_replace(fw_v8_code_map *map, uint64_t start, uint64_t end, fw_v8_code *code);
void fw_v8_code_map_overlay(fw_v8_code_map *map, uint64_t start, uint64_t end, fw_v8_code *code);

/* These take the address where code starts, and do nothing if none does. */
void fw_v8_code_map_move(fw_v8_code_map *map, uint64_t from, uint64_t to);
void fw_v8_code_map_delete(fw_v8_code_map *map, uint64_t start);

/* The code that holds `address`, or NULL. Valid until the map next changes. */
fw_v8_code *fw_v8_code_map_find(const fw_v8_code_map *map, uint64_t address);
