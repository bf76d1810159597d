/* The tool that places a tiled texture, by handles on the outline of one copy of it. */
#include "sim/content/brush.h"
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/selecting.h"

typedef enum { SLIDE, SIZE, WIDTH, HEIGHT, TURN, HANDLE_COUNT } handle;

/* Where each is, in copies of the texture from the corner of the one that is outlined. */
static const itg_vec2 handle_places[HANDLE_COUNT] = {{0, 0}, {1, 1}, {1, 0.5f}, {0.5f, 1}, {1.4f, 0}};

/* Points are in the space that the texture is anchored in. */
typedef struct {
    itg_vec2 corner, size;
    float angle;
} placement;

typedef struct {
    bool down;
    itg_id id; /* the brush whose texture is being dragged, or 0 */
    handle held;
    placement start, now;
    itg_vec2 pressed_at;
} placing;

static const itg_editor_part part = {sizeof(placing)};

static itg_brush brush_of(const itg_editor *editor, const itg_piece *piece) {
    itg_brush brush;
    itg_document_component(editor->document, piece->id, &itg_brush_type, &brush);
    return brush;
}

static itg_affine anchor_of(const itg_brush *brush, const itg_piece *piece) {
    return brush->texture_anchor == ITG_ANCHOR_WORLD ? piece->matrix : ITG_AFFINE_IDENTITY;
}

void itg_reshape_pin_uvs(const itg_editor *editor, itg_reshaping *shape) {
    if (shape->draft.has_uvs)
        return;

    const itg_piece *piece = itg_stage_piece(&editor->stage, shape->id);
    itg_brush brush = brush_of(editor, piece);
    itg_affine mapping = itg_brush_mapping(&brush, anchor_of(&brush, piece), piece->flags & ITG_ON_SCREEN);

    /* Whole copies make no difference to the picture, and would put the UVs far from the image. */
    itg_aabb reach = itg_aabb_transform(&mapping, piece->mesh->bounds);
    itg_each (each, &shape->draft.vertices) {
        itg_vec3 uv = itg_affine_point(&mapping, each->vertex.position);
        each->vertex.uv = itg_v2(itg_tidy(uv.x - floorf(reach.min.x)), itg_tidy(uv.y - floorf(reach.min.y)));
    }
    shape->draft.has_uvs = true;
}

static itg_vec2 rotated(itg_vec2 vector, float degrees) {
    itg_vec2 turn = itg_direction(degrees);
    return itg_v2(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x);
}

static itg_vec2 point_in(placement copy, itg_vec2 place) {
    return itg_add2(copy.corner, rotated(itg_v2(place.x * copy.size.x, place.y * copy.size.y), copy.angle));
}

static itg_vec2 pixel_of(const itg_editor *editor, const itg_piece *piece, itg_vec2 point) {
    itg_vec3 at = {point.x, point.y, piece->matrix.origin.z};
    if (brush_of(editor, piece).texture_anchor == ITG_ANCHOR_NODE)
        return itg_piece_pixel(editor, piece, itg_v3(point.x, point.y, 0));
    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    return itg_lens_pixel(&lens, at);
}

static itg_vec2 point_at(const itg_editor *editor, const itg_piece *piece, itg_vec2 pixel) {
    itg_brush brush = brush_of(editor, piece);
    itg_affine anchor = anchor_of(&brush, piece);
    return itg_xy(itg_affine_point(&anchor, itg_piece_point(editor, piece, pixel)));
}

/* The copy in the middle of the view, or as near to that as the brush comes. */
static placement copy_to_show(const itg_editor *editor, const itg_piece *piece) {
    itg_brush brush = brush_of(editor, piece);
    itg_affine anchor = anchor_of(&brush, piece);
    itg_rect room = editor->room;
    itg_vec3 middle = itg_piece_point(editor, piece, itg_v2(room.x + room.width / 2, room.y + room.height / 2));
    itg_aabb bounds = piece->mesh->bounds;
    middle =
        itg_mix(itg_upper(bounds.min, itg_lower(middle, bounds.max)), itg_mix(bounds.min, bounds.max, 0.5f), 1e-3f);

    placement copy = {brush.texture_offset, brush.texture_scale, brush.texture_angle};
    itg_vec2 arm = rotated(itg_sub2(itg_xy(itg_affine_point(&anchor, middle)), copy.corner), -copy.angle);
    copy.corner = point_in(copy, itg_v2(floorf(arm.x / copy.size.x), floorf(arm.y / copy.size.y)));
    return copy;
}

static bool is_tiled(const itg_editor *editor, const itg_piece *piece) {
    return piece && piece->mesh && !piece->mesh->has_uvs && brush_of(editor, piece).texture;
}

/* HANDLE_COUNT for none. */
static handle hovered_handle(const itg_editor *editor, const itg_piece *piece, placement copy) {
    handle found = 0;
    while (found < HANDLE_COUNT && itg_length2(itg_sub2(pixel_of(editor, piece, point_in(copy, handle_places[found])),
                                                        editor->pointer.position)) > editor->gesture.reach)
        found++;
    return found;
}

static void press(itg_editor *editor, placing *state) {
    const itg_piece *piece = itg_selected_brush(editor);
    handle held = is_tiled(editor, piece) ? hovered_handle(editor, piece, copy_to_show(editor, piece)) : HANDLE_COUNT;
    if (held == HANDLE_COUNT)
        piece = itg_brush_at(editor, editor->pointer.position);
    if (!piece)
        return;

    itg_id id = piece->id;
    bool tiled = is_tiled(editor, piece), selected = piece == itg_selected_brush(editor);
    if (tiled) {
        placement copy = copy_to_show(editor, piece);
        *state = (placing){true, id,   held == HANDLE_COUNT ? SLIDE : held,
                           copy, copy, point_at(editor, piece, editor->pointer.position)};
        itg_document_begin(editor->document, itg_texture_tool.name);
    } else {
        itg_editor_say(editor, ITG_WARNING, "%s",
                       piece->mesh->has_uvs ? "This brush has UVs: move them in the UVs panel"
                                            : "This brush has no texture: give it one in the inspector");
    }
    if (!selected)
        itg_editor_select_nodes(editor, &id, 1);
}

/* It may mirror, but never flatten. */
static float sized(float length, float step) {
    return copysignf(itg_max(itg_snap(fabsf(length), step), step), length);
}

static placement dragged(const itg_editor *editor, const placing *state, itg_vec2 mouse) {
    bool snapping = itg_editor_snapping(editor);
    float step = snapping ? itg_grid_step(itg_editor_grid(editor), &editor->viewport.now.view) : 0.001f;
    placement copy = state->start;
    itg_vec2 arm = itg_sub2(mouse, copy.corner), own = rotated(arm, -copy.angle);
    itg_vec2 moved = itg_sub2(mouse, state->pressed_at);

    if (state->held == SLIDE) {
        copy.corner = itg_add2(copy.corner, itg_v2(itg_snap(moved.x, step), itg_snap(moved.y, step)));
    } else if (state->held == TURN) {
        itg_vec2 along = itg_scale2(arm, copysignf(1, copy.size.x));
        copy.angle = itg_snap((float)itg_degrees(itg_atan2(along.y, along.x)), snapping ? 15 : 0.1f);
    } else if (state->held == SIZE) {
        float width = sized(copy.size.x * itg_dot2(own, copy.size) / itg_dot2(copy.size, copy.size), step);
        copy.size = itg_scale2(copy.size, width / copy.size.x);
    } else {
        copy.size =
            state->held == WIDTH ? itg_v2(sized(own.x, step), copy.size.y) : itg_v2(copy.size.x, sized(own.y, step));
    }
    return copy;
}

static bool same_placement(placement a, placement b) {
    return a.corner.x == b.corner.x && a.corner.y == b.corner.y && a.size.x == b.size.x && a.size.y == b.size.y &&
           a.angle == b.angle;
}

static void follow(itg_editor *editor, placing *state) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, state->id);
    if (!is_tiled(editor, piece))
        return;

    itg_vec2 mouse = point_at(editor, piece, editor->pointer.position);
    bool still = itg_length2(itg_sub2(mouse, state->pressed_at)) == 0;
    placement copy = still ? state->start : dragged(editor, state, mouse);
    if (same_placement(copy, state->now))
        return;

    itg_error error;
    json_t *fields = json_pack("{sososo}", "texture_offset", itg_point_json(itg_v3(copy.corner.x, copy.corner.y, 0)),
                               "texture_scale", itg_point_json(itg_v3(copy.size.x, copy.size.y, 0)), "texture_angle",
                               itg_json_float(itg_tidy(copy.angle)));
    itg_editor_check(editor, itg_document_set_fields(editor->document, state->id, "brush", fields, &error), &error);
    json_decref(fields);
    state->now = copy;
}

static void end(itg_editor *editor, placing *state, bool keep) {
    if (state->id)
        (keep ? itg_document_end : itg_document_cancel)(editor->document);
    state->id = 0;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    placing *state = itg_editor_state(editor, &part);
    if (pointer.down && !state->down && !pointer.away)
        press(editor, state);
    else if (state->id)
        follow(editor, state);

    state->down = pointer.down;
    if (!pointer.down || pointer.cancel)
        end(editor, state, !pointer.cancel);
}

static void interrupt(itg_editor *editor) {
    end(editor, itg_editor_state(editor, &part), true);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    static const itg_vec2 path[] = {{1.4f, 0}, {0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const placing *state = itg_editor_state(editor, &part);
    const itg_piece *piece = itg_selected_brush(editor);
    if (!is_tiled(editor, piece))
        return;

    placement copy = state->id ? state->now : copy_to_show(editor, piece);
    itg_vec3 pixels[ITG_COUNT(path)];
    for (int i = 0; i < ITG_COUNT(path); i++)
        pixels[i] = itg_at_pixel(pixel_of(editor, piece, point_in(copy, path[i])));
    itg_draw_path(canvas, pixels, ITG_COUNT(path), false, 1.5f * editor->scale, editor->preferences.handle_color);

    handle lit = state->id ? state->held : hovered_handle(editor, piece, copy);
    float size = editor->viewport.now.handle_size;
    for (handle i = 0; i < HANDLE_COUNT; i++) {
        itg_vec2 pixel = pixel_of(editor, piece, point_in(copy, handle_places[i]));
        itg_color color = i == lit ? editor->preferences.hover_color : editor->preferences.handle_color;
        if (i == TURN)
            itg_draw_circle(canvas, itg_at_pixel(pixel), size * 0.7f, 0, color);
        else
            itg_draw_dot(canvas, pixel, size, color);
    }

    char text[64];
    snprintf(text, sizeof text, "%.2f \u00d7 %.2f m, %g\u00b0", copy.size.x, copy.size.y, copy.angle + 0.0);
    if (state->id)
        itg_editor_draw_tag(editor, canvas, text);
}

const itg_viewport_tool itg_texture_tool = {
    "Place a texture",
    ITG_ICON_IMAGE,
    "Shift+M",
    "Drag a brush to slide its texture. The square handles size it, and the round one turns it.",
    .pointer = on_pointer,
    .interrupt = interrupt,
    .draw = draw,
};
