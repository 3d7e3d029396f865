/* A program can read back what is in a profile and in a report. */
#include "support.h"

#include <math.h>

typedef struct listing {
    const fw_profile *profile;
    GString *text;
    int room; /* for stacks */
} listing;

static bool list_stack(void *closure, const fw_frame_id *stack, size_t depth, const double *weights)
{
    listing *list = closure;
    for (size_t i = 0; i < depth; i++)
        g_string_append_printf(list->text, "%s%s", i ? ";" : "",
                               fw_profile_get_frame_name(list->profile, stack[i]));
    for (size_t i = 0; i < fw_profile_get_metric_count(list->profile); i++)
        g_string_append_printf(list->text, " %g", weights[i]);
    g_string_append_c(list->text, '\n');
    return --list->room > 0;
}

TEST(what_was_built_is_walked_back)
{
    g_autoptr(fw_profile) profile = fw_profile_new();
    fw_profile_add_metric(profile, "cpu", FW_UNIT_NANOSECONDS);
    fw_profile_add_metric(profile, "heap", FW_UNIT_BYTES);
    fw_frame_id m = fw_profile_add_frame(profile, "m", NULL, 0, FW_KIND_NATIVE);
    fw_frame_id f = fw_profile_add_frame(profile, "f", "f.js", 7, FW_KIND_APP);
    fw_profile_add_stack(profile, (fw_frame_id[]){m, f, f}, 3, (double[]){0, 64});
    fw_profile_add_stack(profile, (fw_frame_id[]){m, f}, 2, (double[]){5, 0});

    g_autoptr(GString) text = g_string_new(NULL);
    assert_true(fw_profile_walk_stacks(profile, list_stack, &(listing){profile, text, 9}));
    assert_string_equal(text->str, "m;f 5 0\nm;f;f 0 64\n");
    assert_false(fw_profile_walk_stacks(profile, list_stack, &(listing){profile, text, 1}));
    assert_string_equal(text->str, "m;f 5 0\nm;f;f 0 64\nm;f 5 0\n");

    assert_string_equal(fw_profile_get_metric_name(profile, 1), "heap");
    assert_int_equal(fw_profile_get_metric_unit(profile, 1), FW_UNIT_BYTES);
    assert_null(fw_profile_get_metric_name(profile, 2));
    assert_string_equal(fw_profile_get_frame_file(profile, f), "f.js");
    assert_int_equal(fw_profile_get_frame_line(profile, f), 7);
    assert_int_equal(fw_profile_get_frame_kind(profile, f), FW_KIND_APP);
    assert_null(fw_profile_get_frame_file(profile, m));
    assert_null(fw_profile_get_frame_name(profile, 99));
}

TEST(a_report_gives_its_rows_by_the_names_of_csv)
{
    g_autoptr(fw_profile) pair = profile_of("m;f 1000 2000\nm;g 9000 9000\n");
    fw_report *report = fw_report_new(pair, FW_REPORT_CHECK, NULL, NULL);
    const fw_table *failures = fw_report_get_table(report, "failures");
    assert_int_equal(fw_table_get_row_count(failures), 1);
    assert_int_equal(fw_table_get_row_count(fw_report_get_table(report, "functions")), 3);
    assert_null(fw_report_get_table(report, "nodes"));

    assert_string_equal(fw_table_get_column_name(failures, 0), "name");
    assert_null(fw_table_get_column_name(failures, 99));
    assert_string_equal(fw_table_get_text(failures, 0, "name"), "f");
    assert_true(fw_table_get_number(failures, 0, "after_total") == 2000);
    assert_true(isnan(fw_table_get_number(failures, 0, "name")));
    assert_true(isnan(fw_table_get_number(failures, 1, "after_total")));
    assert_null(fw_table_get_text(failures, 0, "after_total"));
    assert_null(fw_table_get_text(failures, 0, "no such column"));
    fw_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_built_is_walked_back),
        cmocka_unit_test(a_report_gives_its_rows_by_the_names_of_csv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
