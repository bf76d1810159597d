#include "device/render/passes.h"

/* Light shafts lie behind whatever is nearer than this, so that the ground and the actors stand out against them. */
#define SHAFTS_Z (-0.5f)

void itg_passes_free(itg_passes *passes) {
    itg_gpu *gpu = passes->effects.gpu;
    itg_each (film, &passes->films)
        itg_film_free(film, gpu);
    itg_array_free(&passes->films);
    itg_light_maps_free(&passes->light_maps, gpu);
    itg_gpu_mesh_free(gpu, &passes->stream);
    itg_effects_free(&passes->effects);
}

/* Where batches are going. */
typedef struct {
    itg_passes *passes;
    const itg_draw_list *list;
    const itg_gpu_target *target;
    itg_rect piece; /* of the frame, which fills the target */
    bool linear;
} destination;

static itg_rect clip_in(const destination *to, itg_rect clip) {
    clip = itg_rect_overlap(clip, to->piece);
    float across = (float)to->target->width / to->piece.width, down = (float)to->target->height / to->piece.height;
    float x = roundf((clip.x - to->piece.x) * across), y = roundf((clip.y - to->piece.y) * down);
    return (itg_rect){x, y, roundf((clip.x + clip.width - to->piece.x) * across) - x,
                      roundf((clip.y + clip.height - to->piece.y) * down) - y};
}

static itg_gpu_binding binding_of(itg_residents *residents, const itg_texture *texture) {
    return (itg_gpu_binding){itg_resident_texture(residents, texture), texture ? texture->sampling : (itg_sampling){0}};
}

/* Returns the shader's variant. */
static unsigned light_batch(const destination *to, const itg_batch *batch, itg_uniforms *uniforms, itg_gpu_call *call) {
    const itg_batch_surface *surface = &to->list->surfaces[batch->material.surface];
    unsigned variant = ITG_SHADE_LINEAR;
    if (surface->glow > 0 || !itg_vec3_equal(surface->emission, itg_v3(0, 0, 0))) {
        memcpy(uniforms->values[ITG_UNIFORM_EMISSION], &surface->emission, sizeof surface->emission);
        uniforms->values[ITG_UNIFORM_EMISSION][3] = surface->glow;
        variant |= ITG_SHADE_EMISSIVE;
    }
    if (surface->response == ITG_LIT)
        variant |= itg_light_maps_apply(&to->passes->light_maps, batch, uniforms, &call->textures[1]);
    if (!surface->normal_map || !(variant & ITG_SHADE_MAPPED))
        return variant;

    call->textures[2] = binding_of(to->passes->effects.residents, surface->normal_map);
    return variant | ITG_SHADE_BUMPY;
}

static void draw_batch(const destination *to, const itg_batch *batch) {
    const itg_material *material = &batch->material;
    itg_rect clip = clip_in(to, material->clip);
    if (itg_rect_is_empty(clip))
        return;

    itg_effects *effects = &to->passes->effects;
    itg_residents *residents = effects->residents;
    itg_uniforms uniforms = itg_batch_uniforms(to->list, batch, to->piece);
    itg_gpu_call call = {
        .uniforms = (const float(*)[4])uniforms.values,
        .uniform_count = to->linear ? ITG_UNIFORM_COUNT : ITG_FULL_BRIGHT_UNIFORM_COUNT,
        .textures = {binding_of(residents, material->texture)},
        .blend = material->blend,
        .clip = clip,
        .mesh = batch->mesh_use < 0 ? to->passes->stream
                                    : itg_resident_mesh(residents, to->list->mesh_uses[batch->mesh_use].mesh),
        .first_index = batch->first_index,
        .index_count = batch->index_count,
    };
    call.program = itg_resident_program(residents, material, to->linear ? light_batch(to, batch, &uniforms, &call) : 0);

    itg_gpu_draw(effects->gpu, &call);
    effects->draw_calls++;
    effects->triangles += batch->index_count / 3;
}

/* The batches of one pass. */
typedef struct {
    const itg_pass *pass;
    const itg_batch *first, *end;
} span;

static bool is_on_film(const itg_draw_list *list, const itg_batch *batch) {
    return batch->space == ITG_WORLD_SPACE && list->surfaces[batch->material.surface].response != ITG_OVERLAID;
}

static void expose(const destination *to, span s) {
    const itg_batch *batch = s.first;
    for (; batch < s.end && batch->z < SHAFTS_Z; batch++)
        if (is_on_film(to->list, batch))
            draw_batch(to, batch);

    itg_light_maps_add_shafts(&to->passes->light_maps, &to->passes->effects, to->target, to->piece);
    for (; batch < s.end; batch++)
        if (is_on_film(to->list, batch))
            draw_batch(to, batch);
}

/* False if the device has no room for the film. */
static bool draw_lit_world(itg_passes *passes, const itg_passes_job *job, span s, itg_film *film) {
    itg_rect viewport = s.pass->view.viewport, piece = itg_rect_overlap(viewport, job->piece);
    if (piece.width < 1 || piece.height < 1)
        return true;

    float rows = itg_min(job->light_rows / job->frame_height, 1) * viewport.height * job->scale;
    itg_light_maps_draw(&passes->light_maps, &passes->effects, s.pass, itg_max(rows, 1));

    itg_color backdrop = s.pass->background.a > 0 ? s.pass->background : job->background;
    if (!itg_film_begin(film, passes->effects.gpu, (int)ceilf(piece.width * job->scale),
                        (int)ceilf(piece.height * job->scale), job->scale < 1 ? 1 : job->target->samples,
                        backdrop.a < 1 ? (itg_color){0} : backdrop)) {
        itg_gpu_resume(passes->effects.gpu, job->target);
        return false;
    }

    expose(&(destination){passes, job->list, &film->scene, piece, true}, s);
    itg_rect pixels = {piece.x - job->piece.x, piece.y - job->piece.y, piece.width, piece.height};
    itg_film_develop(film, &passes->effects, &s.pass->lighting->atmosphere, job->target, pixels);
    return true;
}

static span span_of(const itg_draw_list *list, int pass, const itg_batch *first) {
    span s = {&list->passes[pass], first, first};
    while (s.end < list->batches + list->batch_count && s.end->pass == pass)
        s.end++;
    return s;
}

void itg_passes_draw(itg_passes *passes, const itg_passes_job *job) {
    const itg_draw_list *list = job->list;
    destination frame = {passes, list, job->target, job->piece};
    itg_gpu_begin(passes->effects.gpu, job->target, itg_premultiplied(job->background));

    span s = {.end = list->batches};
    for (int pass = 0, films = 0; pass < list->pass_count; pass++) {
        s = span_of(list, pass, s.end);
        if (s.pass->background.a > 0 && s.first < s.end && s.first->space == ITG_PIXEL_SPACE)
            draw_batch(&frame, s.first++);

        if (s.pass->lighting && films == passes->films.count)
            itg_push(&passes->films, (itg_film){0});
        bool developed = s.pass->lighting && draw_lit_world(passes, job, s, &passes->films.items[films++]);
        for (const itg_batch *batch = s.first; batch < s.end; batch++)
            if (!developed || !is_on_film(list, batch))
                draw_batch(&frame, batch);
    }
}
