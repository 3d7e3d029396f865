/*
 * Buffered output to a write callback. The first failure sticks and later calls do nothing, so a
 * writer reads straight down and checks once, in fw_sink_finish().
 */
#pragma once

#include "flamewright.h"

#include <glib.h>
#include <string.h>

enum {
    FW_SINK_BUFFER_SIZE = 64 << 10
};

typedef struct fw_sink {
    fw_write_fn *write;
    void *closure;
    char *buffer;
    size_t used;
    fw_error *error;
} fw_sink;

fw_sink fw_sink_open(fw_write_fn *write, void *closure);

/* Returns false once the sink has failed, for callers that can stop early. */
bool fw_sink_write(fw_sink *sink, const void *data, size_t size);

/* Inline, since markup is mostly literals of a few bytes, whose copying then needs no call. */
static inline void fw_sink_put(fw_sink *sink, const char *text)
{
    size_t size = strlen(text);
    if (size >= FW_SINK_BUFFER_SIZE - sink->used) {
        fw_sink_write(sink, text, size);
        return;
    }
    memcpy(sink->buffer + sink->used, text, size);
    sink->used += size;
}

/* Writes each string up to a NULL. */
G_GNUC_NULL_TERMINATED void fw_sink_join(fw_sink *sink, ...);
G_GNUC_PRINTF(2, 3) void fw_sink_printf(fw_sink *sink, const char *format, ...);

/* Writes what is pending and releases the sink. */
bool fw_sink_finish(fw_sink *sink, fw_error **error);
