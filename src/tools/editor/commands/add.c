#include "tools/editor/commands.h"

#include "tools/editor/blocks.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/placing.h"
#include "tools/editor/selecting.h"

itg_id itg_editor_home(const itg_editor *editor) {
    return editor->viewport.now.layer;
}

itg_id itg_editor_add(itg_editor *editor, itg_id parent, json_t *description, itg_vec3 point) {
    itg_affine matrix = itg_document_matrix(editor->document, parent), to_local;
    itg_affine_invert(&matrix, &to_local);
    json_object_set_new(description, "position", itg_point_json(itg_affine_point(&to_local, point)));

    itg_error error;
    itg_document_begin(editor->document, "Add");
    itg_id id = itg_document_add(editor->document, parent, description, &error);
    if (id)
        itg_editor_select_nodes(editor, &id, 1);
    itg_editor_finish(editor, id != 0, &error);
    json_decref(description);
    return id;
}

static const itg_piece *find_model(const itg_editor *editor) {
    const itg_piece *selected = editor->owners.count ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    if (selected && selected->mesh)
        return selected;

    itg_id home = itg_editor_home(editor);
    itg_each (piece, &editor->stage.pieces) {
        const json_t *brush = json_object_get(piece->data, "brush");
        bool is_ground = !itg_piece_has_parallax(piece) && !piece->is_actor && !piece->leader &&
                         !json_is_false(json_object_get(brush, "solid")) &&
                         !json_is_true(json_object_get(brush, "one_way"));
        if (piece->mesh && (home ? piece->layer == home : is_ground))
            return piece;
    }
    return NULL;
}

json_t *itg_editor_new_brush(const itg_editor *editor, const char *name) {
    const itg_piece *model = find_model(editor);
    json_t *fields =
        model ? json_copy(json_object_get(model->data, "brush")) : json_pack("{s[fff]}", "color", 0.45, 0.5, 0.6);
    json_object_del(fields, "mesh");
    json_object_del(fields, "points");

    json_t *script = model && !model->is_actor ? json_object_get(model->data, "script") : NULL;
    return json_pack("{ss so sO*}", "name", name, "brush", fields, "script", script);
}

static void add_shape(itg_editor *editor, int shape) {
    itg_vec3 size = shape >= ITG_MODEL_RAMP ? itg_v3(2, 1, 2) : itg_v3(1, shape == ITG_MODEL_CAPSULE ? 2 : 1, 1);
    itg_editor_place(editor, itg_block_description(NULL, (itg_model_shape)shape, size), itg_editor_spot(editor));
}

static void add_block(itg_editor *editor, int unused) {
    (void)unused;
    if (itg_editor_in_3d(editor)) {
        add_shape(editor, ITG_MODEL_BOX);
        return;
    }

    itg_id home = itg_editor_home(editor);
    json_t *block = itg_editor_new_brush(editor, "block");
    json_object_set_new(json_object_get(block, "brush"), "points",
                        json_pack("[[ii][ii][ii][ii]]", 0, -1, 3, -1, 3, 0, 0, 0));
    itg_editor_add(editor, home, block, itg_editor_point(editor, home, itg_editor_spot(editor)));
}

static void choose_prefab(itg_editor *editor, int unused) {
    (void)unused;
    editor->dialog = itg_add_prefab_dialog;
}

enum {
    NODE,
    SPRITE,
    TEXT,
    TILE_MAP,
    CRATE,
    TRIGGER,
    ROOM,
    DOOR,
    LIGHT,
    SPOT,
    SUN,
    SHADE,
    ENVIRONMENT,
    PARTICLES,
    RAIN,
    LAYER,
    CAMERA
};

/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const descriptions[] = {
    [NODE] = "{\"name\": \"node\"}",
    [SPRITE] = "{\"name\": \"sprite\", \"sprite\": {}}",
    [TEXT] = "{\"name\": \"text\", \"text\": {\"text\": \"Text\", \"size\": 0.5}}",
    [TILE_MAP] = "{\"name\": \"tiles\", \"tilemap\": {}}",
    [CRATE] = "{\"name\": \"crate\", \"body\": {\"plane\": true}, \"box_collider\": {\"size\": [1, 1, 1]}, \"brush\": "
              "{\"points\": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], \"color\": [0.72, 0.5, 0.28], "
              "\"solid\": false}}",
    [TRIGGER] = "{\"name\": \"trigger\", \"box_collider\": {\"size\": [2, 2, 2], \"trigger\": true}}",
    [ROOM] = "{\"name\": \"room\", \"room\": {}}",
    [DOOR] = "{\"name\": \"door\", \"door\": {}}",
    [LIGHT] = "{\"name\": \"light\", \"light\": {\"color\": [1, 0.85, 0.6], \"intensity\": 2, \"radius\": 8}}",
    [SPOT] = "{\"name\": \"spot\", \"light\": {\"kind\": \"spot\", \"intensity\": 3}}",
    [SUN] = "{\"name\": \"sun\", \"light\": {\"kind\": \"directional\", \"direction\": [1, -2, 0], \"ambient\": 0.3}}",
    [SHADE] = "{\"name\": \"shade\", \"light_volume\": {}}",
    [ENVIRONMENT] = "{\"name\": \"environment\", \"environment\": {}}",
    [PARTICLES] = "{\"name\": \"particles\", \"particles\": {}}",
    [RAIN] = "{\"name\": \"weather\", \"wind\": {\"velocity\": [3, 0, 0]}, \"weather\": {}}",
    [LAYER] = "{\"name\": \"layer\", \"layer\": {}}",
    [CAMERA] = "{\"name\": \"camera\", \"camera\": {}}",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static json_t *describe(int which) {
    return itg_json_parse("a new node", descriptions[which], strlen(descriptions[which]), NULL);
}

/* What bears on the whole level must not come and go with the sector that happens to be in view. */
static void add_to_level(itg_editor *editor, json_t *description) {
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    const itg_sector *common = atlas->sectors.items;
    while (common < &itg_last(&atlas->sectors) && common->kind != ITG_BOUNDLESS_SECTOR)
        common++;

    itg_error error;
    itg_document_begin(editor->document, "Add");
    itg_id id = itg_editor_add(editor, 0, description, itg_viewport_centre(&editor->viewport));
    bool moves = id && common->kind == ITG_BOUNDLESS_SECTOR;
    itg_editor_finish(editor,
                      !moves || itg_document_set_sector(editor->document, id, itg_sector_name(atlas, common), &error),
                      &error);
}

static void add(itg_editor *editor, int which) {
    itg_id home = which == LAYER ? 0 : itg_editor_home(editor);
    json_t *description = describe(which);
    if (which == CRATE && itg_editor_in_3d(editor)) {
        json_object_del(description, "brush");
        json_object_update_new(description, json_pack("{s{} s{s[fff]}}", "body", "model", "color", 0.72, 0.5, 0.28));
    }
    if (which == CAMERA && itg_editor_in_3d(editor))
        json_object_set_new(description, "camera", json_pack("{si}", "fov", 60));

    /* What others are placed by stays at the origin, so that their numbers are the world's. */
    if (which == LAYER || which == TILE_MAP)
        itg_editor_add(editor, home, description, itg_document_matrix(editor->document, home).origin);
    else if ((which == ENVIRONMENT || which == RAIN || which == SUN) && !home &&
             itg_document_atlas(editor->document)->streams)
        add_to_level(editor, description);
    else
        itg_editor_place(editor, description, itg_editor_spot(editor));
}

static void add_child(itg_editor *editor, int unused) {
    (void)unused;
    itg_id parent = editor->owners.items[0];
    itg_editor_add(editor, parent, describe(NODE), itg_document_matrix(editor->document, parent).origin);
}

const itg_editor_command itg_add_commands[] = {
    {"Add a block", "Add", ITG_ICON_SHAPE, NULL, add_block},
    {"Add a prefab\u2026", "Add", ITG_ICON_PREFAB, "I", choose_prefab},
    {"Add a sprite", "Add", ITG_ICON_IMAGE, NULL, add, SPRITE},
    {"Add a text", "Add", ITG_ICON_TEXT, NULL, add, TEXT},
    {"Add a tile map", "Add", ITG_ICON_TILES, NULL, add, TILE_MAP},
    {"Add a box", "Add/Shape", ITG_ICON_CUBE, NULL, add_shape, ITG_MODEL_BOX},
    {"Add a sphere", "Add/Shape", NULL, NULL, add_shape, ITG_MODEL_SPHERE},
    {"Add a cylinder", "Add/Shape", NULL, NULL, add_shape, ITG_MODEL_CYLINDER},
    {"Add a capsule", "Add/Shape", NULL, NULL, add_shape, ITG_MODEL_CAPSULE},
    {"Add a cone", "Add/Shape", NULL, NULL, add_shape, ITG_MODEL_CONE},
    {"Add a ramp", "Add/Shape", NULL, NULL, add_shape, ITG_MODEL_RAMP},
    {"Add stairs", "Add/Shape", NULL, NULL, add_shape, ITG_MODEL_STAIRS},
    {"Add a crate", "Add", ITG_ICON_CUBE, NULL, add, CRATE, .starts_group = true},
    {"Add a trigger", "Add", ITG_ICON_SQUARE, NULL, add, TRIGGER},
    {"Add a room", "Add", ITG_ICON_LEVEL, NULL, add, ROOM},
    {"Add a door", "Add", ITG_ICON_LINK, NULL, add, DOOR},
    {"Add a light", "Add", ITG_ICON_LIGHT, NULL, add, LIGHT, .starts_group = true},
    {"Add a spot light", "Add", ITG_ICON_LIGHT, NULL, add, SPOT},
    {"Add a sun", "Add", ITG_ICON_LIGHT, NULL, add, SUN},
    {"Add a light volume", "Add", ITG_ICON_ADJUST, NULL, add, SHADE},
    {"Add an environment", "Add", ITG_ICON_SUN, NULL, add, ENVIRONMENT},
    {"Add particles", "Add", ITG_ICON_SPARKS, NULL, add, PARTICLES, .starts_group = true},
    {"Add wind and rain", "Add", ITG_ICON_RAIN, NULL, add, RAIN},
    {"Add a layer", "Add", ITG_ICON_LAYERS, NULL, add, LAYER, .starts_group = true},
    {"Add a camera", "Add", ITG_ICON_CAMERA, NULL, add, CAMERA},
    {"Add an empty node", "Add", ITG_ICON_NODE, "N", add, NODE},
    {"Add an empty child", "Add", ITG_ICON_TREE, "Shift+N", add_child, 0, itg_one_selected},
    {0},
};
