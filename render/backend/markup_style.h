/* The style sheet of an SVG: the font, and the dark theme. The picture is whole without it. */
#pragma once

#include "base/sink.h"
#include "layout/scene.h"

/* What the scene uses, so that nothing else is embedded. */
typedef struct fw_markup_style {
    const fw_scene *scene;
    bool has_weight[FW_WEIGHT_COUNT];
    bool needs_whole_font[FW_WEIGHT_COUNT];
    GArray *colours; /* fw_colour, distinct, in order of first use */
    /* The picture's class: a hash of its rules, so that two pictures in a page cannot clash. */
    char name[sizeof "fw-12345678"];
} fw_markup_style;

fw_markup_style fw_markup_style_of(const fw_scene *scene, bool needs_whole_font);
void fw_markup_style_write(const fw_markup_style *style, fw_sink *sink);
void fw_markup_style_clear(fw_markup_style *style);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_markup_style, fw_markup_style_clear)
