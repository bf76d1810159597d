#include "sim/content/posed.h"

#include "core/draw/canvas.h"
#include "sim/content/brush.h"

const itg_brush_mesh *itg_posed_brush(const itg_world *world, itg_node node, float alpha) {
    const itg_posing_service *posing = itg_service(world, ITG_POSING_SERVICE);
    const itg_brush_mesh *posed = posing ? posing->brush(world, node, alpha) : NULL;
    return posed ? posed : itg_brush_shape(itg_world_store(world), itg_get(world, node, &itg_brush_type));
}

float itg_drawn_alpha(const itg_world *world, const itg_canvas *canvas) {
    double ticks = itg_canvas_time(canvas) * itg_world_settings(world)->tick_rate;
    return itg_clamp((float)(ticks - (double)itg_world_tick(world) + 1), 0, 1);
}

itg_vec3 itg_surface_point(const itg_posed_surface *surface, itg_vec3 numbers) {
    float area = numbers.x * surface->areas[surface->triangle_count - 1];
    int low = 0;
    for (int high = surface->triangle_count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (surface->areas[middle] <= area)
            low = middle + 1;
        else
            high = middle;
    }

    const uint32_t *corners = surface->indices + 3 * (size_t)low;
    itg_vec3 along = itg_mix(surface->positions[corners[1]], surface->positions[corners[2]], numbers.y);
    return itg_mix(surface->positions[corners[0]], along, sqrtf(numbers.z));
}
