/* A user's PATTERN: an unanchored regular expression, and the lists of them that options hold. */
#pragma once

#include "flamewright.h"

#include <glib.h>

typedef struct fw_pattern {
    GRegex *regex;
    GRegex *redacted; /* if it names a home folder: the same with "~", for names in a picture */
    char *text;       /* what goes with it: a name, a key or a replacement. May be NULL */
    struct fw_pattern *next; /* in its option's list */
} fw_pattern;

/* Fails with FW_ERROR_USAGE, naming `--option`. */
fw_pattern *fw_pattern_new(const char *option, const char *expression, fw_error **error);
/* These two take the rest of its list too. */
fw_pattern *fw_pattern_copy(const fw_pattern *pattern);
void fw_pattern_free(fw_pattern *pattern);

/*
 * Whether `pattern` occurs in `text`. One that backtracks past the engine's limit stores an error.
 * Once `*error` is set nothing more is tried, so a loop needs to check only at its end.
 */
bool fw_pattern_matches(const fw_pattern *pattern, const char *text, fw_error **error);

/* `text` with each match replaced by the pattern's own, or NULL for no match. Errors as above. */
char *fw_pattern_replace(const fw_pattern *pattern, const char *text, fw_error **error);

/* "parse, write": the expressions of a list. The caller frees it. */
char *fw_pattern_list(const fw_pattern *first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_pattern, fw_pattern_free)
