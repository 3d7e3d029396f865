/*
 * Finds room for pins in the sky: the empty space beyond a panel's boxes. Heights count from the
 * panel's root, whichever way it grows. viewer/web/core/sky.js mirrors this.
 */
#pragma once

#include "base/pool.h"

#include <stdbool.h>

typedef struct fw_sky {
    double left, width;
    double gap;      /* that is kept around each pin */
    double *heights; /* of the boxes, for each pixel from `left` */
} fw_sky;

enum {
    FW_CAPTIONS = 3
};

/* A head on an upright stem. The head may be off to one side, on an arm. */
typedef struct fw_flag {
    double from, to, foot; /* the stem stands somewhere on this line */
    double width, height;  /* of the head */
    bool is_disc;
    double rise;                  /* how far it may be raised for the sake of a caption */
    double captions[FW_CAPTIONS]; /* widths of what may go beside a disc, best first; or 0 */

    /* Where it went */
    bool is_placed;
    double stem, centre, bottom;
    double caption; /* the width of the one that fits, or 0; negative if it is on the left */
} fw_flag;

fw_sky fw_sky_new(fw_pool *pool, double left, double width, double gap);
void fw_sky_raise(fw_sky *sky, double from, double to, double height);

/* Narrows a flag's line to the longest stretch that is open to the sky. False if there is none. */
bool fw_sky_find_opening(const fw_sky *sky, fw_flag *flag);

/* Heads overlap no box and no other head. Returns the height of everything. */
double fw_sky_place(const fw_sky *sky, fw_flag *flags, size_t count);
