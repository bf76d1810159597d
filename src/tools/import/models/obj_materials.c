/* MTL files, with the common additions for metal and roughness. Their colours are linear, as Blender takes them. */
#include "core/base/text.h"
#include "tools/import/models/obj.h"

typedef struct {
    itg_scene *scene;
    itg_obj_lines lines;
    itg_model_material *material;
    bool has_roughness, has_opacity;
} material_reader;

static void read_option(itg_obj_lines *lines, const char *option, itg_material_map *map) {
    float numbers[3] = {0, 0, 0};
    if (strcmp(option, "-s") == 0) {
        map->scale.y = itg_obj_numbers(lines, numbers, 3) > 1 ? numbers[1] : 1;
        map->scale.x = numbers[0];
    } else if (strcmp(option, "-o") == 0) {
        itg_obj_numbers(lines, numbers, 3);
        map->offset = itg_v2(numbers[0], numbers[1]);
    } else if (strcmp(option, "-bm") == 0) {
        itg_obj_numbers(lines, &map->strength, 1);
    } else if (strcmp(option, "-clamp") == 0) {
        map->wrap_u = map->wrap_v = strcmp(itg_obj_word(lines).text, "on") == 0 ? ITG_WRAP_CLAMP : ITG_WRAP_REPEAT;
    } else if (itg_obj_numbers(lines, numbers, 3) == 0) {
        itg_obj_word(lines);
    }
}

static bool read_map(material_reader *r, itg_material_map_kind kind) {
    itg_material_map map = itg_model_material_default().maps[kind];
    while (*r->lines.rest == '-' && strpbrk(r->lines.rest, " \t"))
        read_option(&r->lines, itg_obj_word(&r->lines).text, &map);

    map.offset.y = 1 - map.scale.y - map.offset.y; /* OBJ's v goes up */
    map.image =
        *r->lines.rest ? itg_scene_add_image_file(r->scene, itg_obj_locate(&r->lines, r->lines.rest).text) : NULL;
    r->material->maps[kind] = map;
    return map.image != NULL;
}

/* `bump` is meant for heights, but Blender writes its normal maps there. Those are told by being mostly blue. */
static void read_bump(material_reader *r) {
    itg_material_map before = r->material->maps[ITG_MAP_NORMAL];
    if (!read_map(r, ITG_MAP_NORMAL))
        return;

    itg_image image = {0};
    itg_each (file, &r->scene->bundle->files)
        if (strcmp(file->path, r->material->maps[ITG_MAP_NORMAL].image) == 0)
            itg_image_decode((itg_bytes){file->bytes.items, (size_t)file->bytes.count}, &image, NULL);

    int64_t blueness = 0, pixels = (int64_t)image.width * image.height;
    for (int64_t i = 0; i < pixels; i++)
        blueness += image.pixels[4 * i + 2] - image.pixels[4 * i];
    if (blueness < 32 * pixels)
        r->material->maps[ITG_MAP_NORMAL] = before;
    itg_image_free(&image);
}

static void read_map_statement(material_reader *r, const char *word) {
    itg_model_material *material = r->material;
    if (itg_same_letters(word, "map_Kd"))
        read_map(r, ITG_MAP_COLOR);
    else if (itg_same_letters(word, "map_Ke"))
        read_map(r, ITG_MAP_EMISSIVE);
    else if (itg_same_letters(word, "norm") || itg_same_letters(word, "map_Kn"))
        read_map(r, ITG_MAP_NORMAL);
    else if (itg_same_letters(word, "bump") || itg_same_letters(word, "map_bump"))
        read_bump(r);
    else if (itg_same_letters(word, "map_d") && material->alpha_mode == ITG_ALPHA_OPAQUE)
        material->alpha_mode = ITG_ALPHA_MASK; /* it is nearly always the colour map's own alpha */

    /* As in Blender, a map takes the place of its colour. */
    if (material->maps[ITG_MAP_COLOR].image)
        material->color = (itg_color){1, 1, 1, material->color.a};
    if (material->maps[ITG_MAP_EMISSIVE].image)
        material->emissive = ITG_WHITE;
}

static void set_opacity(itg_model_material *material, float opacity) {
    material->color.a = itg_clamp(opacity, 0, 1);
    if (opacity < 1)
        material->alpha_mode = ITG_ALPHA_BLEND;
}

static void read_number_statement(material_reader *r, const char *word, float n[3]) {
    itg_model_material *material = r->material;
    if (itg_same_letters(word, "Kd") && !material->maps[ITG_MAP_COLOR].image) {
        material->color = itg_color_from_linear(n, material->color.a);
    } else if (itg_same_letters(word, "Ke") && !material->maps[ITG_MAP_EMISSIVE].image) {
        float most = itg_max(itg_max(n[0], n[1]), itg_max(n[2], 1));
        material->emissive = itg_color_from_linear((const float[]){n[0] / most, n[1] / most, n[2] / most}, 1);
        material->emissive_strength = most;
    } else if (itg_same_letters(word, "d")) {
        set_opacity(material, n[0]);
        r->has_opacity = true;
    } else if (itg_same_letters(word, "Tr") && !r->has_opacity && n[0] < 1) {
        set_opacity(material, 1 - n[0]);
    } else if (itg_same_letters(word, "Ns") && !r->has_roughness) {
        material->roughness = 1 - sqrtf(itg_clamp(n[0] / 1000, 0, 1));
    } else if (itg_same_letters(word, "Pr")) {
        material->roughness = itg_clamp(n[0], 0, 1);
        r->has_roughness = true;
    } else if (itg_same_letters(word, "Pm")) {
        material->metallic = itg_clamp(n[0], 0, 1);
    }
}

static void begin_material(material_reader *r, itg_map *by_name) {
    itg_model_material material = itg_model_material_default();
    material.name = r->lines.rest;
    material.color = (itg_color){0.8f, 0.8f, 0.8f, 1};
    material.double_sided = true;
    itg_map_put(by_name, itg_name(material.name) | 1)->number = itg_scene_add_material(r->scene, material);
    *r = (material_reader){r->scene, r->lines, &itg_last(&r->scene->materials)};
}

void itg_obj_read_materials(itg_scene *scene, const char *path, itg_map *by_name) {
    material_reader r = {scene};
    itg_error error;
    bool opened = itg_is_file(path) ? itg_obj_open(&r.lines, path, &error) : itg_fail(&error, "%s is missing", path);
    if (!opened)
        itg_scene_warn(scene, "%s, so its materials are plain", error.message);

    for (const char *word; opened && (word = itg_obj_next(&r.lines));) {
        float numbers[3];
        bool names_a_file = strchr(word, '_') || itg_same_letters(word, "bump") || itg_same_letters(word, "norm");
        int count = names_a_file || itg_same_letters(word, "newmtl") ? 0 : itg_obj_numbers(&r.lines, numbers, 3);
        for (int i = count; count > 0 && i < 3; i++)
            numbers[i] = numbers[0];

        if (itg_same_letters(word, "newmtl"))
            begin_material(&r, by_name);
        else if (r.material && names_a_file)
            read_map_statement(&r, word);
        else if (r.material && count > 0)
            read_number_statement(&r, word, numbers);
    }
    itg_array_free(&r.lines.text);
}
