#include "tools/editor/dials/dials.h"

#include "core/scene/registry.h"
#include "sim/handles/sight.h"

enum { ARC_STEPS = 64 };

static const itg_dial_set *const sets[] = {
    &itg_particles_dials, &itg_grass_dials, &itg_vines_dials,        &itg_trees_dials,
    &itg_wind_dials,      &itg_light_dials, &itg_light_volume_dials, &itg_room_dials,
};

typedef struct {
    const itg_dial_set *set; /* NULL for none */
    int id;
} dial;

typedef struct {
    dial hovered;
    bool down, dragging;
    itg_id node;
    itg_vec2 dragged_to; /* the pixel that the fields were last set for */
    itg_any_component before;
} dial_state;

static const itg_editor_part part = {sizeof(dial_state)};

struct itg_dial_face {
    const itg_editor *editor;
    itg_canvas *canvas; /* NULL while searching */
    const itg_dial_set *set;
    itg_lens lens;
    itg_affine matrix;
    dial hovered;
    float distance; /* from the mouse to that, in pixels */
};

static itg_affine matrix_for(const itg_piece *piece, const itg_dial_set *set) {
    itg_affine m = piece->matrix;
    return set->unscaled ? (itg_affine){itg_normalize(m.x), itg_normalize(m.y), itg_normalize(m.z), m.origin} : m;
}

static itg_vec2 pixel_of(const itg_dial_face *face, itg_vec2 place) {
    return itg_lens_pixel(&face->lens, itg_affine_point(&face->matrix, itg_v3(place.x, place.y, 0)));
}

itg_store *itg_dial_store(const itg_dial_face *face) {
    return face->editor->store;
}

void itg_add_dial(itg_dial_face *face, int id, itg_vec2 place) {
    const itg_editor *editor = face->editor;
    itg_vec2 pixel = pixel_of(face, place);
    if (face->canvas) {
        bool hovered = face->hovered.set == face->set && face->hovered.id == id;
        float radius = 0.6f * editor->viewport.now.handle_size;
        itg_draw_circle(face->canvas, itg_at_pixel(pixel), radius + editor->scale, 0, (itg_color){0, 0, 0, 0.7f});
        itg_draw_circle(face->canvas, itg_at_pixel(pixel), radius, 0,
                        hovered ? editor->preferences.hover_color : editor->preferences.selected_color);
        return;
    }

    /* One that lies on the node's origin would leave nothing to move the node by. */
    float distance = itg_length2(itg_sub2(pixel, editor->pointer.position));
    if (distance < face->distance && itg_length2(place) > 0) {
        face->distance = distance;
        face->hovered = (dial){face->set, id};
    }
}

void itg_add_dial_line(itg_dial_face *face, itg_vec2 from, itg_vec2 to) {
    itg_vec2 ends[2];
    if (face->canvas && itg_lens_line(&face->lens, itg_affine_point(&face->matrix, itg_v3(from.x, from.y, 0)),
                                      itg_affine_point(&face->matrix, itg_v3(to.x, to.y, 0)), ends))
        itg_draw_line(face->canvas, itg_at_pixel(ends[0]), itg_at_pixel(ends[1]), face->editor->scale,
                      itg_fade(face->editor->preferences.selected_color, 0.7f));
}

void itg_add_dial_arc(itg_dial_face *face, itg_vec2 radii, float from, float to) {
    for (int i = 0; face->canvas && i < ARC_STEPS; i++) {
        itg_vec2 a = itg_direction(itg_lerp(from, to, (float)i / ARC_STEPS));
        itg_vec2 b = itg_direction(itg_lerp(from, to, (float)(i + 1) / ARC_STEPS));
        itg_add_dial_line(face, itg_v2(a.x * radii.x, a.y * radii.y), itg_v2(b.x * radii.x, b.y * radii.y));
    }
}

void itg_add_dial_box(itg_dial_face *face, itg_vec2 size) {
    float x = size.x / 2, y = size.y / 2;
    itg_vec2 corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    for (int i = 0; i < 4; i++)
        itg_add_dial_line(face, corners[i], corners[(i + 1) % 4]);
}

const itg_piece *itg_dials_piece(const itg_editor *editor) {
    bool one_node = editor->owners.count == 1 && editor->viewport.now.mode == ITG_NODE_HANDLE;
    const itg_piece *piece = one_node ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    return piece && !(piece->flags & (ITG_HIDDEN | ITG_LOCKED | ITG_ON_SCREEN)) ? piece : NULL;
}

static void lay_out(itg_dial_face *face) {
    const itg_editor *editor = face->editor;
    const itg_piece *piece = itg_faces_offered(editor) ? NULL : itg_dials_piece(editor);
    for (int i = 0; piece && i < ITG_COUNT(sets); i++) {
        itg_any_component component;
        if (!json_object_get(piece->data, sets[i]->type->name) ||
            !itg_document_component(editor->document, piece->id, sets[i]->type, &component))
            continue;

        face->set = sets[i];
        face->lens = itg_viewport_lens(&editor->viewport, piece);
        face->matrix = matrix_for(piece, sets[i]);
        sets[i]->lay_out(face, &component);
    }
}

static void begin(itg_editor *editor, dial_state *state, itg_vec2 pixel) {
    state->dragging = true;
    state->node = itg_dials_piece(editor)->id;
    state->dragged_to = pixel;
    itg_document_component(editor->document, state->node, state->hovered.set->type, &state->before);
    itg_document_begin(editor->document, "Adjust");
}

static void follow(itg_editor *editor, dial_state *state, itg_vec2 pixel) {
    const itg_dial_set *set = state->hovered.set;
    const itg_piece *piece = itg_stage_piece(&editor->stage, state->node);
    if (!piece || itg_length2(itg_sub2(pixel, state->dragged_to)) == 0)
        return;

    itg_affine matrix = matrix_for(piece, set), into_node;
    itg_affine_invert(&matrix, &into_node);
    itg_vec3 point = itg_editor_point(editor, state->node, pixel), normal = itg_cross(matrix.x, matrix.y);
    if (itg_editor_in_3d(editor) &&
        !itg_pixel_on_plane(&editor->viewport.now.view, pixel, matrix.origin, itg_normalize(normal), &point))
        return;

    itg_vec3 place = itg_affine_point(&into_node, point);
    state->dragged_to = pixel;

    itg_error error;
    json_t *fields = set->turn(&state->before, (itg_dial_drag){state->hovered.id, itg_xy(place), editor->store});
    if (!itg_document_set_fields(editor->document, state->node, set->type->name, fields, &error))
        itg_editor_say(editor, ITG_WARNING, "Keeping the last valid value: %s", error.message);
    json_decref(fields);
    itg_engine_sync(editor->engine);
}

void itg_dials_interrupt(itg_editor *editor) {
    dial_state *state = itg_editor_state(editor, &part);
    if (state->dragging)
        itg_document_end(editor->document);
    state->dragging = false;
    itg_faces_interrupt(editor);
}

bool itg_dials_pointer(itg_editor *editor, itg_pointer pointer) {
    if (itg_faces_pointer(editor, pointer))
        return true;

    dial_state *state = itg_editor_state(editor, &part);
    bool pressed = pointer.down && !state->down;
    state->down = pointer.down;

    if (state->dragging && pointer.cancel) {
        itg_document_cancel(editor->document);
        state->dragging = false;
    } else if (state->dragging) {
        follow(editor, state, pointer.position);
        if (!pointer.down)
            itg_dials_interrupt(editor);
    } else {
        itg_dial_face face = {editor, .distance = editor->gesture.reach};
        if (!pointer.away && (pressed || !pointer.down) && editor->gesture.state == ITG_HOVERING)
            lay_out(&face);
        state->hovered = face.hovered;
        if (pressed && state->hovered.set)
            begin(editor, state, pointer.position);
    }
    return state->hovered.set != NULL;
}

void itg_dials_draw(itg_editor *editor, itg_canvas *canvas) {
    const dial_state *state = itg_editor_state(editor, &part);
    lay_out(&(itg_dial_face){editor, canvas, .hovered = state->hovered});
    itg_faces_draw(editor, canvas);
}
