/* The editor's state, and what every tool, command and panel uses. Nothing here needs widgets or a window, so tests
 * drive it with plain events; shell.c joins it to the loop and to the panels.
 *
 * It holds Document ids, and changes things only by the Document's commands. To extend it, add a line to one of three
 * tables: commands in commands.c, viewport tools in tools/tools.c, and the drawer's panels in panels/panels.c. */
#pragma once

#include "runtime/app/app.h"
#include "sim/handles/grid.h"
#include "tools/editor/preferences.h"
#include "tools/editor/viewport.h"

typedef struct itg_editor itg_editor;
typedef struct itg_editor_command itg_editor_command;
typedef struct itg_viewport_tool itg_viewport_tool;

/* Shows a dialog's widgets, which alone can be used until it sets the editor's `dialog` to NULL. */
typedef void itg_dialog(itg_editor *editor);

/* The private state of a tool or a panel. Declare one as a constant, and ask itg_editor_state for it. */
typedef struct {
    size_t size;
    void (*release)(void *state); /* frees what it holds; may be NULL */
} itg_editor_part;

typedef struct {
    const itg_editor_part *part;
    void *state;
} itg_part_state;

struct itg_editor {
    itg_app *app;
    itg_engine *engine;
    itg_document *document;
    itg_world *world;
    itg_store *store;

    bool open;
    bool by_finger; /* the latest press was one, so handles are large */
    bool compact;   /* the screen is a phone's: one panel at a time */
    itg_preferences preferences;
    itg_vec2 frame; /* in pixels */
    float scale;    /* pixels to a point */
    itg_rect room;  /* the part of the frame that the panels leave free, in pixels */
    double time;    /* seconds that it has been open for */
    float alpha;    /* how far through a tick the last frame was drawn */

    itg_stage stage;
    itg_viewport viewport;
    itg_handle_painter painter;
    itg_blob level;
    bool following; /* the view keeps to the game's camera */

    itg_selection selection; /* see selecting.h */
    itg_ids owners;          /* the nodes that are selected, or have a part that is */
    int selection_version;   /* grows whenever those two may have changed */
    int selection_read, pruned_at;

    itg_gesture gesture;
    itg_pointer pointer;
    unsigned modifiers;
    int clicks; /* of the left button's latest press: 2 for a double click */
    bool panning, panned;
    itg_vec2 pan_start;
    bool wants_menu; /* a right click in the viewport asks for one */
    bool spot_held;  /* that menu or a dialog is open, and `spot` is where the mouse was before */
    itg_vec2 spot;

    const itg_viewport_tool *tool;
    itg_dialog *dialog;
    bool tweaking;

    struct {
        itg_error text;
        itg_severity severity;
        double until;
    } notice;

    ITG_ARRAY(itg_editor_command) commands;
    ITG_ARRAY(itg_part_state) parts;
};

/* Closed, and with the default preferences. It does no work until it is opened. */
itg_editor *itg_editor_new(itg_app *app);
void itg_editor_free(itg_editor *editor);

/* Zeroed the first time, and freed with the editor. */
void *itg_editor_state(itg_editor *editor, const itg_editor_part *part);

/* Opening takes the view of the game's camera. Closing lets the game run. */
void itg_editor_set_open(itg_editor *editor, bool open);
void itg_editor_resize(itg_editor *editor, itg_vec2 frame, float scale);

/* Brings the World, the stage, the selection and the handles up to date. Call it after commands, to read any of them.
 */
void itg_editor_refresh(itg_editor *editor);
/* Once a frame while it is open. */
void itg_editor_update(itg_editor *editor, double seconds);
/* An event that no panel wanted; `over_panels` says where the mouse is. True keeps it from the game. (input.c) */
bool itg_editor_event(itg_editor *editor, const itg_device_event *event, bool over_panels);

/* The game through the editor's camera; and, over it, the grid, ghosts, handles and the tool. (overlay.c) */
void itg_editor_draw_game(itg_editor *editor, itg_canvas *canvas);
void itg_editor_draw_overlay(itg_editor *editor, itg_canvas *canvas);
/* A piece's silhouette at a pose, for a tool's own drawing. The pen must be in pixel space. */
void itg_editor_outline(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece, const itg_affine *matrix,
                        float width, itg_color color);
/* The edges of a box, likewise. */
void itg_editor_wire_box(const itg_editor *editor, itg_canvas *canvas, itg_aabb box, const itg_affine *matrix,
                         float width, itg_color color);
/* A few words beside the mouse, likewise. */
void itg_editor_draw_tag(const itg_editor *editor, itg_canvas *canvas, const char *text);
const char *itg_piece_icon(const itg_piece *piece);

/* Shows for a few seconds. A problem also goes to the log. */
void itg_editor_say(itg_editor *editor, itg_severity severity, const char *format, ...) ITG_PRINTF(3);
/* Says the error unless `done`, which it returns. */
bool itg_editor_check(itg_editor *editor, bool done, const itg_error *error);

/* Ends the undo step that itg_document_begin began: keeps it if `done`, or takes it back and says the error. */
bool itg_editor_finish(itg_editor *editor, bool done, const itg_error *error);
/* Call before each command that a widget causes: all of them, until it is let go, are one undo step. */
void itg_editor_tweak(itg_editor *editor, const char *label);
void itg_editor_end_tweak(itg_editor *editor);
/* Ends any drag, stroke or tweak, so that no undo step is open. */
void itg_editor_settle(itg_editor *editor);

static inline bool itg_editor_in_3d(const itg_editor *editor) {
    return editor->viewport.now.in_3d;
}

itg_grid itg_editor_grid(const itg_editor *editor);
/* What drags snap to, in metres. */
float itg_editor_grid_step(const itg_editor *editor);
/* Whether to snap now, by the preference and the Ctrl key. */
bool itg_editor_snapping(const itg_editor *editor);
/* The point that appears at a pixel for a node below `parent` (0 for the top), snapped, and at the parent's depth. */
itg_vec3 itg_editor_point(const itg_editor *editor, itg_id parent, itg_vec2 pixel);
/* Whether a pixel is in the part of the frame that the panels leave free. */
bool itg_editor_sees_pixel(const itg_editor *editor, itg_vec2 pixel);
/* The pixel that a command acts at: the mouse, where it was before a menu or a dialog came, or else the middle of the
 * view. */
itg_vec2 itg_editor_spot(const itg_editor *editor);

/* A node's name, or else what it is. Good until the next command. */
const char *itg_editor_name(const itg_editor *editor, itg_id id);
/* Rounded to a tenth of a millimetre, so that the mouse leaves short numbers in files. */
float itg_tidy(float value);
/* As a file has it: tidy, and with no z if that is zero. */
json_t *itg_point_json(itg_vec3 point);
