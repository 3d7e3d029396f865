/* From a profile to a graph. */
#pragma once

#include "layout/graph.h"

/* The selection that a graph of `profile` needs. Any graph with the same stylist can share it. */
fw_selection *fw_graph_select(const fw_profile *profile, const fw_select_settings *select,
                              const fw_graph_settings *settings, fw_error **error);

/*
 * It borrows only the strings and patterns of its arguments. Without a `judgement` of `given`, a
 * diff is judged here.
 */
fw_graph *fw_graph_new(fw_pool *pool, const fw_selection *given, const fw_judgement *judgement,
                       const fw_graph_settings *settings, fw_error **error);

/* `merged` is as in fw_palette_basis. */
fw_palette *fw_graph_palette(fw_pool *pool, const fw_graph *graph, const fw_frame_id *merged);
