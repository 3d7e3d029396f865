/* Spans, in weight, become rows of boxes, in pixels. viewer/web/core/layout.js mirrors this. */
#pragma once

#include "layout/box.h"
#include "layout/spans.h"

typedef struct fw_panel {
    const GArray *spans;
    bool grows_up;
    bool has_root;        /* not so in a sandwich, where one bar stands for both roots */
    const fw_lane *lane;  /* in a chart: what the root stands for */
    const GArray *absent; /* in a diff: the spans that go beside them; or NULL */
} fw_panel;

/* Adds the rows across the page's width, and moves down past them. */
void fw_add_panel(fw_page *page, fw_panel panel);
