#include "device/render/effects.h"

itg_effects itg_effects_new(itg_gpu *gpu, itg_residents *residents) {
    static const itg_effect_vertex square[] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 0}}, {{1, 1}}, {{0, 1}}};
    itg_effects effects = {gpu, residents};
    itg_gpu_mesh_write_vectors(gpu, &effects.square, square, 2, ITG_COUNT(square));
    return effects;
}

void itg_effects_free(itg_effects *effects) {
    itg_gpu_mesh_free(effects->gpu, &effects->square);
}

static itg_gpu_program program_of(itg_effects *effects, const itg_effect *effect) {
    itg_engine_shader shader = {"light/vertex", "light/fragment", effect->name};
    memcpy((void *)shader.options, (const void *)effect->options, sizeof effect->options);
    return itg_resident_engine_program(effects->residents, &shader);
}

/* The mesh's `extent` fills the inset. */
static void draw(itg_effects *effects, const itg_effect *effect, itg_inset where, itg_rect extent, itg_gpu_call call) {
    itg_vec2 size = itg_gpu_drawing_size(effects->gpu);
    itg_rect pixels = where.pixels, area = where.area;
    itg_vec2 to_clip = {2 * pixels.width / size.x / extent.width, 2 * pixels.height / size.y / extent.height};
    itg_vec2 to_area = {area.width / extent.width, area.height / extent.height};

    itg_vec4 uniforms[2 + ITG_EFFECT_ARGUMENTS] = {
        {to_clip.x, to_clip.y, 2 * pixels.x / size.x - 1 - extent.x * to_clip.x,
         2 * pixels.y / size.y - 1 - extent.y * to_clip.y},
        {to_area.x, to_area.y, area.x - extent.x * to_area.x, area.y - extent.y * to_area.y},
    };
    memcpy(uniforms + 2, effect->arguments, sizeof effect->arguments);

    call.program = program_of(effects, effect);
    call.uniforms = (const float(*)[4])uniforms;
    call.uniform_count = ITG_COUNT(uniforms);
    memcpy(call.textures, effect->textures, sizeof effect->textures);
    call.blend = effect->blend;
    call.clip = (itg_rect){pixels.x, size.y - pixels.y - pixels.height, pixels.width, pixels.height};
    if (!call.program.name || !(pixels.width > 0 && pixels.height > 0))
        return;

    itg_gpu_draw(effects->gpu, &call);
    effects->draw_calls++;
    effects->triangles += call.index_count / 3;
}

void itg_effect_fill(itg_effects *effects, const itg_effect *effect, itg_inset where) {
    draw(effects, effect, where, (itg_rect){0, 0, 1, 1}, (itg_gpu_call){.mesh = effects->square, .index_count = 6});
}

void itg_effect_triangles(itg_effects *effects, const itg_effect *effect, itg_inset where, itg_gpu_mesh mesh,
                          int first_vertex, int vertex_count) {
    draw(effects, effect, where, where.area,
         (itg_gpu_call){.mesh = mesh, .first_index = first_vertex, .index_count = vertex_count});
}
