/* Drawing an outline in the viewport: corner by corner, or as a rectangle in one drag. A tool says what it is for. */
#pragma once

#include "tools/editor/tools/tools.h"

typedef struct {
    /* Gets a simple outline in world space. True starts the next one. */
    bool (*finish)(itg_editor *editor, const itg_vec3 *corners, int count);
    /* The node whose depth and parallax it is drawn at. */
    itg_id (*plane)(const itg_editor *editor);
    /* May put the corner under the mouse elsewhere; or NULL. */
    itg_vec3 (*attract)(const itg_editor *editor, itg_vec3 corner);
    int corners; /* how many clicks end it by themselves, or 0 */
} itg_sketch_use;

/* A tool's hooks. `use` must last. */
void itg_sketch_pointer(itg_editor *editor, itg_pointer pointer, const itg_sketch_use *use);
bool itg_sketch_key(itg_editor *editor, const itg_device_event *event);
void itg_sketch_interrupt(itg_editor *editor);
void itg_sketch_draw(itg_editor *editor, itg_canvas *canvas);

/* Adds a brush with an outline in world space, and selects it. (brush.c) */
itg_id itg_editor_add_brush(itg_editor *editor, const itg_vec3 *corners, int count);
