#include "sim/weather/shelter.h"

#include "integral/physics.h"
#include "sim/places/room.h"

#define SKY_DISTANCE 80.0f /* a roof farther up than this gives no shelter */
#define EAVES 0.12f        /* keeps the edge of a drop out of an interior, as well as its middle */

void itg_shelter_survey(itg_shelter *shelter, const itg_world *world, itg_vec3 shift) {
    shelter->world = world;
    shelter->interiors.count = 0;

    itg_components all = itg_all(world, &itg_room_type);
    for (int i = 0; i < all.count; i++) {
        const itg_room *room = (const itg_room *)all.items + i;
        if (!room->interior || !itg_active(world, all.nodes[i]))
            continue;

        itg_affine pose = itg_world_matrix(world, all.nodes[i]);
        pose.origin = itg_sub(pose.origin, shift);
        itg_interior interior = {
            .box = itg_aabb_grow(itg_room_box(room), EAVES),
            .facade = itg_active(world, itg_follow(world, room->exterior_look)) ? 1 - room->presence : 0,
        };
        if (itg_affine_invert(&pose, &interior.into_room))
            itg_push(&shelter->interiors, interior);
    }
}

const itg_interior *itg_interior_at(const itg_shelter *shelter, itg_vec3 point) {
    itg_each (interior, &shelter->interiors) {
        itg_vec3 local = itg_affine_point(&interior->into_room, point);
        if (itg_aabb_overlap(interior->box, (itg_aabb){local, local}))
            return interior;
    }
    return NULL;
}

static bool clip_to_slab(float low, float high, float speed, float *enter, float *leave) {
    if (speed == 0)
        return low <= 0 && high >= 0;

    *enter = itg_max(*enter, itg_min(low / speed, high / speed));
    *leave = itg_min(*leave, itg_max(low / speed, high / speed));
    return *enter <= *leave;
}

bool itg_clip_line(itg_aabb box, itg_vec3 origin, itg_vec3 direction, float *enter, float *leave) {
    itg_vec3 low = itg_sub(box.min, origin), high = itg_sub(box.max, origin);
    return clip_to_slab(low.x, high.x, direction.x, enter, leave) &&
           clip_to_slab(low.y, high.y, direction.y, enter, leave) &&
           clip_to_slab(low.z, high.z, direction.z, enter, leave);
}

itg_landing itg_find_landing(const itg_shelter *shelter, itg_vec3 point, itg_vec3 direction, float beyond) {
    itg_landing landing = {INFINITY};
    itg_each (interior, &shelter->interiors) {
        float enter = -SKY_DISTANCE, leave = beyond;
        if (itg_clip_line(interior->box, itg_affine_point(&interior->into_room, point),
                          itg_affine_vector(&interior->into_room, direction), &enter, &leave))
            landing.distance = itg_min(landing.distance, enter);
    }

    /* A roof that is flush with its room still takes the splashes. */
    float length = SKY_DISTANCE + itg_min(beyond, landing.distance + 2 * EAVES);
    itg_hit hit;
    if (itg_raycast(shelter->world, itg_add_scaled(point, direction, -SKY_DISTANCE), direction, length, ITG_ANY_SOLID,
                    &hit))
        landing = (itg_landing){hit.distance - SKY_DISTANCE, hit.normal};
    return landing;
}
