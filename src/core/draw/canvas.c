/* Frames, passes and the pen. */
#include "core/draw/state.h"

enum {
    MESH_KEEPING_FRAMES = 120,
    /* Below this many pixels, blending costs a software rasteriser less than another draw call does. */
    LEAST_UNBLENDED_PIXELS = 96 * 96,
};

const char *const itg_blend_names[] = {"alpha", "additive", "opaque", NULL};

itg_canvas *itg_canvas_new(itg_library *library) {
    itg_canvas *canvas = itg_new(itg_canvas);
    canvas->library = library;
    itg_canvas_make_checker(canvas);
    itg_canvas_begin_frame(canvas, 1, 1);
    return canvas;
}

void itg_canvas_free(itg_canvas *canvas) {
    if (!canvas)
        return;

    itg_canvas_drop_meshes(canvas, INT64_MAX);
    itg_map_free(&canvas->meshes);
    itg_canvas_free_textures(canvas);
    itg_canvas_free_surfaces(canvas);
    itg_solid_store_free(&canvas->solids);
    itg_glyph_atlas_free(&canvas->atlas);
    for (int i = 0; i < canvas->shader_names.capacity; i++)
        if (canvas->shader_names.entries[i].key)
            itg_free(canvas->shader_names.entries[i].pointer);
    itg_map_free(&canvas->shader_names);

    itg_array_free(&canvas->passes);
    itg_array_free(&canvas->vertices);
    itg_array_free(&canvas->indices);
    itg_array_free(&canvas->items);
    itg_array_free(&canvas->mesh_uses);
    itg_array_free(&canvas->ranks[0]);
    itg_array_free(&canvas->ranks[1]);
    itg_array_free(&canvas->sorted_indices);
    itg_array_free(&canvas->batches);
    itg_free(canvas);
}

void itg_canvas_begin_frame(itg_canvas *canvas, int width, int height) {
    canvas->frame++;
    canvas->size = itg_v2((float)width, (float)height);
    canvas->passes.count = canvas->vertices.count = canvas->indices.count = 0;
    canvas->items.count = canvas->mesh_uses.count = canvas->sealed_items = 0;
    canvas->order = 0;
    itg_canvas_reset_surfaces(canvas);
    itg_solid_store_clear(&canvas->solids);

    canvas->frame_sides =
        (itg_view_sides){{1, 0, -1, 0}, {0, 1, 0, -1}, .offset = {0, 0, canvas->size.x, canvas->size.y}};

    itg_canvas_drop_meshes(canvas, canvas->frame - MESH_KEEPING_FRAMES);
    itg_glyph_atlas_trim(&canvas->atlas);
    itg_canvas_begin_pass(canvas, (itg_pass){itg_flat_view(itg_v2(0, 0), ITG_DEFAULT_VIEW_HEIGHT, canvas->size)});
}

itg_vec2 itg_canvas_size(const itg_canvas *canvas) {
    return canvas->size;
}

static void find_world_sides(itg_canvas *canvas, const itg_view *view) {
    static const itg_vec2 inwards[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        /* A pixel to spare covers the rounding. */
        float reach = ((i % 2 ? view->viewport.height : view->viewport.width) / 2 + 1) / canvas->zoom;
        itg_vec3 normal = itg_rotate(view->rotation, itg_v3(inwards[i].x, inwards[i].y, view->fov > 0 ? -reach : 0));
        canvas->world_sides.x[i] = normal.x;
        canvas->world_sides.y[i] = normal.y;
        canvas->world_sides.z[i] = normal.z;
        canvas->world_sides.offset[i] = (view->fov > 0 ? 0 : reach) - itg_dot(normal, view->position);
    }
}

static void fill_background(itg_canvas *canvas, const itg_pass *pass) {
    int first = canvas->items.count;
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_draw_rect(canvas, pass->view.viewport, 0, pass->background);

    /* It is given in pixels, but lies beneath the pass's world. */
    if (canvas->items.count > first)
        itg_last(&canvas->items).key[1] = (uint64_t)(canvas->passes.count - 1) << ITG_PASS_SHIFT;
}

void itg_canvas_begin_pass(itg_canvas *canvas, itg_pass pass) {
    pass.screen_scale = pass.screen_scale > 0 ? pass.screen_scale : 1;
    pass.spatial = !itg_view_is_flat(&pass.view);
    pass.has_solids = false;
    itg_push(&canvas->passes, pass);
    canvas->group = (itg_group){0};
    canvas->zoom = (float)itg_view_zoom(&pass.view);
    canvas->view_back = itg_rotate(pass.view.rotation, itg_v3(0, 0, 1));
    canvas->facing_back = !pass.spatial && canvas->view_back.z < 0;
    find_world_sides(canvas, &pass.view);

    if (pass.background.a > 0)
        fill_background(canvas, &pass);
    itg_canvas_use(canvas, ITG_WORLD_SPACE);
}

const itg_view *itg_canvas_view(const itg_canvas *canvas) {
    return &itg_canvas_pass(canvas)->view;
}

bool itg_canvas_in_3d(const itg_canvas *canvas) {
    return canvas->pen.space == ITG_WORLD_SPACE && itg_canvas_pass(canvas)->spatial;
}

float itg_canvas_depth(const itg_canvas *canvas, itg_vec3 point) {
    return itg_canvas_in_3d(canvas) ? itg_dot(point, canvas->view_back) : point.z;
}

itg_vec2 itg_canvas_screen_size(const itg_canvas *canvas) {
    float scale = itg_canvas_pass(canvas)->screen_scale;
    return itg_v2(canvas->size.x / scale, canvas->size.y / scale);
}

double itg_canvas_time(const itg_canvas *canvas) {
    return itg_canvas_pass(canvas)->time;
}

itg_pen *itg_canvas_pen(itg_canvas *canvas) {
    return &canvas->pen;
}

void itg_canvas_use(itg_canvas *canvas, itg_space space) {
    canvas->pen = (itg_pen){.space = space, .transform = ITG_AFFINE_IDENTITY, .tint = ITG_WHITE};
}

static itg_affine pen_matrix(const itg_canvas *canvas) {
    if (canvas->pen.space != ITG_SCREEN_SPACE)
        return canvas->pen.transform;

    float scale = itg_canvas_pass(canvas)->screen_scale;
    return itg_affine_mul(&(itg_affine){{scale, 0, 0}, {0, scale, 0}, {0, 0, 1}}, &canvas->pen.transform);
}

void itg_canvas_clip(itg_canvas *canvas, itg_rect rect) {
    itg_pen *pen = &canvas->pen;
    itg_affine matrix = pen_matrix(canvas);
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < 4; i++) {
        itg_vec3 corner = {rect.x + (i & 1 ? rect.width : 0), rect.y + (i & 2 ? rect.height : 0), 0};
        corner = itg_affine_point(&matrix, corner);
        itg_vec2 pixel = itg_xy(corner);
        if (pen->space == ITG_WORLD_SPACE && !itg_view_project(itg_canvas_view(canvas), corner, &pixel))
            return;
        bounds = itg_aabb_include(bounds, itg_v3(pixel.x, pixel.y, 0));
    }

    itg_rect clip = itg_aabb_rect(bounds);
    pen->clip = pen->clipped ? itg_rect_overlap(pen->clip, clip) : clip;
    pen->clipped = true;
}

static const itg_view_sides *sides_of(const itg_canvas *canvas) {
    return canvas->pen.space == ITG_WORLD_SPACE ? &canvas->world_sides : &canvas->frame_sides;
}

bool itg_canvas_sees(const itg_canvas *canvas, itg_aabb box) {
    itg_affine m = pen_matrix(canvas);
    itg_vec3 size = itg_sub(box.max, box.min);
    return canvas->recording || itg_sides_admit(sides_of(canvas), itg_affine_point(&m, box.min), itg_scale(m.x, size.x),
                                                itg_scale(m.y, size.y), itg_scale(m.z, size.z));
}

/* Takes in where a ray meets z = 0, or the whole ray if it does not. */
static itg_aabb include_sight(itg_aabb area, itg_vec3 origin, itg_vec3 direction, float length) {
    float distance = -origin.z / direction.z;
    if (distance >= 0 && distance <= length)
        return itg_aabb_include(area, itg_add_scaled(origin, direction, distance));
    return itg_aabb_include(itg_aabb_include(area, origin), itg_add_scaled(origin, direction, length));
}

bool itg_canvas_seen_area(const itg_canvas *canvas, itg_aabb *area) {
    itg_affine matrix = pen_matrix(canvas), inverse;
    matrix.z = itg_normalize(itg_cross(matrix.x, matrix.y));
    if (!itg_affine_invert(&matrix, &inverse))
        return false;

    const itg_view *view = itg_canvas_view(canvas);
    bool in_world = canvas->pen.space == ITG_WORLD_SPACE;
    itg_rect frame = in_world ? view->viewport : (itg_rect){0, 0, canvas->size.x, canvas->size.y};
    *area = ITG_AABB_EMPTY;
    for (int i = 0; i < 4; i++) {
        itg_vec2 pixel = {frame.x + (i & 1 ? frame.width : 0), frame.y + (i & 2 ? frame.height : 0)};
        itg_sight ray =
            in_world ? itg_view_ray(view, pixel) : (itg_sight){{pixel.x, pixel.y, view->far_plane}, {0, 0, -1}};
        *area = include_sight(*area, itg_affine_point(&inverse, ray.origin), itg_affine_vector(&inverse, ray.direction),
                              2 * view->far_plane);
    }

    area->min.z = area->max.z = 0;
    return itg_vec3_finite(area->min) && itg_vec3_finite(area->max);
}

itg_path itg_shader_path(const char *name) {
    itg_path path;
    snprintf(path.text, sizeof path.text, "shaders/%s.glsl", name);
    return path;
}

static const char *lasting_shader_name(itg_canvas *canvas, const char *name) {
    if (!name || !*name)
        return NULL;

    itg_map_entry *entry = itg_map_put(&canvas->shader_names, itg_name(name));
    if (!entry->pointer)
        entry->pointer = itg_copy_text(name);
    return entry->pointer;
}

static itg_rect whole_pixels(itg_rect rect) {
    float x = roundf(rect.x), y = roundf(rect.y);
    return (itg_rect){x, y, roundf(rect.x + rect.width) - x, roundf(rect.y + rect.height) - y};
}

static itg_rect pen_clip(const itg_canvas *canvas) {
    const itg_pen *pen = &canvas->pen;
    const itg_pass *pass = itg_canvas_pass(canvas);
    if (pen->space == ITG_SCREEN_SPACE && pass->without_screen)
        return (itg_rect){0};

    itg_rect clip =
        pen->space == ITG_WORLD_SPACE ? pass->view.viewport : (itg_rect){0, 0, canvas->size.x, canvas->size.y};
    return pen->clipped ? itg_rect_overlap(whole_pixels(pen->clip), clip) : clip;
}

static float least_unblended_area(const itg_stroke *stroke) {
    if (stroke->material.blend != ITG_BLEND_ALPHA || stroke->material.shader)
        return INFINITY;

    float pixel = itg_canvas_pixel_size(stroke->canvas, stroke->matrix.origin);
    return stroke->canvas->recording ? 0 : LEAST_UNBLENDED_PIXELS * pixel * pixel;
}

itg_stroke itg_stroke_begin(itg_canvas *canvas, itg_texture *texture) {
    itg_material material = {texture, lasting_shader_name(canvas, canvas->pen.shader), canvas->pen.blend,
                             pen_clip(canvas), .depth = canvas->pen.depth};
    if (itg_canvas_pass(canvas)->lighting && canvas->pen.space == ITG_WORLD_SPACE)
        material.surface = itg_canvas_surface(canvas);

    itg_stroke stroke = {canvas, material, pen_matrix(canvas), sides_of(canvas)};
    stroke.least_unblended_area = least_unblended_area(&stroke);
    return stroke;
}

float itg_canvas_pixel_size(const itg_canvas *canvas, itg_vec3 position) {
    const itg_view *view = itg_canvas_view(canvas);
    if (canvas->pen.space != ITG_WORLD_SPACE)
        return 1;
    if (view->fov == 0)
        return 1 / canvas->zoom;
    return itg_dot(itg_sub(position, view->position), itg_rotate(view->rotation, itg_v3(0, 0, -1))) / canvas->zoom;
}
