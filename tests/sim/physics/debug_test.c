#include "core/draw/draw_list.h"
#include "scenery.h"
#include "sim/physics/debug.h"

static int vertices_drawn(itg_engine *engine, itg_canvas *canvas, float view_x) {
    itg_canvas_begin_frame(canvas, 640, 360);
    itg_canvas_begin_pass(canvas, (itg_pass){.view = itg_flat_view(itg_v2(view_x, 0), 10, itg_v2(640, 360))});
    itg_physics_draw(engine->world, canvas);
    return itg_canvas_finish(canvas).vertex_count;
}

TEST(each_part_is_drawn_only_when_shown_and_changes_nothing) {
    itg_engine *engine = test_engine(NULL);
    itg_canvas *canvas = itg_canvas_new(engine->library);
    test_spawn(engine, ITG_NO_NODE,
               "{'brush': {'solid': true, 'points': [[-4, 0], [0, 0], [4, 3], [4, -1], [-4, -1]]}}");
    test_spawn(engine, ITG_NO_NODE, "{'position': [-2, 1], 'capsule_collider': {}, 'mover': {}}");
    test_step(engine, 2);
    uint64_t hash = test_hash(engine->world);

    for (unsigned parts = 0; parts <= ITG_SHOW_ALL; parts++) {
        itg_physics_show(engine->world, parts);
        itg_hit hit;
        require(itg_raycast(engine->world, itg_v3(1, 4, 0), itg_v3(0, -1, 0), 9, ITG_ANY_SOLID, &hit));
        assert_int_equal(vertices_drawn(engine, canvas, 0) > 0, parts != 0);
    }
    require(test_hash(engine->world) == hash);

    itg_physics_show(engine->world, ITG_SHOW_SHAPES);
    assert_int_equal(vertices_drawn(engine, canvas, 100), 0);
    itg_physics_show(engine->world, ITG_SHOW_QUERIES);
    test_step(engine, 60);
    assert_int_equal(vertices_drawn(engine, canvas, 0), 0);
    itg_canvas_free(canvas);
    itg_engine_close(engine);
}
