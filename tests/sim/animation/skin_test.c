#include "core/base/hash.h"
#include "integral/light.h"
#include "sim/animation/animation.h"
#include "sim/animation/deform.h"
#include "sim/content/posed.h"
#include "support/animation.h"

#define STRIP "'points': [[0, 0], [1, 0], [1, 2], [0, 2]], 'solid': false"
#define WEIGHTS                                                                                                        \
    "'weights': {'vertices': [{'id': 1, 'weights': {'root': 1}}, {'id': 2, 'weights': {'root': 1}}, "                  \
    "{'id': 3, 'weights': {'tip': 1}}, {'id': 4, 'weights': {'tip': 3, 'root': 0}}]}"

typedef struct {
    itg_engine *engine;
    itg_world *world;
    itg_node actor, mesh, tip;
} stage;

/* Both kinds of mesh are the same square, with the same bones. */
static stage open_stage(const char *components) {
    stage s = {test_engine(NULL)};
    s.world = s.engine->world;
    test_strip_model(s.engine);
    s.actor = test_spawn(s.engine, ITG_NO_NODE, "{'name': 'actor', 'animator': {}}");
    s.tip =
        test_spawn(s.engine, test_spawn(s.engine, s.actor, "{'name': 'root'}"), "{'name': 'tip', 'position': [0, 1]}");
    s.mesh = test_spawn(s.engine, s.actor, "{'name': 'mesh', %s}", components);
    test_step(s.engine, 1);
    return s;
}

static void bend(const stage *s) {
    itg_set_rotation(s->world, s->tip, itg_quat_from_axis(itg_v3(0, 0, 1), 90));
}

static const char *const both_kinds[] = {
    "'brush': {" STRIP "}, 'skin': {'blocks_rays': true, " WEIGHTS "}",
    "'model': {'file': 'strip.model.json'}, 'skin': {'blocks_rays': true}",
};

TEST(vertices_follow_their_bones_and_rays_meet_them_in_a_mirror_too) {
    for (int i = 0; i < 4; i++) {
        stage s = open_stage(both_kinds[i % 2]);
        float facing = i < 2 ? 1 : -1;
        itg_set_local(s.world, s.actor, (itg_transform){{100, 0, 0}, ITG_QUAT_IDENTITY, {facing, 1, 1}});
        assert_vec3_near(itg_pose_mesh(s.world, s.mesh).positions[3], itg_v3(0, 2, 0), 0);
        itg_vec3 eye = {100 - facing * 0.8f, 1.2f, 5}, ahead = {0, 0, -1};
        itg_hit hit;
        assert_false(itg_raycast(s.world, eye, ahead, INFINITY, ITG_ANY_SOLID, &hit));

        bend(&s);
        itg_posed_mesh mesh = itg_pose_mesh(s.world, s.mesh);
        assert_vec3_near(mesh.positions[1], itg_v3(1, 0, 0), 1e-6);
        assert_vec3_near(mesh.positions[2], itg_v3(-1, 2, 0), 1e-6);
        assert_vec3_near(mesh.bounds.min, itg_v3(-1, 0, 0), 1e-6);
        assert_true(itg_raycast(s.world, eye, ahead, INFINITY, ITG_ANY_SOLID, &hit));
        assert_near(hit.distance, i % 2 ? 5 : 4.5, 1e-4);
        assert_false(itg_raycast(s.world, eye, ahead, INFINITY, (itg_filter){.ignore = s.actor}, &hit));
        assert_true(itg_pose_closest_point(s.world, s.mesh, itg_v3(100 - facing * 1.5f, 1.5f, 0), 1, &hit));
        assert_near(hit.distance, 0.5, 1e-4);
        itg_engine_close(s.engine);
    }
}

TEST(a_ray_in_the_plane_meets_a_brushs_outline) {
    stage s = open_stage(both_kinds[0]);
    bend(&s);
    itg_hit hit;
    assert_true(itg_pose_raycast(s.world, s.mesh, itg_v3(-5, 1.5f, 0), itg_v3(2, 0, 0), 10, &hit));
    assert_near(hit.distance, 4, 1e-5);
    assert_vec3_near(hit.normal, itg_v3(-1, 0, 0), 1e-5);
    assert_true(itg_pose_closest_point(s.world, s.mesh, itg_v3(-0.8f, 1.2f, 0), 0, &hit));
    itg_engine_close(s.engine);
}

TEST(a_shadow_falls_from_the_posed_brush) {
    stage s = open_stage(both_kinds[0]);
    test_spawn(s.engine, ITG_NO_NODE,
               "{'position': [-0.8, 4], 'light': {'radius': 20, 'ambient': 0, 'shadows': true}}");
    float open = itg_brightness(s.world, itg_v3(-0.8f, -1, 0));
    bend(&s);
    assert_true(itg_brightness(s.world, itg_v3(-0.8f, -1, 0)) < open / 2);
    itg_engine_close(s.engine);
}

TEST(drawing_sees_the_pose_between_two_ticks) {
    stage s = open_stage(both_kinds[1]);
    test_clip(s.engine, "a",
              "'tracks': [{'node': 'root/tip', 'field': 'angle', 'keys': [{'time': 0, 'value': 0}, {'time': 1, "
              "'value': 5400}]}, {'node': 'mesh', 'field': 'morph', 'keys': [{'time': 0, 'value': [0, 0]}, "
              "{'time': 1, 'value': [60, 0]}]}]");
    assert_true(itg_animator_play(s.world, s.actor, "a.clip.json", (itg_play_options){0}, NULL));
    test_step(s.engine, 2);
    itg_posed_vertices posed;
    if (!itg_pose_vertices(s.world, s.mesh, 0.5f, 4, &posed)) {
        fail_msg("the mesh is not posed");
        return;
    }
    assert_vec3_near(posed.positions[3], itg_v3(-sqrtf(0.5f), 1 - sqrtf(0.5f), 0), 1e-4);
    assert_vec3_near(posed.positions[0], itg_v3(0, 0, 1.5f), 1e-4);
    assert_vec3_near(posed.normals[3], itg_v3(0, 0, 1), 1e-6);
    itg_engine_close(s.engine);
}

TEST(a_morph_target_goes_back_to_the_models_weight_when_its_clip_stops) {
    stage s = open_stage("'model': {'file': 'strip.model.json'}");
    test_clip(s.engine, "a", "'tracks': [{'node': 'mesh', 'field': 'morph.lean', 'keys': [{'time': 0, 'value': 1}]}]");
    assert_true(itg_set_morph_weight(s.world, s.mesh, "lean", 0.25f, NULL));
    assert_true(itg_animator_play(s.world, s.actor, "a.clip.json", (itg_play_options){0}, NULL));
    test_step(s.engine, 1);
    assert_vec3_near(itg_pose_mesh(s.world, s.mesh).positions[0], itg_v3(-1, 0, 0), 0);
    assert_true(itg_animator_play(s.world, s.actor, "", (itg_play_options){0}, NULL));
    test_step(s.engine, 20);
    assert_true(itg_set_morph_weight(s.world, s.mesh, "bulge", 2, NULL));
    assert_vec3_near(itg_pose_mesh(s.world, s.mesh).positions[0], itg_v3(-0.25f, 0, 2), 0);
    itg_engine_close(s.engine);
}

TEST(weights_go_by_id_and_a_new_vertex_takes_after_its_neighbours) {
    stage s =
        open_stage("'brush': {'mesh': {'vertices': [{'id': 9, 'position': [0.5, 1]}, {'id': 4, 'position': [0, 2]},"
                   "{'id': 1, 'position': [0, 0]}], 'faces': [{'id': 1, 'corners': [1, 9, 4]}]}}, "
                   "'skin': {'bones': ['root', {'path': 'tip', 'position': [0, 1]}], " WEIGHTS "}");
    itg_set_position(s.world, s.tip, itg_v3(2, 1, 0));
    itg_posed_mesh mesh = itg_pose_mesh(s.world, s.mesh);
    assert_vec3_near(mesh.positions[0], itg_v3(1.5f, 1, 0), 1e-5);
    assert_vec3_near(mesh.positions[1], itg_v3(2, 2, 0), 1e-5);
    assert_vec3_near(mesh.positions[2], itg_v3(0, 0, 0), 1e-5);
    itg_engine_close(s.engine);
}

TEST(with_no_weights_a_vertex_follows_the_nearest_bone_and_emitters_sit_on_the_result) {
    stage s = open_stage("'brush': {" STRIP "}, 'skin': {'bones': ['root', 'tip']}");
    bend(&s);
    assert_vec3_near(itg_pose_mesh(s.world, s.mesh).positions[3], itg_v3(-1, 1, 0), 1e-4);
    assert_vec3_near(itg_pose_mesh(s.world, s.mesh).positions[0], itg_v3(0, 0, 0), 1e-4);

    const itg_posing_service *posing = itg_service(s.world, ITG_POSING_SERVICE);
    itg_hit hit;
    for (int i = 0; i < 27; i++) {
        itg_posed_surface surface = posing->surface(s.world, s.mesh, 1);
        itg_vec3 numbers = itg_scale(itg_v3((float)(i % 3), floorf((float)i / 9), floorf((float)(i % 9) / 3)), 0.49f);
        assert_true(itg_pose_closest_point(s.world, s.mesh, itg_surface_point(&surface, numbers), 1e-4f, &hit));
    }
    itg_engine_close(s.engine);
}

TEST(bad_weights_and_bones_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"'weights': {'vertices': [{'id': 3, 'weights': {'tip': -1}}]}",
         "skin.weights: vertex 3: the weight of the bone 'tip' must be a number, and not negative"},
        {"'weights': {'vertices': [{'id': 3, 'weights': {'tip': 0}}]}", "from the bone 'tip' on, are all zero"},
        {"'bones': ['tips'], 'weights': {'vertices': [{'id': 3, 'weights': {'tip': 1}}]}",
         "the bone 'tip' is not among `bones`; did you mean 'tips'?"},
        {"'bones': ['tip', 'tip']", "the bone 'tip' is listed twice"},
    };
    stage s = open_stage("'brush': {" STRIP "}, 'skin': {'bones': ['root', 'tail']}");
    itg_error error;
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        json_t *fields = test_json("{%s}", cases[i][0]);
        assert_false(itg_attach_described(s.world, s.tip, &itg_skin_type, fields, &error));
        assert_contains(error.message, cases[i][1]);
        json_decref(fields);
    }
    assert_false(itg_skin_check(s.world, s.mesh, &error));
    assert_string_equal(error.message, "there is no bone 'tail' below 'actor'");
    itg_engine_close(s.engine);
}

static void scatter(itg_random *random, void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        ((float *)floats)[i] = itg_random_range(random, -2, 2);
}

TEST(skinning_gives_the_same_bits_at_any_width_and_on_any_threads) {
    enum { VERTICES = 3203, JOINTS = 9 };
    itg_random random = {5};
    static itg_vec3 given[4][VERTICES], made[2][2][VERTICES];
    itg_affine palette[JOINTS];
    float weights[VERTICES][4];
    uint16_t joints[VERTICES][4];
    scatter(&random, given, sizeof given);
    scatter(&random, palette, sizeof palette);
    scatter(&random, weights, sizeof weights);
    for (int i = 0; i < 4 * VERTICES; i++)
        joints[i / 4][i % 4] = (uint16_t)itg_random_below(&random, JOINTS);

    for (int i = 0; i < VERTICES; i += 3) /* fewer than four weights, down to none */
        memset(weights[i], 0, (size_t)(1 + i % 4) * sizeof(float));

    itg_model_mesh mesh = {.vertex_count = VERTICES,
                           .target_count = 1,
                           .positions = given[0],
                           .normals = given[1],
                           .joints = joints,
                           .weights = weights,
                           .targets = &(itg_morph_target){"", 0, given[2], given[3]}};
    itg_jobs *jobs = itg_jobs_new(3);
    itg_packed_skin *packed = itg_pack_skin(&mesh);
    for (int way = 0; way < 16; way++) {
        const float *morphs = way & 1 ? &(float){0.3f} : NULL;
        if (way == 8)
            itg_packed_skin_keep_narrow(packed);
        memset(made, 0, sizeof made);
        itg_deformed outs[] = {{made[0][0], way & 2 ? made[0][1] : NULL}, {made[1][0], way & 2 ? made[1][1] : NULL}};
        itg_aabb fast = itg_deform_packed(packed, &mesh, morphs, palette, outs[0], way & 4 ? jobs : NULL);
        itg_aabb slow = itg_deform(&mesh, morphs, palette, outs[1]);
        assert_memory_equal(made[0], made[1], sizeof made[0]);
        assert_memory_equal(&fast, &slow, sizeof fast);
    }
    itg_packed_skin_free(packed);
    itg_jobs_free(jobs);
}
