#include "document/document.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/printable.h"
#include "layout/new_graph.h"
#include "layout/preset.h"
#include "layout/view.h"
#include "model/sum.h"
#include "report/json.h"
#include "report/source.h"
#include "transform/ranking.h"
#include "viewer/picture.h"

#include <math.h>

enum {
    MOST_HOT_LINES = 3 /* of a function */
};

/* The profile and the diff would give many a warning twice. */
static void say_once(void *closure, fw_message_level level, const char *message)
{
    fw_document *document = closure;
    if (document->messages.callback && g_hash_table_add(document->said, g_strdup(message)))
        document->messages.callback(document->messages.closure, level, message);
}

static fw_profile *later_side(const fw_profile *profile, const char *metric)
{
    if (!fw_profile_has_sides(profile, metric))
        return fw_profile_ref(profile);
    fw_profile *side = fw_profile_copy(profile);
    for (int column = 0; column < fw_profile_metric_count(side); column++)
        fw_profile_metric(side, column)->companions[FW_COMPANION_BEFORE] = FW_NO_METRIC;
    return side;
}

static fw_selection *select_for(const fw_document *d, const fw_profile *profile,
                                const fw_graph_settings *settings, fw_error **error)
{
    return fw_pool_keep(d->pool, fw_graph_select(profile, &d->settings.select, settings, error),
                        (GDestroyNotify)fw_selection_free);
}

static fw_report *make_report(const fw_document *d, const fw_selection *selection,
                              const fw_judgement *judgement, fw_report_type type, fw_error **error)
{
    return fw_pool_keep(d->pool,
                        fw_report_of(selection, judgement, type, &d->settings.report, error),
                        (GDestroyNotify)fw_report_free);
}

/* `graph` is NULL after a failure. */
static fw_scene *make_picture(const fw_document *d, const fw_graph *graph, fw_error **error)
{
    return fw_pool_keep(d->pool, graph ? fw_picture_new(graph, &d->settings.page, error) : NULL,
                        (GDestroyNotify)fw_scene_free);
}

/* A file of differences has no sides, and so no growth to check. */
static bool make_diff_parts(fw_document *d, const fw_profile *diff, fw_error **error)
{
    fw_graph_settings settings = d->settings.graph;
    if (settings.view->shows_time || settings.view->shows_lines)
        settings.view = &fw_view_flame;
    g_autoptr(fw_pool) scratch = fw_pool_new();
    const fw_selection *selection = select_for(d, diff, &settings, error);
    const fw_judgement *judgement =
        selection ? fw_judgement_new(scratch, selection, &settings.judge, error) : NULL;
    if (!judgement)
        return false;
    bool has_sides = !selection->comparison.is_difference;
    d->changes =
        make_report(d, selection, judgement, has_sides ? FW_REPORT_CHECK : FW_REPORT_DIFF, error);
    d->check = has_sides ? d->changes : NULL;
    if (d->changes)
        d->diff_picture =
            make_picture(d, fw_graph_new(d->pool, selection, judgement, &settings, error), error);
    return d->diff_picture != NULL;
}

static void list_hot_lines(fw_document *d, const fw_selection *lines, const fw_line_costs *costs,
                           fw_listing_rules rules)
{
    g_autoptr(fw_pool) scratch = fw_pool_new();
    d->hot_lines = fw_pool_list(d->pool, NULL);
    g_ptr_array_set_size(d->hot_lines, (int)d->headline->heavy_count);
    g_autofree bool *is_listed = costs ? g_new0(bool, fw_frames_count(&costs->functions)) : NULL;
    for (unsigned i = 0; costs && i < d->headline->heavy_count; i++) {
        fw_frame_id frame = fw_function_at_rank(d->selection, d->headline->heaviest[i].rank);
        fw_frame_id function =
            fw_line_costs_find(costs, fw_profile_frame(d->selection->profile, frame));
        if (function == FW_ROOT_FRAME || is_listed[function])
            continue;
        is_listed[function] = true;
        fw_listing listing = fw_list_function(scratch, costs, function, rules);
        fw_table *table = d->hot_lines->pdata[i] = fw_table_new(d->pool, NULL, FW_FOR_PEOPLE);
        table->links = d->top->links;
        fw_tabulate_listing(d->pool, table, &listing, lines);
    }
}

static void list_leads(fw_document *d, const fw_line_costs *costs, fw_folders *folders)
{
    const fw_scene *shown = d->diff_picture ? d->diff_picture : d->picture;
    fw_lead_sources sources = {shown->graph, costs, folders, d->top->links};
    d->failures = fw_pool_array(d->pool, sizeof(fw_lead));
    d->hot_spots = fw_pool_array(d->pool, sizeof(fw_lead));
    for (unsigned i = 0; d->check && i < d->check->findings->len; i++) {
        fw_finding finding = *fw_report_finding(d->check, i);
        if (finding.outcome == FW_OUTCOME_FAILED)
            g_array_append_vals(d->failures, (fw_lead[]){fw_lead_of(d->pool, finding, &sources)},
                                1);
    }
    for (unsigned i = 0; !d->diff_picture && i < d->headline->heavy_count; i++) {
        const fw_heavy_function *heavy = &d->headline->heaviest[i];
        fw_frame_id id = fw_function_at_rank(shown->graph->selection, heavy->rank);
        const fw_frame *frame = fw_profile_frame(shown->graph->selection->profile, id);
        g_autofree char *amount =
            fw_metric_describe(&d->selection->metric, heavy->share * d->selection->total);
        char *reason = g_strdup_printf("takes %s itself (%s)",
                                       fw_format_share(heavy->share, 1, 1).text, amount);
        fw_finding finding = {
            FW_TOPIC_FUNCTION,
            FW_OUTCOME_PASSED,
            heavy->name,
            fw_pool_take(d->pool, fw_printable_take(fw_frame_short_location(frame))),
            fw_pool_take(d->pool, fw_printable_take(reason)),
            fw_frame_file(frame),
            fw_frame_line(frame),
            .function = id};
        g_array_append_vals(d->hot_spots, (fw_lead[]){fw_lead_of(d->pool, finding, &sources)}, 1);
    }
}

static void find_answer(fw_document *d)
{
    g_autoptr(fw_pool) scratch = fw_pool_new();
    const fw_selection *lines = fw_select_lines(scratch, d->selection);
    const fw_line_costs *costs =
        lines ? fw_line_costs_new(scratch, lines->profile, lines->column) : NULL;
    fw_listing_rules rules = fw_brief_listing_rules(scratch, &d->settings.report.source);
    rules.most = MOST_HOT_LINES;
    list_hot_lines(d, lines, costs, rules);
    list_leads(d, costs, rules.folders);
    if (!d->check)
        return;
    g_autofree char *limit =
        g_strdup_printf("The limit on growth is %s%%. ",
                        fw_format_count(d->settings.report.judge.max_increase).text);
    d->method = fw_pool_take(
        d->pool, g_strconcat(d->check == d->changes ? limit : "", d->check->method, NULL));
}

static bool make_parts(fw_document *d, const fw_profile *profile, fw_error **error)
{
    const fw_document_settings *s = &d->settings;
    g_autoptr(fw_profile) side = later_side(profile, s->select.metric);
    d->selection = select_for(d, side, &s->graph, error);
    if (!d->selection)
        return false;
    if (!d->check && s->report.judge.budgets &&
        !(d->check = make_report(d, d->selection, NULL, FW_REPORT_CHECK, error)))
        return false;
    d->picture =
        make_picture(d, fw_graph_new(d->pool, d->selection, NULL, &s->graph, error), error);
    d->top = d->picture ? make_report(d, d->selection, NULL, FW_REPORT_TOP, error) : NULL;
    if (!d->top)
        return false;
    d->headline = fw_headline_new(d->pool, d->selection, d->check, s->page.title, s->page.subtitle);
    find_answer(d);
    return true;
}

fw_document *fw_document_of(const fw_profile *profile, const fw_profile *diff,
                            const fw_document_settings *settings, fw_error **error)
{
    if (diff && !fw_profile_has_sides(diff, settings->select.metric)) {
        fw_fail(error, FW_ERROR_USAGE,
                "a document's diff must come from fw_profile_diff(), with the same metric");
        return NULL;
    }
    if (!fw_error_forward(profile->error, error))
        return NULL;
    if (!diff && fw_profile_has_sides(profile, settings->select.metric))
        diff = profile;

    fw_pool *pool = fw_pool_new();
    g_autoptr(fw_document) d =
        FW_POOL_NEW(pool, fw_document, pool, *settings, .messages = settings->select.messages,
                    .said = fw_pool_table_by_text(pool, NULL));
    d->settings.select.messages = (fw_messages){say_once, d, d->messages.is_strict};
    bool ok = fw_page_choose_font(&d->settings.page, &d->messages, error) &&
              (!diff || make_diff_parts(d, diff, error)) && make_parts(d, profile, error);
    d->messages.callback = NULL;
    return ok ? g_steal_pointer(&d) : NULL;
}

void fw_document_free(fw_document *document)
{
    fw_pool_free(document ? document->pool : NULL);
}

void fw_document_set_trend(fw_document *document, const fw_trend *trend)
{
    document->trend = trend;
}

bool fw_document_has_part(const fw_document *document, fw_document_part part)
{
    switch (part) {
    case FW_DOCUMENT_WHOLE:
    case FW_DOCUMENT_GRAPH:
        return true;
    case FW_DOCUMENT_DIFF:
        return document->diff_picture != NULL;
    case FW_DOCUMENT_CHECK:
    case FW_DOCUMENT_VERDICT:
        return document->check != NULL;
    case FW_DOCUMENT_TREND:
        return document->trend != NULL;
    }
    return false;
}

bool fw_document_has_passed(const fw_document *document)
{
    return fw_document_get_verdict(document) != FW_VERDICT_FAIL;
}

fw_verdict fw_document_get_verdict(const fw_document *document)
{
    return document->check ? fw_report_get_verdict(document->check) : FW_VERDICT_PASS;
}

static void write_json(const fw_document *document, fw_sink *sink)
{
    const fw_report *check = document->check;
    fw_json_writer writer = fw_json_start(document->top, sink);
    if (check) {
        fw_json_add_value(&writer, "passed", json_object_get(check->facts, "passed"));
        fw_json_add_value(&writer, "verdict", json_object_get(check->facts, "verdict"));
        fw_json_add_table(&writer, fw_report_table(check, "failures"));
        fw_json_add_report(&writer, "diff", check);
    }
    if (document->changes != check && document->changes)
        fw_json_add_report(&writer, "diff", document->changes);
    if (document->trend)
        fw_json_add_report(&writer, "trend", document->trend->report);
    fw_json_add_tables(&writer, document->top);
    fw_json_close(&writer, "}");
}

static bool write_whole(const fw_document *document, fw_output_format format, fw_write_fn *write,
                        void *closure, fw_error **error)
{
    fw_sink sink = fw_sink_open(write, closure);
    bool ok = true;
    if (format == FW_OUTPUT_PDF)
        ok = fw_write_book(document, &sink, error);
    else if (format == FW_OUTPUT_HTML)
        ok = fw_write_index_page(document, &sink, error);
    else if (format == FW_OUTPUT_MARKDOWN)
        fw_write_summary(document, &sink);
    else if (format == FW_OUTPUT_JSON)
        write_json(document, &sink);
    else
        ok = fw_fail(error, FW_ERROR_USAGE, "a document is written as PDF, HTML, Markdown or JSON");
    return fw_sink_finish(&sink, ok ? error : NULL) && ok;
}

/* The share of the scene's height that a PNG has room for. */
static double png_room(const fw_scene *scene)
{
    double width = ceil(scene->width * scene->settings.scale);
    return MIN(FW_MAX_PNG_SIDE, floor(FW_MAX_PNG_PIXELS / width)) /
           (scene->height * scene->settings.scale);
}

static bool write_picture(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                          void *closure, fw_error **error)
{
    fw_page_settings settings = scene->given;
    g_autoptr(fw_scene) shorter = NULL;
    bool may_cut = format == FW_OUTPUT_PNG && !scene->settings.height;
    while (may_cut && png_room(scene) < 1 && settings.max_depth != 1) {
        double rows = MIN(settings.max_depth ? settings.max_depth : FW_DEFAULT_MAX_ROWS,
                          floor(scene->height / scene->settings.row_height));
        settings.max_depth = MAX((int)(rows * png_room(scene)), 1);
        fw_scene *next = fw_picture_new(scene->graph, &settings, error);
        fw_scene_free(shorter);
        scene = shorter = next;
        if (!scene)
            return false;
    }
    return fw_picture_write(scene, format, write, closure, error);
}

/* CSV has nothing but tables, so it keeps the one that only it shows. */
static bool write_verdict(const fw_report *check, fw_output_format format, fw_write_fn *write,
                          void *closure, fw_error **error)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_add(tables, fw_report_table(check, "verdict"));
    fw_report verdict = *check;
    verdict.tables = tables;
    verdict.remarks = none;
    return fw_report_write(&verdict, format, write, closure, error);
}

bool fw_document_write(const fw_document *document, fw_document_part part, fw_output_format format,
                       fw_write_fn *write, void *closure, fw_error **error)
{
    if (!fw_document_has_part(document, part))
        return fw_fail(error, FW_ERROR_USAGE,
                       "the document has no such part; ask fw_document_has_part() first");
    switch (part) {
    case FW_DOCUMENT_GRAPH:
        return write_picture(document->picture, format, write, closure, error);
    case FW_DOCUMENT_DIFF:
        return write_picture(document->diff_picture, format, write, closure, error);
    case FW_DOCUMENT_CHECK:
        return fw_report_write(document->check, format, write, closure, error);
    case FW_DOCUMENT_VERDICT:
        return write_verdict(document->check, format, write, closure, error);
    case FW_DOCUMENT_TREND:
        return fw_trend_write(document->trend, format, write, closure, error);
    case FW_DOCUMENT_WHOLE:
        break;
    }
    return write_whole(document, format, write, closure, error);
}
