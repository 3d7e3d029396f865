/* Spans, in weight, become rows of boxes, in pixels. viewer/web/core/layout.js mirrors this. */
#pragma once

#include "layout/box.h"
#include "layout/spans.h"

typedef struct fw_panel {
    GArray *spans; /* which it folds and trims */
    fw_panel_type type;
    bool grows_up;
    const fw_lane *lane; /* in a chart: what the root stands for */
    GArray *absent;      /* in a diff: the spans that go beside them; or NULL */
    double beside;       /* or else any weight that the rest of the width stands for */
} fw_panel;

/* Adds the rows across the page's width, with their pins, and moves down past them. */
void fw_add_panel(fw_page *page, fw_panel panel);
