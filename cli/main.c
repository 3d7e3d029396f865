/* The flamewright command. It uses only the library's public header, like any other program. */
#include "arguments.h"
#include "heap.h"
#include "help.h"
#include "inputs.h"
#include "parser.h"
#include "sides.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Text that goes to a file or a pipe keeps names whole, unless COLUMNS says otherwise. */
static void fit_terminal(fw_options *options)
{
    const char *columns = g_getenv("COLUMNS");
    struct winsize window;
    if ((columns && fw_options_set(options, "columns", columns, NULL)) ||
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0)
        return;
    g_autofree char *width = g_strdup_printf("%d", window.ws_col);
    fw_options_set(options, "columns", width, NULL);
}

static fw_profile *read_profile(const arguments *given, exit_status *status)
{
    if (*given->before)
        return sides_read_diff(given, NULL, status);
    fw_profile *profile = fw_profile_new();
    *status = inputs_read(profile, given->inputs, given);
    return profile;
}

/* What the outputs need readers to keep. `outputs` is NULL for a folder, which has a page. */
static void plan_reading(const arguments *given, const cli_outputs *outputs)
{
    bool compares = outputs ? given->command->compares : *given->before != NULL;
    bool has_page = !outputs || outputs_have_format(outputs, FW_OUTPUT_HTML);
    if (given->command->view)
        fw_options_set(given->options, "view", given->command->view, NULL);
    if (has_page)
        fw_options_set(given->options, "keep-lines", NULL, NULL);
    /* The viewer of a diff has no chart. */
    if (has_page && !compares)
        fw_options_set(given->options, "timeline", NULL, NULL);
    if (outputs && outputs_have_format(outputs, FW_OUTPUT_PPROF))
        fw_options_set(given->options, "lossless", NULL, NULL);
    if (compares && !*given->before)
        fw_options_set(given->options, "expect-diff", NULL, NULL);
}

/* Each job takes its own memory, so there are few, and under a limit only one. */
static void choose_jobs(arguments *given)
{
    enum {
        MOST_BY_DEFAULT = 4
    };
    if (given->jobs > 0)
        return;
    given->jobs = heap_is_limited() ? 1 : MIN(g_get_num_processors(), MOST_BY_DEFAULT);
    g_autofree char *count = g_strdup_printf("%u", given->jobs);
    fw_options_set(given->options, "jobs", count, NULL);
}

static exit_status run(arguments *given)
{
    const cli_command *command = given->command;
    choose_jobs(given);
    messages_attach(given->options, given->quiet);
    exit_status status = command->compares ? sides_settle(given) : EXIT_DONE;
    if (status != EXIT_DONE)
        return status;
    if (command->publish) {
        plan_reading(given, NULL);
        return command->publish(given);
    }

    g_auto(GStrv) inputs = arguments_all_inputs(given);
    g_autoptr(cli_outputs) outputs = outputs_new();
    status = outputs_plan(outputs, command->formats, given->outputs, given->format, inputs);
    if (status != EXIT_DONE)
        return status;
    if (!given->sets_columns && outputs_are_stdout(outputs))
        fit_terminal(given->options);
    if (command->read_and_run)
        return command->read_and_run(given, outputs);
    plan_reading(given, outputs);

    heap_favour_speed(inputs);
    fw_profile *profile = read_profile(given, &status);
    if (status == EXIT_DONE)
        status = command->run(command, profile, given->options, outputs);
    fw_profile_free(profile);
    return status;
}

/*
 * The number of a closed stream would go to the next file opened, and the output with it. What
 * takes its place is open the wrong way round, so that using it still fails.
 */
static void reserve_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static exit_status forgive_doubt(exit_status status, const arguments *given)
{
    return status == EXIT_INCONCLUSIVE && !given->fails_inconclusive ? EXIT_DONE : status;
}

int main(int argc, char **argv)
{
    reserve_closed_streams();
    messages_catch_lack_of_memory();
    signal(SIGXFSZ, SIG_IGN); /* past `ulimit -f`, a write should fail with a message */

    g_auto(arguments) given;
    exit_status status = arguments_parse(&given, argv);
    if (status != EXIT_DONE)
        return (int)status;

    bool is_bare = argc == 1 && isatty(STDIN_FILENO);
    if (given.version)
        printf("flamewright %s\n", fw_version());
    else if (given.help || given.help_all || is_bare)
        print_help(&given);
    else
        return (int)forgive_doubt(run(&given), &given);
    return fflush(stdout) == 0 ? EXIT_DONE : (int)complain(EXIT_FAILED, "cannot write the output");
}
