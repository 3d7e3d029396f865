#include "read/folded/line.h"

bool fw_folded_take_count(fw_slice *line, double *count)
{
    size_t start = line->size;
    while (start > 0 &&
           (g_ascii_isxdigit(line->data[start - 1]) || strchr(".+-", line->data[start - 1])))
        start--;
    if (start == 0 || !g_ascii_isspace(line->data[start - 1]) ||
        !fw_slice_to_number(fw_slice_from(*line, start), count))
        return false;
    *line = fw_slice_trim_end(fw_slice_head(*line, start));
    return true;
}

static bool is_hard_separator(fw_slice text, size_t at)
{
    return text.data[at] == ';' && (at + 1 == text.size || text.data[at + 1] != ' ');
}

/* Whether the innermost open "[" is closed before the frame has to end. */
static bool closes_bracket(fw_slice rest)
{
    enum {
        LONGEST_ARRAY_LENGTH = 256 /* a bound keeps a hostile line from taking quadratic time */
    };
    size_t depth = 1;
    for (size_t at = 0; at < MIN(rest.size, LONGEST_ARRAY_LENGTH); at++) {
        if (is_hard_separator(rest, at))
            return false;
        depth += rest.data[at] == '[';
        if (rest.data[at] == ']' && --depth == 0)
            return true;
    }
    return false;
}

size_t fw_folded_bracketed_frame_size(fw_slice stack)
{
    size_t open = 0;
    for (size_t at = 0; at < stack.size; at++) {
        char c = stack.data[at];
        if (c == '[')
            open++;
        else if (c == ']' && open > 0)
            open--;
        else if (c == ';' && (open == 0 || !closes_bracket(fw_slice_from(stack, at))))
            return at;
    }
    return stack.size;
}

/* "Exported on 25 Dec" and "Total samples:" end in a number too, but are nobody's function. */
static bool reads_as_prose(fw_slice stack)
{
    size_t words = 0;
    for (fw_slice rest = stack; fw_slice_next_word(&rest).size > 0;)
        words++;
    bool is_code = fw_slice_find(stack, "::") || fw_slice_find(stack, "(") ||
                   fw_slice_starts(stack, "[") || fw_slice_starts(stack, "<");
    return fw_slice_ends(stack, ":") || (words >= 3 && !is_code && !g_ascii_islower(stack.data[0]));
}

static bool has_callees(fw_slice text, fw_slice stack)
{
    g_autofree char *prefix = g_strdup_printf("%.*s;", (int)stack.size, stack.data);
    return fw_slice_find(text, prefix) != NULL;
}

typedef struct tally {
    fw_slice text;
    size_t lines;
    size_t banner; /* the last line above the first stack */
    size_t above;  /* lines above the first stack, and of those, how many have a count */
    size_t above_counted;
    size_t good, bad, with_two_counts;
    bool has_callers; /* some good line holds a ";" */
} tally;

static void count_line(tally *seen, fw_slice line)
{
    double count = 0;
    bool is_counted = fw_folded_take_count(&line, &count) && line.size > 0;
    bool has_callers = is_counted && memchr(line.data, ';', line.size);

    if (seen->good == 0 && !has_callers &&
        (!is_counted || (reads_as_prose(line) && !has_callees(seen->text, line)))) {
        seen->banner = seen->lines;
        seen->above++;
        seen->above_counted += is_counted;
    } else if (is_counted) {
        seen->good++;
        seen->has_callers |= has_callers;
        seen->with_two_counts += fw_folded_take_count(&line, &count) && line.size > 0;
    } else {
        seen->bad++;
    }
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
            count_line(&seen, line);
    }

    /* Only real stacks vouch for a banner. Without them, every line counts for or against. */
    size_t counted = seen.good + seen.above_counted;
    size_t all = seen.good + seen.bad + seen.above;
    bool is_folded = seen.has_callers ? seen.good >= seen.bad : 2 * counted > all;
    bool is_sure = head.is_all || all >= ENOUGH_LINES || (is_folded && head.bytes.size >> 20);
    return (fw_folded_survey){
        .verdict = !is_sure    ? FW_NEED_MORE
                   : is_folded ? FW_YES
                               : FW_NO,
        .has_two_counts = seen.good > 0 && seen.with_two_counts == seen.good,
        .banner = seen.has_callers ? seen.banner : 0,
    };
}
