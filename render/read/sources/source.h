/*
 * A stream of bytes with a buffer that can be looked into before it is consumed, which is what
 * lets a format be detected on a pipe. Sources stack: a gunzip source reads from a file's source.
 */
#pragma once

#include "read/sources/log.h"

typedef struct fw_source fw_source;

/* Stores up to `size` more bytes. Returns 0 at the end, or after logging a failure. */
typedef size_t fw_pull_fn(fw_source *source, char *into, size_t size);

struct fw_source {
    fw_log *log;
    fw_pull_fn *pull;
    void *state;
    GDestroyNotify free_state; /* or NULL */
    fw_source *inner;          /* what a filter reads from, and owns */

    char *buffer;
    size_t start, end, capacity;
    uint64_t pulled;       /* bytes, so far */
    uint64_t size;         /* of all that it will give, if that is known; or 0 */
    uint64_t filler_start; /* the offset from which all that was pulled is filler */
    bool limits_filler;    /* it fails once FW_MAX_FILLER of that has been consumed */
    bool ended;
    bool truncated; /* it is known to have ended early, so its last record may be a part of one */
};

fw_source *fw_source_new(fw_log *log, fw_pull_fn *pull, void *state, GDestroyNotify free_state,
                         fw_source *inner);
void fw_source_free(fw_source *source);

fw_source *fw_source_from_fd(fw_log *log, int fd);
fw_source *fw_source_from_memory(fw_log *log, fw_slice data);
/* The same for a text that was found inside the input, and so is no progress through it. */
fw_source *fw_source_from_embedded(fw_log *log, fw_slice text);
/* These take over `inner`. */
fw_source *fw_source_gunzip(fw_source *inner);
fw_source *fw_source_transcode(fw_source *inner, const char *encoding);

/* Reads `inner` on a second thread. It must be unread so far, and must not block as a pipe can. */
fw_source *fw_source_read_ahead(fw_source *inner);

/* "UTF-16" or "UTF-32" if the source starts with the byte order mark of one, or else NULL. */
const char *fw_source_marked_encoding(fw_source *source);

/* What has been read and not consumed. Valid until the source next reads. */
static inline fw_slice fw_source_buffered(const fw_source *source)
{
    return (fw_slice){source->buffer + source->start, source->end - source->start};
}

static inline void fw_source_consume(fw_source *source, size_t size)
{
    source->start += size;
}

/* How many bytes have been consumed. */
static inline uint64_t fw_source_offset(const fw_source *source)
{
    return source->pulled - fw_source_buffered(source).size;
}

/* Reads up to `size` bytes past the buffer, which must be empty for this. 0 at the end. */
size_t fw_source_pull(fw_source *source, char *into, size_t size);

/* Reads some more into the buffer. False at the end or after a failure. */
bool fw_source_fill(fw_source *source);

/* The next `size` bytes, or all that are left, without consuming them. */
fw_slice fw_source_peek(fw_source *source, size_t size);

/* All that is left. False on failure; or past FW_MAX_HELD, which the caller must report. */
bool fw_source_peek_all(fw_source *source, fw_slice *all);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_source, fw_source_free)
