/* The settings of every stage, side by side. */
#pragma once

#include "classic/stylist.h"
#include "layout/settings.h"
#include "read/sources/settings.h"
#include "report/settings.h"

typedef struct fw_settings {
    fw_read_settings read;
    fw_select_settings select;
    fw_graph_settings graph;
    fw_page_settings page;
    fw_report_settings report;
    fw_classic classic;
    GStringChunk *texts; /* owns the strings above */
} fw_settings;
