/* Draws pins, call-outs and the list of hot spots. viewer/web/core/pin_layer.js mirrors this. */
#pragma once

#include "layout/places.h"
#include "layout/sky.h"

/* The pins in one sky. */
typedef struct fw_pin_layer {
    fw_pool *pool;
    fw_sky sky;
    GArray *flags; /* fw_flag */
    GArray *words; /* what each says */
} fw_pin_layer;

fw_pin_layer fw_pin_layer_new(fw_pool *pool, const fw_page *page);

/* A pin that stands on a line at the height `foot`, once the sky knows all boxes. */
void fw_pin_layer_add(fw_page *page, fw_pin_layer *layer, const fw_pin *pin, double from, double to,
                      double foot);

/* Returns the height of boxes and pins together. */
double fw_pin_layer_place(fw_pin_layer *layer);

/* Heights count from `base`, upwards or downwards. */
void fw_pin_layer_draw(fw_page *page, const fw_pin_layer *layer, double base, bool grows_up);

/* Lists the numbered pins across the page, and moves down past them. */
void fw_add_pin_list(fw_page *page);
