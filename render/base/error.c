#include "base/error.h"

#include "base/printable.h"

struct fw_error {
    fw_error_code code;
    char *message;
};

bool fw_fail(fw_error **error, fw_error_code code, const char *format, ...)
{
    if (!error || *error)
        return false;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    *error = g_new(fw_error, 1);
    **error = (fw_error){code, fw_printable(message)};
    return false;
}

void fw_error_add_item(fw_error **error, const char *item)
{
    if (!error || !*error)
        return;
    g_autofree char *message = (*error)->message;
    g_autofree char *shown = fw_printable(item);
    (*error)->message = g_strconcat(message, "\n    ", shown, NULL);
}

bool fw_error_forward(const fw_error *cause, fw_error **error)
{
    if (cause && error && !*error) {
        *error = g_new(fw_error, 1);
        **error = (fw_error){cause->code, g_strdup(cause->message)};
    }
    return !cause;
}

fw_error_code fw_error_get_code(const fw_error *error)
{
    return error->code;
}

const char *fw_error_get_message(const fw_error *error)
{
    return error->message;
}

void fw_error_free(fw_error *error)
{
    if (!error)
        return;
    g_free(error->message);
    g_free(error);
}
