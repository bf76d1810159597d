#include "core/assets/store.h"
#include "core/assets/trace.h"
#include "sim/animation/weight_table.h"
#include "support/biped.h"
#include "support/test.h"

enum { BODY, LEFT_THIGH, LEFT_SHIN, RIGHT_LEG, BONES };

/* The left leg's bones hug the gap and the right one's is on its far side, so that through the air the right leg's
 * inner edge is nearer to the wrong ones. */
static const itg_bone_span spans[] = {{{25, 25, 0}, {75, 25, 0}, BODY},
                                      {{45, 40, 0}, {45, 70, 0}, LEFT_THIGH},
                                      {{45, 70, 0}, {45, 97, 0}, LEFT_SHIN},
                                      {{64, 40, 0}, {64, 97, 0}, RIGHT_LEG}};

static const itg_brush_mesh *biped_mesh(itg_store *store) {
    itg_error error;
    itg_draft draft = {0};
    itg_buffer bytes = {0};
    itg_image image = test_biped();
    test_paint(&image, 80, 85, 90, 95, 255);
    assert_ok(itg_trace_image(&image, (itg_tracing){{0}, ITG_AFFINE_IDENTITY, 20, 0.1f}, &draft, &error), error);
    json_t *json = itg_draft_json(&draft);
    assert_ok(itg_brush_mesh_decode(json, &bytes, &error), error);

    const itg_brush_mesh *mesh = itg_mesh_of_blob(store, itg_store_put(store, bytes.items, (size_t)bytes.count));
    json_decref(json);
    itg_array_free(&bytes);
    itg_draft_free(&draft);
    itg_image_free(&image);
    return mesh;
}

TEST(weights_do_not_cross_the_gap_between_legs_but_blend_at_a_knee) {
    itg_store *store = itg_store_new();
    const itg_brush_mesh *mesh = biped_mesh(store);
    itg_weight_table table = itg_weight_table_new(mesh, BONES);
    itg_weigh_by_heat(&table, mesh, spans, ITG_COUNT(spans));

    int tempted = 0, blended = 0, adrift = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        itg_vec3 at = mesh->vertices[i].position;
        const float *weights = itg_weights_of(&table, i);
        assert_near(weights[BODY] + weights[LEFT_THIGH] + weights[LEFT_SHIN] + weights[RIGHT_LEG], 1, 1e-3);
        if (at.y > 60)
            assert_near(weights[RIGHT_LEG], at.x > 50 ? 1 : 0, 0.015);
        tempted += at.y > 60 && at.x > 50 && at.x < 54.4f;
        blended += weights[LEFT_THIGH] > 0.2f && weights[LEFT_SHIN] > 0.2f;
        adrift += at.y > 60 && at.x > 75;
    }
    require(tempted >= 4 && blended >= 2 && adrift >= 4);
    itg_weight_table_free(&table);
    itg_store_free(store);
}

TEST(what_one_bone_gains_or_loses_the_others_make_up) {
    itg_store *store = itg_store_new();
    itg_weight_table table = itg_weight_table_new(biped_mesh(store), BONES);
    float *weights = itg_weights_of(&table, 0);
    weights[LEFT_SHIN] = 1;
    itg_set_weight(&table, 0, LEFT_SHIN, 0.75f, LEFT_THIGH);
    assert_near(weights[LEFT_THIGH], 0.25, 1e-6);

    itg_set_weight(&table, 0, BODY, 0.6f, BODY);
    assert_vec3_near(itg_v3(weights[BODY], weights[LEFT_THIGH], weights[LEFT_SHIN]), itg_v3(0.6f, 0.1f, 0.3f), 1e-6);
    itg_weight_table_free(&table);
    itg_store_free(store);
}
