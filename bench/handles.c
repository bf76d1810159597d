/* Frames of the whole editor, panels included, with every vertex of a generated level in view. A frame is the mouse's
 * event, the Document's command, the World and its collision following, and the draw list of all that the editor shows.
 * The game's own drawing and the rasteriser are left out. */
#include "bench.h"

#include "core/draw/canvas.h"
#include "integral/physics.h"
#include "runtime/api/standard.h"
#include "tools/editor/commands.h"
#include "tools/editor/shell.h"

#include <stdlib.h>
#include <time.h>

enum { VERTICES = 100000, CORNERS = 20, FRAMES = 200, WIDTH = 1280, HEIGHT = 720 };

typedef struct {
    void *shell;
    itg_editor *editor;
    itg_canvas *canvas;
} rig;

/* Stars in a grid of the frame's proportions, with a gap beside each. */
static bool add_brushes(itg_document *document, int count, itg_error *error) {
    json_t *points = json_array();
    for (int i = 0; i < CORNERS; i++) {
        itg_vec2 corner = itg_scale2(itg_direction(360.0 * i / CORNERS), i % 2 ? 0.6f : 0.9f);
        json_array_append_new(points, itg_point_json(itg_v3(corner.x, corner.y, 0)));
    }

    bool added = true;
    int columns = (int)ceilf(sqrtf((float)count * WIDTH / HEIGHT));
    for (int i = 0; added && i < count; i++) {
        json_t *node =
            json_pack("{s[ii] s{sO}}", "position", i % columns * 2, i / columns * 2, "brush", "points", points);
        added = itg_document_add(document, 0, node, error);
        json_decref(node);
    }
    json_decref(points);
    return added;
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void frame(const rig *bench, itg_device_event event) {
    itg_standard_editor.event(bench->shell, &event);
    itg_standard_editor.update(bench->shell, 1.0 / 60);
    /* A query makes collision catch up. */
    itg_raycast(bench->editor->world, itg_v3(0, 0, 0), itg_v3(0, -1, 0), 1, ITG_ANY_SOLID, &(itg_hit){0});
    itg_canvas_begin_frame(bench->canvas, WIDTH, HEIGHT);
    itg_shell_draw_over(bench->shell, bench->canvas);
}

static int compare_times(const void *a, const void *b) {
    return ITG_COMPARE(*(const double *)a, *(const double *)b);
}

/* The median frame, in milliseconds, as the mouse goes round a circle. */
static double circle(const rig *bench, itg_vec2 centre, float radius) {
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        itg_vec2 mouse = itg_add2(centre, itg_scale2(itg_direction(7.0 * i), radius));
        double start = processor_seconds();
        frame(bench, (itg_device_event){ITG_MOUSE_MOVED, .position = mouse});
        times[i] = processor_seconds() - start;
    }
    itg_sort(times, FRAMES, sizeof *times, compare_times);
    return times[FRAMES / 2] * 1e3;
}

/* Pulls a star's tip outwards and moves it about there, where the outline stays valid. */
static double drag(const rig *bench) {
    const itg_stage *stage = &bench->editor->stage;
    const itg_piece *piece = &stage->pieces.items[stage->pieces.count / 2 + 7];
    itg_lens lens = itg_viewport_lens(&bench->editor->viewport, piece);
    itg_vec2 tip = itg_lens_pixel(&lens, itg_affine_point(&piece->matrix, piece->mesh->vertices[0].position));

    frame(bench, (itg_device_event){ITG_MOUSE_EVENT, .position = tip, .down = true});
    double milliseconds = circle(bench, itg_add2(tip, itg_v2(40, 0)), 4);
    frame(bench, (itg_device_event){ITG_MOUSE_EVENT, .position = bench->editor->pointer.position});
    return milliseconds;
}

static void measure(const rig *bench) {
    itg_editor *editor = bench->editor;
    frame(bench, (itg_device_event){ITG_MOUSE_MOVED});
    editor->preferences.snap = editor->preferences.outliner = editor->preferences.inspector = false;
    frame(bench, (itg_device_event){ITG_MOUSE_MOVED});
    itg_editor_run(editor, "Frame the level");
    itg_editor_run(editor, "Vertex mode");
    editor->preferences.outliner = editor->preferences.inspector = true;

    double hover = circle(bench, itg_v2(WIDTH / 2.0f, HEIGHT / 2.0f), 200);
    int revision = itg_document_revision(editor->document);
    double one = drag(bench);
    int commands = itg_document_revision(editor->document) - revision;

    itg_editor_run(editor, "Undo");
    itg_editor_run(editor, "Select all");
    int handles = editor->viewport.vertices_in_view;
    printf("{\"workload\":\"handles\",\"peer\":\"%s\",\"ms\":%.2f,\"hover_ms\":%.2f,\"drag_all_ms\":%.2f,"
           "\"drag_commands\":%d,\"check\":%d}\n",
           BENCH_PEER, one, hover, drag(bench), commands, handles);
}

bool bench_handles(itg_error *error) {
    const char *scale = getenv("SCALE");
    int count = VERTICES / CORNERS * (scale ? (int)strtol(scale, NULL, 10) : 1);
    itg_engine *engine = itg_engine_open((itg_engine_def){.registry = itg_standard_registry()}, error);
    if (!engine)
        return false;

    itg_app *app = add_brushes(engine->document, count, error)
                       ? itg_app_new(engine, (itg_app_def){.headless = true, .width = WIDTH, .height = HEIGHT}, error)
                       : NULL;
    if (app) {
        void *shell = itg_standard_editor.create(app, true, error);
        itg_canvas *canvas = itg_canvas_new(engine->library);
        measure(&(rig){shell, itg_shell_editor(shell), canvas});
        itg_canvas_free(canvas);
        itg_standard_editor.destroy(shell);
        itg_app_free(app);
    }
    itg_engine_close(engine);
    return app != NULL;
}
