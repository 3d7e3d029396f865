#include "support.h"

#include <math.h>

/* Relative luminance and contrast ratio as WCAG 2 defines them. */
static double luminance(uint32_t rgb)
{
    const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (unsigned i = 0; i < 3; i++) {
        double level = (rgb >> 8 * i & 0xff) / 255.0;
        sum += weights[i] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(uint32_t a, uint32_t b)
{
    return (MAX(luminance(a), luminance(b)) + 0.05) / (MIN(luminance(a), luminance(b)) + 0.05);
}

static void assert_legible(const fw_text *text, fw_colour ground, fw_theme theme)
{
    assert_non_null(text->text);
    assert_true(theme == FW_THEME_DARK || contrast(text->ink.light, ground.light) >= 4.5);
    assert_true(theme == FW_THEME_LIGHT || contrast(text->ink.dark, ground.dark) >= 4.5);
}

/* A pin's disc, or else one end of the background. */
static fw_colour ground_of(const fw_scene *scene, const fw_text *text, size_t end)
{
    for (unsigned i = 0; i < scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(scene->marks, fw_mark, i);
        fw_rect r = mark->rect;
        if (mark->type == FW_MARK_DISC && text->x > r.x && text->x < r.x + r.width &&
            text->y > r.y && text->y < r.y + r.height)
            return mark->colour;
    }
    return scene->background[end];
}

static void assert_scene_legible(const fw_scene *scene)
{
    const fw_box *box = NULL;
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++) {
        assert_legible(&box->label, box->fill, scene->settings.theme);
        if (box->share.text || !scene->graph->diff)
            assert_legible(&box->share, box->fill, scene->settings.theme);
    }
    for (unsigned i = 0; i < scene->texts->len; i++) {
        const fw_text *text = &g_array_index(scene->texts, fw_text, i);
        for (size_t end = 0; end < G_N_ELEMENTS(scene->background); end++)
            assert_legible(text, ground_of(scene, text, end), scene->settings.theme);
    }
}

/* One deep stack, so that every box has a label and a share. */
static void assert_all_legible(int packages, const char *view)
{
    g_autoptr(GString) text = g_string_new("f");
    for (int i = 0; i < 300; i++)
        g_string_append_printf(text, ";p%d::f%d", i % packages, i);
    g_string_append(text, packages > 1 ? ";sys_[k] 1\n" : " 1\n");

    g_autoptr(fw_profile) profile = profile_of(text->str + strlen("f;"));
    g_autoptr(fw_options) options = options_of(view, NULL);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
    assert_scene_legible(scene);
}

TEST(all_text_has_a_contrast_of_four_and_a_half_in_both_themes)
{
    assert_all_legible(1, "view=flame");
    assert_all_legible(9, "view=flame");
    assert_all_legible(9, "view=sandwich");
}

/* Names that reach every rule of every palette, in enough variety to reach every shade. */
static fw_profile *profile_of_all_hues(void)
{
    const char *prefixes[] = {"",   "a::",    "std::",           "Perl_",
                              "a:", "/a.js ", "/site-packages/", "<frozen "};
    const char *suffixes[] = {"", "_[k]", "_[w]", "_[j]", "_[i]", "_[0]", "_[1]"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < 2000; i++) {
        unsigned form = i % (G_N_ELEMENTS(prefixes) + G_N_ELEMENTS(suffixes));
        bool is_prefixed = form < G_N_ELEMENTS(prefixes);
        g_string_append_printf(text, "%s%c%u%s;", is_prefixed ? prefixes[form] : "", 'a' + i % 26,
                               i, is_prefixed ? "" : suffixes[form - G_N_ELEMENTS(prefixes)]);
        if (i % 100 == 99) /* each stack weighs more than the last, for --colordiffusion */
            g_string_append_printf(text, "-;leaf %u\n", 50 + i);
    }
    return profile_of(text->str);
}

/* `darks` has the dark colour for each light one so far: an SVG can hold only one. */
static void assert_paired(GHashTable *darks, fw_colour colour)
{
    gpointer dark = NULL;
    if (g_hash_table_lookup_extended(darks, GUINT_TO_POINTER(colour.light), NULL, &dark))
        assert_int_equal(GPOINTER_TO_UINT(dark), colour.dark);
    g_hash_table_insert(darks, GUINT_TO_POINTER(colour.light), GUINT_TO_POINTER(colour.dark));
}

TEST(a_diff_is_legible_and_the_dark_theme_turns_no_dark_ink_over_again)
{
    g_autoptr(fw_profile) profile =
        profile_of("a 90000 10000\nb 13000 10000\nc 11000 10000\nd 10000 10000\n"
                   "e 9000 10000\nf 8000 10000\ng 1000 10000\n");
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    assert_scene_legible(scene);

    g_autoptr(GHashTable) darks = g_hash_table_new(NULL, NULL);
    assert_paired(darks, scene->background[0]);
    const fw_box *box = NULL;
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++) {
        assert_paired(darks, box->fill);
        assert_paired(darks, box->share.text ? box->share.ink : FW_SHARE_INK);
    }
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++)
        assert_false(box->share.text &&
                     g_hash_table_contains(darks, GUINT_TO_POINTER(box->share.ink.dark)));
}

TEST(the_colours_of_ten_heavy_groups_suit_the_usual_inks)
{
    g_autoptr(fw_profile) profile = profile_of("a::f 1\nb::f 1\nc::f 1\nd::f 1\ne::f 1\n"
                                               "g::f 1\nh::f 1\ni::f 1\nj::f 1\nk::f 1\n");
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    for (int slot = 0; slot < FW_PALETTE_SLOTS; slot++) {
        fw_legend_entry entry = fw_palette_entry(scene->graph->palette, slot);
        assert_non_null(entry.name);
        assert_legible(&(fw_text){"", .ink = FW_SHARE_INK}, entry.colour, FW_THEME_AUTO);
    }
}

TEST(a_search_colour_that_the_picture_already_has_is_legible_in_the_dark)
{
    const char *colours[] = {"#ffffff", "#eceef1", "#1b1f24", "#f6b979", "#123456"};
    g_autoptr(fw_profile) profile = profile_of("a::f;b::f;sys_[k] 1\n");
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        g_autoptr(fw_options) options = options_of("highlight=b::f", NULL);
        assert_true(fw_options_set(options, "search-color", colours[i], NULL));
        g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
        assert_scene_legible(scene);

        g_autoptr(GHashTable) darks = g_hash_table_new(NULL, NULL);
        assert_paired(darks, scene->background[0]);
        assert_paired(darks, FW_INK);
        for (unsigned at = 0; at < scene->marks->len; at++)
            assert_paired(darks, g_array_index(scene->marks, fw_mark, at).colour);
        for (unsigned at = 0; at < scene->boxes->len; at++)
            assert_paired(darks, fw_scene_get_box(scene, at)->fill);
    }
}

static void assert_suits_the_usual_inks(const fw_profile *profile, const char *palette,
                                        const char *shading)
{
    g_autoptr(fw_options) options = options_of(palette, shading, "width=100000", NULL);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
    assert_scene_legible(scene);

    g_autoptr(GHashTable) darks = g_hash_table_new(NULL, NULL);
    assert_paired(darks, scene->background[0]);
    assert_paired(darks, scene->background[1]);
    const fw_box *box = NULL;
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++) {
        assert_int_equal(box->label.ink.light, FW_INK.light);
        assert_int_equal(box->share.ink.light, FW_SHARE_INK.light);
        assert_paired(darks, box->fill);
    }
    assert_in_range(g_hash_table_size(darks), 8, 100);
}

TEST(every_palette_suits_the_usual_inks_in_both_themes_with_few_colours)
{
    g_auto(GStrv) names = g_strsplit("hot mem io wakeup chain java js perl python rust red green "
                                     "blue aqua yellow purple orange",
                                     " ", -1);
    g_autoptr(fw_profile) profile = profile_of_all_hues();
    for (char **name = names; *name; name++) {
        g_autofree char *palette = g_strconcat("colors=", *name, NULL);
        assert_suits_the_usual_inks(profile, palette, "hash=false");
        assert_suits_the_usual_inks(profile, palette, "deterministic");
    }
    assert_suits_the_usual_inks(profile, "colors=auto", "colordiffusion");
}

TEST(text_is_legible_on_every_background_and_on_separators)
{
    const char *backgrounds[] = {"yellow", "blue", "green", "grey", "none", "#000000", "#777777"};
    g_autoptr(fw_profile) profile = profile_of("main;read;-;sys_[k];--;wake 3\n");
    for (size_t i = 0; i < G_N_ELEMENTS(backgrounds); i++) {
        g_autoptr(fw_options) options = options_of("colors=hot", "subtitle=More", NULL);
        assert_true(fw_options_set(options, "bgcolors", backgrounds[i], NULL));
        g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
        assert_scene_legible(scene);
    }
}

static uint32_t fill_of(const char *folded, const char *name)
{
    g_autoptr(fw_profile) profile = profile_of(folded);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    const fw_box *box = NULL;
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++)
        if (g_str_equal(box->name, name))
            return box->fill.light;
    fail();
    return 0;
}

TEST(colours_hold_when_the_weights_change)
{
    const char *one = "a::f 1\nb::f 2\nc::f 3\nd::f 4\ne::f 5\ng::f 60\n";
    const char *two = "g::f 1\ne::f 2\nd::f 3\nc::f 4\nb::f 5\na::f 60\n";
    const char *names[] = {"a::f", "b::f", "c::f", "d::f", "e::f", "g::f"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_int_equal(fill_of(one, names[i]), fill_of(two, names[i]));
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(fill_of(one, names[i]), fill_of(one, names[j]));
    }
}

TEST(the_kernel_is_orange_however_light_it_is)
{
    uint32_t fill =
        fill_of("a::f 9\nb::f 9\nc::f 9\nd::f 9\ne::f 9\ng::f 9\nh::f 9\nsys_[k] 1\n", "sys");
    assert_in_range(fill >> 16, 0xf6, 0xf8);
    assert_in_range(fill >> 8 & 0xff, 0xb9, 0xc8);
    assert_in_range(fill & 0xff, 0x79, 0x97);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_text_has_a_contrast_of_four_and_a_half_in_both_themes),
        cmocka_unit_test(a_diff_is_legible_and_the_dark_theme_turns_no_dark_ink_over_again),
        cmocka_unit_test(the_colours_of_ten_heavy_groups_suit_the_usual_inks),
        cmocka_unit_test(a_search_colour_that_the_picture_already_has_is_legible_in_the_dark),
        cmocka_unit_test(every_palette_suits_the_usual_inks_in_both_themes_with_few_colours),
        cmocka_unit_test(text_is_legible_on_every_background_and_on_separators),
        cmocka_unit_test(colours_hold_when_the_weights_change),
        cmocka_unit_test(the_kernel_is_orange_however_light_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
