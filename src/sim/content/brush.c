#include "sim/content/brush.h"

#include "core/draw/canvas.h"
#include "core/scene/field.h"
#include "sim/content/posed.h"

const itg_brush_mesh *itg_brush_shape(itg_store *store, const itg_brush *brush) {
    static const itg_brush_mesh empty = {.bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    const itg_brush_mesh *shape = NULL;
    if (brush->points)
        shape = itg_mesh_of_outline(store, brush->points, NULL);
    else if (brush->mesh)
        shape = itg_mesh_of_blob(store, brush->mesh);
    return shape ? shape : &empty;
}

itg_affine itg_brush_mapping(const itg_brush *brush, itg_affine anchor, bool y_down) {
    itg_vec2 turn = itg_direction(brush->texture_angle);
    float u = 1 / brush->texture_scale.x, v = (y_down ? 1 : -1) / brush->texture_scale.y;
    itg_affine placement = {{turn.x * u, -turn.y * v, 0}, {turn.y * u, turn.x * v, 0}};

    anchor.origin = itg_sub(anchor.origin, itg_v3(brush->texture_offset.x, brush->texture_offset.y, 0));
    return itg_affine_mul(&placement, &anchor);
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    if (itg_canvas_in_3d(canvas) && !brush->shader) /* the scenery draws it, as a prism */
        return;

    const itg_brush_mesh *shape = itg_posed_brush(world, node, itg_drawn_alpha(world, canvas));
    if (!brush->visible || shape->face_count == 0 || !itg_canvas_sees(canvas, shape->bounds))
        return;

    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    pen->tint = itg_tinted(brush->color, pen->tint);
    pen->shader = itg_text(world, brush->shader);
    bool bumpy = pen->surface && pen->surface->normal_map && *pen->surface->normal_map;

    /* The pen's transform holds the parallax, which must not slide the texture over the brush. */
    bool tiled = !shape->has_uvs && (brush->texture || brush->shader || bumpy);
    itg_affine anchor =
        tiled && brush->texture_anchor == ITG_ANCHOR_WORLD ? itg_world_matrix(world, node) : ITG_AFFINE_IDENTITY;
    itg_affine mapping = tiled ? itg_brush_mapping(brush, anchor, pen->space != ITG_WORLD_SPACE) : anchor;
    itg_draw_mapped(canvas, itg_text(world, brush->texture), shape->vertices, shape->vertex_count,
                    (const uint32_t *)shape->faces, 3 * shape->face_count, tiled ? &mapping : NULL);
    *pen = before;
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_brush *brush = component;
    if (brush->texture_scale.x == 0 || brush->texture_scale.y == 0)
        return itg_fail(error, "texture_scale: it cannot be zero");
    return !brush->points || itg_mesh_of_outline(store, brush->points, error) || itg_fail_in(error, "points");
}

static const itg_codec mesh_codec = {itg_brush_mesh_decode, itg_brush_mesh_encode};
static const char *const anchor_names[] = {"world", "node", NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_brush, points, ITG_POINTS, .doc = "An outline in XY that does not cross itself, wound either way."),
    ITG_FIELD(itg_brush, mesh, ITG_CODED, .codec = &mesh_codec,
              .doc = "Its vertices and faces, when it has no points."),
    ITG_FIELD(itg_brush, color, ITG_COLOR, .doc = "Its colour, which multiplies the texture's and the vertices'."),
    ITG_FIELD(itg_brush, texture, ITG_ASSET, .asset = "image", .doc = "An image, tiled unless the mesh has UVs."),
    ITG_FIELD(itg_brush, texture_scale, ITG_VEC2, .doc = "The size of one copy of a tiled texture, in metres."),
    ITG_FIELD(itg_brush, texture_offset, ITG_VEC2, .doc = "Where the corner of one copy lies, in metres."),
    ITG_FIELD(itg_brush, texture_angle, ITG_FLOAT, .doc = "How far a tiled texture is turned, in degrees."),
    ITG_FIELD(itg_brush, texture_anchor, ITG_CHOICE, .choices = anchor_names,
              .doc = "What a tiled texture is fixed to: the world, so that neighbours line up, or a node that moves."),
    ITG_FIELD(itg_brush, shader, ITG_ASSET, .asset = "shader", .doc = "The NAME of a file shaders/NAME.glsl."),
    ITG_FIELD(itg_brush, solid, ITG_BOOL, .doc = "Whether things collide with it."),
    ITG_FIELD(itg_brush, one_way, ITG_BOOL, .doc = "Whether it stops only what comes down on it from above."),
    ITG_FIELD(itg_brush, casts_shadow, ITG_BOOL, .doc = "Whether it blocks light."),
    ITG_FIELD(itg_brush, depth, ITG_FLOAT, .positive = true, .doc = "Its thickness along Z, centred, in metres."),
    ITG_FIELD(itg_brush, visible, ITG_BOOL, .doc = "Whether it is drawn. A hidden brush still collides."),
};

const itg_component_type itg_brush_type = {
    .name = "brush",
    .doc = "A flat shape of any outline: ground, a wall, or scenery.",
    .size = sizeof(itg_brush),
    .defaults = &(const itg_brush){.color = {1, 1, 1, 1},
                                   .texture_scale = {1, 1},
                                   .depth = 1,
                                   .solid = true,
                                   .casts_shadow = true,
                                   .visible = true},
    ITG_FIELDS(fields),
    .check = check,
    .draw = draw,
};
