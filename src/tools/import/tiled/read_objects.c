/* Objects, and the templates that they inherit from. */
#include "tools/import/tiled/reader.h"

#include "core/base/text.h"

enum { LONGEST_TEMPLATE_CHAIN = 32 };

/* In a template, ids count from its own tileset. */
typedef struct {
    int tileset;
    uint32_t first_gid;
    int depth; /* how many templates are being read; zero in a map */
} scope;

static itg_tiled_object read_object(itg_tiled_reader *reader, const itg_entry *entry, scope within);

static const itg_tiled_object plain_object = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static itg_tiled_object read_template_file(itg_tiled_reader *reader, const char *path, int depth) {
    itg_entry file = itg_tiled_open(reader, path, "template");
    itg_entry tileset = itg_entry_member(&file, "tileset"), object = itg_entry_member(&file, "object");
    itg_entry_require(&file, "object");

    scope within = {ITG_TILED_NONE, (uint32_t)itg_entry_whole(&tileset, "firstgid", 1, ITG_TILED_NUMBER, 1), depth};
    if (tileset.json)
        within.tileset = itg_tiled_read_tileset(reader, &tileset, true);
    return read_object(reader, &object, within);
}

/* The points stay the template's. */
static itg_tiled_object read_template(itg_tiled_reader *reader, const itg_entry *instance, int depth) {
    const char *path = itg_tiled_read_path(reader, instance, "template");
    itg_each (known, &reader->templates) {
        if (strcmp(known->path, path) != 0)
            continue;
        if (!known->finished)
            itg_entry_fail(instance, "template: %s leads back to itself", path);
        return known->object;
    }
    if (depth == LONGEST_TEMPLATE_CHAIN)
        itg_entry_fail(instance, "template: more than %d templates lead one to another", LONGEST_TEMPLATE_CHAIN);
    if (!itg_entry_ok(instance))
        return plain_object;

    int index = reader->templates.count;
    itg_push(&reader->templates, (itg_tiled_template){path, plain_object});
    itg_tiled_object object = read_template_file(reader, path, depth + 1);
    reader->templates.items[index] = (itg_tiled_template){path, object, .finished = true};
    return object;
}

/* XML's form: "x,y x,y". */
static void parse_points(const itg_entry *entry, const char *key, itg_tiled_points *points) {
    for (const char *text = itg_entry_text(entry, key, ""); text[strspn(text, " \t\r\n")];) {
        double x, y;
        text = itg_parse_number(text, &x);
        text = text && *text == ',' ? itg_parse_number(text + 1, &y) : NULL;
        if (!text || fabs(x) > ITG_TILED_FARTHEST || fabs(y) > ITG_TILED_FARTHEST) {
            itg_entry_fail(entry, "%s: point %d is not a position as x,y", key, points->count + 1);
            return;
        }
        itg_push(points, itg_v2((float)x, (float)y));
    }
}

static void read_points(const itg_entry *entry, const char *key, itg_tiled_points *points) {
    points->count = 0;
    if (entry->from_xml) {
        parse_points(entry, key, points);
        return;
    }
    for (int i = 0; i < itg_entry_count(entry, key); i++) {
        itg_entry point = itg_entry_item(entry, key, i);
        itg_push(points, itg_tiled_read_pair(&point, "x", "y", (itg_vec2){0}));
    }
}

static itg_tiled_text read_text(const itg_entry *object) {
    static const char *const across[] = {"left", "center", "right", "justify", NULL};
    static const char *const down[] = {"top", "center", "bottom", NULL};
    static const float shares[] = {0, 0.5f, 1, 0};

    itg_entry entry = itg_entry_member(object, "text");
    itg_tiled_text text = {itg_entry_text(&entry, "text", "")};
    text.pixel_size = (float)itg_entry_number(&entry, "pixelsize", 1, ITG_TILED_FARTHEST, 16);
    text.color = itg_tiled_read_color(&entry, "color", (itg_color){0, 0, 0, 1});
    text.wrap = itg_entry_flag(&entry, "wrap", false);
    text.alignment.x = shares[itg_entry_choice(&entry, "halign", across)];
    text.alignment.y = shares[itg_entry_choice(&entry, "valign", down)];
    return text;
}

static void read_shape(const itg_entry *entry, itg_tiled_object *object) {
    for (itg_tiled_shape shape = ITG_TILED_ELLIPSE; shape <= ITG_TILED_TEXT; shape++) {
        const char *key = itg_tiled_shape_names[shape];
        if (!itg_entry_get(entry, key) || (shape <= ITG_TILED_POINT && !itg_entry_flag(entry, key, false)))
            continue;

        object->shape = shape;
        if (shape == ITG_TILED_TEXT)
            object->text = read_text(entry);
        else if (shape >= ITG_TILED_POLYGON)
            read_points(entry, key, &object->points);
    }
}

static void read_tile(const itg_tiled_map *map, const itg_entry *entry, scope within, itg_tiled_object *object) {
    uint32_t gid = (uint32_t)itg_entry_whole(entry, "gid", 0, UINT32_MAX, 0);
    if (!(gid & ITG_TILED_NUMBER) || !itg_entry_ok(entry))
        return;

    itg_error cause;
    itg_error_set(&cause, "tile id %u is not in the template's tileset", gid & ITG_TILED_NUMBER);
    if (within.depth == 0)
        object->cell = itg_tiled_find_cell(map, gid, &cause);
    else if (within.tileset != ITG_TILED_NONE)
        object->cell = itg_tiled_cell_from(&map->tilesets.items[within.tileset], within.first_gid, gid);
    if (!object->cell)
        itg_entry_fail(entry, "gid: %s", cause.message);
}

static itg_tiled_object read_object(itg_tiled_reader *reader, const itg_entry *entry, scope within) {
    bool is_instance = itg_entry_text(entry, "template", "")[0];
    const itg_tiled_object base = is_instance ? read_template(reader, entry, within.depth) : plain_object;
    itg_tiled_object object = base;
    object.points = (itg_tiled_points){0};
    itg_each (point, &base.points)
        itg_push(&object.points, *point);

    const char *name = itg_entry_text(entry, "name", "");
    object.name = name[0] ? name : base.name;
    object.class_name = itg_tiled_read_class(entry, base.class_name);
    object.properties = itg_tiled_inherit(reader, base.properties, itg_tiled_read_properties(reader, entry));
    object.position = itg_tiled_read_pair(entry, "x", "y", (itg_vec2){0});
    object.size = itg_tiled_read_pair(entry, "width", "height", base.size);
    object.rotation = (float)itg_entry_number(entry, "rotation", -1e6, 1e6, base.rotation);
    object.opacity = (float)itg_entry_number(entry, "opacity", 0, 1, base.opacity);
    object.visible = itg_entry_flag(entry, "visible", base.visible);
    read_shape(entry, &object);
    read_tile(reader->map, entry, within, &object);
    return object;
}

/* Comes last, because an instance may show another tile than its template does. */
static void inherit_from_tile(itg_tiled_reader *reader, itg_tiled_object *object) {
    const itg_tiled_tile *tile = itg_tiled_tile_in(reader->map, object->cell);
    object->shape = ITG_TILED_TILE;
    object->properties = itg_tiled_inherit(reader, tile->properties, object->properties);
    if (!object->class_name[0])
        object->class_name = tile->class_name;
    if (object->size.x <= 0)
        object->size.x = tile->source.width;
    if (object->size.y <= 0)
        object->size.y = tile->source.height;
}

itg_tiled_objects itg_tiled_read_objects(itg_tiled_reader *reader, const itg_entry *group) {
    itg_tiled_objects objects = {0};
    for (int i = 0; i < itg_entry_count(group, "objects"); i++) {
        itg_entry entry = itg_entry_item(group, "objects", i);
        int id = (int)itg_entry_whole(&entry, "id", 0, INT32_MAX, 0);
        if (id > 0)
            itg_entry_label(&entry, "object %d", id);

        itg_tiled_object object = read_object(reader, &entry, (scope){ITG_TILED_NONE});
        object.id = id;
        if (object.cell)
            inherit_from_tile(reader, &object);
        itg_push(&objects, object);
    }
    return objects;
}

void itg_tiled_project_objects(itg_tiled_objects *objects, itg_vec2 cell, itg_vec2 top) {
    itg_each (object, objects) {
        object->position = itg_add2(top, itg_tiled_slanted(object->position, cell.x / cell.y));
        if (object->shape < ITG_TILED_TEXT)
            object->slant = cell.x / cell.y;
    }
}
