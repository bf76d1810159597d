#include "device/render/residents.h"

#include "core/base/embedded.h"
#include "core/base/text.h"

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

static const itg_embedded *built_in(const char *path) {
    const itg_embedded *file = itg_embedded_find(itg_engine_files, path);
    assert(file);
    return file;
}

/* Leaves the shader as it was if the file does not compile. */
static bool compile(itg_gpu *gpu, resident *shader, const char *path, itg_bytes file, itg_error *error) {
    itg_buffer text = {0};
    itg_append(&text, file.data, file.size);
    itg_text_to_utf8(&text);
    itg_gpu_sources sources = {built_in("shaders/stages/vertex.glsl")->bytes,
                               built_in("shaders/stages/fragment.glsl")->bytes, itg_buffer_text(&text), path};

    itg_gpu_program program;
    bool compiled = itg_gpu_program_new(gpu, sources, &program, error);
    if (compiled) {
        itg_gpu_program_free(gpu, &shader->program);
        shader->program = program;
    }
    itg_array_free(&text);
    return compiled;
}

/* So that there is always a last good version, even if a game's own replacement is broken from the start. */
static bool compile_built_in(itg_residents *residents, const char *name, itg_error *error) {
    itg_path path = itg_shader_path(name);
    const itg_embedded *file = built_in(path.text);
    resident *shader = resident_at(&residents->shaders, itg_name(name));
    shader->version = itg_name(file->bytes);
    return compile(residents->gpu, shader, path.text, (itg_bytes){file->bytes, itg_embedded_size(file)}, error);
}

bool itg_residents_start(itg_residents *residents, itg_gpu *gpu, itg_library *library, itg_error *error) {
    *residents = (itg_residents){.gpu = gpu, .library = library, .frame = 1};
    residents->white = itg_gpu_texture_new(gpu, &(itg_image){1, 1, (uint8_t[]){255, 255, 255, 255}}, false);
    return compile_built_in(residents, TEXTURED_SHADER, error) && compile_built_in(residents, PLAIN_SHADER, error);
}

static void reload(itg_residents *residents, resident *shader, const char *name) {
    itg_path path = itg_shader_path(name);
    itg_error error;
    itg_blob version = itg_library_latest(residents->library, path.text, &error);
    if (version == shader->version)
        return;

    shader->version = version;
    itg_bytes file = itg_store_get(itg_library_store(residents->library), version);
    if (version == ITG_MISSING || !compile(residents->gpu, shader, path.text, file, &error))
        itg_log_add(itg_library_log(residents->library), ITG_PROBLEM, "%s", error.message);
}

static itg_gpu_program program_named(itg_residents *residents, const char *name) {
    resident *shader = resident_at(&residents->shaders, itg_name(name));
    if (shader->used_frame != residents->frame)
        reload(residents, shader, name);
    shader->used_frame = residents->frame;
    return shader->program;
}

itg_gpu_program itg_resident_program(itg_residents *residents, const itg_material *material) {
    itg_gpu_program own = material->shader ? program_named(residents, material->shader) : (itg_gpu_program){0};
    return own.name ? own : program_named(residents, material->texture ? TEXTURED_SHADER : PLAIN_SHADER);
}
