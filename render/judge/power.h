/* What a check that found nothing may have missed. */
#pragma once

#include "judge/judgement.h"

typedef struct fw_power {
    bool is_conclusive; /* a regression as large as the limit's share of the total is ruled out */
    double could_hide;  /* the largest one that is not, as a share of the total before */
    fw_frame_id where;  /* the function that could hide it; FW_ROOT_FRAME for all of them alike */
    double runs;        /* a side, that should settle it; NAN if it is settled, or none would */
    double samples;     /* in those runs together; NAN as well if they are not counted */
} fw_power;

fw_power fw_power_of(const fw_judgement *judgement);
