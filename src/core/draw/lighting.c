#include "core/draw/lighting.h"

/* A directional light that leans less than this out of XY counts as level with the casters at its z. */
#define LEVEL_SLOPE 0.05f
/* A view that is not straight down Z sees planes out to the horizon, but they are lit for only this many metres. */
#define SLANTED_REACH 100.0f

void itg_lighting_clear(itg_lighting *lighting) {
    lighting->lamps.count = lighting->boxes.count = lighting->casters.count = 0;
    lighting->edges.count = lighting->faces.count = lighting->plane_count = 0;
    lighting->sky_image = NULL;
    lighting->blocks = NULL;
}

void itg_lighting_free(itg_lighting *lighting) {
    itg_array_free(&lighting->lamps);
    itg_array_free(&lighting->boxes);
    itg_array_free(&lighting->casters);
    itg_array_free(&lighting->edges);
    itg_array_free(&lighting->faces);
}

void itg_lighting_close_caster(itg_lighting *lighting, float z, float depth) {
    itg_caster last = lighting->casters.count > 0 ? itg_last(&lighting->casters) : (itg_caster){0};
    itg_caster caster = {.bounds = ITG_AABB_EMPTY, .z = z};
    caster.first_edge = last.first_edge + last.edge_count;
    caster.first_face = last.first_face + last.face_count;
    caster.edge_count = lighting->edges.count - caster.first_edge;
    caster.face_count = lighting->faces.count - caster.first_face;
    if (caster.face_count == 0)
        return;

    for (int i = caster.first_face; i < lighting->faces.count; i++) {
        const itg_vec2 *corners = lighting->faces.items[i].corners;
        for (int k = 0; k < 3; k++)
            caster.bounds = itg_aabb_include(caster.bounds, itg_v3(corners[k].x, corners[k].y, z));
    }
    caster.bounds.min.z -= depth / 2;
    caster.bounds.max.z += depth / 2;
    itg_push(&lighting->casters, caster);
}

int itg_light_plane_of(const itg_lighting *lighting, float z) {
    int index = 0;
    while (index < lighting->plane_count - 1 && z > lighting->planes[index].high)
        index++;
    return index;
}

itg_aabb itg_lit_area(const itg_view *view, float low_z, float high_z) {
    itg_aabb area = ITG_AABB_EMPTY;
    bool straight = view->fov == 0;
    for (int i = 0; i < 8; i++) {
        itg_rect frame = view->viewport;
        itg_sight ray =
            itg_view_ray(view, itg_v2(frame.x + (i & 1 ? frame.width : 0), frame.y + (i & 2 ? frame.height : 0)));
        float distance = ((i & 4 ? high_z : low_z) - ray.origin.z) / ray.direction.z, farthest = 2 * view->far_plane;
        area = itg_aabb_include(
            area, itg_add_scaled(ray.origin, ray.direction, distance >= 0 ? itg_min(distance, farthest) : farthest));
        straight = straight && fabsf(ray.direction.z) > 0.999f;
    }

    if (!straight) {
        itg_aabb reach = itg_aabb_around(view->position, SLANTED_REACH);
        area = low_z < high_z ? reach : (itg_aabb){itg_upper(area.min, reach.min), itg_lower(area.max, reach.max)};
    }
    area.min.z = low_z;
    area.max.z = high_z;
    return area;
}

static float linear_channel(float value) {
    if (value == 1)
        return 1;
    return value <= 0.04045f ? value / 12.92f : (float)itg_pow((value + 0.055) / 1.055, 2.4);
}

itg_vec3 itg_linear_color(itg_color color) {
    return itg_v3(linear_channel(color.r), linear_channel(color.g), linear_channel(color.b));
}

static float smooth_step(float low, float high, float value) {
    float t = itg_clamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The share of a lamp's colour that arrives at a point with nothing in the way. */
static float lamp_reach(const itg_lamp *lamp, itg_vec3 point) {
    if (lamp->directional)
        return 1;

    itg_vec3 away = itg_sub(point, lamp->position);
    float left = itg_max(1 - itg_length(away) / lamp->radius, 0);
    return left * left * smooth_step(lamp->cos_outer, lamp->cos_inner, itg_dot(itg_normalize(away), lamp->direction));
}

/* ---- Shadows ---- */

bool itg_lamp_shadows_outwards(const itg_lamp *lamp, float z) {
    return lamp->shadows && fabsf(z - lamp->position.z) <= lamp->radius &&
           (!lamp->directional || fabsf(lamp->direction.z) < LEVEL_SLOPE);
}

bool itg_project_caster(const itg_lamp *lamp, const itg_caster *caster, itg_light_plane plane,
                        itg_projection *projection) {
    if (caster->bounds.min.z <= plane.high && plane.low <= caster->bounds.max.z)
        return false;

    float gap = (plane.low + plane.high) / 2 - caster->z;
    if (lamp->directional) {
        float distance = gap / lamp->direction.z;
        *projection = (itg_projection){1, lamp->source * distance, itg_scale2(itg_xy(lamp->direction), distance)};
        return fabsf(lamp->direction.z) >= LEVEL_SLOPE && distance > 0 && fabsf(gap) <= lamp->radius;
    }

    float growth = gap / (caster->z - lamp->position.z);
    *projection = (itg_projection){1 + growth, lamp->source * growth, itg_scale2(itg_xy(lamp->position), -growth)};
    return !itg_caster_spans(caster, lamp->position.z) && growth > 0;
}

/* How much of the lamp, as seen from `point`, lies to the right of `corner`. */
static float share_beside(const itg_lamp *lamp, itg_vec2 point, itg_vec2 corner) {
    itg_vec2 towards = itg_towards_lamp(lamp, point), offset = itg_sub2(corner, point);
    float half_width = lamp->source * itg_max(itg_dot2(towards, offset), 0) / itg_length2(towards);
    return smooth_step(-1, 1, itg_cross2(towards, offset) / (half_width + 1e-6f));
}

static float outward_shadow(const itg_lighting *lighting, const itg_caster *caster, const itg_lamp *lamp,
                            itg_vec2 point) {
    float hidden = 0;
    for (int i = 0; i < caster->edge_count; i++) {
        itg_caster_edge edge = lighting->edges.items[caster->first_edge + i];
        bool beyond = itg_cross2(itg_sub2(edge.to, edge.from), itg_sub2(point, edge.from)) < 0;
        if (beyond && itg_edge_turns_away(lamp, edge))
            hidden += itg_max(share_beside(lamp, point, edge.from) - share_beside(lamp, point, edge.to), 0);
    }
    return hidden;
}

static bool face_holds(const itg_caster_face *face, itg_vec2 point) {
    int left = 0, right = 0;
    for (int i = 0; i < 3; i++) {
        itg_vec2 from = face->corners[i], to = face->corners[(i + 1) % 3];
        float side = itg_cross2(itg_sub2(to, from), itg_sub2(point, from));
        left += side > 0;
        right += side < 0;
    }
    return (left == 0) != (right == 0);
}

static bool in_projected_shadow(const itg_lighting *lighting, const itg_caster *caster, const itg_lamp *lamp,
                                itg_vec3 point) {
    itg_projection projection;
    if (!itg_project_caster(lamp, caster, (itg_light_plane){point.z, point.z}, &projection))
        return false;

    itg_vec2 crossing = itg_scale2(itg_sub2(itg_xy(point), projection.shift), 1 / projection.scale);
    for (int i = 0; i < caster->face_count; i++)
        if (face_holds(&lighting->faces.items[caster->first_face + i], crossing))
            return true;
    return false;
}

static float shadow_at(const itg_lighting *lighting, const itg_lamp *lamp, itg_vec3 point) {
    if (lighting->blocks)
        return lighting->blocks(lighting->context, lamp, point);

    bool outwards = itg_lamp_shadows_outwards(lamp, point.z);
    float hidden = 0;
    itg_each (caster, &lighting->casters) {
        if (outwards && itg_caster_spans(caster, lamp->position.z))
            hidden += outward_shadow(lighting, caster, lamp, itg_xy(point));
        else if (in_projected_shadow(lighting, caster, lamp, point))
            return 1;
    }
    return itg_min(hidden, 1);
}

/* ---- The sum ---- */

static itg_vec3 add_lamps(const itg_lighting *lighting, itg_vec3 light, itg_vec3 point, bool directional) {
    itg_each (lamp, &lighting->lamps) {
        float share = lamp->directional == directional ? lamp_reach(lamp, point) : 0;
        if (share > 0 && lamp->shadows)
            share *= 1 - shadow_at(lighting, lamp, point) * (1 - lamp->ambient);
        light = itg_add_scaled(light, lamp->color, share);
    }
    return light;
}

itg_vec3 itg_light_at(const itg_lighting *lighting, itg_vec3 point) {
    itg_vec3 light = add_lamps(lighting, lighting->atmosphere.ambient, point, true);
    itg_each (box, &lighting->boxes) {
        itg_vec3 nearest = itg_lower(itg_upper(point, box->box.min), box->box.max);
        float share = 1 - smooth_step(0, box->fade, itg_length(itg_sub(point, nearest)));
        light = itg_add_scaled(itg_scale(light, 1 - box->shade * share), box->color, share);
    }
    return add_lamps(lighting, light, point, false);
}
