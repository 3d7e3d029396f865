/* The promises of the public header. */
#include "support.h"

#include "base/limits.h"

#include <cairo.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

static double total_of(const fw_profile *profile)
{
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    return fw_box_get_value(fw_scene_get_box(scene, 0));
}

static void assert_error(fw_error *error, fw_error_code code, const char *words)
{
    assert_non_null(error);
    assert_int_equal(fw_error_get_code(error), code);
    assert_non_null(strstr(fw_error_get_message(error), words));
    fw_error_free(error);
}

TEST(a_profile_built_by_hand_is_laid_out_and_outlived_by_its_scene)
{
    fw_profile *profile = fw_profile_new();
    assert_int_equal(fw_profile_add_metric(profile, "cpu", FW_UNIT_NANOSECONDS), 0);
    assert_int_equal(fw_profile_add_metric(profile, "heap", FW_UNIT_BYTES), 1);
    fw_frame_id stack[] = {fw_profile_add_frame(profile, "main", "a.c", 1, FW_KIND_NATIVE),
                           fw_profile_add_frame(profile, "parse", NULL, 0, FW_KIND_NATIVE)};
    assert_int_equal(fw_profile_add_frame(profile, "main", "a.c", 1, FW_KIND_NATIVE), stack[0]);
    fw_profile_add_stack(profile, stack, 2, (double[]){1, 100});
    fw_profile_add_stack(profile, stack, 1, (double[]){9, 300});

    fw_options *options = options_of("metric=heap", "width=424", NULL);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
    fw_options_free(options);
    fw_profile_free(profile);

    fw_rect bounds;
    const fw_box *box = fw_scene_get_box(scene, 2);
    fw_box_get_bounds(box, &bounds.x, &bounds.y, &bounds.width, &bounds.height);
    assert_string_equal(fw_box_get_name(box), "parse");
    assert_true(fw_box_get_value(box) == 100 && bounds.x == 12 && bounds.width == 99);
    assert_true(fw_scene_get_width(scene) == 424 && fw_scene_get_height(scene) > bounds.y);
    assert_null(fw_scene_get_box(scene, 3));
}

TEST(the_first_mistake_in_building_sticks)
{
    const double mistakes[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(fw_profile) profile = fw_profile_new();
        fw_profile_add_metric(profile, "calls", FW_UNIT_COUNT);
        fw_frame_id frame = fw_profile_add_frame(profile, "f", NULL, 0, FW_KIND_UNKNOWN);
        fw_profile_add_stack(profile, &frame, 1, &mistakes[i]);
        fw_profile_add_stack(profile, &(fw_frame_id){99}, 1, (double[]){1});

        fw_error *error = NULL;
        assert_null(fw_scene_new(profile, NULL, &error));
        assert_error(error, FW_ERROR_USAGE, "negative or not finite");
    }
}

TEST(a_failed_read_leaves_the_profile_as_it_was)
{
    g_autoptr(fw_profile) profile = profile_of("main;a 3\n");
    g_autoptr(fw_options) options = options_of("strict", NULL);
    const char *text = "main;b 4\nmain;c 5\nrubbish\n";
    fw_error *error = NULL;
    assert_false(fw_profile_read_buffer(profile, text, strlen(text), "two", options, &error));
    assert_error(error, FW_ERROR_INPUT, "two: Ignored 1 lines");
    assert_true(total_of(profile) == 3);

    assert_true(fw_profile_read_buffer(profile, text, strlen(text), "two", NULL, NULL));
    assert_true(total_of(profile) == 12);
}

static bool cancel(void *size_seen, G_GNUC_UNUSED uint64_t done, uint64_t size)
{
    *(uint64_t *)size_seen = size;
    return false;
}

TEST(the_progress_callback_can_cancel)
{
    uint64_t size = 0;
    g_autoptr(fw_profile) profile = fw_profile_new();
    g_autoptr(fw_options) options = fw_options_new();
    fw_options_on_progress(options, cancel, &size);
    fw_error *error = NULL;
    assert_false(fw_profile_read_buffer(profile, "a 1\n", 4, NULL, options, &error));
    assert_error(error, FW_ERROR_CANCELLED, "cancelled");
    assert_int_equal(size, 4);
}

static bool expect_size(void *size, uint64_t done, uint64_t of)
{
    return of == *(size_t *)size && done <= of;
}

TEST(progress_is_of_the_input_and_not_of_json_that_is_embedded_in_it)
{
    const char *text =
        "{\"libs\": \"[]\", \"meta\": {\"version\": 27, \"stackwalk\": 1}, \"threads\": [{"
        "\"samples\": {\"schema\": {\"stack\": 0}, \"data\": [[0]]},"
        "\"stackTable\": {\"schema\": {\"frame\": 0, \"prefix\": 1}, \"data\": [[0]]},"
        "\"frameTable\": {\"schema\": {\"location\": 0}, \"data\": [[0]]},"
        "\"stringTable\": [\"main\"]}]}";
    size_t size = strlen(text);
    g_autoptr(fw_profile) profile = fw_profile_new();
    g_autoptr(fw_options) options = fw_options_new();
    fw_options_on_progress(options, expect_size, &size);
    assert_true(fw_profile_read_buffer(profile, text, size, NULL, options, NULL));
}

static bool disk_is_full(G_GNUC_UNUSED void *closure, G_GNUC_UNUSED const void *data,
                         G_GNUC_UNUSED size_t size)
{
    errno = ENOSPC;
    return false;
}

TEST(a_failing_write_callback_fails_every_backend)
{
    g_autoptr(fw_profile) profile = profile_of("main;a 3\n");
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    for (fw_output_format format = FW_OUTPUT_SVG; format <= FW_OUTPUT_PDF; format++) {
        fw_error *error = NULL;
        assert_false(fw_scene_write(scene, format, disk_is_full, NULL, &error));
        assert_error(error, FW_ERROR_OUTPUT, "No space left");
    }
}

TEST(a_scene_is_written_to_a_file)
{
    g_autoptr(fw_profile) profile = profile_of("main;a 3\n");
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "graph", NULL);
    g_autofree char *content = NULL;
    assert_true(fw_scene_write_file(scene, FW_OUTPUT_PDF, path, NULL));
    assert_false(fw_scene_write_file(scene, FW_OUTPUT_JSON, path, NULL));
    assert_true(g_file_get_contents(path, &content, NULL, NULL));
    assert_true(g_str_has_prefix(content, "%PDF-"));
    assert_int_equal(g_unlink(path) + g_rmdir(folder), 0);
}

TEST(a_scene_is_drawn_into_the_callers_page_without_disturbing_it)
{
    g_autoptr(fw_profile) profile = profile_of("main;a 3\n");
    g_autoptr(fw_options) options = options_of("theme=dark", "width=100", NULL);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 200, 10);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, 50, 0);
    cairo_move_to(cr, 7, 8);
    cairo_pattern_t *source = cairo_get_source(cr);
    fw_scene_draw(scene, cr);

    double x = 0;
    double y = 0;
    cairo_get_current_point(cr, &x, &y);
    assert_true(x == 7 && y == 8 && cairo_get_source(cr) == source);
    cairo_surface_flush(surface);
    const uint32_t *row = (const uint32_t *)cairo_image_surface_get_data(surface);
    assert_true(row[49] == 0 && row[50] == 0xff0d1117 && row[149] == 0xff0d1117 && row[150] == 0);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

TEST(thread_ids_cannot_be_asked_for_after_reading)
{
    const char *text = "app 7 1.0: 1 cycles:\n\t1 work (/bin/app)\n\n";
    g_autoptr(fw_options) options = options_of("threads=id", NULL);
    g_autoptr(fw_profile) too_late = profile_of(text);
    fw_error *error = NULL;
    assert_null(fw_scene_new(too_late, options, &error));
    assert_error(error, FW_ERROR_USAGE, "--threads id acts as a profile is read");

    g_autoptr(fw_profile) in_time = fw_profile_new();
    assert_true(fw_profile_read_buffer(in_time, text, strlen(text), NULL, options, NULL));
    g_autoptr(fw_scene) scene = fw_scene_new(in_time, options, NULL);
    assert_string_equal(fw_box_get_name(fw_scene_get_box(scene, 1)), "app tid=7");
}

TEST(a_bad_option_is_refused_and_changes_nothing)
{
    g_autoptr(fw_options) options = options_of("width=500", NULL);
    fw_error *error = NULL;
    assert_false(fw_options_set(options, "width", "5", &error));
    assert_error(error, FW_ERROR_USAGE, "from 100");
    assert_false(fw_options_set(options, "width", NULL, NULL));
    assert_false(fw_options_set(options, "no-such-option", "1", NULL));
    assert_true(options->given.page.width == 500);
}

/* Takes over `profile`. */
static void assert_mistake(fw_profile *profile, const char *message)
{
    g_autoptr(fw_error) error = NULL;
    assert_null(fw_report_new(profile, FW_REPORT_TOP, NULL, &error));
    assert_string_equal(fw_error_get_message(error), message);
    fw_profile_free(profile);
}

TEST(a_missing_name_or_an_unknown_kind_is_a_mistake_that_sticks)
{
    fw_profile *profile = profile_of("main 1\n");
    fw_profile_add_metric(profile, NULL, FW_UNIT_COUNT);
    assert_mistake(profile, "fw_profile_add_metric: a metric needs a name");

    profile = profile_of("main 1\n");
    fw_profile_add_metric(profile, "", FW_UNIT_COUNT);
    assert_mistake(profile, "fw_profile_add_metric: a metric needs a name");

    profile = profile_of("main 1\n");
    fw_profile_add_frame(profile, NULL, NULL, 0, FW_KIND_UNKNOWN);
    assert_mistake(profile, "fw_profile_add_frame: a frame needs a name");

    profile = profile_of("main 1\n");
    fw_profile_add_frame(profile, "f", NULL, 0, (fw_kind)-1);
    assert_mistake(profile, "fw_profile_add_frame: the kind is not an fw_kind");
}

TEST(a_name_past_the_limit_is_cut_between_characters)
{
    g_autoptr(fw_profile) profile = fw_profile_new();
    g_autofree char *start = g_strnfill(FW_MAX_NAME - 1, 'a');
    g_autofree char *name = g_strconcat(start, "é", NULL);
    fw_frame_id id = fw_profile_add_frame(profile, name, NULL, 0, FW_KIND_UNKNOWN);
    assert_true(g_str_equal(fw_profile_frame(profile, id)->name, start));
}

TEST(a_stack_added_by_hand_ends_the_order_of_calls)
{
    g_autoptr(fw_options) options = options_of("calls", NULL);
    g_autoptr(fw_profile) profile = fw_profile_new();
    assert_true(fw_profile_read_buffer(profile, "a 1\n", 4, NULL, options, NULL));
    fw_report *calls = fw_report_new(profile, FW_REPORT_TREE, options, NULL);
    assert_non_null(calls);
    fw_report_free(calls);

    fw_profile_add_metric(profile, "samples", FW_UNIT_COUNT);
    fw_frame_id frame = fw_profile_add_frame(profile, "b", NULL, 0, FW_KIND_UNKNOWN);
    fw_profile_add_stack(profile, &frame, 1, (double[]){1});
    g_autoptr(fw_error) error = NULL;
    assert_null(fw_report_new(profile, FW_REPORT_TREE, options, &error));
    assert_non_null(strstr(fw_error_get_message(error), "no time or order"));
}

TEST(adding_a_pair_to_a_plain_profile_warns_as_reading_it_does)
{
    g_autoptr(fw_options) strict = options_of("strict", NULL);
    g_autoptr(fw_profile) plain = profile_of("main;a 3\n");
    g_autoptr(fw_profile) pair = profile_of("main;a 1 2\nmain;b 3 4\n");
    g_autoptr(fw_error) error = NULL;
    assert_true(fw_profile_add_profile(pair, pair, strict, NULL));
    assert_false(fw_profile_add_profile(pair, plain, strict, &error));
    assert_non_null(strstr(fw_error_get_message(error), "earlier side is left out"));
    assert_true(fw_profile_is_diff(pair, NULL));
}

TEST(a_documents_verdict_is_given_in_every_format_of_a_report)
{
    static const struct {
        fw_output_format format;
        const char *words;
    } verdicts[] = {
        {FW_OUTPUT_TEXT, "Failed: 1 budget"},  {FW_OUTPUT_MARKDOWN, "**Failed: 1 budget"},
        {FW_OUTPUT_JSON, "\"passed\": false"}, {FW_OUTPUT_CSV, "status,reason\nfailed,"},
        {FW_OUTPUT_JUNIT, "failures=\"1\""},
    };
    g_autoptr(fw_options) options = options_of("budget=parse=1", NULL);
    g_autoptr(fw_profile) profile = profile_of("main;parse 3\n");
    fw_document *document = fw_document_new(profile, NULL, options, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        assert_true(fw_document_write(document, FW_DOCUMENT_VERDICT, verdicts[i].format,
                                      append_to_string, text, NULL));
        assert_non_null(strstr(text->str, verdicts[i].words));
    }
    fw_document_free(document);
}

TEST(a_time_range_that_reading_did_not_see_is_refused)
{
    g_autoptr(fw_options) options = options_of("from=50%", NULL);
    g_autoptr(fw_profile) whole = profile_of("a 4\nb 4\n");
    fw_error *error = NULL;
    assert_null(fw_scene_new(whole, options, &error));
    assert_error(error, FW_ERROR_USAGE, "read it with these options");

    g_autoptr(fw_profile) half = fw_profile_new();
    assert_true(fw_profile_read_buffer(half, "a 4\nb 4\n", 8, NULL, options, NULL));
    g_autoptr(fw_scene) scene = fw_scene_new(half, options, NULL);
    assert_true(fw_box_get_value(fw_scene_get_box(scene, 0)) == 4);
}

TEST(a_mistyped_option_or_value_gets_the_nearest_match)
{
    g_autoptr(fw_options) options = fw_options_new();
    fw_error *error = NULL;
    assert_false(fw_options_set(options, "tilte", "x", &error));
    assert_error(g_steal_pointer(&error), FW_ERROR_USAGE, "did you mean 'title'?");
    assert_false(fw_options_set(options, "input-format", "prof", &error));
    assert_error(error, FW_ERROR_USAGE, "did you mean 'pprof'?");
}

TEST(the_nearest_name_is_a_few_slips_from_a_name_or_from_a_part_of_one)
{
    const char *const names[] = {"minwidth", "width", "top", "shop::Cart::checksum", "", NULL};
    static const struct {
        const char *word, *meant;
    } cases[] = {
        {"width", "width"}, {"WIDTH", "width"},   {"widht", "width"},
        {"wdth", "width"},  {"widtth", "width"},  {"wibth", "width"},
        {"tpo", "top"},     {"minw", "minwidth"}, {"Cart::chekcsum", "shop::Cart::checksum"},
        {"height", NULL},   {"tar", NULL},        {"sh", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *found = fw_nearest_name(cases[i].word, names);
        assert_string_equal(found ? found : "(none)", cases[i].meant ? cases[i].meant : "(none)");
    }
    g_autofree char *huge = g_strnfill(100000, 'w');
    assert_null(fw_nearest_name(huge, names));
    assert_null(fw_nearest_name("width", (const char *[]){huge, NULL}));
}

TEST(every_listed_choice_of_an_option_is_accepted)
{
    g_autoptr(fw_options) options = fw_options_new();
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++) {
        assert_ptr_equal(fw_option_find(fw_option_get_name(option)), option);
        g_autofree char *list = fw_option_list_choices(option);
        g_auto(GStrv) choices = g_strsplit(list ? list : "", "|", -1);
        for (char **choice = choices; *choice; choice++)
            assert_true(fw_options_set(options, fw_option_get_name(option), *choice, NULL));
    }
    g_autofree char *orders = fw_option_list_choices(fw_option_find("order"));
    assert_string_equal(orders, "name|weight");
    assert_null(fw_option_list_choices(fw_option_find("minwidth")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_built_by_hand_is_laid_out_and_outlived_by_its_scene),
        cmocka_unit_test(the_first_mistake_in_building_sticks),
        cmocka_unit_test(a_failed_read_leaves_the_profile_as_it_was),
        cmocka_unit_test(the_progress_callback_can_cancel),
        cmocka_unit_test(progress_is_of_the_input_and_not_of_json_that_is_embedded_in_it),
        cmocka_unit_test(a_failing_write_callback_fails_every_backend),
        cmocka_unit_test(a_scene_is_written_to_a_file),
        cmocka_unit_test(a_scene_is_drawn_into_the_callers_page_without_disturbing_it),
        cmocka_unit_test(thread_ids_cannot_be_asked_for_after_reading),
        cmocka_unit_test(a_bad_option_is_refused_and_changes_nothing),
        cmocka_unit_test(a_missing_name_or_an_unknown_kind_is_a_mistake_that_sticks),
        cmocka_unit_test(a_name_past_the_limit_is_cut_between_characters),
        cmocka_unit_test(a_stack_added_by_hand_ends_the_order_of_calls),
        cmocka_unit_test(adding_a_pair_to_a_plain_profile_warns_as_reading_it_does),
        cmocka_unit_test(a_documents_verdict_is_given_in_every_format_of_a_report),
        cmocka_unit_test(a_time_range_that_reading_did_not_see_is_refused),
        cmocka_unit_test(a_mistyped_option_or_value_gets_the_nearest_match),
        cmocka_unit_test(the_nearest_name_is_a_few_slips_from_a_name_or_from_a_part_of_one),
        cmocka_unit_test(every_listed_choice_of_an_option_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
