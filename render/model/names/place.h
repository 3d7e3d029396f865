/* Names that hold a place, as in the folded files of py-spy and rbspy. */
#pragma once

#include "base/slice.h"

typedef struct fw_placed_name {
    fw_slice function, file;
    int line; /* 0 if it has only the file */
} fw_placed_name;

/* Takes "parse (app/codec.py:12)", "parse (app/codec.py)" or "parse - app/codec.rb:12" apart. */
bool fw_split_place(const char *name, fw_placed_name *parts);

bool fw_is_python_file(fw_slice file);
