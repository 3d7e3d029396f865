/* Properties of the layout, over seeded random profiles. The raw stacks give expected values. */
#include "support.h"

#include "layout/spans.h"

#include <cairo.h>
#include <math.h>

#define EPSILON 1e-6

enum {
    SEEDS = 60,
    DEEPEST = 12
};

static const char *const names[] = {
    "main",
    "f",
    "f.cold",
    "com/acme/web/Codec.parse",
    "std::vector<std::pair<int, long> >::_M_realloc_insert(iterator, value_type&&)",
    "<mio::Poll as core::Drop>::drop::{{closure}}",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "naïve_Привет",
    "do_syscall_64",
};
static const char *const suffixes[] = {"", "", "", "_[j]", "_[0]"};

typedef struct stack {
    int names[DEEPEST];
    int depth;
    int weight;
    char *line;
} stack;

static void stack_clear(gpointer data)
{
    g_free(((stack *)data)->line);
}

static GArray *random_stacks(guint32 seed, bool with_states)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GArray *stacks = g_array_new(FALSE, FALSE, sizeof(stack));
    g_array_set_clear_func(stacks, stack_clear);
    for (int count = g_rand_int_range(random, 1, 150); count > 0; count--) {
        stack s = {.depth = g_rand_int_range(random, 1, DEEPEST + 1),
                   .weight = 1 + (int)(2000 * pow(g_rand_double(random), 12))};
        GString *line = g_string_new(NULL);
        for (int i = 0; i < s.depth; i++) {
            s.names[i] = (int)(G_N_ELEMENTS(names) * pow(g_rand_double(random), 2));
            int suffix = with_states ? g_rand_int_range(random, 0, G_N_ELEMENTS(suffixes)) : 0;
            g_string_append_printf(line, "%s%s%s", i ? ";" : "", names[s.names[i]],
                                   suffixes[suffix]);
        }
        g_string_append_printf(line, " %d\n", s.weight);
        s.line = g_string_free(line, FALSE);
        g_array_append_val(stacks, s);
    }
    return stacks;
}

static fw_profile *profile_of_stacks(const GArray *stacks)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < stacks->len; i++)
        g_string_append(text, g_array_index(stacks, stack, i).line);
    return profile_of(text->str);
}

/* Whether the stack, read from `start` in steps of `step`, spells the path to a span. */
static bool follows(const stack *s, int start, int step, const fw_profile *profile,
                    const GArray *spans, uint32_t position)
{
    for (; position != 0; position = g_array_index(spans, fw_span, position).parent) {
        const fw_span *span = &g_array_index(spans, fw_span, position);
        int at = start + step * (int)span->depth;
        if (at < 0 || at >= s->depth ||
            !g_str_equal(names[s->names[at]], fw_profile_frame(profile, span->frame)->name))
            return false;
    }
    return true;
}

typedef enum walk {
    CALLS,
    REVERSED,
    CALLEES,
    CALLERS,
} walk;

/* Where in the stack the root of the spans stands; -2 if the stack is not under it. */
static int root_position(const stack *s, walk way, int function)
{
    if (way == CALLS || way == REVERSED)
        return way == CALLS ? -1 : s->depth;
    for (int i = 0; i < s->depth; i++)
        if (s->names[i] == function)
            return i;
    return -2;
}

static void assert_true_weights(const GArray *stacks, const fw_profile *profile,
                                const GArray *spans, walk way, int function)
{
    int step = way == CALLS || way == CALLEES ? 1 : -1;
    g_autofree double *ending = g_new0(double, spans->len);
    for (uint32_t position = spans->len; position-- > 0;) {
        const fw_span *span = &g_array_index(spans, fw_span, position);
        double through = 0;
        for (unsigned i = 0; i < stacks->len; i++) {
            const stack *s = &g_array_index(stacks, stack, i);
            int root = root_position(s, way, function);
            if (root == -2 || !follows(s, root, step, profile, spans, position))
                continue;
            through += s->weight;
            int next = root + step * ((int)span->depth + 1);
            ending[position] += next < 0 || next >= s->depth ? s->weight : 0;
        }
        assert_true(span->value == through);
        /* The children, and the stacks that end here, add up to the span. */
        assert_true(span->value == ending[position]);
        ending[span->parent] += position > 0 ? span->value : 0;
    }
}

TEST(widths_add_up_and_both_roots_of_a_sandwich_are_the_functions_total)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GArray) stacks = random_stacks(seed, false);
        g_autoptr(fw_profile) profile = profile_of_stacks(stacks);
        const stack *first = &g_array_index(stacks, stack, 0);
        int function = first->names[first->depth - 1];
        fw_frame_id id = fw_profile_add_frame(profile, names[function], NULL, 0, FW_KIND_UNKNOWN);

        g_autofree double *totals = fw_tree_totals(&profile->tree, 0);
        fw_span_rules rules = {profile, profile->tree.self[0], totals, .order = seed % 2,
                               .max_depth = DEEPEST};
        GArray *views[] = {fw_spans_of_calls(&rules), fw_spans_reversed(&rules),
                           fw_spans_of_callees(&rules, id), fw_spans_of_callers(&rules, id)};
        for (walk way = CALLS; way <= CALLERS; way++) {
            assert_true_weights(stacks, profile, views[way], way, function);
            g_array_unref(views[way]);
        }
    }
}

static fw_options *random_options(guint32 seed)
{
    const char *views[] = {"view=flame", "view=icicle", "view=sandwich", "reverse"};
    const char *orders[] = {"order=name", "order=weight", "split-states"};
    const char *sizes[] = {"width=1200", "width=333", "fontsize=17", "height=9", "minwidth=0"};
    return options_of(views[seed % 4], orders[seed % 3], sizes[seed % 5], NULL);
}

static bool spans_across(fw_rect outer, fw_rect inner)
{
    return inner.x >= outer.x - EPSILON && inner.x + inner.width <= outer.x + outer.width + EPSILON;
}

static bool overlap(fw_rect a, fw_rect b)
{
    return MIN(a.x + a.width, b.x + b.width) > MAX(a.x, b.x) + EPSILON &&
           MIN(a.y + a.height, b.y + b.height) > MAX(a.y, b.y) + EPSILON;
}

/* The first box, or else a sandwich's bar, which is taller than the rest. */
static const fw_box *root_of(const fw_scene *scene)
{
    const fw_box *root = fw_scene_get_box(scene, 0);
    const fw_box *box = NULL;
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++)
        if (box->rect.height > root->rect.height)
            root = box;
    return root;
}

static void assert_rests_on_a_parent(const fw_scene *scene, const fw_box *child)
{
    const fw_box *root = root_of(scene);
    int parents = 0;
    const fw_box *other = NULL;
    for (size_t i = 0; (other = fw_scene_get_box(scene, i)); i++) {
        assert_true(other == child || !overlap(child->rect, other->rect));
        double gap = child->rect.y < root->rect.y
                         ? other->rect.y - child->rect.y - child->rect.height
                         : child->rect.y - other->rect.y - other->rect.height;
        parents += gap > 0 && gap < 7 && spans_across(other->rect, child->rect) &&
                   other->value >= child->value;
    }
    assert_true(child == root || parents == 1);

    double exact = root->rect.width * child->value / root->value;
    assert_true(child->rect.width <= exact + EPSILON && child->rect.width >= exact - 1 - EPSILON);
}

static double assert_inside(fw_ruler *ruler, const fw_text *text, fw_rect box, double from)
{
    if (!text->text)
        return from;
    double end = text->x + fw_ruler_measure(ruler, text->text, text->face).width;
    assert_true(text->x > from && end < box.x + box.width);
    assert_true(text->y - text->face.size * FW_CAP_HEIGHT >= box.y &&
                text->y <= box.y + box.height);
    return end;
}

TEST(children_lie_inside_their_parent_and_labels_inside_their_box)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_ruler *ruler = fw_ruler_new(pool, NULL);
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GArray) stacks = random_stacks(seed, true);
        g_autoptr(fw_profile) profile = profile_of_stacks(stacks);
        g_autoptr(fw_options) options = random_options(seed);
        g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
        fw_rect page = {0, 0, scene->width, scene->height};

        const fw_box *box = NULL;
        for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++) {
            assert_rests_on_a_parent(scene, box);
            double end = assert_inside(ruler, &box->label, box->rect, box->rect.x);
            assert_inside(ruler, &box->share, box->rect, end);
        }
        assert_non_null(root_of(scene)->label.text);
        for (unsigned i = 0; i < scene->texts->len; i++)
            assert_inside(ruler, &g_array_index(scene->texts, fw_text, i), page, 0);
    }
}

static fw_rect bounds_of(const fw_text *text)
{
    return (fw_rect){text->x, text->y - text->face.size * 0.76, text->extent.width,
                     text->face.size * 0.96};
}

/* Discs, call-outs, and the words beside discs. */
static GArray *list_pin_parts(const fw_scene *scene)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(fw_rect));
    for (unsigned i = 0; i < scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(scene->marks, fw_mark, i);
        if (mark->type == FW_MARK_DISC || mark->colour.light == FW_BAR.light)
            g_array_append_val(parts, mark->rect);
    }
    for (unsigned i = 0; i < scene->texts->len; i++) {
        const fw_text *text = &g_array_index(scene->texts, fw_text, i);
        fw_rect bounds = bounds_of(text);
        if (text->ink.light != FW_BACKGROUND.light)
            g_array_append_val(parts, bounds);
    }
    return parts;
}

static void assert_stems_cross_no_label(const fw_scene *scene)
{
    for (unsigned i = 0; i < scene->marks->len; i++) {
        const fw_mark *mark = &g_array_index(scene->marks, fw_mark, i);
        const fw_box *box = NULL;
        for (size_t at = 0;
             mark->part == FW_PART_PINS && mark->rect.height > scene->label_face.size / 2 &&
             (box = fw_scene_get_box(scene, at));
             at++) {
            assert_false(box->label.text && overlap(mark->rect, bounds_of(&box->label)));
            assert_false(box->share.text && overlap(mark->rect, bounds_of(&box->share)));
        }
    }
}

TEST(pins_and_notes_overlap_no_box_no_words_and_no_other_pin_and_stay_in_the_picture)
{
    const char *views[] = {"view=flame", "view=icicle", "view=sandwich", "reverse"};
    const char *sizes[] = {"width=1200", "preset=readme", "preset=slide", "preset=column",
                           "size=500x420"};
    const char *extras[] = {"pins=5", "pins=12", "highlight=cold|Poll"};
    for (guint32 seed = 1; seed <= 10 * SEEDS; seed++) {
        g_autoptr(GArray) stacks = random_stacks(seed, true);
        g_autoptr(fw_profile) profile = profile_of_stacks(stacks);
        g_autoptr(fw_options) options =
            options_of(views[seed % 4], sizes[seed % 5], extras[seed % 3], "annotate=syscall=Here",
                       "annotate=Codec=Parsing is done again for each of the many requests", NULL);
        g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
        g_autoptr(GArray) parts = list_pin_parts(scene);
        const fw_rect *all = (const fw_rect *)parts->data;
        for (unsigned i = 0; i < parts->len; i++) {
            assert_true(spans_across((fw_rect){.width = scene->width}, all[i]));
            assert_true(all[i].y >= 0 && all[i].y + all[i].height <= scene->height);
            for (unsigned other = 0; other < i; other++)
                assert_false(overlap(all[i], all[other]));
            const fw_box *box = NULL;
            for (size_t at = 0; (box = fw_scene_get_box(scene, at)); at++)
                assert_false(overlap(all[i], box->rect));
        }
        assert_stems_cross_no_label(scene);
    }
}

TEST(folding_keeps_each_box_as_wide_as_its_weight_and_on_a_box_that_holds_it)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GArray) stacks = random_stacks(seed, true);
        g_autoptr(fw_profile) profile = profile_of_stacks(stacks);
        g_autoptr(fw_options) options =
            options_of(seed % 2 ? "preset=column" : "size=900x130", "bare", NULL);
        g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
        const fw_box *box = NULL;
        for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++)
            assert_rests_on_a_parent(scene, box);
    }
}

static GString *everything_written(const GArray *stacks, const fw_options *options,
                                   bool is_thorough)
{
    GString *bytes = g_string_new(NULL);
    g_autoptr(fw_profile) profile = profile_of_stacks(stacks);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
    for (fw_output_format format = FW_OUTPUT_SVG; format <= FW_OUTPUT_PDF; format++)
        if (format == FW_OUTPUT_SVG || is_thorough)
            assert_true(fw_scene_write(scene, format, append_to_string, bytes, NULL));
    scene->settings.static_svg = is_thorough;
    assert_true(fw_scene_write(scene, FW_OUTPUT_SVG, append_to_string, bytes, NULL));
    assert_true(fw_scene_write(scene, FW_OUTPUT_HTML, append_to_string, bytes, NULL));

    fw_report *top = fw_report_new(profile, FW_REPORT_TOP, options, NULL);
    assert_true(fw_report_write(top, FW_OUTPUT_TEXT, append_to_string, bytes, NULL));
    assert_true(fw_report_write(top, FW_OUTPUT_JSON, append_to_string, bytes, NULL));
    fw_report_free(top);
    return bytes;
}

static void shuffle(GArray *stacks, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (gint32 i = (gint32)stacks->len - 1; i > 0; i--) {
        stack *other = &g_array_index(stacks, stack, g_rand_int_range(random, 0, i + 1));
        stack held = *other;
        *other = g_array_index(stacks, stack, i);
        g_array_index(stacks, stack, i) = held;
    }
}

TEST(the_order_of_input_lines_changes_no_output_byte)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GArray) stacks = random_stacks(seed, true);
        g_autoptr(fw_options) options = random_options(seed);
        g_autoptr(GString) before = everything_written(stacks, options, seed <= 8);
        shuffle(stacks, seed);
        g_autoptr(GString) after = everything_written(stacks, options, seed <= 8);
        assert_true(g_string_equal(before, after));
    }
}

static GBytes *pixels_of(const fw_scene *scene, bool has_own_tools)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 600, 600);
    cairo_t *cr = cairo_create(surface);
    cairo_rotate(cr, 0.1);
    cairo_scale(cr, 2, 2);
    cairo_rectangle(cr, 5, 5, 280, 280);
    cairo_clip(cr);
    if (has_own_tools) {
        cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
        cairo_set_miter_limit(cr, 1);
        cairo_set_dash(cr, (double[]){2}, 1, 1);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
        cairo_set_font_matrix(cr, &(cairo_matrix_t){.xx = 9, .xy = 4, .yy = 30});
        cairo_rectangle(cr, 20, 20, 50, 50);
    }
    fw_scene_draw(scene, cr);
    assert_int_equal(cairo_status(cr), CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);

    cairo_surface_flush(surface);
    GBytes *pixels = g_bytes_new(cairo_image_surface_get_data(surface),
                                 600 * (size_t)cairo_image_surface_get_stride(surface));
    cairo_surface_destroy(surface);
    return pixels;
}

TEST(a_callers_pen_font_and_path_do_not_show_in_the_picture)
{
    g_autoptr(fw_profile) profile = profile_of("a;b;c;d 90 90\nthin 1 1\ngone;x 40 0\nn 0 20\n");
    g_autoptr(fw_options) options =
        options_of("width=300", "max-depth=3", "stroke-color=#000000", NULL);
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, NULL);
    g_autoptr(GBytes) plain = pixels_of(scene, false);
    g_autoptr(GBytes) own = pixels_of(scene, true);
    assert_true(g_bytes_equal(plain, own));
}

TEST(a_caller_may_ask_for_only_some_of_a_boxs_bounds)
{
    g_autoptr(fw_profile) profile = profile_of("a 1\n");
    g_autoptr(fw_scene) scene = fw_scene_new(profile, NULL, NULL);
    double width = 0;
    fw_box_get_bounds(fw_scene_get_box(scene, 0), NULL, NULL, &width, NULL);
    assert_true(width == 1176);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widths_add_up_and_both_roots_of_a_sandwich_are_the_functions_total),
        cmocka_unit_test(children_lie_inside_their_parent_and_labels_inside_their_box),
        cmocka_unit_test(
            pins_and_notes_overlap_no_box_no_words_and_no_other_pin_and_stay_in_the_picture),
        cmocka_unit_test(folding_keeps_each_box_as_wide_as_its_weight_and_on_a_box_that_holds_it),
        cmocka_unit_test(the_order_of_input_lines_changes_no_output_byte),
        cmocka_unit_test(a_callers_pen_font_and_path_do_not_show_in_the_picture),
        cmocka_unit_test(a_caller_may_ask_for_only_some_of_a_boxs_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
