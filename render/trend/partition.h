/* Change points by optimal partitioning (Jackson and others, 2005), with levels and slopes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct fw_piece {
    unsigned start, end;
    bool is_sloped;
} fw_piece;

/*
 * fw_piece, in order: those with the least sum of squared residuals and penalties. A break and a
 * slope each cost `penalty`. The noise of `scores` has a deviation of 1.
 */
GArray *fw_partition(const double *scores, unsigned count, double penalty);

/* Fills the piece's part of `fitted` with its mean or its line, by least squares. */
void fw_fit_piece(const double *values, fw_piece piece, double *fitted);
