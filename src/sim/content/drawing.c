/* Carrying `draw` down the tree. */
#include "sim/content/content.h"

#include "core/scene/world.h"
#include "sim/content/camera.h"
#include "sim/content/fade.h"
#include "sim/content/layer.h"
#include "sim/content/surface.h"

typedef struct {
    itg_canvas *canvas;
    const itg_world *world;
    itg_draw_options options;
    itg_view view;
    bool lit;
    bool fades; /* some node has a `fade` */
} walk;

/* What a node hands to its children. */
typedef struct {
    itg_affine matrix; /* without the parallax */
    itg_space space;
    itg_color tint;
    itg_vec2 parallax;
    itg_group group;
    const itg_surface *surface;
} inheritance;

static void enter_layer(const walk *w, const itg_layer *layer, inheritance *state) {
    state->tint = itg_tinted(layer->tint, state->tint);
    state->group = itg_canvas_new_group(w->canvas, (itg_sort_mode)layer->sort, state->matrix.origin.z);
    if (!w->options.without_parallax)
        state->parallax = itg_v2(state->parallax.x * layer->parallax.x, state->parallax.y * layer->parallax.y);
}

static void take_pen(const walk *w, const inheritance *state) {
    itg_pen *pen = itg_canvas_pen(w->canvas);
    *pen = (itg_pen){.space = state->space, .transform = state->matrix, .tint = state->tint, .surface = state->surface};
    if (state->space == ITG_WORLD_SPACE)
        pen->transform.origin = itg_add(pen->transform.origin, itg_parallax_offset(state->parallax, &w->view));
    itg_canvas_set_group(w->canvas, state->group);
}

static void draw_own(const walk *w, itg_node node, inheritance *state) {
    static const itg_surface unlit = {ITG_UNLIT};
    const itg_node_surface *own = w->lit ? itg_get(w->world, node, &itg_surface_type) : NULL;
    if (own)
        state->surface = own->lit ? NULL : &unlit;
    if (w->options.leave_out && w->options.leave_out(w->options.context, node))
        return;

    itg_surface surface;
    take_pen(w, state);
    if (own) {
        surface = itg_surface_for_pen(w->world, own);
        itg_canvas_pen(w->canvas)->surface = &surface;
    }
    itg_draw_node(w->world, node, w->canvas);
}

static void draw_branch(const walk *w, itg_node node, const inheritance *parent) {
    const itg_world *world = w->world;
    const itg_layer *layer = itg_get(world, node, &itg_layer_type);
    bool screen = itg_is_screen_node(world, node);
    if (!itg_enabled(world, node) || (layer && !layer->visible) || (screen && w->options.without_screen))
        return;

    inheritance state = *parent;
    float opacity = w->fades ? itg_opacity(world, node) : 1;
    if (opacity == 0)
        return;
    state.tint.a *= opacity;

    itg_affine local = itg_affine_from(itg_local_between(world, node, w->options.alpha));
    state.matrix = screen ? local : itg_affine_mul(&parent->matrix, &local);
    if (screen) {
        state.space = ITG_SCREEN_SPACE;
        state.group = (itg_group){0};
    }
    if (layer)
        enter_layer(w, layer, &state);

    draw_own(w, node, &state);
    itg_each_child (child, world, node)
        draw_branch(w, child, &state);
}

static void draw_view(walk *w, itg_color background) {
    double ticks = (double)itg_world_tick(w->world) - 1 + w->options.alpha;
    const itg_settings *settings = itg_world_settings(w->world);
    itg_pass pass = {
        .view = w->view,
        .background = background,
        .screen_scale = itg_screen_scale(settings, itg_canvas_size(w->canvas)),
        .time = fmax(ticks, 0) / settings->tick_rate,
        .without_screen = w->options.without_screen,
    };
    itg_canvas_begin_pass(w->canvas, pass);

    const itg_lighting_service *lighting = itg_service(w->world, ITG_LIGHTING_SERVICE);
    w->lit = lighting && !w->options.without_light && lighting->light_pass(w->world, w->canvas, &w->options);

    inheritance top = {.matrix = ITG_AFFINE_IDENTITY, .tint = ITG_WHITE, .parallax = {1, 1}};
    itg_each_child (node, w->world, ITG_NO_NODE)
        draw_branch(w, node, &top);
    take_pen(w, &top);
}

void itg_draw_world(itg_canvas *canvas, const itg_world *world, itg_draw_options options) {
    itg_node cameras[ITG_MAX_VIEWS] = {0};
    int count = options.view ? 1 : itg_maxi(itg_showing_cameras(world, cameras), 1);

    for (int i = 0; i < count; i++) {
        walk w = {canvas, world, options, .fades = itg_all(world, &itg_fade_type).count > 0};
        w.view =
            options.view ? *options.view : itg_camera_view(world, cameras[i], itg_canvas_size(canvas), options.alpha);
        w.options.without_screen |= i < count - 1;

        /* The first view has the frame's own background beneath it. */
        draw_view(&w, i > 0 ? itg_world_settings(world)->background : (itg_color){0});
    }
}
