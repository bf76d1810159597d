/* The profiler. It measures only while it is showing. */
#include "runtime/script/script.h"
#include "tools/editor/drawer/drawer.h"

enum { FRAMES = 120, PHASES = 4, LINE = 19, GRAPH_HEIGHT = 58, GUTTER = 14, NARROWEST_COLUMN = 190 };

#define STRETCH_SECONDS 0.5

static const struct {
    const char *name;
    itg_tone tone;
} phases[PHASES] = {{"ticks", ITG_TONE_ACCENT},
                    {"editor", ITG_TONE_GOOD},
                    {"drawing", ITG_TONE_PREFAB},
                    {"presenting", ITG_TONE_FAINT}};

typedef struct {
    itg_tick_observer observer;
    itg_world *world; /* while it is measured */
    double mark;

    /* Sums over the stretch so far. */
    itg_measurements frame, tick;
    itg_script_times scripts;
    double seconds;
    int frames, ticks;

    itg_profile profile;
    double frame_rate;
    itg_render_statistics drawn;
    float graph[FRAMES][PHASES]; /* a ring, in seconds */
    int newest;
} profiler;

static void add(itg_measurements *readings, const char *name, double amount) {
    itg_measurement reading = {.amount = amount};
    snprintf(reading.name, sizeof reading.name, "%s", name);
    itg_each (known, readings) {
        if (strcmp(known->name, reading.name) == 0) {
            known->amount += amount;
            return;
        }
    }
    itg_push(readings, reading);
}

static void passed(itg_tick_observer *observer, const char *name) {
    profiler *self = (profiler *)observer;
    if (name)
        add(&self->tick, name, itg_clock() - self->mark);
    else
        self->ticks++;
    self->mark = itg_clock();
}

static void begin_stretch(profiler *self) {
    self->frame.count = self->tick.count = self->scripts.count = 0;
    self->frames = self->ticks = 0;
    self->seconds = 0;
}

/* NULL stops it. */
static void measure(profiler *self, itg_world *world) {
    if (world == self->world)
        return;

    self->observer.passed = passed;
    itg_world_observe(world ? world : self->world, world ? &self->observer : NULL);
    itg_script_measure(world ? world : self->world, world ? &self->scripts : NULL);
    self->world = world;
    begin_stretch(self);
}

static void release(void *state) {
    profiler *self = state;
    itg_profile *profile = &self->profile;
    itg_measurements *all[] = {&self->frame,   &self->tick,       &profile->frame,
                               &profile->tick, &profile->scripts, &profile->memory};
    measure(self, NULL);
    itg_array_free(&self->scripts);
    for (int i = 0; i < ITG_COUNT(all); i++)
        itg_array_free(all[i]);
}

static const itg_editor_part part = {sizeof(profiler), release};

const itg_profile *itg_editor_profile(itg_editor *editor) {
    return &((profiler *)itg_editor_state(editor, &part))->profile;
}

/* ---- Measuring ---- */

static int most_first(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_measurement *)b)->amount, ((const itg_measurement *)a)->amount);
}

static void take_means(itg_measurements *means, const itg_measurements *sums, int count) {
    means->count = 0;
    itg_each (sum, sums)
        add(means, sum->name, sum->amount / count);
}

static void read_memory(itg_measurements *memory) {
    memory->count = 0;
    for (itg_owner owner = 0; owner < ITG_OWNER_COUNT; owner++) {
        if (itg_memory_of(owner).bytes == 0)
            continue;

        add(memory, itg_owner_name(owner), (double)itg_memory_of(owner).bytes);
        for (char *letter = itg_last(memory).name; *letter; letter++)
            *letter = (char)(*letter - 'A' + 'a');
    }
    itg_sort_array(memory, most_first);
}

/* A paused game keeps the figures of its last ticks. */
static void end_stretch(profiler *self) {
    itg_profile *profile = &self->profile;
    self->frame_rate = self->frames / self->seconds;
    take_means(&profile->frame, &self->frame, self->frames);
    read_memory(&profile->memory);
    if (self->ticks > 0) {
        take_means(&profile->tick, &self->tick, self->ticks);
        profile->scripts.count = 0;
        itg_each (script, &self->scripts)
            add(&profile->scripts, itg_text(self->world, script->file), script->seconds / self->ticks);
        itg_sort_array(&profile->scripts, most_first);
    }
    begin_stretch(self);
}

static void update(itg_editor *editor, double seconds) {
    profiler *self = itg_editor_state(editor, &part);
    measure(self, itg_editor_panel_showing(editor, &itg_profiler_panel) ? editor->world : NULL);
    if (!self->world)
        return;

    itg_frame_times times = itg_app_times(editor->app);
    const double spent[PHASES] = {times.ticking, times.editing, times.drawing, times.presenting};
    self->newest = (self->newest + 1) % FRAMES;
    for (int i = 0; i < PHASES; i++) {
        self->graph[self->newest][i] = (float)spent[i];
        add(&self->frame, phases[i].name, spent[i]);
    }
    if (itg_app_renderer(editor->app))
        self->drawn = itg_renderer_statistics(itg_app_renderer(editor->app));

    self->frames++;
    self->seconds += seconds;
    if (self->seconds >= STRETCH_SECONDS)
        end_stretch(self);
}

/* ---- Showing ---- */

typedef struct {
    char text[32];
} figure;

static figure as_time(double seconds) {
    figure shown;
    snprintf(shown.text, sizeof shown.text, "%.*f ms", seconds < 0.001 ? 3 : 1, seconds * 1000);
    return shown;
}

static figure as_size(double bytes) {
    figure shown;
    snprintf(shown.text, sizeof shown.text, bytes < 1e6 ? "%.1f kB" : "%.1f MB", bytes / (bytes < 1e6 ? 1e3 : 1e6));
    return shown;
}

/* A name and a figure, over a bar that fills `share` of the line. */
static void show_line(const char *name, const char *value, itg_tone tone, double share) {
    itg_rect room = itg_gui_room();
    itg_color bar = itg_gui_tone(tone);
    float width = itg_gui_text_width(value) + 5;
    bar.a = 0.25f;
    if (share * room.width >= 1)
        itg_gui_paint_box((itg_rect){room.x, room.y + 1, room.width * (float)share, LINE - 2}, bar, 2);

    itg_gui_paint_fitted((itg_rect){room.x + 4, room.y, room.width - width - 10, LINE}, tone, name);
    itg_gui_paint_fitted((itg_rect){room.x + room.width - width, room.y, width, LINE}, ITG_TONE_PLAIN, value);
    itg_gui_place(itg_v2(room.x, room.y + LINE));
}

static double total_of(const itg_measurements *readings) {
    double total = 0;
    itg_each (reading, readings)
        total += reading->amount;
    return total;
}

static void show_readings(const char *title, const itg_measurements *readings, figure (*print)(double)) {
    double total = total_of(readings);
    show_line(title, print(total).text, ITG_TONE_ACCENT, 0);
    itg_each (reading, readings)
        show_line(itg_path_name(reading->name), print(reading->amount).text, ITG_TONE_DIM,
                  total > 0 ? reading->amount / total : 0);
    itg_gui_gap(0);
}

static void next_column(const char *name, float width) {
    itg_gui_scroll_end();
    itg_gui_same_line();
    itg_gui_place(itg_v2(itg_gui_room().x + GUTTER - 4, itg_gui_room().y));
    itg_gui_scroll_begin(name, itg_v2(width, 0));
}

/* A bar for each frame, with a line at the length of a tick. */
static void show_graph(const profiler *self, float tick) {
    itg_rect area = itg_gui_room();
    float tallest = tick * 1.5f, width = area.width / FRAMES, bottom = area.y + GRAPH_HEIGHT;
    for (int i = 0; i < FRAMES; i++)
        tallest = itg_max(tallest, self->graph[i][0] + self->graph[i][1] + self->graph[i][2] + self->graph[i][3]);

    itg_gui_paint_box((itg_rect){area.x, area.y, area.width, GRAPH_HEIGHT}, (itg_color){0, 0, 0, 0.35f}, 0);
    for (int i = 0; i < FRAMES; i++) {
        float top = bottom;
        for (int phase = 0; phase < PHASES; phase++) {
            float height = self->graph[(self->newest + 1 + i) % FRAMES][phase] / tallest * GRAPH_HEIGHT;
            top -= height;
            itg_gui_paint_box((itg_rect){area.x + width * (float)i, top, width, height},
                              itg_gui_tone(phases[phase].tone), 0);
        }
    }

    float level = floorf(bottom - tick / tallest * GRAPH_HEIGHT);
    itg_gui_paint_line(itg_v2(area.x, level), itg_v2(area.x + area.width, level), (itg_color){1, 1, 1, 0.5f}, 1);
    itg_gui_place(itg_v2(area.x, bottom + 2));
}

static void show_frame(const itg_editor *editor, const profiler *self) {
    const itg_measurements *frame = &self->profile.frame;
    char title[48], triangles[32];
    snprintf(title, sizeof title, "Frame, %.0f a second", self->frame_rate);
    show_line(title, as_time(total_of(frame)).text, ITG_TONE_ACCENT, 0);
    show_graph(self, itg_world_dt(editor->world));
    for (int i = 0; i < frame->count; i++)
        show_line(frame->items[i].name, as_time(frame->items[i].amount).text, phases[i].tone, 0);

    snprintf(title, sizeof title, "%d draw calls", self->drawn.draw_calls);
    snprintf(triangles, sizeof triangles, "%d triangles", self->drawn.triangles);
    show_line(title, triangles, ITG_TONE_PLAIN, 0);
}

static void show(itg_editor *editor) {
    const profiler *self = itg_editor_state(editor, &part);
    float room = itg_gui_room().width;
    bool wide = room >= 4 * NARROWEST_COLUMN;
    float column = floorf(wide ? room / 4 : room / 2) - GUTTER;

    itg_gui_scroll_begin("frame", itg_v2(column + GUTTER, 0));
    show_frame(editor, self);
    next_column("tick", column);
    show_readings("Tick", &self->profile.tick, as_time);
    if (wide)
        next_column("scripts", column);
    show_readings("Scripts", &self->profile.scripts, as_time);
    if (wide)
        next_column("memory", column);
    show_readings("Memory", &self->profile.memory, as_size);
    itg_gui_scroll_end();
}

const itg_drawer_panel itg_profiler_panel = {"Profiler", ITG_ICON_GAUGE, "Ctrl+6", show, update};
