/* Where in a panel each pin belongs. viewer/web/core/pins.js mirrors this. */
#pragma once

#include "layout/block.h"
#include "layout/page.h"

typedef struct fw_place {
    const fw_pin *pin;
    const fw_block *block;
    uint32_t span;       /* its own; or, if that is too thin to draw, the nearest that is drawn */
    double start, value; /* the weight that it points at; the value is 0 in the latter case */
} fw_place;

/* fw_place for the pins that have one in these blocks. The caller frees it. */
GArray *fw_find_places(fw_page *page, const fw_block *blocks, size_t count);

/* The part of `span` that `pin` is about, which is at its right end; 0 if there is none. */
double fw_pinned_weight(const fw_page *page, const fw_block *block, const fw_span *span,
                        const fw_pin *pin);
