/* The whole editor in a headless app, driven by the events that a mouse and a keyboard would send. The frame is 1280 by
 * 720, with the origin at its centre and 40 pixels to a metre. It starts paused, with no snapping. */
#pragma once

#include "core/draw/canvas.h"
#include "support/engine.h"
#include "tools/editor/commands.h"

typedef struct {
    itg_path folder;
    itg_engine *engine;
    itg_app *app;
    itg_editor *editor;
    itg_canvas *canvas;
    itg_vec2 mouse;
    unsigned held; /* the modifiers that go with every event */
} test_editor;

/* Opens a game's folder, or with NULL a new empty one. Without `panels`, the side panels are hidden. */
test_editor test_editor_open(const char *folder, bool panels);
void test_editor_close(test_editor *t);

/* A rectangular brush, with its origin at its first corner. Its vertices go counter-clockwise from there, from 1. */
itg_id test_block(test_editor *t, float x, float y, float width, float height);

/* One frame of the loop, and the editor's draw list. */
void test_frame(test_editor *t);
void test_send(test_editor *t, itg_device_event event);

/* Where a point of the world appears. */
itg_vec2 test_pixel_at(const test_editor *t, float x, float y);

/* Each of these ends with a frame. Places are pixels. */
void test_move(test_editor *t, itg_vec2 to);
void test_button(test_editor *t, itg_mouse_button button, bool down);
void test_press(test_editor *t, itg_vec2 at);
void test_release(test_editor *t);
void test_click(test_editor *t, itg_vec2 at);
void test_drag(test_editor *t, itg_vec2 from, itg_vec2 to);
void test_key(test_editor *t, unsigned modifiers, itg_key key);
void test_type(test_editor *t, const char *text);

/* In world space, as authored. */
itg_vec3 test_origin(const test_editor *t, itg_id id);
itg_vec3 test_vertex(const test_editor *t, itg_id id, uint32_t vertex);

/* Saves, and returns a hash of every file of the game. */
uint64_t test_saved_bytes(test_editor *t);
