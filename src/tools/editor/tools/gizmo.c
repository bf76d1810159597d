#include "tools/editor/tools/gizmo.h"

#include "tools/editor/commands.h"
#include "tools/editor/transform.h"

enum { RING_SIDES = 48 };

/* No node has this id. */
static const uint64_t gizmo_owner = UINT64_MAX;

static itg_vec2 unit(itg_vec2 vector) {
    float length = itg_length2(vector);
    return length > 0 ? itg_scale2(vector, 1 / length) : itg_v2(1, 0);
}

/* One node turns about its own origin, unless that lies outside it. */
static void find_pivot(itg_gizmo *gizmo, const itg_editor *editor, const itg_piece *first, itg_aabb bounds) {
    gizmo->pivot = itg_mix(bounds.min, bounds.max, 0.5f);
    gizmo->axis = itg_v2(1, 0);
    if (editor->selection.count > 1 || editor->selection.items[0].kind != ITG_NODE_HANDLE)
        return;

    itg_vec3 origin = itg_add(first->matrix.origin, itg_viewport_lens(&editor->viewport, first).offset);
    bool inside =
        origin.x >= bounds.min.x && origin.x <= bounds.max.x && origin.y >= bounds.min.y && origin.y <= bounds.max.y;
    gizmo->axis = unit(itg_xy(first->matrix.x));
    if (inside && !first->mesh && gizmo->kind != ITG_CROSS_GIZMO)
        gizmo->pivot = origin;
}

itg_gizmo itg_gizmo_at_selection(const itg_editor *editor, itg_gizmo_kind kind) {
    itg_aabb bounds;
    const itg_piece *first;
    bool wanted = kind == ITG_CROSS_GIZMO ? itg_any_node_selected(editor) : kind != ITG_NO_GIZMO;
    if (!wanted || !itg_editor_selection_bounds(editor, &bounds, &first) || first->flags & ITG_LOCKED)
        return (itg_gizmo){0};

    itg_gizmo gizmo = {kind, .radius = 64 * editor->scale};
    find_pivot(&gizmo, editor, first, bounds);

    itg_lens lens = itg_viewport_lens(&editor->viewport, first);
    lens.offset = itg_v3(0, 0, 0);
    gizmo.centre = itg_lens_pixel(&lens, gizmo.pivot);
    itg_vec3 along = {gizmo.axis.x, gizmo.axis.y, 0}, across = {-along.y, along.x, 0};
    itg_vec3 directions[ITG_KNOB_COUNT] = {along, across, itg_add(along, across)};
    for (int knob = 0; knob < ITG_KNOB_COUNT; knob++) {
        itg_vec2 towards = itg_sub2(itg_lens_pixel(&lens, itg_add(gizmo.pivot, directions[knob])), gizmo.centre);
        gizmo.knobs[knob] = itg_add2(gizmo.centre, itg_scale2(unit(towards), gizmo.radius));
    }
    return gizmo;
}

static itg_vec2 on_ring(const itg_gizmo *gizmo, int side) {
    return itg_add2(gizmo->centre, itg_scale2(itg_direction(360.0 * side / RING_SIDES), gizmo->radius));
}

void itg_gizmo_offer(const itg_gizmo *gizmo, itg_editor *editor) {
    itg_handle handles[RING_SIDES];
    int count = gizmo->kind == ITG_RING_GIZMO   ? RING_SIDES
                : gizmo->kind == ITG_KNOB_GIZMO ? ITG_KNOB_COUNT
                                                : gizmo->kind == ITG_CROSS_GIZMO;
    for (int i = 0; i < count; i++) {
        handles[i] = (itg_handle){editor->selection.items[0], {gizmo->centre}, ITG_DOT, ITG_UNSEEN_HANDLE};
        if (gizmo->kind == ITG_KNOB_GIZMO)
            handles[i].points[0] = gizmo->knobs[i];
        if (gizmo->kind == ITG_RING_GIZMO)
            handles[i] =
                (itg_handle){handles[i].key, {on_ring(gizmo, i), on_ring(gizmo, i + 1)}, ITG_LINE, ITG_UNSEEN_HANDLE};
    }
    itg_handle_set_put(&editor->viewport.handles, gizmo_owner, FLT_MAX, handles, count);
}

itg_knob itg_gizmo_knob_at(const itg_gizmo *gizmo, itg_vec2 pixel, float reach) {
    for (int knob = 0; knob < ITG_BOTH_KNOB; knob++)
        if (itg_length2(itg_sub2(pixel, gizmo->knobs[knob])) <= 1.5f * reach)
            return (itg_knob)knob;
    return ITG_BOTH_KNOB;
}

static void draw_cross(itg_canvas *canvas, itg_vec2 centre, float arm, itg_color color) {
    centre = itg_v2(floorf(centre.x), floorf(centre.y));
    for (int rim = 1; rim >= 0; rim--) {
        float reach = arm + (float)rim, half = 1 + (float)rim;
        itg_color ink = rim ? (itg_color){0.04f, 0.05f, 0.07f, 0.8f} : color;
        itg_draw_rect(canvas, (itg_rect){centre.x - reach, centre.y - half, 2 * reach, 2 * half}, 0, ink);
        itg_draw_rect(canvas, (itg_rect){centre.x - half, centre.y - reach, 2 * half, 2 * reach}, 0, ink);
    }
}

void itg_gizmo_draw(const itg_gizmo *gizmo, const itg_editor *editor, itg_canvas *canvas) {
    if (gizmo->kind == ITG_NO_GIZMO)
        return;

    const itg_preferences *preferences = &editor->preferences;
    itg_vec2 mouse = editor->pointer.position;
    float reach = editor->gesture.reach, from_centre = itg_length2(itg_sub2(mouse, gizmo->centre));
    if (gizmo->kind == ITG_RING_GIZMO) {
        bool lit = fabsf(from_centre - gizmo->radius) <= reach || editor->gesture.state == ITG_DRAGGING;
        itg_draw_circle(canvas, itg_at_pixel(gizmo->centre), gizmo->radius, 4.5f * editor->scale,
                        (itg_color){0, 0, 0, 0.45f});
        itg_draw_circle(canvas, itg_at_pixel(gizmo->centre), gizmo->radius, 2.5f * editor->scale,
                        lit ? preferences->hover_color : preferences->handle_color);
    }

    for (int knob = 0; gizmo->kind == ITG_KNOB_GIZMO && knob < ITG_KNOB_COUNT; knob++) {
        static const itg_color colors[] = {{0.92f, 0.43f, 0.43f, 1}, {0.47f, 0.8f, 0.47f, 1}, {0.45f, 0.75f, 1, 1}};
        bool lit = itg_length2(itg_sub2(mouse, gizmo->knobs[knob])) <= reach;
        itg_color color = lit ? preferences->hover_color : colors[knob];
        itg_draw_line(canvas, itg_at_pixel(gizmo->centre), itg_at_pixel(gizmo->knobs[knob]), 2 * editor->scale, color);
        itg_draw_dot(canvas, gizmo->knobs[knob], 1.3f * editor->viewport.now.handle_size, color);
    }

    bool lit = gizmo->kind == ITG_CROSS_GIZMO && from_centre <= reach;
    draw_cross(canvas, gizmo->centre, floorf(6 * editor->scale),
               lit ? preferences->hover_color : preferences->selected_color);
}
