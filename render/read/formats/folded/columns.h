/* Whether lines that end in two numbers have two counts, or a name like "layer 2" and one. */
#pragma once

#include "base/slice.h"

typedef struct fw_folded_columns {
    bool are_two;     /* as they are best read */
    bool is_doubtful; /* the other reading is possible too */
    bool look_two;    /* every line ends in two numbers, which is enough for other tools */
} fw_folded_columns;

/* `text` is the start of the input, from its first stack on. */
fw_folded_columns fw_folded_columns_of(fw_slice text);
