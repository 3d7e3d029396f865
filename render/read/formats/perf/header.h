/*
 * The line that opens a sample:
 * `VM:PID VCPU:N COMM [PID/]TID [CPU] MODE DATE TIME_OF_DAY TIME: PERIOD EVENT: REST`.
 */
#pragma once

#include "read/formats/perf/columns.h"

/* `perf script -F` can remove any column; one that is missing is empty. */
typedef struct fw_perf_header {
    fw_slice comm;
    fw_slice tid;
    fw_slice time; /* in seconds, or else the date and the time of day */
    fw_slice event;
    fw_slice rest; /* see columns.h. It keeps the padding at its start */
    double period;
    bool has_period;
} fw_perf_header;

/* Any line gives some header, if only a COMM; see fw_perf_header_is_certain(). */
fw_perf_header fw_perf_header_parse(fw_slice line);

/* False if it has no time, or none that a clock could show. */
bool fw_perf_header_nanoseconds(const fw_perf_header *header, double *time);

/* Whether it has columns that neither a frame line nor a passing remark would have. */
bool fw_perf_header_is_certain(const fw_perf_header *header);

enum {
    FW_PERF_HAS_START = 1 << 0, /* a thread or a period */
    FW_PERF_HAS_TIME = 1 << 1,
    FW_PERF_HAS_EVENT = 1 << 2,
};

/* Which of the telling columns it has, as bits. All samples of a file have the same shape. */
unsigned fw_perf_header_shape(const fw_perf_header *header);
