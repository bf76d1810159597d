/* Dials: dots on the one selected node that set a component's fields as they are dragged. To give a component some,
 * write an itg_dial_set and list it in dials.c. */
#pragma once

#include "tools/editor/editor.h"

/* Where dials are laid out, to be drawn or to be found under the mouse. All places are in the node's space. */
typedef struct itg_dial_face itg_dial_face;

typedef struct {
    int id;
    itg_vec2 place; /* that the dial has been dragged to */
    itg_store *store;
} itg_dial_drag;

typedef struct {
    const itg_component_type *type;
    void (*lay_out)(itg_dial_face *face, const void *component);
    /* A new object of the fields to set for a drag. `component` is as it was when that began. */
    json_t *(*turn)(const void *component, itg_dial_drag drag);
    bool unscaled; /* its numbers are in metres, whatever the node's scale */
} itg_dial_set;

extern const itg_dial_set itg_particles_dials, itg_grass_dials, itg_vines_dials, itg_trees_dials, itg_wind_dials,
    itg_light_dials, itg_light_volume_dials, itg_room_dials;

itg_store *itg_dial_store(const itg_dial_face *face);
void itg_add_dial(itg_dial_face *face, int id, itg_vec2 place);
/* These show what the dials mean. Angles are in degrees. */
void itg_add_dial_line(itg_dial_face *face, itg_vec2 from, itg_vec2 to);
void itg_add_dial_arc(itg_dial_face *face, itg_vec2 radii, float from, float to);
void itg_add_dial_box(itg_dial_face *face, itg_vec2 size);

/* For the Move tool. True while the mouse is a dial's. */
bool itg_dials_pointer(itg_editor *editor, itg_pointer pointer);
void itg_dials_interrupt(itg_editor *editor);
void itg_dials_draw(itg_editor *editor, itg_canvas *canvas);
/* The one selected node, unless it is hidden, locked or on the screen. */
const itg_piece *itg_dials_piece(const itg_editor *editor);

/* In 3D, whatever is a box has a dial on each face instead, which moves that face alone. (faces.c) */
bool itg_faces_offered(const itg_editor *editor);
bool itg_faces_pointer(itg_editor *editor, itg_pointer pointer);
void itg_faces_interrupt(itg_editor *editor);
void itg_faces_draw(itg_editor *editor, itg_canvas *canvas);
