#include "judge/drift.h"

#include "judge/statistics.h"

#include <math.h>

/* The standard deviation of the logarithm of a shared machine's speed, from run to run. */
#define USUAL_DRIFT 0.2
/* Between a single pair of runs. Under heavy load, the most that we measured was 1.7. */
#define LARGEST_DRIFT 1.9
/* Chance passes the first one time in 400, and the second one time in 1,000. */
#define LARGE_SCORE 2.8
#define REAL_SCORE 3.1
/* With less, runs agree by luck too often to be believed over USUAL_DRIFT. */
#define LEAST_FREEDOM 4

static bool is_shift_real(const double *size_factors, const int runs[FW_SIDES],
                          bool follows_machine)
{
    double logarithms[FW_MOST_RUNS] = {0};
    for (int run = 0; run < runs[FW_BEFORE] + runs[FW_AFTER]; run++)
        logarithms[run] = log(size_factors[run]);
    fw_two_samples pooled = fw_pool_samples(logarithms, runs);
    double shift = fabs(pooled.means[FW_AFTER] - pooled.means[FW_BEFORE]) / pooled.spread;
    double deviation = sqrt(pooled.variance);

    if (pooled.freedom == 0)
        return !follows_machine || shift * pooled.spread > log(LARGEST_DRIFT);
    if (shift > LARGE_SCORE * MAX(deviation, USUAL_DRIFT))
        return true;
    if (follows_machine && pooled.freedom < LEAST_FREEDOM)
        return false;
    return shift >= fw_t_of_z(REAL_SCORE, pooled.freedom) * deviation;
}

double fw_find_drift(const double *size_factors, const int runs[FW_SIDES], bool follows_machine)
{
    if (is_shift_real(size_factors, runs, follows_machine))
        return 1;
    fw_two_samples pooled = fw_pool_samples(size_factors, runs);
    return pooled.means[FW_AFTER] / pooled.means[FW_BEFORE];
}
