/* The timeline below the view, and the drawer's list of its markers. */
#include "tools/editor/time/time.h"

#define SHORTEST_SECONDS 10.0 /* that the track spans, unless it is zoomed */
#define GRAB 5.0f             /* how near a marker the mouse must be, in points */

enum { HEIGHT = 36, TRACK_TOP = 17, TRACK_HEIGHT = 8, NARROW = 520 };

typedef struct {
    bool hidden;
    bool close_up; /* the track spans the few seconds about the present, rather than everything */
    bool scrubbing;
    double from, to; /* the ticks at the track's ends */
} bar_state;

static const itg_editor_part part = {sizeof(bar_state)};

bool *itg_timeline_hidden(const itg_editor *editor) {
    return &((bar_state *)itg_editor_state((itg_editor *)editor, &part))->hidden;
}

static double tick_rate(const itg_editor *editor) {
    return itg_world_settings(editor->world)->tick_rate;
}

itg_time_text itg_time_of(const itg_editor *editor, int64_t tick) {
    itg_time_text made;
    long long hundredths = (long long)((double)tick * 100 / tick_rate(editor));
    snprintf(made.text, sizeof made.text, "%lld:%02lld.%02lld", hundredths / 6000, hundredths / 100 % 60,
             hundredths % 100);
    return made;
}

/* The track holds still under a drag, and in close-up for as long as the present is well inside it. */
static void choose_range(const itg_editor *editor, bar_state *bar, itg_time_span span) {
    double length = SHORTEST_SECONDS * tick_rate(editor), now = (double)span.now;
    bool fits = fabs(bar->to - bar->from - length) < 1 && now > bar->from + length / 20 && now < bar->to - length / 20;
    if (bar->scrubbing || (bar->close_up && fits))
        return;

    bar->from = (double)span.first;
    bar->to = fmax((double)span.end, bar->from + length);
    if (bar->close_up) {
        bar->from = fmax(bar->from, fmin(now - length / 2, bar->to - length));
        bar->to = bar->from + length;
    }
}

static float x_of(const bar_state *bar, itg_rect track, double tick) {
    return track.x + track.width * itg_clamp((float)((tick - bar->from) / (bar->to - bar->from)), 0, 1);
}

static void paint_stretch(const bar_state *bar, itg_rect track, int64_t from, int64_t to, itg_color color) {
    float left = x_of(bar, track, (double)from), right = x_of(bar, track, (double)to);
    if (right > left)
        itg_gui_paint_box((itg_rect){left, track.y, right - left, track.height}, color, 3);
}

static void paint_ruler(const itg_editor *editor, const bar_state *bar, itg_rect track) {
    static const int steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 36000};
    double rate = tick_rate(editor), points_a_second = track.width * rate / (bar->to - bar->from);
    int step = 0;
    while (step < ITG_COUNT(steps) - 1 && steps[step] * points_a_second < 56)
        step++;

    for (long long second = (long long)ceil(bar->from / rate / steps[step]) * steps[step];
         (double)second * rate <= bar->to; second += steps[step]) {
        char text[32];
        float x = roundf(x_of(bar, track, (double)second * rate));
        snprintf(text, sizeof text, "%lld:%02lld", second / 60, second % 60);
        itg_gui_paint_box((itg_rect){x, track.y - 7, 1, 6}, itg_gui_tone(ITG_TONE_FAINT), 0);
        if (x + 34 < track.x + track.width)
            itg_gui_paint_text(itg_v2(x + 4, track.y - 17), ITG_TONE_FAINT, text);
    }
}

/* Returns the one under the mouse, or NULL. */
static const itg_marker *paint_markers(const itg_editor *editor, const bar_state *bar, itg_rect track) {
    const itg_marker *nearest = NULL;
    itg_vec2 mouse = itg_gui_mouse();
    float foot = track.y + track.height, least = mouse.y > foot - 2 ? GRAB : 0;
    itg_each (marker, itg_editor_markers(editor)) {
        if ((double)marker->tick < bar->from || (double)marker->tick > bar->to)
            continue;
        float x = x_of(bar, track, (double)marker->tick);
        itg_gui_paint_triangle(itg_v2(x, foot - 1), itg_v2(x + 4, foot + 7), itg_v2(x - 4, foot + 7),
                               itg_gui_tone(itg_marker_tone(marker)));
        if (fabsf(x - mouse.x) < least) {
            least = fabsf(x - mouse.x);
            nearest = marker;
        }
    }
    return nearest;
}

static void show_track(itg_editor *editor, bar_state *bar, itg_rect area) {
    itg_time_span span = itg_editor_span(editor);
    itg_rect track = {area.x + 8, area.y + TRACK_TOP, itg_max(area.width - 16, 1), TRACK_HEIGHT};
    itg_color accent = itg_gui_tone(ITG_TONE_ACCENT), plain = itg_gui_tone(ITG_TONE_PLAIN);
    choose_range(editor, bar, span);
    itg_gui_place(itg_v2(area.x, area.y));
    itg_gui_area("track", itg_v2(itg_max(area.width, 1), area.height));
    itg_gui_item item = itg_gui_last_item();

    paint_ruler(editor, bar, track);
    itg_gui_paint_box(track, itg_fade(plain, 0.08f), 3);
    paint_stretch(bar, track, span.now, span.end, (itg_color){1, 0.78f, 0.25f, 0.45f});
    paint_stretch(bar, track, span.first, span.now, accent);
    const itg_marker *marker = paint_markers(editor, bar, track);
    float x = roundf(x_of(bar, track, (double)span.now));
    itg_gui_paint_box((itg_rect){x - 2, track.y - 5, 4, track.height + 10}, plain, 2);

    double share = itg_clamp((itg_gui_mouse().x - track.x) / track.width, 0, 1);
    int64_t tick = marker ? marker->tick : (int64_t)(bar->from + share * (bar->to - bar->from) + 0.5);
    if (item.hovered && !item.active && marker)
        itg_gui_tooltip(marker->text, itg_time_of(editor, tick).text);
    bar->scrubbing = item.active;
    if (item.active && (tick != span.now || !itg_app_paused(editor->app)))
        itg_editor_go_to(editor, tick);
}

static void show_transport(itg_editor *editor, itg_time_span span, bool narrow) {
    bool stopped = itg_app_paused(editor->app) || itg_app_error(editor->app);
    if (!narrow) {
        itg_command_button(editor, "Back one second");
        itg_gui_same_line();
    }
    itg_command_button(editor, "Step back one tick");
    itg_gui_same_line();
    if (itg_gui_icon_button(stopped ? ITG_ICON_PLAY "###live" : ITG_ICON_PAUSE "###live", false, NULL))
        itg_editor_run(editor, "Pause");
    itg_gui_tooltip(!stopped              ? "Pause"
                    : span.now < span.end ? "Play on from here, in place of the recorded input"
                                          : "Resume",
                    "P");
    itg_gui_same_line();
    itg_command_button(editor, "Play the recorded input");
    itg_gui_same_line();
    itg_command_button(editor, "Step one tick");
    itg_gui_same_line();
}

static void show_options(itg_editor *editor, bar_state *bar) {
    char speed[32];
    snprintf(speed, sizeof speed, "%g\u00d7###speed", itg_app_speed(editor->app));
    if (itg_gui_button(speed, itg_app_speed(editor->app) == 1 ? ITG_FLAT_BUTTON : ITG_LIT_BUTTON, 46))
        itg_gui_open_popup("speeds");
    itg_gui_tooltip("Speed", NULL);
    if (itg_gui_popup_below_begin("speeds")) {
        itg_each (command, &editor->commands)
            if (command->menu && strcmp(command->menu, "Play/Speed") == 0)
                itg_command_item(editor, command->name);
        itg_gui_popup_end();
    }
    itg_gui_same_line();
    bar->close_up ^=
        itg_gui_icon_button(ITG_ICON_ZOOM_IN, bar->close_up, "Show only the ten seconds about the present");
    itg_gui_same_line();
    itg_command_button(editor, "Trail");
}

void itg_show_timeline(itg_editor *editor, itg_rect *room) {
    bar_state *bar = itg_editor_state(editor, &part);
    itg_time_span span = itg_editor_span(editor);
    if (bar->hidden || span.end == span.first || room->height < 4 * HEIGHT)
        return;

    room->height -= HEIGHT;
    itg_rect area = {room->x, room->y + room->height, room->width, HEIGHT};
    bool narrow = area.width < NARROW;
    float options_width = narrow ? 4 : 112, right = area.x + area.width - options_width;
    itg_gui_panel_begin("timeline", area, ITG_BAR);
    show_transport(editor, span, narrow);

    itg_rect row = itg_gui_room();
    if (!narrow) {
        itg_gui_code_begin();
        itg_gui_paint_fitted((itg_rect){row.x + 4, row.y, 70, ITG_GUI_ROW}, ITG_TONE_PLAIN,
                             itg_time_of(editor, span.now).text);
        itg_gui_code_end();
        itg_gui_place(itg_v2(right, row.y));
        show_options(editor, bar);
        row.x += 68;
    }
    show_track(editor, bar, (itg_rect){row.x, area.y + 1, right - row.x, HEIGHT - 2});
    itg_gui_panel_end();
}

void itg_show_error_offer(itg_editor *editor) {
    char label[96];
    itg_time_span span = itg_editor_span(editor);
    snprintf(label, sizeof label, ITG_ICON_STEP_BACK " Pause at tick %lld, just before it###before",
             (long long)span.now);
    if (itg_gui_button(label, ITG_BUTTON, 0))
        itg_editor_go_to(editor, span.now);

    const char *earlier = ITG_ICON_REWIND " A second earlier";
    if (itg_gui_room().width - itg_gui_last_item().area.width >= itg_gui_text_width(earlier) + ITG_GUI_ROW)
        itg_gui_same_line();
    if (itg_gui_button(earlier, ITG_BUTTON, 0))
        itg_editor_go_to(editor, span.now - (int64_t)tick_rate(editor));
}

/* ---- The drawer's tab ---- */

static void show_markers(itg_editor *editor) {
    static const char *const icons[] = {ITG_ICON_BOLT, ITG_ICON_PENCIL, ITG_ICON_PROBLEM};
    const itg_markers *markers = itg_editor_markers(editor);
    int64_t chosen = -1;
    if (markers->count == 0)
        itg_gui_paragraph(ITG_TONE_DIM, "Edits, errors, prints and what the player reaches are listed here.");

    itg_gui_list list = itg_gui_list_begin(markers->count, ITG_GUI_ROW);
    for (int i = list.first; i < list.end; i++) {
        const itg_marker *marker = &markers->items[markers->count - 1 - i];
        itg_time_text time = itg_time_of(editor, marker->tick);
        itg_gui_row row = {icons[marker->kind], marker->text, time.text, itg_marker_tone(marker),
                           .selected = marker->tick == itg_editor_span(editor).now};
        itg_gui_push_id((uint64_t)i);
        chosen = itg_gui_show_row("marker", row) ? marker->tick : chosen;
        itg_gui_pop_id();
    }
    itg_gui_list_end(list);
    if (chosen >= 0)
        itg_editor_go_to(editor, chosen);
}

static void show(itg_editor *editor) {
    itg_trail_view *view = itg_editor_trail(editor);
    itg_gui_text(ITG_TONE_DIM, "The trail follows %s for",
                 view->subject ? itg_editor_name(editor, view->subject) : "the player");
    itg_gui_same_line();
    itg_gui_next_width(56);
    itg_gui_number("##seconds", &view->seconds, (itg_gui_range){0.05f, 0.5f, 20});
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_DIM, "seconds each way");
    itg_gui_scroll_begin("markers", itg_v2(0, 0));
    show_markers(editor);
    itg_gui_scroll_end();
}

static void update(itg_editor *editor, double seconds) {
    (void)seconds;
    itg_editor_note_markers(editor);
    itg_editor_update_trail(editor);
}

const itg_drawer_panel itg_time_panel = {"Markers", ITG_ICON_CLOCK, NULL, show, update, .commands = itg_time_commands};
