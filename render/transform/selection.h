/* A profile as the options ask to see it: the start of every picture and report. */
#pragma once

#include "base/options.h"
#include "model/profile.h"

typedef struct fw_selection {
    const fw_profile *profile; /* the original, if nothing had to change */
    fw_profile *copy;
    int column;
    fw_metric metric;
    double total;
    bool split_states; /* if not, a frame's state is that of any one of its variants: ignore it */
} fw_selection;

/* Borrows both `profile` and `options`. Fails if there is nothing to show. */
fw_selection *fw_selection_new(const fw_profile *profile, const fw_options *options,
                               fw_error **error);
void fw_selection_free(fw_selection *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_selection, fw_selection_free)
