#include "tools/editor/editor.h"

#include "sim/content/camera.h"
#include "tools/editor/blocks.h"
#include "tools/editor/commands.h"
#include "tools/editor/flight.h"
#include "tools/editor/sectors.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/tools.h"

#include <stdarg.h>

itg_editor *itg_editor_new(itg_app *app) {
    itg_editor *editor = itg_new(itg_editor);
    editor->app = app;
    editor->engine = itg_app_engine(app);
    editor->document = editor->engine->document;
    editor->world = editor->engine->world;
    editor->store = itg_world_store(editor->world);

    editor->alpha = 1;
    editor->pointer.away = true;
    editor->tool = &itg_move_tool;
    itg_type_defaults(&itg_preferences_type, &editor->preferences);
    itg_stage_init(&editor->stage, editor->engine);
    itg_editor_resize(editor, itg_world_settings(editor->world)->window, 1);
    itg_editor_list_commands(editor);
    return editor;
}

void itg_editor_free(itg_editor *editor) {
    if (!editor)
        return;

    itg_editor_settle(editor);
    itg_each (entry, &editor->parts) {
        if (entry->part->release)
            entry->part->release(entry->state);
        itg_free(entry->state);
    }
    itg_array_free(&editor->parts);
    itg_array_free(&editor->commands);
    itg_array_free(&editor->selection);

    itg_array_free(&editor->owners);
    itg_gesture_free(&editor->gesture);
    itg_handle_painter_free(&editor->painter);
    itg_viewport_free(&editor->viewport);
    itg_stage_free(&editor->stage);
    itg_free(editor);
}

void *itg_editor_state(itg_editor *editor, const itg_editor_part *part) {
    itg_each (entry, &editor->parts)
        if (entry->part == part)
            return entry->state;

    itg_push(&editor->parts, (itg_part_state){part, itg_alloc(part->size)});
    return itg_last(&editor->parts).state;
}

static void match_game(itg_editor *editor) {
    itg_viewport_match_game(&editor->viewport, editor->world, editor->frame, editor->alpha);
}

void itg_editor_set_open(itg_editor *editor, bool open) {
    if (open == editor->open)
        return;

    itg_editor_settle(editor);
    editor->open = open;
    editor->pointer.down = editor->panning = false;
    if (open) {
        match_game(editor);
        itg_editor_refresh(editor);
    } else {
        itg_editor_watch_sectors(editor);
        itg_app_set_paused(editor->app, false);
    }
}

void itg_editor_resize(itg_editor *editor, itg_vec2 frame, float scale) {
    editor->scale = scale;
    if (frame.x == editor->frame.x && frame.y == editor->frame.y)
        return;

    editor->frame = frame;
    editor->room = editor->viewport.now.view.viewport = (itg_rect){0, 0, frame.x, frame.y};
}

/* The game itself may have gone on to another level. */
static void follow_level(itg_editor *editor) {
    itg_blob level = itg_name(itg_document_level(editor->document));
    if (level == editor->level)
        return;

    editor->level = level;
    editor->stage.stale = true;
    itg_editor_settle(editor);
    match_game(editor);
}

/* In points. Together they are a target of 44 across. */
enum { FINGER_HANDLE = 16, FINGER_MARGIN = 14 };

void itg_editor_refresh(itg_editor *editor) {
    itg_engine_sync(editor->engine);
    follow_level(editor);
    itg_stage_refresh(&editor->stage);
    itg_editor_read_selection(editor);

    itg_viewing *now = &editor->viewport.now;
    now->handle_size = itg_max(editor->preferences.handle_size, editor->by_finger ? FINGER_HANDLE : 0) * editor->scale;
    now->with_corners = editor->tool != &itg_rotate_tool && editor->tool != &itg_scale_tool;
    now->screen_scale = itg_screen_scale(itg_world_settings(editor->world), editor->frame);
    if (!itg_stage_piece(&editor->stage, now->layer))
        now->layer = 0;
    now->boxing = now->in_3d && editor->gesture.state == ITG_BOXING;
    if (now->in_3d && !now->boxing && editor->gesture.state != ITG_DRAGGING)
        now->aim = editor->pointer.position;
    editor->gesture.reach = now->handle_size / 2 + (editor->by_finger ? FINGER_MARGIN : 4) * editor->scale;
    editor->gesture.tremble = 4 * editor->scale;
    itg_viewport_refresh(&editor->viewport, &editor->stage);
}

void itg_editor_update(itg_editor *editor, double seconds) {
    editor->time += seconds;
    itg_flight_update(editor, seconds);
    if (editor->following)
        match_game(editor);
    itg_editor_watch_sectors(editor);

    /* Things move under a mouse that is still, too. */
    itg_editor_refresh(editor);
    editor->tool->pointer(editor, editor->pointer);
    itg_editor_refresh(editor);
}

void itg_editor_say(itg_editor *editor, itg_severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editor->notice.text.message, sizeof editor->notice.text.message, format, arguments);
    va_end(arguments);

    editor->notice.severity = severity;
    editor->notice.until = editor->time + (severity == ITG_NOTE ? 2.5 : 6);
    if (severity == ITG_PROBLEM)
        itg_log_add(&editor->engine->log, severity, "%s", editor->notice.text.message);
}

bool itg_editor_check(itg_editor *editor, bool done, const itg_error *error) {
    if (!done)
        itg_editor_say(editor, ITG_WARNING, "%s", error->message);
    return done;
}

bool itg_editor_finish(itg_editor *editor, bool done, const itg_error *error) {
    if (done)
        itg_document_end(editor->document);
    else
        itg_document_cancel(editor->document);
    itg_editor_refresh(editor);
    return itg_editor_check(editor, done, error);
}

void itg_editor_tweak(itg_editor *editor, const char *label) {
    if (!editor->tweaking) {
        itg_document_begin(editor->document, label);
        itg_blocks_note(editor);
    }
    editor->tweaking = true;
}

void itg_editor_end_tweak(itg_editor *editor) {
    if (editor->tweaking) {
        itg_blocks_refit(editor);
        itg_document_end(editor->document);
    }
    editor->tweaking = false;
}

void itg_editor_settle(itg_editor *editor) {
    if (editor->tool->interrupt)
        editor->tool->interrupt(editor);
    itg_gesture_reset(&editor->gesture);
    itg_editor_end_tweak(editor);
}

itg_grid itg_editor_grid(const itg_editor *editor) {
    return (itg_grid){editor->preferences.grid_spacing, 9 * editor->scale};
}

float itg_editor_grid_step(const itg_editor *editor) {
    itg_grid grid = itg_editor_grid(editor);
    return itg_editor_in_3d(editor) ? grid.spacing : itg_grid_step(grid, &editor->viewport.now.view);
}

bool itg_editor_snapping(const itg_editor *editor) {
    return editor->preferences.snap != ((editor->modifiers & ITG_CTRL) != 0);
}

itg_vec3 itg_editor_point(const itg_editor *editor, itg_id parent, itg_vec2 pixel) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, parent);
    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    itg_vec3 point = itg_lens_point(&lens, pixel, piece ? piece->matrix.origin.z : 0);
    float step = lens.screen_scale > 0 ? 1 : itg_editor_grid_step(editor);
    return itg_editor_snapping(editor) ? itg_snap_point(point, step) : point;
}

bool itg_editor_sees_pixel(const itg_editor *editor, itg_vec2 pixel) {
    itg_vec2 at = itg_sub2(pixel, itg_v2(editor->room.x, editor->room.y));
    return at.x >= 0 && at.y >= 0 && at.x < editor->room.width && at.y < editor->room.height;
}

itg_vec2 itg_editor_spot(const itg_editor *editor) {
    if (editor->spot_held)
        return editor->spot;
    if (!editor->pointer.away)
        return editor->pointer.position;
    return itg_v2(editor->room.x + editor->room.width / 2, editor->room.y + editor->room.height / 2);
}

const char *itg_editor_name(const itg_editor *editor, itg_id id) {
    static const char *const kinds[ITG_PIECE_KINDS] = {"brush",  "tile map", "sprite",   "text",
                                                       "camera", "model",    "collider", "node"};
    const itg_authored *node = itg_document_node(editor->document, id);
    const itg_piece *piece = itg_stage_piece(&editor->stage, id);
    const char *name = node ? json_string_value(json_object_get(node->data, "name")) : NULL;
    return name && *name ? name : kinds[piece ? piece->kind : ITG_OTHER_PIECE];
}

float itg_tidy(float value) {
    return (float)(floor(value * 1e4 + 0.5) / 1e4);
}

json_t *itg_point_json(itg_vec3 point) {
    float numbers[] = {itg_tidy(point.x), itg_tidy(point.y), itg_tidy(point.z)};
    return itg_json_floats(numbers, numbers[2] == 0 ? 2 : 3);
}
