#include "core/assets/state_machine.h"
#include "core/assets/store.h"
#include "core/base/hash.h"
#include "support/engine.h"

static itg_clip *clip_of(const char *body, itg_error *error) {
    json_t *file = test_json("{%s}", body);
    itg_clip *clip = itg_clip_new(file, error);
    json_decref(file);
    return clip;
}

static float at(const itg_clip *clip, float time) {
    float value[4];
    itg_track_sample(clip->tracks, time, value);
    return value[0];
}

TEST(keys_step_slide_and_jump) {
    itg_clip *clip = clip_of("'tracks': [{'field': 'angle', 'keys': [{'time': 1, 'value': 10}, "
                             "{'time': 2, 'value': 20, 'interpolation': 'step'}, {'time': 3, 'value': 30}, "
                             "{'time': 3, 'value': 0}, {'time': 4, 'value': 8}]}]",
                             NULL);
    const float expected[][2] = {{0, 10}, {1.5f, 15}, {2.9f, 20}, {3, 0}, {3.5f, 4}, {9, 8}};
    for (int i = 0; i < ITG_COUNT(expected); i++)
        assert_near(at(clip, expected[i][0]), expected[i][1], 1e-5);
    assert_near(clip->length, 4, 0);
    itg_clip_free(clip);
}

TEST(a_curve_with_slopes_is_the_cubic_that_they_define) {
    /* t^3, from 1 to 3. */
    itg_clip *clip = clip_of("'tracks': [{'field': 'angle', 'interpolation': 'curve', 'keys': ["
                             "{'time': 1, 'value': 1, 'in': 99, 'out': 3}, {'time': 3, 'value': 27, 'in': 27}]}]",
                             NULL);
    for (int i = 10; i <= 30; i++)
        assert_near(at(clip, (float)i / 10), i * i * i / 1000.0, 1e-4);
    itg_clip_free(clip);
}

TEST(a_curve_without_slopes_never_overshoots) {
    itg_clip *clip = clip_of("'tracks': [{'field': 'angle', 'interpolation': 'curve', 'keys': [{'time': 0, 'value': 0},"
                             "{'time': 0.1, 'value': 9}, {'time': 2, 'value': 10}, {'time': 3, 'value': 10}]}]",
                             NULL);
    for (int i = 0; i < 300; i++) {
        assert_true(at(clip, (float)i / 100) <= at(clip, (float)(i + 1) / 100) + 1e-5f);
        assert_true(at(clip, (float)i / 100) <= 10.00001f);
    }
    itg_clip_free(clip);
}

TEST(a_wrapping_clip_leads_from_its_last_key_to_its_first) {
    itg_clip *clip = clip_of("'length': 4, 'loop': 'ping_pong', 'wrap': true, 'tracks': [{'field': 'angle', 'keys': "
                             "[{'time': 1, 'value': 0}, {'time': 2, 'value': 30}]}]",
                             NULL);
    assert_near(at(clip, 3), 20, 1e-5);
    assert_near(at(clip, 0), 10, 1e-5);
    assert_near(itg_clip_time(clip, 5), 3, 0);
    assert_near(itg_clip_time(clip, -1), 1, 0);
    itg_clip_free(clip);
}

TEST(rotations_are_slerped_by_the_shorter_way) {
    itg_random random = {1};
    for (int i = 0; i < 300; i++) {
        itg_quat ends[2];
        json_t *file = itg_clip_json(-1, ITG_LOOP_ONCE);
        json_t *track = itg_clip_add_track(file, "a", "rotation", ITG_KEY_LINEAR);
        for (int end = 0; end < 2; end++) {
            float q[4];
            for (int j = 0; j < 4; j++)
                q[j] = itg_random_range(&random, -1, 1);
            ends[end] = itg_quat_normalize((itg_quat){q[0], q[1], q[2], q[3]});
            itg_track_add_key(track, (float)end, 4, q, NULL, NULL);
        }

        itg_clip *clip = itg_clip_new(file, NULL);
        itg_transform pose;
        float time = itg_random_range(&random, 0, 1);
        itg_track_pose(clip->tracks, time, &pose);
        itg_vec3 probe = {1, 2, 3};
        assert_vec3_near(itg_rotate(pose.rotation, probe), itg_rotate(itg_slerp(ends[0], ends[1], time), probe), 1e-5);
        itg_clip_free(clip);
        json_decref(file);
    }
}

TEST(a_bad_clip_is_refused_with_its_bone_and_key) {
    static const char *const cases[][2] = {
        {"[{'time': 1, 'value': [0,0,0,1]}, {'time': 0.5, 'value': [0,0,0,1]}]",
         "track 1 (rotation of 'hips/knee'): key 2: the keys are out of order"},
        {"[{'time': 0, 'value': [0,0,0,0]}]", "key 1: value: a rotation cannot be all zeros"},
        {"[{'time': 0, 'value': [0,1]}]", "expected a list of 4 numbers"},
        {"[{'time': 0}]", "'value' is missing"},
        {"[]", "needs at least one"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        char body[256];
        itg_error error;
        snprintf(body, sizeof body, "'tracks': [{'node': 'hips/knee', 'field': 'rotation', 'keys': %s}]", cases[i][0]);
        assert_null(clip_of(body, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_bad_machine_is_refused_with_the_place) {
    static const char *const cases[][2] = {
        {"{'to': 'runn'}", "m.machine.json: layer 1: transition 1: to: there is no state 'runn'; did you mean 'run'?"},
        {"{'to': 'run', 'when': 'sped > 1'}", "there is no parameter 'sped'; did you mean 'speed'?"},
        {"{'to': 'run', 'when': ['speed >> 1']}", "expected NAME, not NAME, or a comparison"},
        {"{'to': 'run', 'from': [3]}", "from: expected a state's name"},
    };
    itg_store *store = itg_store_new();
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        json_t *file = test_json("{'format': 1, 'parameters': {'speed': 0}, 'layers': [{'states': {'run': {}}, "
                                 "'transitions': [%s]}]}",
                                 cases[i][0]);
        itg_buffer text = {0};
        itg_error error;
        itg_print_state_machine(&text, file);
        assert_null(itg_state_machine_from(store, itg_store_put_text(store, text.items), "m.machine.json", &error));
        assert_contains(error.message, cases[i][1]);
        itg_array_free(&text);
        json_decref(file);
    }
    itg_store_free(store);
}
