#include "outputs.h"

#include "authorship.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct cli_outputs {
    GPtrArray *files; /* fw_file */
    GArray *formats;  /* fw_output_format, one per file */
    const output_format *to_stdout;
    /* If the user named no file and standard output would not do: */
    const char *usual_path;
    char *chosen_path; /* another, if that one is somebody else's */
};

static void free_file(gpointer file)
{
    fw_file_free(file);
}

GPtrArray *files_new(void)
{
    return g_ptr_array_new_with_free_func(free_file);
}

exit_status files_save(const GPtrArray *files)
{
    fw_error *error = NULL;
    return fw_files_save((fw_file **)files->pdata, files->len, &error) ? EXIT_DONE
                                                                       : complain_of(error);
}

cli_outputs *outputs_new(void)
{
    cli_outputs *result = g_new0(cli_outputs, 1);
    result->files = files_new();
    result->formats = g_array_new(FALSE, FALSE, sizeof(fw_output_format));
    return result;
}

void outputs_free(cli_outputs *outputs)
{
    g_ptr_array_unref(outputs->files);
    g_array_unref(outputs->formats);
    g_free(outputs->chosen_path);
    g_free(outputs);
}

char *output_formats_join(const output_formats *formats)
{
    GString *names = g_string_new(NULL);
    for (const output_format *format = formats->list; format->name; format++)
        g_string_append_printf(names, "%s%s", names->len ? "|" : "", format->name);
    return g_string_free(names, FALSE);
}

/* By the end of a path, in any letter case. */
static const output_format *find_by_extension(const output_formats *formats, const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (const output_format *format = formats->list; format->name; format++)
        for (const char *const *extension = format->extensions; *extension; extension++)
            if (g_str_has_suffix(lower, *extension))
                return format;
    return NULL;
}

/* By its name, as in "markdown", or by its extension, as in "md". */
static const output_format *find_format(const output_formats *formats, const char *name)
{
    for (const output_format *format = formats->list; format->name; format++)
        if (g_ascii_strcasecmp(format->name, name) == 0 ||
            g_ascii_strcasecmp(format->extensions[0] + 1, name) == 0)
            return format;
    return NULL;
}

static const output_format *format_for(const output_formats *formats, const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    const char *dot = strrchr(base, '.');
    const output_format *format = dot ? find_format(formats, dot + 1) : formats->list;
    return format ? format : find_by_extension(formats, base);
}

/* "-" means `fd`. */
static bool find_file(const char *path, int fd, struct stat *status)
{
    return (g_str_equal(path, "-") ? fstat(fd, status) : stat(path, status)) == 0;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool names_an_input(const char *path, char *const *inputs)
{
    struct stat output;
    struct stat input;
    if (!find_file(path, STDOUT_FILENO, &output) || !S_ISREG(output.st_mode))
        return false;
    for (; *inputs; inputs++)
        if (find_file(*inputs, STDIN_FILENO, &input) && is_same_file(&input, &output))
            return true;
    return false;
}

exit_status outputs_spare_inputs(const char *path, char *const *inputs)
{
    if (!names_an_input(path, inputs))
        return EXIT_DONE;
    return complain(EXIT_USAGE, "%s is also an input, and would be lost; choose another output",
                    g_str_equal(path, "-") ? "standard output" : path);
}

static exit_status add_output(cli_outputs *outputs, const char *path, const output_format *format,
                              char *const *inputs)
{
    exit_status status = outputs_spare_inputs(path, inputs);
    if (status != EXIT_DONE)
        return status;

    if (g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout")) {
        if (outputs->to_stdout)
            return complain(EXIT_USAGE, "only one -o can be standard output");
        outputs->to_stdout = format;
        return EXIT_DONE;
    }

    fw_error *error = NULL;
    fw_file *file = fw_file_new(path, &error);
    if (!file)
        return complain_of(error);
    g_ptr_array_add(outputs->files, file);
    g_array_append_vals(outputs->formats, &format->format, 1);
    return EXIT_DONE;
}

static exit_status refuse_format(const char *names, const char *format)
{
    g_auto(GStrv) list = g_strsplit(names, "|", -1);
    const char *nearest = fw_nearest_name(format, (const char *const *)list);
    g_autofree char *hint = nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : NULL;
    return complain(EXIT_USAGE, "--format takes %s for this command, not '%s'%s", names, format,
                    hint ? hint : "");
}

/* `usual` if it is free or ours to replace, or else the first free one of "flamegraph-2.svg" on. */
static char *choose_path(const char *usual, char *const *inputs)
{
    if (!authorship_is_foreign(usual) && !names_an_input(usual, inputs))
        return g_strdup(usual);
    const char *extension = strchr(usual, '.');
    struct stat status;
    for (unsigned number = 2;; number++) {
        char *path =
            g_strdup_printf("%.*s-%u%s", (int)(extension - usual), usual, number, extension);
        if (lstat(path, &status) != 0)
            return path;
        g_free(path);
    }
}

exit_status outputs_plan(cli_outputs *outputs, const output_formats *formats, char *const *paths,
                         const char *format, char *const *inputs)
{
    g_autofree char *names = output_formats_join(formats);
    const output_format *given = format ? find_format(formats, format) : NULL;
    if (format && !given)
        return refuse_format(names, format);

    if (!paths[0]) {
        const output_format *chosen = given ? given : formats->list;
        outputs->usual_path = isatty(STDOUT_FILENO) ? chosen->instead_of_terminal : NULL;
        if (outputs->usual_path)
            outputs->chosen_path = choose_path(outputs->usual_path, inputs);
        return add_output(outputs, outputs->chosen_path ? outputs->chosen_path : "-", chosen,
                          inputs);
    }

    exit_status status = EXIT_DONE;
    for (; *paths && status == EXIT_DONE; paths++) {
        const output_format *chosen = given ? given : format_for(formats, *paths);
        if (!chosen)
            return complain(EXIT_USAGE,
                            "%s: this command does not write that extension; change it, or add "
                            "--format %s",
                            *paths, names);
        status = add_output(outputs, *paths, chosen, inputs);
    }
    return status;
}

bool outputs_have_format(const cli_outputs *outputs, fw_output_format format)
{
    for (unsigned i = 0; i < outputs->formats->len; i++)
        if (g_array_index(outputs->formats, fw_output_format, i) == format)
            return true;
    return outputs->to_stdout && outputs->to_stdout->format == format;
}

bool outputs_are_stdout(const cli_outputs *outputs)
{
    return outputs->files->len == 0;
}

exit_status outputs_write(cli_outputs *outputs, output_fn *write, const void *content)
{
    fw_error *error = NULL;
    for (unsigned i = 0; i < outputs->files->len; i++)
        if (!write(content, g_array_index(outputs->formats, fw_output_format, i), fw_file_write,
                   g_ptr_array_index(outputs->files, i), &error))
            return complain_of(error);
    if (outputs->to_stdout &&
        !write(content, outputs->to_stdout->format, fw_write_to_fd, &(int){STDOUT_FILENO}, &error))
        return complain_of(error);

    exit_status status = files_save(outputs->files);
    if (status != EXIT_DONE || !outputs->chosen_path)
        return status;
    if (g_str_equal(outputs->chosen_path, outputs->usual_path))
        remark("wrote %s", outputs->chosen_path);
    else
        remark("wrote %s, since %s is not ours to replace", outputs->chosen_path,
               outputs->usual_path);
    return status;
}
