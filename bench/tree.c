/* The tree twice over: moved by scripts/tree.lua for `ms`, and by a system in C for `c_ms`. Each is a whole frame. */
#include "window.h"

#include "peers/physics/workloads.h"

#define IN_C "BENCH_TREE_IN_C"

typedef struct {
    itg_node node;
    float rate; /* degrees a frame */
} twig;

typedef struct {
    ITG_ARRAY(twig) twigs;
    double sum;
} tree;

static bool grow(void *context, itg_engine *engine, itg_error *error) {
    tree *t = context;
    (void)error;
    for (int i = 0; i < scaled(100000, 1); i++) {
        itg_node node = itg_spawn(engine->world, i > 0 ? t->twigs.items[(i - 1) / 4].node : ITG_NO_NODE, "twig");
        double x = uniform(-1, 1), y = uniform(-1, 1), z = uniform(-1, 1);
        itg_set_position(engine->world, node, itg_v3((float)x, (float)y, (float)z));
        itg_push(&t->twigs, (twig){node, (float)itg_degrees(uniform(-0.05, 0.05))});
    }
    return true;
}

static void step(itg_world *world, void *state, float dt) {
    static const itg_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tree *t = itg_service(world, BENCH_CONTEXT);
    double frame = (double)itg_world_tick(world) + 1, sum = 0;
    (void)state, (void)dt;
    for (int i = 0; i < t->twigs.count; i++)
        itg_set_rotation(world, t->twigs.items[i].node,
                         itg_quat_from_axis(axes[i % 3], t->twigs.items[i].rate * frame));
    itg_each (one, &t->twigs)
        sum += itg_length(itg_world_position(world, one->node));
    t->sum = sum;
}

static double last_sum(void *context, itg_engine *engine) {
    (void)engine;
    return ((const tree *)context)->sum;
}

static bool run_in_c(itg_error *error) {
    static const itg_system system = {.name = "tree", .step = step};
    tree t = {0};
    bool ok = bench_run_scene(&(bench_scene){"tree", &t, grow, .check = last_sum, .system = &system}, error);
    itg_array_free(&t.twigs);
    return ok;
}

static bool add_script(void *context, itg_engine *engine, itg_error *error) {
    (void)context;
    return bench_add_script(engine, "tree", error);
}

static double check_in(const bench_line *line) {
    return strtod(strstr(line->text, "\"check\":") + strlen("\"check\":"), NULL);
}

bool bench_tree(itg_error *error) {
    if (getenv(IN_C))
        return run_in_c(error);
    if (bench_is_under_xvfb())
        return bench_run_scene(&(bench_scene){"tree", .build = add_script, .check = bench_script_check}, error);

    bench_line in_lua, in_c;
    if (!bench_run_under_xvfb("tree", "", &in_lua, error) || !bench_run_under_xvfb("tree", IN_C "=1", &in_c, error))
        return false;
    if (!(fabs(check_in(&in_c) / check_in(&in_lua) - 1) < 1e-5))
        return itg_fail(error, "C's check is %.2f, but Lua's is %.2f", check_in(&in_c), check_in(&in_lua));
    bench_print_joined(&in_lua, "c_ms", &in_c);
    return true;
}
