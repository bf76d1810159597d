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
    bool solid;
} conversion;

static json_t *point_in_units(const conversion *c, float x, float y) {
    return itg_json_pair(x / c->unit, -y / c->unit);
}

static void to_units(const conversion *c, itg_tiled_path *path) {
    itg_each (point, path)
        *point = itg_v3(point->x / c->unit, -point->y / c->unit, 0);
}

static const itg_tiled_tileset *tileset_of(const itg_tiled_map *map, const itg_tiled_object *object) {
    return &map->tilesets.items[itg_tiled_tile_in(map, object->cell)->tileset];
}

itg_vec2 itg_tiled_feet_at(const itg_tiled_map *map, const itg_tiled_object *object) {
    bool has_box = object->shape <= ITG_TILED_CAPSULE || object->shape >= ITG_TILED_TEXT;
    itg_vec2 anchor = object->cell ? tileset_of(map, object)->anchor : itg_v2(0, 0);
    itg_vec2 feet = itg_v2(object->size.x * (0.5f - anchor.x), object->size.y * (1 - anchor.y));
    return itg_tiled_place(object, has_box ? feet : itg_v2(0, 0));
}

/* ---- Shapes ---- */

/* Several outlines as one mesh. */
static json_t *mesh_of(const itg_tiled_outlines *outlines) {
    json_t *vertices = json_array(), *faces = json_array();
    itg_each (outline, outlines) {
        int first = (int)json_array_size(vertices) + 1;
        uint32_t(*triangles)[3] = itg_alloc((size_t)outline->count * sizeof *triangles);
        bool sound = itg_triangulate(outline->items, outline->count, triangles, NULL);
        for (int i = 0; sound && i < outline->count; i++)
            json_array_append_new(vertices, json_pack("{si so}", "id", first + i, "position",
                                                      itg_json_pair(outline->items[i].x, outline->items[i].y)));
        for (int i = 0; sound && i < outline->count - 2; i++)
            json_array_append_new(faces, json_pack("{si s[iii]}", "id", (int)json_array_size(faces) + 1, "corners",
                                                   first + (int)triangles[i][0], first + (int)triangles[i][1],
                                                   first + (int)triangles[i][2]));
        itg_free(triangles);
    }
    return json_pack("{so so}", "vertices", vertices, "faces", faces);
}

/* A brush that is not drawn holds the shape, where the editor can change it and scripts can read it. */
static void add_brush(const conversion *c, const itg_tiled_outlines *outlines) {
    const itg_tiled_path *first = &outlines->items[0];
    json_t *brush = json_pack("{sb sb sf}", "visible", false, "solid", c->solid, "depth", ITG_TILED_DEPTH);
    if (outlines->count == 1 && itg_outline_check(first->items, first->count, NULL))
        json_object_set_new(brush, "points", itg_json_flat_points(first));
    else
        json_object_set_new(brush, "mesh", mesh_of(outlines));
    json_object_set_new(c->node, "brush", brush);
}

/* A solid line is a wall with no thickness. */
static void add_wall(const conversion *c, const itg_tiled_path *line) {
    json_t *points = json_array(), *triangles = json_array();
    for (int i = 0; i < line->count; i++) {
        for (int side = -1; side <= 1; side += 2) {
            float point[] = {line->items[i].x, line->items[i].y, (float)(side * ITG_TILED_DEPTH / 2)};
            json_array_append_new(points, itg_json_floats(point, 3));
        }
        if (i > 0) {
            json_array_append_new(triangles, json_pack("[iii]", 2 * i - 1, 2 * i, 2 * i + 2));
            json_array_append_new(triangles, json_pack("[iii]", 2 * i - 1, 2 * i + 2, 2 * i + 1));
        }
    }
    json_object_set_new(c->node, "mesh_collider", json_pack("{so so}", "points", points, "triangles", triangles));
}

/* Any other line is a route, whose points are the node's children. */
static void add_route(const conversion *c, const itg_tiled_path *line) {
    for (int i = 0; i < line->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "point %d", i + 1);
        itg_id id = itg_tiled_new_id(c->converter, name, c->id);
        json_t *point = itg_tiled_add_node(c->converter, id, c->id, i, name);
        json_object_set_new(point, "position", itg_json_pair(line->items[i].x, line->items[i].y));
    }
}

static void add_shape(const conversion *c) {
    itg_tiled_path path = {0};
    bool closed = itg_tiled_trace(c->object, &path);
    to_units(c, &path);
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

static void add_sprite(const conversion *c) {
    const itg_tiled_object *object = c->object;
    const itg_tiled_tile *tile = itg_tiled_tile_in(c->converter->map, object->cell);
    itg_rect box = art_box(c->converter->map, object);
    bool swapped = object->cell & ITG_TILED_FLIP_DIAGONAL;
    itg_vec2 drawn = swapped ? itg_v2(box.height, box.width) : itg_v2(box.width, box.height);

    /* A sprite that swaps its sides allows for the shape of the cells, which the layer's scale has done already. */
    float aspect = swapped ? c->unit / (float)c->converter->map->tile_height : 1;
    itg_vec2 size = {box.width / aspect, box.height * aspect};

    /* The marker's art stands for the hero, who brings its own. */
    bool visible = object->visible && object != c->converter->marker;
    json_t *sprite = json_pack(
        "{sO si so so so sb sb sb sb}", "tileset", json_array_get(c->converter->tileset_paths, (size_t)tile->tileset),
        "tile", tile->id, "size", itg_json_pair(size.x / c->unit, size.y / c->unit), "origin",
        itg_json_pair(-box.x / drawn.x, (box.y + box.height) / drawn.y), "tint",
        itg_json_color((itg_color){1, 1, 1, object->opacity}), "flip_x", (object->cell & ITG_TILED_FLIP_X) != 0,
        "flip_y", (object->cell & ITG_TILED_FLIP_Y) != 0, "flip_diagonal", swapped, "visible", visible);
    json_object_set_new(c->node, "sprite", sprite);
    if (c->solid)
        add_tile_collision(c, tile);
}

/* ---- Text ---- */

/* Our text has no box, so the node moves to the place in Tiled's that the text is aligned to. */
static void add_text(const conversion *c) {
    const itg_tiled_object *object = c->object;
    itg_tiled_text text = object->text;
    itg_vec2 anchor =
        itg_tiled_place(object, itg_v2(object->size.x * text.alignment.x, object->size.y * text.alignment.y));
    json_object_set_new(c->node, "position", point_in_units(c, anchor.x, anchor.y));

    text.color.a *= object->opacity;
    json_object_set_new(c->node, "text",
                        json_pack("{ss so so so ss ss sb}", "text", text.text, "color", itg_json_color(text.color),
                                  "size", itg_json_float(text.pixel_size / c->unit), "wrap",
                                  itg_json_float(text.wrap ? itg_max(object->size.x, 0) / c->unit : 0), "align",
                                  itg_align_names[(int)(text.alignment.x * 2)], "vertical_align",
                                  itg_vertical_align_names[(int)(text.alignment.y * 2)], "visible", object->visible));
}

/* ---- Objects ---- */

static void make_one_way(json_t *node) {
    if (json_object_get(node, "brush"))
        json_object_set_new(json_object_get(node, "brush"), "one_way", json_true());
    if (json_object_get(node, "mesh_collider"))
        json_object_set_new(json_object_get(node, "mesh_collider"), "one_way", json_true());
}

static const char *name_of(const itg_tiled_object *object) {
    if (object->name[0])
        return object->name;
    return object->class_name[0] ? object->class_name : itg_tiled_shape_names[object->shape];
}

static void convert_object(itg_tiled_converter *converter, const itg_tiled_object *object, itg_tiled_scope scope,
                           int order) {
    /* Of two objects that claim one id, the first has it. */
    itg_id id = itg_tiled_object_id(converter, object->id);
    if (!id || json_object_get(converter->bundle->nodes, itg_id_print(id).text))
        id = itg_tiled_new_id(converter, name_of(object), scope.id);

    bool one_way = itg_tiled_flag(object->properties, "oneway", scope.one_way);
    conversion c = {converter,
                    object,
                    (float)converter->map->tile_width,
                    id,
                    itg_tiled_add_node(converter, id, scope.id, order, name_of(object)),
                    .solid = (one_way || itg_tiled_flag(object->properties, "solid", scope.solid)) &&
                             object != converter->marker && !converter->how->art_only};
    json_object_set_new(c.node, "position", point_in_units(&c, object->position.x, object->position.y));
    json_object_set_new(c.node, "angle", itg_json_float(-object->rotation));
    itg_tiled_add_properties(converter, c.node, object->class_name, object->properties);

    if (object->shape == ITG_TILED_TILE)
        add_sprite(&c);
    else if (!converter->how->art_only)
        (object->shape == ITG_TILED_TEXT ? add_text : add_shape)(&c);
    if (one_way)
        make_one_way(c.node);
}

void itg_tiled_convert_objects(itg_tiled_converter *converter, const itg_tiled_layer *layer, itg_tiled_scope scope) {
    for (int i = 0; i < layer->objects.count; i++)
        convert_object(converter, &layer->objects.items[i], scope, i);
}
