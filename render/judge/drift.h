/* When every function grew alike: was it the machine, or the program? */
#pragma once

#include "judge/ledger.h"

/*
 * The ratio of the sides' mean size factors, if the machine may be its cause. Otherwise 1, and the
 * shift counts as a change of every function.
 */
double fw_find_drift(const double *size_factors, const int runs[FW_SIDES], bool follows_machine);
