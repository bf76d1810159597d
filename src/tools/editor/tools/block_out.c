/* The tool that blocks out a level: rooms, floors, walls, doorways, boxes, ramps and stairs, as solid blocks. */
#include "sim/handles/sight.h"
#include "tools/editor/commands.h"
#include "tools/editor/gui/widgets.h"
#include "tools/editor/placing.h"
#include "tools/editor/tools/block_plan.h"
#include "tools/editor/tools/tools.h"

typedef struct {
    bool ready, down, dragging, pointing;
    itg_block_kind kind;
    float heights[ITG_BLOCK_KINDS], thickness, door_width;
    itg_vec3 from, to;
    itg_block_plan plan;
} blocking;

static void release(void *state) {
    itg_array_free(&((blocking *)state)->plan);
}

static const itg_editor_part part = {sizeof(blocking), release};

static blocking *state_of(itg_editor *editor) {
    blocking *self = itg_editor_state(editor, &part);
    if (!self->ready)
        *self = (blocking){true, .heights = {3, 0.25f, 3, 2.25f, 1, 1, 1}, .thickness = 0.25f, .door_width = 1.5f};
    return self;
}

static itg_vec3 snapped(const itg_editor *editor, itg_vec3 point) {
    float step = itg_editor_snapping(editor) ? itg_editor_grid_step(editor) : 0.01f;
    return itg_v3(itg_snap(point.x, step), itg_tidy(itg_snap(point.y, 0.001f)), itg_snap(point.z, step));
}

/* On a floor, or at the foot of a wall, whose top is too narrow to build on. */
static itg_vec3 starting_point(const itg_editor *editor, itg_vec2 pixel) {
    itg_surface_hit hit = itg_editor_surface_at(editor, pixel, false);
    const itg_piece *piece = itg_stage_piece(&editor->stage, hit.id);
    if (!piece)
        return snapped(editor, hit.point);

    itg_vec3 size = itg_sub(piece->bounds.max, piece->bounds.min);
    bool narrow = piece->kind == ITG_MODEL_PIECE && itg_min(size.x, size.z) <= 0.5f && size.y > 1;
    if (narrow || hit.normal.y < 0.5f) {
        itg_surface_hit floor =
            itg_editor_cast(editor, (itg_sight){itg_add_scaled(hit.point, hit.normal, 0.02f), {0, -1, 0}}, false);
        hit.point.y = narrow ? piece->extent.min.y : floor.id ? floor.point.y : piece->extent.max.y;
    }
    return snapped(editor, hit.point);
}

static void make_plan(itg_editor *editor, blocking *self, itg_vec2 pixel) {
    float height = self->heights[self->kind];
    itg_vec3 point;
    self->plan.count = 0;
    if (self->kind == ITG_DOORWAY_BLOCK) {
        itg_surface_hit hit = itg_editor_surface_at(editor, pixel, false);
        self->from = self->to = hit.point;
        float step = itg_editor_snapping(editor) ? itg_editor_grid_step(editor) : 0.01f;
        itg_plan_doorway(&self->plan, editor, hit, itg_v2(self->door_width, height), step);
    } else if (!self->dragging) {
        self->from = self->to = starting_point(editor, pixel);
    } else {
        if (itg_pixel_on_plane(&editor->viewport.now.view, pixel, self->from, itg_v3(0, 1, 0), &point))
            self->to = snapped(editor, point);
        itg_plan_blocks(&self->plan, self->kind, self->from, self->to, height, self->thickness);
    }
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    blocking *self = state_of(editor);
    bool pressed = pointer.down && !self->down, released = self->dragging && !pointer.down;
    self->down = pointer.down;
    self->dragging &= !pointer.cancel;
    self->pointing = self->dragging || (!pointer.away && !editor->panning && (pressed || !pointer.down));
    if (!self->pointing || !itg_editor_in_3d(editor)) {
        self->pointing = self->dragging = false;
        return;
    }

    make_plan(editor, self, pointer.position);
    self->dragging = (self->dragging || pressed) && !released;
    if (released && self->plan.count > 0)
        itg_build_plan(editor, &self->plan);
    else if (released)
        itg_editor_say(editor, ITG_NOTE,
                       self->kind == ITG_DOORWAY_BLOCK ? "Click a wall that has room for the doorway"
                                                       : "Drag from one corner to the other");
}

static void interrupt(itg_editor *editor) {
    state_of(editor)->dragging = false;
}

static void take_up(itg_editor *editor) {
    if (!itg_editor_in_3d(editor))
        itg_editor_run(editor, "3D view");
}

static bool on_key(itg_editor *editor, const itg_device_event *event) {
    int kind = (int)event->key - ITG_KEY_1;
    if (kind < 0 || kind >= ITG_BLOCK_KINDS || event->modifiers)
        return false;
    state_of(editor)->kind = (itg_block_kind)kind;
    return true;
}

static void draw_block(const itg_editor *editor, itg_canvas *canvas, const itg_planned_block *block) {
    itg_affine matrix = itg_affine_from(block->pose);
    itg_vec3 half = itg_scale(block->size, 0.5f);
    itg_color color = editor->preferences.hover_color;
    bool slopes = block->shape != ITG_MODEL_BOX;
    itg_editor_wire_box(editor, canvas, (itg_aabb){itg_negate(half), half}, &matrix,
                        (slopes ? 1.0f : 2.0f) * editor->scale, color);

    for (int side = -1; slopes && side <= 1; side += 2) {
        itg_vec2 ends[2];
        if (itg_project_line(&editor->viewport.now.view,
                             itg_affine_point(&matrix, itg_v3((float)side * half.x, -half.y, half.z)),
                             itg_affine_point(&matrix, itg_v3((float)side * half.x, half.y, -half.z)), ends))
            itg_draw_line(canvas, itg_at_pixel(ends[0]), itg_at_pixel(ends[1]), 3 * editor->scale, color);
    }
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const blocking *self = state_of(editor);
    itg_vec2 pixel;
    if (!self->pointing)
        return;

    itg_each (block, &self->plan)
        draw_block(editor, canvas, block);
    if (self->kind == ITG_DOORWAY_BLOCK)
        return;
    if (itg_view_project(&editor->viewport.now.view, self->to, &pixel))
        itg_draw_dot(canvas, pixel, editor->viewport.now.handle_size, editor->preferences.hover_color);

    char text[64];
    itg_vec3 size = itg_abs(itg_sub(self->to, self->from));
    if (self->kind == ITG_WALL_BLOCK)
        snprintf(text, sizeof text, "%.2f m", itg_length(size));
    else
        snprintf(text, sizeof text, "%.2f \u00d7 %.2f m", size.x, size.z);
    if (self->dragging)
        itg_editor_draw_tag(editor, canvas, text);
}

static void show_measure(const char *label, float *value) {
    itg_gui_text(ITG_TONE_DIM, "%s", label);
    itg_gui_same_line();
    itg_gui_next_width(48);
    itg_gui_number(label, value, (itg_gui_range){0.01f, 0.05f, 100});
}

static void options(itg_editor *editor) {
    static const char *const names[] = {"Room", "Floor", "Wall", "Doorway", "Box", "Ramp", "Stairs"};
    blocking *self = state_of(editor);
    for (int kind = 0; kind < ITG_BLOCK_KINDS; kind++) {
        if (kind > 0)
            itg_gui_same_line();
        if (itg_gui_button(names[kind], (int)self->kind == kind ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            self->kind = (itg_block_kind)kind;
        itg_gui_tooltip(names[kind], (char[]){(char)('1' + kind), 0});
    }

    show_measure(self->kind == ITG_FLOOR_BLOCK ? " Thickness" : " Height", &self->heights[self->kind]);
    if (self->kind == ITG_DOORWAY_BLOCK) {
        itg_gui_same_line();
        show_measure("Width", &self->door_width);
    } else if (self->kind == ITG_ROOM_BLOCK || self->kind == ITG_WALL_BLOCK) {
        itg_gui_same_line();
        show_measure("Thickness", &self->thickness);
    }
}

const itg_viewport_tool itg_block_out_tool = {
    "Block out",
    ITG_ICON_CUBES,
    "Shift+B",
    "Drag over the ground; ramps and stairs climb the way you drag. Click a wall for a doorway. 1 to 7 choose.",
    .pointer = on_pointer,
    .key = on_key,
    .take_up = take_up,
    .interrupt = interrupt,
    .draw = draw,
    .options = options,
};
