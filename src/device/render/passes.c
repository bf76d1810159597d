#include "device/render/passes.h"

#include "device/render/shafts.h"

/* Light shafts lie behind whatever is nearer than this, so that the ground and the actors stand out against them. */
#define SHAFTS_Z (-0.5f)

void itg_passes_free(itg_passes *passes) {
    itg_gpu *gpu = passes->effects.gpu;
    itg_each (film, &passes->films)
        itg_film_free(film, gpu);
    itg_array_free(&passes->films);
    itg_light_maps_free(&passes->light_maps, gpu);
    itg_solids_free(&passes->solids, gpu);
    itg_shadow_maps_free(&passes->shadow_maps, gpu);
    itg_scene_light_free(&passes->scene_light, gpu);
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
    itg_solid_painter *painter; /* on film */
    const itg_film *occluder;   /* whose depths hide what is drawn over it; or NULL */
    itg_rect occluder_piece;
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
    if (surface->response == ITG_LIT && to->list->passes[batch->pass].spatial) {
        memcpy(call->textures + ITG_SCENE_UNIT, to->painter->textures, sizeof to->painter->textures);
        uniforms->values[ITG_UNIFORM_FOG][0] = batch->material.blend != ITG_BLEND_ADDITIVE;
        return variant | (to->painter->lighting & ~(unsigned)ITG_SHADE_PANORAMA);
    }
    if (surface->response == ITG_LIT)
        variant |= itg_light_maps_apply(&to->passes->light_maps, batch, uniforms, &call->textures[1]);
    if (!surface->normal_map || !(variant & ITG_SHADE_MAPPED))
        return variant;

    call->textures[2] = binding_of(to->passes->effects.residents, surface->normal_map);
    return variant | ITG_SHADE_BUMPY;
}

static unsigned occlude_batch(const destination *to, const itg_batch *batch, itg_uniforms *uniforms,
                              itg_gpu_call *call) {
    itg_depth_rule rule = batch->material.depth;
    bool tested = rule == ITG_DEPTH_TESTED || (rule == ITG_DEPTH_DEFAULT && to->list->passes[batch->pass].has_solids);
    if (!to->occluder || !tested || batch->space != ITG_WORLD_SPACE)
        return 0;

    itg_rect piece = to->occluder_piece;
    float below = to->piece.y + to->piece.height - piece.y - piece.height;
    itg_vec4 mapping = {1 / piece.width, 1 / piece.height, (to->piece.x - piece.x) / piece.width,
                        -below / piece.height};
    memcpy(uniforms->values[ITG_UNIFORM_DEPTHS], &mapping, sizeof mapping);
    call->textures[1] = (itg_gpu_binding){to->occluder->scene.depth, {ITG_FILTER_NEAREST, ITG_WRAP_CLAMP}};
    return ITG_SHADE_OCCLUDED;
}

/* In a flat view, a solid reads the light map of its plane as a sprite with a normal map does. */
static void draw_solid_batch(const destination *to, const itg_batch *batch, itg_rect clip) {
    itg_solid_painter painter = *to->painter;
    itg_solid_call solid = to->list->solids[batch->solid - 1];
    solid.instance_count = solid.instances ? solid.instance_count : batch->index_count;
    painter.clip = clip;
    if (to->linear && !to->list->passes[batch->pass].spatial && batch->material.surface == ITG_LIT)
        painter.lighting |=
            itg_light_maps_apply(&to->passes->light_maps, batch, &painter.uniforms, &painter.textures[0]);
    itg_paint_solid(&painter, &solid);
}

static void draw_batch(const destination *to, const itg_batch *batch) {
    const itg_material *material = &batch->material;
    itg_rect clip = clip_in(to, material->clip);
    if (batch->solid && to->painter && !itg_rect_is_empty(clip))
        draw_solid_batch(to, batch, clip);
    if (batch->solid || itg_rect_is_empty(clip))
        return;

    itg_effects *effects = &to->passes->effects;
    itg_residents *residents = effects->residents;
    itg_uniforms uniforms = itg_batch_uniforms(to->list, batch, to->piece);
    itg_gpu_call call = {
        .uniforms = (const float(*)[4])uniforms.values,
        .textures = {binding_of(residents, material->texture)},
        .blend = material->blend,
        .clip = clip,
        .mesh = batch->mesh_use < 0 ? to->passes->stream
                                    : itg_resident_mesh(residents, to->list->mesh_uses[batch->mesh_use].mesh),
        .first_index = batch->first_index,
        .index_count = batch->index_count,
        .raster.tests_depth = to->painter && to->list->passes[batch->pass].spatial,
    };
    unsigned variant =
        to->linear ? light_batch(to, batch, &uniforms, &call) : occlude_batch(to, batch, &uniforms, &call);
    call.uniform_count = variant ? ITG_UNIFORM_COUNT : ITG_FULL_BRIGHT_UNIFORM_COUNT;
    call.program = itg_resident_program(residents, material, variant);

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
    return batch->space == ITG_WORLD_SPACE && batch->material.depth != ITG_DEPTH_ON_TOP &&
           list->surfaces[batch->material.surface].response != ITG_OVERLAID;
}

static void expose(const destination *to, span s) {
    const itg_batch *batch = s.first;
    for (; batch < s.end && batch->z < SHAFTS_Z; batch++)
        if (is_on_film(to->list, batch))
            draw_batch(to, batch);

    if (to->linear && !s.pass->spatial)
        itg_light_maps_add_shafts(&to->passes->light_maps, &to->passes->effects, to->target, to->piece);
    for (; batch < s.end; batch++)
        if (is_on_film(to->list, batch))
            draw_batch(to, batch);
}

static bool shows_sky(const itg_pass *pass) {
    return pass->lighting && pass->view.fov > 0 && pass->lighting->atmosphere.sky.shown > 0.5f;
}

/* Works out the pass's light. Leaves another target being drawn to. */
static itg_solid_painter light_up(itg_passes *passes, const itg_passes_job *job, const itg_scene_job *scene) {
    const itg_pass *pass = scene->pass;
    itg_solid_painter painter = {&passes->solids, &passes->effects, job->list,
                                 .clip = {0, 0, scene->size.x, scene->size.y}};
    painter.lighting = pass->lighting ? ITG_SHADE_LINEAR : pass->headlight ? ITG_SHADE_HEADLIGHT : 0;
    itg_paint_from(&painter, &pass->view, scene->piece);

    if (pass->lighting && pass->spatial) {
        itg_scene_light_prepare(&passes->scene_light, &passes->shadow_maps, &painter, scene);
    } else if (pass->lighting) {
        float rows = itg_min(job->light_rows / job->frame_height, 1) * pass->view.viewport.height * job->scale;
        itg_light_maps_draw(&passes->light_maps, &passes->effects, pass, itg_max(rows, 1));
    }
    return painter;
}

/* False if the device has no room for the film. */
static bool draw_on_film(itg_passes *passes, const itg_passes_job *job, span s, itg_film *film, itg_rect piece) {
    const itg_pass *pass = s.pass;
    float scale = pass->lighting ? job->scale : 1;
    itg_vec2 size = {ceilf(piece.width * scale), ceilf(piece.height * scale)};
    itg_scene_job scene = {pass, piece, size, job->lean, job->scale < 1};
    itg_solid_painter painter = light_up(passes, job, &scene);

    itg_color backdrop = pass->background.a > 0 ? pass->background : job->background;
    backdrop.a = shows_sky(pass) ? 1 : backdrop.a;
    itg_gpu_target_def def = {(int)size.x, (int)size.y, scale < 1 ? 1 : job->target->samples,
                              pass->lighting ? ITG_GPU_HDR : ITG_GPU_COLOR, pass->has_solids || pass->spatial};
    if (!itg_film_begin(film, passes->effects.gpu, def, backdrop.a < 1 ? (itg_color){0} : backdrop)) {
        itg_gpu_resume(passes->effects.gpu, job->target);
        return false;
    }

    itg_paint_opaque_solids(&painter, pass);
    if (shows_sky(pass))
        itg_paint_sky(&painter, &pass->view, piece);
    expose(&(destination){passes, job->list, &film->scene, piece, pass->lighting != NULL, &painter}, s);
    if (pass->lighting && pass->spatial)
        itg_add_shafts(film, &painter, &passes->scene_light, &scene);

    itg_rect pixels = {piece.x - job->piece.x, piece.y - job->piece.y, piece.width, piece.height};
    itg_film_develop(film, &passes->effects, pass->lighting ? &pass->lighting->atmosphere : NULL, job->target, pixels);
    return true;
}

static span span_of(const itg_draw_list *list, int pass, const itg_batch *first) {
    span s = {&list->passes[pass], first, first};
    while (s.end < list->batches + list->batch_count && s.end->pass == pass)
        s.end++;
    return s;
}

/* The latest film so far with solids on it that were seen as this pass sees. */
static const itg_film *occluder_of(const itg_passes *passes, const itg_pass *pass, int films) {
    while (films-- > 0) {
        const itg_pass *shown = passes->films.items[films].pass;
        if (shown && shown->spatial && shown->has_solids && itg_same_rect(shown->view.viewport, pass->view.viewport) &&
            itg_vec3_equal(shown->view.position, pass->view.position))
            return &passes->films.items[films];
    }
    return NULL;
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

        itg_rect piece = itg_rect_overlap(s.pass->view.viewport, job->piece);
        bool developed = (s.pass->lighting || s.pass->has_solids) && piece.width >= 1 && piece.height >= 1;
        if (developed) {
            itg_set_count(&passes->films, itg_maxi(passes->films.count, films + 1));
            itg_film *film = &passes->films.items[films++];
            developed = draw_on_film(passes, job, s, film, piece);
            film->pass = developed ? s.pass : NULL;
        }

        frame.occluder = occluder_of(passes, s.pass, films);
        frame.occluder_piece = piece;
        for (const itg_batch *batch = s.first; batch < s.end; batch++)
            if (!developed || !is_on_film(list, batch))
                draw_batch(&frame, batch);
    }
}
