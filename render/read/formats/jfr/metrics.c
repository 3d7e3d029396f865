#include "read/formats/jfr/metrics.h"

static const struct {
    const char *name;
    fw_unit unit;
    const char *tally; /* what a companion that counts its events calls them, if it has one */
} measures[FW_JFR_MEASURE_COUNT] = {
    [FW_JFR_CPU_TIME] = {"cpu-time", FW_UNIT_NANOSECONDS, "samples"},
    [FW_JFR_CPU] = {"cpu", FW_UNIT_COUNT, NULL},
    [FW_JFR_TRIGGERED] = {"event", FW_UNIT_COUNT, NULL},
    [FW_JFR_WALL] = {"wall", FW_UNIT_COUNT, NULL},
    [FW_JFR_ALLOC] = {"alloc", FW_UNIT_BYTES, "samples"},
    [FW_JFR_TLAB] = {"tlab", FW_UNIT_BYTES, "samples"},
    [FW_JFR_MALLOC] = {"malloc", FW_UNIT_BYTES, "events"},
    [FW_JFR_LIVE] = {"live", FW_UNIT_BYTES, "samples"},
    [FW_JFR_LOCK] = {"lock", FW_UNIT_NANOSECONDS, "events"},
    [FW_JFR_PARK] = {"park", FW_UNIT_NANOSECONDS, "events"},
    [FW_JFR_NATIVE] = {"native", FW_UNIT_COUNT, NULL},
    [FW_JFR_SLEEPING] = {"sleeping", FW_UNIT_COUNT, NULL},
    [FW_JFR_TLAB_NEW] = {"tlab-new", FW_UNIT_BYTES, NULL},
    [FW_JFR_TLAB_OUTSIDE] = {"tlab-outside", FW_UNIT_BYTES, NULL},
    [FW_JFR_UNFREED] = {"unfreed", FW_UNIT_BYTES, NULL},
};

fw_jfr_metrics fw_jfr_metrics_empty(fw_reader *reader)
{
    fw_jfr_metrics metrics = {.reader = reader};
    for (fw_jfr_measure measure = 0; measure < FW_JFR_MEASURE_COUNT; measure++)
        metrics.columns[measure] = FW_NO_METRIC;
    return metrics;
}

static int add_columns(fw_profile *profile, fw_jfr_measure measure)
{
    const char *name = measures[measure].name;
    fw_unit unit = measures[measure].unit;
    int column = fw_profile_new_metric(profile, name, unit, "samples",
                                       unit == FW_UNIT_COUNT ? FW_ROLE_SAMPLES : FW_ROLE_WEIGHT);
    const char *tally = measures[measure].tally;
    if (tally) {
        g_autofree char *tally_name = g_strconcat(name, "-", tally, NULL);
        fw_role role = g_str_equal(tally, "samples") ? FW_ROLE_SAMPLES : FW_ROLE_WEIGHT;
        int companion = fw_profile_new_metric(profile, tally_name, FW_UNIT_COUNT, tally, role);
        fw_profile_metric(profile, column)->companions[FW_COMPANION_SAMPLES] = companion;
    }
    return column;
}

void fw_jfr_open_metric(fw_jfr_metrics *metrics, fw_jfr_measure measure, const char *alias)
{
    fw_profile *profile = metrics->reader->profile;
    if (metrics->columns[measure] == FW_NO_METRIC)
        metrics->columns[measure] = add_columns(profile, measure);
    if (alias)
        fw_profile_metric(profile, metrics->columns[measure])->alias =
            fw_profile_keep(profile, alias);
}

void fw_jfr_charge(const fw_jfr_metrics *metrics, fw_jfr_measure measure, fw_jfr_place place,
                   double weight)
{
    fw_profile *profile = metrics->reader->profile;
    int column = metrics->columns[measure];
    fw_tree_add(&profile->tree, column, place.node, weight);
    /* A wait has a duration, and so has a run of samples that async-profiler has joined. */
    fw_track_spread(place.track, column, weight,
                    measures[measure].unit == FW_UNIT_COUNT ? FW_SPREAD_SAMPLES : FW_SPREAD_EVENLY);

    int companion = fw_profile_metric(profile, column)->companions[FW_COMPANION_SAMPLES];
    if (companion != FW_NO_METRIC) {
        fw_tree_add(&profile->tree, companion, place.node, 1);
        fw_track_weigh(place.track, companion, 1);
    }
}

void fw_jfr_choose_default(const fw_jfr_metrics *metrics)
{
    fw_reader *reader = metrics->reader;
    fw_profile *profile = reader->profile;
    const char *chosen = NULL;
    g_autoptr(GString) others = g_string_new(NULL);
    /* The measures from the halves of "tlab" on are parts of others, and no news. */
    for (fw_jfr_measure measure = 0; measure < FW_JFR_TLAB_NEW; measure++) {
        int column = metrics->columns[measure];
        if (column == FW_NO_METRIC || fw_tree_total(&profile->tree, column) == 0)
            continue;
        if (chosen) {
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   measures[measure].name);
        } else {
            chosen = measures[measure].name;
            profile->default_metric = column;
        }
    }
    if (others->len > 0 && !reader->settings->merge.metric)
        fw_log_note(reader->log, "using '%s'; --metric picks another: %s", chosen, others->str);
}
