/* `flamewright report`: one read, and a folder of all that there is to say. */
#include "folder.h"
#include "inputs.h"
#include "sides.h"

#include <malloc.h>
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

static fw_document *read_alone(const arguments *given, exit_status *status)
{
    fw_profile *profile = fw_profile_new();
    *status = inputs_read(profile, given->inputs, given->options);
    fw_error *error = NULL;
    fw_document *document =
        *status == EXIT_DONE ? fw_document_new(profile, NULL, given->options, &error) : NULL;
    fw_profile_free(profile);
    if (error)
        *status = complain_of(error);
    return document;
}

static fw_document *read_compared(const arguments *given, exit_status *status)
{
    const fw_options *options = given->options;
    g_autoptr(GPtrArray) after = NULL;
    fw_profile *diff = sides_read_diff(given, &after, status);
    if (!diff)
        return NULL;

    fw_error *error = NULL;
    const fw_profile *profile = add_up(after, options, &error);
    fw_document *document = profile ? fw_document_new(profile, diff, options, &error) : NULL;
    fw_profile_free(diff);
    if (!document)
        *status = complain_of(error);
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

/*
 * Each picture and table frees large arrays. glibc would raise its threshold to their size and put
 * the next ones in the heap, where the gaps between them add a fifth to the peak.
 */
static void keep_large_arrays_off_the_heap(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

static exit_status publish(const arguments *given)
{
    exit_status status = folder_plan(given);
    if (status != EXIT_DONE)
        return status;

    keep_large_arrays_off_the_heap();
    fw_document *document =
        *given->before ? read_compared(given, &status) : read_alone(given, &status);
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
    "junit.xml, and exit status 3 if the check fails.",
    .common_options = "output baseline before after config metric thread focus hide no-idle "
                      "normalize max-increase ignore budget fail-inconclusive title top min-share",
    .compares = true,
    .publish = publish,
};
