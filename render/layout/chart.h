/* A flame chart before any pixel is placed: each thread's calls, on one clock. */
#pragma once

#include "layout/spans.h"
#include "model/ancestry.h"
#include "transform/selection.h"

typedef struct fw_lane {
    const char *name;
    GArray *chains; /* fw_call_chain, without a thread frame that all the other calls are in */
    uint32_t depth; /* of the nodes just above its first row: 1 if there was such a frame, else 0 */
    double busy;
} fw_lane;

typedef struct fw_chart {
    const fw_profile *profile;
    GArray *lanes; /* fw_lane, the busiest first */
    fw_ancestry *ancestry;
    fw_metric clock;
    double start, length;
} fw_chart;

/* Fails if the profile has no order. */
fw_chart *fw_chart_new(fw_pool *pool, const fw_selection *selection, fw_error **error);

/*
 * Spans that start where their calls do, counted from the chart's start, under a root as long as
 * the chart. Neighbours that are too thin to draw become one span, without their callees. NULL
 * if there are more than `max_spans`.
 */
GArray *fw_spans_of_lane(const fw_chart *chart, const fw_lane *lane, const fw_span_rules *rules);
