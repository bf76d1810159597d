/* From a node's components, and what it inherits, to a prop's mesh and pieces. */
#include "sim/content/scenery/state.h"

#include "sim/content/fade.h"
#include "sim/content/layer.h"
#include "sim/content/surface.h"

/* The roughness of what has no material of its own. */
#define PLAIN_ROUGHNESS 0.75f

/* All that decides a prop's pieces, but for its mesh's materials. It is hashed as bytes. */
typedef struct {
    uint64_t mesh;
    itg_blob texture, normal_map;
    itg_color tint, emissive;
    itg_vec2 texture_scale;
    float metallic, roughness, glow;
    bool unlit, casts_shadow, unused[2];
} recipe;

/* Returns whether it shows. */
static bool inherit(const itg_world *world, itg_node node, recipe *r, itg_vec2 *parallax) {
    const itg_node_surface *nearest = itg_get(world, node, &itg_surface_type);
    if (nearest) {
        r->normal_map = nearest->normal_map;
        r->emissive = nearest->emissive;
        r->glow = nearest->glow;
    }

    *parallax = itg_v2(1, 1);
    bool shows = true;
    for (; node.slot; node = itg_parent(world, node)) {
        const itg_layer *layer = itg_get(world, node, &itg_layer_type);
        nearest = nearest ? nearest : itg_get(world, node, &itg_surface_type);
        r->tint.a *= itg_opacity(world, node);
        if (layer) {
            r->tint = itg_tinted(r->tint, layer->tint);
            *parallax = itg_v2(parallax->x * layer->parallax.x, parallax->y * layer->parallax.y);
            shows &= layer->visible;
        }
    }
    r->unlit = nearest && !nearest->lit;
    return shows && r->tint.a > 0;
}

/* ---- Looks ---- */

static itg_material_map own_map(const itg_world *world, itg_blob image, itg_vec2 scale) {
    return (itg_material_map){itg_text(world, image), .filter = ITG_FILTER_OF_IMAGE,
                              .scale = {1 / scale.x, 1 / scale.y}, .strength = 1};
}

static uint64_t key_of(const itg_solid_look *look) {
    float numbers[] = {
        look->emission.x,   look->emission.y, look->emission.z,  look->glow.x,       look->glow.y,
        look->glow.z,       look->metallic,   look->roughness,   look->alpha_cutoff, (float)look->alpha_mode,
        look->double_sided, look->unlit,      look->casts_shadow};
    uint64_t key = itg_hash(numbers, sizeof numbers, 0);
    for (int i = 0; i < ITG_MAP_COUNT; i++) {
        const itg_material_map *map = &look->maps[i];
        float how[] = {(float)i,           (float)map->uv_set, (float)map->filter, (float)map->wrap_u,
                       (float)map->wrap_v, map->offset.x,      map->offset.y,      map->scale.x,
                       map->scale.y,       map->rotation,      map->strength};
        key = map->image ? itg_hash(how, sizeof how, itg_hash_pair(key, itg_name(map->image))) : key;
    }
    return key | 1;
}

/* It keeps its own copies of its images' names, as it may outlast the model that first had it. */
static itg_shared_look *share_look(itg_scenery *scenery, itg_solid_look look) {
    look.key = key_of(&look);
    itg_map_entry *entry = itg_map_put(&scenery->looks, look.key);
    if (!entry->pointer) {
        for (int i = 0; i < ITG_MAP_COUNT; i++)
            look.maps[i].image = look.maps[i].image ? itg_copy_text(look.maps[i].image) : NULL;
        entry->pointer = itg_new(itg_shared_look);
        ((itg_shared_look *)entry->pointer)->look = look;
    }

    itg_shared_look *shared = entry->pointer;
    shared->users++;
    return shared;
}

void itg_look_release(itg_scenery *scenery, itg_shared_look *look) {
    if (--look->users > 0)
        return;
    for (int i = 0; i < ITG_MAP_COUNT; i++)
        itg_free((char *)look->look.maps[i].image);
    itg_map_remove(&scenery->looks, look->look.key);
    itg_free(look);
}

static itg_piece piece_of(itg_scenery *scenery, const recipe *r, const itg_model_material *material) {
    itg_solid_look look = {
        .emission = itg_scale(itg_linear_color(material->emissive), material->emissive_strength),
        .glow = itg_scale(itg_linear_color(r->emissive), r->glow),
        .metallic = r->metallic < 0 ? material->metallic : r->metallic,
        .roughness = r->roughness < 0 ? material->roughness : r->roughness,
        .alpha_cutoff = material->alpha_cutoff,
        .alpha_mode = material->alpha_mode,
        .double_sided = material->double_sided,
        .unlit = material->unlit || r->unlit,
        .casts_shadow = r->casts_shadow,
    };
    memcpy(look.maps, material->maps, sizeof look.maps);
    if (r->normal_map)
        look.maps[ITG_MAP_NORMAL] = own_map(scenery->world, r->normal_map, r->texture_scale);
    if (r->texture) {
        look.maps[ITG_MAP_COLOR] = own_map(scenery->world, r->texture, r->texture_scale);
        look.alpha_mode = look.alpha_mode == ITG_ALPHA_OPAQUE ? ITG_ALPHA_MASK : look.alpha_mode;
    }

    float alpha = r->tint.a * (material->alpha_mode == ITG_ALPHA_OPAQUE ? 1 : material->color.a);
    look.alpha_mode = r->tint.a < 1 ? ITG_ALPHA_BLEND : look.alpha_mode;
    return (itg_piece){share_look(scenery, look), itg_mul(itg_linear_color(r->tint), itg_linear_color(material->color)),
                       alpha};
}

void itg_prop_empty(itg_scenery *scenery, itg_prop *prop) {
    for (int i = 0; i < prop->piece_count; i++)
        itg_look_release(scenery, prop->pieces[i].look);
    itg_free(prop->pieces);
    itg_stocked_release(prop->stocked);
    prop->stocked = NULL;
    prop->pieces = NULL;
    prop->piece_count = 0;
    prop->recipe = 0;
}

static void make_pieces(itg_scenery *scenery, itg_prop *prop, itg_stocked *stocked, const recipe *r) {
    itg_model_material plain = itg_model_material_default();
    plain.roughness = PLAIN_ROUGHNESS;
    plain.alpha_mode = stocked->made.translucent ? ITG_ALPHA_BLEND : ITG_ALPHA_OPAQUE;

    const itg_model_mesh *mesh = &stocked->mesh;
    itg_piece *pieces = itg_alloc((size_t)mesh->part_count * sizeof *pieces);
    for (int i = 0; i < mesh->part_count; i++)
        pieces[i] = piece_of(scenery, r, stocked->model ? &stocked->model->materials[mesh->parts[i].material] : &plain);

    stocked->users++;
    itg_prop_empty(scenery, prop);
    prop->stocked = stocked;
    prop->pieces = pieces;
    prop->piece_count = mesh->part_count;
}

/* ---- Components ---- */

/* The latest as this frame began. A newer one makes every prop stale. */
static itg_blob version_of(itg_scenery *scenery, itg_blob path_name) {
    itg_map_entry *entry = itg_map_put(&scenery->file_by_name, path_name);
    if (entry->number == 0) {
        const char *path = itg_text(scenery->world, path_name);
        itg_library *library = itg_world_library(scenery->world);
        itg_error error;
        itg_push(&scenery->files, (itg_scenery_file){itg_library_latest(library, path, &error), itg_copy_text(path)});
        entry->number = scenery->files.count;
        if (itg_last(&scenery->files).version == ITG_MISSING)
            itg_log_once(itg_library_log(library), ITG_PROBLEM, "%s", error.message);
    }
    return scenery->files.items[entry->number - 1].version;
}

/* One that cannot be read shows as a chequered box. */
static itg_stocked *read_model(itg_scenery *scenery, const itg_node_model *model, recipe *r) {
    const itg_world *world = scenery->world;
    *r = (recipe){.texture = model->texture,
                  .tint = model->color,
                  .texture_scale = model->file ? itg_v2(1, 1) : model->texture_scale,
                  .metallic = model->metallic,
                  .roughness = model->roughness,
                  .casts_shadow = model->casts_shadow};

    itg_error error;
    itg_blob version = model->file ? version_of(scenery, model->file) : 0;
    itg_stocked *stocked = itg_stock_model(&scenery->stock, world, model, version, &error);
    if (stocked)
        return stocked;

    if (version != ITG_MISSING)
        itg_log_once(itg_world_log(world), ITG_PROBLEM, "%s", error.message);
    r->texture = itg_store_put_text(itg_world_store(world), ITG_CHECKER);
    return itg_stock_model(&scenery->stock, world, itg_model_type.defaults, 0, NULL);
}

/* Takes a brush's space to its texture's. */
static itg_affine texture_mapping(const itg_world *world, itg_node node, const itg_brush *brush) {
    const itg_node_surface *surface = itg_get(world, node, &itg_surface_type);
    if (!brush->texture && !(surface && surface->normal_map))
        return ITG_AFFINE_IDENTITY;
    return itg_brush_mapping(
        brush, brush->texture_anchor == ITG_ANCHOR_WORLD ? itg_world_matrix(world, node) : ITG_AFFINE_IDENTITY, false);
}

static itg_stocked *read_brush(itg_scenery *scenery, itg_node node, const itg_brush *brush, recipe *r) {
    *r = (recipe){.texture = brush->texture,
                  .tint = brush->color,
                  .texture_scale = {1, 1},
                  .metallic = -1,
                  .roughness = -1,
                  .casts_shadow = brush->casts_shadow};
    itg_affine mapping = texture_mapping(scenery->world, node, brush);
    return brush->shader ? NULL : itg_stock_brush(&scenery->stock, scenery->world, brush, &mapping);
}

void itg_prop_describe(itg_scenery *scenery, int index) {
    const itg_world *world = scenery->world;
    itg_prop *prop = &scenery->props.items[index];
    itg_node node = itg_prop_node(scenery, index);
    bool is_model = index % ITG_PROP_KINDS == ITG_MODEL_PROP;
    const itg_node_model *model = is_model ? itg_get(world, node, &itg_model_type) : NULL;
    const itg_brush *brush = is_model ? NULL : itg_get(world, node, &itg_brush_type);
    prop->stale = false;

    recipe r;
    itg_stocked *stocked = model ? read_model(scenery, model, &r) : brush ? read_brush(scenery, node, brush, &r) : NULL;
    if (!stocked) {
        itg_prop_empty(scenery, prop);
        return;
    }

    prop->hidden = !inherit(world, node, &r, &prop->parallax) || !(model ? model->visible : brush->visible) ||
                   !itg_active(world, node) || itg_on_screen(world, node);
    r.mesh = stocked->key;
    uint64_t hash = itg_hash(&r, sizeof r, 0);
    if (hash != prop->recipe)
        make_pieces(scenery, prop, stocked, &r);
    prop->recipe = hash;
}
