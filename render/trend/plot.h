/* One small chart: a curve's builds, its fit with a band of noise, and its changes. */
#pragma once

#include "layout/page.h"
#include "trend/trend.h"

typedef struct fw_plot {
    fw_page *page;
    const fw_trend *trend;
    const fw_curve *curve;
    const fw_frame *frame; /* without a name for the total */
    bool has_links;
} fw_plot;

void fw_add_plot(const fw_plot *plot, fw_rect cell);
