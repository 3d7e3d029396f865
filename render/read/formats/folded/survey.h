/* Recognising folded text, which has no mark of its own. */
#pragma once

#include "read/formats/folded/columns.h"
#include "read/reader/format.h"

/* What the first lines of an input say about it. */
typedef struct fw_folded_survey {
    fw_recognition verdict;
    fw_folded_columns columns;
    size_t banner;   /* the number of the last line of a heading above the stacks, or 0 */
    size_t doubtful; /* the number of a line that passes for a stack but may be a heading, or 0 */
} fw_folded_survey;

fw_folded_survey fw_folded_survey_of(fw_head head);
