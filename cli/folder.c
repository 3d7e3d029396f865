#include "folder.h"

#include "authorship.h"
#include "new_folders.h"

#include <errno.h>
#include <unistd.h>

typedef struct artifact {
    const char *name;
    fw_document_part part;
    fw_output_format format;
} artifact;

static const artifact artifacts[] = {
    {"index.html", FW_DOCUMENT_WHOLE, FW_OUTPUT_HTML},
    {"flamegraph.svg", FW_DOCUMENT_GRAPH, FW_OUTPUT_SVG},
    {"flamegraph.png", FW_DOCUMENT_GRAPH, FW_OUTPUT_PNG},
    {"report.pdf", FW_DOCUMENT_WHOLE, FW_OUTPUT_PDF},
    {"summary.md", FW_DOCUMENT_WHOLE, FW_OUTPUT_MARKDOWN},
    {"summary.json", FW_DOCUMENT_WHOLE, FW_OUTPUT_JSON},
    {"diff.svg", FW_DOCUMENT_DIFF, FW_OUTPUT_SVG},
    {"diff.png", FW_DOCUMENT_DIFF, FW_OUTPUT_PNG},
    {"junit.xml", FW_DOCUMENT_CHECK, FW_OUTPUT_JUNIT},
    {"trend.html", FW_DOCUMENT_TREND, FW_OUTPUT_HTML},
    {"trend.svg", FW_DOCUMENT_TREND, FW_OUTPUT_SVG},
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

static void add_to_list(GString *list, const char *name)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
}

/* The user named the folder, but none of the files in it. */
static exit_status spare_foreign_files(const arguments *given)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const artifact *a = artifacts; a->name; a++) {
        g_autofree char *path = path_of(given, a);
        if (authorship_is_foreign(path))
            add_to_list(names, path);
    }
    if (names->len == 0)
        return EXIT_DONE;
    return complain(EXIT_FAILED,
                    "%s: not written by Flamewright, and `report` would take its place; move it, "
                    "or choose another -o",
                    names->str);
}

exit_status folder_plan(const arguments *given)
{
    const char *folder = given->outputs[0];
    if (!folder || !*folder || given->outputs[1] || g_str_equal(folder, "-"))
        return complain(EXIT_USAGE, "`report` writes several files into one folder; name it, once, "
                                    "with -o DIR");
    g_autoptr(GPtrArray) missing = new_folders_list(folder);
    g_autofree char *existing =
        missing->len > 0 ? g_path_get_dirname(g_ptr_array_index(missing, missing->len - 1))
                         : g_strdup(folder);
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
    return status == EXIT_DONE ? spare_foreign_files(given) : status;
}

static exit_status write_files(const arguments *given, const fw_document *document)
{
    g_autoptr(GPtrArray) files = files_new();
    g_autoptr(GString) names = g_string_new(NULL);
    for (const artifact *a = artifacts; a->name; a++) {
        if (!fw_document_has_part(document, a->part))
            continue;
        g_autofree char *path = path_of(given, a);
        fw_error *error = NULL;
        fw_file *file = fw_file_new(path, &error);
        if (!file)
            return complain_of(error);
        g_ptr_array_add(files, file);
        if (!fw_document_write(document, a->part, a->format, fw_file_write, file, &error))
            return complain_of(error);
        add_to_list(names, a->name);
    }
    exit_status status = spare_foreign_files(given); /* again, since all this may have taken long */
    if (status == EXIT_DONE)
        status = files_save(files);
    if (status == EXIT_DONE)
        remark("wrote into %s: %s", given->outputs[0], names->str);
    return status;
}

/* An old diff or verdict would pass for this run's. */
static exit_status remove_stale_files(const arguments *given, const fw_document *document)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const artifact *a = artifacts; a->name; a++) {
        g_autofree char *path = path_of(given, a);
        if (fw_document_has_part(document, a->part) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (unlink(path) != 0)
            return complain(EXIT_FAILED, "%s is of an earlier report, and cannot be removed: %s",
                            path, g_strerror(errno));
        add_to_list(names, a->name);
    }
    if (names->len > 0)
        remark("removed what an earlier report left: %s", names->str);
    return EXIT_DONE;
}

exit_status folder_fill(const arguments *given, const fw_document *document)
{
    /* The folder comes first, since large files wait on its disk and not in memory. */
    g_autoptr(GPtrArray) missing = new_folders_list(given->outputs[0]);
    exit_status status =
        new_folders_make(missing) ? write_files(given, document) : cannot_use(given->outputs[0]);
    if (status == EXIT_DONE)
        return remove_stale_files(given, document);
    new_folders_remove(missing);
    return status;
}
