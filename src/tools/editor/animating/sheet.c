/* The sheet of keys: a row for all of them, one for events, and one for each track. */
#include "tools/editor/animating/session.h"
#include "tools/editor/rigging/rig.h"

enum { ALL_ROW, EVENT_ROW, FIRST_TRACK_ROW, REACH = 7, TREMBLE = 3 };

typedef enum { IDLE, HOLDING, MOVING, BOXING, SPENT } phase;

typedef struct {
    phase phase;
    itg_vec2 pressed_at;
    float held_time, shift;
    json_t *original;     /* the clip's file when the drag began */
    itg_key_places taken; /* and what was picked */
    itg_key_places found;
} sheet_state;

/* The sheet for one pass. */
typedef struct {
    itg_editor *editor;
    itg_session *session;
    sheet_state *state;
    itg_time_axis axis;
    itg_rect area;
} sheet;

static void release(void *state) {
    sheet_state *own = state;
    json_decref(own->original);
    itg_array_free(&own->taken);
    itg_array_free(&own->found);
}

static const itg_editor_part part = {sizeof(sheet_state), release};

static float row_y(const sheet *s, int row) {
    return s->area.y + ((float)row + 0.5f) * ITG_TRACK_ROW;
}

static int row_at(const sheet *s, float y) {
    return (int)floorf((y - s->area.y) / ITG_TRACK_ROW);
}

/* Lists in `found` the keys that show within a box. */
static void find_keys(const sheet *s, itg_vec2 a, itg_vec2 b) {
    const itg_clip *clip = itg_open_clip(s->editor);
    itg_screen_box box = itg_screen_box_between(a, b);
    int top = row_at(s, box.min.y), bottom = row_at(s, box.max.y);
    s->state->found.count = 0;
    for (int track = ITG_EVENT_TRACK; track < clip->track_count; track++) {
        int row = FIRST_TRACK_ROW + track;
        json_t *keys = (row >= top && row <= bottom) || (top <= ALL_ROW && bottom >= ALL_ROW)
                           ? itg_clip_keys(clip->file, track)
                           : NULL;
        for (size_t i = 0; i < json_array_size(keys); i++) {
            float time = itg_key_time(json_array_get(keys, i)), x = itg_time_x(s->axis, time);
            if (x >= box.min.x && x <= box.max.x)
                itg_push(&s->state->found, (itg_key_place){track, time});
        }
    }
}

/* Leaves in `found` those of the nearest moment. */
static bool find_keys_at(const sheet *s, itg_vec2 mouse) {
    itg_key_places *found = &s->state->found;
    find_keys(s, itg_v2(mouse.x - REACH, mouse.y), itg_v2(mouse.x + REACH, mouse.y));
    float wanted = itg_time_at(s->axis, mouse.x), nearest = INFINITY;
    itg_each (place, found)
        nearest = fabsf(place->time - wanted) < fabsf(nearest - wanted) ? place->time : nearest;
    for (int i = found->count - 1; i >= 0; i--)
        if (fabsf(found->items[i].time - nearest) >= ITG_KEY_TOLERANCE)
            itg_remove(found, i);
    s->state->held_time = nearest;
    return found->count > 0;
}

static void pick(itg_key_places *picked, const itg_key_places *places, bool on) {
    itg_each (place, places) {
        int index = itg_find_key_place(picked, *place);
        if (on && index < 0)
            itg_push(picked, *place);
        else if (!on && index >= 0)
            itg_remove(picked, index);
    }
}

static void add_key(const sheet *s, int track, float time) {
    const itg_clip *clip = itg_open_clip(s->editor);
    itg_rig_enter(s->editor, ITG_RIG_POSE);
    itg_session_seek(s->editor, time);
    if (track == ITG_EVENT_TRACK) {
        itg_editor_run(s->editor, "Add an event");
        return;
    }

    json_t *file = json_deep_copy(clip->file);
    for (int i = 0; i < clip->track_count; i++) {
        itg_key_place place = {i, s->session->time};
        if (i == track || track < ITG_EVENT_TRACK) {
            itg_clip_set_key(file, place, itg_track_value(&clip->tracks[i], place.time));
            itg_push(&s->session->picked, place);
        }
    }
    itg_session_write(s->editor, "Key", file);
}

static phase press(const sheet *s, itg_vec2 mouse, bool twice) {
    const itg_clip *clip = itg_open_clip(s->editor);
    itg_key_places *picked = &s->session->picked;
    int track = row_at(s, mouse.y) - FIRST_TRACK_ROW;
    bool adding = s->editor->modifiers & ITG_SHIFT, on_track = track >= 0 && track < clip->track_count;
    if (mouse.x < s->area.x + ITG_TRACK_NAMES) {
        if (on_track)
            itg_choose_track(s->editor, clip, track);
        return SPENT;
    }

    bool on_key = find_keys_at(s, mouse), was = on_key && itg_find_key_place(picked, s->state->found.items[0]) >= 0;
    if (!adding && !was)
        picked->count = 0;
    pick(picked, &s->state->found, !(adding && was));
    if (on_key && on_track)
        s->session->track = track;
    if (twice && !on_key && track < clip->track_count) {
        add_key(s, track, itg_time_at(s->axis, mouse.x));
        return SPENT;
    }
    return !on_key ? BOXING : adding && was ? SPENT : HOLDING;
}

static void begin_moving(const sheet *s) {
    sheet_state *state = s->state;
    json_decref(state->original);
    state->original = json_incref(itg_open_clip(s->editor)->file);
    state->taken.count = 0;
    itg_each (place, &s->session->picked)
        itg_push(&state->taken, *place);
    state->shift = 0;
    state->phase = MOVING;
    itg_editor_tweak(s->editor, "Move keys");
}

/* With Alt, the earliest stays and the rest stretch. */
static void move(const sheet *s, itg_vec2 mouse) {
    sheet_state *state = s->state;
    float first = INFINITY, last = 0, length = itg_open_clip(s->editor)->length;
    itg_each (place, &state->taken) {
        first = itg_min(first, place->time);
        last = itg_max(last, place->time);
    }

    float moved = (mouse.x - state->pressed_at.x) / s->axis.width * s->axis.span;
    float shift = itg_snap_time(s->editor, state->held_time + moved) - state->held_time;
    bool stretches = s->editor->modifiers & ITG_ALT && state->held_time > first;
    shift = stretches ? shift : itg_clamp(shift, -first, itg_max(length - last, 0));
    if (shift == state->shift)
        return;

    float scale =
        stretches ? itg_max(itg_min(1 + shift / (state->held_time - first), (length - first) / (last - first)), 0.05f)
                  : 1;
    state->shift = shift;
    itg_shift_keys(s->editor, state->original, &state->taken, scale, stretches ? first * (1 - scale) : shift);
}

static void let_go(const sheet *s, itg_vec2 mouse) {
    if (s->state->phase == BOXING && itg_length2(itg_sub2(mouse, s->state->pressed_at)) > TREMBLE) {
        find_keys(s, s->state->pressed_at, mouse);
        pick(&s->session->picked, &s->state->found, true);
    } else if (s->state->phase == HOLDING && !(s->editor->modifiers & ITG_SHIFT)) {
        s->session->picked.count = 0;
        pick(&s->session->picked, &s->state->found, true);
        itg_rig_enter(s->editor, ITG_RIG_POSE);
        itg_session_seek(s->editor, s->state->held_time);
        s->session->played = s->session->time = s->state->held_time;
    }
    s->state->phase = IDLE;
}

static void follow_mouse(const sheet *s, itg_gui_item item) {
    sheet_state *state = s->state;
    itg_vec2 mouse = itg_gui_mouse();
    if (!item.active) {
        let_go(s, mouse);
    } else if (state->phase == IDLE) {
        state->pressed_at = mouse;
        state->phase = press(s, mouse, item.double_clicked);
    } else if (state->phase == HOLDING && fabsf(mouse.x - state->pressed_at.x) > TREMBLE) {
        begin_moving(s);
    }

    if (state->phase == MOVING && s->editor->tweaking && itg_gui_key_pressed(ITG_KEY_ESCAPE)) {
        itg_document_cancel(s->editor->document);
        s->editor->tweaking = false;
        s->session->picked.count = 0;
        pick(&s->session->picked, &state->taken, true);
    }
    if (state->phase == MOVING && !s->editor->tweaking)
        state->phase = SPENT;
    if (state->phase == MOVING)
        move(s, mouse);
}

/* ---- Painting ---- */

static void paint_key(const sheet *s, int row, itg_key_place place, itg_interpolation shape, itg_tone tone) {
    float x = itg_time_x(s->axis, place.time);
    bool picked = itg_find_key_place(&s->session->picked, place) >= 0;
    if (x >= s->axis.left - 1 && x < s->area.x + s->area.width)
        itg_paint_key(itg_v2(x, row_y(s, row)), shape, picked ? ITG_REST_COLOR : itg_gui_tone(tone));
}

static void paint_summary(const sheet *s, const itg_clip *clip) {
    itg_map columns = {0};
    itg_gui_paint_fitted((itg_rect){s->area.x + 4, s->area.y, ITG_TRACK_NAMES, ITG_TRACK_ROW}, ITG_TONE_DIM,
                         "All keys");
    for (int track = 0; track < clip->track_count; track++) {
        for (int i = 0; i < clip->tracks[track].key_count; i++) {
            itg_key_place place = {track, clip->tracks[track].times[i]};
            if (!itg_map_put(&columns, 1 + (uint64_t)itg_clamp(itg_time_x(s->axis, place.time), 0, 1e6f))->number++)
                paint_key(s, ALL_ROW, place, ITG_KEY_LINEAR, ITG_TONE_DIM);
        }
    }
    itg_map_free(&columns);

    float top = s->area.y + ITG_TRACK_ROW;
    itg_gui_paint_fitted((itg_rect){s->area.x + 4, top, ITG_TRACK_NAMES, ITG_TRACK_ROW}, ITG_TONE_DIM, "Events");
    for (int i = 0; i < clip->event_count; i++) {
        float x = itg_time_x(s->axis, clip->events[i].time) + 8;
        float end =
            i + 1 < clip->event_count ? itg_time_x(s->axis, clip->events[i + 1].time) - 6 : s->area.x + s->area.width;
        paint_key(s, EVENT_ROW, (itg_key_place){ITG_EVENT_TRACK, clip->events[i].time}, ITG_KEY_LINEAR, ITG_TONE_GOOD);
        if (x > s->axis.left && end > x + 16)
            itg_gui_paint_fitted((itg_rect){x, top, end - x, ITG_TRACK_ROW}, ITG_TONE_GOOD, clip->events[i].name);
    }
}

static void paint(const sheet *s, itg_rect seen) {
    const itg_clip *clip = itg_open_clip(s->editor);
    itg_paint_time_grid(s->axis, s->area, clip->length);
    itg_paint_playhead(s->editor, s->axis, s->area);
    paint_summary(s, clip);
    if (clip->track_count == 0)
        itg_gui_paint_text(itg_v2(s->axis.left + 12, s->area.y + 2.5f * ITG_TRACK_ROW), ITG_TONE_DIM,
                           "Drag a bone or a joint in the view to make the first key.");

    int end = itg_mini(row_at(s, seen.y + seen.height) + 1 - FIRST_TRACK_ROW, clip->track_count);
    for (int track = itg_maxi(row_at(s, seen.y) - FIRST_TRACK_ROW, 0); track < end; track++) {
        const itg_track *own = &clip->tracks[track];
        float y = row_y(s, FIRST_TRACK_ROW + track), last = -INFINITY;
        itg_paint_track_name(s->editor, clip, track,
                             (itg_rect){s->area.x, y - ITG_TRACK_ROW / 2.0f, ITG_TRACK_NAMES, ITG_TRACK_ROW});
        itg_gui_paint_line(itg_v2(s->axis.left, y), itg_v2(s->axis.left + s->axis.width, y),
                           (itg_color){1, 1, 1, 0.06f}, 1);
        for (int i = 0; i < own->key_count; i++) {
            if (itg_time_x(s->axis, own->times[i]) < last + 2)
                continue;
            last = itg_time_x(s->axis, own->times[i]);
            paint_key(s, FIRST_TRACK_ROW + track, (itg_key_place){track, own->times[i]}, own->interpolations[i],
                      ITG_TONE_PLAIN);
        }
    }

    itg_screen_box box = itg_screen_box_between(s->state->pressed_at, itg_gui_mouse());
    if (s->state->phase == BOXING)
        itg_gui_paint_box((itg_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y},
                          itg_fade(ITG_REST_COLOR, 0.2f), 0);
}

void itg_show_key_sheet(itg_editor *editor, itg_time_axis axis) {
    itg_rect seen = itg_gui_room();
    float height = (float)(FIRST_TRACK_ROW + itg_open_clip(editor)->track_count) * ITG_TRACK_ROW;
    itg_gui_scroll_begin("sheet", itg_v2(0, 0));
    itg_follow_selection(editor, itg_open_clip(editor), FIRST_TRACK_ROW);
    itg_gui_area("keys", itg_v2(0, height > seen.height ? height : 0));
    itg_gui_item item = itg_gui_last_item();
    sheet s = {editor, itg_editor_session(editor), itg_editor_state(editor, &part), axis, item.area};
    paint(&s, seen);
    s.session->has_keys |= item.active;
    follow_mouse(&s, item);

    if (item.right_clicked)
        itg_gui_open_popup("keys");
    if (itg_gui_popup_begin("keys")) {
        itg_show_menu(editor, "Edit/Animation");
        itg_gui_popup_end();
    }
    itg_gui_scroll_end();
}
