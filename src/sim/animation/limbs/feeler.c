#include "sim/animation/limbs/feeler.h"

#include "integral/body.h"
#include "sim/animation/limbs/turns.h"

enum { MOST_PASSED = 4 };

itg_feeler itg_feeler_of(const itg_world *world, itg_node node, bool plane) {
    for (itg_node above = node; above.slot; above = itg_parent(world, above))
        if (itg_get(world, above, &itg_mover_type) || itg_get(world, above, &itg_body_type))
            return (itg_feeler){world, above, plane};
    return (itg_feeler){world, node, plane};
}

static bool is_a_bystander(const itg_feeler *feeler, itg_node node) {
    const itg_mover *own = itg_get(feeler->world, feeler->carrier, &itg_mover_type);
    return itg_get(feeler->world, node, &itg_mover_type) &&
           !(own && itg_same_node(itg_follow(feeler->world, own->ground), node));
}

bool itg_feel(const itg_feeler *feeler, itg_vec3 origin, itg_vec3 direction, float length, itg_hit *hit) {
    itg_vec3 from = origin;
    if (feeler->plane)
        from.z = itg_world_position(feeler->world, feeler->carrier).z;

    float gone = 0;
    for (int passed = 0; passed < MOST_PASSED && gone < length; passed++) {
        if (!itg_raycast(feeler->world, itg_add_scaled(from, direction, gone), direction, length - gone,
                         (itg_filter){.ignore = feeler->carrier}, hit))
            return false;

        hit->distance += gone;
        gone = hit->distance + 1e-3f;
        if (is_a_bystander(feeler, hit->node))
            continue;
        if (feeler->plane) {
            hit->point.z = origin.z;
            hit->normal = itg_normalize(itg_flattened(hit->normal));
        }
        return true;
    }
    return false;
}

itg_hold itg_hold_kept(const itg_world *world, itg_hold hold) {
    itg_affine frame = itg_world_matrix(world, hold.surface);
    return (itg_hold){hold.surface, itg_point_into(&frame, hold.point), itg_vector_into(&frame, hold.normal),
                      itg_vector_into(&frame, hold.heading)};
}

itg_hold itg_hold_now(const itg_world *world, itg_hold kept) {
    itg_affine frame = itg_world_matrix(world, kept.surface);
    return (itg_hold){kept.surface, itg_affine_point(&frame, kept.point),
                      itg_normalize(itg_affine_vector(&frame, kept.normal)),
                      itg_normalize(itg_affine_vector(&frame, kept.heading))};
}

bool itg_hold_lasts(const itg_world *world, itg_hold kept) {
    return !kept.surface.slot || itg_active(world, kept.surface);
}
