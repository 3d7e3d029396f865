#include "source/listing.h"

#include "base/error.h"
#include "base/printable.h"
#include "transform/lines.h"

/* Of its function's self weight or total. */
#define HOT_SHARE 0.2
/* Self weight under this much of the total makes no line hot. */
#define LEAST_SELF_SHARE 0.05

enum {
    HOTTEST_FUNCTIONS = 5,
    MATCHING_FUNCTIONS = 20,
    BRIEF_LINES = 12,
    BRIEF_CONTEXT = 2,
};

fw_listing_rules fw_brief_listing_rules(fw_pool *pool, const fw_source_settings *settings)
{
    return (fw_listing_rules){settings->folders ? fw_folders_new(pool, settings->folders) : NULL,
                              BRIEF_LINES, BRIEF_CONTEXT};
}

static int heaviest_first(gconstpointer left, gconstpointer right)
{
    const fw_line_cost *a = left;
    const fw_line_cost *b = right;
    double difference = (b->cost.self + b->cost.total) - (a->cost.self + a->cost.total);
    return (difference > 0) - (difference < 0);
}

static int in_reading_order(gconstpointer left, gconstpointer right, gpointer own_file)
{
    const fw_line_cost *a = left;
    const fw_line_cost *b = right;
    int order = g_str_equal(b->file, own_file) - g_str_equal(a->file, own_file);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static bool is_hot(fw_cost line, fw_cost function)
{
    return line.total >= HOT_SHARE * function.total ||
           (line.self >= HOT_SHARE * function.self &&
            line.self >= LEAST_SELF_SHARE * function.total);
}

/* A line without weight is added only for the sake of its text, and only once. */
static void add_line(fw_listing *listing, fw_folders *folders, const char *file, int64_t number,
                     fw_cost cost)
{
    GArray *lines = listing->lines;
    const fw_listed_line *last =
        lines->len ? &g_array_index(lines, fw_listed_line, lines->len - 1) : NULL;
    bool is_same_file = last && g_str_equal(last->file, file);
    if (number > G_MAXINT || (is_same_file && last->number >= number))
        return;
    fw_listed_line line = {file,
                           (int)number,
                           cost,
                           folders ? fw_folders_read_line(folders, file, (int)number) : NULL,
                           .is_hot = cost.total > 0 && is_hot(cost, listing->cost),
                           .follows_gap = last && (!is_same_file || last->number + 1 < number)};
    if (!line.text && cost.total == 0)
        return;
    listing->has_text |= line.text != NULL;
    listing->has_other_files |= !g_str_equal(file, listing->file);
    g_array_append_val(lines, line);
}

fw_listing fw_list_function(fw_pool *pool, const fw_line_costs *costs, fw_frame_id function,
                            fw_listing_rules rules)
{
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(fw_line_cost));
    g_array_append_vals(chosen, &g_array_index(costs->lines, fw_line_cost, costs->firsts[function]),
                        costs->firsts[function + 1] - costs->firsts[function]);
    g_array_sort(chosen, heaviest_first);
    g_array_set_size(chosen, rules.most ? MIN(chosen->len, rules.most) : chosen->len);

    const fw_frame *frame = fw_frames_get(&costs->functions, function);
    const fw_line_cost *all = (const fw_line_cost *)chosen->data;
    fw_listing listing = {frame, costs->costs[function], *frame->file ? frame->file : all->file,
                          fw_pool_array(pool, sizeof(fw_listed_line)),
                          .has_totals = costs->has_callers};
    g_array_sort_with_data(chosen, in_reading_order, (gpointer)listing.file);
    for (unsigned i = 0; i < chosen->len; i++) {
        int64_t number = all[i].number;
        bool goes_on = i + 1 < chosen->len && g_str_equal(all[i + 1].file, all[i].file);
        int64_t end = MIN(number + rules.context, goes_on ? all[i + 1].number - 1 : G_MAXINT);
        for (int64_t at = MAX(number - rules.context, 1); at <= end; at++)
            add_line(&listing, rules.folders, all[i].file, at,
                     at == number ? all[i].cost : (fw_cost){0});
    }
    return listing;
}

static int hottest_first(gconstpointer left, gconstpointer right, gpointer closure)
{
    const fw_line_costs *costs = closure;
    fw_frame_id a = *(const fw_frame_id *)left;
    fw_frame_id b = *(const fw_frame_id *)right;
    if (costs->costs[a].self != costs->costs[b].self)
        return costs->costs[a].self > costs->costs[b].self ? -1 : 1;
    if (costs->costs[a].total != costs->costs[b].total)
        return costs->costs[a].total > costs->costs[b].total ? -1 : 1;
    return fw_frame_compare(fw_frames_get(&costs->functions, a),
                            fw_frames_get(&costs->functions, b));
}

static bool is_wanted(const fw_frame *function, const fw_pattern *patterns, fw_error **failure)
{
    bool is_so = !patterns;
    for (; patterns; patterns = patterns->next)
        is_so |= fw_pattern_matches(patterns, function->name, failure);
    return is_so;
}

static void fail_without_lines(const fw_selection *selection, const fw_line_costs *costs,
                               const fw_source_settings *settings, fw_error **error)
{
    g_autofree char *patterns = fw_pattern_list(settings->functions);
    if (costs->lines->len > 0)
        fw_fail(error, FW_ERROR_INPUT,
                "--function '%s' matches no function that has lines; `flamewright top --lines` "
                "lists them",
                patterns);
    else if (selection->original->lacks_lines)
        fw_fail(error, FW_ERROR_USAGE,
                "lines are kept as a profile is read; read it with --keep-lines");
    else
        fw_fail(error, FW_ERROR_INPUT, FW_NO_LINES);
}

GArray *fw_choose_functions(fw_pool *pool, const fw_line_costs *costs,
                            const fw_selection *selection, const fw_source_settings *settings,
                            fw_error **error)
{
    g_autoptr(fw_error) failure = NULL;
    GArray *chosen = fw_pool_array(pool, sizeof(fw_frame_id));
    for (fw_frame_id id = 1; id < fw_frames_count(&costs->functions); id++)
        if (costs->firsts[id + 1] > costs->firsts[id] &&
            is_wanted(fw_frames_get(&costs->functions, id), settings->functions, &failure))
            g_array_append_val(chosen, id);
    if (!fw_error_forward(failure, error))
        return NULL;
    if (chosen->len == 0) {
        fail_without_lines(selection, costs, settings, error);
        return NULL;
    }
    g_array_sort_with_data(chosen, hottest_first, (gpointer)costs);
    unsigned most = settings->top >= 0    ? (unsigned)settings->top
                    : settings->functions ? MATCHING_FUNCTIONS
                                          : HOTTEST_FUNCTIONS;
    return g_array_set_size(chosen, most ? MIN(chosen->len, most) : chosen->len);
}

char *fw_describe_listing(const fw_listing *listing, const fw_selection *selection)
{
    g_autofree char *self = fw_metric_describe(&selection->metric, listing->cost.self);
    g_autofree char *total = fw_metric_describe(&selection->metric, listing->cost.total);
    return fw_printable_take(
        g_strdup_printf("self %s (%s), total %s (%s)", self,
                        fw_format_share(listing->cost.self, selection->total, 1).text, total,
                        fw_format_share(listing->cost.total, selection->total, 1).text));
}
