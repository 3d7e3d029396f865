/* Adding, finding and choosing the metrics of a profile. */
#include "model/profile.h"

#include "base/error.h"
#include "base/nearest.h"

int fw_profile_new_metric(fw_profile *profile, const char *name, fw_unit unit, const char *label,
                          fw_role role)
{
    fw_metric metric = {
        .name = fw_profile_keep(profile, name),
        .alias = "",
        .label = unit == FW_UNIT_COUNT ? fw_profile_keep(profile, label) : "",
        .unit = unit,
        .role = role,
        .companions = {FW_NO_METRIC, FW_NO_METRIC, FW_NO_METRIC},
    };
    g_array_append_val(profile->metrics, metric);
    fw_tree_add_column(&profile->tree);
    return fw_profile_metric_count(profile) - 1;
}

int fw_profile_copy_metric(fw_profile *profile, const fw_metric *metric)
{
    fw_metric copy = *metric;
    const char **texts[] = {&copy.name, &copy.alias, &copy.label, &copy.spelling.type,
                            &copy.spelling.unit};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = *texts[i] ? fw_profile_keep(profile, *texts[i]) : NULL;
    g_array_append_val(profile->metrics, copy);
    fw_tree_add_column(&profile->tree);
    return fw_profile_metric_count(profile) - 1;
}

char *fw_profile_free_metric_name(const fw_profile *profile, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (int n = 2; fw_profile_find_metric(profile, name) != FW_NO_METRIC; n++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", wanted, n);
    }
    return name;
}

static void renumber(int *column, int dropped)
{
    *column = *column == dropped ? FW_NO_METRIC : *column - (*column > dropped);
}

static void drop_side_weights(fw_profile *profile, int dropped)
{
    g_autofree int *columns = g_new(int, fw_profile_metric_count(profile));
    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        columns[column] = column;
        renumber(&columns[column], dropped);
    }
    fw_labels all = profile->labelled;
    fw_labels_init(profile->pool, &profile->labelled);
    fw_labels_carry(&profile->labelled, &all, NULL, NULL, columns);

    fw_charges charges = profile->charges;
    profile->charges.list = fw_pool_array(profile->pool, sizeof(fw_charge));
    fw_charges_carry(&profile->charges, &charges, NULL, columns);
    g_free(g_array_steal(charges.list, NULL));
}

void fw_profile_drop_metric(fw_profile *profile, int column)
{
    if (profile->labelled.weights->len > 0 || profile->charges.list->len > 0)
        drop_side_weights(profile, column);
    g_array_remove_index(profile->metrics, (guint)column);
    fw_tree_drop_column(&profile->tree, column);
    for (int other = 0; other < fw_profile_metric_count(profile); other++) {
        renumber(&fw_profile_metric(profile, other)->first_run, column);
        for (int i = 0; i < FW_COMPANION_COUNT; i++)
            renumber(&fw_profile_metric(profile, other)->companions[i], column);
    }
    for (unsigned i = 0; i < profile->given_metrics->len; i++)
        renumber(&g_array_index(profile->given_metrics, int, i), column);
    renumber(&profile->default_metric, column);
    profile->default_metric = MAX(profile->default_metric, 0);
}

int fw_profile_find_metric(const fw_profile *profile, const char *name)
{
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        if (g_str_equal(fw_profile_metric(profile, column)->name, name))
            return column;
    return FW_NO_METRIC;
}

int fw_profile_ensure_metric(fw_profile *profile, const char *name, fw_unit unit, fw_role role)
{
    int column = fw_profile_find_metric(profile, name);
    return column != FW_NO_METRIC ? column : fw_profile_new_metric(profile, name, unit, name, role);
}

int fw_profile_samples(const fw_profile *profile, int column)
{
    const fw_metric *metric = fw_profile_metric(profile, column);
    return metric->role == FW_ROLE_SAMPLES ? column : metric->companions[FW_COMPANION_SAMPLES];
}

bool fw_profile_is_companion(const fw_profile *profile, int column)
{
    bool is_so = false;
    for (int other = 0; other < fw_profile_metric_count(profile); other++) {
        const fw_metric *metric = fw_profile_metric(profile, other);
        is_so |= column >= metric->first_run && column < metric->first_run + metric->runs;
        for (int i = 0; other != column && i < FW_COMPANION_COUNT; i++)
            is_so |= metric->companions[i] == column;
    }
    return is_so;
}

int fw_profile_calls(const fw_profile *profile)
{
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        if (fw_profile_metric(profile, column)->role == FW_ROLE_CALLS)
            return column;
    return FW_NO_METRIC;
}

int fw_profile_ensure_uncounted(fw_profile *profile, int column)
{
    fw_metric whole = *fw_profile_metric(profile, column);
    if (whole.companions[FW_COMPANION_UNCOUNTED] != FW_NO_METRIC)
        return whole.companions[FW_COMPANION_UNCOUNTED];
    g_autofree char *wanted = g_strconcat(whole.name, "-uncounted", NULL);
    g_autofree char *name = fw_profile_free_metric_name(profile, wanted);
    fw_role role = whole.role == FW_ROLE_SIGNED ? FW_ROLE_SIGNED : FW_ROLE_WEIGHT;
    int part = fw_profile_new_metric(profile, name, whole.unit, whole.label, role);
    fw_profile_metric(profile, column)->companions[FW_COMPANION_UNCOUNTED] = part;
    return part;
}

static bool side_has_weight(const fw_profile *profile, int column)
{
    for (fw_node_id node = 1; node < profile->tree.count; node++)
        if (profile->tree.self[column][node] != 0)
            return true;
    return fw_metric_unread(fw_profile_metric(profile, column)) != 0;
}

bool fw_profile_has_weight(const fw_profile *profile, int column)
{
    int before = fw_profile_metric(profile, column)->companions[FW_COMPANION_BEFORE];
    return side_has_weight(profile, column) ||
           (before != FW_NO_METRIC && side_has_weight(profile, before));
}

/* Of those that have weight. An earlier side is never chosen, and a companion only on request. */
static int last_with_weight(const fw_profile *profile, bool takes_companions)
{
    bool is_pair = fw_profile_has_sides(profile, NULL);
    for (int column = fw_profile_metric_count(profile); column-- > 0;) {
        int before = fw_profile_metric(profile, column)->companions[FW_COMPANION_BEFORE];
        if (is_pair == (before != FW_NO_METRIC) && fw_profile_has_weight(profile, column) &&
            (takes_companions || !fw_profile_is_companion(profile, column)))
            return column;
    }
    return FW_NO_METRIC;
}

bool fw_profile_pass_over_empty_default(fw_profile *profile)
{
    if (profile->metrics->len == 0 || fw_profile_has_weight(profile, profile->default_metric))
        return false;
    int column = last_with_weight(profile, false);
    if (column == FW_NO_METRIC)
        column = last_with_weight(profile, true);
    if (column == FW_NO_METRIC)
        return false;
    profile->empty_default = fw_profile_metric(profile, profile->default_metric)->name;
    profile->default_metric = column;
    return true;
}

/* Allows other letter case, "cycles" for "cycles:uppp", an alias and a count's label. */
static int find_metric_loosely(const fw_profile *profile, const char *name)
{
    size_t size = strlen(name);
    int found = FW_NO_METRIC;
    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        const fw_metric *metric = fw_profile_metric(profile, column);
        bool is_stem = g_ascii_strncasecmp(metric->name, name, size) == 0 &&
                       strchr(":/+", metric->name[size]) && !strchr(metric->name + size, ' ');
        if (size > 0 && g_ascii_strcasecmp(metric->alias, name) == 0)
            return column;
        if (size == 0 || !(is_stem || g_str_equal(metric->label, name)))
            continue;
        if (found != FW_NO_METRIC)
            return FW_NO_METRIC;
        found = column;
    }
    return found;
}

bool fw_profile_choose_metric(const fw_profile *profile, const char *name, int *column,
                              fw_error **error)
{
    *column = name ? fw_profile_find_metric(profile, name) : profile->default_metric;
    if (!name || *column != FW_NO_METRIC)
        return true;
    *column = find_metric_loosely(profile, name);
    if (*column != FW_NO_METRIC)
        return true;

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (int i = 0; i < fw_profile_metric_count(profile); i++)
        g_strv_builder_add(builder, fw_profile_metric(profile, i)->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv("', '", names);
    g_autofree char *hint = fw_hint(name, names);
    return fw_fail(error, FW_ERROR_INPUT, "there is no metric '%s'; give --metric one of: '%s'%s",
                   name, list, hint);
}
