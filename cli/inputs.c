#include "inputs.h"

#include "input_folders.h"
#include "perf_data.h"

#include <fcntl.h>
#include <unistd.h>

/* Reads an open file into `target`. `name` is NULL for standard input. */
typedef exit_status read_fn(void *target, int fd, const char *name, const fw_options *options);

static exit_status add_to_profile(void *profile, int fd, const char *name,
                                  const fw_options *options)
{
    fw_error *error = NULL;
    if (perf_data_comes_next(fd))
        return perf_data_read(profile, fd, name, options);
    return fw_profile_read_fd(profile, fd, name, options, &error) ? EXIT_DONE : complain_of(error);
}

static exit_status add_to_runs(void *runs, int fd, const char *name, const fw_options *options)
{
    if (perf_data_comes_next(fd)) {
        fw_profile *run = fw_profile_new();
        g_ptr_array_add(runs, run);
        return perf_data_read(run, fd, name, options);
    }
    fw_error *error = NULL;
    g_autofree fw_profile **found = fw_profile_read_runs(fd, name, options, &error);
    if (!found)
        return complain_of(error);
    for (size_t i = 0; found[i]; i++)
        g_ptr_array_add(runs, found[i]);
    return EXIT_DONE;
}

static exit_status read_path(read_fn *read_open, void *target, const char *path,
                             const fw_options *options)
{
    if (g_str_equal(path, "-"))
        return read_open(target, STDIN_FILENO, NULL, options);

    if (input_is_instruments_trace(path))
        return complain(
            EXIT_FAILED,
            "%s: only Instruments reads this; use `xcrun xctrace export --input FILE --xpath "
            "'/trace-toc/run[@number=\"1\"]/data/table[@schema=\"time-profile\"]' | flamewright`",
            path);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return complain(EXIT_FAILED, "%s: cannot open: %s; check the path", path,
                        g_strerror(errno));
    exit_status status = read_open(target, fd, path, options);
    close(fd);
    return status;
}

exit_status inputs_read(fw_profile *profile, char *const *paths, const fw_options *options)
{
    exit_status status = EXIT_DONE;
    for (; *paths && status == EXIT_DONE; paths++)
        status = read_path(add_to_profile, profile, *paths, options);
    messages_clear_progress();
    return status;
}

static void free_profile(gpointer profile)
{
    fw_profile_free(profile);
}

GPtrArray *inputs_new_runs(void)
{
    return g_ptr_array_new_with_free_func(free_profile);
}

exit_status inputs_read_runs(GPtrArray *runs, const char *path, const fw_options *options)
{
    exit_status status = read_path(add_to_runs, runs, path, options);
    messages_clear_progress();
    return status;
}
