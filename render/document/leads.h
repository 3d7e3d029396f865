/* What a document opens on: the failures of its check or, without a baseline, its hot spots. */
#pragma once

#include "layout/scene.h"
#include "report/report.h"
#include "source/line_costs.h"

typedef struct fw_lead {
    fw_finding finding;
    const char *zoom, *sandwich; /* addresses within the viewer; NULL unless it is a function */
    fw_table *lines;             /* its heaviest; or NULL */
    size_t hottest;              /* of those rows */
} fw_lead;

/* The columns of `lines`. */
enum {
    FW_LEAD_SHARE,
    FW_LEAD_PLACE,
    FW_LEAD_CODE,
};

typedef struct fw_lead_sources {
    const fw_graph *graph;      /* that the viewer shows */
    const fw_line_costs *lines; /* or NULL */
    fw_folders *folders;        /* NULL for no source text */
    const fw_links *links;
} fw_lead_sources;

/* `finding.function` is a frame of the graph's selection. */
fw_lead fw_lead_of(fw_pool *pool, fw_finding finding, const fw_lead_sources *sources);
