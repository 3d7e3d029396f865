/* What the first samples of an input say about it. */
#pragma once

#include "read/reader/format.h"

typedef struct fw_perf_survey {
    fw_recognition verdict;
    unsigned shape;   /* of its headers; 0 if it has none, as with `-F ip,sym` */
    bool is_one_line; /* recorded without call chains, so that each line is a sample */
    bool is_tabbed;   /* its frames start with a tab, as perf prints them */
    /* srcline takes "(inlined)" to its own line, so an inlined frame only lacks its module. */
    bool is_inlined_bare;
} fw_perf_survey;

fw_perf_survey fw_perf_survey_of(fw_head head);

/* Whether the line is a comment, or a PERF_RECORD_ line from one of --show-*-events. */
bool fw_perf_is_remark(fw_slice line);

/* Whether the line is indented as those of `-F +srcline` are. */
static inline bool fw_perf_is_indented_as_source(fw_slice line)
{
    return fw_slice_starts(line, "  ") && !fw_slice_starts(line, "   ");
}

/* Whether `text` is a frame by more than starting with a word such as "add" or "12". */
bool fw_perf_is_plainly_frame(fw_slice text);
