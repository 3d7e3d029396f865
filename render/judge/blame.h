/* Of the functions that fail a check, those where the growth arises. */
#pragma once

#include "judge/judgement.h"

typedef struct fw_culprit {
    fw_frame_id function;
    double growth; /* the weight that it gained, in stacks that no earlier culprit took */
    bool is_self;  /* it fails by its self weight */
} fw_culprit;

/*
 * fw_culprit, by falling growth; empty only if no function fails. Their number is bounded, and
 * `has_more` tells whether growth was left unexplained.
 */
GArray *fw_blame(const fw_judgement *judgement, bool *has_more);
