/* Lit passes: the surfaces of what is drawn in them, and the planes that it lies in. */
#include "core/draw/state.h"

/* In metres. Depths that round to the same multiple of this share a plane. */
#define FINEST_PLANE_SPACING 0.5f

itg_lighting *itg_canvas_light_pass(itg_canvas *canvas) {
    if (canvas->lit_passes == canvas->lightings.count)
        itg_push(&canvas->lightings, itg_new(itg_lighting));

    itg_lighting *lighting = canvas->lightings.items[canvas->lit_passes++];
    itg_lighting_clear(lighting);
    return itg_canvas_pass(canvas)->lighting = lighting;
}

void itg_canvas_reset_surfaces(itg_canvas *canvas) {
    canvas->lit_passes = canvas->surfaces.count = 0;
    itg_push(&canvas->surfaces, (itg_batch_surface){ITG_LIT});
    itg_push(&canvas->surfaces, (itg_batch_surface){ITG_UNLIT});
    itg_push(&canvas->surfaces, (itg_batch_surface){ITG_OVERLAID});
}

void itg_canvas_free_surfaces(itg_canvas *canvas) {
    itg_each (lighting, &canvas->lightings) {
        itg_lighting_free(*lighting);
        itg_free(*lighting);
    }
    itg_array_free(&canvas->lightings);
    itg_array_free(&canvas->surfaces);
}

int itg_canvas_surface(itg_canvas *canvas) {
    const itg_surface *given = canvas->pen.surface;
    if (!given)
        return canvas->pen.blend == ITG_BLEND_ADDITIVE ? ITG_UNLIT : ITG_LIT;

    itg_batch_surface surface = {given->response, given->emission, given->glow};
    if (given->response == ITG_LIT)
        surface.normal_map = itg_canvas_texture(canvas, given->normal_map);
    if (!surface.normal_map && surface.glow == 0 && itg_vec3_equal(surface.emission, itg_v3(0, 0, 0)))
        return (int)surface.response;

    const itg_batch_surface *last = &itg_last(&canvas->surfaces);
    if (last->response != surface.response || last->normal_map != surface.normal_map || last->glow != surface.glow ||
        !itg_vec3_equal(last->emission, surface.emission))
        itg_push(&canvas->surfaces, surface);
    return canvas->surfaces.count - 1;
}

/* False if that takes one plane too many. */
static bool take_in_depth(itg_lighting *lighting, float z, bool bumpy, float spacing) {
    itg_light_plane *planes = lighting->planes;
    float cell = rintf(z / spacing);
    int index = 0;
    while (index < lighting->plane_count && rintf(planes[index].low / spacing) < cell)
        index++;

    if (index == lighting->plane_count || rintf(planes[index].low / spacing) > cell) {
        if (lighting->plane_count == ITG_MAX_LIGHT_PLANES)
            return false;
        memmove(planes + index + 1, planes + index, (size_t)(lighting->plane_count++ - index) * sizeof *planes);
        planes[index] = (itg_light_plane){z, z};
    }

    itg_light_plane *plane = &planes[index];
    *plane = (itg_light_plane){itg_min(plane->low, z), itg_max(plane->high, z), plane->bumpy || bumpy};
    return true;
}

static bool find_planes(const itg_canvas *canvas, int pass, float spacing) {
    itg_lighting *lighting = canvas->passes.items[pass].lighting;
    lighting->plane_count = 0;
    itg_each (item, &canvas->items) {
        const itg_batch *batch = &item->batch;
        const itg_batch_surface *surface = &canvas->surfaces.items[batch->material.surface];
        bool lit = batch->pass == pass && batch->space == ITG_WORLD_SPACE && surface->response == ITG_LIT;
        if (lit && isfinite(batch->z) &&
            !take_in_depth(lighting, batch->z, surface->normal_map || batch->solid, spacing))
            return false;
    }
    return true;
}

void itg_canvas_find_planes(itg_canvas *canvas) {
    for (int pass = 0; pass < canvas->passes.count; pass++) {
        float spacing = FINEST_PLANE_SPACING;
        while (canvas->passes.items[pass].lighting && !canvas->passes.items[pass].spatial &&
               !find_planes(canvas, pass, spacing))
            spacing *= 2;
    }
}
