#include "read/source.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

/* The buffer's spare room would hide a read past the input's end from AddressSanitizer. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

/* Large enough to make system calls rare, small enough to stay in the processor's cache. */
enum {
    CHUNK = 128 << 10
};

fw_source *fw_source_new(fw_log *log, fw_pull_fn *pull, void *state, GDestroyNotify free_state,
                         fw_source *inner)
{
    fw_source *source = g_new(fw_source, 1);
    *source = (fw_source){
        .log = log,
        .pull = pull,
        .state = state,
        .free_state = free_state,
        .inner = inner,
        .capacity = 2 * (size_t)CHUNK,
    };
    source->buffer = g_malloc(source->capacity);
    return source;
}

void fw_source_free(fw_source *source)
{
    while (source) {
        fw_source *inner = source->inner;
        source->free_state(source->state);
        g_free(source->buffer);
        g_free(source);
        source = inner;
    }
}

static void make_room(fw_source *source)
{
    if (source->start > 0) {
        source->end -= source->start;
        memmove(source->buffer, source->buffer + source->start, source->end);
        source->start = 0;
    }
    if (source->capacity - source->end < CHUNK) {
        source->capacity *= 2;
        source->buffer = g_realloc(source->buffer, source->capacity);
    }
}

bool fw_source_fill(fw_source *source)
{
    if (source->ended || source->log->error)
        return false;

    make_room(source);
    ASAN_UNPOISON_MEMORY_REGION(source->buffer + source->end, CHUNK);
    size_t size = source->pull(source, source->buffer + source->end, CHUNK);
    source->end += size;
    ASAN_POISON_MEMORY_REGION(source->buffer + source->end, CHUNK - size);
    source->pulled += size;
    source->ended = size == 0;
    if (source->ended && source->inner && source->inner->truncated)
        source->truncated = true;
    return !source->ended;
}

fw_slice fw_source_peek(fw_source *source, size_t size)
{
    while (fw_source_buffered(source).size < size && fw_source_fill(source))
        continue;
    return fw_slice_head(fw_source_buffered(source), size);
}

/* Where the bytes come from in the end. */
typedef struct origin {
    int fd;
    const char *memory;
    uint64_t done, size;
} origin;

static size_t count_progress(fw_source *source, size_t size)
{
    origin *from = source->state;
    const fw_options *options = source->log->options;
    from->done += size;
    if (!options->on_progress ||
        options->on_progress(options->progress_closure, from->done, from->size))
        return size;
    fw_fail(&source->log->error, FW_ERROR_CANCELLED, "%s: reading was cancelled",
            source->log->name);
    return 0;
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
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        from->size = (uint64_t)status.st_size;
    return fw_source_new(log, pull_fd, from, g_free, NULL);
}

static size_t pull_memory(fw_source *source, char *into, size_t size)
{
    const origin *from = source->state;
    size = MIN(size, from->size - from->done);
    if (size > 0)
        memcpy(into, from->memory + from->done, size);
    return count_progress(source, size);
}

fw_source *fw_source_from_memory(fw_log *log, fw_slice data)
{
    origin *from = g_new0(origin, 1);
    from->memory = data.data;
    from->size = data.size;
    return fw_source_new(log, pull_memory, from, g_free, NULL);
}
