#include "read/formats/folded/columns.h"

#include "read/formats/folded/line.h"

/* What the lines show if both their numbers are taken for counts. */
typedef struct evidence {
    GHashTable *stacks, *callers; /* sets of text */
    size_t lines;
    bool repeats_stack;
    bool shows_two;   /* something that a file of one count would not have */
    bool has_phrases; /* a leaf of several words, which a number may well go on */
} evidence;

static void weigh(evidence *seen, fw_slice stack, double after)
{
    fw_slice last = fw_slice_after_last(stack, ';');
    fw_slice leaf = fw_slice_trim(last);
    seen->lines++;
    seen->repeats_stack |= !g_hash_table_add(seen->stacks, g_strndup(stack.data, stack.size));
    if (last.size < stack.size)
        g_hash_table_add(seen->callers, g_strndup(stack.data, stack.size - last.size - 1));

    /* Profilers list no stack without weight, and no name goes on after "_[k]", ")" or ";". */
    seen->shows_two |=
        after == 0 || leaf.size == 0 || fw_slice_ends(leaf, "]") || fw_slice_ends(leaf, ")");
    seen->has_phrases |= fw_slice_find(leaf, " ") != NULL;
}

static gboolean is_in(gpointer stack, G_GNUC_UNUSED gpointer value, gpointer set)
{
    return g_hash_table_contains(set, stack);
}

fw_folded_columns fw_folded_columns_of(fw_slice text)
{
    g_autoptr(GHashTable) stacks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) callers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    evidence seen = {.stacks = stacks, .callers = callers};
    const char *last_line = fw_slice_after_last(text, '\n').data;
    bool may_be_cut = false;
    for (fw_slice line; fw_slice_next_line(&text, &line);) {
        double before = 0;
        double after = 0;
        if (fw_folded_is_comment(line) || !fw_folded_take_count(&line, &after) || line.size == 0)
            continue;
        if (fw_folded_take_count(&line, &before) && line.size > 0)
            weigh(&seen, fw_slice_trim(line), after);
        else if (line.data == last_line && seen.lines >= 2 && g_hash_table_size(callers) > 0)
            may_be_cut = true; /* between its counts, as it has no newline */
        else
            return (fw_folded_columns){0};
    }

    /* "main 3 4" above "main;f 1 2" shows that the function is "main", and not "main 3". */
    seen.shows_two |= g_hash_table_find(stacks, is_in, callers) != NULL;
    if (seen.lines == 0 || (may_be_cut && seen.has_phrases && !seen.shows_two))
        return (fw_folded_columns){0};
    /* The tools that write two counts give each stack one line. */
    return (fw_folded_columns){
        .are_two = !seen.repeats_stack,
        .is_doubtful = seen.repeats_stack == seen.shows_two,
        .look_two = true,
    };
}
