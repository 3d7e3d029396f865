/*
 * A profile: a call tree with one column of weights for each metric. model/ holds what a profile is
 * and how profiles are added or paired. It knows no format and no pixel.
 */
#pragma once

#include "model/charges.h"
#include "model/frames.h"
#include "model/labels.h"
#include "model/metric.h"
#include "model/pprof_header.h"
#include "model/track.h"

typedef struct fw_label {
    const char *key, *value;
} fw_label;

struct fw_profile {
    fw_pool *pool;
    fw_frames frames;
    fw_tree tree;
    GArray *metrics; /* fw_metric, one per column of the tree */
    int default_metric;
    const char *empty_default; /* the input's own default, if it was passed over; else "" */
    GPtrArray *tracks;         /* fw_track */
    fw_charges charges;
    fw_recording recording;

    const char *title;         /* the first input's own name, or its file's; "" if it has none */
    const char *earlier_title; /* of a diff that was made from two profiles; else "" */
    const char *format;        /* the inputs' format, or "mixed"; "" if built by hand */
    const char *caveat;        /* a sentence that readers of its figures should know, or "" */
    unsigned inputs;
    bool is_read_in_part;  /* some input was read with --label, --from or --to */
    bool lacks_lines;      /* some input was read without keeping them */
    bool lacks_thread_ids; /* some input had them, and was read without keeping them */
    GArray *labels;        /* fw_label: examples of what --label could select */
    fw_labels labelled;
    fw_pprof_header pprof;

    GArray *given_metrics; /* int: the columns that fw_profile_add_stack() fills */
    fw_error *error;       /* the first mistake in building by hand */
};

/* Keeps the profile until a matching fw_profile_free(). */
fw_profile *fw_profile_ref(const fw_profile *profile);

/* A copy of `text` that lives as long as the profile. */
const char *fw_profile_keep(fw_profile *profile, const char *text);

/* "app.folded", "app.folded and 2 more", or "" if the input had no name. The caller frees it. */
char *fw_profile_title(const fw_profile *profile);

/* Adds to `labels`, which has room for only the first few values of a key. */
void fw_profile_note_label(fw_profile *profile, const char *key, const char *value);
void fw_profile_note_labels_of(fw_profile *profile, const fw_profile *other);

/* Adds a metric without companions and returns its column. Only a count keeps its `label`. */
int fw_profile_new_metric(fw_profile *profile, const char *name, fw_unit unit, const char *label,
                          fw_role role);

/* Adds a copy of another profile's metric, with the same numbers for its companions. */
int fw_profile_copy_metric(fw_profile *profile, const fw_metric *metric);

/* `wanted`, with a number after it if a metric has that name. The caller frees it. */
char *fw_profile_free_metric_name(const fw_profile *profile, const char *wanted);

/* Later columns move down. It must not be the only one. */
void fw_profile_drop_metric(fw_profile *profile, int column);

static inline int fw_profile_metric_count(const fw_profile *profile)
{
    return (int)profile->metrics->len;
}

/* Valid until the next metric is added. */
static inline fw_metric *fw_profile_metric(const fw_profile *profile, int column)
{
    return &g_array_index(profile->metrics, fw_metric, column);
}

/* The column of exactly that name, or FW_NO_METRIC. */
int fw_profile_find_metric(const fw_profile *profile, const char *name);

/* That column, or else a new one as from fw_profile_new_metric(), labelled with its name. */
int fw_profile_ensure_metric(fw_profile *profile, const char *name, fw_unit unit, fw_role role);

bool fw_profile_has_states(const fw_profile *profile);

/* The column that counts the samples behind `column`, which may be itself; or FW_NO_METRIC. */
int fw_profile_samples(const fw_profile *profile, int column);

/* Whether some other metric has it as a companion or a run. */
bool fw_profile_is_companion(const fw_profile *profile, int column);

/* The column that counts calls, or FW_NO_METRIC. */
int fw_profile_calls(const fw_profile *profile);

/* The FW_COMPANION_UNCOUNTED of `column`, such as "time-uncounted", which is added if need be. */
int fw_profile_ensure_uncounted(fw_profile *profile, int column);

/* Whether any stack has weight in it, on either side of a pair, or had before it was left out. */
bool fw_profile_has_weight(const fw_profile *profile, int column);

/* If the default metric has no weight, the last that has takes its place. Returns whether so. */
bool fw_profile_pass_over_empty_default(fw_profile *profile);

/* The column that a user means by `name`: the default for NULL. Failure lists the metrics. */
bool fw_profile_choose_metric(const fw_profile *profile, const char *name, int *column,
                              fw_error **error);

/* Whether that metric exists and has an earlier side. */
bool fw_profile_has_sides(const fw_profile *profile, const char *metric);

static inline const fw_frame *fw_profile_frame(const fw_profile *profile, fw_frame_id id)
{
    return fw_frames_get(&profile->frames, id);
}

/* Fails if the tree or the list of metrics has grown past its limit. */
bool fw_profile_check_size(const fw_profile *profile, int max_nodes, fw_error **error);

/* Where weight goes that ends at `node`: never to the root, but to FW_NO_STACK under it. */
fw_node_id fw_profile_leaf(fw_profile *profile, fw_node_id node);

/* A profile with the same metrics and description, and no frames or stacks. */
fw_profile *fw_profile_new_like(const fw_profile *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_profile, fw_profile_free)
