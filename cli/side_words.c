#include "side_words.h"

/* The list that a setting of that name adds to, or NULL if it names no side. */
static char ***side_named(arguments *parsed, const char *name)
{
    if (g_str_equal(name, "before"))
        return &parsed->before;
    if (g_str_equal(name, "after"))
        return &parsed->after;
    return g_str_equal(name, "baseline") ? &parsed->baseline : NULL;
}

static const setting *setting_at(const sorted_words *words, unsigned index)
{
    return &g_array_index(words->settings, setting, index);
}

/* The last --before or --after in front of the operand, or NULL if --baseline or none is. */
static const setting *side_in_front(arguments *parsed, const sorted_words *words,
                                    const operand *file)
{
    for (unsigned i = file->settings_in_front; i-- > 0;) {
        char ***side = side_named(parsed, setting_at(words, i)->name);
        if (side)
            return side == &parsed->baseline ? NULL : setting_at(words, i);
    }
    return NULL;
}

/* A glob leaves its files right after the option, with no other word between. */
static bool may_be_of_baseline_glob(const sorted_words *words, const operand *file)
{
    return !file->follows_dashes && file->settings_in_front > 0 &&
           g_str_equal(setting_at(words, file->settings_in_front - 1)->name, "baseline");
}

/* `--baseline old new` is plain, but `--baseline old* new` and `new --baseline old*` are not. */
static exit_status refuse_baseline_glob(const arguments *parsed, const sorted_words *words)
{
    const char *first = NULL;
    unsigned count = 0;
    for (unsigned i = 0; i < words->operands->len; i++)
        if (may_be_of_baseline_glob(words, words_operand(words, i)) && count++ == 0)
            first = words_operand(words, i)->text;

    bool is_later_side = !*parsed->after && count == words->operands->len &&
                         count <= g_strv_length(parsed->baseline);
    if (count == 0 || is_later_side)
        return EXIT_DONE;
    return complain(EXIT_USAGE,
                    "%s is ambiguous: it follows --baseline, which takes one file, and may be on "
                    "either side; give --baseline a folder, repeat it for each file, or write "
                    "--before FILE... --after FILE...",
                    first);
}

/* Whether the operands all follow one side's option, and nothing else is there for the other. */
static bool lacks_other_side(arguments *parsed, const sorted_words *words)
{
    bool has_both = (*parsed->before || *parsed->baseline) && *parsed->after;
    return !has_both && words->operands->len > 0 &&
           side_in_front(parsed, words, words_operand(words, 0));
}

/* `--before a b` compares a with b, and `--before a1 a2 -- b1 b2` two runs with two. */
static bool is_other_side(const sorted_words *words, const operand *file)
{
    return words->operands->len == 1 || file->follows_dashes;
}

/* Runs keep the order of the command line, in which they may have been recorded. */
static void join_side(arguments *parsed, const sorted_words *words, const setting *option,
                      const char *path)
{
    char ***side = side_named(parsed, option->name);
    unsigned later = 0;
    for (const setting *s = option + 1; s < setting_at(words, words->settings->len); s++)
        later += g_str_equal(s->name, option->name);
    paths_insert(side, g_strv_length(*side) - later, path);
}

exit_status side_words_place(arguments *parsed, const sorted_words *words)
{
    bool lacks_side = lacks_other_side(parsed, words);
    for (unsigned i = 0; i < words->operands->len; i++) {
        const operand *file = words_operand(words, i);
        const setting *option = side_in_front(parsed, words, file);
        if (option && !(lacks_side && is_other_side(words, file)))
            join_side(parsed, words, option, file->text);
        else
            paths_add(&parsed->inputs, file->text);
    }
    if (lacks_side && !*parsed->inputs)
        return complain(EXIT_USAGE,
                        "all the files follow --%s, so there is nothing to compare them with; put "
                        "--%s in front of the other side's",
                        *parsed->after ? "after" : "before", *parsed->after ? "before" : "after");
    return refuse_baseline_glob(parsed, words);
}
