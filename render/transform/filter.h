/* The options that drop stacks or hide frames. Patterns see names as they are after renaming. */
#pragma once

#include "transform/edit.h"
#include "transform/settings.h"

/* In the order they apply: weight counts against the first that drops it. */
typedef enum fw_filter {
    FW_FILTER_LABEL, /* while reading */
    FW_FILTER_TIME,  /* likewise */
    FW_FILTER_THREAD,
    FW_FILTER_FOCUS,
    FW_FILTER_EXCLUDE,
    FW_FILTER_ROOT,
    FW_FILTER_IDLE,
    FW_FILTER_COUNT,
} fw_filter;

typedef struct fw_removed {
    double weights[FW_FILTER_COUNT];
    double other_side[FW_FILTER_COUNT]; /* of a diff */
    bool has_hidden;                    /* --hide or --hide-kind took some frame out */
    unsigned hidden_names;              /* how many of them --hide matched */
    bool hides_focus;                   /* a hidden frame matches --focus or --root */
} fw_removed;

/* When it is no fault that no weight is left. */
typedef enum fw_emptiness {
    FW_EMPTY_NEVER,
    FW_EMPTY_IF_IDLE,
    FW_EMPTY_ANYHOW,
} fw_emptiness;

/* Fails, naming the option, if no weight is left and that is not `allowed`. */
bool fw_filter_stacks(fw_edit *edit, const fw_select_settings *settings, fw_emptiness allowed,
                      fw_removed *removed, fw_error **error);
