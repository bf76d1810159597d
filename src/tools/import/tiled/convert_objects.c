/* Objects as nodes. In an object layer a unit is a tile's width both ways, so that turning an object does not shear it;
 * the layer's own scale makes up for tiles that are not square. */
#include "tools/import/tiled/convert.h"

#include "core/assets/outline.h"
#include "core/assets/tileset.h"
#include "integral/draw.h"

typedef struct {
    itg_tiled_converter *converter;
    const itg_tiled_object *object;
    float unit; /* in pixels */
    itg_id id;
    json_t *node;
    bool solid, one_way;
} conversion;

static itg_vec2 in_units(const conversion *c, itg_vec2 pixel) {
    return itg_v2(pixel.x / c->unit, -pixel.y / c->unit);
}

static const itg_tiled_tileset *tileset_of(const itg_tiled_map *map, const itg_tiled_object *object) {
    return &map->tilesets.items[itg_tiled_tile_in(map, object->cell)->tileset];
}

itg_vec2 itg_tiled_feet_at(const itg_tiled_map *map, const itg_tiled_object *object) {
    bool has_box = object->shape <= ITG_TILED_CAPSULE || object->shape >= ITG_TILED_TEXT;
    itg_vec2 anchor = object->cell ? tileset_of(map, object)->anchor : itg_v2(0, 0);
    itg_vec2 feet = itg_v2(object->size.x * (0.5f - anchor.x), object->size.y * (1 - anchor.y));
    if (object->slant > 0)
        feet = itg_tiled_slanted(itg_scale2(object->size, 0.5f), object->slant);
    return itg_tiled_place(object, has_box ? feet : itg_v2(0, 0));
}

/* ---- Shapes ---- */

static void add_to_mesh(json_t *vertices, json_t *faces, const itg_tiled_path *outline) {
    uint32_t(*triangles)[3] = itg_alloc((size_t)outline->count * sizeof *triangles);
    int first = (int)json_array_size(vertices) + 1;
    bool sound = itg_triangulate(outline->items, outline->count, triangles, NULL);
    for (int i = 0; sound && i < outline->count; i++) {
        json_t *position = itg_json_vec2(itg_xy(outline->items[i]));
        json_array_append_new(vertices, json_pack("{si so}", "id", first + i, "position", position));
    }
    for (int i = 0; sound && i < outline->count - 2; i++) {
        json_t *corners = json_pack("[iii]", first + triangles[i][0], first + triangles[i][1], first + triangles[i][2]);
        json_array_append_new(faces, json_pack("{si so}", "id", (int)json_array_size(faces) + 1, "corners", corners));
    }
    itg_free(triangles);
}

/* A brush that is not drawn holds the shape, where the editor can change it and scripts can read it. */
static void add_brush(const conversion *c, const itg_tiled_outlines *outlines) {
    json_t *brush = itg_put_object(c->node, "brush");
    itg_put_flag(brush, "visible", false);
    itg_put_flag(brush, "solid", c->solid);
    itg_put_flag(brush, "one_way", c->one_way);
    itg_put_number(brush, "depth", ITG_IMPORTED_DEPTH);

    const itg_tiled_path *first = &outlines->items[0];
    if (outlines->count == 1 && itg_outline_check(first->items, first->count, NULL)) {
        json_object_set_new(brush, "points", itg_tiled_path_json(first));
        return;
    }
    json_t *mesh = itg_put_object(brush, "mesh"), *vertices = itg_put_list(mesh, "vertices");
    json_t *faces = itg_put_list(mesh, "faces");
    itg_each (outline, outlines)
        add_to_mesh(vertices, faces, outline);
}

/* A solid line is a wall with no thickness. */
static void add_wall(const conversion *c, const itg_tiled_path *line) {
    json_t *collider = itg_put_object(c->node, "mesh_collider");
    itg_put_flag(collider, "one_way", c->one_way);

    json_t *points = itg_put_list(collider, "points"), *triangles = itg_put_list(collider, "triangles");
    itg_each (point, line) {
        json_array_append_new(points, itg_json_floats((const float[]){point->x, point->y, -ITG_IMPORTED_DEPTH / 2}, 3));
        json_array_append_new(points, itg_json_floats((const float[]){point->x, point->y, ITG_IMPORTED_DEPTH / 2}, 3));
    }
    for (int i = 1; i < line->count; i++) {
        json_array_append_new(triangles, json_pack("[iii]", 2 * i - 1, 2 * i, 2 * i + 2));
        json_array_append_new(triangles, json_pack("[iii]", 2 * i - 1, 2 * i + 2, 2 * i + 1));
    }
}

/* Any other line is a route, whose points are the node's children. */
static void add_route(const conversion *c, const itg_tiled_path *line) {
    for (int i = 0; i < line->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "point %d", i + 1);
        itg_id id = itg_tiled_new_id(c->converter, name, c->id);
        json_t *point = itg_bundle_add_node(c->converter->bundle, id, c->id, i, name);
        itg_put_vec2(point, "position", itg_xy(line->items[i]));
    }
}

static void add_shape(const conversion *c) {
    itg_tiled_path path = {0};
    bool closed = itg_tiled_trace(c->object, &path);
    itg_each (point, &path)
        *point = itg_v3(point->x / c->unit, -point->y / c->unit, 0);

    if (closed)
        add_brush(c, &(itg_tiled_outlines){&path, 1});
    else if (path.count > 1)
        (c->solid ? add_wall : add_route)(c, &path);
    itg_array_free(&path);
}

/* ---- Tiles ---- */

/* What the art fills before a diagonal flip, in pixels from the object's position. */
static itg_rect art_box(const itg_tiled_map *map, const itg_tiled_object *object) {
    const itg_tiled_tileset *tileset = tileset_of(map, object);
    itg_rect source = itg_tiled_tile_in(map, object->cell)->source;
    itg_vec2 size = object->size;
    if (tileset->keeps_aspect)
        size = itg_scale2(itg_v2(source.width, source.height), itg_min(size.x / source.width, size.y / source.height));
    return (itg_rect){object->size.x * (0.5f - tileset->anchor.x) - size.x / 2,
                      object->size.y * (0.5f - tileset->anchor.y) - size.y / 2, size.x, size.y};
}

/* The same as it is drawn, in units with y up. A diagonal flip swaps its sides and keeps its bottom left corner. */
static itg_rect drawn_box(const conversion *c) {
    const itg_tiled_map *map = c->converter->map;
    itg_rect box = art_box(map, c->object), source = itg_tiled_tile_in(map, c->object->cell)->source;
    itg_vec2 offset = tileset_of(map, c->object)->offset;
    bool swapped = c->object->cell & ITG_TILED_FLIP_DIAGONAL;
    return (itg_rect){(box.x + offset.x * box.width / source.width) / c->unit,
                      -(box.y + box.height + offset.y * box.height / source.height) / c->unit,
                      (swapped ? box.height : box.width) / c->unit, (swapped ? box.width : box.height) / c->unit};
}

static void add_tile_collision(const conversion *c, const itg_tiled_tile *tile) {
    itg_vec2 pixels = itg_v2(tile->source.width, tile->source.height);
    itg_tiled_outlines outlines = itg_tiled_tile_outlines(tile);
    if (outlines.count == 0) {
        itg_push(&outlines, (itg_tiled_path){0});
        itg_tiled_trace(&(itg_tiled_object){.size = pixels}, &outlines.items[0]);
    }

    itg_affine placement = itg_art_placement(pixels, drawn_box(c), c->object->cell >> 29);
    itg_each (outline, &outlines)
        itg_each (point, outline)
            *point = itg_affine_point(&placement, *point);
    add_brush(c, &outlines);
    itg_tiled_outlines_free(&outlines);
}

static void size_sprite(const conversion *c, json_t *sprite) {
    itg_rect box = art_box(c->converter->map, c->object);
    bool swapped = c->object->cell & ITG_TILED_FLIP_DIAGONAL;
    itg_vec2 drawn = swapped ? itg_v2(box.height, box.width) : itg_v2(box.width, box.height);
    itg_put_vec2(sprite, "origin", itg_v2(-box.x / drawn.x, (box.y + box.height) / drawn.y));

    /* A sprite that swaps its sides allows for the shape of the cells, which the layer's scale has done already. */
    float aspect = swapped ? c->unit / c->converter->map->cell.y : 1;
    itg_put_vec2(sprite, "size", itg_v2(box.width / aspect / c->unit, box.height * aspect / c->unit));
}

static void add_sprite(const conversion *c) {
    const itg_tiled_object *object = c->object;
    const itg_tiled_tile *tile = itg_tiled_tile_in(c->converter->map, object->cell);
    json_t *sprite = itg_put_object(c->node, "sprite");
    itg_put_text(sprite, "tileset", c->converter->tileset_paths.items[tile->tileset]);
    itg_put_whole(sprite, "tile", tile->id);
    itg_put_color(sprite, "tint", (itg_color){1, 1, 1, object->opacity});
    itg_put_flag(sprite, "flip_x", object->cell & ITG_TILED_FLIP_X);
    itg_put_flag(sprite, "flip_y", object->cell & ITG_TILED_FLIP_Y);
    itg_put_flag(sprite, "flip_diagonal", object->cell & ITG_TILED_FLIP_DIAGONAL);
    size_sprite(c, sprite);

    /* The marker's art stands for the hero, who brings its own. */
    itg_put_flag(sprite, "visible", object->visible && object != c->converter->marker);
    if (c->solid)
        add_tile_collision(c, tile);
}

/* ---- Text ---- */

/* Our text has no box, so the node moves to the place in Tiled's that the text is aligned to. */
static void add_text(const conversion *c) {
    const itg_tiled_object *object = c->object;
    itg_tiled_text words = object->text;
    itg_vec2 anchor = {object->size.x * words.alignment.x, object->size.y * words.alignment.y};
    itg_put_vec2(c->node, "position", in_units(c, itg_tiled_place(object, anchor)));
    words.color.a *= object->opacity;

    json_t *text = itg_put_object(c->node, "text");
    itg_put_text(text, "text", words.text);
    itg_put_color(text, "color", words.color);
    itg_put_number(text, "size", words.pixel_size / c->unit);
    itg_put_number(text, "wrap", words.wrap ? itg_max(object->size.x, 0) / c->unit : 0);
    itg_put_text(text, "align", itg_align_names[(int)(words.alignment.x * 2)]);
    itg_put_text(text, "vertical_align", itg_vertical_align_names[(int)(words.alignment.y * 2)]);
    itg_put_flag(text, "visible", object->visible);
}

/* ---- Objects ---- */

static const char *name_of(const itg_tiled_object *object) {
    if (object->name[0])
        return object->name;
    return object->class_name[0] ? object->class_name : itg_tiled_shape_names[object->shape];
}

/* Of two objects that claim one number, the first has it. */
static itg_id id_for(itg_tiled_converter *converter, const itg_tiled_object *object, itg_id layer) {
    itg_id id = itg_tiled_object_id(converter, object->id);
    bool is_free = id && !json_object_get(converter->bundle->nodes, itg_id_print(id).text);
    return is_free ? id : itg_tiled_new_id(converter, name_of(object), layer);
}

static void convert_object(itg_tiled_converter *converter, const itg_tiled_object *object, itg_tiled_scope scope,
                           int order) {
    conversion c = {converter, object, converter->map->cell.x, id_for(converter, object, scope.id)};
    if (object != converter->marker && !converter->how->art_only) {
        c.one_way = itg_tiled_flag(object->properties, "oneway", scope.one_way);
        c.solid = c.one_way || itg_tiled_flag(object->properties, "solid", scope.solid);
    }

    c.node = itg_bundle_add_node(converter->bundle, c.id, scope.id, order, name_of(object));
    itg_put_vec2(c.node, "position", in_units(&c, object->position));
    itg_put_number(c.node, "angle", -object->rotation);
    itg_tiled_add_properties(converter, c.node, object->class_name, object->properties);

    if (object->shape == ITG_TILED_TILE)
        add_sprite(&c);
    else if (!converter->how->art_only)
        (object->shape == ITG_TILED_TEXT ? add_text : add_shape)(&c);
}

void itg_tiled_convert_objects(itg_tiled_converter *converter, const itg_tiled_layer *layer, itg_tiled_scope scope) {
    for (int i = 0; i < layer->objects.count; i++)
        convert_object(converter, &layer->objects.items[i], scope, i);
}
