/* The stated limits. docs/command.md lists them for users. */
#pragma once

#include <stddef.h>

#define FW_MIB ((size_t)1 << 20)

#define FW_MAX_LINE (64 * FW_MIB)
#define FW_MAX_NAME ((size_t)64 << 10)
#define FW_MAX_SEARCH (256 * FW_MIB)   /* input looked at to find the format */
#define FW_MAX_HELD (2048 * FW_MIB)    /* data that a format makes a reader hold whole */
#define FW_MAX_FILLER (64 * FW_MIB)    /* blanks, NULs and comments in a row */
#define FW_MAX_SKIPPED (2048 * FW_MIB) /* of an archive's files that are no profiles */

enum {
    FW_MAX_SEARCH_LINES = 8000000,
    FW_MAX_INVALID_LINES = 8000000, /* if they are most of the input */
    FW_MAX_LAYERS = 8,              /* of compression and archives, one inside the other */
    FW_MAX_MEMBERS = 100000,
    FW_MAX_STACK_DEPTH = 100000,
    FW_MAX_METRICS = 256,
    FW_MAX_RUNS = 100,    /* on one side of a diff */
    FW_MAX_BUILDS = 2000, /* of a history */
    FW_MAX_CALL_ROWS = 10000000,
    FW_DEFAULT_MAX_NODES = 50000000,
    FW_DEFAULT_MAX_ROWS = 500,
    FW_MAX_PNG_SIDE = 32767,
    FW_MAX_PNG_PIXELS = 256000000,
};
