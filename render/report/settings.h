/* Which rows and columns a report has. */
#pragma once

#include "judge/settings.h"
#include "source/settings.h"
#include "transform/ranking.h"

typedef struct fw_report_settings {
    fw_judge_settings judge;
    fw_source_settings source;
    int top;          /* 0 for all; -1 if not given */
    double min_share; /* percent; -1 if not given */
    int max_depth;    /* 0 if not given */
    int columns;      /* 0 for no limit */
    fw_sort sort;
    fw_kinds kinds;
    bool all_metrics, calls, no_join;
    fw_pattern *buckets;
} fw_report_settings;
