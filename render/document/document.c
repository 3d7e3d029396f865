#include "document/document.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/sum.h"
#include "report/json.h"

#include <math.h>

/* Every picture and table selects anew, and would repeat the warnings of the first. */
static void say_once(void *closure, fw_message_level level, const char *message)
{
    fw_document *document = closure;
    if (document->on_message && g_hash_table_add(document->said, g_strdup(message)))
        document->on_message(document->message_closure, level, message);
}

static fw_profile *later_side(const fw_profile *profile, const fw_options *options)
{
    if (!fw_profile_is_diff(profile, options))
        return fw_profile_ref(profile);
    fw_profile *side = fw_profile_copy(profile);
    for (int column = 0; column < fw_profile_metric_count(side); column++)
        fw_profile_metric(side, column)->companions[FW_COMPANION_BEFORE] = FW_NO_METRIC;
    return side;
}

fw_options *fw_document_diff_options(const fw_document *document)
{
    fw_options *options = fw_options_copy(document->options);
    if (options->view == FW_VIEW_CHART)
        options->view = FW_VIEW_FLAME;
    return options;
}

/* A file of differences has none, and so no growth to judge. */
static bool has_sides(const fw_document *d)
{
    int column = 0;
    return d->diff && fw_profile_choose_metric(d->diff, d->options->metric, &column, NULL) &&
           !fw_profile_metric(d->diff, column)->is_difference;
}

static bool make_parts(fw_document *d, fw_error **error)
{
    if (has_sides(d) || d->options->budgets) {
        d->check =
            fw_report_new(has_sides(d) ? d->diff : d->profile, FW_REPORT_CHECK, d->options, error);
        if (!d->check)
            return false;
    }
    if (d->diff && !has_sides(d)) {
        d->differences = fw_report_new(d->diff, FW_REPORT_DIFF, d->options, error);
        if (!d->differences)
            return false;
    }
    if (d->diff) {
        g_autoptr(fw_options) options = fw_document_diff_options(d);
        d->diff_graph = fw_scene_new(d->diff, options, error);
        if (!d->diff_graph)
            return false;
    }
    d->graph = fw_scene_new(d->profile, d->options, error);
    d->top = d->graph ? fw_report_new(d->profile, FW_REPORT_TOP, d->options, error) : NULL;
    d->headline = d->top ? fw_headline_new(d->profile, d->check, d->options, error) : NULL;
    return d->headline != NULL;
}

fw_document *fw_document_new(const fw_profile *profile, const fw_profile *diff,
                             const fw_options *options, fw_error **error)
{
    options = fw_options_or_defaults(options);
    if (diff && !fw_profile_is_diff(diff, options)) {
        fw_fail(error, FW_ERROR_USAGE,
                "a document's diff must come from fw_profile_diff(), with the same metric");
        return NULL;
    }
    if (!fw_error_forward(profile->error, error))
        return NULL;
    if (!diff && fw_profile_is_diff(profile, options))
        diff = profile;

    g_autoptr(fw_document) document = g_new(fw_document, 1);
    *document = (fw_document){
        .options = fw_options_copy(options),
        .profile = later_side(profile, options),
        .diff = diff ? fw_profile_ref(diff) : NULL,
        .on_message = options->on_message,
        .message_closure = options->message_closure,
        .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    document->options->is_published = true;
    fw_options_on_message(document->options, say_once, document);
    bool ok = make_parts(document, error);
    document->on_message = NULL;
    return ok ? g_steal_pointer(&document) : NULL;
}

void fw_document_free(fw_document *document)
{
    if (!document)
        return;
    fw_headline_free(document->headline);
    fw_report_free(document->check);
    fw_report_free(document->differences);
    fw_report_free(document->top);
    fw_scene_free(document->diff_graph);
    fw_scene_free(document->graph);
    fw_profile_free(document->diff);
    fw_profile_free(document->profile);
    fw_options_free(document->options);
    g_hash_table_unref(document->said);
    g_free(document);
}

bool fw_document_has_part(const fw_document *document, fw_document_part part)
{
    switch (part) {
    case FW_DOCUMENT_WHOLE:
    case FW_DOCUMENT_GRAPH:
        return true;
    case FW_DOCUMENT_DIFF:
        return document->diff != NULL;
    case FW_DOCUMENT_CHECK:
    case FW_DOCUMENT_VERDICT:
        return document->check != NULL;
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
    fw_json_add_facts(&writer, document->top);
    if (check) {
        fw_json_add_value(&writer, "passed", json_object_get(check->facts, "passed"));
        fw_json_add_value(&writer, "verdict", json_object_get(check->facts, "verdict"));
        fw_json_add_table(&writer, fw_report_table(check, "failures"));
        fw_json_add_report(&writer, "diff", check);
    }
    if (document->differences)
        fw_json_add_report(&writer, "diff", document->differences);
    fw_json_add_tables(&writer, document->top);
    fw_json_finish(&writer);
}

static bool write_whole(const fw_document *document, fw_output_format format, fw_write_fn *write,
                        void *closure, fw_error **error)
{
    fw_sink sink = fw_sink_open(write, closure);
    bool ok = true;
    if (format == FW_OUTPUT_PDF)
        ok = fw_write_book(document, &sink, error);
    else if (format == FW_OUTPUT_MARKDOWN)
        fw_write_summary(document, &sink);
    else if (format == FW_OUTPUT_JSON)
        write_json(document, &sink);
    else
        ok = fw_fail(error, FW_ERROR_USAGE, "a document is written as PDF, Markdown or JSON");
    return fw_sink_finish(&sink, ok ? error : NULL) && ok;
}

/* The share of the scene's height that a PNG has room for. */
static double png_room(const fw_scene *scene)
{
    double width = ceil(scene->width * scene->png_scale);
    return MIN(FW_MAX_PNG_SIDE, floor(FW_MAX_PNG_PIXELS / width)) /
           (scene->height * scene->png_scale);
}

static bool write_picture(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                          void *closure, fw_error **error)
{
    const fw_subject *subject = scene->subject;
    g_autoptr(fw_options) options = fw_options_copy(subject->given);
    g_autoptr(fw_scene) shorter = NULL;
    bool may_cut = format == FW_OUTPUT_PNG && !subject->medium.height;
    while (may_cut && png_room(scene) < 1 && options->max_depth != 1) {
        double rows = MIN(options->max_depth ? options->max_depth : FW_DEFAULT_MAX_ROWS,
                          floor(scene->height / scene->row_height));
        options->max_depth = MAX((int)(rows * png_room(scene)), 1);
        fw_scene_free(shorter);
        scene = shorter = fw_scene_new(subject->original, options, error);
        if (!scene)
            return false;
    }
    return fw_scene_write(scene, format, write, closure, error);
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
        return write_picture(document->graph, format, write, closure, error);
    case FW_DOCUMENT_DIFF:
        return write_picture(document->diff_graph, format, write, closure, error);
    case FW_DOCUMENT_CHECK:
        return fw_report_write(document->check, format, write, closure, error);
    case FW_DOCUMENT_VERDICT:
        return write_verdict(document->check, format, write, closure, error);
    case FW_DOCUMENT_WHOLE:
        break;
    }
    return write_whole(document, format, write, closure, error);
}
