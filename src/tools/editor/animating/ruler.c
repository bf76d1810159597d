/* What the sheet of keys and the curves share: the ruler, the playhead, and how keys and tracks look. */
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"

enum { RULER = 22, MARGIN = 12, SCROLL_BAR = 26 };

/* How many frames lie between lines that are at least so far apart. */
static float frames_apart(itg_time_axis axis, float least) {
    static const float steps[] = {1, 3, 15, 30, 150, 300};
    float frame = axis.width / axis.span / ITG_FRAME_RATE;
    for (int i = 0; i < ITG_COUNT(steps); i++)
        if (steps[i] * frame >= least)
            return steps[i];
    return 300 * ceilf(least / frame / 300);
}

static void paint_ticks(itg_time_axis axis, float least, float top, float bottom, itg_color color, bool labelled) {
    float step = frames_apart(axis, least) / ITG_FRAME_RATE, first = ceilf(axis.start / step - 0.01f);
    for (int i = 0; (float)i <= axis.width / least + 1; i++) {
        char label[24];
        float time = (first + (float)i) * step, x = floorf(itg_time_x(axis, time));
        if (x > axis.left + axis.width + 1)
            break;
        itg_gui_paint_line(itg_v2(x, top), itg_v2(x, bottom), color, 1);
        snprintf(label, sizeof label, "%g", (double)(roundf(time * 100) / 100 + 0));
        if (labelled)
            itg_gui_paint_text(itg_v2(x + 4, top), ITG_TONE_DIM, label);
    }
}

void itg_paint_time_grid(itg_time_axis axis, itg_rect area, float length) {
    float end = itg_min(itg_time_x(axis, length), axis.left + axis.width);
    itg_gui_paint_box((itg_rect){axis.left, area.y, end - axis.left, area.height}, (itg_color){0, 0, 0, 0.22f}, 0);
    paint_ticks(axis, 9, area.y, area.y + area.height, (itg_color){1, 1, 1, 0.03f}, false);
    paint_ticks(axis, 44, area.y, area.y + area.height, (itg_color){1, 1, 1, 0.07f}, false);
}

void itg_paint_playhead(itg_editor *editor, itg_time_axis axis, itg_rect area) {
    float x = floorf(itg_time_x(axis, itg_editor_session(editor)->time));
    if (x >= axis.left - 1)
        itg_gui_paint_line(itg_v2(x, area.y), itg_v2(x, area.y + area.height),
                           itg_fade(ITG_POSE_COLOR, itg_rig_posing(editor) ? 1 : 0.4f), 1.5f);
}

/* A square steps, a diamond is linear, and a round key is a curve's. */
void itg_paint_key(itg_vec2 at, itg_interpolation shape, itg_color color) {
    at = itg_v2(floorf(at.x) + 0.5f, floorf(at.y) + 0.5f);
    if (shape == ITG_KEY_LINEAR) {
        itg_gui_paint_triangle(itg_v2(at.x - 5.5f, at.y + 0.3f), itg_v2(at.x, at.y - 5.5f),
                               itg_v2(at.x + 5.5f, at.y + 0.3f), color);
        itg_gui_paint_triangle(itg_v2(at.x + 5.5f, at.y - 0.3f), itg_v2(at.x, at.y + 5.5f),
                               itg_v2(at.x - 5.5f, at.y - 0.3f), color);
    } else {
        itg_gui_paint_box((itg_rect){at.x - 4.5f, at.y - 4.5f, 9, 9}, color, shape == ITG_KEY_CURVE ? 4.5f : 0);
    }
}

/* One whose node is missing is red. */
void itg_paint_track_name(itg_editor *editor, const itg_clip *clip, int track, itg_rect area) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    const itg_track *own = &clip->tracks[track];
    int joint = itg_joint_at_path(puppet, own->node);
    const char *name = joint >= 0 ? itg_editor_name(editor, puppet->joints.items[joint].id) : own->node;
    if (track == itg_editor_session(editor)->track)
        itg_gui_paint_box(area, itg_fade(itg_gui_tone(ITG_TONE_ACCENT), 0.14f), 3);

    float field = itg_min(itg_gui_text_width(own->field) + 6, area.width * 0.55f);
    itg_gui_paint_fitted((itg_rect){area.x + 4, area.y, area.width - field - 8, area.height},
                         joint < 0                             ? ITG_TONE_PROBLEM
                         : joint == itg_selected_joint(editor) ? ITG_TONE_ACCENT
                                                               : ITG_TONE_PLAIN,
                         name);
    itg_gui_paint_fitted((itg_rect){area.x + area.width - field, area.y, field, area.height}, ITG_TONE_DIM, own->field);
}

void itg_choose_track(itg_editor *editor, const itg_clip *clip, int track) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    int joint = itg_joint_at_path(puppet, clip->tracks[track].node);
    itg_editor_session(editor)->track = track;
    if (joint >= 0)
        itg_editor_select_nodes(editor, &(itg_id){puppet->joints.items[joint].id}, 1);
}

/* Of a bone's tracks, the one with most keys. */
void itg_follow_selection(itg_editor *editor, const itg_clip *clip, int first_row) {
    itg_session *session = itg_editor_session(editor);
    const itg_puppet *puppet = itg_editor_puppet(editor);
    int selected = itg_selected_joint(editor), best = -1;
    if (selected < 0 || puppet->joints.items[selected].id == session->followed)
        return;

    session->followed = puppet->joints.items[selected].id;
    for (int i = 0; i < clip->track_count; i++) {
        if (itg_joint_at_path(puppet, clip->tracks[i].node) != selected)
            continue;
        if (i == session->track)
            return;
        best = best < 0 || clip->tracks[i].key_count > clip->tracks[best].key_count ? i : best;
    }
    if (best >= 0) {
        session->track = best;
        itg_gui_scroll_to((float)(first_row + best) * ITG_TRACK_ROW, (float)(first_row + best + 1) * ITG_TRACK_ROW);
    }
}

/* The view follows the playhead. */
static itg_time_axis axis_for(itg_session *session, const itg_clip *clip, itg_rect room) {
    float whole = itg_max(clip->length, 0.1f), span = whole / session->zoom;
    session->start = itg_clamp(itg_clamp(session->start, session->time - span, session->time), 0, whole - span);
    return (itg_time_axis){room.x + ITG_TRACK_NAMES + MARGIN,
                           itg_max(room.width - ITG_TRACK_NAMES - MARGIN - SCROLL_BAR, 20), session->start, span};
}

static void show_zoom(itg_session *session, const itg_clip *clip) {
    float before = session->zoom;
    if (itg_gui_icon_button(ITG_ICON_ZOOM_OUT, false, "Show more of the clip"))
        session->zoom = itg_max(session->zoom / 2, 1);
    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_ZOOM_IN, false, "Look closer, about the playhead") &&
        clip->length / session->zoom > 0.2f)
        session->zoom *= 2;
    if (session->zoom != before)
        session->start = session->time - clip->length / session->zoom / 2;
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_DIM, "%.2f s, frame %d", (double)session->time, (int)roundf(session->time * ITG_FRAME_RATE));
}

itg_time_axis itg_show_ruler(itg_editor *editor, const itg_clip *clip) {
    itg_session *session = itg_editor_session(editor);
    itg_rect room = itg_gui_room();
    show_zoom(session, clip);

    itg_time_axis axis = axis_for(session, clip, room);
    itg_gui_place(itg_v2(room.x + ITG_TRACK_NAMES, room.y + ITG_GUI_ROW - RULER));
    itg_gui_area("ruler", itg_v2(0, RULER));
    itg_gui_item item = itg_gui_last_item();
    if (item.active) {
        float time =
            itg_time_at(axis, itg_clamp(itg_gui_mouse().x, axis.left - MARGIN, axis.left + axis.width + MARGIN));
        itg_rig_enter(editor, ITG_RIG_POSE);
        itg_session_seek(editor, time);
    }

    float bottom = item.area.y + RULER, x = floorf(itg_time_x(axis, session->time)) + 0.5f;
    itg_gui_paint_box(item.area, (itg_color){1, 1, 1, 0.04f}, 3);
    paint_ticks(axis, 9, bottom - 4, bottom, itg_gui_tone(ITG_TONE_FAINT), false);
    paint_ticks(axis, 44, item.area.y + 1, bottom, itg_gui_tone(ITG_TONE_FAINT), true);
    itg_gui_paint_triangle(itg_v2(x - 6, bottom - 9), itg_v2(x + 6, bottom - 9), itg_v2(x, bottom), ITG_POSE_COLOR);
    return axis;
}
