/* Carrying `draw` down the tree. */
#include "sim/content/content.h"

#include "core/scene/world.h"
#include "sim/content/camera.h"
#include "sim/content/fade.h"
#include "sim/content/layer.h"
#include "sim/content/placing.h"
#include "sim/content/scenery/scenery.h"
#include "sim/content/surface.h"

typedef struct {
    itg_canvas *canvas;
    const itg_world *world;
    itg_draw_options options;
    itg_view view;
    itg_vec3 back; /* the view's +Z */
    bool lit, spatial;
    bool fades;         /* some node has a `fade` */
    const int *drawers; /* from itg_scenery_find_drawers */
    const itg_placing_service *placing;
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
    state->group =
        itg_canvas_new_group(w->canvas, (itg_sort_mode)layer->sort,
                             state->space == ITG_WORLD_SPACE && w->spatial ? itg_dot(state->matrix.origin, w->back)
                                                                           : state->matrix.origin.z);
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

static void draw_children(const walk *w, itg_node node, const inheritance *state);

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
    if (w->placing && (screen || state.space == ITG_SCREEN_SPACE)) {
        itg_vec2 offset = w->placing->offset(world, node);
        local.origin = itg_add(local.origin, itg_v3(offset.x, offset.y, 0));
    }
    state.matrix = screen ? local : itg_affine_mul(&parent->matrix, &local);
    if (screen) {
        state.space = ITG_SCREEN_SPACE;
        state.group = (itg_group){0};
    }
    if (layer)
        enter_layer(w, layer, &state);

    draw_own(w, node, &state);
    draw_children(w, node, &state);
}

static void draw_children(const walk *w, itg_node node, const inheritance *state) {
    int left = w->drawers ? w->drawers[node.slot] - 1 : INT32_MAX;
    for (itg_node child = itg_first_child(w->world, node); child.slot && left > 0;
         child = itg_next_sibling(w->world, child)) {
        if (!w->drawers || w->drawers[child.slot] > 0) {
            draw_branch(w, child, state);
            left--;
        }
    }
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
        .headlight = w->options.without_light,
    };
    itg_canvas_begin_pass(w->canvas, pass);

    const itg_lighting_service *lighting = itg_service(w->world, ITG_LIGHTING_SERVICE);
    w->lit = lighting && !w->options.without_light && lighting->light_pass(w->world, w->canvas, &w->options);

    w->placing = w->options.without_screen ? NULL : itg_service(w->world, ITG_PLACING_SERVICE);
    if (w->placing)
        w->placing->lay_out(w->world, itg_canvas_screen_size(w->canvas));

    inheritance top = {.matrix = ITG_AFFINE_IDENTITY, .tint = ITG_WHITE, .parallax = {1, 1}};
    w->spatial = itg_canvas_in_3d(w->canvas);
    w->back = itg_rotate(w->view.rotation, itg_v3(0, 0, 1));
    w->drawers = itg_scenery_find_drawers(w->world, w->spatial, w->options.alpha);
    if (w->spatial)
        itg_scenery_draw(w->world, w->canvas, &w->options);
    draw_children(w, ITG_NO_NODE, &top);
    take_pen(w, &top);
}

void itg_draw_world(itg_canvas *canvas, const itg_world *world, itg_draw_options options) {
    itg_node cameras[ITG_MAX_VIEWS] = {0};
    int count = options.view ? 1 : itg_maxi(itg_showing_cameras(world, cameras), 1);
    itg_scenery_update(world);

    for (int i = 0; i < count; i++) {
        walk w = {canvas, world, options, .fades = itg_all(world, &itg_fade_type).count > 0};
        w.view =
            options.view ? *options.view : itg_camera_view(world, cameras[i], itg_canvas_size(canvas), options.alpha);
        w.view = itg_shaken_view(world, cameras[i], w.view, options.alpha);
        w.options.without_screen |= i < count - 1;

        /* The first view has the frame's own background beneath it. */
        draw_view(&w, i > 0 ? itg_world_settings(world)->background : (itg_color){0});
        itg_draw_flash(canvas, world, cameras[i], options.alpha);
    }
}
