/* The library inside a program that has threads, or a locale: neither may change a byte. */
#include "support.h"

#include <locale.h>

typedef struct job {
    const char *path; /* from the root of the sources; or NULL for `text` */
    const char *text;
    const char *option, *value;
} job;

static const job jobs[] = {
    {NULL, "main;日本語 1234.5\nmain;שלום;🔥 700.25\nmain;_ZN4shop4INITEv 0.125\n", "scale", "0.5"},
    {NULL, "main;f 1000 2500\nmain;g 9000 8000\nmain;gone 70 0\n", "max-increase", "2.5%"},
    {NULL,
     "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0.5,\"dur\":1250.75},"
     " {\"ph\":\"X\",\"name\":\"b\",\"ts\":1.5e1,\"dur\":20.25}]",
     "view", "chart"},
    {"tests/fixtures/plain.folded", NULL, "fonttype", "serif"},
    {"tests/fixtures/shop-0.1.pb.gz", NULL, "static", NULL},
    {"tests/fixtures/site.txt", NULL, "budget", "promise=12.5%"},
    {"tests/fixtures/app.v8.log", NULL, "view", "sandwich"},
    {"docs/examples/shop.perf.txt", NULL, "hide", "^_"},
};

enum {
    JOBS = G_N_ELEMENTS(jobs),
    THREADS = 4,
};

/* What one job wrote. cmocka's assertions work in the main thread only, so an error is kept too. */
typedef struct result {
    GPtrArray *outputs; /* GString */
    fw_error *error;
} result;

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

static GString *next_output(result *r)
{
    GString *output = g_string_new(NULL);
    g_ptr_array_add(r->outputs, output);
    return output;
}

static void write_pictures(const fw_profile *profile, const fw_options *options, result *r)
{
    const fw_output_format formats[] = {FW_OUTPUT_SVG, FW_OUTPUT_HTML, FW_OUTPUT_PNG,
                                        FW_OUTPUT_PDF};
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, &r->error);
    for (size_t i = 0; scene && i < G_N_ELEMENTS(formats); i++)
        fw_scene_write(scene, formats[i], append_to_string, next_output(r), &r->error);
}

static void write_reports(const fw_profile *profile, const fw_options *options, result *r)
{
    fw_report_type last = fw_profile_is_diff(profile, options) ? FW_REPORT_CHECK : FW_REPORT_INFO;
    for (fw_report_type type = FW_REPORT_TOP; type <= last; type++) {
        fw_report *report = fw_report_new(profile, type, options, &r->error);
        for (fw_output_format f = FW_OUTPUT_TEXT; report && f <= FW_OUTPUT_MARKDOWN; f++)
            fw_report_write(report, f, append_to_string, next_output(r), &r->error);
        fw_report_free(report);
    }
}

static void write_document(const fw_profile *profile, const fw_options *options, result *r)
{
    const fw_output_format formats[] = {FW_OUTPUT_PDF, FW_OUTPUT_MARKDOWN, FW_OUTPUT_JSON};
    fw_document *document = fw_document_new(profile, NULL, options, &r->error);
    for (size_t i = 0; document && i < G_N_ELEMENTS(formats); i++)
        fw_document_write(document, FW_DOCUMENT_WHOLE, formats[i], append_to_string, next_output(r),
                          &r->error);
    fw_document_free(document);
}

static void write_conversions(const fw_profile *profile, const fw_options *options, result *r)
{
    fw_output_format last =
        fw_profile_is_diff(profile, options) ? FW_OUTPUT_FOLDED : FW_OUTPUT_SPEEDSCOPE;
    for (fw_output_format f = FW_OUTPUT_FOLDED; f <= last; f++)
        fw_profile_write(profile, options, f, append_to_string, next_output(r), &r->error);
}

static bool read_input(const job *j, fw_profile *profile, const fw_options *options,
                       fw_error **error)
{
    if (!j->path)
        return fw_profile_read_buffer(profile, j->text, strlen(j->text), "text", options, error);
    g_autofree char *path = g_build_filename(SOURCE_ROOT, j->path, NULL);
    return fw_profile_read_file(profile, path, options, error);
}

static result run_job(const job *j)
{
    result r = {g_ptr_array_new_with_free_func(free_string), NULL};
    g_autoptr(fw_profile) profile = fw_profile_new();
    fw_options *options = fw_options_new();
    if (fw_options_set(options, "width", "600", &r.error) &&
        fw_options_set(options, j->option, j->value, &r.error) &&
        read_input(j, profile, options, &r.error)) {
        write_pictures(profile, options, &r);
        write_reports(profile, options, &r);
        write_document(profile, options, &r);
        write_conversions(profile, options, &r);
    }
    fw_options_free(options);
    return r;
}

/* A GThreadFunc that fills an array of JOBS results. */
static gpointer run_all(gpointer results)
{
    for (size_t i = 0; i < JOBS; i++)
        ((result *)results)[i] = run_job(&jobs[i]);
    return NULL;
}

static void assert_same(const result *found, const result *expected)
{
    for (size_t j = 0; j < JOBS; j++) {
        if (found[j].error)
            fail_msg("job %zu: %s", j, fw_error_get_message(found[j].error));
        assert_int_equal(found[j].outputs->len, expected[j].outputs->len);
        for (unsigned i = 0; i < found[j].outputs->len; i++) {
            const GString *output = g_ptr_array_index(found[j].outputs, i);
            assert_true(output->len > 0);
            if (!g_string_equal(output, g_ptr_array_index(expected[j].outputs, i)))
                fail_msg("job %zu: output %u differs", j, i);
        }
    }
}

static void clear_all(result *results)
{
    for (size_t j = 0; j < JOBS; j++) {
        g_ptr_array_unref(results[j].outputs);
        fw_error_free(results[j].error);
    }
}

/* The threads go first, so that they also race for whatever is set up on first use. */
TEST(threads_with_objects_of_their_own_write_the_bytes_of_one_thread)
{
    GThread *threads[THREADS];
    result together[THREADS][JOBS];
    for (size_t i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("job", run_all, together[i]);
    for (size_t i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);

    result alone[JOBS];
    run_all(alone);
    for (size_t i = 0; i < THREADS; i++) {
        assert_same(together[i], alone);
        clear_all(together[i]);
    }
    clear_all(alone);
}

static void run_program(const char *const *words)
{
    int status = -1;
    assert_true(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, &status, NULL));
    assert_int_equal(status, 0);
}

/* Turkish has a decimal comma, and its capital I is not that of "i". */
static void enter_turkish_locale(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "tr_TR.UTF-8", NULL);
    run_program((const char *[]){"localedef", "-itr_TR", "-fUTF-8", path, NULL});
    g_setenv("LOCPATH", folder, TRUE);
    setlocale(LC_ALL, "tr_TR.UTF-8");
    g_unsetenv("LOCPATH");
    run_program((const char *[]){"rm", "-r", folder, NULL});
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(a_locale_with_a_decimal_comma_changes_no_byte)
{
    result plain[JOBS];
    result turkish[JOBS];
    run_all(plain);
    enter_turkish_locale();
    run_all(turkish);
    setlocale(LC_ALL, "C");

    assert_same(turkish, plain);
    clear_all(plain);
    clear_all(turkish);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_with_objects_of_their_own_write_the_bytes_of_one_thread),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
