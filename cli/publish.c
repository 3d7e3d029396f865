/* `flamewright report`: one read, and a folder of all that there is to say. */
#include "builds.h"
#include "folder.h"
#include "heap.h"
#include "inputs.h"
#include "sides.h"

#include <unistd.h>

/* Adds the later runs to the first. */
static fw_profile *add_up(const GPtrArray *runs, const fw_options *options, fw_error **error)
{
    fw_profile *sum = g_ptr_array_index(runs, 0);
    for (unsigned i = 1; i < runs->len; i++)
        if (!fw_profile_add_profile(sum, g_ptr_array_index(runs, i), options, error))
            return NULL;
    return sum;
}

/* What `report` has read. */
typedef struct material {
    GPtrArray *runs; /* of this build */
    fw_profile *diff;
    fw_history *history;
    fw_trend *trend;
} material;

static void material_clear(material *m)
{
    g_clear_pointer(&m->runs, g_ptr_array_unref);
    fw_profile_free(m->diff);
    fw_trend_free(m->trend);
    fw_history_free(m->history);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(material, material_clear)

static exit_status read_build(const arguments *given, material *m)
{
    exit_status status = EXIT_DONE;
    if (*given->before) {
        m->diff = sides_read_diff(given, &m->runs, &status);
        return status;
    }
    m->runs = inputs_new_runs();
    /* Earlier builds are means of their runs, and so must this one be. */
    if (given->history)
        return inputs_read_runs(m->runs, given->inputs, given);
    return inputs_read_sum(m->runs, given->inputs, given);
}

/* A history that is still empty is no reason to go without the report. */
static exit_status find_trend(const arguments *given, material *m)
{
    exit_status status = EXIT_DONE;
    g_auto(GStrv) paths = builds_in_folder(given->history, given, &status);
    if (!paths)
        return status;
    fw_options_set(given->options, "timeline", "false", NULL);
    fw_options_set(given->options, "keep-lines", "false", NULL);
    m->history = fw_history_new(given->options);
    if ((status = builds_read(m->history, paths, given)) != EXIT_DONE)
        return status;

    fw_error *error = NULL;
    if (fw_history_add(m->history, "this build", (const fw_profile **)m->runs->pdata, m->runs->len,
                       &error))
        m->trend = fw_trend_new(m->history, given->options, &error);
    messages_excuse(given->strict ? NULL : "the report has no trend");
    status = error ? complain_of(error) : EXIT_DONE;
    messages_excuse(NULL);
    return status == EXIT_FAILED && !given->strict ? EXIT_DONE : status;
}

static fw_document *make_document(const arguments *given, material *m, exit_status *status)
{
    fw_error *error = NULL;
    const fw_profile *profile = add_up(m->runs, given->options, &error);
    fw_document *document =
        profile ? fw_document_new(profile, m->diff, given->options, &error) : NULL;
    g_clear_pointer(&m->runs, g_ptr_array_unref);
    if (!document)
        *status = complain_of(error);
    else if (m->trend)
        fw_document_set_trend(document, m->trend);
    return document;
}

static exit_status give_verdict(const fw_document *document)
{
    fw_error *error = NULL;
    if (fw_document_has_part(document, FW_DOCUMENT_VERDICT) &&
        !fw_document_write(document, FW_DOCUMENT_VERDICT, FW_OUTPUT_TEXT, fw_write_to_fd,
                           &(int){STDOUT_FILENO}, &error))
        return complain_of(error);
    return status_of_verdict(fw_document_get_verdict(document));
}

static exit_status publish(const arguments *given)
{
    exit_status status = folder_plan(given);
    if (status != EXIT_DONE)
        return status;

    heap_favour_size();
    g_auto(material) m = {0};
    status = read_build(given, &m);
    if (status == EXIT_DONE && given->history)
        status = find_trend(given, &m);
    fw_document *document = status == EXIT_DONE ? make_document(given, &m, &status) : NULL;
    if (status == EXIT_DONE)
        status = folder_fill(given, document);
    if (status == EXIT_DONE)
        status = give_verdict(document);
    fw_document_free(document);
    return status;
}

const cli_command report_command = {
    .name = "report",
    .summary = "a folder: viewer, pictures, PDF, summaries and a verdict",
    .operands = "[FILE...] -o DIR",
    .examples = "  flamewright report app.cpuprofile -o profile\n"
                "  flamewright report branch.folded --baseline main.folded -o profile\n"
                "  flamewright report --before old-runs --after new-runs -o profile\n",
    .about_operands = ABOUT_FILES
    "\n"
    "A folder stands for its files. In a comparison each file is a run, and the means\n"
    "are compared; but with one --baseline for each FILE, the sums are.\n"
    "It writes index.html, flamegraph.svg, flamegraph.png, report.pdf, summary.md and\n"
    "summary.json. A baseline adds diff.svg and diff.png. A baseline or a budget adds\n"
    "junit.xml, and exit status 3 if the check fails. A history adds trend.html and\n"
    "trend.svg.",
    .common_options =
        "output baseline before after history config metric thread focus hide no-idle "
        "normalize max-increase ignore budget fail-inconclusive title top min-share",
    .compares = true,
    .publish = publish,
};
