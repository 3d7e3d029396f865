#include "transform/selection.h"

#include "base/error.h"
#include "model/costs.h"
#include "model/misspelling.h"
#include "transform/lines.h"
#include "transform/matching.h"
#include "transform/recursion.h"
#include "transform/redaction.h"
#include "transform/rename.h"
#include "transform/threads.h"
#include "transform/variants.h"

#include <math.h>

static bool fail_weightless(const fw_profile *profile, int column, fw_error **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (int other = 0; other < fw_profile_metric_count(profile); other++)
        if (fw_tree_total(&profile->tree, other) > 0)
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   fw_profile_metric(profile, other)->name);
    return fw_fail(
        error, FW_ERROR_INPUT, "%s%sNo stack counts found: all of '%s' is 0; %s%s", profile->title,
        *profile->title ? ": " : "", fw_profile_metric(profile, column)->name,
        others->len ? "--metric picks one with data: " : "record for longer", others->str);
}

static bool check_profile(const fw_profile *profile, const fw_select_settings *settings,
                          fw_error **error)
{
    if (!fw_error_forward(profile->error, error))
        return false;
    if (profile->tree.count == 1 && profile->inputs == 0)
        return fw_fail(error, FW_ERROR_INPUT, "the profile has no stacks; read or add some first");
    if (settings->needs_cut_input && !profile->is_read_in_part)
        return fw_fail(
            error, FW_ERROR_USAGE,
            "--label, --from and --to act as a profile is read; read it with these options");
    if (settings->threads == FW_THREADS_ID && profile->lacks_thread_ids)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--threads id acts as a profile is read; read it with this option");
    return fw_profile_check_size(profile, settings->max_nodes, error);
}

static void note_unread(double *removed, const fw_metric *metric)
{
    removed[FW_FILTER_LABEL] = metric->unread[FW_UNREAD_LABEL];
    removed[FW_FILTER_TIME] = metric->unread[FW_UNREAD_TIME];
}

static bool choose_metric(fw_selection *selection, const fw_select_settings *settings,
                          fw_error **error)
{
    const fw_profile *profile = selection->profile;
    if (!fw_profile_choose_metric(profile, settings->metric, &selection->column, error))
        return false;
    selection->metric = *fw_profile_metric(profile, selection->column);
    selection->before = selection->metric.companions[FW_COMPANION_BEFORE];
    if (settings->count_name && selection->metric.unit == FW_UNIT_COUNT)
        selection->metric.label = settings->count_name;

    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        double total = fw_tree_total(&profile->tree, column);
        if (!isfinite(total))
            return fw_fail(error, FW_ERROR_INPUT,
                           "the weights of '%s' add up to more than 1.8e308; scale them down",
                           fw_profile_metric(profile, column)->name);
        if (column == selection->column)
            selection->total = total;
    }
    selection->original_total = selection->total + fw_metric_unread(&selection->metric);
    note_unread(selection->removed.weights, &selection->metric);
    return true;
}

static bool choose_other_side(fw_selection *selection, fw_error **error)
{
    if (selection->before == FW_NO_METRIC)
        return fw_fail(error, FW_ERROR_USAGE,
                       "there is nothing to compare with; give BEFORE and AFTER, or one file that "
                       "holds both");
    if (selection->metric.is_difference && selection->settings.normalize)
        return fw_fail(error, FW_ERROR_INPUT,
                       "the file holds only differences, so there are no shares for --normalize to "
                       "compare; give both profiles");
    selection->is_diff = true;
    note_unread(selection->removed.other_side,
                fw_profile_metric(selection->profile, selection->before));
    return true;
}

/* The weight in use: of a diff, that of both sides. */
static double weight_in_use(const fw_selection *selection)
{
    return selection->total +
           (selection->is_diff ? fw_tree_total(&selection->profile->tree, selection->before) : 0);
}

/* Only here is it known that no other input makes up for an empty one. */
static bool check_range(const fw_selection *selection, fw_use use, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    bool needs_weight =
        use != FW_USE_PART && use != FW_USE_INVENTORY && selection->metric.role != FW_ROLE_SIGNED;
    bool is_weightless =
        selection->metric.unread[FW_UNREAD_TIME] != 0 && weight_in_use(selection) == 0;
    if (!profile->recording.is_cut || (profile->tree.count > 1 && !(needs_weight && is_weightless)))
        return true;
    return fw_fail(error, FW_ERROR_INPUT,
                   "the range of --from and --to leaves nothing of '%s': the %srecording is %s "
                   "long; move or widen the range",
                   selection->metric.name, profile->inputs > 1 ? "longest " : "",
                   fw_format_value(profile->recording.length, profile->recording.unit).text);
}

static bool check_use(const fw_selection *selection, fw_use use, fw_error **error)
{
    if (use == FW_USE_PART)
        return true;
    double weight = weight_in_use(selection);
    if (weight == 0 && selection->metric.unread[FW_UNREAD_LABEL] != 0)
        return fw_fail(error, FW_ERROR_INPUT,
                       "--label leaves nothing: no sample matches; without it, `flamewright info` "
                       "lists the labels");
    if (selection->metric.role != FW_ROLE_SIGNED)
        return weight > 0 || use == FW_USE_INVENTORY ||
               fail_weightless(selection->profile, selection->column, error);
    return use == FW_USE_TABLE || use == FW_USE_INVENTORY ||
           fw_fail(
               error, FW_ERROR_INPUT,
               "'%s' can be negative, so it has no widths or shares; `flamewright top` lists it",
               selection->metric.name);
}

static bool check_states(const fw_selection *selection, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    if (fw_profile_has_states(profile))
        return true;

    g_autofree char *message = g_strdup_printf(
        "%s%sthis profile has no states, so --split-states changes nothing; tick logs from `node "
        "--prof` have them, and so has `asprof -a`",
        profile->title, *profile->title ? ": " : "");
    return fw_warn(&selection->settings.messages, message, error);
}

static bool check_lines(const fw_selection *selection, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    if (fw_profile_has_lines(profile))
        return true;
    if (profile->lacks_lines)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--lines acts as a profile is read; read it with this option");
    g_autofree char *message =
        g_strdup_printf("%s%s" FW_NO_LINES, profile->title, *profile->title ? ": " : "");
    return fw_warn(&selection->settings.messages, message, error);
}

void fw_selection_replace(fw_selection *selection, fw_profile *profile)
{
    if (!profile)
        return;
    fw_profile_free(selection->profile);
    selection->profile = profile;
}

static void adopt(fw_selection *selection, fw_profile *profile)
{
    fw_selection_replace(selection, profile);
    selection->total = fw_tree_total(&selection->profile->tree, selection->column);
}

static void fold_recursion(fw_selection *selection)
{
    g_autofree fw_frame_id *keys =
        fw_function_keys(selection->profile, selection->column, selection->settings.split_states);
    fw_profile *folded = fw_fold_recursion(selection->profile, keys);
    selection->has_folded = folded != NULL;
    adopt(selection, folded);
}

static bool transform(fw_selection *selection, fw_use use, fw_error **error)
{
    fw_select_settings wanted = selection->settings;
    wanted.no_idle |= use == FW_USE_RUNNING;
    if (use == FW_USE_INVENTORY && wanted.threads == FW_THREADS_DEFAULT)
        wanted.threads = FW_THREADS_ID;

    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_edit edit = fw_edit_start(pool, selection->profile, selection->column);
    edit.drops_charges = wanted.keeps_lines; /* a listing has no use for time */
    if (wanted.threads == FW_THREADS_NAME)
        fw_name_threads(&edit);
    fw_take_lines_from_names(&edit, &wanted);
    if (!fw_rename(&edit, wanted.rename, error))
        return false;
    if (use == FW_USE_DIFF) {
        edit.other_side = selection->before;
        if (!fw_match_sides(&edit, &wanted, error))
            return false;
    }
    if (wanted.lines == FW_LINES_APART)
        fw_set_lines_apart(&edit, &wanted);
    fw_merge_variants(&edit, wanted.split_states, wanted.keeps_lines);
    fw_emptiness allowed = use == FW_USE_PART      ? FW_EMPTY_ANYHOW
                           : use == FW_USE_RUNNING ? FW_EMPTY_IF_IDLE
                                                   : FW_EMPTY_NEVER;
    if (!fw_filter_stacks(&edit, &wanted, allowed, &selection->removed, error))
        return false;
    if (use != FW_USE_PART || wanted.threads != FW_THREADS_DEFAULT)
        fw_merge_threads(&edit, wanted.threads);
    if (wanted.names_lines)
        fw_name_lines(&edit);
    fw_redact_frames(&edit, &wanted);
    adopt(selection, fw_edit_apply(&edit));
    if (wanted.fold_recursion)
        fold_recursion(selection);
    return true;
}

/* Past this limit, one side's share of the other could overflow. */
static bool compare_sides(fw_selection *selection, fw_error **error)
{
    double other = fw_tree_total(&selection->profile->tree, selection->before);
    double least = MIN(other, selection->total);
    if (least > 0 && MAX(other, selection->total) / least > 1e100)
        return fw_fail(error, FW_ERROR_INPUT,
                       "one side weighs over 1e100 times the other; check their numbers");
    selection->comparison = fw_compare(selection->profile, selection->column, &selection->settings);
    return true;
}

fw_selection *fw_selection_new(const fw_profile *profile, const fw_select_settings *settings,
                               fw_use use, fw_error **error)
{
    g_autoptr(fw_selection) selection = g_new0(fw_selection, 1);
    selection->profile = fw_profile_ref(profile);
    selection->original = fw_profile_ref(profile);
    selection->settings = *settings;
    bool ok = check_profile(profile, settings, error) &&
              choose_metric(selection, settings, error) &&
              (use != FW_USE_DIFF || choose_other_side(selection, error)) &&
              check_range(selection, use, error) && check_use(selection, use, error) &&
              (!settings->split_states || check_states(selection, error)) &&
              (settings->lines != FW_LINES_APART || check_lines(selection, error)) &&
              transform(selection, use, error) &&
              (!selection->is_diff || compare_sides(selection, error));
    return ok ? g_steal_pointer(&selection) : NULL;
}

fw_selection *fw_selection_copy(const fw_selection *selection)
{
    fw_profile_ref(selection->profile);
    fw_profile_ref(selection->original);
    return g_memdup2(selection, sizeof *selection);
}

bool fw_selection_flag_matches(const fw_selection *selection, const char *option,
                               const fw_pattern *patterns, bool *flags, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    uint32_t count = fw_frames_count(&profile->frames);
    g_autoptr(fw_error) failure = NULL;
    for (const fw_pattern *pattern = patterns; pattern; pattern = pattern->next)
        fw_flag_matches(profile, pattern, flags, &failure);
    if (failure || memchr(flags, true, count))
        return fw_error_forward(failure, error);

    g_autofree char *advice = fw_advise_on_pattern(patterns, fw_profile_frame(profile, 0), count,
                                                   "`flamewright top` lists names");
    g_autofree char *message = g_strconcat("--", option, " matches no frame; ", advice, NULL);
    return fw_warn(&selection->settings.messages, message, error);
}

bool fw_selection_has_dropped(const fw_selection *selection)
{
    for (fw_filter filter = 0; filter < FW_FILTER_COUNT; filter++)
        if (selection->removed.weights[filter] != 0 || selection->removed.other_side[filter] != 0)
            return true;
    return false;
}

void fw_selection_free(fw_selection *selection)
{
    if (!selection)
        return;
    fw_profile_free(selection->profile);
    fw_profile_free(selection->original);
    g_free(selection);
}
