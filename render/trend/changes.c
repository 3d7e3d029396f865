#include "trend/changes.h"

#include "judge/blame.h"
#include "model/series.h"

enum {
    MOST_CHECKS = 60,
    NEAR = 2,       /* builds, by which noise may misplace a step */
    MOST_RUNS = 30, /* a side, unless one build has more */
};

/* A function's curves. The last two are as measured, and are fitted only when they are needed. */
typedef struct family {
    fw_curve *curves[4];
} family;

typedef struct search {
    const fw_curves *curves;
    family *families;  /* per function */
    GPtrArray *shifts; /* of the total and of the net curves, the strongest first */
    GArray *changes;
} search;

/* The runs nearest to the other side come first. */
static GPtrArray *restore_side(const fw_curves *curves, fw_window *window, bool is_earlier)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)fw_profile_free);
    unsigned taken = 0;
    for (; taken < window->end - window->start; taken++) {
        const fw_build *build =
            fw_curves_build(curves, is_earlier ? window->end - 1 - taken : window->start + taken);
        if (taken > 0 && runs->len + build->runs->len > MOST_RUNS)
            break;
        fw_history_restore(curves->history, build, runs);
    }
    *window = is_earlier ? (fw_window){window->end - taken, window->end}
                         : (fw_window){window->start, window->start + taken};
    return runs;
}

static const char *keep_title(fw_profile *diff, const fw_curves *curves, fw_window window)
{
    bool is_one = window.end - window.start == 1;
    g_autofree char *title =
        g_strconcat(fw_curves_build(curves, window.start)->name, is_one ? NULL : "…",
                    fw_curves_build(curves, window.end - 1)->name, NULL);
    return fw_profile_keep(diff, title);
}

fw_profile *fw_diff_of_windows(const fw_curves *curves, fw_window before, fw_window after,
                               fw_error **error)
{
    bool is_forward = before.start < after.start;
    g_autoptr(GPtrArray) first = restore_side(curves, &before, is_forward);
    g_autoptr(GPtrArray) second = restore_side(curves, &after, !is_forward);
    const fw_series_input sides[] = {{(const fw_profile **)first->pdata, first->len},
                                     {(const fw_profile **)second->pdata, second->len}};
    fw_merge_settings quiet = curves->history->merge;
    quiet.messages = (fw_messages){0};
    fw_profile *diff = fw_join_series(sides, FW_SIDES, &quiet, error);
    if (diff) {
        diff->earlier_title = keep_title(diff, curves, before);
        diff->title = keep_title(diff, curves, after);
    }
    return diff;
}

static fw_shift *shift_at(const fw_curve *curve, unsigned i)
{
    return &g_array_index(curve->shifts, fw_shift, i);
}

/* Whether it moved the same way between the sides that `checked` compares, or within them. */
static bool is_seen_by(const fw_shift *shift, const fw_shift *checked)
{
    return fw_shift_direction(shift) == fw_shift_direction(checked) &&
           shift->last > checked->sides[0].start && shift->first < checked->sides[1].end;
}

/* Whether a check of the one would only repeat that of the other. */
static bool is_at_same_place(const fw_shift *a, const fw_shift *b)
{
    unsigned slack = a->is_drift ? (a->last - a->first) / 4 : 0;
    return a->is_drift == b->is_drift && fw_shift_direction(a) == fw_shift_direction(b) &&
           MAX(a->first, b->first) - MIN(a->first, b->first) <= slack &&
           MAX(a->last, b->last) - MIN(a->last, b->last) <= slack;
}

static bool is_reported(const search *s, fw_frame_id function, const fw_shift *shift)
{
    for (unsigned i = 0; i < s->changes->len; i++) {
        const fw_shift *known = &g_array_index(s->changes, fw_trend_change, i).shift;
        if (known->curve->function == function &&
            fw_shift_direction(known) == fw_shift_direction(shift) &&
            known->first <= shift->last + 1 && shift->first <= known->last + 1)
            return true;
    }
    return false;
}

static void report(search *s, const fw_shift *shift, const fw_frame *frame)
{
    if (is_reported(s, shift->curve->function, shift))
        return;
    fw_pool *pool = s->curves->pool;
    fw_frame kept = {fw_pool_take(pool, g_strdup(frame->name)),
                     fw_pool_take(pool, g_strdup(frame->file)),
                     "",
                     "",
                     "",
                     "",
                     .line = frame->line};
    g_array_append_vals(s->changes, &(fw_trend_change){*shift, kept}, 1);
}

/* The culprit's own shift that the check saw, nearest to its place; or NULL. */
static const fw_shift *find_own_shift(search *s, fw_frame_id function, bool is_self,
                                      const fw_shift *checked)
{
    for (int kind = 0; kind < 4; kind++) {
        bool takes_self = is_self != (kind & 1);
        fw_curve **curve = &s->families[function].curves[(kind & 2) + takes_self];
        *curve = *curve ? *curve : fw_curves_fit(s->curves, function, takes_self, kind < 2);
        const fw_shift *best = NULL;
        for (unsigned i = 0; i < (*curve)->shifts->len; i++)
            if (is_seen_by(shift_at(*curve, i), checked) &&
                (!best || !is_at_same_place(best, checked)))
                best = shift_at(*curve, i);
        if (best)
            return best;
    }
    return NULL;
}

/*
 * Parts that grew alike leave the blame with their caller. If the caller's curve has no such shift,
 * they grew at different times, and the part that was checked is to blame for its own.
 */
static void blame_part(search *s, const fw_judgement *judgement, fw_frame_id caller,
                       const fw_shift *checked)
{
    const fw_ledger *ledger = judgement->ledger;
    const fw_profile *profile = ledger->selection->profile;
    g_autofree bool *is_caller = g_new0(bool, ledger->frames);
    g_autofree bool *is_part = g_new0(bool, ledger->frames);
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        is_caller[id] = ledger->keys[id] == caller;
        is_part[id] = !is_caller[id] &&
                      checked->curve->function ==
                          fw_history_function(s->curves->history, fw_profile_frame(profile, id));
    }
    g_autofree bool *is_below = fw_nodes_with_any(&profile->tree, is_caller);
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        fw_frame_id frame = profile->tree.nodes[node].frame;
        if (!is_below[node] || !is_part[frame])
            continue;
        if (fw_rule_on_total(judgement, ledger->keys[frame]).fails)
            report(s, checked, fw_profile_frame(profile, frame));
        return;
    }
}

static bool is_near(const fw_shift *a, const fw_shift *b)
{
    return a->is_drift == b->is_drift && fw_shift_direction(a) == fw_shift_direction(b) &&
           (a->is_drift || MAX(a->first, b->first) - MIN(a->first, b->first) <= NEAR);
}

/*
 * A culprit's own curve says where it changed. If that is not where the check was, it is left to a
 * check of its own. One that changed its name or place has no such curve, and takes its caller's.
 */
static void blame(search *s, const fw_judgement *judgement, const fw_shift *checked)
{
    bool has_more = false;
    g_autoptr(GArray) culprits = fw_blame(judgement, &has_more);
    for (unsigned i = 0; i < culprits->len; i++) {
        fw_culprit culprit = g_array_index(culprits, fw_culprit, i);
        const fw_frame *frame =
            fw_profile_frame(judgement->ledger->selection->profile, culprit.function);
        fw_frame_id function = fw_history_function(s->curves->history, frame);
        const fw_shift *own = s->curves->rows[function]
                                  ? find_own_shift(s, function, culprit.is_self, checked)
                                  : NULL;
        if (own && !is_near(own, checked) && checked->curve->function != FW_ROOT_FRAME)
            blame_part(s, judgement, culprit.function, checked);
        if (own && is_at_same_place(own, checked))
            report(s, own, frame);
        else if (own && !own->is_done && !g_ptr_array_find(s->shifts, own, NULL))
            g_ptr_array_add(s->shifts, (gpointer)own);
        else if (!own && culprits->len == 1 && checked->curve->function != FW_ROOT_FRAME)
            report(s, checked,
                   fw_frames_get(&s->curves->history->functions, checked->curve->function));
    }
    const fw_curve *total = s->curves->total;
    for (unsigned i = 0; i < total->shifts->len; i++)
        if (is_at_same_place(shift_at(total, i), checked) &&
            fw_rule_on_total(judgement, FW_ROOT_FRAME).fails)
            report(s, shift_at(total, i), &(fw_frame){"", .file = ""});
}

/* A fall is checked as the growth that undoing it would be. */
static bool check(search *s, const fw_shift *shift, fw_error **error)
{
    const fw_history *history = s->curves->history;
    bool falls = fw_shift_direction(shift) < 0;
    g_autoptr(fw_pool) pool = fw_pool_new();
    g_autoptr(fw_profile) diff =
        fw_diff_of_windows(s->curves, shift->sides[falls], shift->sides[!falls], error);
    g_autoptr(fw_selection) selection =
        diff ? fw_selection_new(diff, &history->select, FW_USE_DIFF, error) : NULL;
    fw_judge_settings settings = history->judge;
    settings.rivals = s->curves->builds->len - 2;
    const fw_judgement *judgement =
        selection ? fw_judgement_new(pool, selection, &settings, error) : NULL;
    if (!judgement)
        return false;
    blame(s, judgement, shift);
    for (unsigned i = 0; i < s->shifts->len; i++) {
        fw_shift *other = g_ptr_array_index(s->shifts, i);
        other->is_done |= is_at_same_place(other, shift);
    }
    return true;
}

static void add_candidates(search *s, const fw_curve *curve)
{
    double least = fw_least_judged_share(&s->curves->history->judge);
    const double *totals = s->curves->total->fitted;
    for (unsigned i = 0; i < curve->shifts->len; i++) {
        fw_shift *shift = shift_at(curve, i);
        if (shift->levels[0] >= least * totals[shift->first - 1] ||
            shift->levels[1] >= least * totals[shift->last])
            g_ptr_array_add(s->shifts, shift);
    }
}

static int strongest_first(gconstpointer left, gconstpointer right)
{
    const fw_shift *a = *(const fw_shift *const *)left;
    const fw_shift *b = *(const fw_shift *const *)right;
    return (a->strength < b->strength) - (a->strength > b->strength);
}

/* The total is noisier than a function, whose step so tells better which build it was. */
static void align_total(search *s)
{
    fw_trend_change *changes = (fw_trend_change *)s->changes->data;
    for (unsigned i = 0; i < s->changes->len; i++) {
        fw_shift *step = &changes[i].shift;
        const fw_shift *best = NULL;
        for (unsigned k = 0; !*changes[i].frame.name && !step->is_drift && k < s->changes->len; k++)
            if (*changes[k].frame.name && is_near(&changes[k].shift, step) &&
                (!best || changes[k].shift.strength > best->strength))
                best = &changes[k].shift;
        if (best && best->first != step->first)
            fw_curve_move_step(s->curves->total, step, best->first);
    }
}

static int in_order_of_build(gconstpointer left, gconstpointer right)
{
    const fw_trend_change *a = left;
    const fw_trend_change *b = right;
    if (a->shift.first != b->shift.first)
        return a->shift.first < b->shift.first ? -1 : 1;
    return !*a->frame.name - !*b->frame.name;
}

GArray *fw_find_trend_changes(const fw_curves *curves, bool *has_more, fw_error **error)
{
    fw_pool *pool = curves->pool;
    uint32_t functions = fw_frames_count(&curves->history->functions);
    search s = {curves, FW_POOL_ZEROS(pool, family, functions), fw_pool_list(pool, NULL),
                fw_pool_array(pool, sizeof(fw_trend_change))};
    add_candidates(&s, curves->total);
    for (fw_frame_id id = 1; id < functions; id++)
        for (int is_self = 0; curves->rows[id] && is_self < 2; is_self++)
            add_candidates(&s, s.families[id].curves[is_self] =
                                   fw_curves_fit(curves, id, is_self, true));
    g_ptr_array_sort(s.shifts, strongest_first);

    unsigned checks = 0;
    for (unsigned i = 0; i < s.shifts->len; i++) {
        const fw_shift *shift = g_ptr_array_index(s.shifts, i);
        if (!shift->is_done && checks++ < MOST_CHECKS && !check(&s, shift, error))
            return NULL;
    }
    *has_more = checks > MOST_CHECKS;
    align_total(&s);
    g_array_sort(s.changes, in_order_of_build);
    return s.changes;
}
