/* Keeps secrets and home folders out of an output. See base/redact.h. */
#pragma once

#include "transform/edit.h"
#include "transform/settings.h"

/* Redacts each frame's name and file, and each thread's name, as far as the options call for. */
void fw_redact_frames(fw_edit *edit, const fw_select_settings *settings);

/* The same for any other text, in place. Returns `text`. */
char *fw_redact(char *text, const fw_select_settings *settings);
