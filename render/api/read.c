/* The library's calls that read: from a descriptor, a buffer or a path. */
#include "base/error.h"
#include "options/options.h"
#include "read/content.h"
#include "read/member_name.h"
#include "read/members.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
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

static fw_log open_log(const char *name, const fw_settings *settings)
{
    return fw_log_open(name ? name : "<stdin>", &settings->read);
}

bool fw_profile_read_fd(fw_profile *profile, int fd, const char *name, const fw_options *options,
                        fw_error **error)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    g_auto(fw_log) log = open_log(name, settings);
    return read_source(profile, fw_source_from_fd(&log, fd), name, error);
}

bool fw_profile_read_buffer(fw_profile *profile, const void *data, size_t size, const char *name,
                            const fw_options *options, fw_error **error)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    g_auto(fw_log) log = open_log(name, settings);
    return read_source(profile, fw_source_from_memory(&log, (fw_slice){data, size}), name, error);
}

static bool cannot_open(const char *path, fw_error **error)
{
    return fw_fail(error, FW_ERROR_INPUT, "%s: cannot open: %s; check the path", path,
                   g_strerror(errno));
}

bool fw_profile_read_file(fw_profile *profile, const char *path, const fw_options *options,
                          fw_error **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return cannot_open(path, error);
    bool ok = fw_profile_read_fd(profile, fd, path, options, error);
    close(fd);
    return ok;
}

static void free_run(gpointer run)
{
    fw_profile_free(run);
}

fw_profile **fw_profile_read_runs(int fd, const char *name, const fw_options *options,
                                  fw_error **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(free_run);
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    g_auto(fw_log) log = open_log(name, settings);
    g_auto(fw_input) input = fw_input_open(fw_source_from_fd(&log, fd), name, 0);
    if (fw_packing_is_archive(input.packing)) {
        fw_members_read_apart(runs, &input);
    } else {
        fw_profile *run = fw_profile_new();
        g_ptr_array_add(runs, run);
        fw_input_add_to(run, &input, fw_input_detect(&input));
    }
    if (!fw_error_forward(log.error, error))
        return NULL;
    g_ptr_array_add(runs, NULL);
    return (fw_profile **)g_ptr_array_steal(runs, NULL);
}

static fw_content content_of(fw_log *log, int fd, const char *path)
{
    g_auto(fw_input) input = fw_input_open(fw_source_from_fd(log, fd), path, 0);
    if (fw_packing_is_archive(input.packing))
        return FW_CONTENT_ARCHIVE;
    return fw_input_content(&input, fw_input_detect(&input));
}

bool fw_content_of_file(const char *path, const fw_options *options, fw_content *content,
                        fw_error **error)
{
    *content = FW_CONTENT_OTHER;
    struct stat status;
    if (fw_member_name_is_of_other_file(path))
        return true;
    if (stat(path, &status) != 0)
        return cannot_open(path, error);
    if (!S_ISREG(status.st_mode)) /* to look into a pipe would take from it */
        return true;

    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return cannot_open(path, error);
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    g_auto(fw_log) log = open_log(path, settings);
    *content = content_of(&log, fd, path);
    close(fd);
    return fw_error_forward(log.error, error);
}
