#include "tools/editor/blocks.h"

#include "integral/physics.h"

static const float highest_step = 0.2f;
enum { ROUND_SIDES = 16 };

static const char *const shape_names[] = {"box", "sphere", "cylinder", "capsule", "cone", "plane", "ramp", "stairs"};

static json_t *triple(itg_vec3 v) {
    return itg_json_floats((float[]){itg_tidy(v.x), itg_tidy(v.y), itg_tidy(v.z)}, 3);
}

/* ---- Colliders ---- */

/* The point is given in shares of the size, from the middle. */
static void add_point(json_t *points, itg_vec3 size, float x, float y, float z) {
    json_array_append_new(points, triple(itg_mul(size, itg_v3(x, y, z))));
}

static json_t *hull_fields(itg_model_shape shape, itg_vec3 size) {
    json_t *points = json_array();
    for (int i = 0; shape == ITG_MODEL_RAMP && i < 6; i++)
        add_point(points, size, i % 2 ? 0.5f : -0.5f, i < 4 ? -0.5f : 0.5f, i < 2 ? 0.5f : -0.5f);
    for (int i = 0; shape != ITG_MODEL_RAMP && i < ROUND_SIDES; i++) {
        itg_vec2 rim = itg_scale2(itg_direction(360.0 * i / ROUND_SIDES), 0.5f);
        add_point(points, size, rim.x, -0.5f, rim.y);
        if (shape == ITG_MODEL_CYLINDER)
            add_point(points, size, rim.x, 0.5f, rim.y);
    }
    if (shape == ITG_MODEL_CONE)
        add_point(points, size, 0, 0.5f, 0);
    return json_pack("{so}", "points", points);
}

static void add_triangle(json_t *triangles, int a, int b, int c) {
    json_array_append_new(triangles, json_pack("[iii]", a + 1, b + 1, c + 1));
}

/* The side view, from the foot up each step and down the back, with a point on the left and on the right for each of
 * its corners. The sides are fans from the last. */
static json_t *stairs_fields(itg_vec3 size, int steps) {
    json_t *points = json_array(), *triangles = json_array();
    int corners = 2 * steps + 2, last = 2 * (corners - 1);
    for (int i = 0; i < corners; i++) {
        int risen = i < corners - 1 ? (i + 1) / 2 : 0, gone = itg_mini(i / 2, steps), left = 2 * i;
        int next = 2 * ((i + 1) % corners);
        for (int side = 0; side < 2; side++)
            add_point(points, size, (float)side - 0.5f, (float)risen / (float)steps - 0.5f,
                      0.5f - (float)gone / (float)steps);

        add_triangle(triangles, left, left + 1, next + 1);
        add_triangle(triangles, left, next + 1, next);
        if (i < corners - 2) {
            add_triangle(triangles, last, left, next);
            add_triangle(triangles, last + 1, next + 1, left + 1);
        }
    }
    return json_pack("{so so}", "points", points, "triangles", triangles);
}

typedef struct {
    const itg_component_type *type;
    json_t *fields;
} collider;

static collider collider_for(const itg_node_model *model) {
    itg_vec3 size = model->size;
    json_t *radius = itg_json_floats((float[]){itg_tidy(itg_max(size.x, size.z) / 2), itg_tidy(size.y)}, 2);
    collider made = {&itg_hull_collider_type};
    if (model->shape == ITG_MODEL_BOX || model->shape == ITG_MODEL_PLANE)
        made = (collider){&itg_box_collider_type, json_pack("{so}", "size", triple(size))};
    else if (model->shape == ITG_MODEL_SPHERE)
        made = (collider){&itg_sphere_collider_type, json_pack("{sO}", "radius", json_array_get(radius, 0))};
    else if (model->shape == ITG_MODEL_CAPSULE)
        made = (collider){&itg_capsule_collider_type, json_pack("{sO sO}", "radius", json_array_get(radius, 0),
                                                                "height", json_array_get(radius, 1))};
    else if (model->shape == ITG_MODEL_STAIRS)
        made = (collider){&itg_mesh_collider_type, stairs_fields(size, model->steps)};
    else
        made.fields = hull_fields((itg_model_shape)model->shape, size);
    json_decref(radius);
    return made;
}

/* ---- Blocks ---- */

static int steps_for(float rise) {
    return (int)itg_clamp(ceilf(rise / highest_step - 0.001f), 1, 256);
}

json_t *itg_block_description(const char *name, itg_model_shape shape, itg_vec3 size) {
    size = itg_v3(itg_tidy(size.x), itg_tidy(size.y), itg_tidy(size.z));
    itg_node_model model = {.size = size, .shape = shape, .steps = steps_for(size.y)};
    itg_vec3 color = shape >= ITG_MODEL_RAMP ? itg_v3(0.4f, 0.66f, 0.68f) : itg_v3(0.62f, 0.66f, 0.72f);
    json_t *fields = json_pack("{ss so so}", "shape", shape_names[shape], "size", triple(size), "color", triple(color));
    if (shape == ITG_MODEL_STAIRS)
        json_object_set_new(fields, "steps", json_integer(model.steps));

    collider solid = collider_for(&model);
    return json_pack("{ss so so}", "name", name ? name : shape_names[shape], "model", fields, solid.type->name,
                     solid.fields);
}

/* Its collider's type if it is a shape whose collider is just what collider_for gives; otherwise NULL. */
static const itg_component_type *fitted_collider(const itg_editor *editor, itg_id id, itg_node_model *model) {
    if (!itg_document_component(editor->document, id, &itg_model_type, model) || model->file)
        return NULL;

    collider solid = collider_for(model);
    itg_any_component actual, wanted;
    json_t *fields = json_copy(json_object_get(itg_document_node(editor->document, id)->data, solid.type->name));
    bool fits = fields && itg_component_decode(editor->store, solid.type, fields, ITG_QUIET, &actual, NULL) &&
                json_object_update(fields, solid.fields) == 0 &&
                itg_component_decode(editor->store, solid.type, fields, ITG_QUIET, &wanted, NULL) &&
                memcmp(&actual, &wanted, solid.type->size) == 0;
    json_decref(fields);
    json_decref(solid.fields);
    return fits ? solid.type : NULL;
}

static bool refit(itg_editor *editor, itg_id id, const itg_component_type *before, itg_error *error) {
    itg_node_model model;
    if (!itg_document_component(editor->document, id, &itg_model_type, &model) || model.file)
        return true;

    collider solid = collider_for(&model);
    bool done = solid.type == before
                    ? itg_document_set_fields(editor->document, id, before->name, solid.fields, error)
                    : itg_document_set(editor->document, id, before->name, NULL, error) &&
                          itg_document_set(editor->document, id, solid.type->name, solid.fields, error);
    json_decref(solid.fields);
    return done;
}

bool itg_block_resize(itg_editor *editor, itg_id id, itg_vec3 size, itg_error *error) {
    itg_node_model model = {0};
    const itg_component_type *fitted = fitted_collider(editor, id, &model);
    json_t *fields = json_pack("{so}", "size", triple(size));
    if (model.shape == ITG_MODEL_STAIRS && model.steps == steps_for(model.size.y))
        json_object_set_new(fields, "steps", json_integer(steps_for(size.y)));

    bool done = itg_document_set_fields(editor->document, id, itg_model_type.name, fields, error) &&
                (!fitted || refit(editor, id, fitted, error));
    json_decref(fields);
    return done;
}

/* ---- Following the inspector ---- */

typedef struct {
    itg_id id;
    const itg_component_type *collider;
    itg_node_model model;
} noted_block;

typedef ITG_ARRAY(noted_block) noted_blocks;

static void release(void *state) {
    itg_array_free((noted_blocks *)state);
}

static const itg_editor_part part = {sizeof(noted_blocks), release};

void itg_blocks_note(itg_editor *editor) {
    noted_blocks *noted = itg_editor_state(editor, &part);
    noted->count = 0;
    itg_each (id, &editor->owners) {
        noted_block block = {*id};
        block.collider = fitted_collider(editor, *id, &block.model);
        if (block.collider)
            itg_push(noted, block);
    }
}

void itg_blocks_refit(itg_editor *editor) {
    noted_blocks *noted = itg_editor_state(editor, &part);
    itg_each (block, noted) {
        itg_node_model now, was = block->model;
        itg_error error;
        if (itg_document_component(editor->document, block->id, &itg_model_type, &now) &&
            (now.shape != was.shape || now.steps != was.steps || !itg_vec3_equal(now.size, was.size)))
            itg_editor_check(editor, refit(editor, block->id, block->collider, &error), &error);
    }
    noted->count = 0;
}
