/* When the trail is traced, and how it is drawn. */
#include "core/base/hash.h"
#include "sim/document/journal.h"
#include "tools/editor/time/time.h"

#define USUAL_SECONDS 3.0f

enum { TICKS_A_BEAD = 6, TICKS_A_GHOST = 30 };

static const itg_color ink = {0.05f, 0.06f, 0.08f, 1}, past_color = {0.45f, 0.78f, 1, 1},
                       future_color = {1, 0.78f, 0.25f, 1}, unedited_color = {1, 1, 1, 0.55f},
                       error_color = {1, 0.33f, 0.3f, 1};

static void release(void *state) {
    itg_trail_view *view = state;
    itg_trail_free(&view->trail);
    itg_array_free(&view->unedited);
}

static const itg_editor_part part = {sizeof(itg_trail_view), release};

itg_trail_view *itg_editor_trail(const itg_editor *editor) {
    itg_trail_view *view = itg_editor_state((itg_editor *)editor, &part);
    view->seconds = view->seconds > 0 ? view->seconds : USUAL_SECONDS;
    return view;
}

/* An actor stays the subject while the ledges about it are selected and dragged. */
static void follow_selection(const itg_editor *editor, itg_trail_view *view) {
    const itg_piece *piece =
        editor->owners.count == 1 ? itg_stage_piece(&editor->stage, editor->owners.items[0]) : NULL;
    if (view->selection_seen != editor->selection_version && piece && piece->is_actor)
        view->subject = piece->id;
    view->selection_seen = editor->selection_version;
    if (view->subject && !itg_document_node(editor->document, view->subject))
        view->subject = 0;
}

void itg_editor_update_trail(itg_editor *editor) {
    itg_trail_view *view = itg_editor_trail(editor);
    itg_time_span span = itg_editor_span(editor);
    if (editor->open)
        follow_selection(editor, view);
    /* After an error the future is just that error, which may be a loop that takes seconds to stop. */
    view->shown = editor->open && !view->hidden && itg_app_paused(editor->app) && !itg_app_error(editor->app) &&
                  span.end > span.first;
    if (!view->shown) {
        view->moment = 0;
        return;
    }

    itg_engine_sync(editor->engine);
    int ticks = (int)(view->seconds * (float)itg_world_settings(editor->world)->tick_rate);
    itg_vec3 position = itg_world_position(editor->world, itg_trail_subject(editor->world, view->subject));
    uint64_t moment = itg_hash_pair(itg_hash_pair((uint64_t)span.now, view->subject), (uint64_t)ticks);
    uint64_t edits = itg_hash(&position, sizeof position, (uint64_t)itg_document_journal(editor->document)->count);
    if (moment != view->moment)
        itg_trace_past(&view->trail, editor->engine, view->subject, ticks);
    if (moment != view->moment || edits != view->edits)
        itg_trace_future(&view->trail, editor->engine, view->subject, ticks);
    if (moment != view->moment) {
        view->unedited.count = 0;
        for (int i = 0; i < view->trail.recorded; i++)
            itg_push(&view->unedited, view->trail.future.items[i]);
    }
    view->moment = moment;
    view->edits = edits;
}

/* ---- Drawing ---- */

typedef struct {
    const itg_editor *editor;
    itg_canvas *canvas;
    const itg_piece *piece; /* may be NULL */
    itg_lens lens;
} painter;

static itg_vec3 pixel_of(const painter *self, itg_vec3 point) {
    itg_vec2 pixel = itg_lens_pixel(&self->lens, point);
    return itg_v3(pixel.x, pixel.y, 0);
}

/* From `first` to before `end`, its opacity going from one value to the other. */
static void draw_line(const painter *self, const itg_trail_points *points, int first, int end, itg_color color,
                      itg_vec2 fade) {
    float scale = self->editor->scale;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = itg_maxi(first, 1); i < end; i++) {
            float opacity = itg_lerp(fade.x, fade.y, (float)(i - first) / (float)(end - first));
            itg_color tint = pass ? itg_fade(color, opacity) : itg_fade(ink, 0.4f * opacity);
            itg_vec3 to = pixel_of(self, points->items[i].position),
                     from = pixel_of(self, points->items[i - 1].position);
            if (!points->items[i].joined || itg_vec3_equal(from, to))
                continue;
            itg_draw_line(self->canvas, from, to, (pass ? 2.0f : 4.5f) * scale, tint);
            if (i % TICKS_A_BEAD == 0)
                itg_draw_circle(self->canvas, to, (pass ? 2.75f : 4) * scale, 0, tint);
        }
    }
}

static void draw_dots(const painter *self, const itg_trail_points *points, int first, itg_color color) {
    for (int i = itg_maxi(first, 1); i < points->count; i += 2)
        if (!itg_vec3_equal(points->items[i].position, points->items[i - 1].position))
            itg_draw_circle(self->canvas, pixel_of(self, points->items[i].position), 1.5f * self->editor->scale, 0,
                            color);
}

static void draw_ghosts(const painter *self, const itg_trail *trail) {
    for (int i = TICKS_A_GHOST; self->piece && i < trail->recorded + TICKS_A_GHOST - 1; i += TICKS_A_GHOST) {
        itg_affine pose = self->piece->live;
        pose.origin = trail->future.items[itg_mini(i, trail->recorded - 1)].position;
        itg_editor_outline(self->editor, self->canvas, self->piece, &pose, 1.25f * self->editor->scale,
                           itg_fade(future_color, i >= trail->recorded - 1 ? 0.9f : 0.4f));
    }
}

static void draw_failure(const painter *self, const itg_trail *trail) {
    float scale = self->editor->scale;
    itg_vec3 end = pixel_of(self, itg_last(&trail->future).position);
    itg_draw_circle(self->canvas, end, 8 * scale, 0, error_color);
    for (int side = -1; side <= 1; side += 2) {
        itg_vec3 arm = {3.5f * scale, 3.5f * scale * (float)side, 0};
        itg_draw_line(self->canvas, itg_sub(end, arm), itg_add(end, arm), 2 * scale, ink);
    }
    if (itg_length2(itg_sub2(itg_xy(end), self->editor->pointer.position)) < 12 * scale)
        itg_editor_draw_tag(self->editor, self->canvas, trail->error.message);
}

void itg_editor_draw_trail(itg_editor *editor, itg_canvas *canvas) {
    const itg_trail_view *view = itg_editor_trail(editor);
    const itg_trail *trail = &view->trail;
    if (!view->shown)
        return;

    itg_id id = view->subject ? view->subject : itg_node_id(editor->world, itg_trail_subject(editor->world, 0));
    painter self = {editor, canvas, itg_stage_piece(&editor->stage, id)};
    self.lens = itg_viewport_lens(&editor->viewport, self.piece);
    draw_dots(&self, &view->unedited, 0, unedited_color);
    draw_line(&self, &trail->past, 0, trail->past.count, past_color, itg_v2(0.15f, 1));
    draw_ghosts(&self, trail);
    draw_dots(&self, &trail->future, trail->recorded, itg_fade(future_color, 0.6f));
    draw_line(&self, &trail->future, 0, trail->recorded, future_color, itg_v2(1, 0.8f));
    if (trail->fails && trail->future.count > 0)
        draw_failure(&self, trail);
}
