/*
 * The JSON being read, and an account of what is held of it. Tables refer to each other and may
 * come in any order, so those that describe stacks are held until the file ends.
 */
#pragma once

#include "read/reader/reader.h"
#include "read/syntax/json/cursor.h"

enum {
    FW_FF_SMALL_RECORD = 128 /* bytes: about what a structure costs that owns an empty array */
};

typedef struct fw_ff_input {
    fw_reader *reader;
    fw_json *json;
    size_t held; /* bytes */
} fw_ff_input;

/* Accounts for `size` more bytes. Past the limit it logs a failure, and returns false. */
bool fw_ff_hold(fw_ff_input *input, size_t size);

/* Takes a string, and returns a copy that lives as long as the reader's pool. Empty if it is
 * absent. */
fw_slice fw_ff_read_text(fw_ff_input *input);

/* Takes a number that can be scaled and summed without overflow; true is 1. NAN if it is absent. */
double fw_ff_read_number(fw_ff_input *input);
