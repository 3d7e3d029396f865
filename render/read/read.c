/* The library's calls that read: from a descriptor, a buffer or a path. */
#include "base/error.h"
#include "read/archive/members.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Takes over `origin`. */
static bool read_source(fw_profile *profile, fw_source *origin, const char *name, fw_error **error)
{
    g_auto(fw_input) input = fw_input_open(origin, name, 0);
    if (fw_packing_is_archive(input.packing))
        fw_members_read(profile, &input);
    else
        fw_input_add_to(profile, &input, fw_input_detect(&input));
    return fw_error_forward(input.source->log->error, error);
}

static fw_log open_log(const char *name, const fw_options *options)
{
    return fw_log_open(name ? name : "<stdin>", fw_options_or_defaults(options));
}

bool fw_profile_read_fd(fw_profile *profile, int fd, const char *name, const fw_options *options,
                        fw_error **error)
{
    g_auto(fw_log) log = open_log(name, options);
    return read_source(profile, fw_source_from_fd(&log, fd), name, error);
}

bool fw_profile_read_buffer(fw_profile *profile, const void *data, size_t size, const char *name,
                            const fw_options *options, fw_error **error)
{
    g_auto(fw_log) log = open_log(name, options);
    return read_source(profile, fw_source_from_memory(&log, (fw_slice){data, size}), name, error);
}

bool fw_profile_read_file(fw_profile *profile, const char *path, const fw_options *options,
                          fw_error **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fw_fail(error, FW_ERROR_INPUT, "%s: cannot open: %s; check the path", path,
                       g_strerror(errno));
    bool ok = fw_profile_read_fd(profile, fd, path, options, error);
    close(fd);
    return ok;
}
