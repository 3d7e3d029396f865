/*
 * Output files that change all together or not at all. Each is written beside its target, and only
 * when every one is complete are they renamed into place.
 */
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct fw_file {
    char *path;   /* as given, for messages */
    char *target; /* the regular file to replace; NULL for a device or FIFO */
    char *staged; /* the temporary file, while there is one */
    GString *content;
};

static bool cannot_write(const fw_file *file, int cause, fw_error **error)
{
    const char *remedy = cause == ENOENT   ? "create its folder, or choose another path"
                         : cause == ENOSPC ? "free some space, or choose another disk"
                         : cause == EISDIR ? "name a file inside it"
                                           : "choose another path, or check its permissions";
    return fw_fail(error, FW_ERROR_OUTPUT, "%s: cannot write: %s; %s", file->path,
                   g_strerror(cause), remedy);
}

/* Where `path` leads. Unlike realpath, this follows a link to a file that is not there yet. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (char *link; (link = g_file_read_link(target, NULL)); g_free(link)) {
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

/* Decides how the file will be saved. Returns 0, or the reason why it could not be. */
static int plan(fw_file *file)
{
    struct stat status;
    bool exists = stat(file->path, &status) == 0;
    if (!exists && (errno != ENOENT || !*file->path))
        return errno;
    if (exists && S_ISDIR(status.st_mode))
        return EISDIR;
    if (exists && access(file->path, W_OK) != 0)
        return errno;
    if (exists && !S_ISREG(status.st_mode))
        return 0;

    file->target = follow_links(file->path);
    g_autofree char *folder = g_path_get_dirname(file->target);
    return access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

fw_file *fw_file_new(const char *path, fw_error **error)
{
    fw_file *file = g_new(fw_file, 1);
    *file = (fw_file){.path = g_strdup(path), .content = g_string_new(NULL)};

    int cause = plan(file);
    if (cause == 0)
        return file;
    cannot_write(file, cause, error);
    fw_file_free(file);
    return NULL;
}

bool fw_file_write(void *file, const void *data, size_t size)
{
    g_string_append_len(((fw_file *)file)->content, data, (gssize)size);
    return true;
}

/* Takes the result of opening the file. */
static bool write_and_close(const fw_file *file, int fd, fw_error **error)
{
    if (fd < 0)
        return cannot_write(file, errno, error);

    int cause = 0;
    for (size_t done = 0; done < file->content->len && cause == 0;) {
        ssize_t size = write(fd, file->content->str + done, file->content->len - done);
        if (size >= 0)
            done += (size_t)size;
        else if (errno != EINTR)
            cause = errno;
    }
    if (close(fd) != 0 && cause == 0)
        cause = errno;
    return cause == 0 || cannot_write(file, cause, error);
}

static bool stage(fw_file *file, fw_error **error)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *staged = g_build_filename(folder, ".flamewright-XXXXXX", NULL);
    int fd = g_mkstemp_full(staged, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0)
        return cannot_write(file, errno, error);
    file->staged = g_steal_pointer(&staged);

    struct stat old;
    if (stat(file->target, &old) == 0)
        fchmod(fd, old.st_mode & 0777); /* a file system without permissions may refuse */
    return write_and_close(file, fd, error);
}

static bool commit(fw_file *file, fw_error **error)
{
    if (g_rename(file->staged, file->target) != 0)
        return cannot_write(file, errno, error);
    g_clear_pointer(&file->staged, g_free);
    return true;
}

static void discard(fw_file *file)
{
    if (file->staged)
        g_unlink(file->staged);
    g_clear_pointer(&file->staged, g_free);
}

bool fw_files_save(fw_file *const *files, size_t count, fw_error **error)
{
    /* Devices go first: a FIFO can block for ever, and no temporary file should wait on it. */
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        if (!files[i]->target)
            ok = write_and_close(files[i], open(files[i]->path, O_WRONLY | O_CLOEXEC), error);
    for (size_t i = 0; ok && i < count; i++)
        if (files[i]->target)
            ok = stage(files[i], error);
    for (size_t i = 0; ok && i < count; i++)
        if (files[i]->target)
            ok = commit(files[i], error);
    for (size_t i = 0; i < count; i++)
        discard(files[i]);
    return ok;
}

void fw_file_free(fw_file *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_free(file->target);
    g_string_free(file->content, TRUE);
    g_free(file);
}
