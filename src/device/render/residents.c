#include "device/render/residents.h"

#include "core/base/embedded.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "device/render/uniforms.h"

enum { TEXTURE_KEEPING_FRAMES = 3600, MESH_KEEPING_FRAMES = 120 };

#define TEXTURED_SHADER "sprite"
#define PLAIN_SHADER "flat"

/* Just one of its three objects is used. */
typedef struct {
    itg_gpu_texture texture;
    itg_gpu_mesh mesh;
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
    itg_gpu_program_free(e->gpu, &r->program);
    itg_free(r);
    return true;
}

void itg_residents_next_frame(itg_residents *residents) {
    residents->frame++;
    residents->uploads = 0;
    itg_map_drop(&residents->textures, evict, &(eviction){residents->gpu, residents->frame - TEXTURE_KEEPING_FRAMES});
    itg_map_drop(&residents->meshes, evict, &(eviction){residents->gpu, residents->frame - MESH_KEEPING_FRAMES});
}

void itg_residents_stop(itg_residents *residents) {
    itg_map *maps[] = {&residents->textures, &residents->meshes, &residents->shaders};
    for (int i = 0; i < ITG_COUNT(maps); i++) {
        itg_map_drop(maps[i], evict, &(eviction){residents->gpu, INT64_MAX});
        itg_map_free(maps[i]);
    }
    itg_gpu_texture_free(residents->gpu, &residents->white);
}

/* Texels are addressed as shares of the image, so a smaller copy stands in for it with no other change. */
static itg_gpu_texture upload_reduced(const itg_residents *residents, const itg_texture *texture, bool mipmaps) {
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
    itg_gpu_texture uploaded = itg_gpu_texture_new(residents->gpu, &reduced, mipmaps);
    itg_image_free(&reduced);
    return uploaded;
}

itg_gpu_texture itg_resident_texture(itg_residents *residents, const itg_texture *texture) {
    if (!texture)
        return residents->white;

    resident *r = resident_at(&residents->textures, texture->key);
    r->used_frame = residents->frame;
    if (r->version == texture->revision)
        return r->texture;

    bool mipmaps = texture->sampling.filter == ITG_FILTER_MIPMAP;
    bool fits = itg_maxi(texture->image->width, texture->image->height) <= itg_gpu_max_size(residents->gpu);
    itg_gpu_texture_free(residents->gpu, &r->texture);
    r->texture = fits ? itg_gpu_texture_new(residents->gpu, texture->image, mipmaps)
                      : upload_reduced(residents, texture, mipmaps);
    r->version = texture->revision;
    residents->uploads++;
    return r->texture;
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

/* Leaves the shader as it was if the file does not compile. */
static bool compile(itg_gpu *gpu, resident *shader, const char *name, unsigned variant, itg_bytes file,
                    itg_error *error) {
    static const char *const variant_names[] = {"ITG_LINEAR", "ITG_MAPPED", "ITG_EVEN", "ITG_BUMPY", "ITG_EMISSIVE"};
    itg_buffer text = {0}, defines = {0};
    itg_append(&text, file.data, file.size);
    itg_text_to_utf8(&text);
    itg_append_format(&defines, "#define ITG_UNIFORM_COUNT %d\n",
                      variant ? ITG_UNIFORM_COUNT : ITG_FULL_BRIGHT_UNIFORM_COUNT);
    for (int i = 0; i < ITG_COUNT(variant_names); i++)
        define(&defines, variant >> i & 1 ? variant_names[i] : NULL);

    itg_path path = itg_shader_path(name);
    itg_gpu_sources sources = {built_in("stages/vertex")->bytes, built_in("stages/fragment")->bytes,
                               itg_buffer_text(&text), path.text, itg_buffer_text(&defines)};
    itg_gpu_program program;
    bool compiled = itg_gpu_program_new(gpu, sources, &program, error);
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

    itg_error error;
    itg_path path = itg_shader_path(shader->file);
    itg_gpu_sources sources = {built_in(shader->vertex)->bytes, built_in(shader->preamble)->bytes,
                               built_in(shader->file)->bytes, path.text, itg_buffer_text(&defines)};
    if (!itg_gpu_program_new(residents->gpu, sources, program, &error))
        itg_log_add(itg_library_log(residents->library), ITG_PROBLEM, "%s", error.message);
    itg_array_free(&defines);
}

itg_gpu_program itg_resident_engine_program(itg_residents *residents, const itg_engine_shader *shader) {
    uint64_t key = itg_hash_pair(itg_name(shader->vertex), itg_name(shader->file));
    for (int i = 0; i < ITG_COUNT(shader->options); i++)
        key = shader->options[i] ? itg_hash_pair(key, itg_name(shader->options[i])) : key;

    resident *r = resident_at(&residents->shaders, key | 1);
    if (r->used_frame == 0)
        compile_engine_shader(residents, shader, &r->program);
    r->used_frame = residents->frame;
    return r->program;
}
