/* Folded text has no mark, so it is told from logs and tables by the look of its first lines. */
#include "read/formats/folded/survey.h"
#include "read/formats/folded/heading.h"
#include "read/formats/folded/line.h"

static bool has_callees(fw_slice text, fw_slice stack)
{
    g_autofree char *prefix = g_strdup_printf("%.*s;", (int)stack.size, stack.data);
    return fw_slice_find(text, prefix) != NULL;
}

/* "12", "+4", "3.5%", "2026-12-25" or "*": a word without letters. */
static bool is_figure(fw_slice word)
{
    for (size_t i = 0; i < word.size; i++)
        if (g_ascii_isalpha(word.data[i]) || word.data[i] & 0x80 || strchr("_?$", word.data[i]))
            return false;
    return word.size > 0;
}

/* Whether `text` holds a time of day, as in "10:04:59", with words after it. */
static bool is_logged(fw_slice text)
{
    for (size_t i = 2; i + 3 < text.size; i++) {
        const char *at = text.data + i;
        if (at[0] != ':' || at[3] != ':' || !fw_slice_is_digits((fw_slice){at - 2, 2}) ||
            !fw_slice_is_digits((fw_slice){at + 1, 2}))
            continue;
        fw_slice rest = fw_slice_from(text, i);
        fw_slice_next_word(&rest);
        return rest.size > 0;
    }
    return false;
}

/* What a line that ends in a number looks like. */
typedef enum likeness {
    FOREIGN, /* a row of a table or a log */
    PHRASE,  /* a sentence, or a thread's name: only the company it keeps can tell */
    NAME,
    STACK,
    LIKENESSES,
} likeness;

/* A word that starts as a number, a date or a time does, and has no letters. */
static bool is_numeric(fw_slice word)
{
    return is_figure(word) && g_ascii_isdigit(word.data[0]);
}

static likeness judge_word(fw_slice word)
{
    if (fw_slice_find(word, "operator"))
        return NAME;
    if (word.size > 1 && strchr(",=|", word.data[word.size - 1]) && !is_figure(word))
        return FOREIGN;
    bool is_code = fw_slice_find(word, "::") || fw_slice_find(word, "(") ||
                   fw_slice_find(word, "<") || fw_slice_ends(word, "]");
    bool is_row = is_numeric(word) || (fw_slice_find(word, ",") && !is_code);
    return is_row || fw_slice_ends(word, ":") ? PHRASE : NAME;
}

static likeness judge_name(fw_slice name)
{
    size_t words = 0;
    size_t figures = 0;
    for (fw_slice rest = name, word; (word = fw_slice_next_word(&rest)).size > 0; words++)
        figures += is_figure(word);
    if (words == 1)
        return judge_word(name);
    bool is_formula = fw_slice_starts(name, "=") || fw_slice_find(name, " + ");
    if ((figures == words && !is_formula) || fw_slice_find(name, "  ") ||
        fw_slice_find(name, "\t") ||
        (strchr(",=|", name.data[name.size - 1]) && !fw_slice_find(name, "operator")))
        return FOREIGN;

    bool is_code = fw_slice_find(name, "::") || fw_slice_find(name, "(") ||
                   fw_slice_find(name, "<") || fw_slice_ends(name, "]");
    bool is_phrase = words >= 3 || figures > 0 || fw_slice_find(name, ",") ||
                     fw_slice_find(name, "=") || fw_slice_find(name, ": ");
    return fw_slice_ends(name, ":") || (is_phrase && !is_code) ? PHRASE : NAME;
}

/* `stack` has lost its count, and the one before that if there are two. */
static likeness judge(fw_slice stack)
{
    stack = fw_slice_trim(stack);
    fw_slice root = fw_slice_head(stack, fw_folded_frame_size(stack));
    if (is_logged(root))
        return FOREIGN;
    /* Sentences have semicolons too, but with a blank after them. */
    for (size_t at = root.size; at + 1 < stack.size; at++)
        if (fw_folded_is_hard_separator(stack, at))
            return STACK;
    if (fw_slice_ends(stack, ";"))
        return root.size + 1 < stack.size ? FOREIGN : STACK;
    return judge_name(fw_slice_trim_end(root));
}

typedef struct tally {
    fw_slice text;
    size_t lines;
    size_t banner;   /* the last line above the first stack */
    size_t above;    /* how many lines are there */
    size_t doubtful; /* the last of them that has a count, and that the next line follows closely */
    size_t good, bad;
    bool has_callers;        /* some good line holds a ";" */
    bool has_label;          /* some line reads as "Error: words" */
    size_t like[LIKENESSES]; /* of all lines that have a count */
} tally;

/* Whether `rest` starts with a blank line, or with one such as "=====" that has no count. */
static bool is_set_apart(fw_slice rest)
{
    fw_slice next;
    double count = 0;
    return fw_slice_next_line(&rest, &next) && !fw_folded_take_count(&next, &count);
}

static bool is_underlined(fw_slice rest)
{
    return is_set_apart(rest) && (fw_slice_starts(rest, "===") || fw_slice_starts(rest, "---"));
}

/* Whether a line with a count and no callers, above which there is no stack, is a heading. */
static bool is_heading(tally *seen, fw_slice name, fw_slice rest)
{
    bool is_prose = fw_folded_is_prose(name);
    bool is_title = fw_folded_is_title(name);
    if ((!is_prose && !is_title && !is_underlined(rest)) || has_callees(seen->text, name))
        return false;
    if (!is_set_apart(rest))
        seen->doubtful = seen->lines;
    return is_prose || is_set_apart(rest);
}

/* `rest` is the text after the line. */
static void count_line(tally *seen, fw_slice line, fw_slice rest)
{
    double count = 0;
    bool is_counted = fw_folded_take_count(&line, &count) && line.size > 0;
    bool has_callers = is_counted && memchr(line.data, ';', line.size);

    fw_slice stack = line;
    bool has_two_counts = is_counted && fw_folded_take_count(&stack, &count) && stack.size > 0;
    if (is_counted)
        seen->like[judge(has_two_counts ? stack : line)]++;
    seen->has_label |= fw_slice_ends(line, ":") || fw_slice_find(line, ": ");

    if (seen->good == 0 && !has_callers && (!is_counted || is_heading(seen, line, rest))) {
        seen->banner = seen->lines;
        seen->above++;
    } else if (is_counted) {
        seen->good++;
        seen->has_callers |= has_callers;
    } else {
        seen->bad++;
    }
}

/* Only real stacks vouch for a banner and for phrases. Else each line is for or against. */
static bool looks_folded(const tally *seen)
{
    enum {
        LINES_PER_STACK = 20 /* that one can vouch for */
    };
    size_t all = seen->above + seen->good + seen->bad;
    size_t plain = seen->like[STACK] + seen->like[NAME];
    if (all == 1) /* no log and no table */
        return plain == 1 || (seen->like[PHRASE] == 1 && !seen->has_label);
    if (seen->like[STACK] * LINES_PER_STACK < all - plain || seen->like[STACK] == 0)
        return 2 * plain > all;
    return plain + seen->like[PHRASE] >= seen->bad + seen->like[FOREIGN];
}

static fw_slice after_lines(fw_slice text, size_t count)
{
    for (fw_slice line; count > 0 && fw_slice_next_line(&text, &line);)
        count--;
    return text;
}

fw_folded_survey fw_folded_survey_of(fw_head head)
{
    enum {
        ENOUGH_LINES = 20
    };
    fw_slice text = fw_head_lines(head);
    tally seen = {.text = text};
    for (fw_slice line; fw_slice_next_line(&text, &line);) {
        seen.lines++;
        if (!fw_folded_is_comment(line))
            count_line(&seen, line, text);
    }

    size_t all = seen.good + seen.bad + seen.above;
    bool is_folded = looks_folded(&seen);
    bool is_sure = head.is_all || all >= ENOUGH_LINES || (is_folded && head.bytes.size >> 20);

    /* In a flat list, a line of words may be a name like the others, unless it is set apart. */
    size_t banner = seen.has_callers || (seen.good > 0 && !seen.doubtful) ? seen.banner : 0;
    return (fw_folded_survey){
        .verdict = !is_sure    ? FW_NEED_MORE
                   : is_folded ? FW_YES
                               : FW_NO,
        .columns = fw_folded_columns_of(after_lines(seen.text, seen.banner)),
        .banner = banner,
        .doubtful = seen.doubtful > banner && all > 1 ? seen.doubtful : 0,
    };
}
