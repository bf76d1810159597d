#include "device/render/uniforms.h"

/* A row of a matrix, in doubles so that a picture of any size lands on the right pixels. */
typedef struct {
    double of[4];
} row;

static const row constant_one = {{0, 0, 0, 1}};

static row combine(double s, row a, double t, row b) {
    row sum;
    for (int i = 0; i < 4; i++)
        sum.of[i] = s * a.of[i] + t * b.of[i];
    return sum;
}

/* How far along `axis` from `eye` the model puts a point. */
static row along(const itg_affine *model, itg_vec3 eye, itg_vec3 axis) {
    itg_vec3 origin = model->origin;
    double offset =
        ((double)origin.x - eye.x) * axis.x + ((double)origin.y - eye.y) * axis.y + ((double)origin.z - eye.z) * axis.z;
    return (row){{itg_dot(model->x, axis), itg_dot(model->y, axis), itg_dot(model->z, axis), offset}};
}

/* The frame's pixel is (x / w, y / w), and z / w runs from -1 to 1 through what is seen. */
typedef struct {
    row x, y, z, w;
} projection;

static projection through_view(const itg_affine *model, const itg_view *view) {
    row right = along(model, view->position, itg_rotate(view->rotation, itg_v3(1, 0, 0)));
    row up = along(model, view->position, itg_rotate(view->rotation, itg_v3(0, 1, 0)));
    row ahead = along(model, view->position, itg_rotate(view->rotation, itg_v3(0, 0, -1)));
    double zoom = itg_view_zoom(view), nearest = view->fov > 0 ? view->near_plane : -view->far_plane;
    double farthest = view->far_plane, range = farthest - nearest;

    projection p = {.w = view->fov > 0 ? ahead : constant_one};
    p.x = combine(view->viewport.x + view->viewport.width / 2.0, p.w, zoom, right);
    p.y = combine(view->viewport.y + view->viewport.height / 2.0, p.w, -zoom, up);
    p.z = view->fov > 0 ? combine((farthest + nearest) / range, ahead, -2 * farthest * nearest / range, constant_one)
                        : combine(2 / range, ahead, 0, constant_one);
    return p;
}

static void put(float uniform[4], row r) {
    for (int i = 0; i < 4; i++)
        uniform[i] = (float)r.of[i];
}

static void put_projection(float rows[4][4], projection p, itg_rect piece) {
    put(rows[0], combine(2.0 / piece.width, p.x, -1 - 2.0 * piece.x / piece.width, p.w));
    put(rows[1], combine(-2.0 / piece.height, p.y, 1 + 2.0 * piece.y / piece.height, p.w));
    put(rows[2], p.z);
    put(rows[3], p.w);
}

void itg_view_to_clip(const itg_view *view, itg_rect piece, float rows[4][4]) {
    put_projection(rows, through_view(&ITG_AFFINE_IDENTITY, view), piece);
}

itg_uniforms itg_batch_uniforms(const itg_draw_list *list, const itg_batch *batch, itg_rect piece) {
    const itg_pass *pass = &list->passes[batch->pass];
    itg_mesh_use use =
        batch->mesh_use >= 0 ? list->mesh_uses[batch->mesh_use] : (itg_mesh_use){NULL, ITG_AFFINE_IDENTITY, ITG_WHITE};
    row space[3];
    for (int i = 0; i < 3; i++)
        space[i] = along(&use.transform, itg_v3(0, 0, 0), itg_v3(i == 0, i == 1, i == 2));
    projection p = batch->space == ITG_WORLD_SPACE ? through_view(&use.transform, &pass->view)
                                                   : (projection){space[0], space[1], .w = constant_one};

    itg_uniforms uniforms = {0};
    float(*values)[4] = uniforms.values;
    put_projection(values + ITG_UNIFORM_TO_CLIP, p, piece);
    for (int i = 0; i < 3; i++)
        put(values[ITG_UNIFORM_TO_SPACE + i], space[i]);

    itg_color tint = itg_premultiplied(use.tint);
    itg_rect image = itg_texture_whole(batch->material.texture);
    put(values[ITG_UNIFORM_TINT], (row){{tint.r, tint.g, tint.b, tint.a}});
    put(values[ITG_UNIFORM_IMAGE], (row){{image.width, image.height, 1.0 / image.width, 1.0 / image.height}});
    put(values[ITG_UNIFORM_STATE], (row){{pass->time, batch->material.blend == ITG_BLEND_OPAQUE}});
    return uniforms;
}
