#include "sides.h"

#include "input_folders.h"
#include "inputs.h"

enum {
    MOST_RUNS = 100 /* that fw_profile_diff_runs() takes for a side */
};

/* `to` is empty. */
static void move_all(char ***from, char ***to)
{
    char **empty = *to;
    *to = *from;
    *from = empty;
}

static exit_status check_options(const arguments *given)
{
    if (*given->baseline && *given->before)
        return complain(EXIT_USAGE, "give --baseline or --before, but not both");
    if (given->command->publish && *given->after && !*given->baseline && !*given->before)
        return complain(EXIT_USAGE, "--after has nothing to be compared with; add --before");
    if ((*given->before || *given->baseline) && *given->after && *given->inputs)
        return complain(EXIT_USAGE,
                        "%s is on neither side; give --before or --after in front of it",
                        *given->inputs);
    return EXIT_DONE;
}

static exit_status check_stdin(const arguments *given)
{
    g_auto(GStrv) inputs = arguments_all_inputs(given);
    unsigned count = 0;
    for (char **path = inputs; *path; path++)
        count += g_str_equal(*path, "-");
    return count > 1 ? complain(EXIT_USAGE, "standard input can be read only once; name a FILE")
                     : EXIT_DONE;
}

static bool has_folder_or_archive(char *const *paths)
{
    for (; *paths; paths++) {
        fw_content content = FW_CONTENT_OTHER;
        fw_content_of_file(*paths, NULL, &content, NULL); /* a failure will show in reading it */
        if (content == FW_CONTENT_ARCHIVE || input_folder_is_at(*paths))
            return true;
    }
    return false;
}

/*
 * Files that are named one for one may be the parts of one run, such as a server and its worker.
 * Taken for runs, their differences would pass for noise and hide a regression. Sums are right for
 * parts and for runs alike, but only if the counts are equal.
 */
static void choose_sums_or_runs(arguments *given)
{
    unsigned before = g_strv_length(given->baseline);
    unsigned after = g_strv_length(given->inputs);
    if (before == 0 || after == 0 || MAX(before, after) == 1 ||
        has_folder_or_archive(given->baseline) || has_folder_or_archive(given->inputs))
        return;
    given->adds_sides = before == after;
    if (given->adds_sides)
        remark("the %u files of each side are added together; if they are separate runs, give "
               "--before and --after, or two folders, for a surer verdict",
               before);
    else
        remark("the sides have %u and %u files, so each file is taken for a run, and their means "
               "are compared",
               before, after);
}

/* FILEs are the side that no option has named, or else BEFORE and AFTER. */
static exit_status place_inputs(arguments *given)
{
    if (*given->before || *given->after) {
        if (*given->inputs)
            move_all(&given->inputs, *given->before ? &given->after : &given->before);
        return EXIT_DONE;
    }
    unsigned files = g_strv_length(given->inputs);
    if (given->command->publish || files == 1)
        return EXIT_DONE;
    if (files > 2)
        return complain(EXIT_USAGE,
                        "`%s` takes BEFORE and AFTER; for several runs, give two folders, or "
                        "--before or --after in front of each side's files",
                        given->command->name);
    paths_add(&given->after, given->inputs[1]);
    g_clear_pointer(&given->inputs[1], g_free);
    move_all(&given->inputs, &given->before);
    return EXIT_DONE;
}

static exit_status check_run_count(unsigned count, const char *side)
{
    if (count <= MOST_RUNS)
        return EXIT_DONE;
    return complain(EXIT_USAGE,
                    "the %s side is past the limit of %d runs; give fewer, or add some together "
                    "with `flamewright convert`",
                    side, MOST_RUNS);
}

exit_status sides_settle(arguments *given)
{
    exit_status status = check_options(given);
    if (status == EXIT_DONE)
        status = check_stdin(given);
    if (status != EXIT_DONE)
        return status;

    choose_sums_or_runs(given);
    if (*given->baseline)
        move_all(&given->baseline, &given->before);
    status = place_inputs(given);
    if (status == EXIT_DONE)
        status = input_folders_expand(given);
    if (status != EXIT_DONE || given->adds_sides)
        return status;

    /* A file is one run at least, so too many are refused before any is read. */
    status = check_run_count(g_strv_length(given->before), "earlier");
    return status == EXIT_DONE ? check_run_count(g_strv_length(given->after), "later") : status;
}

static exit_status read_sums(GPtrArray *const sides[2], const arguments *given)
{
    exit_status status = inputs_read_sum(sides[0], given->before, given);
    return status == EXIT_DONE ? inputs_read_sum(sides[1], given->after, given) : status;
}

/* One queue for both, since a side is often a single file. */
static exit_status read_runs(GPtrArray *const sides[2], const arguments *given)
{
    g_auto(GStrv) paths = g_strdupv(given->before);
    for (char **path = given->after; *path; path++)
        paths_add(&paths, *path);
    const unsigned ends[] = {g_strv_length(given->before), g_strv_length(paths)};
    g_autoptr(read_queue) queue = inputs_queue_runs(paths, given);
    exit_status status = EXIT_DONE;
    for (unsigned i = 0; paths[i] && status == EXIT_DONE; i++) {
        bool side = i >= ends[0];
        status = read_queue_take(queue, i, sides[side]);
        if (status == EXIT_DONE) /* an archive may have given many */
            status =
                check_run_count(sides[side]->len + ends[side] - i - 1, side ? "later" : "earlier");
    }
    return status;
}

fw_profile *sides_read_diff(const arguments *given, GPtrArray **after, exit_status *status)
{
    g_autoptr(GPtrArray) earlier = inputs_new_runs();
    g_autoptr(GPtrArray) later = inputs_new_runs();
    *status = (given->adds_sides ? read_sums : read_runs)((GPtrArray *[]){earlier, later}, given);
    if (*status != EXIT_DONE)
        return NULL;

    fw_error *error = NULL;
    fw_profile *diff =
        fw_profile_diff_runs((const fw_profile **)earlier->pdata, earlier->len,
                             (const fw_profile **)later->pdata, later->len, given->options, &error);
    if (!diff)
        *status = complain_of(error);
    else if (after)
        *after = g_steal_pointer(&later);
    return diff;
}
