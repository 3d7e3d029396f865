#include "sides.h"

#include "inputs.h"

/* `at` is the last of the inputs. */
static void move_input(arguments *given, unsigned at, char ***side)
{
    paths_add(side, given->inputs[at]);
    g_clear_pointer(&given->inputs[at], g_free);
}

exit_status sides_settle(arguments *given)
{
    unsigned files = g_strv_length(given->inputs);
    bool has_before = *given->before != NULL;
    bool has_after = *given->after != NULL;
    if (!has_before && !has_after && files < 2)
        return EXIT_DONE;

    if (!has_before && !has_after && files == 2) {
        move_input(given, 1, &given->after);
        move_input(given, 0, &given->before);
    } else if (has_before != has_after && files == 1) {
        move_input(given, 0, has_before ? &given->after : &given->before);
    } else if (!has_before || !has_after || files > 0) {
        return complain(EXIT_USAGE,
                        "`%s` takes BEFORE and AFTER; for several runs, give --before or --after "
                        "in front of each file",
                        given->command->name);
    }
    return EXIT_DONE;
}

static void free_profile(gpointer profile)
{
    fw_profile_free(profile);
}

GPtrArray *sides_read_sum(char *const *paths, const fw_options *options, exit_status *status)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func(free_profile);
    g_ptr_array_add(runs, fw_profile_new());
    if (*status == EXIT_DONE)
        *status = inputs_read(g_ptr_array_index(runs, 0), paths, options);
    return runs;
}

GPtrArray *sides_read_runs(char *const *paths, const fw_options *options, exit_status *status)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func(free_profile);
    for (; *paths && *status == EXIT_DONE; paths++) {
        fw_profile *run = fw_profile_new();
        g_ptr_array_add(runs, run);
        *status = inputs_read(run, (char *[]){*paths, NULL}, options);
    }
    return runs;
}

fw_profile *sides_diff(const GPtrArray *before, const GPtrArray *after, const fw_options *options,
                       exit_status *status)
{
    fw_error *error = NULL;
    fw_profile *diff =
        fw_profile_diff_runs((const fw_profile **)before->pdata, before->len,
                             (const fw_profile **)after->pdata, after->len, options, &error);
    if (!diff)
        *status = complain_of(error);
    return diff;
}
