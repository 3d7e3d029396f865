/* What a mistyped name was probably meant to be. */
#pragma once

#include "flamewright.h" /* fw_nearest_name() is public */

/* "; did you mean 'NAME'?", to end a message with, or "". The caller frees it. */
char *fw_hint(const char *word, char *const *names);
