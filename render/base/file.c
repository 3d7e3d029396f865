/*
 * Output files that change all together or not at all. Each is written beside its target, and only
 * when every one is complete are they renamed into place. Files are synced before that and
 * their folders after it, so that a loss of power leaves the old content or the new.
 */
#include "base/error.h"
#include "base/interrupts.h"
#include "base/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct fw_file {
    char *path;     /* as given, for messages */
    char *target;   /* the regular file to replace; NULL for a device, FIFO or descriptor */
    int descriptor; /* of this process, if the path names one; or -1 */
    char *staged;   /* the temporary file, while there is one */
    fw_spool *content;
};

static const char *remedy_for(int cause)
{
    switch (cause) {
    case ENOENT:
        return "create its folder, or choose another path";
    case ENOSPC:
    case EDQUOT:
        return "free some space, or choose another disk";
    case EFBIG:
        return "raise `ulimit -f`, or choose another disk";
    case EISDIR:
        return "name a file inside it";
    case EPIPE:
        return "check the program that reads it";
    default:
        return "choose another path, or check its permissions";
    }
}

static bool cannot_write(const fw_file *file, int cause, fw_error **error)
{
    return fw_fail(error, FW_ERROR_OUTPUT, "%s: cannot write: %s; %s", file->path,
                   g_strerror(cause), remedy_for(cause));
}

/* 3 for /dev/fd/3 or /proc/self/fd/3, and -1 for any other kind of path. */
static int descriptor_named(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(name, 10, 0, INT_MAX, &number, NULL))
        return -1;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *descriptors = realpath("/dev/fd", NULL);
    return real && g_strcmp0(real, descriptors) == 0 ? (int)number : -1;
}

/*
 * Where `path` leads. Unlike realpath, this follows a link to a file that is not there yet, and
 * stops at a descriptor.
 */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    while (descriptor_named(target) < 0) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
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

    /* To replace the file behind a descriptor would undo the shell's ">>". */
    g_autofree char *target = follow_links(file->path);
    file->descriptor = descriptor_named(target);
    if (file->descriptor >= 0)
        return exists ? 0 : EBADF;
    if (exists && access(file->path, W_OK) != 0)
        return errno;
    if (exists && !S_ISREG(status.st_mode))
        return 0;

    file->target = g_steal_pointer(&target);
    g_autofree char *folder = g_path_get_dirname(file->target);
    return access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

fw_file *fw_file_new(const char *path, fw_error **error)
{
    fw_file *file = g_new(fw_file, 1);
    *file = (fw_file){.path = g_strdup(path)};

    int cause = plan(file);
    g_autofree char *folder = file->target ? g_path_get_dirname(file->target) : NULL;
    file->content = fw_spool_new(folder);
    if (cause == 0)
        return file;
    cannot_write(file, cause, error);
    fw_file_free(file);
    return NULL;
}

bool fw_file_write(void *file, const void *data, size_t size)
{
    fw_spool_append(((fw_file *)file)->content, data, size);
    return true;
}

/* Returns 0, or the cause. A file system that has no way to sync is no failure. */
static int sync_to_disk(int fd)
{
    return fsync(fd) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/* Takes the result of opening the file. */
static bool write_and_close(const fw_file *file, int fd, fw_error **error)
{
    if (fd < 0)
        return cannot_write(file, errno, error);

    int cause = fw_spool_write(file->content, fd) ? 0 : errno;
    if (cause == 0 && file->staged)
        cause = sync_to_disk(fd);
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

static bool write_in_place(const fw_file *file, fw_error **error)
{
    int fd = file->descriptor >= 0 ? fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0)
                                   : open(file->path, O_WRONLY | O_CLOEXEC);
    return write_and_close(file, fd, error);
}

/* An interrupt before the first rename changes nothing, and one after it waits for the last. */
static bool replace_targets(fw_file *const *files, size_t count, fw_error **error)
{
    fw_interrupts interrupts = fw_interrupts_hold();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        if (files[i]->target)
            ok = stage(files[i], error) &&
                 (!fw_interrupts_have_come(&interrupts) || cannot_write(files[i], EINTR, error));
    for (size_t i = 0; ok && i < count; i++)
        if (files[i]->target)
            ok = commit(files[i], error);
    for (size_t i = 0; i < count; i++)
        discard(files[i]);
    fw_interrupts_release(&interrupts);
    return ok;
}

/* A folder that may be written but not read cannot be opened to sync it. */
static bool sync_folders(fw_file *const *files, size_t count, fw_error **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        char *folder = files[i]->target ? g_path_get_dirname(files[i]->target) : NULL;
        if (!folder || !g_hash_table_add(seen, folder))
            continue;
        int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (fd < 0)
            continue;
        int cause = sync_to_disk(fd);
        close(fd);
        if (cause != 0)
            return cannot_write(files[i], cause, error);
    }
    return true;
}

/* One spelling for every way to reach the target, whether it exists or not. */
static char *real_target(const fw_file *file)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(file->target);
    return g_build_filename(real ? real : folder, name, NULL);
}

static bool check_distinct(fw_file *const *files, size_t count, fw_error **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++)
        if (files[i]->target && !g_hash_table_add(seen, real_target(files[i])))
            return fw_fail(error, FW_ERROR_USAGE,
                           "%s is the same file as an earlier output; give each a path of its own",
                           files[i]->path);
    return true;
}

bool fw_files_save(fw_file *const *files, size_t count, fw_error **error)
{
    if (!check_distinct(files, count, error))
        return false;
    /* These go first: a FIFO can block for ever, and no temporary file should wait on it. */
    for (size_t i = 0; i < count; i++)
        if (!files[i]->target && !write_in_place(files[i], error))
            return false;
    return replace_targets(files, count, error) && sync_folders(files, count, error);
}

void fw_file_free(fw_file *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_free(file->target);
    fw_spool_free(file->content);
    g_free(file);
}
