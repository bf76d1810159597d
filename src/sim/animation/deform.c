#include "sim/animation/deform.h"

#include "core/geometry/lanes.h"

#include <string.h>

itg_influences itg_influences_of(const itg_model_mesh *mesh, int vertex) {
    itg_influences found = {0};
    for (int i = 0; i < 4; i++) {
        uint16_t joint = mesh->joints[vertex][i];
        float weight = mesh->weights[vertex][i];
        int at = 0;
        while (at < found.count && found.joints[at] < joint)
            at++;

        if (at < found.count && found.joints[at] == joint) {
            found.weights[at] += weight;
        } else if (weight != 0) {
            for (int later = found.count++; later > at; later--) {
                found.joints[later] = found.joints[later - 1];
                found.weights[later] = found.weights[later - 1];
            }
            found.joints[at] = joint;
            found.weights[at] = weight;
        }
    }
    return found;
}

static itg_affine blend(const itg_affine *palette, itg_influences influences) {
    itg_affine sum = {0};
    for (int i = 0; i < influences.count; i++) {
        const itg_affine *bone = &palette[influences.joints[i]];
        float weight = influences.weights[i];
        sum = (itg_affine){itg_add_scaled(sum.x, bone->x, weight), itg_add_scaled(sum.y, bone->y, weight),
                           itg_add_scaled(sum.z, bone->z, weight), itg_add_scaled(sum.origin, bone->origin, weight)};
    }
    return sum;
}

static void add_target(itg_vec3 *vertices, const itg_vec3 *target, int count, float weight) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        for (size_t at = 0; at < 12; at += 4) {
            itg_lanes sum, change;
            memcpy(&sum, (float *)&vertices[i] + at, sizeof sum);
            memcpy(&change, (const float *)&target[i] + at, sizeof change);
            sum += change * weight;
            memcpy((float *)&vertices[i] + at, &sum, sizeof sum);
        }
    }
    for (; i < count; i++)
        vertices[i] = itg_add_scaled(vertices[i], target[i], weight);
}

void itg_morph_mesh(const itg_model_mesh *mesh, const float *morphs, itg_deformed out) {
    if (mesh->vertex_count == 0)
        return;

    size_t size = (size_t)mesh->vertex_count * sizeof(itg_vec3);
    bool with_normals = out.normals && mesh->normals;
    memcpy(out.positions, mesh->positions, size);
    if (with_normals)
        memcpy(out.normals, mesh->normals, size);

    for (int i = 0; morphs && i < mesh->target_count; i++) {
        const itg_morph_target *target = &mesh->targets[i];
        if (morphs[i] != 0)
            add_target(out.positions, target->positions, mesh->vertex_count, morphs[i]);
        if (morphs[i] != 0 && with_normals && target->normals)
            add_target(out.normals, target->normals, mesh->vertex_count, morphs[i]);
    }
}

itg_aabb itg_deform(const itg_model_mesh *mesh, const float *morphs, const itg_affine *palette, itg_deformed out) {
    itg_vec3 *normals = mesh->normals ? out.normals : NULL;
    itg_aabb bounds = ITG_AABB_EMPTY;
    itg_morph_mesh(mesh, morphs, out);
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (palette && mesh->joints) {
            itg_affine m = blend(palette, itg_influences_of(mesh, i));
            out.positions[i] = itg_affine_point(&m, out.positions[i]);
            if (normals)
                normals[i] = itg_affine_vector(&m, normals[i]);
        }
        if (normals)
            normals[i] = itg_normalize(normals[i]);
        bounds = itg_aabb_include(bounds, out.positions[i]);
    }
    return bounds;
}
