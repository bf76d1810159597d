/* The drawer's panels for files, scripts and measuring, and what they ask of each other. */
#pragma once

#include "tools/editor/panels/panels.h"

extern const itg_drawer_panel itg_assets_panel, itg_console_panel, itg_log_panel, itg_script_panel, itg_state_panel,
    itg_profiler_panel, itg_capture_panel;

/* ---- The asset browser (assets.c) ---- */

/* Opens it at a file's folder, with the file selected. */
void itg_editor_reveal(itg_editor *editor, const char *path);
/* A level's file opens the level, and a text opens in the script pane. */
void itg_editor_open_file(itg_editor *editor, const char *path);
/* The command "New script". (new_script.c) */
void itg_editor_ask_for_script(itg_editor *editor, int unused);

/* ---- The script pane (script.c) ---- */

/* Opens one of the game's text files there. Lines count from 1; with 0 the cursor stays where it was. */
bool itg_editor_edit_text(itg_editor *editor, const char *path, int line);
/* Opens the first "FILE:LINE" in a message that is in the game. False if there is none. (log.c) */
bool itg_editor_follow_message(itg_editor *editor, const char *message);

/* ---- The console (console.c) ---- */

/* As if it had been typed there. */
void itg_editor_evaluate(itg_editor *editor, const char *line);

typedef struct {
    itg_tone tone;
    char *text;
} itg_console_line;

typedef ITG_ARRAY(itg_console_line) itg_console_lines;

const itg_console_lines *itg_editor_console_lines(itg_editor *editor);

/* ---- The profiler (profiler.c) ---- */

typedef struct {
    char name[96];
    double amount;
} itg_measurement;

typedef ITG_ARRAY(itg_measurement) itg_measurements;

/* The means of the last stretch of frames. */
typedef struct {
    itg_measurements frame;   /* seconds a frame */
    itg_measurements tick;    /* seconds a tick, in the order that the parts run */
    itg_measurements scripts; /* seconds a tick, the most first */
    itg_measurements memory;  /* bytes, the most first */
} itg_profile;

const itg_profile *itg_editor_profile(itg_editor *editor);

/* ---- Capture (capture.c) ---- */

/* Returns once every picture and video that has been asked for is written, and has been told of. */
void itg_editor_finish_captures(itg_editor *editor);
