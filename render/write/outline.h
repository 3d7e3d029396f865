/* The frames and stacks that have weight, in an order that does not depend on the input's. */
#pragma once

#include "model/profile.h"
#include "model/walk.h"

typedef struct fw_outline {
    GArray *frames;      /* fw_frame_id, sorted */
    uint32_t *positions; /* per frame id: where it is in `frames` */
    fw_link *links;      /* siblings are in the order of `frames` */
} fw_outline;

/* Of the weight in any of the `count` columns. */
fw_outline fw_outline_of(fw_pool *pool, const fw_profile *profile, const int *columns,
                         size_t count);
