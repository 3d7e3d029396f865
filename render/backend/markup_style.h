#pragma once

#include "base/sink.h"
#include "layout/scene.h"

/* The class of an SVG that follows its reader's theme. It keeps the rules from the page around. */
#define FW_AUTO_THEME_CLASS "flamewright-auto"

/*
 * The <style> element: the embedded font and, under the automatic theme, the dark colours. All else
 * is in attributes, so the picture is whole under a content policy that blocks styles.
 */
void fw_write_markup_style(const fw_scene *scene, bool needs_whole_font, fw_sink *sink);
