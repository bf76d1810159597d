/* Giving the canvas the bunches and the loose props. */
#include "sim/content/scenery/state.h"

#include "sim/content/layer.h"
#include "sim/content/posed.h"

/* A prop that has changed stays loose for this many frames, as it will likely change again. */
enum { SETTLING_FRAMES = 60 };

static bool pose(itg_scenery *scenery, int index, itg_posed_vertices *posed) {
    const itg_world *world = scenery->world;
    itg_node node = itg_prop_node(scenery, index);
    if (index % ITG_PROP_KINDS == ITG_MODEL_PROP)
        return itg_pose_vertices(world, node, scenery->alpha, scenery->props.items[index].stocked->mesh.vertex_count,
                                 posed);

    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    const itg_brush_mesh *shape = itg_brush_shape(itg_world_store(world), brush);
    if (!itg_pose_vertices(world, node, scenery->alpha, shape->vertex_count, posed))
        return false;

    itg_make_prism(&scenery->posed, shape, posed->positions, brush->depth, &ITG_AFFINE_IDENTITY);
    itg_model_mesh prism = itg_made_mesh_view(&scenery->posed);
    *posed = (itg_posed_vertices){prism.positions, prism.normals, prism.vertex_count, prism.bounds};
    return true;
}

static void draw_loose(itg_scenery *scenery, itg_canvas *canvas, int index, const itg_affine *matrix, bool posable) {
    const itg_prop *prop = &scenery->props.items[index];
    itg_stocked *stocked = prop->stocked;
    itg_posed_vertices posed;
    bool is_posed = posable && pose(scenery, index, &posed);
    itg_aabb bounds = itg_aabb_transform(matrix, is_posed ? posed.bounds : stocked->mesh.bounds);
    if (prop->piece_count == 0 || !itg_canvas_wants_solid(canvas, bounds, prop->pieces[0].look->look.casts_shadow))
        return;

    itg_stock_fill_slabs(&scenery->stock, stocked);
    itg_solid_def def = {NULL, stocked->vertices, stocked->indices, .mirrored = itg_affine_mirrors(matrix),
                         .bounds = bounds};
    if (is_posed) {
        def.posed_positions = itg_canvas_keep_vectors(canvas, posed.positions, posed.vertex_count);
        def.posed_normals = posed.normals ? itg_canvas_keep_vectors(canvas, posed.normals, posed.vertex_count) : 0;
    }

    for (int i = 0; i < prop->piece_count; i++) {
        const itg_piece *piece = &prop->pieces[i];
        def.look = &piece->look->look;
        def.first_index = stocked->mesh.parts[i].first_index;
        def.index_count = stocked->mesh.parts[i].index_count;
        def.instance = itg_solid_instance_at(matrix, piece->color, piece->alpha);
        itg_draw_solid(canvas, &def);
    }
}

/* Returns whether it shows. */
static bool make_ready(itg_scenery *scenery, int index) {
    const itg_prop *prop = &scenery->props.items[index];
    if (prop->stale)
        itg_prop_describe(scenery, index);
    return prop->stocked && !prop->hidden;
}

void itg_scenery_draw_model(const itg_world *world, itg_node node, itg_canvas *canvas) {
    itg_scenery *scenery = itg_service(world, itg_scenery_system.name);
    int index = (int)node.slot * ITG_PROP_KINDS + ITG_MODEL_PROP;
    if (scenery && index < scenery->props.count && make_ready(scenery, index))
        draw_loose(scenery, canvas, index, &itg_canvas_pen(canvas)->transform, true);
}

/* ---- A 3D view ---- */

static void hold(itg_scenery *scenery, int index) {
    itg_prop *prop = &scenery->props.items[index];
    prop->held_frame = scenery->frame;
    if (prop->stocked)
        itg_prop_loosen(scenery, index);
}

static void hold_the_posed(itg_scenery *scenery) {
    const itg_posing_service *posing = itg_service(scenery->world, ITG_POSING_SERVICE);
    for (int i = 0; posing && i < ITG_COUNT(posing->types) && posing->types[i]; i++) {
        itg_components all = itg_all(scenery->world, posing->types[i]);
        for (int k = 0; k < all.count * ITG_PROP_KINDS; k++)
            hold(scenery, (int)all.nodes[k / ITG_PROP_KINDS].slot * ITG_PROP_KINDS + k % ITG_PROP_KINDS);
    }
}

static void hold_the_left_out(itg_scenery *scenery, const itg_draw_options *options) {
    for (int i = 0; options->leave_out && i < scenery->props.count; i++) {
        itg_prop *prop = &scenery->props.items[i];
        prop->left_out =
            (prop->stocked || prop->stale) && options->leave_out(options->context, itg_prop_node(scenery, i));
        if (prop->left_out)
            hold(scenery, i);
    }
}

static bool same_matrix(const itg_affine *a, const itg_affine *b) {
    return itg_vec3_equal(a->x, b->x) && itg_vec3_equal(a->y, b->y) && itg_vec3_equal(a->z, b->z) &&
           itg_vec3_equal(a->origin, b->origin);
}

static bool may_settle(const itg_scenery *scenery, const itg_prop *prop, itg_node node) {
    if (scenery->frame - prop->changed_frame < SETTLING_FRAMES || prop->parallax.x != 1 || prop->parallax.y != 1)
        return false;
    for (int i = 0; i < prop->piece_count; i++)
        if (prop->pieces[i].look->look.alpha_mode == ITG_ALPHA_BLEND)
            return false;

    itg_affine before = itg_world_matrix_between(scenery->world, node, 0), now = itg_world_matrix(scenery->world, node);
    return same_matrix(&before, &now);
}

/* Returns whether it is still loose. */
static bool draw_or_settle(itg_scenery *scenery, itg_canvas *canvas, int index, const itg_draw_options *options) {
    const itg_prop *prop = &scenery->props.items[index];
    if (!make_ready(scenery, index))
        return false;
    if (options->leave_out && prop->left_out)
        return true;

    itg_node node = itg_prop_node(scenery, index);
    bool posable = prop->held_frame == scenery->frame || prop->stocked->mesh.target_count > 0;
    if (!posable && may_settle(scenery, prop, node)) {
        itg_affine matrix = itg_world_matrix(scenery->world, node);
        itg_prop_settle(scenery, index, &matrix);
        return false;
    }

    itg_affine matrix = itg_world_matrix_between(scenery->world, node, options->alpha);
    if (!options->without_parallax)
        matrix.origin = itg_add(matrix.origin, itg_parallax_offset(prop->parallax, itg_canvas_view(canvas)));
    draw_loose(scenery, canvas, index, &matrix, posable);
    return true;
}

void itg_scenery_draw(const itg_world *world, itg_canvas *canvas, const itg_draw_options *options) {
    itg_scenery *scenery = itg_service(world, itg_scenery_system.name);
    if (!scenery)
        return;

    scenery->alpha = options->alpha;
    hold_the_posed(scenery);
    hold_the_left_out(scenery, options);

    int kept = 0;
    itg_each (index, &scenery->loose) {
        scenery->props.items[*index].loose = draw_or_settle(scenery, canvas, *index, options);
        if (scenery->props.items[*index].loose)
            scenery->loose.items[kept++] = *index;
    }
    scenery->loose.count = kept;

    itg_each (bunch, &scenery->bunches)
        itg_draw_solid(canvas, &(*bunch)->def);
}
