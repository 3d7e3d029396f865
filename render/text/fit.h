/* Making printable text fit a width. The caller frees the results. */
#pragma once

#include "text/ruler.h"

/*
 * The first of `forms` that fits in `room`; else the last, cut at a grapheme and ended with "…".
 * NULL if that would leave under four characters, since a stub such as "or…" says nothing.
 */
char *fw_fit_label(fw_ruler *ruler, char *const *forms, fw_face face, double room);

/* `text` as lines that fit, broken at spaces. Free with g_strfreev(). */
char **fw_fit_paragraph(fw_ruler *ruler, const char *text, fw_face face, double room);

/* The least room in which that cuts no word. */
double fw_widest_word(fw_ruler *ruler, const char *text, fw_face face);
