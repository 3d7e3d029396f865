/*
 * What the viewer's script is told. C decides names, their shorter forms, colours, order and units;
 * types.js describes the result as `Packed`.
 */
#pragma once

#include "layout/scene.h"

#include <jansson.h>

typedef struct fw_viewer_data {
    json_t *json;
    bool needs_whole_font;
} fw_viewer_data;

/* For an SVG: the spans of the scene's own view, down to ones far too thin to draw. */
fw_viewer_data fw_viewer_data_for_svg(const fw_scene *scene);

/* For HTML: the call tree with all its metrics and states, from which the script makes any view. */
bool fw_viewer_data_for_page(const fw_scene *scene, fw_viewer_data *data, fw_error **error);

/* What both share: words, sizes, colours and the font's advances. `graph` may be another's. */
void fw_viewer_data_describe(fw_viewer_data *data, const fw_scene *scene, const fw_graph *graph);

/* The word that the script and its styles have for a theme. */
const char *fw_viewer_theme(fw_theme theme);

static inline void fw_viewer_data_clear(fw_viewer_data *data)
{
    json_decref(data->json);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_viewer_data, fw_viewer_data_clear)
