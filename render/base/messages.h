/* Where notes and warnings go. A zeroed one drops them. */
#pragma once

#include "flamewright.h"

typedef struct fw_messages {
    fw_message_fn *callback;
    void *closure;
    bool is_strict; /* a warning is a failure */
} fw_messages;

/* Both make the message printable first. */
void fw_note(const fw_messages *messages, const char *text);
bool fw_warn(const fw_messages *messages, const char *text, fw_error **error);
