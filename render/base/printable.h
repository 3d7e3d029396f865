/* Users' text, made fit to show: on a terminal, in a label or inside XML. */
#pragma once

#include "base/slice.h"

#include "flamewright.h" /* fw_printable() is public */

/* As fw_printable(), but it frees `text`, or returns it if that needs no change. */
char *fw_printable_take(char *text);

/* The start of some input, printable and with URLs redacted, for a message. The caller frees it. */
char *fw_excerpt(fw_slice text);
