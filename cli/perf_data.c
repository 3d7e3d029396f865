#include "perf_data.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <sys/wait.h>

#define MAGIC "PERFILE2"

#ifdef FW_HAVE_TEE
static ssize_t peek_at_pipe(int fd, char *into, size_t size)
{
    int copy[2];
    if (!g_unix_open_pipe(copy, FD_CLOEXEC, NULL))
        return -1;
    ssize_t got = tee(fd, copy[1], size, 0);
    got = got > 0 ? read(copy[0], into, size) : got;
    close(copy[0]);
    close(copy[1]);
    return got;
}
#else
/* A perf.data in a pipe then reaches the library, which says what to do with it. */
static ssize_t peek_at_pipe(G_GNUC_UNUSED int fd, G_GNUC_UNUSED char *into,
                            G_GNUC_UNUSED size_t size)
{
    return -1;
}
#endif

static bool starts_with_magic(int fd)
{
    char start[sizeof MAGIC] = "";
    off_t offset = lseek(fd, 0, SEEK_CUR);
    ssize_t size = offset >= 0 ? pread(fd, start, strlen(MAGIC), offset)
                               : peek_at_pipe(fd, start, strlen(MAGIC));
    return size > 0 && g_str_equal(start, MAGIC);
}

bool perf_data_comes_next(int fd)
{
    /* `perf record --threads` writes a folder. */
    int inside = openat(fd, "data", O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool is_found = starts_with_magic(inside >= 0 ? inside : fd);
    if (inside >= 0)
        close(inside);
    return is_found;
}

bool perf_data_is_at(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool is_found = perf_data_comes_next(fd);
    close(fd);
    return is_found;
}

/* perf is given `path`, and `fd` as its standard input. */
static exit_status run_perf(fw_profile *profile, const char *path, int fd, const char *name,
                            const fw_options *options)
{
    const char *shown = name ? name : "<stdin>";
    /* Lines take perf many times as long. */
    const char *const command[] = {"perf",
                                   "script",
                                   "--input",
                                   path,
                                   fw_options_need_lines(options) ? "-F" : NULL,
                                   "+srcline",
                                   "--full-source-path",
                                   NULL};
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD;
    /* The portable archive sets this for its own C library, which perf does not use. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "GCONV_PATH");
    GPid perf = 0;
    int text = -1;
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes_and_fds(NULL, command, (const char *const *)environment, flags,
                                          NULL, NULL, fd, -1, -1, NULL, NULL, 0, &perf, NULL, &text,
                                          NULL, &cause))
        return complain(EXIT_FAILED,
                        "%s: a perf.data is read with perf, which %s; install it (linux-perf on "
                        "Debian), or run `perf script > profile.txt` where it was recorded",
                        shown, cause->code == G_SPAWN_ERROR_NOENT ? "is missing" : "cannot be run");

    fw_error *error = NULL;
    bool is_read = fw_profile_read_fd(profile, text, name, options, &error);
    close(text);
    int status = 0;
    waitpid(perf, &status, 0);
    /* If the reading stopped early, that is what ended perf. */
    if (status == 0 || (!is_read && WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE))
        return is_read ? EXIT_DONE : complain_of(error);
    fw_error_free(error);
    return complain(EXIT_FAILED,
                    "%s: `perf script` failed on this perf.data; mend what it says, or run it "
                    "where the file was recorded",
                    shown);
}

static bool copy_pipe(int pipe, int file)
{
    char buffer[64 << 10];
    ssize_t moved = 0;
    while ((moved = read(pipe, buffer, sizeof buffer)) > 0)
        if (!fw_write_to_fd(&file, buffer, (size_t)moved))
            return false;
    return moved == 0 && lseek(file, 0, SEEK_SET) == 0;
}

exit_status perf_data_read(fw_profile *profile, int fd, const char *name, const fw_options *options)
{
    if (lseek(fd, 0, SEEK_CUR) >= 0)
        return run_perf(profile, name ? name : "/dev/stdin", fd, name, options);

    /*
     * perf seeks in its input, so what comes from a pipe is first put in a file. That has no name,
     * so that an interrupt leaves nothing behind.
     */
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("flamewright-XXXXXX.data", &path, NULL);
    if (file >= 0)
        unlink(path);
    exit_status status =
        file >= 0 && copy_pipe(fd, file)
            ? run_perf(profile, "/dev/stdin", file, name, options)
            : complain(EXIT_FAILED,
                       "cannot hold a perf.data from a pipe in %s: %s; give the file's path",
                       g_get_tmp_dir(), g_strerror(errno));
    if (file >= 0)
        close(file);
    return status;
}
