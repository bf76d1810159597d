#include "core/geometry/patch.h"

#include "core/geometry/convex.h"
#include "core/geometry/hull.h"

/* A face that is turned further away than this is seen too nearly edge-on to measure against. */
static const float least_alignment = 0.3f;

static void round_patch(const itg_shape *shape, itg_vec3 direction, itg_vec3 centre, itg_shape_patch *patch) {
    if (shape->distorted) {
        basis axes = basis_from(&shape->frame);
        vec own = vec_unit(basis_project(&axes, vec_from(direction)));
        centre = itg_add_scaled(centre, vec_rounded(basis_apply(&axes, own)), shape->radius);
    } else {
        patch->radius = shape->radius;
    }

    patch->count = shape->half_segment > 0 ? 2 : 1;
    patch->corners[0] = itg_add_scaled(centre, shape->frame.y, -shape->half_segment);
    patch->corners[1] = itg_add_scaled(centre, shape->frame.y, shape->half_segment);
}

static void box_patch(const itg_shape *box, itg_vec3 direction, itg_vec3 centre, itg_shape_patch *patch) {
    const itg_affine *m = &box->frame;
    itg_vec3 normals[3] = {itg_cross(m->y, m->z), itg_cross(m->z, m->x), itg_cross(m->x, m->y)};
    float alignments[3];
    for (int k = 0; k < 3; k++) {
        if (box->distorted)
            normals[k] = itg_normalize(normals[k]);
        alignments[k] = fabsf(itg_dot(normals[k], direction));
    }
    int k = itg_largest_of_three(alignments[0], alignments[1], alignments[2]);

    itg_vec3 x = itg_scale(m->x, box->half.x), y = itg_scale(m->y, box->half.y), z = itg_scale(m->z, box->half.z);
    itg_vec3 arms[5] = {x, y, z, x, y};
    float side = copysignf(1, itg_dot(arms[k], direction));
    itg_vec3 middle = itg_add_scaled(centre, arms[k], side);
    itg_vec3 diagonal = itg_add(arms[k + 1], arms[k + 2]), other = itg_sub(arms[k + 2], arms[k + 1]);

    patch->count = 4;
    patch->name = itg_box_face_name(k, side);
    patch->alignment = alignments[k];
    patch->normal = normals[k];
    patch->corners[0] = itg_add(middle, diagonal);
    patch->corners[1] = itg_add(middle, other);
    patch->corners[2] = itg_sub(middle, diagonal);
    patch->corners[3] = itg_sub(middle, other);
}

static void triangle_patch(const itg_shape *triangle, itg_vec3 direction, itg_vec3 centre, itg_shape_patch *patch) {
    patch->count = 3;
    patch->normal = vec_rounded(itg_triangle_normal(triangle));
    patch->alignment = fabsf(itg_dot(patch->normal, direction));
    for (int i = 0; i < 3; i++)
        patch->corners[i] = itg_add(centre, triangle->corners[i]);
}

static bool face_has_vertex(const itg_hull *hull, const itg_hull_face *face, int vertex) {
    for (int i = 0; i < face->count; i++)
        if (hull->corners[face->first + i] == vertex)
            return true;
    return false;
}

/* Of the faces round the leading vertex, the one that best faces `direction`. Sets the patch's normal to its. */
static const itg_hull_face *leading_face(const itg_shape *shape, itg_vec3 direction, itg_shape_patch *patch) {
    const itg_hull *hull = shape->hull;
    basis axes = basis_from(&shape->frame), cofactors = basis_cofactors(&axes);
    double outward = copysign(1, basis_determinant(&axes));
    int leader = itg_hull_support(hull, basis_project(&axes, vec_from(direction)));

    const itg_hull_face *best = hull->faces;
    double best_alignment = -INFINITY;
    for (const itg_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        if (!face_has_vertex(hull, face, leader))
            continue;

        vec normal = vec_unit(basis_apply(&cofactors, vec_from(face->normal)));
        double alignment = outward * vec_dot(normal, vec_from(direction));
        if (alignment > best_alignment) {
            best = face;
            best_alignment = alignment;
            patch->normal = vec_rounded(normal);
            patch->alignment = (float)alignment;
        }
    }
    return best;
}

static void hull_patch(const itg_shape *shape, itg_vec3 direction, itg_vec3 centre, itg_shape_patch *patch) {
    const itg_hull *hull = shape->hull;
    if (hull->face_count == 0) {
        patch->count = hull->vertex_count;
        for (int i = 0; i < patch->count; i++)
            patch->corners[i] = itg_add(centre, itg_affine_vector(&shape->frame, hull->vertices[i]));
        return;
    }

    /* A face with too many corners makes do with an even spread of them. */
    const itg_hull_face *face = leading_face(shape, direction, patch);
    patch->count = itg_mini(face->count, ITG_PATCH_CORNERS);
    patch->name = (uint32_t)(face - hull->faces) * ITG_NAMES_PER_FACE;
    for (int i = 0; i < patch->count; i++) {
        int vertex = hull->corners[face->first + i * face->count / patch->count];
        patch->corners[i] = itg_add(centre, itg_affine_vector(&shape->frame, hull->vertices[vertex]));
    }
}

/* Keeps the leading corner and whichever of its two edges falls away more gently. */
static void narrow_to_edge(itg_shape_patch *patch, itg_vec3 direction) {
    const itg_vec3 *corners = patch->corners;
    int leader = 0;
    for (int i = 1; i < patch->count; i++)
        leader = itg_dot(itg_sub(corners[i], corners[leader]), direction) > 0 ? i : leader;

    int before = (leader + patch->count - 1) % patch->count, after = (leader + 1) % patch->count;
    float to_before = itg_dot(itg_normalize(itg_sub(corners[before], corners[leader])), direction);
    float to_after = itg_dot(itg_normalize(itg_sub(corners[after], corners[leader])), direction);
    int first = to_before > to_after ? before : leader;

    itg_vec3 start = corners[first], end = corners[(first + 1) % patch->count];
    patch->corners[0] = start;
    patch->corners[1] = end;
    patch->count = 2;
    patch->name += (uint32_t)first;
    patch->alignment = 0;
}

void itg_find_patch(const itg_shape *shape, itg_vec3 direction, itg_vec3 origin, itg_shape_patch *patch) {
    itg_vec3 centre = itg_sub(shape->frame.origin, origin);
    patch->name = 0;
    patch->radius = 0;
    patch->alignment = 0;

    if (shape->kind == ITG_SHAPE_BOX)
        box_patch(shape, direction, centre, patch);
    else if (shape->kind == ITG_SHAPE_TRIANGLE)
        triangle_patch(shape, direction, centre, patch);
    else if (shape->kind == ITG_SHAPE_HULL)
        hull_patch(shape, direction, centre, patch);
    else
        round_patch(shape, direction, centre, patch);

    if (patch->count > 2 && patch->alignment < least_alignment)
        narrow_to_edge(patch, direction);
}
