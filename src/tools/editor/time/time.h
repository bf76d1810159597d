/* Time in the editor: the timeline, its markers, the trail, and the routes that `integral routes` found. */
#pragma once

#include "tools/editor/panels/panels.h"
#include "tools/editor/time/trail.h"

extern const itg_drawer_panel itg_time_panel, itg_routes_panel;

/* ---- Moving through time (travel.c) ---- */

typedef struct {
    int64_t first, now;
    int64_t played; /* history is known up to here */
    int64_t end;    /* and input up to here, which is later after an edit in the past */
} itg_time_span;

itg_time_span itg_editor_span(const itg_editor *editor);
/* Pauses at the nearest tick that there is. Past `played`, it runs the recorded input, unheard. */
void itg_editor_go_to(itg_editor *editor, int64_t tick);
/* One tick on: along the record if there is more of it, and otherwise with live input. */
void itg_editor_step(itg_editor *editor);
/* Plays on with the recorded input, to its end. */
void itg_editor_replay(itg_editor *editor);

extern const itg_editor_command itg_time_commands[];

/* ---- Markers (markers.c) ---- */

typedef enum { ITG_EVENT_MARKER, ITG_EDIT_MARKER, ITG_ERROR_MARKER } itg_marker_kind;

typedef struct {
    int64_t tick;
    itg_marker_kind kind;
    char text[160];
} itg_marker;

typedef ITG_ARRAY(itg_marker) itg_markers;

/* In the order of their ticks. */
const itg_markers *itg_editor_markers(const itg_editor *editor);
/* Marks what has happened since the last call, and drops the marks of a future that is no more. */
void itg_editor_note_markers(itg_editor *editor);
void itg_editor_clear_markers(itg_editor *editor);
itg_tone itg_marker_tone(const itg_marker *marker);

/* ---- The trail (trail_view.c) ---- */

typedef struct {
    bool hidden;
    float seconds;  /* each way; zero for the usual */
    itg_id subject; /* zero for the player */
    itg_trail trail;
    itg_trail_points unedited; /* the future as it was before the edits made at this tick */

    bool shown;
    uint64_t moment, edits; /* what it was traced for */
    int selection_seen;
} itg_trail_view;

itg_trail_view *itg_editor_trail(const itg_editor *editor);
/* Traces again whatever is out of date. */
void itg_editor_update_trail(itg_editor *editor);

/* These two draw with a pen in pixel space. */
void itg_editor_draw_trail(itg_editor *editor, itg_canvas *canvas);
void itg_editor_draw_routes(itg_editor *editor, itg_canvas *canvas);

/* ---- Widgets (bar.c) ---- */

/* Takes its height off the bottom of `room`, unless it is hidden or no time has passed. */
void itg_show_timeline(itg_editor *editor, itg_rect *room);
bool *itg_timeline_hidden(const itg_editor *editor);
/* The ways back from a script's error, below its message. */
void itg_show_error_offer(itg_editor *editor);

typedef struct {
    char text[32];
} itg_time_text;

/* As "1:02.35". */
itg_time_text itg_time_of(const itg_editor *editor, int64_t tick);

/* ---- Routes (routes.c) ---- */

/* Starts the game afresh, puts a finding's whole route on the timeline, and plays the end of it. */
bool itg_editor_play_route(itg_editor *editor, const json_t *finding, itg_error *error);
