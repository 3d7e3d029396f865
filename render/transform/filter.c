#include "transform/filter.h"

#include "base/error.h"
#include "model/costs.h"
#include "model/misspelling.h"
#include "transform/idle.h"

typedef struct filtering {
    fw_edit *edit;
    const fw_select_settings *settings;
    const double *self;
    const double *other_side; /* of a diff; else NULL */
    fw_removed *removed;
    fw_emptiness allowed;
    fw_error *failure;
} filtering;

static bool has_weight_at(const filtering *f, fw_node_id node)
{
    return f->self[node] != 0 || (f->other_side && f->other_side[node] != 0);
}

static bool flag_matches(filtering *f, const fw_pattern *pattern, bool by_thread, bool *flags)
{
    bool found = false;
    for (fw_frame_id id = 1; id < f->edit->frame_count; id++) {
        const fw_frame *frame = &f->edit->frames[id];
        if (by_thread && frame->kind != FW_KIND_THREAD)
            continue;
        const char *former = f->edit->former_names ? f->edit->former_names[id] : frame->name;
        if (fw_pattern_matches(pattern, by_thread ? frame->thread : frame->name, &f->failure) ||
            (!by_thread && former != frame->name &&
             fw_pattern_matches(pattern, former, &f->failure)))
            flags[id] = found = true;
    }
    return found;
}

/* With `threads_first`, a pattern is tried on frames only if it matches no thread's name. */
static bool *matching_frames(filtering *f, const fw_pattern *patterns, bool threads_first)
{
    bool *flags = g_new0(bool, f->edit->frame_count);
    for (const fw_pattern *pattern = patterns; pattern; pattern = pattern->next)
        if (!threads_first || !flag_matches(f, pattern, true, flags))
            flag_matches(f, pattern, false, flags);
    return flags;
}

static void fail_empty(filtering *f, const char *option, const fw_pattern *patterns,
                       const char *why)
{
    if (f->allowed == FW_EMPTY_ANYHOW)
        return;
    g_autofree char *list = fw_pattern_list(patterns);
    fw_fail(&f->failure, FW_ERROR_INPUT, "--%s%s%s%s leaves nothing: %s", option,
            patterns ? " '" : "", list, patterns ? "'" : "", why);
}

/* Drops the stacks whose flag equals `unwanted`. Returns whether any weight is left. */
static bool drop(filtering *f, fw_filter filter, const bool *stacks, bool unwanted)
{
    bool is_left = false;
    for (fw_node_id node = 1; node < f->edit->profile->tree.count; node++) {
        bool was_kept = f->edit->fates[node] == FW_KEPT;
        if (stacks[node] != unwanted) {
            is_left |= was_kept && has_weight_at(f, node);
            continue;
        }
        f->removed->weights[filter] += was_kept ? f->self[node] : 0;
        f->removed->other_side[filter] += was_kept && f->other_side ? f->other_side[node] : 0;
        if (was_kept || filter == FW_FILTER_ROOT)
            fw_edit_set_fate(f->edit, node, filter == FW_FILTER_ROOT ? FW_SKIPPED : FW_DROPPED);
    }
    return is_left;
}

static bool any_is_kept(const fw_edit *edit, const bool *stacks)
{
    for (fw_node_id node = 1; node < edit->profile->tree.count; node++)
        if (stacks[node] && edit->fates[node] == FW_KEPT)
            return true;
    return false;
}

/* `flags` has the frames that match, and `stacks` the nodes that have such a frame. */
static char *explain_emptiness(const filtering *f, fw_filter filter, const fw_pattern *patterns,
                               const bool *flags, const bool *stacks)
{
    const fw_edit *edit = f->edit;
    if (any_is_kept(edit, stacks))
        return g_strdup(
            "the matches weigh nothing in this metric; `flamewright info` lists the others");
    if (filter == FW_FILTER_EXCLUDE)
        return g_strdup("every remaining stack matches; narrow the pattern");

    bool by_thread = filter == FW_FILTER_THREAD;
    const char *usual =
        by_thread ? "`flamewright info` lists the threads" : "`flamewright top` lists names";
    g_autofree char *advice =
        memchr(flags, true, edit->frame_count)
            ? g_strdup(usual)
            : fw_advise_on_pattern(patterns, edit->frames, edit->frame_count, usual);
    return g_strdup_printf("no %sstack matches; %s", by_thread ? "" : "remaining ", advice);
}

static void drop_by_pattern(filtering *f, fw_filter filter, const char *option,
                            const fw_pattern *patterns)
{
    if (!patterns)
        return;
    g_autofree bool *flags = matching_frames(f, patterns, filter == FW_FILTER_THREAD);
    g_autofree bool *stacks = fw_nodes_with_any(&f->edit->profile->tree, flags);
    if (drop(f, filter, stacks, filter == FW_FILTER_EXCLUDE))
        return;
    g_autofree char *why = explain_emptiness(f, filter, patterns, flags, stacks);
    fail_empty(f, option, patterns, why);
}

static void drop_idle(filtering *f)
{
    const fw_pattern *patterns = f->settings->idle;
    g_autofree bool *flags = matching_frames(f, patterns, false);
    g_autofree bool *stacks = patterns ? fw_nodes_with_any(&f->edit->profile->tree, flags)
                                       : fw_idle_nodes(f->edit->profile);
    if (!drop(f, FW_FILTER_IDLE, stacks, true) && f->allowed != FW_EMPTY_IF_IDLE)
        fail_empty(f, patterns ? "idle" : "no-idle", patterns,
                   "every remaining stack is idle; leave the option out to see where they wait");
}

/* Also true if no weight is left at all, for which hiding is not to blame. */
static bool any_function_is_left(const filtering *f)
{
    const fw_edit *edit = f->edit;
    const fw_tree *tree = &edit->profile->tree;
    bool passes_up = fw_profile_metric(edit->profile, edit->column)->role != FW_ROLE_CALLS;
    g_autofree bool *has_function = g_new0(bool, tree->count);
    bool has_weight = false;
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_node node = tree->nodes[id];
        has_function[id] = (passes_up && has_function[node.parent]) ||
                           (edit->fates[id] != FW_SKIPPED && !edit->hidden[node.frame] &&
                            edit->frames[node.frame].kind != FW_KIND_THREAD);
        bool weighs = edit->fates[id] == FW_KEPT && has_weight_at(f, id);
        if (weighs && has_function[id])
            return true;
        has_weight |= weighs;
    }
    return !has_weight;
}

static bool any_is_hidden(filtering *f, const fw_pattern *patterns)
{
    g_autofree bool *flags = matching_frames(f, patterns, false);
    for (fw_frame_id id = 1; id < f->edit->frame_count; id++)
        if (flags[id] && f->edit->hidden[id])
            return true;
    return false;
}

static void hide(filtering *f)
{
    const fw_select_settings *settings = f->settings;
    g_autofree bool *flags = matching_frames(f, settings->hide, false);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < f->edit->frame_count; id++) {
        if (flags[id])
            g_hash_table_add(names, (gpointer)f->edit->frames[id].name);
        if (flags[id] || fw_kinds_has(settings->hide_kinds, f->edit->frames[id].kind)) {
            fw_edit_hide(f->edit, id);
            f->removed->has_hidden = true;
        }
    }
    f->removed->hidden_names = g_hash_table_size(names);
    f->removed->hides_focus = f->removed->has_hidden && (any_is_hidden(f, settings->focus) ||
                                                         any_is_hidden(f, settings->root));
}

static void check_functions_left(filtering *f)
{
    const fw_select_settings *settings = f->settings;
    if ((!f->removed->has_hidden && !settings->rename) || any_function_is_left(f))
        return;
    const char *hider = !settings->hide        ? "hide-kind"
                        : settings->hide_kinds ? "hide-kind with --hide"
                                               : "hide";
    if (f->removed->has_hidden)
        fail_empty(f, hider, settings->hide, "every function is hidden; hide fewer");
    else
        fail_empty(f, "rename", settings->rename, "every name is empty; keep some of each");
}

bool fw_filter_stacks(fw_edit *edit, const fw_select_settings *settings, fw_emptiness allowed,
                      fw_removed *removed, fw_error **error)
{
    double *const *columns = edit->profile->tree.self;
    filtering f = {edit, settings, columns[edit->column], .removed = removed, .allowed = allowed};
    f.other_side = edit->other_side != FW_NO_METRIC ? columns[edit->other_side] : NULL;
    drop_by_pattern(&f, FW_FILTER_THREAD, "thread", settings->thread);
    drop_by_pattern(&f, FW_FILTER_FOCUS, "focus", settings->focus);
    drop_by_pattern(&f, FW_FILTER_EXCLUDE, "exclude", settings->exclude);
    drop_by_pattern(&f, FW_FILTER_ROOT, "root", settings->root);
    if (settings->no_idle || settings->idle)
        drop_idle(&f);
    hide(&f);
    check_functions_left(&f);

    g_autoptr(fw_error) failure = f.failure;
    return fw_error_forward(failure, error);
}
