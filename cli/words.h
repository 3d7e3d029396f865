/* The words of the command line, sorted into options and the rest. */
#pragma once

#include "settings.h"

typedef struct sorted_words {
    GArray *settings;
    GPtrArray *operands; /* strings, and then NULL */
    unsigned bare_count; /* of those before any "--", which may name a command */
} sorted_words;

/* Fills `words`, which must be cleared whatever the result. */
exit_status words_sort(sorted_words *words, char **argv);
void words_clear(sorted_words *words);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sorted_words, words_clear)
