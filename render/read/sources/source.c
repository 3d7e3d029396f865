#include "read/sources/source.h"

#include "base/limits.h"
#include "read/sources/filler.h"
#include "read/sources/memory_limit.h"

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
        if (source->free_state)
            source->free_state(source->state);
        g_free(source->buffer);
        g_free(source);
        source = inner;
    }
}

/* A large buffer grows by less than double, so that it can take most of the memory allowed. */
static bool grow(fw_source *source)
{
    size_t capacity = source->capacity + MIN(source->capacity, 256 * FW_MIB);
    char *buffer = g_try_realloc(source->buffer, capacity);
    if (!buffer)
        return fw_held_fail_for_memory(source->log, source->end);
    source->buffer = buffer;
    source->capacity = capacity;
    return true;
}

static bool make_room(fw_source *source)
{
    if (source->start > 0) {
        source->end -= source->start;
        memmove(source->buffer, source->buffer + source->start, source->end);
        source->start = 0;
    }
    return source->capacity - source->end >= CHUNK || grow(source);
}

/* A few kilobytes can unpack to gigabytes of filler, which would take minutes to pass over. */
static bool check_filler(const fw_source *source)
{
    return !source->limits_filler ||
           fw_source_offset(source) <= source->filler_start + FW_MAX_FILLER ||
           fw_log_fail(source->log, 0,
                       "byte %" G_GUINT64_FORMAT ": the blanks, NULs or comments from here on are "
                       "past the limit of 64 MiB; is this a profile?",
                       source->filler_start);
}

size_t fw_source_pull(fw_source *source, char *into, size_t size)
{
    size = source->ended || source->log->error ? 0 : source->pull(source, into, size);
    source->pulled += size;
    source->ended = size == 0;
    if (source->ended && source->inner && source->inner->truncated)
        source->truncated = true;
    return size;
}

bool fw_source_fill(fw_source *source)
{
    if (source->ended || source->log->error || !check_filler(source) || !make_room(source))
        return false;

    ASAN_UNPOISON_MEMORY_REGION(source->buffer + source->end, CHUNK);
    size_t size = fw_source_pull(source, source->buffer + source->end, CHUNK);
    source->end += size;
    ASAN_POISON_MEMORY_REGION(source->buffer + source->end, CHUNK - size);
    if (!source->limits_filler ||
        !fw_is_filler((fw_slice){source->buffer + source->end - size, size}))
        source->filler_start = source->pulled;
    return !source->ended;
}

fw_slice fw_source_peek(fw_source *source, size_t size)
{
    while (fw_source_buffered(source).size < size && fw_source_fill(source))
        continue;
    return fw_slice_head(fw_source_buffered(source), size);
}

bool fw_source_peek_all(fw_source *source, fw_slice *all)
{
    if (source->size > fw_source_offset(source) + FW_MAX_HELD)
        return false;
    *all = fw_source_peek(source, FW_MAX_HELD + 1);
    return all->size <= FW_MAX_HELD && !source->log->error;
}
