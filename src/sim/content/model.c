#include "sim/content/model.h"

#include "core/scene/world.h"
#include "sim/content/scenery/scenery.h"
#include "sim/content/scenery/stock.h"

const itg_model_mesh *itg_model_mesh_of(const itg_world *world, itg_node node) {
    const itg_node_model *model = itg_get(world, node, &itg_model_type);
    itg_stock *stock = itg_stock_of(world);
    if (!model || !stock)
        return NULL;

    itg_blob version =
        model->file ? itg_library_latest(itg_world_library(world), itg_text(world, model->file), NULL) : 0;
    const itg_stocked *stocked = itg_stock_model(stock, world, model, version, NULL);
    return stocked ? &stocked->mesh : NULL;
}

bool itg_model_bounds(const itg_world *world, itg_node node, itg_aabb *bounds) {
    const itg_model_mesh *mesh = itg_model_mesh_of(world, node);
    *bounds = mesh ? mesh->bounds : ITG_AABB_EMPTY;
    return bounds->min.x <= bounds->max.x;
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    if (itg_canvas_pen(canvas)->space == ITG_WORLD_SPACE && !itg_canvas_in_3d(canvas))
        itg_scenery_draw_model(world, node, canvas);
}

static bool decode_weights(const json_t *json, itg_buffer *out, itg_error *error) {
    if (!json_is_array(json) || json_array_size(json) > ITG_MAX_MORPH_TARGETS)
        return itg_fail(error, "expected a list of up to %d numbers", ITG_MAX_MORPH_TARGETS);

    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        if (!json_is_number(item) || fabs(json_number_value(item)) > FLT_MAX)
            return itg_fail(error, "weight %d is not a number", (int)i + 1);

        float weight = (float)json_number_value(item);
        itg_append(out, &weight, sizeof weight);
    }
    return true;
}

static json_t *encode_weights(itg_bytes bytes) {
    return itg_json_floats(bytes.data, (int)(bytes.size / sizeof(float)));
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_node_model *model = component;
    return (model->texture_scale.x != 0 && model->texture_scale.y != 0) ||
           itg_fail(error, "texture_scale: it cannot be zero");
}

static const itg_codec weights_codec = {decode_weights, encode_weights};
static const char *const shape_names[] = {"box",   "sphere", "cylinder", "capsule", "cone",
                                          "plane", "ramp",   "stairs",   NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_node_model, file, ITG_ASSET, .asset = "model", .doc = "A file NAME.model.json."),
    ITG_FIELD(itg_node_model, mesh, ITG_TEXT, .doc = "The name of one of its meshes. With none, it is the first."),
    ITG_FIELD(itg_node_model, shape, ITG_CHOICE, .choices = shape_names,
              .doc = "What it is when it has no file. A ramp and stairs climb towards -Z."),
    ITG_FIELD(itg_node_model, size, ITG_VEC3, .min = 0, .max = 1e6f,
              .doc = "A shape's whole extents, centred on the node."),
    ITG_FIELD(itg_node_model, steps, ITG_INT, .min = 1, .max = 256, .doc = "How many steps the stairs have."),
    ITG_FIELD(itg_node_model, color, ITG_COLOR,
              .doc = "Multiplies its colours. With an alpha below 1 it is translucent."),
    ITG_FIELD(itg_node_model, texture, ITG_ASSET, .asset = "image",
              .doc = "An image that is tiled over a shape, or that replaces a mesh's own."),
    ITG_FIELD(itg_node_model, texture_scale, ITG_VEC2, .doc = "The size of one copy of it on a shape, in metres."),
    ITG_FIELD(itg_node_model, metallic, ITG_FLOAT, .min = -1, .max = 1,
              .doc = "1 for bare metal and 0 for anything else. Below zero it is the material's own."),
    ITG_FIELD(itg_node_model, roughness, ITG_FLOAT, .min = -1, .max = 1,
              .doc = "From 0 for a mirror to 1 for chalk. Below zero it is the material's own."),
    ITG_FIELD(itg_node_model, weights, ITG_CODED, .codec = &weights_codec,
              .doc = "A number for each of the mesh's morph targets. With none, they are the mesh's own."),
    ITG_FIELD(itg_node_model, casts_shadow, ITG_BOOL, .doc = "Whether it blocks light."),
    ITG_FIELD(itg_node_model, visible, ITG_BOOL, .doc = "Whether it is drawn."),
};

const itg_component_type itg_model_type = {
    .name = "model",
    .doc = "A 3D mesh from a file, or a built-in shape. It collides only if its node has a collider too.",
    .size = sizeof(itg_node_model),
    .defaults = &(const itg_node_model){.color = {1, 1, 1, 1},
                                        .size = {1, 1, 1},
                                        .texture_scale = {1, 1},
                                        .metallic = -1,
                                        .roughness = -1,
                                        .steps = 8,
                                        .casts_shadow = true,
                                        .visible = true},
    ITG_FIELDS(fields),
    .check = check,
    .draw = draw,
};
