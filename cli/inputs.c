#include "inputs.h"

#include "perf_data.h"

#include <fcntl.h>
#include <unistd.h>

/* `name` is NULL for standard input. */
static exit_status read_open(fw_profile *profile, int fd, const char *name,
                             const fw_options *options)
{
    fw_error *error = NULL;
    if (perf_data_comes_next(fd))
        return perf_data_read(profile, fd, name, options);
    return fw_profile_read_fd(profile, fd, name, options, &error) ? EXIT_DONE : complain_of(error);
}

static exit_status read_path(fw_profile *profile, const char *path, const fw_options *options)
{
    if (g_str_equal(path, "-"))
        return read_open(profile, STDIN_FILENO, NULL, options);

    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return complain(EXIT_FAILED, "%s: cannot open: %s; check the path", path,
                        g_strerror(errno));
    exit_status status = read_open(profile, fd, path, options);
    close(fd);
    return status;
}

exit_status inputs_read(fw_profile *profile, char *const *paths, const fw_options *options)
{
    exit_status status = EXIT_DONE;
    for (; *paths && status == EXIT_DONE; paths++)
        status = read_path(profile, *paths, options);
    messages_clear_progress();
    return status;
}
