/* What the name of an event says: "cycles:u", "cycles/period=50/" or "cpu_core/cycles/P". */
#pragma once

#include "base/slice.h"

typedef struct fw_perf_event_name {
    fw_slice pmu;       /* the unit that counts it: "cpu_core". May be empty */
    fw_slice base;      /* "cycles", "sched:sched_switch"; the PMU, for a raw code */
    fw_slice terms;     /* "period=50". May be empty */
    fw_slice modifiers; /* "uP". May be empty */
} fw_perf_event_name;

fw_perf_event_name fw_perf_event_name_parse(fw_slice text);

/* Whether its periods are nanoseconds. */
bool fw_perf_event_is_time(const fw_perf_event_name *name);

/* Whether it is the event of `perf record --off-cpu`. */
bool fw_perf_event_is_off_cpu(const fw_perf_event_name *name);

/*
 * A hybrid CPU has a PMU for each kind of core, and perf opens an event once on each. This is the
 * name of all those together, such as "cycles:u"; NULL for any other event. The caller frees it.
 */
char *fw_perf_event_on_all_cores(const fw_perf_event_name *name);
