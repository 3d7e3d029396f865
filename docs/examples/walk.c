/* walk PROFILE: prints a profile's heaviest functions, and how deep its stacks are on average. */
#include <flamewright.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct depths {
    double weight, weighted_depth;
} depths;

static bool add_stack(void *closure, const fw_frame_id *stack, size_t depth, const double *weights)
{
    depths *sum = closure;
    (void)stack; /* fw_profile_get_frame_name() would name each of its frames */
    sum->weight += weights[0];
    sum->weighted_depth += weights[0] * (double)depth;
    return true;
}

static void print_functions(const fw_table *table)
{
    for (size_t row = 0; row < fw_table_get_row_count(table); row++) {
        char *name = fw_printable(fw_table_get_text(table, row, "name"));
        printf("%.0f %s\n", fw_table_get_number(table, row, "self"), name);
        free(name);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: walk PROFILE\n", stderr);
        return 2;
    }

    fw_options *options = fw_options_new();
    fw_profile *profile = fw_profile_new();
    fw_report *report = NULL;
    fw_error *error = NULL;

    bool is_done = fw_options_set(options, "top", "3", &error) &&
                   fw_profile_read_file(profile, argv[1], options, &error) &&
                   (report = fw_report_new(profile, FW_REPORT_TOP, options, &error));
    if (is_done) {
        print_functions(fw_report_get_table(report, "functions"));
        depths sum = {0, 0};
        fw_profile_walk_stacks(profile, add_stack, &sum);
        printf("mean depth: %.2f\n", sum.weighted_depth / sum.weight);
    } else {
        fprintf(stderr, "error: %s\n", fw_error_get_message(error));
    }

    fw_error_free(error);
    fw_report_free(report);
    fw_profile_free(profile);
    fw_options_free(options);
    return is_done ? 0 : 1;
}
