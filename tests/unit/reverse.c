/* Reversing the stacks of a profile that has tracks. */
#include "support.h"

#include "transform/reverse.h"

static fw_profile *chart_in(const char *format, const char *text)
{
    g_autoptr(fw_options) options = options_of("view=chart", format, NULL);
    fw_profile *profile = fw_profile_new();
    assert_true(fw_profile_read_buffer(profile, text, strlen(text), "test", options, NULL));
    return profile;
}

static fw_profile *chart_of(const char *text)
{
    return chart_in("input-format=folded", text);
}

static void append_stack(GString *text, const fw_profile *profile, fw_node_id node)
{
    gssize start = (gssize)text->len;
    for (; node != FW_ROOT; node = profile->tree.nodes[node].parent) {
        g_string_insert_c(text, start, '/');
        g_string_insert(text, start,
                        fw_profile_frame(profile, profile->tree.nodes[node].frame)->name);
    }
}

/* As "a/b/=2 a/=1 ", in the order of the tree. */
static void assert_weights(const fw_profile *profile, int column, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (fw_node_id node = 0; node < profile->tree.count; node++) {
        if (profile->tree.self[column][node] == 0)
            continue;
        append_stack(text, profile, node);
        g_string_append_printf(text, "=%g ", profile->tree.self[column][node]);
    }
    assert_string_equal(text->str, expected);
}

/* As "a/b/@0 @2 ". */
static void assert_steps(const fw_profile *profile, const char *expected)
{
    assert_int_equal(profile->tracks->len, 1);
    const GArray *steps = ((const fw_track *)g_ptr_array_index(profile->tracks, 0))->steps;
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < steps->len; i++) {
        append_stack(text, profile, g_array_index(steps, fw_step, i).node);
        g_string_append_printf(text, "@%g ", g_array_index(steps, fw_step, i).time);
    }
    assert_string_equal(text->str, expected);
}

TEST(weights_of_every_metric_and_steps_follow_their_stacks)
{
    g_autoptr(fw_profile) profile =
        chart_in("input-format=folded-diff", "a;b;c 7 2\na;c 8 3\na;b;c 1 1\n");
    g_autoptr(fw_profile) reversed = fw_reverse_tracks(profile, 100, NULL);
    assert_weights(reversed, 0, "c/b/a/=3 c/a/=3 ");
    assert_weights(reversed, 1, "c/b/a/=8 c/a/=8 ");
    assert_steps(reversed, "c/b/a/@0 c/a/@2 c/b/a/@5 @6 ");
    assert_int_equal(reversed->tree.count, 5); /* "a" and "a;b" were never whole stacks */
    assert_string_equal(reversed->title, "test");
}

TEST(only_a_thread_at_the_root_stays_in_place)
{
    g_autoptr(fw_profile) profile = chart_of("[t tid=1];a;b 2\n[t tid=1] 1\nx;[u tid=2];y 4\n");
    g_autoptr(fw_profile) reversed = fw_reverse_tracks(profile, 100, NULL);
    assert_steps(reversed, "[t tid=1]/b/a/@0 [t tid=1]/@2 y/[u tid=2]/x/@3 @7 ");
}

TEST(a_stack_without_weight_is_reversed_if_it_is_on_a_track)
{
    g_autoptr(fw_profile) profile = chart_of("a;b;c 2\n");
    fw_track_step(g_ptr_array_index(profile->tracks, 0), 3, profile->tree.nodes[3].parent);
    g_autoptr(fw_profile) reversed = fw_reverse_tracks(profile, 100, NULL);
    assert_steps(reversed, "c/b/a/@0 @2 b/a/@3 ");
    assert_weights(reversed, 0, "c/b/a/=2 ");
}

TEST(growing_past_the_limit_is_an_error)
{
    g_autoptr(fw_profile) profile = chart_of("a 1\na;b 1\na;b;c 1\na;b;c;d 1\n");
    g_autoptr(fw_profile) fitting = fw_reverse_tracks(profile, 1 + 2 + 3 + 4, NULL);
    assert_non_null(fitting);

    g_autoptr(fw_error) error = NULL;
    assert_null(fw_reverse_tracks(profile, 9, &error));
    assert_non_null(strstr(fw_error_get_message(error), "--max-nodes"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_of_every_metric_and_steps_follow_their_stacks),
        cmocka_unit_test(only_a_thread_at_the_root_stays_in_place),
        cmocka_unit_test(a_stack_without_weight_is_reversed_if_it_is_on_a_track),
        cmocka_unit_test(growing_past_the_limit_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
