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
    bool is_stdin = g_str_equal(path, "-");
    if (input_is_instruments_trace(path))
        return complain(
            EXIT_FAILED,
            "%s: only Instruments reads this; use `xcrun xctrace export --input FILE --xpath "
            "'/trace-toc/run[@number=\"1\"]/data/table[@schema=\"time-profile\"]' | flamewright`",
            path);
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return complain(EXIT_FAILED, "%s: cannot open: %s; check the path", path,
                        g_strerror(errno));
    exit_status status = read_open(target, fd, is_stdin ? NULL : path, options);
    if (!is_stdin)
        close(fd);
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

static exit_status read_part(GPtrArray *profiles, const char *path, const fw_options *options)
{
    g_ptr_array_add(profiles, fw_profile_new());
    return read_path(add_to_profile, g_ptr_array_index(profiles, profiles->len - 1), path, options);
}

/* Each is read by itself and then added, so the sum is the same for any number of threads. */
exit_status inputs_read(fw_profile *profile, char *const *paths, const arguments *given)
{
    g_autoptr(read_queue) queue = read_queue_new(paths, read_part, given);
    read_queue_look_past(queue, 0);
    exit_status status = read_path(add_to_profile, profile, paths[0], given->options);
    for (size_t i = 1; paths[i] && status == EXIT_DONE; i++) {
        g_autoptr(GPtrArray) part = inputs_new_runs();
        status = read_queue_take(queue, i, part);
        fw_error *error = NULL;
        messages_name_input(paths[i]);
        if (status == EXIT_DONE &&
            !fw_profile_add_profile(profile, part->pdata[0], given->options, &error))
            status = complain_of(error);
        messages_name_input(NULL);
    }
    return status;
}

exit_status inputs_read_sum(GPtrArray *runs, char *const *paths, const arguments *given)
{
    fw_profile *sum = fw_profile_new();
    g_ptr_array_add(runs, sum);
    return inputs_read(sum, paths, given);
}

static exit_status read_runs(GPtrArray *runs, const char *path, const fw_options *options)
{
    return read_path(add_to_runs, runs, path, options);
}

read_queue *inputs_queue_runs(char *const *paths, const arguments *given)
{
    return read_queue_new(paths, read_runs, given);
}

exit_status inputs_read_runs(GPtrArray *runs, char *const *paths, const arguments *given)
{
    g_autoptr(read_queue) queue = inputs_queue_runs(paths, given);
    exit_status status = EXIT_DONE;
    for (size_t i = 0; paths[i] && status == EXIT_DONE; i++)
        status = read_queue_take(queue, i, runs);
    return status;
}
