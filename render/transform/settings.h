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

/* --lines. By default a frame is a function, unless its name holds a line. */
typedef enum fw_lines_mode {
    FW_LINES_DEFAULT,
    FW_LINES_JOINED,
    FW_LINES_APART,
} fw_lines_mode;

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
    fw_lines_mode lines;
    const char *whole_function; /* one whose lines are joined in any case, by its name; or NULL */
    bool keeps_lines;           /* as variants of their function's frame */
    bool names_lines;           /* a line that is apart has its place in its name */
    bool negate, normalize;
    bool is_published;    /* home folders are redacted */
    bool needs_cut_input; /* the profile must have been read with --label, --from or --to */
    fw_time_limits range; /* for the caption */
} fw_select_settings;

/* The same selection, with each function's lines as its variants. */
static inline fw_select_settings fw_with_lines(fw_select_settings settings)
{
    settings.keeps_lines = true;
    settings.lines = settings.lines == FW_LINES_APART ? FW_LINES_JOINED : settings.lines;
    return settings;
}
