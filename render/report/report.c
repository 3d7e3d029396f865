#include "report/report.h"

#include "base/error.h"
#include "base/printable.h"
#include "transform/caption.h"

enum {
    JSON_VERSION = 1
};

static const struct {
    fw_report_builder *build;
    fw_use use;
} types[] = {
    [FW_REPORT_TOP] = {fw_build_top, FW_USE_TABLE},
    [FW_REPORT_TREE] = {fw_build_tree, FW_USE_TABLE},
    [FW_REPORT_SUMMARY] = {fw_build_summary, FW_USE_RUNNING},
    [FW_REPORT_INFO] = {fw_build_info, FW_USE_INVENTORY},
    [FW_REPORT_DIFF] = {fw_build_diff, FW_USE_DIFF},
    [FW_REPORT_CHECK] = {fw_build_check, FW_USE_DIFF},
    [FW_REPORT_SOURCE] = {fw_build_source, FW_USE_SHARES},
};

static fw_report_printer *const printers[] = {
    [FW_OUTPUT_TEXT] = fw_print_text,   [FW_OUTPUT_JSON] = fw_print_json,
    [FW_OUTPUT_CSV] = fw_print_csv,     [FW_OUTPUT_MARKDOWN] = fw_print_markdown,
    [FW_OUTPUT_JUNIT] = fw_print_junit,
};

static char *make_header(const fw_selection *selection)
{
    g_autofree char *title = fw_caption_title(selection);
    g_autofree char *totals = fw_caption_totals(selection);
    return g_strconcat(title, *title ? ": " : "", totals, NULL);
}

fw_report *fw_report_start(const fw_report_settings *settings, const char *header,
                           const char *format, const fw_metric *metric)
{
    json_t *facts = json_pack("{s:i, s:s, s:s, s:s}", "version", JSON_VERSION, "format", format,
                              "metric", metric->name, "unit", fw_unit_name(metric->unit));
    fw_pool *pool = fw_pool_new();
    return FW_POOL_NEW(pool, fw_report, pool, .header = fw_pool_take(pool, fw_printable(header)),
                       .remarks = fw_pool_list(pool, g_free),
                       .facts = fw_pool_keep(pool, facts, (GDestroyNotify)json_delete),
                       .tables = fw_pool_list(pool, NULL), .columns = settings->columns,
                       .links = fw_links_new(pool, &settings->source),
                       .findings = fw_pool_array(pool, sizeof(fw_finding)));
}

bool fw_report_use(fw_report_type type, bool has_sides, fw_use *use, fw_error **error)
{
    if (type >= G_N_ELEMENTS(types))
        return fw_fail(error, FW_ERROR_USAGE,
                       "this version of the library has no report of type %d", type);
    bool has_only_budgets = type == FW_REPORT_CHECK && !has_sides;
    *use = has_only_budgets ? FW_USE_SHARES : types[type].use;
    return true;
}

fw_report *fw_report_of(const fw_selection *selection, const fw_judgement *judgement,
                        fw_report_type type, const fw_report_settings *settings, fw_error **error)
{
    const fw_profile *profile = selection->original;
    g_autoptr(fw_pool) scratch = fw_pool_new();
    if (selection->is_diff && !judgement &&
        !(judgement = fw_judgement_new(scratch, selection, &settings->judge, error)))
        return NULL;
    g_autofree char *header = make_header(selection);
    g_autoptr(fw_report) report =
        fw_report_start(settings, header, selection->profile->format, &selection->metric);
    report->settings = settings;
    report->judgement = judgement;
    fw_report_add_fact(report, "total", selection->total);
    fw_report_add_fact(report, "file_total", selection->original_total);
    if (!types[type].build(report, selection, error))
        return NULL;
    report->settings = NULL;
    report->judgement = NULL;
    if (*profile->caveat) {
        fw_report_add_remark(report, profile->caveat);
        json_object_set_new(report->facts, "caveat", json_string(profile->caveat));
    }
    return g_steal_pointer(&report);
}

fw_table *fw_report_add_table(fw_report *report, const char *key, fw_audience audience)
{
    fw_table *table = fw_table_new(report->pool, key, audience);
    table->links = report->links;
    g_ptr_array_add(report->tables, table);
    return table;
}

fw_table *fw_report_table(const fw_report *report, const char *key)
{
    for (unsigned i = 0; i < report->tables->len; i++) {
        fw_table *table = g_ptr_array_index(report->tables, i);
        if (g_strcmp0(table->key, key) == 0)
            return table;
    }
    return NULL;
}

void fw_report_add_remark(fw_report *report, const char *text)
{
    g_ptr_array_add(report->remarks, fw_printable(text));
}

void fw_report_add_fact(fw_report *report, const char *key, double number)
{
    json_object_set_new(report->facts, key, fw_number_to_json(number));
}

void fw_report_add_finding(fw_report *report, fw_finding finding)
{
    finding.name = fw_pool_take(report->pool, fw_printable(finding.name));
    finding.detail = fw_pool_take(report->pool, fw_printable(finding.detail));
    finding.reason = fw_pool_take(report->pool, fw_printable(finding.reason));
    finding.file = fw_pool_take(report->pool, g_strdup(finding.file));
    g_array_append_val(report->findings, finding);
}

const char *fw_topic_name(fw_topic topic)
{
    static const char *const names[] = {
        [FW_TOPIC_FUNCTION] = "function",
        [FW_TOPIC_TOTAL] = "total",
        [FW_TOPIC_BUDGET] = "budget",
        [FW_TOPIC_NOISE] = "noise",
    };
    return names[topic];
}

bool fw_report_has_passed(const fw_report *report)
{
    return report->result != FW_VERDICT_FAIL;
}

fw_verdict fw_report_get_verdict(const fw_report *report)
{
    return report->result;
}

bool fw_report_write(const fw_report *report, fw_output_format format, fw_write_fn *write,
                     void *closure, fw_error **error)
{
    if (format >= G_N_ELEMENTS(printers) || !printers[format])
        return fw_fail(error, FW_ERROR_USAGE, "a report is written as text, JSON, CSV or Markdown");
    if (format == FW_OUTPUT_JUNIT && !report->verdict)
        return fw_fail(error, FW_ERROR_USAGE, "only a check is written as JUnit XML");
    fw_sink sink = fw_sink_open(write, closure);
    printers[format](report, &sink);
    return fw_sink_finish(&sink, error);
}

void fw_report_free(fw_report *report)
{
    fw_pool_free(report ? report->pool : NULL);
}
