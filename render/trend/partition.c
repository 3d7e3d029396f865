#include "trend/partition.h"

#include <math.h>

enum {
    SHORTEST_LEVEL = 2, /* but for the last piece, since the newest build matters most */
    SHORTEST_SLOPE = 6,
};

/* Over the values before some position. */
typedef struct sums {
    double values, squares, moments; /* the last is of each value times its position */
} sums;

/* Of the positions in a piece, about their middle. */
static double spread_of(double length)
{
    return length * (length * length - 1) / 12;
}

/* Sets whether a slope pays for itself. */
static double cost_of(const sums *before, fw_piece *piece, double penalty)
{
    sums a = before[piece->start];
    sums b = before[piece->end];
    double length = piece->end - piece->start;
    double sum = b.values - a.values;
    double tilt = b.moments - a.moments - sum * (piece->start + piece->end - 1) / 2;
    double gain = length >= SHORTEST_SLOPE ? tilt * tilt / spread_of(length) - penalty : 0;
    piece->is_sloped = gain > 0;
    return b.squares - a.squares - sum * sum / length - MAX(gain, 0);
}

GArray *fw_partition(const double *scores, unsigned count, double penalty)
{
    g_autofree sums *before = g_new0(sums, count + 1);
    for (unsigned i = 0; i < count; i++) {
        double value = scores[i] - scores[0];
        before[i + 1] = (sums){before[i].values + value, before[i].squares + value * value,
                               before[i].moments + value * i};
    }
    g_autofree double *least = g_new0(double, count + 1);
    g_autofree fw_piece *last = g_new0(fw_piece, count + 1);
    for (unsigned end = 1; end <= count; end++) {
        unsigned shortest = end == count || count <= 3 ? 1 : SHORTEST_LEVEL;
        least[end] = INFINITY;
        for (unsigned start = 0; start + shortest <= end; start++) {
            fw_piece piece = {start, end, false};
            double cost = least[start] + penalty + cost_of(before, &piece, penalty);
            if (cost < least[end]) {
                least[end] = cost;
                last[end] = piece;
            }
        }
    }
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(fw_piece));
    for (unsigned end = count; end > 0; end = last[end].start)
        g_array_prepend_vals(pieces, &(fw_piece){last[end].start, end, last[end].is_sloped}, 1);
    return pieces;
}

void fw_fit_piece(const double *values, fw_piece piece, double *fitted)
{
    double length = piece.end - piece.start;
    double middle = (piece.start + piece.end - 1) / 2.0;
    double sum = 0;
    double tilt = 0;
    for (unsigned i = piece.start; i < piece.end; i++) {
        sum += values[i];
        tilt += values[i] * (i - middle);
    }
    double slope = piece.is_sloped ? tilt / spread_of(length) : 0;
    for (unsigned i = piece.start; i < piece.end; i++)
        fitted[i] = MAX(sum / length + slope * (i - middle), 0);
}
