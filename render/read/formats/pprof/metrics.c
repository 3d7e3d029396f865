#include "read/formats/pprof/metrics.h"

typedef struct known_unit {
    const char *word, *symbol;
    fw_unit unit;
    double scale;
} known_unit;

static const known_unit *find_unit(const char *text)
{
    static const known_unit units[] = {
        {"nanosecond", "ns", FW_UNIT_NANOSECONDS, 1},
        {"microsecond", "us", FW_UNIT_NANOSECONDS, 1e3},
        {"millisecond", "ms", FW_UNIT_NANOSECONDS, 1e6},
        {"second", "s", FW_UNIT_NANOSECONDS, 1e9},
        {"byte", "b", FW_UNIT_BYTES, 1},
        {"kilobyte", "kb", FW_UNIT_BYTES, 0x1p10},
        {"megabyte", "mb", FW_UNIT_BYTES, 0x1p20},
        {"gigabyte", "gb", FW_UNIT_BYTES, 0x1p30},
        {"count", "", FW_UNIT_COUNT, 1},
    };
    g_autofree char *lower = g_ascii_strdown(text, -1);
    fw_slice singular = fw_slice_of(lower);
    fw_slice_strip_suffix(&singular, "s");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (fw_slice_is(singular, units[i].word) || g_str_equal(lower, units[i].symbol))
            return &units[i];
    return NULL;
}

static void add_metric(const fw_pprof_tables *tables, const FwPb__ValueType *type)
{
    fw_profile *profile = tables->reader->profile;
    g_autofree char *what = fw_pprof_text(tables, type->type);
    g_autofree char *unit_text = fw_pprof_text(tables, type->unit);
    g_autofree char *own_label = fw_pprof_text(tables, type->label);
    g_autofree char *alias = fw_pprof_text(tables, type->alias);
    /* Types may share a name, or have none. */
    g_autofree char *name = fw_profile_free_metric_name(profile, *what ? what : "samples");
    const known_unit *known = find_unit(unit_text);
    fw_unit unit = known ? known->unit : FW_UNIT_COUNT;

    const char *label = *own_label ? own_label : known ? name : unit_text;
    bool is_samples =
        unit == FW_UNIT_COUNT && (g_str_equal(label, "samples") || g_str_equal(label, "sample"));
    fw_role role = type->role   ? fw_role_named(fw_pprof_string(tables, type->role))
                   : is_samples ? FW_ROLE_SAMPLES
                                : FW_ROLE_WEIGHT;
    int column = fw_profile_new_metric(profile, name, unit, is_samples ? "samples" : label, role);
    fw_metric *metric = fw_profile_metric(profile, column);
    metric->alias = fw_profile_keep(profile, alias);
    metric->is_partial = type->is_partial;
    if (isnormal(type->interval) && type->interval > 0 && known)
        metric->interval = type->interval * known->scale;
    metric->spelling = (fw_spelling){fw_profile_keep(profile, what),
                                     fw_profile_keep(profile, unit_text), known ? known->scale : 1};
}

/* Unless the file says otherwise, a count of samples beside a time is of that time's samples. */
static int samples_column(const fw_pprof_tables *tables, int column)
{
    const fw_profile *profile = tables->reader->profile;
    const FwPb__ValueType *type = g_ptr_array_index(tables->types, column);
    bool is_time = fw_profile_metric(profile, column)->unit == FW_UNIT_NANOSECONDS;
    fw_slice wanted = fw_pprof_string(tables, type->samples);
    for (int other = 0; other < fw_profile_metric_count(profile); other++) {
        const fw_metric *metric = fw_profile_metric(profile, other);
        if (metric->role == FW_ROLE_SAMPLES &&
            (type->role ? fw_slice_is(wanted, metric->name) : is_time))
            return other;
    }
    return FW_NO_METRIC;
}

static int uncounted_column(const fw_pprof_tables *tables, int column)
{
    const FwPb__ValueType *type = g_ptr_array_index(tables->types, column);
    g_autofree char *name = fw_pprof_text(tables, type->uncounted);
    return fw_profile_find_metric(tables->reader->profile, name);
}

void fw_pprof_add_metrics(const fw_pprof_tables *tables)
{
    fw_profile *profile = tables->reader->profile;
    int count = (int)tables->types->len;
    for (int column = 0; column < count; column++)
        add_metric(tables, g_ptr_array_index(tables->types, column));
    for (int column = 0; column < count; column++) {
        int *companions = fw_profile_metric(profile, column)->companions;
        companions[FW_COMPANION_SAMPLES] = samples_column(tables, column);
        companions[FW_COMPANION_UNCOUNTED] = uncounted_column(tables, column);
    }

    g_autofree char *wanted = fw_pprof_text(tables, tables->default_type);
    int named = fw_profile_find_metric(profile, wanted);
    profile->default_metric = named != FW_NO_METRIC ? named : count - 1;
}

static void add_before_columns(fw_profile *profile, int count)
{
    for (int column = 0; column < count; column++) {
        fw_metric after = *fw_profile_metric(profile, column);
        g_autofree char *wanted = column == profile->default_metric
                                      ? g_strdup("before")
                                      : g_strconcat(after.name, " before", NULL);
        g_autofree char *name = fw_profile_free_metric_name(profile, wanted);
        int before = fw_profile_new_metric(profile, name, after.unit, after.label, after.role);
        int samples = after.companions[FW_COMPANION_SAMPLES];
        fw_profile_metric(profile, column)->companions[FW_COMPANION_BEFORE] = before;
        fw_profile_metric(profile, before)->companions[FW_COMPANION_SAMPLES] =
            samples == FW_NO_METRIC ? FW_NO_METRIC : count + samples;
    }
}

int fw_pprof_before_column(const fw_pprof_tables *tables, int column)
{
    int count = (int)tables->types->len;
    if (fw_profile_metric_count(tables->reader->profile) == count)
        add_before_columns(tables->reader->profile, count);
    return count + column;
}
