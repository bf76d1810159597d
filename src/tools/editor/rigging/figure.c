/* The puppet on the screen: drawing its bones and its mesh, and finding what the mouse is on. */
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/rigging/rig.h"

static const itg_color ink = {0.04f, 0.05f, 0.07f, 0.9f};

static itg_lens lens_of(const itg_editor *editor, const itg_puppet *puppet) {
    return itg_viewport_lens(&editor->viewport, itg_stage_piece(&editor->stage, puppet->root));
}

itg_vec2 itg_puppet_pixel(const itg_editor *editor, const itg_puppet *puppet, itg_vec3 point) {
    itg_lens lens = lens_of(editor, puppet);
    return itg_lens_pixel(&lens, point);
}

itg_vec3 itg_puppet_point(const itg_editor *editor, const itg_puppet *puppet, itg_vec2 pixel, itg_vec3 beside) {
    itg_lens lens = lens_of(editor, puppet);
    if (!itg_editor_in_3d(editor))
        return itg_lens_point(&lens, pixel, beside.z);

    itg_sight ray = itg_view_ray(lens.view, pixel);
    itg_vec3 ahead = itg_rotate(lens.view->rotation, itg_v3(0, 0, -1));
    return itg_add_scaled(ray.origin, ray.direction,
                          itg_dot(itg_sub(beside, ray.origin), ahead) / itg_dot(ray.direction, ahead));
}

static itg_vec2 joint_pixel(const itg_editor *editor, const itg_puppet *puppet, int joint) {
    return itg_puppet_pixel(editor, puppet, puppet->joints.items[joint].matrix.origin);
}

static bool ends_a_bone(const itg_puppet *puppet, int joint) {
    const itg_joint *own = &puppet->joints.items[joint];
    return own->is_bone && puppet->joints.items[own->parent].is_bone;
}

itg_bone_grip itg_bone_under_mouse(const itg_editor *editor, const itg_puppet *puppet) {
    itg_bone_grip on_joint = {0}, on_bone = {0};
    itg_vec2 mouse = editor->pointer.position;
    float to_joint = 9 * editor->scale, to_bone = 8 * editor->scale;
    for (int i = 1; !editor->pointer.away && i < puppet->joints.count; i++) {
        itg_vec2 at = joint_pixel(editor, puppet, i);
        bool selected = editor->owners.count && editor->owners.items[0] == puppet->joints.items[i].id;
        float distance = itg_length2(itg_sub2(at, mouse)) - (selected ? 2 * editor->scale : 0);
        if (puppet->joints.items[i].is_bone && distance < to_joint) {
            to_joint = distance - editor->scale;
            on_joint = (itg_bone_grip){ITG_JOINT_GRIP, i};
        }
        if (!ends_a_bone(puppet, i))
            continue;

        itg_vec2 from = joint_pixel(editor, puppet, puppet->joints.items[i].parent);
        itg_vec2 nearest = itg_add2(from, itg_scale2(itg_sub2(at, from), itg_share_along(from, at, mouse)));
        if (itg_length2(itg_sub2(nearest, mouse)) < to_bone) {
            to_bone = itg_length2(itg_sub2(nearest, mouse));
            on_bone = (itg_bone_grip){ITG_BONE_GRIP, puppet->joints.items[i].parent};
        }
    }
    return on_joint.kind ? on_joint : on_bone;
}

void itg_draw_bone(const itg_editor *editor, itg_canvas *canvas, itg_vec2 from, itg_vec2 to, itg_color color) {
    itg_vec2 run = itg_sub2(to, from);
    float length = itg_length2(run);
    if (length < 1 || length > 1e5f)
        return;

    float half = itg_min(length * 0.14f, 6 * editor->scale) / length;
    itg_vec2 waist = itg_add2(from, itg_scale2(run, 0.22f)), side = {-run.y * half, run.x * half};
    itg_vec3 corners[] = {itg_at_pixel(from), itg_at_pixel(itg_add2(waist, side)), itg_at_pixel(to),
                          itg_at_pixel(itg_sub2(waist, side))};
    itg_draw_quad(canvas, corners, itg_fade(color, 0.85f));
    itg_draw_path(canvas, corners, 4, true, editor->scale, itg_fade(ink, color.a));
}

void itg_draw_bones(itg_editor *editor, itg_canvas *canvas, itg_color color, itg_bone_grip lit) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    itg_color chosen = {1, 0.38f, 0.3f, 1};
    int selected = itg_selected_joint(editor);
    for (int i = 1; i < puppet->joints.count; i++) {
        int parent = puppet->joints.items[i].parent;
        bool hovered = lit.kind == ITG_BONE_GRIP && lit.joint == parent;
        if (ends_a_bone(puppet, i))
            itg_draw_bone(editor, canvas, joint_pixel(editor, puppet, parent), joint_pixel(editor, puppet, i),
                          hovered              ? ITG_WHITE
                          : parent == selected ? chosen
                                               : color);
    }
    for (int i = 1; i < puppet->joints.count; i++) {
        if (!puppet->joints.items[i].is_bone)
            continue;
        bool hovered = lit.kind == ITG_JOINT_GRIP && lit.joint == i;
        itg_vec3 at = itg_at_pixel(joint_pixel(editor, puppet, i));
        float radius = (hovered ? 5.5f : 4) * editor->scale;
        itg_draw_circle(canvas, at, radius + 1.5f * editor->scale, 0, itg_fade(ink, color.a));
        itg_draw_circle(canvas, at, radius, 0, hovered ? ITG_WHITE : i == selected ? chosen : color);
    }
}

const itg_brush_mesh *itg_puppet_mesh(itg_editor *editor, itg_vec2 **pixels) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    const itg_piece *piece = itg_stage_piece(&editor->stage, puppet->mesh);
    if (!piece || !piece->mesh)
        return NULL;
    if (!pixels)
        return piece->mesh;

    itg_lens lens = lens_of(editor, puppet);
    itg_affine space =
        itg_affine_mul(&puppet->anchor, &puppet->joints.items[itg_joint_with_id(puppet, piece->id)].rest_matrix);
    *pixels = itg_new_array(itg_vec2, piece->mesh->vertex_count);
    for (int i = 0; i < piece->mesh->vertex_count; i++)
        (*pixels)[i] = itg_lens_pixel(&lens, itg_affine_point(&space, piece->mesh->vertices[i].position));
    return piece->mesh;
}

void itg_draw_puppet_wires(itg_editor *editor, itg_canvas *canvas, float strength) {
    itg_vec2 *pixels;
    const itg_brush_mesh *mesh = itg_puppet_mesh(editor, &pixels);
    if (!mesh)
        return;

    for (int i = 0; i < 3 * mesh->face_count; i++) {
        uint32_t from = mesh->faces[i / 3][i % 3], to = mesh->faces[i / 3][(i + 1) % 3];
        if (from < to)
            itg_draw_line(canvas, itg_at_pixel(pixels[from]), itg_at_pixel(pixels[to]), editor->scale,
                          itg_fade(ITG_WHITE, 0.55f * strength));
    }
    for (int i = 0; i < mesh->edge_count; i++)
        itg_draw_line(canvas, itg_at_pixel(pixels[mesh->edges[i][0]]), itg_at_pixel(pixels[mesh->edges[i][1]]),
                      1.5f * editor->scale, itg_fade(ITG_WHITE, strength));
    itg_free(pixels);
}
