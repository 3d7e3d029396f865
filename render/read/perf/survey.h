/* What the first samples of an input say about it. */
#pragma once

#include "read/format.h"

typedef struct fw_perf_survey {
    fw_verdict verdict;
    unsigned shape;   /* of its headers; 0 if it has none, as with `-F ip,sym` */
    bool is_one_line; /* recorded without call chains, so that each line is a sample */
} fw_perf_survey;

fw_perf_survey fw_perf_survey_of(fw_head head);

/* Whether the line is a comment, or a PERF_RECORD_ line from one of --show-*-events. */
bool fw_perf_is_remark(fw_slice line);

/* Whether `text` is a frame by more than starting with a word such as "add" or "12". */
bool fw_perf_is_plainly_frame(fw_slice text);
