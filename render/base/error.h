/*
 * Errors. The rest of base/ is what every stage needs and what knows no profile: slices of text,
 * patterns, units, messages, sinks and files.
 */
#pragma once

#include "flamewright.h"

#include <glib.h>

/*
 * Stores a new error unless `error` is NULL or already holds one: the first cause is the one worth
 * telling. Returns false, so that `return fw_fail(...)` reads well. The message is made
 * printable, so it may quote users' text.
 */
G_GNUC_PRINTF(3, 4)
bool fw_fail(fw_error **error, fw_error_code code, const char *format, ...);

/* Adds an indented line to the message, as one item of a list. Does nothing without an error. */
void fw_error_add_item(fw_error **error, const char *item);

/* Passes on a copy of `cause`, if there is one. Returns true if there is none. */
bool fw_error_forward(const fw_error *cause, fw_error **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_error, fw_error_free)
