/* A user's PATTERN: an unanchored regular expression. */
#pragma once

#include "flamewright.h"

#include <glib.h>

/* Fails with FW_ERROR_USAGE, naming `--option`. */
GRegex *fw_pattern_new(const char *option, const char *pattern, fw_error **error);

/*
 * Whether `pattern` occurs in `text`. A pattern that backtracks past the engine's limit stores an
 * error; once `*error` is set, nothing more is tried, so a loop needs to check only at its end.
 */
bool fw_pattern_matches(const GRegex *pattern, const char *text, fw_error **error);
