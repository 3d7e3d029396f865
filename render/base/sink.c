#include "base/sink.h"

#include "base/error.h"

#include <errno.h>

fw_sink fw_sink_open(fw_write_fn *write, void *closure)
{
    return (fw_sink){.write = write, .closure = closure, .buffer = g_malloc(FW_SINK_BUFFER_SIZE)};
}

static void flush(fw_sink *sink)
{
    errno = 0;
    if (!sink->error && sink->used > 0 && !sink->write(sink->closure, sink->buffer, sink->used))
        fw_fail(&sink->error, FW_ERROR_OUTPUT, "cannot write the output: %s; check where it goes",
                g_strerror(errno ? errno : EIO));
    sink->used = 0;
}

bool fw_sink_write(fw_sink *sink, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t part = MIN(size - done, FW_SINK_BUFFER_SIZE - sink->used);
        memcpy(sink->buffer + sink->used, (const char *)data + done, part);
        sink->used += part;
        done += part;
        if (sink->used == FW_SINK_BUFFER_SIZE)
            flush(sink);
    }
    return !sink->error;
}

void fw_sink_join(fw_sink *sink, ...)
{
    va_list texts;
    va_start(texts, sink);
    for (const char *text = va_arg(texts, const char *); text; text = va_arg(texts, const char *))
        fw_sink_put(sink, text);
    va_end(texts);
}

void fw_sink_printf(fw_sink *sink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fw_sink_put(sink, text);
}

bool fw_sink_finish(fw_sink *sink, fw_error **error)
{
    flush(sink);
    g_clear_pointer(&sink->buffer, g_free);
    g_autoptr(fw_error) failure = g_steal_pointer(&sink->error);
    return fw_error_forward(failure, error);
}
