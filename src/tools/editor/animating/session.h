/* The clip that is open for the puppet, the playhead, and the Animation panel that edits them. */
#pragma once

#include "core/assets/clip_edit.h"
#include "core/assets/state_machine.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/rigging/puppet.h"

#define ITG_ICON_KEY "\uf084"
#define ITG_ICON_EVENT "\uf024"

enum { ITG_FRAME_RATE = 30 }; /* of the grid that times snap to */

typedef struct {
    itg_id id;
    itg_transform local;
} itg_loose_pose;

typedef struct {
    itg_id root;    /* of the puppet that the rest is about */
    char clip[256]; /* one of its animator's `clips`, or a file */
    float time;
    double played; /* the time before the clip's loop folds it */
    bool playing, onion;
    bool by_hand;                    /* auto-key is off */
    ITG_ARRAY(itg_loose_pose) loose; /* posed but not keyed; they go when the playhead moves */

    itg_key_places picked;
    int track;       /* the one whose curves show */
    bool has_keys;   /* Delete, Ctrl+C and so on are for keys, and not for nodes */
    itg_id followed; /* the selected node, when `track` was last made one of its own */
    json_t *copied;  /* a clip whose first key is at 0 */

    float zoom, start; /* of the timeline: 1 shows it all */
} itg_session;

extern const itg_drawer_panel itg_animation_panel;

/* ---- session.c ---- */

itg_session *itg_editor_session(itg_editor *editor);
/* These three give NULL for none, and are good until the next command. */
const itg_clip *itg_latest_clip(const itg_editor *editor, const char *path, itg_error *error);
const itg_clip *itg_open_clip(itg_editor *editor);
const itg_state_machine *itg_open_machine(itg_editor *editor, itg_error *error);
/* The open clip's file, or NULL. */
const char *itg_open_clip_path(itg_editor *editor);

void itg_session_open(itg_editor *editor, const char *name);
/* Makes a looping clip of a second, gives it to the puppet's animator, and opens it. */
void itg_session_new_clip(itg_editor *editor, const char *name);
/* A path for a new file of the puppet's, such as "clips/NAME-walk.clip.json". */
itg_path itg_session_new_path(itg_editor *editor, const char *name, const char *suffix);
/* Replaces the open clip's file, as one undo step or part of the open one. It takes the file. */
bool itg_session_write(itg_editor *editor, const char *label, json_t *file);

/* Stops the preview at a time, which it snaps to a frame unless Ctrl is held. */
void itg_session_seek(itg_editor *editor, float time);
float itg_snap_time(const itg_editor *editor, float time);
/* Gives the puppet's joints the pose at the playhead. */
void itg_session_pose(itg_editor *editor);

/* ---- keying.c ---- */

/* Keys what they change of the pose; or with auto-key off, holds them loose. */
void itg_session_set_poses(itg_editor *editor, const itg_loose_pose *poses, int count);
/* Keys the loose poses. With none, it keys the selected bone, or else every track, as it is at the playhead. */
void itg_key_pose(itg_editor *editor);
/* Keys a node's "position", "rotation", "scale", "enabled" or "COMPONENT.FIELD" as it is at the playhead. */
void itg_key_field(itg_editor *editor, itg_id id, const char *path);
/* A new value of a track, as a key has it. */
json_t *itg_track_value(const itg_track *track, float time);
json_t *itg_key_numbers(const float *numbers, int count);

/* For the inspector, while a clip is being posed: a new reference to a field's value at the playhead, or NULL if the
 * clip leaves it alone; and keying a new value, which is false if the edit is the inspector's to make after all. */
json_t *itg_posed_field(itg_editor *editor, itg_id id, const char *path);
bool itg_pose_field(itg_editor *editor, itg_id id, const char *path, const json_t *value);

/* ---- commands.c ---- */

extern const itg_editor_command itg_animation_commands[];

/* Moves the picked keys of `original`, a clip's file, from t to t * scale + offset, and writes the result. */
void itg_shift_keys(itg_editor *editor, const json_t *original, const itg_key_places *places, float scale,
                    float offset);
/* With `stretch`, the keys keep their share of it. */
void itg_set_clip_length(itg_editor *editor, float length, bool stretch);
/* Sets a member of every picked key. It takes the value, and NULL removes the member. */
void itg_set_picked(itg_editor *editor, const char *label, const char *member, json_t *value);

/* A new excerpt in which each bone's twin does what it did; with `reflect`, in a mirror across X. (mirror.c) */
json_t *itg_mirror_excerpt(const itg_puppet *puppet, const json_t *excerpt, bool reflect);

/* ---- The panel's parts ---- */

/* Where times lie across the screen. */
typedef struct {
    float left, width;
    float start, span; /* in seconds */
} itg_time_axis;

static inline float itg_time_x(itg_time_axis axis, float time) {
    return axis.left + (time - axis.start) / axis.span * axis.width;
}

static inline float itg_time_at(itg_time_axis axis, float x) {
    return axis.start + (x - axis.left) / axis.width * axis.span;
}

enum { ITG_TRACK_NAMES = 180, ITG_TRACK_ROW = 18, ITG_ANIMATION_SIDEBAR = 200 };

/* Takes a row, and scrubs. (ruler.c) */
itg_time_axis itg_show_ruler(itg_editor *editor, const itg_clip *clip);
/* The frames' lines, and over them the playhead, from the top of an area to its bottom. */
void itg_paint_time_grid(itg_time_axis axis, itg_rect area, float length);
void itg_paint_playhead(itg_editor *editor, itg_time_axis axis, itg_rect area);
void itg_paint_key(itg_vec2 at, itg_interpolation shape, itg_color color);
void itg_paint_track_name(itg_editor *editor, const itg_clip *clip, int track, itg_rect area);
/* Makes it the one whose curves show, and selects its node. */
void itg_choose_track(itg_editor *editor, const itg_clip *clip, int track);

/* Inside a list whose tracks begin at that row: when another bone is selected, chooses its track and scrolls to it. */
void itg_follow_selection(itg_editor *editor, const itg_clip *clip, int first_row);

void itg_show_key_sheet(itg_editor *editor, itg_time_axis axis); /* sheet.c */
void itg_show_curves(itg_editor *editor, itg_time_axis axis);    /* curves.c */
void itg_show_clip_sidebar(itg_editor *editor);                  /* sidebar.c */
/* A label that a field follows. */
void itg_side_label(const char *text);
