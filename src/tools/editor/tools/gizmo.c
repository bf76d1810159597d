#include "tools/editor/tools/gizmo.h"

#include "tools/editor/commands.h"
#include "tools/editor/transform.h"

/* No node has this id. */
static const uint64_t gizmo_owner = UINT64_MAX;

/* The screen, whose y is down, is as if seen from behind. */
itg_view itg_lens_view(const itg_lens *lens) {
    if (lens->screen_scale == 0)
        return *lens->view;

    itg_vec2 frame = {lens->view->viewport.width, lens->view->viewport.height};
    itg_view view = itg_flat_view(itg_scale2(frame, 0.5f / lens->screen_scale), frame.y / lens->screen_scale, frame);
    view.rotation = (itg_quat){1, 0, 0, 0};
    return view;
}

/* One node turns about its own origin, unless that lies outside it. */
static void fit_to_node(itg_gizmo_rig *rig, const itg_editor *editor, const itg_piece *piece, itg_aabb bounds) {
    itg_vec3 origin = itg_add(piece->matrix.origin, itg_viewport_lens(&editor->viewport, piece).offset);
    bool inside = itg_aabb_overlap(itg_aabb_grow(bounds, 0.001f), (itg_aabb){origin, origin});
    if (inside && !piece->mesh && !(rig->flat && rig->mode == ITG_GIZMO_TRANSLATE))
        rig->pivot = origin;
}

static itg_quat axes_of(const itg_piece *piece, bool flat) {
    const itg_affine *matrix = &piece->matrix;
    return flat ? itg_quat_from_axis(itg_v3(0, 0, 1), itg_degrees(itg_atan2(matrix->x.y, matrix->x.x)))
                : itg_affine_decompose(matrix).rotation;
}

itg_gizmo_rig itg_selection_rig(const itg_editor *editor, itg_gizmo_mode mode) {
    itg_gizmo_rig rig = {
        .mode = mode, .axes = ITG_QUAT_IDENTITY, .per_axis = true, .flat = !itg_editor_in_3d(editor), .mirrors = true};
    itg_aabb bounds;
    const itg_piece *first;
    if (!itg_editor_selection_bounds(editor, &bounds, &first) || first->flags & ITG_LOCKED)
        return rig;

    itg_lens lens = itg_viewport_lens(&editor->viewport, first);
    rig.view = itg_lens_view(&lens);
    rig.flat |= first->flags & ITG_ON_SCREEN || !itg_any_node_selected(editor);
    rig.size = (rig.flat ? 64.0f : 84.0f) * editor->scale;
    rig.pivot = itg_mix(bounds.min, bounds.max, 0.5f);

    bool one_node = editor->selection.count == 1 && editor->selection.items[0].kind == ITG_NODE_HANDLE;
    if (one_node)
        fit_to_node(&rig, editor, first, bounds);
    if (editor->preferences.local_axes || (one_node && mode == ITG_GIZMO_SCALE))
        rig.axes = axes_of(first, rig.flat);
    return rig;
}

void itg_offer_gizmo(itg_editor *editor, bool offered) {
    itg_handle handle = {.points = {editor->pointer.position}, .shape = ITG_DOT, .look = ITG_UNSEEN_HANDLE};
    if (offered)
        handle.key = editor->selection.items[0];
    if (offered || itg_handle_set_group(&editor->viewport.handles, gizmo_owner))
        itg_handle_set_put(&editor->viewport.handles, gizmo_owner, FLT_MAX, &handle, offered);
}
