#include "base/messages.h"

#include "base/error.h"

static void tell(const fw_messages *messages, fw_message_level level, const char *text)
{
    g_autofree char *printable = fw_printable(text);
    if (messages->callback)
        messages->callback(messages->closure, level, printable);
}

void fw_note(const fw_messages *messages, const char *text)
{
    tell(messages, FW_MESSAGE_NOTE, text);
}

bool fw_warn(const fw_messages *messages, const char *text, fw_error **error)
{
    if (messages->is_strict)
        return fw_fail(error, FW_ERROR_INPUT, "%s (an error because of --strict)", text);
    tell(messages, FW_MESSAGE_WARNING, text);
    return true;
}
