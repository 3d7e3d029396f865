#include "support.h"

#include "text/fit.h"

static const fw_face face = {12, FW_REGULAR};

/* Fits `forms` into exactly the width of `model`. */
static void assert_fits(char *const *forms, const char *model, const char *expected)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_ruler *ruler = fw_ruler_new(pool, NULL);
    double room = fw_ruler_measure(ruler, model, face).width + 0.001;
    g_autofree char *label = fw_fit_label(ruler, forms, face, room);
    assert_string_equal(label ? label : "(nothing)", expected);
}

TEST(the_first_form_that_fits_is_taken_and_only_the_last_is_cut)
{
    char *forms[] = {"acme/Codec.serialize", "Codec.serialize", "serialize", NULL};
    assert_fits(forms, "acme/Codec.serialize", "acme/Codec.serialize");
    assert_fits(forms, "acme/Codec.serializ", "Codec.serialize");
    assert_fits(forms, "serialize", "serialize");
    assert_fits(forms, "seria…", "seria…");
}

TEST(a_stub_is_left_out_but_a_short_name_is_not)
{
    assert_fits((char *[]){"organize", NULL}, "orga…", "orga…");
    assert_fits((char *[]){"organize", NULL}, "org…", "(nothing)");
    assert_fits((char *[]){"f", NULL}, "f", "f");
}

TEST(a_cut_never_parts_a_letter_from_its_accent)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_ruler *ruler = fw_ruler_new(pool, NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    for (int i = 0; i < 40; i++)
        g_string_append(name, "e\u0301\u0323");
    for (int room = 60; room < 120; room++) {
        g_autofree char *label = fw_fit_label(ruler, (char *[]){name->str, NULL}, face, room);
        assert_true(g_str_has_suffix(label, "e\u0301\u0323…"));
        assert_true(fw_ruler_measure(ruler, label, face).width <= room);
    }
}

TEST(only_text_outside_the_bundled_font_is_shaped)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_ruler *ruler = fw_ruler_new(pool, NULL);
    assert_false(fw_ruler_measure(ruler, "café Привет λ µs \uFFFD", face).is_shaped);
    assert_true(fw_ruler_measure(ruler, "日本語", face).is_shaped);
    assert_true(fw_ruler_measure(ruler, "مرحبا", face).is_shaped);
    assert_true(fw_ruler_measure(ruler, "🔥", face).is_shaped);
}

TEST(pango_sets_latin_letters_in_the_bundled_font)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_ruler *ruler = fw_ruler_new(pool, NULL);
    double added = fw_ruler_measure(ruler, "日illustrious_Willow", face).width -
                   fw_ruler_measure(ruler, "日", face).width;
    assert_float_equal(added, fw_ruler_measure(ruler, "illustrious_Willow", face).width, 0.1);
}

TEST(a_paragraph_breaks_at_spaces)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_ruler *ruler = fw_ruler_new(pool, NULL);
    double room = fw_ruler_measure(ruler, "one two three", face).width + 0.001;
    g_auto(GStrv) lines = fw_fit_paragraph(ruler, "one two three four five", face, room);
    g_autofree char *joined = g_strjoinv("|", lines);
    assert_string_equal(joined, "one two three|four five");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_form_that_fits_is_taken_and_only_the_last_is_cut),
        cmocka_unit_test(a_stub_is_left_out_but_a_short_name_is_not),
        cmocka_unit_test(a_cut_never_parts_a_letter_from_its_accent),
        cmocka_unit_test(only_text_outside_the_bundled_font_is_shaped),
        cmocka_unit_test(pango_sets_latin_letters_in_the_bundled_font),
        cmocka_unit_test(a_paragraph_breaks_at_spaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
