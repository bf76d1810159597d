#include "tools/import/models/gltf.h"

enum { NEAREST = 9728, LINEAR = 9729, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648, MOST_UV_SETS = 64 };

typedef struct {
    itg_gltf *gltf;
    itg_map images; /* paths in the game, by index counted from 1 */
    itg_model_material material;
    int *uv_sources;
    bool uv_used[ITG_UV_SETS];
} material_reader;

static const char *load_image(itg_gltf *gltf, int index, const char *use) {
    itg_entry image = itg_gltf_item(gltf, "images", index);
    const char *uri = itg_entry_text(&image, "uri", NULL), *name = itg_entry_text(&image, "name", "");
    itg_buffer embedded = {0};
    if (uri && !itg_gltf_embedded(&image, uri, &embedded))
        return itg_scene_add_image_file(gltf->scene, itg_gltf_locate(gltf, uri).text);

    itg_bytes bytes = uri ? (itg_bytes){itg_buffer_text(&embedded), (size_t)embedded.count}
                          : itg_gltf_view(gltf, &image, "bufferView", &(int){0});
    const char *path = itg_entry_ok(&image) ? itg_scene_add_image(gltf->scene, *name ? name : use, bytes) : NULL;
    itg_array_free(&embedded);
    return path;
}

static itg_wrap wrap_of(const itg_entry *sampler, const char *key) {
    int64_t mode = itg_entry_whole(sampler, key, 0, UINT16_MAX, 0);
    return mode == CLAMP_TO_EDGE ? ITG_WRAP_CLAMP : mode == MIRRORED_REPEAT ? ITG_WRAP_MIRROR : ITG_WRAP_REPEAT;
}

static void read_texture(material_reader *r, int index, const char *use, itg_material_map *map) {
    itg_entry texture = itg_gltf_item(r->gltf, "textures", index);
    int image = itg_gltf_index(r->gltf, &texture, "source", "images");
    if (image == ITG_NONE)
        return;
    if (!itg_map_find(&r->images, (uint64_t)image + 1))
        itg_map_put(&r->images, (uint64_t)image + 1)->pointer = (void *)load_image(r->gltf, image, use);
    map->image = itg_map_pointer(&r->images, (uint64_t)image + 1);

    int sampler_index = itg_gltf_index(r->gltf, &texture, "sampler", "samplers");
    if (sampler_index == ITG_NONE)
        return;
    itg_entry sampler = itg_gltf_item(r->gltf, "samplers", sampler_index);
    int64_t shrunk = itg_entry_whole(&sampler, "minFilter", 0, UINT16_MAX, 0);
    if (itg_entry_whole(&sampler, "magFilter", 0, UINT16_MAX, 0) == NEAREST)
        map->filter = ITG_FILTER_NEAREST;
    else if (shrunk == NEAREST || shrunk == LINEAR)
        map->filter = ITG_FILTER_LINEAR;
    map->wrap_u = wrap_of(&sampler, "wrapS");
    map->wrap_v = wrap_of(&sampler, "wrapT");
}

/* Ours are two, which the first two sets that a material uses take. */
static int choose_uv_set(material_reader *r, int wanted) {
    int set = ITG_NONE;
    for (int i = ITG_UV_SETS - 1; i >= 0; i--)
        if (!r->uv_used[i])
            set = i;
    for (int i = 0; i < ITG_UV_SETS; i++)
        if (r->uv_sources[i] == wanted)
            set = i;
    if (set == ITG_NONE) {
        itg_scene_warn(r->gltf->scene, "the material '%s' uses more than two sets of UVs", r->material.name);
        return 0;
    }
    r->uv_used[set] = true;
    r->uv_sources[set] = wanted;
    return set;
}

static void read_map(material_reader *r, const itg_entry *owner, const char *key, itg_material_map_kind kind) {
    static const char *const uses[ITG_MAP_COUNT] = {"color", "metallic-roughness", "normal", "occlusion", "emissive"};
    itg_entry info = itg_entry_member(owner, key), transform = itg_gltf_extension(&info, "KHR_texture_transform");
    int texture = itg_gltf_index(r->gltf, &info, "index", "textures");
    if (texture == ITG_NONE)
        return;

    itg_material_map *map = &r->material.maps[kind];
    read_texture(r, texture, uses[kind], map);
    int64_t set = itg_entry_whole(&info, "texCoord", 0, MOST_UV_SETS, 0);
    map->uv_set = choose_uv_set(r, (int)itg_entry_whole(&transform, "texCoord", 0, MOST_UV_SETS, set));
    map->strength = itg_gltf_float(&info, kind == ITG_MAP_NORMAL ? "scale" : "strength", 1);

    float offset[2] = {0, 0}, scale[2] = {1, 1};
    itg_gltf_floats(&transform, "offset", 2, offset);
    itg_gltf_floats(&transform, "scale", 2, scale);
    map->offset = itg_v2(offset[0], offset[1]);
    map->scale = itg_v2(scale[0], scale[1]);
    map->rotation = (float)fmod(itg_degrees(itg_gltf_float(&transform, "rotation", 0)), 360);
}

static float share_of(const itg_entry *entry, const char *key, float otherwise) {
    return itg_clamp(itg_gltf_float(entry, key, otherwise), 0, 1);
}

static void read_surface(material_reader *r, const itg_entry *entry) {
    itg_entry metal = itg_entry_member(entry, "pbrMetallicRoughness");
    itg_entry gloss = itg_gltf_extension(entry, "KHR_materials_pbrSpecularGlossiness");
    float color[4] = {1, 1, 1, 1};
    if (gloss.json && !metal.json) {
        itg_gltf_floats(&gloss, "diffuseFactor", 4, color);
        read_map(r, &gloss, "diffuseTexture", ITG_MAP_COLOR);
        bool varies = itg_entry_get(&gloss, "specularGlossinessTexture");
        r->material.roughness = 1 - share_of(&gloss, "glossinessFactor", 1) * (varies ? 0.4f : 1);
    } else {
        itg_gltf_floats(&metal, "baseColorFactor", 4, color);
        read_map(r, &metal, "baseColorTexture", ITG_MAP_COLOR);
        read_map(r, &metal, "metallicRoughnessTexture", ITG_MAP_METALLIC_ROUGHNESS);
        r->material.metallic = share_of(&metal, "metallicFactor", 1);
        r->material.roughness = share_of(&metal, "roughnessFactor", 1);
    }
    r->material.color = itg_color_from_linear(color, color[3]);
}

static void read_material(material_reader *r, const itg_entry *entry) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    itg_model_material *material = &r->material;
    material->name = itg_entry_text(entry, "name", "");
    read_surface(r, entry);
    read_map(r, entry, "normalTexture", ITG_MAP_NORMAL);
    read_map(r, entry, "emissiveTexture", ITG_MAP_EMISSIVE);
    read_map(r, entry, "occlusionTexture", ITG_MAP_OCCLUSION);

    float glow[3] = {0, 0, 0};
    itg_gltf_floats(entry, "emissiveFactor", 3, glow);
    itg_entry strength = itg_gltf_extension(entry, "KHR_materials_emissive_strength");
    material->emissive = itg_color_from_linear(glow, 1);
    material->emissive_strength = itg_max(itg_gltf_float(&strength, "emissiveStrength", 1), 0);
    if (itg_entry_get(entry, "emissiveTexture") && !material->maps[ITG_MAP_EMISSIVE].image)
        material->emissive = (itg_color){0, 0, 0, 1}; /* or a lost image would make all of it glow */

    material->alpha_mode = (itg_alpha_mode)itg_entry_choice(entry, "alphaMode", modes);
    material->alpha_cutoff = itg_gltf_float(entry, "alphaCutoff", 0.5f);
    material->double_sided = itg_entry_flag(entry, "doubleSided", false);
    material->unlit = itg_gltf_extension(entry, "KHR_materials_unlit").json != NULL;
}

void itg_gltf_read_materials(itg_gltf *gltf) {
    int count = itg_entry_count(&gltf->root, "materials");
    gltf->uv_sources = itg_scene_block(gltf->scene, (size_t)count, sizeof *gltf->uv_sources);

    material_reader r = {0};
    for (int i = 0; i < count && itg_entry_ok(&gltf->root); i++) {
        r = (material_reader){gltf, r.images, itg_model_material_default(), gltf->uv_sources[i]};
        for (int set = 0; set < ITG_UV_SETS; set++)
            r.uv_sources[set] = set;
        itg_entry entry = itg_gltf_item(gltf, "materials", i);
        read_material(&r, &entry);
        itg_scene_add_material(gltf->scene, r.material);
    }
    itg_map_free(&r.images);
}
