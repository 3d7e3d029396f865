/* The sources that bytes come from in the end: a file descriptor, or memory. */
#include "read/sources/source.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct origin {
    int fd;
    const char *memory;
    uint64_t done, size;
    bool is_embedded;
} origin;

static size_t count_progress(fw_source *source, size_t size)
{
    origin *from = source->state;
    from->done += size;
    return from->is_embedded || fw_log_progress(source->log, from->done, from->size) ? size : 0;
}

static fw_source *source_over(fw_log *log, fw_pull_fn *pull, origin *from)
{
    fw_source *source = fw_source_new(log, pull, from, g_free, NULL);
    source->size = from->size;
    return source;
}

static size_t pull_fd(fw_source *source, char *into, size_t size)
{
    const origin *from = source->state;
    ssize_t got;
    while ((got = read(from->fd, into, size)) < 0) {
        if (errno == EAGAIN) { /* some parents hand down a non-blocking pipe */
            poll(&(struct pollfd){.fd = from->fd, .events = POLLIN}, 1, -1);
        } else if (errno != EINTR) {
            fw_log_fail(source->log, 0, "cannot read: %s; give the path of a profile",
                        g_strerror(errno));
            return 0;
        }
    }
    return count_progress(source, (size_t)got);
}

fw_source *fw_source_from_fd(fw_log *log, int fd)
{
    struct stat status;
    origin *from = g_new0(origin, 1);
    from->fd = fd;
    off_t start = lseek(fd, 0, SEEK_CUR);
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && start <= status.st_size)
        from->size = (uint64_t)(status.st_size - start);
    return source_over(log, pull_fd, from);
}

static size_t pull_memory(fw_source *source, char *into, size_t size)
{
    const origin *from = source->state;
    size = MIN(size, from->size - from->done);
    if (size > 0)
        memcpy(into, from->memory + from->done, size);
    return count_progress(source, size);
}

static fw_source *over_memory(fw_log *log, fw_slice data, bool is_embedded)
{
    origin *from = g_new(origin, 1);
    *from = (origin){.memory = data.data, .size = data.size, .is_embedded = is_embedded};
    return source_over(log, pull_memory, from);
}

fw_source *fw_source_from_memory(fw_log *log, fw_slice data)
{
    return over_memory(log, data, false);
}

fw_source *fw_source_from_embedded(fw_log *log, fw_slice text)
{
    return over_memory(log, text, true);
}
