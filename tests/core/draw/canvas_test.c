#include "core/base/hash.h"
#include "core/draw/draw_list.h"
#include "support/test.h"

enum { SPRITES = 20000 };

typedef struct {
    itg_library *library;
    itg_canvas *canvas;
    itg_stamp *sprites;
} crowd;

/* Each sprite's red and green spell its index. */
static crowd make_crowd(int depths) {
    itg_library *library = itg_library_new(NULL, NULL);
    crowd c = {library, itg_canvas_new(library), itg_new_array(itg_stamp, SPRITES)};
    itg_random random = {7};
    for (int i = 0; i < SPRITES; i++) {
        float z = (float)(itg_random_below(&random, depths) - (depths >> 1)) * 0.37f;
        c.sprites[i] = (itg_stamp){.position = {itg_random_range(&random, -5, 5), 0, z},
                                   .size = {0.1f, 0.1f},
                                   .tint = {(float)(i & 255) / 255, (float)(i >> 8) / 255, 0, 1}};
    }
    return c;
}

static itg_draw_list draw_crowd(const crowd *c) {
    itg_canvas_begin_frame(c->canvas, 640, 360);
    itg_draw_sprites(c->canvas, ITG_CHECKER, c->sprites, SPRITES);
    return itg_canvas_finish(c->canvas);
}

static void free_crowd(crowd *c) {
    itg_free(c->sprites);
    itg_canvas_free(c->canvas);
    itg_library_free(c->library);
}

TEST(many_sprites_are_one_batch_ordered_by_depth_and_then_as_given) {
    crowd c = make_crowd(500);
    itg_draw_list list = draw_crowd(&c);
    assert_int_equal(list.batch_count, 1);
    assert_int_equal(list.batches[0].index_count, 6 * SPRITES);

    for (int i = 1; i < SPRITES; i++) {
        const itg_packed_vertex *a = &list.vertices[list.indices[6 * i - 6]], *b = &list.vertices[list.indices[6 * i]];
        assert_true(a->position.z < b->position.z || (a->position.z == b->position.z && a->color < b->color));
    }
    free_crowd(&c);
}

/* Runs of sprites that differ only in place take a short cut. */
TEST(a_batch_makes_what_its_sprites_make_one_by_one) {
    crowd c = make_crowd(1);
    itg_canvas *single = itg_canvas_new(c.library);
    itg_random random = {11};
    for (int i = 0; i < SPRITES; i++) {
        itg_vec3 place = {itg_random_range(&random, -14, 14), itg_random_range(&random, -9, 9), (float)(i / 700 % 3)};
        c.sprites[i] = (itg_stamp){place, (float)(i >> 12) * 25, {0.5f, 2}, {0.25f, 1}, .tint = ITG_WHITE};
        c.sprites[i].tint.g = (float)(i / 300 % 2);
    }

    for (int tilted = 0; tilted < 2; tilted++) {
        itg_canvas_begin_frame(c.canvas, 640, 360);
        itg_canvas_begin_frame(single, 640, 360);
        itg_canvas_pen(c.canvas)->transform = itg_canvas_pen(single)->transform =
            (itg_affine){{0.9f, 0.2f, 0.1f * (float)tilted}, {-0.2f, 0.9f, 0}, {0, 0, 1}, {1, 2, 0}};
        itg_draw_sprites(c.canvas, ITG_CHECKER, c.sprites, SPRITES);
        for (int i = 0; i < SPRITES; i++)
            itg_draw_sprite(single, ITG_CHECKER, &c.sprites[i]);

        itg_draw_list batch = itg_canvas_finish(c.canvas), singles = itg_canvas_finish(single);
        assert_in_range(singles.vertex_count, SPRITES, 3 * SPRITES);
        assert_int_equal(batch.vertex_count, singles.vertex_count);
        assert_int_equal(batch.index_count, singles.index_count);
        assert_memory_equal(batch.vertices, singles.vertices, (size_t)batch.vertex_count * sizeof *batch.vertices);
        assert_memory_equal(batch.indices, singles.indices, (size_t)batch.index_count * sizeof *batch.indices);
    }
    itg_canvas_free(single);
    free_crowd(&c);
}

TEST(a_warm_frame_allocates_nothing) {
    crowd c = make_crowd(9);
    draw_crowd(&c);
    int64_t calls = itg_memory_total().calls;
    draw_crowd(&c);
    assert_int_equal(itg_memory_total().calls, calls);
    free_crowd(&c);
}

TEST(what_lies_outside_the_view_or_is_not_a_number_is_left_out) {
    crowd c = make_crowd(1);
    for (int i = 10; i < SPRITES; i++)
        c.sprites[i].position.y = i % 3 == 0 ? NAN : i % 3 == 1 ? 6.1f : -6.2f;
    assert_int_equal(draw_crowd(&c).vertex_count, 4 * 10);
    free_crowd(&c);
}

TEST(only_large_and_wholly_opaque_things_skip_blending) {
    crowd c = make_crowd(1);
    itg_canvas_set_image(c.canvas, "half", &(itg_image){2, 1, (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 254}});
    static const struct {
        float size, alpha, source_width;
        itg_blend blend;
    } cases[] = {{9, 1, 1, ITG_BLEND_OPAQUE},
                 {1, 1, 1, ITG_BLEND_ALPHA},
                 {9, 0.9f, 1, ITG_BLEND_ALPHA},
                 {9, 1, 2, ITG_BLEND_ALPHA}};

    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_canvas_begin_frame(c.canvas, 640, 360);
        itg_stamp sprite = {.size = {cases[i].size, cases[i].size},
                            .source = {0, 0, cases[i].source_width, 1},
                            .tint = {1, 1, 1, cases[i].alpha}};
        itg_draw_sprite(c.canvas, "half", &sprite);
        assert_int_equal(itg_canvas_finish(c.canvas).batches[0].material.blend, cases[i].blend);
    }
    free_crowd(&c);
}
