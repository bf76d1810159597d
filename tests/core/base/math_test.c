#include "support/test.h"

#include "core/base/hash.h"

TEST(elementary_functions_agree_with_the_host) {
    itg_random random = {1};
    for (int i = 0; i < 20000; i++) {
        double x = (itg_random_unit(&random) - 0.5) * 200, y = (itg_random_unit(&random) - 0.5) * 20;
        assert_near(itg_sin(x), sin(x), 3e-16);
        assert_near(itg_cos(x), cos(x), 3e-16);
        assert_near(itg_atan2(y, x), atan2(y, x), 1e-15);
        assert_near(itg_asin(y / 10), asin(y / 10), 1e-15);
        assert_near(itg_acos(y / 10), acos(y / 10), 1e-15);
        assert_near(itg_exp(x) / exp(x), 1, 1e-15);
        assert_near(itg_ln(fabs(x)), log(fabs(x)), 2e-15);
        assert_near(itg_pow(fabs(x), y) / pow(fabs(x), y), 1, 1e-13);
    }
}

TEST(round_cases_are_exact) {
    require(itg_pow(2, 10) == 1024 && itg_pow(-3, 3) == -27 && itg_pow(9, 0.5) == 3 && itg_pow(2, -2) == 0.25);
    require(isnan(itg_pow(-1, 0.5)) && itg_pow(0, 1.5) == 0 && itg_exp(0) == 1 && itg_ln(1) == 0);
    require(itg_direction(90).x == 0 && itg_direction(90).y == 1 && itg_direction(-540).x == -1);
    assert_near(itg_quat_angle(itg_quat_from_axis(itg_v3(0, 0, 1), 170)), 170, 1e-4);
}

TEST(a_transform_survives_matrix_and_inverse) {
    itg_random random = {2};
    for (int i = 0; i < 1000; i++) {
        float n[10];
        for (int j = 0; j < 10; j++)
            n[j] = itg_random_range(&random, -2, 2);
        itg_transform pose = {{n[0], n[1], n[2]},
                              itg_quat_normalize((itg_quat){n[3], n[4], n[5], n[6]}),
                              {i % 2 ? 2 : -2, 3 + n[7], 3 + n[8]}};
        itg_affine m = itg_affine_from(pose), again = itg_affine_from(itg_affine_decompose(&m)), inverse;
        itg_vec3 point = {1, n[9], 3}, moved = itg_affine_point(&m, point);

        assert_vec3_near(moved, itg_add(pose.position, itg_rotate(pose.rotation, itg_mul(point, pose.scale))), 1e-4);
        assert_vec3_near(itg_affine_point(&again, point), moved, 1e-4);
        require(itg_affine_invert(&m, &inverse));
        assert_vec3_near(itg_affine_point(&inverse, moved), point, 1e-4);
    }
}
