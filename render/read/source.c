#include "read/source.h"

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
