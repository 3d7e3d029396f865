#include "folder.h"

#include <errno.h>
#include <unistd.h>

typedef struct artifact {
    const char *name;
    fw_document_part part;
    fw_output_format format;
} artifact;

/* Of two with one name, the first that the document has is written. */
static const artifact artifacts[] = {
    {"index.html", FW_DOCUMENT_DIFF, FW_OUTPUT_HTML},
    {"index.html", FW_DOCUMENT_GRAPH, FW_OUTPUT_HTML},
    {"flamegraph.svg", FW_DOCUMENT_GRAPH, FW_OUTPUT_SVG},
    {"flamegraph.png", FW_DOCUMENT_GRAPH, FW_OUTPUT_PNG},
    {"report.pdf", FW_DOCUMENT_WHOLE, FW_OUTPUT_PDF},
    {"summary.md", FW_DOCUMENT_WHOLE, FW_OUTPUT_MARKDOWN},
    {"summary.json", FW_DOCUMENT_WHOLE, FW_OUTPUT_JSON},
    {"diff.svg", FW_DOCUMENT_DIFF, FW_OUTPUT_SVG},
    {"diff.png", FW_DOCUMENT_DIFF, FW_OUTPUT_PNG},
    {"junit.xml", FW_DOCUMENT_CHECK, FW_OUTPUT_JUNIT},
    {.name = NULL},
};

static char *path_of(const arguments *given, const artifact *a)
{
    return g_build_filename(given->outputs[0], a->name, NULL);
}

static exit_status cannot_use(const char *folder)
{
    return complain(EXIT_FAILED,
                    "%s: cannot write into this folder: %s; choose another -o, or check its "
                    "permissions",
                    folder, g_strerror(errno));
}

/* The folder itself or, if that has yet to be made, the nearest of its parents that exists. */
static char *find_existing(const char *folder)
{
    char *path = g_strdup(folder);
    for (;;) {
        char *parent = g_path_get_dirname(path);
        if (g_file_test(path, G_FILE_TEST_EXISTS) || g_str_equal(parent, path)) {
            g_free(parent);
            return path;
        }
        g_free(path);
        path = parent;
    }
}

exit_status folder_plan(const arguments *given)
{
    const char *folder = given->outputs[0];
    if (!folder || !*folder || given->outputs[1] || g_str_equal(folder, "-"))
        return complain(EXIT_USAGE, "`report` writes several files into one folder; name it, once, "
                                    "with -o DIR");
    g_autofree char *existing = find_existing(folder);
    if (!g_file_test(existing, G_FILE_TEST_IS_DIR))
        return complain(EXIT_FAILED, "%s is a file, where -o needs a folder; choose another path",
                        existing);
    if (access(existing, W_OK | X_OK) != 0)
        return cannot_use(existing);

    g_auto(GStrv) inputs = arguments_all_inputs(given);
    exit_status status = EXIT_DONE;
    for (const artifact *a = artifacts; a->name && status == EXIT_DONE; a++) {
        g_autofree char *path = path_of(given, a);
        status = outputs_spare_inputs(path, inputs);
    }
    return status;
}

/* The artifact that this run writes under `name`, or NULL. */
static const artifact *choose(const fw_document *document, const char *name)
{
    for (const artifact *a = artifacts; a->name; a++)
        if (g_str_equal(a->name, name) && fw_document_has_part(document, a->part))
            return a;
    return NULL;
}

static void add_to_list(GString *list, const char *name)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
}

/* An old diff or verdict would pass for this run's. But the files are not ours to delete. */
static exit_status warn_of_leftovers(const arguments *given, const fw_document *document)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const artifact *a = artifacts; a->name; a++) {
        g_autofree char *path = path_of(given, a);
        if (!choose(document, a->name) && g_file_test(path, G_FILE_TEST_EXISTS))
            add_to_list(names, a->name);
    }
    if (names->len == 0)
        return EXIT_DONE;
    g_autofree char *message = g_strdup_printf(
        "%s holds files of an earlier run that are no part of this report: %s; delete them, or "
        "choose another -o",
        given->outputs[0], names->str);
    if (given->strict)
        return complain(EXIT_FAILED, "%s (an error because of --strict)", message);
    remark("warning: %s", message);
    return EXIT_DONE;
}

exit_status folder_fill(const arguments *given, const fw_document *document)
{
    const char *folder = given->outputs[0];
    exit_status status = warn_of_leftovers(given, document);
    if (status != EXIT_DONE)
        return status;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return cannot_use(folder);

    g_autoptr(GPtrArray) files = files_new();
    g_autoptr(GString) names = g_string_new(NULL);
    for (const artifact *a = artifacts; a->name; a++) {
        if (choose(document, a->name) != a)
            continue;
        g_autofree char *path = path_of(given, a);
        fw_error *error = NULL;
        fw_file *file = fw_file_new(path, &error);
        g_ptr_array_add(files, file);
        if (!file || !fw_document_write(document, a->part, a->format, fw_file_write, file, &error))
            return complain_of(error);
        add_to_list(names, a->name);
    }
    status = files_save(files);
    if (status == EXIT_DONE)
        remark("wrote into %s: %s", folder, names->str);
    return status;
}
