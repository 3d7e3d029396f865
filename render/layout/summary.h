/* A picture in words. The caller frees the results that are not constant. */
#pragma once

#include "layout/graph.h"

/* The selection's caption, with what only a picture does: "420 samples · 12.3% matches parse". */
char *fw_graph_caption(const fw_graph *graph, const fw_page_settings *page);

/* For those who cannot see it: "Flame graph of 420 samples. Heaviest by self: parse 12.3%, ..." */
char *fw_graph_description(const fw_graph *graph, const fw_page_settings *page);
