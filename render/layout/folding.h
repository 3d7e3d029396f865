/*
 * Folds callers out of a tree of spans, so that it takes fewer rows. The children of a folded span
 * move down, and keep their place and width. Each span has a cost, which is what the picture would
 * lose without it, and the cheapest set that meets the height is found exactly.
 */
#pragma once

#include "layout/spans.h"

/* What a span is to the reader. Each implies those before it. */
typedef enum fw_worth {
    FW_WORTH_NOTHING, /* part of a needle: it is trimmed, not folded */
    FW_WORTH_PATH,    /* it leads to a span that has more */
    FW_WORTH_LABEL,
    FW_WORTH_PIN,
} fw_worth;

typedef struct fw_folding {
    const fw_profile *profile;
    const fw_worth *worths; /* per span */
    const double *emphasis; /* per span: a factor of its cost */
    uint32_t least, most;   /* rows, without the root's; the former wherever little is lost */
    bool is_eager;          /* what says next to nothing goes even if there is room for it */
} fw_folding;

/* Sets the fate of those to fold. Returns the rows that it allowed the rest, needles aside. */
uint32_t fw_fold(GArray *spans, const fw_folding *folding);
