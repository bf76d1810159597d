#include "core/assets/outline.h"
#include "core/assets/trace.h"
#include "core/base/hash.h"
#include "support/biped.h"
#include "support/test.h"

/* The mesh's space is the image's pixels. */
static itg_draft traced(const itg_image *image, int detail) {
    itg_error error;
    itg_draft draft = {0};
    assert_ok(itg_trace_image(image, (itg_tracing){{0}, ITG_AFFINE_IDENTITY, detail, 0.1f}, &draft, &error), error);
    return draft;
}

/* The point is a little off the pixel's centre, so as to miss edges. */
static int faces_over(const itg_draft *draft, int x, int y) {
    itg_vec3 point = {(float)x + 0.5013f, (float)y + 0.4971f, 0};
    int count = 0;
    itg_each (face, &draft->faces) {
        bool inside = true;
        for (int i = 0; inside && i < 3; i++)
            inside = itg_winding(itg_draft_position(draft, face->corners[i]),
                                 itg_draft_position(draft, face->corners[(i + 1) % 3]), point) > 0;
        count += inside;
    }
    return count;
}

static void assert_covers(const itg_draft *draft, const itg_image *image) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (itg_image_at(image, x, y)[3] == 255 && faces_over(draft, x, y) != 1)
                test_fail("pixel %d, %d is under %d faces", x, y, faces_over(draft, x, y));
    itg_each (each, &draft->vertices) {
        assert_near(each->vertex.uv.x * (float)image->width, each->vertex.position.x, 0.01);
        assert_near(each->vertex.uv.y, 0.5, 0.5);
    }
}

TEST(holes_and_gaps_stay_open_and_islands_are_kept) {
    itg_image image = test_biped();
    test_paint(&image, 40, 18, 60, 32, 0);
    test_paint(&image, 48, 23, 52, 27, 255);
    test_paint(&image, 90, 90, 100, 100, 255);
    test_paint(&image, 0, 80, 10, 90, 12);

    itg_draft draft = traced(&image, 16);
    assert_covers(&draft, &image);
    assert_int_equal(faces_over(&draft, 44, 25), 0);
    assert_int_equal(faces_over(&draft, 5, 85), 0);
    for (int y = 46; y < 100; y++)
        assert_int_equal(faces_over(&draft, 50, y), 0);
    itg_draft_free(&draft);
    itg_image_free(&image);
}

TEST(detail_sets_the_size_of_the_triangles_inside_too) {
    itg_image image = itg_image_new(64, 64);
    test_paint(&image, 0, 0, 64, 64, 255);
    for (int detail = 4; detail <= 32; detail *= 2) {
        itg_draft draft = traced(&image, detail);
        itg_each (face, &draft.faces)
            for (int i = 0; i < 3; i++)
                require(itg_length(itg_sub(itg_draft_position(&draft, face->corners[i]),
                                           itg_draft_position(&draft, face->corners[(i + 1) % 3]))) <
                        2 * 64.0f / (float)detail);
        require(draft.vertices.count < 3 * detail * detail);
        itg_draft_free(&draft);
    }
    itg_image_free(&image);
}

TEST(random_blots_are_covered_once) {
    itg_random random = {7};
    for (int round = 0; round < 25; round++) {
        itg_image image = itg_image_new(9 + round * 2, 48 - round);
        for (int blot = 0; blot < 14; blot++) {
            int n[4];
            for (int i = 0; i < 4; i++)
                n[i] = itg_random_below(&random, 1 << 16);
            int x = n[0] % image.width, y = n[1] % image.height;
            test_paint(&image, x, y, itg_mini(x + 1 + n[2] % 14, image.width),
                       itg_mini(y + 1 + n[3] % 14, image.height), blot % 3 == 2 ? 0 : 255);
        }
        itg_draft draft = traced(&image, 4 + round);
        assert_covers(&draft, &image);
        itg_draft_free(&draft);
        itg_image_free(&image);
    }
}

TEST(a_blank_image_is_refused) {
    itg_error error;
    itg_draft draft = {0};
    itg_image image = itg_image_new(8, 8);
    require(!itg_trace_image(&image, (itg_tracing){{0}, ITG_AFFINE_IDENTITY, 16, 0.1f}, &draft, &error));
    assert_contains(error.message, "nothing");
    itg_draft_free(&draft);
    itg_image_free(&image);
}
