#include "core/base/hash.h"
#include "integral/view.h"
#include "support/test.h"

TEST(a_point_on_a_pixels_ray_projects_back_to_that_pixel) {
    itg_random random = {3};
    for (int i = 0; i < 500; i++) {
        itg_vec3 axis = {itg_random_range(&random, -1, 1), itg_random_range(&random, -1, 1), 1};
        itg_view view = {{3, -4, 5},         itg_quat_from_axis(itg_normalize(axis), i), 9, i % 2 ? 70 : 0, 0.1f, 50,
                         {100, 20, 300, 200}};
        itg_vec2 pixel = {itg_random_range(&random, 100, 400), itg_random_range(&random, 20, 220)}, back;

        itg_sight ray = itg_view_ray(&view, pixel);
        assert_near(itg_length(ray.direction), 1, 1e-5);
        require(itg_view_project(&view, itg_add_scaled(ray.origin, ray.direction, itg_random_range(&random, 1, 40)),
                                 &back));
        assert_near(itg_length2(itg_sub2(back, pixel)), 0, 0.01);
    }
}

TEST(the_top_right_pixel_sees_up_and_right_through_both_kinds_of_view) {
    itg_view view = itg_flat_view(itg_v2(10, 20), 6, itg_v2(200, 100));
    itg_vec3 point;
    require(itg_view_point(&view, itg_v2(200, 0), 4, &point));
    assert_vec3_near(point, itg_v3(16, 23, 4), 1e-5);
    assert_near(itg_view_pixel_size(&view, point), 0.06, 1e-7);

    view.fov = 90;
    require(itg_view_point(&view, itg_v2(200, 0), -5, &point));
    assert_vec3_near(point, itg_v3(20, 25, -5), 1e-5);
    assert_near(itg_view_pixel_size(&view, point), 0.1, 1e-7);

    assert_false(itg_view_point(&view, itg_v2(200, 0), 4, &point));
    assert_false(itg_view_project(&view, itg_v3(10, 20, 1), &(itg_vec2){0}));
}
