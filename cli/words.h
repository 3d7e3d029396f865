/* The words of the command line, sorted into options and the rest. */
#pragma once

#include "settings.h"

/* A word that is no option: a command or a file. */
typedef struct operand {
    char *text;
    unsigned settings_in_front; /* how many options came earlier */
    bool follows_dashes;        /* it is after "--", and so names no command */
} operand;

typedef struct sorted_words {
    GArray *settings;
    GArray *operands;
} sorted_words;

static inline const operand *words_operand(const sorted_words *words, unsigned index)
{
    return &g_array_index(words->operands, operand, index);
}

/* Fills `words`, which must be cleared whatever the result. */
exit_status words_sort(sorted_words *words, char **argv);
void words_clear(sorted_words *words);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sorted_words, words_clear)
