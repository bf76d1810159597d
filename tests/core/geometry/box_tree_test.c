#include "oracle.h"

#include "core/geometry/box_tree.h"
#include "support/test.h"

enum { BOXES = 400 };

typedef struct {
    itg_box_tree *tree;
    int proxies[BOXES]; /* zero for one that is out of the tree */
    itg_aabb boxes[BOXES];
    uint32_t layers[BOXES];
} crowd;

static itg_aabb random_box(itg_random *random) {
    itg_vec3 centre = random_vector(random, 10);
    itg_vec3 half = itg_abs(random_vector(random, itg_random_below(random, 40) ? 1.0f : 15.0f));
    return (itg_aabb){itg_sub(centre, half), itg_add(centre, half)};
}

static void change_one(crowd *c, itg_random *random, int removals_in_ten) {
    int i = itg_random_below(random, BOXES), choice = itg_random_below(random, 10);
    if (choice < removals_in_ten) {
        if (c->proxies[i])
            itg_box_tree_remove(c->tree, c->proxies[i]);
        c->proxies[i] = 0;
    } else if (!c->proxies[i]) {
        c->boxes[i] = random_box(random);
        c->layers[i] = 1u << itg_random_below(random, 32);
        c->proxies[i] = itg_box_tree_add(c->tree, c->boxes[i], c->layers[i], (uint32_t)i);
    } else if (choice == 9) {
        c->layers[i] = 1u << itg_random_below(random, 32);
        itg_box_tree_remove(c->tree, c->proxies[i]);
        c->proxies[i] = itg_box_tree_add(c->tree, c->boxes[i], c->layers[i], (uint32_t)i);
    } else {
        itg_vec3 step = random_vector(random, choice == 8 ? 8 : 0.5f);
        c->boxes[i] = (itg_aabb){itg_add(c->boxes[i].min, step), itg_add(c->boxes[i].max, step)};
        itg_box_tree_move(c->tree, c->proxies[i], c->boxes[i]);
    }
}

static bool count_visit(void *context, uint32_t value) {
    ((int *)context)[value]++;
    return true;
}

static float count_ray_visit(void *context, uint32_t value, float length) {
    count_visit(context, value);
    return length;
}

static void assert_queries_are_right(const crowd *c, itg_random *random) {
    itg_aabb box = itg_aabb_grow(random_box(random), 2);
    uint32_t layers = (uint32_t)itg_random_bits(random);
    itg_ray ray = {random_vector(random, 10), {0, 0, -1}, 12};
    ray.direction = itg_random_below(random, 3) ? random_direction(random) : ray.direction;

    int by_box[BOXES] = {0}, by_ray[BOXES] = {0};
    itg_box_tree_visit(c->tree, box, layers, count_visit, by_box);
    itg_box_tree_cast(c->tree, &ray, itg_v3(1, 1, 1), layers, count_ray_visit, by_ray);

    for (int i = 0; i < BOXES; i++) {
        itg_affine pose = ITG_AFFINE_IDENTITY;
        pose.origin = itg_mix(c->boxes[i].min, c->boxes[i].max, 0.5f);
        itg_shape grown = itg_box_shape(&pose, itg_sub(itg_aabb_grow(c->boxes[i], 1).max, pose.origin));
        itg_ray_hit hit;

        bool wanted = c->proxies[i] && (c->layers[i] & layers);
        assert_int_equal(by_box[i], wanted && itg_aabb_overlap(box, c->boxes[i]));
        assert_int_equal(by_ray[i], wanted && itg_cast_ray(&ray, &grown, &hit));
    }
}

static void assert_pairs_are_right(const crowd *a, const crowd *b) {
    itg_value_pairs pairs = {0};
    itg_box_tree_pairs(a->tree, b->tree, &pairs);
    char *found = itg_new_array(char, BOXES *BOXES);
    itg_each (pair, &pairs)
        found[a == b && pair->a > pair->b ? pair->b * BOXES + pair->a : pair->a * BOXES + pair->b]++;

    for (int i = 0; i < BOXES; i++)
        for (int j = 0; j < BOXES; j++)
            require(found[i * BOXES + j] == ((a != b || i < j) && a->proxies[i] && b->proxies[j] &&
                                             itg_aabb_overlap(a->boxes[i], b->boxes[j])));
    itg_free(found);
    itg_array_free(&pairs);
}

TEST(queries_match_brute_force_whatever_the_history) {
    itg_random random = {11};
    crowd tidied = {itg_box_tree_new()}, neglected = {itg_box_tree_new()};
    for (int round = 0; round < 60; round++) {
        int removals = round % 20 < 12 ? 1 : 10;
        for (int i = 0; i < 300; i++) {
            change_one(&tidied, &random, removals);
            change_one(&neglected, &random, removals);
        }
        if (round % 2)
            itg_box_tree_tidy(tidied.tree);

        for (int i = 0; i < 10; i++)
            assert_queries_are_right(i % 2 ? &tidied : &neglected, &random);
        assert_pairs_are_right(&tidied, &tidied);
        assert_pairs_are_right(&neglected, &neglected);
        assert_pairs_are_right(&tidied, &neglected);
    }
    itg_box_tree_free(tidied.tree);
    itg_box_tree_free(neglected.tree);
}

static void note_depth(void *context, itg_aabb bounds, int depth) {
    (void)bounds;
    *(int *)context = itg_maxi(*(int *)context, depth);
}

TEST(boxes_in_a_row_or_all_in_one_place_leave_it_shallow) {
    for (int spacing = 0; spacing < 2; spacing++) {
        itg_box_tree *tree = itg_box_tree_new();
        for (int i = 0; i < 20000; i++)
            itg_box_tree_add(tree, (itg_aabb){{(float)(i * spacing), 0, 0}, {(float)(i * spacing + 1), 1, 1}}, 1, 0);

        int untidy = 0, tidy = 0;
        itg_box_tree_branches(tree, note_depth, &untidy);
        itg_box_tree_tidy(tree);
        itg_box_tree_branches(tree, note_depth, &tidy);
        assert_in_range(untidy, 7, 15);
        assert_in_range(tidy, 7, 9);
        itg_box_tree_free(tree);
    }
}

TEST(a_ray_along_the_side_of_a_box_touches_it) {
    itg_box_tree *tree = itg_box_tree_new();
    itg_box_tree_add(tree, (itg_aabb){{0, 0, 0}, {1, 1, 1}}, 1, 0);
    int visits = 0;
    for (int side = 0; side < 2; side++)
        itg_box_tree_cast(tree, &(itg_ray){{(float)side, 5, 1}, {0, -1, 0}, INFINITY}, itg_v3(0, 0, 0), 1,
                          count_ray_visit, &visits);
    assert_int_equal(visits, 2);
    itg_box_tree_free(tree);
}

TEST(once_full_it_allocates_nothing) {
    itg_random random = {12};
    crowd c = {itg_box_tree_new()};
    for (int i = 0; i < 20 * BOXES; i++)
        change_one(&c, &random, 0);

    int64_t calls = itg_memory_total().calls;
    for (int i = 0; i < 50 * BOXES; i++) {
        change_one(&c, &random, 1);
        itg_box_tree_tidy(c.tree);
    }
    assert_int_equal(itg_memory_total().calls, calls);
    itg_box_tree_free(c.tree);
}
