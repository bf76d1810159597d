/* Fitting the sun's shadow maps to a view. They move in coarse steps, so they are seldom drawn again and never
 * shimmer. */
#include "device/render/shadow_maps.h"

/* How many metres beyond the nearest solid each cascade of a perspective view ends. */
static const float ends[ITG_CASCADES] = {5, 18, 70};

/* A cascade moves by this many texels at a time. */
enum { STEP = 170 };

typedef struct {
    itg_vec3 centre;
    float radius;
} sphere;

static sphere sphere_around(itg_aabb box) {
    return (sphere){itg_mix(box.min, box.max, 0.5f), itg_length(itg_sub(box.max, box.min)) / 2};
}

/* Where an orthographic view's axis passes the middle height of a box, or else nearest to its middle. */
static itg_vec3 focus_of(const itg_view *view, itg_vec3 ahead, itg_aabb box) {
    itg_vec3 to_middle = itg_sub(sphere_around(box).centre, view->position);
    return itg_add_scaled(view->position, ahead,
                          fabsf(ahead.y) > 0.1f ? to_middle.y / ahead.y : itg_dot(to_middle, ahead));
}

static sphere slice_of(const itg_view *view, itg_aabb seen, int index) {
    itg_vec3 ahead = itg_rotate(view->rotation, itg_v3(0, 0, -1));
    float spread = itg_length2(itg_v2(view->viewport.width, view->viewport.height)) / 2 / (float)itg_view_zoom(view);
    if (view->fov == 0)
        return (sphere){focus_of(view, ahead, seen), spread * (float)(1 << index)};

    /* From high above, what is nearest is already far away, and the cascades grow to suit. */
    itg_vec3 nearest = itg_lower(itg_upper(view->position, seen.min), seen.max);
    float gap = itg_length(itg_sub(nearest, view->position));
    float start = gap > ends[0] ? exp2f(floorf(log2f(gap))) : 0;
    float far = start + ends[index] * itg_max(start / ends[1], 1), middle = itg_lerp(start, far, 0.6f);
    return (sphere){itg_add_scaled(view->position, ahead, middle),
                    itg_max(middle - start, 0.9f * itg_min(spread, 1) * far)};
}

/* The centre, 1 / the half width, and a texel. */
static itg_vec4 cascade_over(sphere s, itg_vec3 x, itg_vec3 y) {
    float least = itg_max(s.radius, 1e-4f) * (1.04f + (float)STEP / ITG_CASCADE_SIDE);
    float half = exp2f(ceilf(log2f(least) * 4) / 4), texel = 2 * half / ITG_CASCADE_SIDE, step = STEP * texel;
    return (itg_vec4){roundf(itg_dot(s.centre, x) / step) * step, roundf(itg_dot(s.centre, y) / step) * step, 1 / half,
                      texel};
}

/* The row that takes the casters to depths from 0 to 1, with room to move in. */
static itg_vec4 depth_row(itg_aabb bounds, itg_vec3 direction) {
    sphere all = sphere_around(bounds);
    float unit = exp2f(ceilf(log2f(itg_max(all.radius, 1e-4f))));
    float middle = roundf(itg_dot(all.centre, direction) / unit) * unit;
    return itg_v4(itg_scale(direction, 0.25f / unit), 0.5f - middle * 0.25f / unit);
}

itg_sun_maps itg_shadow_sun(itg_shadow_maps *maps, const itg_lamp *sun, const itg_view *view) {
    itg_vec3 x, y;
    itg_frame_about(sun->direction, &x, &y);
    itg_vec4 depth = depth_row(maps->bounds, sun->direction);
    itg_sun_maps result = {{itg_v4(x, 0), itg_v4(y, 0), depth}};

    maps->near.count = 0;
    itg_each (caster, &maps->casters)
        itg_push(&maps->near, *caster);
    maps->painter.both_sides = true;

    /* A cascade that would be larger than all the casters is fitted to them, and is the last that is needed. */
    sphere all = sphere_around(maps->bounds);
    itg_aabb seen = maps->seen.min.x <= maps->seen.max.x ? maps->seen : maps->bounds;
    bool covered = false;
    for (int i = 0; i < ITG_CASCADES; i++) {
        if (covered) {
            result.cascades[i] = (itg_vec4){1e9f, 1e9f, 1, 1};
            continue;
        }

        sphere slice = slice_of(view, seen, i);
        covered = all.radius <= slice.radius;
        itg_vec4 c = result.cascades[i] = cascade_over(covered ? all : slice, x, y);
        itg_vec4 rows[] = {itg_v4(itg_scale(x, c.z), -c.x * c.z),
                           itg_v4(itg_scale(y, c.z), -c.y * c.z),
                           {2 * depth.x, 2 * depth.y, 2 * depth.z, 2 * depth.w - 1},
                           {0, 0, 0, 1}};
        itg_shadow_map_update(maps, &maps->cascades[i], rows,
                              (itg_rect){(float)(i * ITG_CASCADE_SIDE), 0, ITG_CASCADE_SIDE, ITG_CASCADE_SIDE});
    }
    return result;
}
