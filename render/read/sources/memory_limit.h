/* The limit on what a format makes a reader hold whole. */
#pragma once

#include "read/sources/log.h"

/*
 * Whether tables that have grown to `size` bytes may grow on. Past FW_MAX_HELD it is for the caller
 * to say what is too large. If memory would run out before that, the failure is logged here.
 */
bool fw_held_fits(fw_log *log, size_t size);

/* Logs that memory has run out with `size` bytes held. Returns false. */
bool fw_held_fail_for_memory(fw_log *log, size_t size);
