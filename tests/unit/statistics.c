/* The formulas of judge/statistics.c, against the values that SciPy gives. */
#include "support.h"

#include "judge/statistics.h"

#include <math.h>

#define assert_near(value, expected, tolerance)                                                    \
    assert_true(fabs((value) - (expected)) <= (tolerance))

TEST(normal_quantiles)
{
    assert_near(fw_normal_quantile(0.05), 1.64485, 0.0005);
    assert_near(fw_normal_quantile(0.005), 2.57583, 0.0005);
    assert_near(fw_normal_quantile(1e-6), 4.75342, 0.0005);
}

TEST(students_t_has_the_tail_of_a_normal_score)
{
    assert_near(fw_t_of_z(1.645, 4), 2.13212, 0.02);
    assert_near(fw_t_of_z(3, 10), 3.95694, 0.02);
    assert_near(fw_t_of_z(-3.5, 34), -3.87302, 0.02);
    assert_near(fw_t_of_z(3, INFINITY), 3, 0);
}

TEST(medians_of_chi_square)
{
    assert_near(fw_chi_square_median(1), 0.45494, 0.02);
    assert_near(fw_chi_square_median(4), 3.35669, 0.02);
    assert_near(fw_chi_square_median(28), 27.33623, 0.02);
}

TEST(pearsons_chi_square)
{
    assert_near(fw_pearson((double[]){30, 10, 20}, (double[]){1, 1, 2}, 3), 20, 1e-9);
}

TEST(the_g_test_with_its_correction)
{
    assert_near(fw_g_score(70, 100, 0.5), 3.952359, 1e-6);
    assert_near(fw_g_score(10, 100, 0.25), -3.663445, 1e-6);
    assert_near(fw_g_score(3, 5, 0.5), 0, 0);
}

TEST(pooled_samples_give_students_t)
{
    fw_two_samples pooled = fw_pool_samples((double[]){1, 2, 4, 5, 7, 9, 12}, (int[]){3, 4});
    double error = sqrt(pooled.variance) * pooled.spread;
    assert_near((pooled.means[1] - pooled.means[0]) / error, 3.090464, 1e-6);
    assert_near(pooled.freedom, 5, 0);
}

TEST(weighted_medians)
{
    assert_near(fw_weighted_median((fw_weighted[]){{9, 5}, {1, 1}, {4, 2}}, 3), 9, 0);
    assert_near(fw_weighted_median((fw_weighted[]){{9, 3}, {1, 1}, {4, 2}}, 3), 6.5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normal_quantiles),
        cmocka_unit_test(students_t_has_the_tail_of_a_normal_score),
        cmocka_unit_test(medians_of_chi_square),
        cmocka_unit_test(pearsons_chi_square),
        cmocka_unit_test(the_g_test_with_its_correction),
        cmocka_unit_test(pooled_samples_give_students_t),
        cmocka_unit_test(weighted_medians),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
