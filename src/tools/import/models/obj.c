/* An OBJ file's statements. */
#include "tools/import/models/obj.h"

#include "core/base/text.h"
#include "tools/import/models/polygon.h"

#include <stdlib.h>

typedef struct {
    itg_obj obj;
    itg_obj_lines lines;
    itg_map libraries, materials, objects, wanted; /* the last three are indices by name */
    ITG_ARRAY(const char *) wanted_names;          /* of materials; until the end, faces hold places in this list */
    itg_obj_face current;
    bool has_objects; /* groups then only sort an object's faces */
} obj_reader;

static bool fail_number(const obj_reader *r, int wanted, itg_error *error) {
    if (!*r->lines.rest)
        return itg_fail(error, "expected %d numbers", wanted);
    return itg_fail(error, "expected a number no larger than a billion, but found '%.40s'", r->lines.rest);
}

static bool read_vertex(obj_reader *r, itg_error *error) {
    float n[7];
    int count = itg_obj_numbers(&r->lines, n, ITG_COUNT(n));
    if (count < 3)
        return fail_number(r, 3, error);

    itg_obj_vertex vertex = {{n[0], n[1], n[2]}, {255, 255, 255, 255}};
    if (count >= 6) {
        float most = n[3] > 1 || n[4] > 1 || n[5] > 1 ? 255 : 1;
        itg_color_bytes((itg_color){n[3] / most, n[4] / most, n[5] / most, 1}, vertex.color);
        r->obj.colored = true;
    }
    itg_push(&r->obj.vertices, vertex);
    return true;
}

static bool read_uv(obj_reader *r, itg_error *error) {
    float n[2] = {0, 0};
    if (itg_obj_numbers(&r->lines, n, 2) < 1)
        return fail_number(r, 2, error);
    itg_push(&r->obj.uvs, itg_v2(n[0], 1 - n[1]));
    return true;
}

static bool read_normal(obj_reader *r, itg_error *error) {
    /* Exporters write "nan" for a face with no area. Such a normal is worked out again. */
    float n[3];
    bool undefined = strpbrk(r->lines.rest, "nN#"), whole = itg_obj_numbers(&r->lines, n, 3) == 3;
    itg_push(&r->obj.normals, whole ? itg_v3(n[0], n[1], n[2]) : itg_v3(0, 0, 0));
    return whole || undefined || fail_number(r, 3, error);
}

/* Takes one of a corner's numbers, and the slash after it. */
static bool read_index(const char **text, int count, const char *kind, int *index, itg_error *error) {
    char *end;
    long long number = strtoll(*text, &end, 10);
    if (*end && *end != '/')
        return itg_fail(error, "expected the number of a %s, but found '%.40s'", kind, *text);
    if (end > *text && (number == 0 || number > count || number < -count))
        return itg_fail(error, "the face uses %s %lld, but there are %d so far, counted from 1", kind, number, count);

    *index = end == *text ? ITG_NONE : (int)(number < 0 ? count + number : number - 1);
    *text = end + (*end == '/');
    return true;
}

static int index_named(itg_map *indices, const char *name, int next) {
    uint64_t key = itg_name(name) | 1;
    if (!itg_map_find(indices, key))
        itg_map_put(indices, key)->number = next;
    return itg_map_number(indices, key, next);
}

static void begin_object(obj_reader *r, const char *name) {
    r->current.object = index_named(&r->objects, name, r->obj.objects.count);
    if (r->current.object == r->obj.objects.count)
        itg_push(&r->obj.objects, name);
}

static void use_material(obj_reader *r, const char *name) {
    r->current.material = index_named(&r->wanted, name, r->wanted_names.count);
    if (r->current.material == r->wanted_names.count)
        itg_push(&r->wanted_names, name);
}

static bool read_face(obj_reader *r, itg_error *error) {
    itg_obj *obj = &r->obj;
    itg_obj_face face = r->current;
    for (face.first_corner = obj->corners.count; *r->lines.rest; face.corner_count++) {
        itg_path word = itg_obj_word(&r->lines);
        const char *text = word.text;
        itg_obj_corner corner;
        if (!read_index(&text, obj->vertices.count, "vertex", &corner.position, error) ||
            !read_index(&text, obj->uvs.count, "texture coordinate", &corner.uv, error) ||
            !read_index(&text, obj->normals.count, "normal", &corner.normal, error))
            return false;
        if (corner.position == ITG_NONE || *text)
            return itg_fail(error, "expected a corner such as 1/2/3, but found '%.40s'", word.text);
        if (face.corner_count == ITG_MAX_FACE_CORNERS || obj->corners.count == ITG_MAX_MODEL_INDICES)
            return itg_fail(error, "a face may have %d corners, and a file %d", ITG_MAX_FACE_CORNERS,
                            ITG_MAX_MODEL_INDICES);
        itg_push(&obj->corners, corner);
    }
    if (face.corner_count < 3)
        return itg_fail(error, "a face needs three corners, but this has %d", face.corner_count);
    itg_push(&obj->faces, face);
    return true;
}

static void read_library(obj_reader *r, itg_path path) {
    if (itg_map_put(&r->libraries, itg_name(path.text) | 1)->number++ == 0)
        itg_obj_read_materials(r->obj.scene, path.text, &r->materials);
}

/* The statement may list several files, or name one that has spaces in it. */
static void read_libraries(obj_reader *r) {
    itg_path whole = itg_obj_locate(&r->lines, r->lines.rest);
    if (itg_is_file(whole.text) || !strstr(r->lines.rest, ".mtl ")) {
        read_library(r, whole);
        return;
    }
    while (*r->lines.rest)
        read_library(r, itg_obj_locate(&r->lines, itg_obj_word(&r->lines).text));
}

static bool read_statement(obj_reader *r, const char *word, itg_error *error) {
    const char *rest = r->lines.rest;
    if (strcmp(word, "v") == 0)
        return read_vertex(r, error);
    if (strcmp(word, "vt") == 0)
        return read_uv(r, error);
    if (strcmp(word, "vn") == 0)
        return read_normal(r, error);
    if (strcmp(word, "f") == 0 || strcmp(word, "fo") == 0)
        return read_face(r, error);

    r->has_objects = r->has_objects || strcmp(word, "o") == 0;
    if (strcmp(word, r->has_objects ? "o" : "g") == 0)
        begin_object(r, rest);
    else if (strcmp(word, "usemtl") == 0)
        use_material(r, rest);
    else if (strcmp(word, "mtllib") == 0)
        read_libraries(r);
    else if (strcmp(word, "s") == 0)
        r->current.smoothing = strcmp(rest, "on") == 0 ? 1 : (int)(strtoll(rest, NULL, 10) % INT32_MAX);
    else if (strcmp(word, "l") == 0 || strcmp(word, "p") == 0 || strcmp(word, "surf") == 0)
        itg_scene_warn(r->obj.scene, "points, lines and curved surfaces are left out");
    return true;
}

/* A library may be named after its materials are used, so names are looked up last. */
static void settle_materials(obj_reader *r) {
    itg_scene *scene = r->obj.scene;
    itg_each (face, &r->obj.faces) {
        const char *name = r->wanted_names.items[face->material];
        uint64_t key = itg_name(name) | 1;
        if (!itg_map_find(&r->materials, key)) {
            if (*name && scene->materials.count > (scene->plain_material ? 1 : 0))
                itg_scene_warn(scene, "no MTL file has the material '%.100s', so it is plain", name);
            itg_map_put(&r->materials, key)->number = itg_scene_plain_material(scene);
            scene->materials.items[itg_scene_plain_material(scene)].double_sided = true;
            if (r->obj.colored)
                scene->materials.items[itg_scene_plain_material(scene)].color = ITG_WHITE;
        }
        face->material = itg_map_number(&r->materials, key, 0);
    }
}

static void free_reader(obj_reader *r) {
    itg_array_free(&r->obj.vertices);
    itg_array_free(&r->obj.uvs);
    itg_array_free(&r->obj.normals);
    itg_array_free(&r->obj.corners);
    itg_array_free(&r->obj.faces);
    itg_array_free(&r->obj.objects);
    itg_array_free(&r->lines.text);
    itg_array_free(&r->wanted_names);
    itg_map_free(&r->libraries);
    itg_map_free(&r->materials);
    itg_map_free(&r->objects);
    itg_map_free(&r->wanted);
}

bool itg_read_obj(itg_scene *scene, const char *path, itg_error *error) {
    obj_reader r = {{scene}};
    begin_object(&r, "");
    use_material(&r, "");

    bool ok = itg_obj_open(&r.lines, path, error);
    for (const char *word; ok && (word = itg_obj_next(&r.lines));)
        ok = read_statement(&r, word, error) || itg_fail_in(error, "%s:%d", path, r.lines.line);
    if (ok && r.obj.faces.count == 0)
        ok = itg_fail(error, "%s: it has no faces", path);
    if (ok)
        settle_materials(&r);
    ok = ok && (itg_obj_add_objects(&r.obj, error) || itg_fail_in(error, "%s", path));
    free_reader(&r);
    return ok;
}
