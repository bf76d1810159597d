#include "device/render/residents.h"

#include "core/base/embedded.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "device/render/uniforms.h"

enum { TEXTURE_KEEPING_FRAMES = 3600, MESH_KEEPING_FRAMES = 120, SLAB_KEEPING_FRAMES = 1200 };

#define TEXTURED_SHADER "sprite"
#define PLAIN_SHADER "flat"

/* Just one of its four objects is used. */
typedef struct {
    itg_gpu_texture texture;
    itg_gpu_mesh mesh;
    itg_gpu_buffer buffer;
    itg_gpu_program program;
    uint64_t version; /* of what it was made from */
    int64_t used_frame;
} resident;

static resident *resident_at(itg_map *map, uint64_t key) {
    itg_map_entry *entry = itg_map_put(map, key);
    if (!entry->pointer)
        entry->pointer = itg_new(resident);
    return entry->pointer;
}

typedef struct {
    itg_gpu *gpu;
    int64_t unused_since;
} eviction;

static bool evict(void *pointer, const void *context) {
    resident *r = pointer;
    const eviction *e = context;
    if (r->used_frame >= e->unused_since)
        return false;

    itg_gpu_texture_free(e->gpu, &r->texture);
    itg_gpu_mesh_free(e->gpu, &r->mesh);
    itg_gpu_buffer_free(e->gpu, &r->buffer);
    itg_gpu_program_free(e->gpu, &r->program);
    itg_free(r);
    return true;
}

void itg_residents_next_frame(itg_residents *residents) {
    residents->frame++;
    residents->uploads = 0;
    residents->slab_bytes = 0;
    itg_map_drop(&residents->slabs, evict, &(eviction){residents->gpu, residents->frame - SLAB_KEEPING_FRAMES});
    itg_map_drop(&residents->textures, evict, &(eviction){residents->gpu, residents->frame - TEXTURE_KEEPING_FRAMES});
    itg_map_drop(&residents->meshes, evict, &(eviction){residents->gpu, residents->frame - MESH_KEEPING_FRAMES});
}

void itg_residents_stop(itg_residents *residents) {
    itg_map *maps[] = {&residents->textures, &residents->meshes, &residents->slabs, &residents->shaders};
    for (int i = 0; i < ITG_COUNT(maps); i++) {
        itg_map_drop(maps[i], evict, &(eviction){residents->gpu, INT64_MAX});
        itg_map_free(maps[i]);
    }
    itg_gpu_texture_free(residents->gpu, &residents->white);
}

static itg_gpu_texture upload(itg_gpu *gpu, const itg_image *image, const itg_texture *texture, bool as_map) {
    return as_map ? itg_gpu_map_new(gpu, image)
                  : itg_gpu_texture_new(gpu, image, texture->sampling.filter == ITG_FILTER_MIPMAP);
}

/* Texels are addressed as shares of the image, so a smaller copy stands in for it with no other change. */
static itg_gpu_texture upload_reduced(const itg_residents *residents, const itg_texture *texture, bool as_map) {
    const itg_image *image = texture->image;
    int limit = itg_gpu_max_size(residents->gpu);
    itg_log_once(itg_library_log(residents->library), ITG_WARNING,
                 "%s: this device draws images of up to %d pixels a side, so this one loses detail", texture->name,
                 limit);

    itg_image reduced = itg_image_new(itg_mini(image->width, limit), itg_mini(image->height, limit));
    for (int y = 0; y < reduced.height; y++)
        for (int x = 0; x < reduced.width; x++)
            memcpy(itg_image_at(&reduced, x, y),
                   itg_image_at(image, x * image->width / reduced.width, y * image->height / reduced.height), 4);
    itg_gpu_texture uploaded = upload(residents->gpu, &reduced, texture, as_map);
    itg_image_free(&reduced);
    return uploaded;
}

static itg_gpu_texture texture_as(itg_residents *residents, const itg_texture *texture, bool as_map) {
    resident *r = resident_at(&residents->textures, as_map ? itg_scramble(texture->key) | 1 : texture->key);
    r->used_frame = residents->frame;
    if (r->version == texture->revision)
        return r->texture;

    bool fits = itg_maxi(texture->image->width, texture->image->height) <= itg_gpu_max_size(residents->gpu);
    itg_gpu_texture_free(residents->gpu, &r->texture);
    r->texture =
        fits ? upload(residents->gpu, texture->image, texture, as_map) : upload_reduced(residents, texture, as_map);
    r->version = texture->revision;
    residents->uploads++;
    return r->texture;
}

itg_gpu_texture itg_resident_texture(itg_residents *residents, const itg_texture *texture) {
    return texture ? texture_as(residents, texture, false) : residents->white;
}

itg_gpu_texture itg_resident_map(itg_residents *residents, const itg_texture *texture) {
    return texture_as(residents, texture, true);
}

uint32_t itg_resident_slab(itg_residents *residents, const itg_slab *slab, itg_gpu_buffer_kind kind) {
    resident *r = resident_at(&residents->slabs, slab->serial);
    r->used_frame = residents->frame;
    if (r->version == slab->revision)
        return r->buffer.name;

    /* One that has grown will grow again. */
    int size = slab->bytes.count, from = slab->changed_from, to = slab->changed_to;
    if (size > r->buffer.size || r->version < slab->since) {
        itg_gpu_buffer_write(residents->gpu, &r->buffer, kind, NULL, r->buffer.name ? slab->bytes.capacity : size);
        from = 0;
        to = size;
    }
    itg_gpu_buffer_patch(residents->gpu, &r->buffer, kind, slab->bytes.items, from, to - from);
    r->version = slab->revision;
    residents->slab_bytes += to - from;
    return r->buffer.name;
}

itg_gpu_mesh itg_resident_mesh(itg_residents *residents, const itg_cached_mesh *mesh) {
    resident *r = resident_at(&residents->meshes, mesh->serial);
    r->used_frame = residents->frame;
    if (!r->mesh.layout) {
        itg_gpu_mesh_write(residents->gpu, &r->mesh, mesh->vertices.items, mesh->vertices.count, mesh->indices.items,
                           mesh->indices.count);
        residents->uploads++;
    }
    return r->mesh;
}

/* ---- Shaders ---- */

static const itg_embedded *built_in(const char *name) {
    const itg_embedded *file = itg_embedded_find(itg_engine_files, itg_shader_path(name).text);
    assert(file);
    return file;
}

static void define(itg_buffer *defines, const char *name) {
    if (name)
        itg_append_format(defines, "#define %s\n", name);
}

static void define_variant(itg_buffer *defines, unsigned variant) {
    static const char *const names[] = {
        "LINEAR",   "MAPPED",     "EVEN",       "BUMPY",        "EMISSIVE",      "OCCLUDED",
        "SPATIAL",  "SUN_SHADOW", "LAMPS",      "LAMP_SHADOWS", "SOFT_SHADOWS",  "BOXES",
        "PANORAMA", "COLOR_MAP",  "METAL_MAP",  "NORMAL_MAP",   "OCCLUSION_MAP", "EMISSIVE_MAP",
        "MASKED",   "BLENDED",    "DEPTH_ONLY", "HEADLIGHT",
    };
    for (int i = 0; i < ITG_COUNT(names); i++)
        if (variant >> i & 1)
            itg_append_format(defines, "#define ITG_%s\n", names[i]);
}

/* `sources.preamble` is a shader's name, or NULL. In a 3D view the rules of its light come before that. */
static bool link_variant(itg_gpu *gpu, itg_gpu_sources sources, unsigned variant, itg_gpu_program *program,
                         itg_error *error) {
    itg_buffer preamble = {0};
    itg_append_format(&preamble, "%s%s", variant & ITG_SHADE_SPATIAL ? built_in("solid/light")->bytes : "",
                      sources.preamble ? built_in(sources.preamble)->bytes : "");
    sources.preamble = itg_buffer_text(&preamble);
    bool linked = itg_gpu_program_new(gpu, sources, program, error);
    itg_array_free(&preamble);
    return linked;
}

/* Leaves the shader as it was if the file does not compile. */
static bool compile(itg_gpu *gpu, resident *shader, const char *name, unsigned variant, itg_bytes file,
                    itg_error *error) {
    itg_buffer text = {0}, defines = {0};
    itg_append(&text, file.data, file.size);
    itg_text_to_utf8(&text);
    itg_append_format(&defines, "#define ITG_UNIFORM_COUNT %d\n",
                      variant ? ITG_UNIFORM_COUNT : ITG_FULL_BRIGHT_UNIFORM_COUNT);
    define_variant(&defines, variant);

    itg_path path = itg_shader_path(name);
    itg_gpu_sources sources = {built_in("stages/vertex")->bytes, "stages/fragment", itg_buffer_text(&text), path.text,
                               itg_buffer_text(&defines)};
    itg_gpu_program program;
    bool compiled = link_variant(gpu, sources, variant, &program, error);
    if (compiled) {
        itg_gpu_program_free(gpu, &shader->program);
        shader->program = program;
    }
    itg_array_free(&text);
    itg_array_free(&defines);
    return compiled;
}

static resident *shader_named(itg_residents *residents, const char *name, unsigned variant) {
    return resident_at(&residents->shaders, itg_hash_pair(itg_name(name), variant) | 1);
}

/* So that there is always a last good version, even if a game's own replacement is broken from the start. */
static bool compile_built_in(itg_residents *residents, const char *name, unsigned variant, itg_error *error) {
    const itg_embedded *file = built_in(name);
    resident *shader = shader_named(residents, name, variant);
    if (shader->program.name)
        return true;

    shader->version = itg_name(file->bytes);
    return compile(residents->gpu, shader, name, variant, (itg_bytes){file->bytes, itg_embedded_size(file)}, error);
}

bool itg_residents_start(itg_residents *residents, itg_gpu *gpu, itg_library *library, itg_error *error) {
    *residents = (itg_residents){.gpu = gpu, .library = library, .frame = 1};
    residents->white = itg_gpu_texture_new(gpu, &(itg_image){1, 1, (uint8_t[]){255, 255, 255, 255}}, false);
    return compile_built_in(residents, TEXTURED_SHADER, 0, error) &&
           compile_built_in(residents, PLAIN_SHADER, 0, error);
}

static void reload(itg_residents *residents, resident *shader, const char *name, unsigned variant) {
    itg_error error;
    itg_blob version = itg_library_latest(residents->library, itg_shader_path(name).text, &error);
    if (version == shader->version)
        return;

    shader->version = version;
    itg_bytes file = itg_store_get(itg_library_store(residents->library), version);
    if (version == ITG_MISSING || !compile(residents->gpu, shader, name, variant, file, &error))
        itg_log_add(itg_library_log(residents->library), ITG_PROBLEM, "%s", error.message);
}

static itg_gpu_program program_named(itg_residents *residents, const char *name, unsigned variant) {
    resident *shader = shader_named(residents, name, variant);
    if (shader->used_frame != residents->frame)
        reload(residents, shader, name, variant);
    shader->used_frame = residents->frame;
    return shader->program;
}

itg_gpu_program itg_resident_program(itg_residents *residents, const itg_material *material, unsigned variant) {
    itg_gpu_program own = material->shader ? program_named(residents, material->shader, variant) : (itg_gpu_program){0};
    if (own.name)
        return own;

    const char *usual = material->texture ? TEXTURED_SHADER : PLAIN_SHADER;
    itg_error error;
    if (variant && !compile_built_in(residents, usual, variant, &error))
        itg_log_once(itg_library_log(residents->library), ITG_PROBLEM, "%s", error.message);
    return program_named(residents, usual, variant);
}

static void compile_engine_shader(itg_residents *residents, const itg_engine_shader *shader, itg_gpu_program *program) {
    itg_buffer defines = {0};
    for (int i = 0; i < ITG_COUNT(shader->options); i++)
        define(&defines, shader->options[i]);
    define_variant(&defines, shader->variant);

    itg_error error;
    itg_path path = itg_shader_path(shader->file);
    itg_gpu_sources sources = {built_in(shader->vertex)->bytes, shader->preamble, built_in(shader->file)->bytes,
                               path.text, itg_buffer_text(&defines)};
    if (!link_variant(residents->gpu, sources, shader->variant, program, &error))
        itg_log_add(itg_library_log(residents->library), ITG_PROBLEM, "%s", error.message);
    itg_array_free(&defines);
}

itg_gpu_program itg_resident_engine_program(itg_residents *residents, const itg_engine_shader *shader) {
    uint64_t key = itg_hash_pair(itg_name(shader->vertex) + shader->variant, itg_name(shader->file));
    for (int i = 0; i < ITG_COUNT(shader->options); i++)
        key = shader->options[i] ? itg_hash_pair(key, itg_name(shader->options[i])) : key;

    resident *r = resident_at(&residents->shaders, key | 1);
    if (r->used_frame == 0)
        compile_engine_shader(residents, shader, &r->program);
    r->used_frame = residents->frame;
    return r->program;
}
