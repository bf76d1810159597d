/* The dials on the faces of a shape, a room, a light volume or a box collider. */
#include "integral/light.h"
#include "integral/physics.h"
#include "sim/handles/sight.h"
#include "sim/places/room.h"
#include "tools/editor/blocks.h"
#include "tools/editor/dials/dials.h"
#include "tools/editor/tools/gizmo.h"
#include "tools/editor/transform.h"

enum { NO_FACE, FACES = 6 }; /* they count from 1: -X, +X, -Y and so on */

typedef struct {
    itg_id id;
    const itg_component_type *type;
    itg_vec3 middle, size;
    itg_affine matrix;
    itg_transform local;
} box;

typedef struct {
    int face;
    bool down, dragging;
    box start;
    float grabbed, grown; /* in metres along the face's normal */
} face_state;

static const itg_editor_part part = {sizeof(face_state)};

static bool find_box(const itg_editor *editor, box *found) {
    const itg_piece *piece = itg_editor_in_3d(editor) ? itg_dials_piece(editor) : NULL;
    itg_node_model model;
    itg_room room;
    itg_light_volume volume;
    itg_box_collider collider;
    if (!piece)
        return false;

    const itg_document *document = editor->document;
    *found = (box){piece->id};
    if (itg_document_component(document, piece->id, &itg_model_type, &model))
        *found = (box){piece->id, model.file ? NULL : &itg_model_type, .size = model.size};
    else if (itg_document_component(document, piece->id, &itg_room_type, &room))
        *found = (box){piece->id, &itg_room_type, .size = room.size};
    else if (itg_document_component(document, piece->id, &itg_light_volume_type, &volume))
        *found = (box){piece->id, &itg_light_volume_type, .size = volume.size};
    else if (!piece->is_actor && itg_document_component(document, piece->id, &itg_box_collider_type, &collider))
        *found = (box){piece->id, &itg_box_collider_type, collider.collider.offset, collider.size};

    found->matrix = piece->matrix;
    found->local = itg_description_fields(editor->store, piece->data).transform;
    return found->type != NULL;
}

bool itg_faces_offered(const itg_editor *editor) {
    box found;
    return find_box(editor, &found);
}

static itg_vec3 outwards(int face) {
    int axis = (face - 1) / 2;
    return itg_scale(itg_v3(axis == 0, axis == 1, axis == 2), face % 2 ? -1 : 1);
}

static itg_vec3 place_of(const box *of, int face) {
    return itg_affine_point(&of->matrix, itg_add_scaled(of->middle, itg_mul(outwards(face), of->size), 0.5f));
}

static itg_vec3 normal_of(const box *of, int face) {
    return itg_normalize(itg_affine_vector(&of->matrix, outwards(face)));
}

/* One that lies on the gizmo would be in its way, and one that is seen end-on could not be dragged. */
static bool dial_shows(const itg_editor *editor, const box *of, int face, itg_vec2 *pixel) {
    const itg_view *view = &editor->viewport.now.view;
    itg_gizmo_rig rig = itg_selection_rig(editor, ITG_GIZMO_TRANSLATE);
    itg_vec3 place = place_of(of, face);
    return itg_view_project(view, place, pixel) && !itg_gizmo_part_at(&rig, *pixel) &&
           itg_length(itg_cross(normal_of(of, face), itg_sight_to(view, place))) > 0.2f;
}

static int face_at(const itg_editor *editor, const box *of, itg_vec2 mouse) {
    itg_vec2 pixel;
    for (int face = 1; face <= FACES; face++)
        if (dial_shows(editor, of, face, &pixel) && itg_length2(itg_sub2(pixel, mouse)) <= editor->gesture.reach)
            return face;
    return NO_FACE;
}

static bool pulled_to(const itg_editor *editor, const face_state *state, itg_vec2 pixel, float *distance) {
    return itg_pixel_on_line(&editor->viewport.now.view, pixel, place_of(&state->start, state->face),
                             normal_of(&state->start, state->face), distance);
}

static bool resize(itg_editor *editor, const box *of, itg_vec3 size, itg_error *error) {
    if (of->type == &itg_model_type)
        return itg_block_resize(editor, of->id, size, error);

    json_t *fields = json_pack("{so}", "size", itg_point_json(size));
    bool done = itg_document_set_fields(editor->document, of->id, of->type->name, fields, error);
    json_decref(fields);
    return done;
}

/* The opposite face stays where it is. */
static void follow(itg_editor *editor, face_state *state, itg_vec2 pixel) {
    const box *start = &state->start;
    itg_vec3 way = outwards(state->face);
    float grown, stretch = itg_length(itg_affine_vector(&start->matrix, way));
    if (!pulled_to(editor, state, pixel, &grown) || !itg_stage_piece(&editor->stage, start->id))
        return;

    grown = itg_snap(grown - state->grabbed, itg_editor_snapping(editor) ? itg_editor_grid_step(editor) : 0.01f);
    float length = itg_dot(start->size, itg_abs(way));
    if (grown == state->grown || length * stretch + grown < 0.005f)
        return;

    itg_error error;
    itg_transform pose = start->local;
    itg_vec3 moved =
        itg_add_scaled(pose.position, itg_rotate(pose.rotation, itg_mul(way, pose.scale)), grown / stretch / 2);
    pose.position = itg_v3(itg_tidy(moved.x), itg_tidy(moved.y), itg_tidy(moved.z));
    state->grown = grown;
    bool done = resize(editor, start, itg_add_scaled(start->size, itg_abs(way), grown / stretch), &error) &&
                itg_editor_set_pose(editor, start->id, pose, &error);
    itg_editor_check(editor, done, &error);
    itg_engine_sync(editor->engine);
}

void itg_faces_interrupt(itg_editor *editor) {
    face_state *state = itg_editor_state(editor, &part);
    if (state->dragging)
        itg_document_end(editor->document);
    state->dragging = false;
}

bool itg_faces_pointer(itg_editor *editor, itg_pointer pointer) {
    face_state *state = itg_editor_state(editor, &part);
    bool pressed = pointer.down && !state->down;
    state->down = pointer.down;

    if (state->dragging && pointer.cancel) {
        itg_document_cancel(editor->document);
        state->dragging = false;
        editor->gesture.state = ITG_WAITING;
    } else if (state->dragging) {
        follow(editor, state, pointer.position);
        if (!pointer.down)
            itg_faces_interrupt(editor);
    } else {
        bool free = !pointer.away && (pressed || !pointer.down) && editor->gesture.state == ITG_HOVERING;
        state->face =
            free && find_box(editor, &state->start) ? face_at(editor, &state->start, pointer.position) : NO_FACE;
        state->dragging = pressed && state->face && pulled_to(editor, state, pointer.position, &state->grabbed);
        state->grown = 0;
        if (state->dragging)
            itg_document_begin(editor->document, "Resize");
    }
    return state->face != NO_FACE;
}

void itg_faces_draw(itg_editor *editor, itg_canvas *canvas) {
    const face_state *state = itg_editor_state(editor, &part);
    const itg_preferences *preferences = &editor->preferences;
    box now;
    if (!find_box(editor, &now))
        return;

    itg_aabb bounds = {itg_add_scaled(now.middle, now.size, -0.5f), itg_add_scaled(now.middle, now.size, 0.5f)};
    if (now.type == &itg_room_type || now.type == &itg_light_volume_type)
        itg_editor_wire_box(editor, canvas, bounds, &now.matrix, editor->scale, preferences->selected_color);
    for (int face = 1; face <= FACES; face++) {
        itg_vec2 pixel;
        if (dial_shows(editor, &now, face, &pixel))
            itg_draw_dot(canvas, pixel, editor->viewport.now.handle_size,
                         face == state->face ? preferences->hover_color : preferences->selected_color);
    }

    char text[64];
    snprintf(text, sizeof text, "%g \u00d7 %g \u00d7 %g m", now.size.x, now.size.y, now.size.z);
    if (state->dragging)
        itg_editor_draw_tag(editor, canvas, text);
}
