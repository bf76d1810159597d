/* The report of `integral routes`: a list, a tint on the ground, and routes that play. */
#include "tools/routes/routes.h"

#include "core/base/process.h"
#include "core/base/worker.h"
#include "runtime/api/standard.h"
#include "tools/editor/time/time.h"

#define LEAD_SECONDS 6
#define SPOT_RADIUS 0.75f

/* A search on another thread, of the game as it is saved. */
typedef struct {
    itg_path folder;
    atomic_bool stop, verifying;
    atomic_int done, total;
    bool ok;
    itg_error error;
} search_job;

typedef struct {
    json_t *report;
    uint64_t stamp;
    ITG_ARRAY(const json_t *) rows; /* the findings, faults first */
    const json_t *chosen;
    bool untinted;
    itg_worker *worker;
    search_job job;
    bool searching;
} routes_view;

static void release(void *state) {
    routes_view *view = state;
    if (view->worker) {
        view->job.stop = true;
        itg_worker_wait(view->worker);
        itg_worker_take(view->worker);
        itg_worker_free(view->worker);
    }
    json_decref(view->report);
    itg_array_free(&view->rows);
}

static const itg_editor_part part = {sizeof(routes_view), release};

/* ---- Searching ---- */

static void note_progress(itg_routes_progress progress, void *context) {
    search_job *job = context;
    job->verifying = strcmp(progress.phase, "verifying") == 0;
    job->done = progress.done;
    job->total = progress.total;
}

static void search(void *context) {
    search_job *job = context;
    itg_routes_def def = {job->folder.text,  itg_standard_registry, itg_maxi(itg_core_count() - 1, 1),
                          ITG_ROUTES_BUDGET, ITG_ROUTES_EFFORT,     .progress = note_progress,
                          .context = job,    .stop = &job->stop};
    json_t *report = itg_find_routes(def, &job->error);
    job->ok = report != NULL;
    json_decref(report);
}

static bool can_search(const itg_editor *editor) {
    const routes_view *view = itg_editor_state((itg_editor *)editor, &part);
    return !view->searching && itg_library_folder(editor->engine->library);
}

static void begin_search(itg_editor *editor, int unused) {
    (void)unused;
    routes_view *view = itg_editor_state(editor, &part);
    if (itg_editor_unsaved(editor) && !itg_editor_save(editor))
        return;

    itg_editor_show_panel(editor, &itg_routes_panel);
    view->job = (search_job){itg_path_join(itg_library_folder(editor->engine->library), ".")};
    view->worker = view->worker ? view->worker : itg_worker_new();
    view->searching = true;
    itg_worker_add(view->worker, search, &view->job);
}

static void load_report(itg_editor *editor, routes_view *view) {
    const char *folder = itg_library_folder(editor->engine->library);
    itg_path path = itg_path_join(folder ? folder : ".", ITG_ROUTES_REPORT);
    uint64_t stamp = folder ? itg_file_stamp(path.text) : 0;
    if (stamp == view->stamp)
        return;

    itg_error error;
    itg_buffer text = {0};
    json_decref(view->report);
    view->stamp = stamp;
    view->chosen = view->report = NULL;
    view->rows.count = 0;
    if (stamp && itg_file_read(path.text, &text, &error))
        view->report =
            itg_json_parse_format(path.text, itg_buffer_text(&text), (size_t)text.count, ITG_ROUTES_FORMAT, &error);
    itg_editor_check(editor, view->report || !stamp, &error);
    itg_array_free(&text);

    const json_t *findings = json_object_get(view->report, "findings");
    for (int faults = 1; faults >= 0; faults--)
        for (size_t i = 0; i < json_array_size(findings); i++)
            if (itg_finding_is_fault(json_array_get(findings, i)) == faults)
                itg_push(&view->rows, json_array_get(findings, i));
}

static void update(itg_editor *editor, double seconds) {
    (void)seconds;
    routes_view *view = itg_editor_state(editor, &part);
    if (view->searching && itg_worker_take(view->worker)) {
        view->searching = false;
        itg_editor_check(editor, view->job.ok, &view->job.error);
    }
    if (itg_editor_panel_showing(editor, &itg_routes_panel))
        load_report(editor, view);
}

/* ---- Playing ---- */

static bool start_afresh(itg_editor *editor, itg_error *error) {
    itg_game *fresh = itg_game_new(editor->document, (itg_game_def){0}, error);
    itg_snapshot *start = fresh ? itg_game_snapshot(fresh, error) : NULL;
    bool ok = start && itg_game_restore(editor->engine->game, start, error);
    if (start)
        itg_snapshot_free(start);
    if (fresh)
        itg_game_free(fresh);
    itg_editor_clear_markers(editor);
    return ok;
}

bool itg_editor_play_route(itg_editor *editor, const json_t *finding, itg_error *error) {
    itg_route_input input = {0};
    itg_editor_settle(editor);
    bool ok = (itg_finding_input(finding, &input) || itg_fail(error, "It has no route")) && start_afresh(editor, error);
    for (int i = 0; ok && i < input.count; i++) {
        ok = itg_game_tick(editor->engine->game, &input.items[i], error);
        itg_world_outbox(editor->world)->count = 0;
        itg_editor_note_markers(editor);
    }
    itg_array_free(&input);

    itg_editor_go_to(editor, itg_editor_span(editor).now -
                                 (int64_t)ok * LEAD_SECONDS * itg_world_settings(editor->world)->tick_rate);
    if (ok)
        itg_editor_replay(editor);
    editor->following = true;
    return ok;
}

static bool is_here(const itg_editor *editor, const json_t *item) {
    return strcmp(itg_finding_text(item, "level"), itg_document_level(editor->document)) == 0;
}

/* What has no route is looked at instead. */
static void choose(itg_editor *editor, const json_t *finding) {
    itg_error error;
    itg_vec3 at = itg_finding_position(finding);
    if (json_object_get(finding, "input")) {
        itg_editor_check(editor, itg_editor_play_route(editor, finding, &error), &error);
    } else if (is_here(editor, finding) || itg_editor_open_level(editor, itg_finding_text(finding, "level"))) {
        itg_editor_refresh(editor);
        editor->following = false;
        itg_viewport_frame(&editor->viewport, itg_aabb_grow((itg_aabb){at, at}, 7), itg_v2(1, 1), editor->room);
    }
}

/* ---- Showing ---- */

void itg_editor_draw_routes(itg_editor *editor, itg_canvas *canvas) {
    const routes_view *view = itg_editor_state(editor, &part);
    if (view->untinted || !itg_editor_panel_showing(editor, &itg_routes_panel))
        return;

    size_t index;
    const json_t *item;
    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    json_array_foreach (json_object_get(view->report, "ground"), index, item) {
        itg_vec3 at = itg_finding_position(item);
        itg_vec2 middle = itg_lens_pixel(&lens, at);
        float radius = itg_clamp(
            itg_length2(itg_sub2(itg_lens_pixel(&lens, itg_add(at, itg_v3(SPOT_RADIUS, 0, 0))), middle)), 2, 80);
        if (!is_here(editor, item))
            continue;
        itg_draw_circle(canvas, itg_v3(middle.x, middle.y, 0), 0.7f * radius, 0,
                        itg_fade(itg_ground_color(item), 0.22f));
        itg_draw_circle(canvas, itg_v3(middle.x, middle.y, 0), itg_max(0.18f * radius, 1.5f), 0,
                        itg_ground_color(item));
    }
    itg_each (finding, &view->rows) {
        itg_vec2 at = itg_lens_pixel(&lens, itg_finding_position(*finding));
        if (is_here(editor, *finding) && itg_finding_is_fault(*finding))
            itg_draw_circle(canvas, itg_v3(at.x, at.y, 0), 16 * editor->scale, 2.5f * editor->scale,
                            itg_gui_tone(ITG_TONE_PROBLEM));
    }
}

static void show_heading(itg_editor *editor, routes_view *view) {
    bool tinted = !view->untinted;
    if (itg_gui_button(view->searching ? "Stop###search" : ITG_ICON_SEARCH " Search###search", ITG_BUTTON, 0)) {
        view->job.stop = true;
        itg_editor_run(editor, "Search for routes");
    }
    itg_gui_same_line();
    itg_gui_checkbox("Tint the ground", &tinted);
    view->untinted = !tinted;
    itg_gui_same_line();

    itg_buffer text = {0};
    if (view->searching)
        itg_append_format(&text, "%s: %d of %d", view->job.verifying ? "Verifying" : "Searching", view->job.done,
                          view->job.total);
    else if (view->report)
        itg_summarise_routes(&text, view->report);
    else
        itg_append_text(&text, "Saves the game, and finds where the player can get to.");
    itg_gui_text(ITG_TONE_DIM, "   %s", text.items);
    itg_array_free(&text);
}

static void show(itg_editor *editor) {
    routes_view *view = itg_editor_state(editor, &part);
    const json_t *clicked = NULL;
    show_heading(editor, view);
    itg_gui_scroll_begin("findings", itg_v2(0, 0));
    itg_gui_list list = itg_gui_list_begin(view->rows.count, ITG_GUI_ROW);
    for (int i = list.first; i < list.end; i++) {
        const json_t *finding = view->rows.items[i];
        bool fault = itg_finding_is_fault(finding), plays = json_object_get(finding, "input") != NULL;
        itg_time_text length = itg_time_of(editor, json_integer_value(json_object_get(finding, "ticks")) & INT32_MAX);
        itg_buffer text = {0};
        itg_describe_finding(&text, finding);
        itg_gui_push_id((uint64_t)i);
        itg_gui_row row = {plays ? ITG_ICON_PLAY : ITG_ICON_CROSSHAIRS, text.items, plays ? length.text : NULL,
                           fault ? ITG_TONE_PROBLEM : ITG_TONE_PLAIN, .selected = finding == view->chosen};
        clicked = itg_gui_show_row("finding", row) ? finding : clicked;
        itg_gui_pop_id();
        itg_array_free(&text);
    }
    itg_gui_list_end(list);
    itg_gui_scroll_end();
    if (clicked)
        choose(editor, view->chosen = clicked);
}

static const itg_editor_command commands[] = {
    {"Search for routes", "Play", ITG_ICON_ROUTES, NULL, begin_search, 0, can_search, .starts_group = true},
    {0},
};

const itg_drawer_panel itg_routes_panel = {"Routes", ITG_ICON_ROUTES, NULL, show, update, .commands = commands};
