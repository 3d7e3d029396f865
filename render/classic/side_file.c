#include "classic/side_file.h"

#include "base/error.h"
#include "base/printable.h"

char *fw_side_file_read(const char *path, fw_error **error)
{
    g_autofree char *content = NULL;
    gsize size = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &content, &size, &cause)) {
        fw_fail(error, FW_ERROR_INPUT, "%s; check the path", cause->message);
        return NULL;
    }
    if (strlen(content) != size) {
        fw_fail(error, FW_ERROR_INPUT, "%s: this is binary or UTF-16; save it as UTF-8 text", path);
        return NULL;
    }
    fw_slice text = {content, size};
    fw_slice_strip_prefix(&text, FW_BYTE_ORDER_MARK);
    return g_strdup(text.data);
}

void fw_faults_add(fw_faults *faults, fw_slice what, const char *why)
{
    if (faults->count++ > 0)
        return;
    g_autofree char *excerpt = fw_excerpt(what);
    faults->first =
        g_strdup_printf("%s:%zu: '%s' is ignored: %s", faults->path, faults->line, excerpt, why);
}

bool fw_faults_warn(const fw_faults *faults, const fw_messages *messages, fw_error **error)
{
    if (faults->count == 0)
        return true;
    g_autoptr(GString) message = g_string_new(faults->first);
    if (faults->count > 1)
        g_string_append_printf(message, " (and %zu more in this file)", faults->count - 1);
    return fw_warn(messages, message->str, error);
}

void fw_faults_clear(fw_faults *faults)
{
    g_free(faults->first);
}
