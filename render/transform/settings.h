/* What to select of a profile, and how to set two sides against each other. */
#pragma once

#include "base/instant.h"
#include "base/kind.h"
#include "base/messages.h"
#include "base/pattern.h"

/* In the order of --threads' choices. */
typedef enum fw_threads {
    FW_THREADS_MERGE,
    FW_THREADS_NAME,
    FW_THREADS_ID,
    FW_THREADS_DEFAULT,
} fw_threads;

typedef struct fw_select_settings {
    fw_messages messages;
    const char *metric;     /* NULL for the default */
    const char *count_name; /* or NULL */
    int max_nodes;
    fw_threads threads;
    fw_pattern *thread, *focus, *exclude, *root, *hide, *idle, *rename;
    fw_kinds hide_kinds;
    bool no_idle, fold_recursion, raw_names;
    bool split_states; /* if not, a frame's state is that of any one of its variants: ignore it */
    bool negate, normalize;
    bool is_published;    /* home folders are redacted */
    bool needs_cut_input; /* the profile must have been read with --label, --from or --to */
    fw_time_limits range; /* for the caption */
} fw_select_settings;
