/* A chart's calls, for the viewer; chart.js reads them. */
#pragma once

#include "viewer/frame_table.h"

/*
 * A GArray of fw_span for each lane, down to calls as short as fit in `budget`; 0 is the largest.
 * The lanes that the graph's own picture shows have at least what it draws.
 */
GPtrArray *fw_chart_detail(const fw_graph *graph, const fw_page_settings *page,
                           const fw_chart *chart, unsigned lanes, int budget);

json_t *fw_chart_to_json(const fw_chart *chart, const GPtrArray *detail,
                         const fw_frame_table *frames);
