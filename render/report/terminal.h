/* Printable text in a terminal's cells, of which a CJK character takes two and an accent none. */
#pragma once

#include <stddef.h>

size_t fw_terminal_width(const char *text);

/* Each returns a copy of at most `width` cells, which the caller frees. */
char *fw_terminal_cut_end(const char *text, size_t width);
char *fw_terminal_cut_start(const char *text, size_t width);
/* The longest form of a function's name that fits; else the shortest, cut. */
char *fw_terminal_shorten(const char *name, size_t width);

/* A bar of `width` cells that is filled to `share`, in eighths. The caller frees it. */
char *fw_terminal_bar(double share, size_t width);
