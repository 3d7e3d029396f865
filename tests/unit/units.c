#include "support.h"

static void assert_time(double nanoseconds, const char *expected)
{
    assert_string_equal(fw_format_value(nanoseconds, FW_UNIT_NANOSECONDS).text, expected);
}

static void assert_bytes(double bytes, const char *expected)
{
    assert_string_equal(fw_format_value(bytes, FW_UNIT_BYTES).text, expected);
}

TEST(times_read_as_people_write_them)
{
    assert_time(0, "0 ns");
    assert_time(1500, "1.50 µs");
    assert_time(250e6, "250 ms");
    assert_time(352.5e6, "352.50 ms");
    assert_time(2.58e9, "2.58 s");
    assert_time(92.9e9, "1m32s");
    assert_time(3725e9, "1h2m5s");
}

TEST(a_figure_never_rounds_up_to_its_units_end)
{
    assert_time(999.999e6, "1 s");
    assert_time(59.999e9, "1m0s");
    assert_bytes(1023.99 * 1024, "1 MiB");
}

TEST(bytes_are_binary_and_may_be_negative)
{
    assert_bytes(1023, "1023 B");
    assert_bytes(11.3 * 1024 * 1024, "11.3 MiB");
    assert_bytes(-1536, "-1.5 KiB");
}

TEST(counts_have_separators_and_keep_their_fractions)
{
    assert_string_equal(fw_format_count(999).text, "999");
    assert_string_equal(fw_format_count(1204).text, "1,204");
    assert_string_equal(fw_format_count(-123456.5).text, "-123,456.5");
    assert_string_equal(fw_format_count(0.125).text, "0.125");
    assert_string_equal(fw_format_count(0.0004).text, "0.0004");
    assert_string_equal(fw_format_count(0x1p64).text, "18,446,744,073,709,551,616");
    assert_string_equal(fw_format_count(1e300).text, "1e+300");
}

TEST(shares_survive_the_largest_weights)
{
    assert_string_equal(fw_format_share(2, 3, 2).text, "66.67%");
    assert_string_equal(fw_format_share(5e307, 1e308, 1).text, "50.0%");
}

TEST(coordinates_have_no_needless_digits)
{
    assert_string_equal(fw_format_decimal(0).text, "0");
    assert_string_equal(fw_format_decimal(1200).text, "1200");
    assert_string_equal(fw_format_decimal(0.05).text, "0.05");
    assert_string_equal(fw_format_decimal(12.499).text, "12.5");
    assert_string_equal(fw_format_decimal(-0.001).text, "0");
    assert_string_equal(fw_format_decimal(-3.25).text, "-3.25");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_read_as_people_write_them),
        cmocka_unit_test(a_figure_never_rounds_up_to_its_units_end),
        cmocka_unit_test(bytes_are_binary_and_may_be_negative),
        cmocka_unit_test(counts_have_separators_and_keep_their_fractions),
        cmocka_unit_test(shares_survive_the_largest_weights),
        cmocka_unit_test(coordinates_have_no_needless_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
