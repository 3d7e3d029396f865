#include "words.h"

#include "classic.h"
#include "options.h"

#include <getopt.h>
#include <string.h>

enum {
    OPERAND = 1, /* what getopt_long() returns for one, and then for a long option */
    LONG_OPTION,
};

/* The options in getopt_long()'s terms. */
typedef struct grammar {
    GArray *options;
    GString *letters;
    struct option *names;
} grammar;

static grammar make_grammar(void)
{
    /* "-" keeps the words in order, and ":" leaves the messages to us. */
    grammar g = {.options = options_list(NULL), .letters = g_string_new("-:")};
    g.names = g_new0(struct option, g.options->len + 1);
    for (unsigned i = 0; i < g.options->len; i++) {
        const cli_option *option = &g_array_index(g.options, cli_option, i);
        /* A flag may be given as --strict=false. */
        int has_value = option->argument ? required_argument : optional_argument;
        g.names[i] = (struct option){option->name, has_value, NULL, LONG_OPTION};
        if (option->letter)
            g_string_append_printf(g.letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    return g;
}

static void grammar_clear(grammar *g)
{
    g_array_unref(g->options);
    g_string_free(g->letters, TRUE);
    g_free(g->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(grammar, grammar_clear)

static exit_status refuse(const GArray *options, const char *word)
{
    g_autofree char *name = option_name_in(word);
    const char *nearest = options_nearest(options, name);
    int size = (int)strcspn(word, "=");
    if (nearest)
        return complain(EXIT_USAGE, "there is no option %.*s; did you mean --%s?", size, word,
                        nearest);
    return complain(EXIT_USAGE, "there is no option %.*s; see `flamewright --help`", size, word);
}

/* Left to itself, getopt_long() would take any prefix of a name, and "-order" for "-o rder". */
static exit_status prepare(char **word, const GArray *options)
{
    if (**word != '-' || g_str_equal(*word, "-") || g_str_equal(*word, "--"))
        return EXIT_DONE;
    exit_status status = classic_respell(word, options);
    if (status != EXIT_DONE)
        return status;
    g_autofree char *name = option_name_in(*word);
    bool is_mistake = g_str_has_prefix(*word, "--")
                          ? !options_find(options, name)
                          : strlen(name) > 2 && options_nearest(options, name);
    return is_mistake ? refuse(options, *word) : EXIT_DONE;
}

static void add_operand(sorted_words *words, const char *text, bool follows_dashes)
{
    operand added = {g_strdup(text), words->settings->len, follows_dashes};
    g_array_append_val(words->operands, added);
}

static void clear_operand(gpointer item)
{
    g_free(((operand *)item)->text);
}

/* Takes the words up to the end, or up to "--". */
static exit_status scan(sorted_words *words, char **argv)
{
    g_auto(grammar) g = make_grammar();
    for (int argc = (int)g_strv_length(argv); optind < argc;) {
        char **word = &argv[optind];
        exit_status status = prepare(word, g.options);
        if (status != EXIT_DONE)
            return status;

        int index = 0;
        int found = getopt_long(argc, argv, g.letters->str, g.names, &index);
        if (found == -1)
            break;
        if (found == '?')
            return refuse(g.options, *word);
        if (found == ':')
            return complain(EXIT_USAGE, "%s needs a value; see `flamewright --help`", *word);
        if (found == OPERAND)
            add_operand(words, optarg, false);
        else if (found == LONG_OPTION)
            settings_add(words->settings, g.names[index].name, optarg, NULL);
        else
            settings_add(words->settings, options_find_letter(g.options, (char)found)->name, optarg,
                         NULL);
    }
    return EXIT_DONE;
}

exit_status words_sort(sorted_words *words, char **argv)
{
    *words = (sorted_words){settings_new(), g_array_new(FALSE, FALSE, sizeof(operand))};
    g_array_set_clear_func(words->operands, clear_operand);
    g_auto(GStrv) respelled = g_strdupv(argv);
    exit_status status = scan(words, respelled);
    for (unsigned i = (unsigned)optind, end = g_strv_length(respelled); i < end; i++)
        add_operand(words, respelled[i], true);
    return status;
}

void words_clear(sorted_words *words)
{
    g_array_unref(words->settings);
    g_array_unref(words->operands);
}
