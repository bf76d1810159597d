/* What solids are made of: slabs, instances and vertices. */
#include "core/draw/solids.h"

/* A slab's revision is the frame of its last edit in the upper bits, and a count of that frame's edits below. */
enum { FRAME_SHIFT = 28 };

itg_slab *itg_slab_new(uint64_t serial) {
    itg_slab *slab = itg_new(itg_slab);
    *slab = (itg_slab){.serial = serial ? serial : 1, .holders = 1};
    return slab;
}

void itg_slab_release(itg_slab *slab) {
    if (!slab || --slab->holders > 0)
        return;
    itg_array_free(&slab->bytes);
    itg_free(slab);
}

void *itg_slab_edit(itg_slab *slab, int offset, int size, uint64_t frame) {
    if (slab->revision >> FRAME_SHIFT != frame) {
        slab->since = slab->revision;
        slab->revision = frame << FRAME_SHIFT;
        slab->changed_from = slab->changed_to = offset;
    }
    slab->revision++;
    slab->changed_from = itg_mini(slab->changed_from, offset);
    slab->changed_to = itg_maxi(slab->changed_to, offset + size);

    itg_set_count(&slab->bytes, itg_maxi(slab->bytes.count, offset + size));
    return slab->bytes.items + offset;
}

/* The cofactors are the inverse transpose but for a factor, and are still there when the matrix flattens space. */
itg_solid_instance itg_solid_instance_at(const itg_affine *matrix, itg_vec3 color, float alpha) {
    itg_vec3 x = matrix->x, y = matrix->y, z = matrix->z, origin = matrix->origin;
    itg_solid_instance instance = {
        {{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}},
        {itg_cross(y, z), itg_cross(z, x), itg_cross(x, y)},
        color,
        alpha,
    };

    itg_vec3 *normals = instance.normals;
    itg_vec3 most = itg_upper(itg_abs(normals[0]), itg_upper(itg_abs(normals[1]), itg_abs(normals[2])));
    float size = itg_max(itg_max(most.x, most.y), itg_max(most.z, 1e-30f));
    for (int i = 0; i < 3; i++)
        normals[i] = itg_scale(normals[i], (itg_affine_mirrors(matrix) ? -1 : 1) / size);
    return instance;
}

static uint16_t share_of(float value) {
    return (uint16_t)(itg_clamp(value, 0, 1) * UINT16_MAX + 0.5f);
}

/* sRGB's power of 2.4 from one square root, as in the shaders. */
static float linear_byte(uint8_t byte) {
    float value = (float)byte / 255, t = (value + 0.055f) / 1.055f;
    return value < 0.04045f ? value / 12.92f : t * t * (0.07505f + 1.06792f * sqrtf(t) - 0.14297f * t);
}

static float row_times(const float row[4], itg_vec3 point) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

void itg_solid_vertices(const itg_model_mesh *mesh, int first, int count, const itg_solid_instance *instance,
                        itg_solid_vertex *out) {
    itg_affine turn = {instance->normals[0], instance->normals[1], instance->normals[2]};
    for (int i = first; i < first + count; i++, out++) {
        itg_vec3 point = mesh->positions[i], color = instance->color;
        float alpha = instance->alpha;
        if (mesh->colors) {
            const uint8_t *own = mesh->colors[i];
            color = itg_mul(color, itg_v3(linear_byte(own[0]), linear_byte(own[1]), linear_byte(own[2])));
            alpha *= (float)own[3] / 255;
        }

        *out = (itg_solid_vertex){
            {row_times(instance->rows[0], point), row_times(instance->rows[1], point),
             row_times(instance->rows[2], point)},
            itg_normalize(itg_affine_vector(&turn, mesh->normals[i])),
            .color = {share_of(color.x), share_of(color.y), share_of(color.z), share_of(alpha)},
        };
        for (int set = 0; set < ITG_UV_SETS; set++)
            out->uvs[set] = mesh->uvs[set] ? mesh->uvs[set][i] : itg_v2(0, 0);
    }
}
