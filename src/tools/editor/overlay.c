/* What the viewport shows: the game, and over it all that is only there for editing. */
#include "core/draw/font.h"
#include "runtime/script/script.h"
#include "sim/content/content.h"
#include "sim/handles/sight.h"
#include "sim/navigation/navigation.h"
#include "sim/physics/debug.h"
#include "tools/editor/flight.h"
#include "tools/editor/gui/icons.h"
#include "tools/editor/parts.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"
#include "tools/editor/time/time.h"
#include "tools/editor/tools/tools.h"

/* Beyond these, wires and markers are a blur that only costs time. */
enum { MOST_WIRED_VERTICES = 60000, MOST_HINTED_VERTICES = 4000, MOST_MARKERS = 1500, MOST_OUTLINES = 4000 };
enum { MOST_CHILD_OUTLINES = 200 };

static const itg_color ink = {0.06f, 0.07f, 0.09f, 0.85f};

static bool leave_out(void *context, itg_node node) {
    const itg_editor *editor = context;
    const itg_piece *own = itg_stage_piece(&editor->stage, itg_node_id(editor->world, node)), *piece = own;
    while (!piece && (node = itg_parent(editor->world, node)).slot)
        piece = itg_stage_piece(&editor->stage, itg_node_id(editor->world, node));
    return (piece && piece->flags & ITG_HIDDEN) || (own && own->mesh && editor->preferences.shading == ITG_NO_SHADING);
}

void itg_editor_draw_game(itg_editor *editor, itg_canvas *canvas) {
    bool partial = editor->stage.marks.count > 0 || editor->preferences.shading == ITG_NO_SHADING;
    itg_script_preview(editor->world, itg_app_paused(editor->app));
    itg_rig_dress(editor);
    itg_draw_world(canvas, editor->world,
                   (itg_draw_options){.alpha = editor->alpha,
                                      .view = &editor->viewport.now.view,
                                      .without_light = editor->preferences.shading != ITG_LIT_SHADING,
                                      .leave_out = partial ? leave_out : NULL,
                                      .context = editor});
    itg_puppet_undress(editor);
    itg_script_preview(editor->world, false);

    unsigned games_own = itg_physics_shown(editor->world);
    if (editor->preferences.colliders)
        itg_physics_show(editor->world, games_own | ITG_SHOW_SHAPES | ITG_SHOW_CONTACTS);
    itg_navigation_draw(editor->world, canvas);
    itg_physics_draw(editor->world, canvas);
    itg_physics_show(editor->world, games_own);
}

/* For nodes that have nothing else to show. */
static const struct {
    const char *component, *icon;
} component_icons[] = {
    {"light", ITG_ICON_LIGHT},  {"environment", ITG_ICON_SUN},  {"light_volume", ITG_ICON_ADJUST},
    {"weather", ITG_ICON_RAIN}, {"particles", ITG_ICON_SPARKS}, {"grass", ITG_ICON_LEAF},
    {"vines", ITG_ICON_LEAF},   {"trees", ITG_ICON_LEAF},
};

const char *itg_piece_icon(const itg_piece *piece) {
    static const char *const icons[ITG_PIECE_KINDS] = {ITG_ICON_SHAPE,  ITG_ICON_TILES, ITG_ICON_IMAGE,  ITG_ICON_TEXT,
                                                       ITG_ICON_CAMERA, ITG_ICON_CUBE,  ITG_ICON_SQUARE, ITG_ICON_NODE};
    if (piece->is_actor)
        return json_object_get(piece->data, "mover") ? ITG_ICON_PERSON : ITG_ICON_CUBE;
    if (piece->kind != ITG_OTHER_PIECE)
        return icons[piece->kind];
    for (int i = 0; i < ITG_COUNT(component_icons); i++)
        if (json_object_get(piece->data, component_icons[i].component))
            return component_icons[i].icon;
    if (piece->is_layer || json_object_get(piece->data, "script"))
        return piece->is_layer ? ITG_ICON_LAYERS : ITG_ICON_CODE;
    return piece->has_children ? ITG_ICON_FOLDER : ITG_ICON_NODE;
}

/* ---- Edges ---- */

typedef struct {
    itg_canvas *canvas;
    const itg_brush_mesh *mesh;
    const itg_affine *matrix;
    itg_lens lens;
    float width;
    itg_color color;
} wire;

static void draw_wire(const wire *pen, itg_vec3 from, itg_vec3 to) {
    itg_vec2 ends[2];
    if (itg_lens_line(&pen->lens, itg_affine_point(pen->matrix, from), itg_affine_point(pen->matrix, to), ends))
        itg_draw_line(pen->canvas, itg_at_pixel(ends[0]), itg_at_pixel(ends[1]), pen->width, pen->color);
}

static void draw_edge(void *context, itg_handle_key key, const uint32_t indices[3]) {
    const wire *pen = context;
    (void)key;
    draw_wire(pen, pen->mesh->vertices[indices[0]].position, pen->mesh->vertices[indices[1]].position);
}

/* An edge between two faces that both look away is faint. */
void itg_editor_wire_box(const itg_editor *editor, itg_canvas *canvas, itg_aabb box, const itg_affine *matrix,
                         float width, itg_color color) {
    wire pen = {canvas, NULL, matrix, itg_viewport_lens(&editor->viewport, NULL), width};
    itg_vec3 axes[] = {matrix->x, matrix->y, matrix->z};
    for (int edge = 0; edge < ITG_BOX_EDGES; edge++) {
        int ends[2];
        itg_box_edge(edge, ends);
        itg_vec3 from = itg_box_corner(box, ends[0]), to = itg_box_corner(box, ends[1]);
        itg_vec3 sight = itg_sight_to(pen.lens.view, itg_affine_point(matrix, from));

        bool in_front = false;
        for (int axis = 0; axis < 3; axis++)
            if (!((ends[0] ^ ends[1]) >> axis & 1))
                in_front |= itg_dot(sight, axes[axis]) * (ends[0] >> axis & 1 ? 1.0f : -1.0f) < 0;
        pen.color = itg_fade(color, in_front ? 1 : 0.25f);
        draw_wire(&pen, from, to);
    }
}

void itg_editor_outline(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece, const itg_affine *matrix,
                        float width, itg_color color) {
    wire pen = {canvas, piece->mesh, matrix, itg_viewport_lens(&editor->viewport, piece), width, color};
    if (piece->mesh) {
        for (int i = 0; i < piece->mesh->edge_count; i++)
            draw_edge(&pen, (itg_handle_key){0}, (uint32_t[3]){piece->mesh->edges[i][0], piece->mesh->edges[i][1]});
    } else if (itg_piece_has_extent(piece) && itg_editor_in_3d(editor) && !(piece->flags & ITG_ON_SCREEN)) {
        itg_editor_wire_box(editor, canvas, piece->bounds, matrix, width, color);
    } else if (itg_piece_has_extent(piece)) {
        itg_vec3 low = piece->bounds.min, high = piece->bounds.max;
        itg_vec3 corners[] = {{low.x, low.y, 0}, {high.x, low.y, 0}, {high.x, high.y, 0}, {low.x, high.y, 0}};
        for (int i = 0; i < 4; i++)
            draw_wire(&pen, corners[i], corners[(i + 1) % 4]);
    }
}

static void draw_wireframes(const itg_editor *editor, itg_canvas *canvas) {
    const itg_viewport *viewport = &editor->viewport;
    int wanted = viewport->vertices_in_view <= MOST_WIRED_VERTICES ? editor->preferences.wireframe : ITG_NO_WIRES;

    /* Loose dots, or brushes that are not filled, make no sense without their edges. */
    bool hinted = viewport->now.mode == ITG_VERTEX_HANDLE && viewport->vertices_in_view <= MOST_HINTED_VERTICES;
    if (hinted || (editor->preferences.shading == ITG_NO_SHADING && editor->preferences.wireframe == ITG_NO_WIRES))
        wanted |= ITG_SILHOUETTE_WIRES;

    for (int i = 0; wanted && i < viewport->in_view.count; i++) {
        const itg_piece *piece = &editor->stage.pieces.items[viewport->in_view.items[i]];
        if (!piece->mesh || piece->flags & (ITG_HIDDEN | ITG_DISABLED))
            continue;

        itg_color color =
            itg_fade(editor->preferences.handle_color, itg_viewport_offers(viewport, piece) ? 0.7f : 0.25f);
        wire pen = {canvas, piece->mesh, &piece->matrix, itg_viewport_lens(viewport, piece), 1, itg_fade(color, 0.5f)};
        if (wanted & ITG_INTERIOR_WIRES)
            itg_visit_inner_edges(piece->mesh, piece->id, draw_edge, &pen);
        if (wanted & ITG_SILHOUETTE_WIRES)
            itg_editor_outline(editor, canvas, piece, &piece->matrix, editor->scale, color);
    }
}

/* ---- Nodes ---- */

static itg_vec3 origin_pixel(const itg_editor *editor, const itg_piece *piece, const itg_affine *matrix) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    return itg_at_pixel(itg_lens_pixel(&lens, matrix->origin));
}

static void draw_marker(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece, const itg_affine *matrix,
                        itg_color color) {
    if (itg_editor_in_3d(editor) && !itg_viewport_shows_marker(&editor->viewport, piece, matrix))
        return;

    itg_vec3 at = origin_pixel(editor, piece, matrix);
    float radius = editor->viewport.now.handle_size / 2 + 6 * editor->scale;
    itg_text_style style = {"fonts/icons", floorf(radius * 1.1f), 0, color, ITG_ALIGN_CENTER, ITG_ALIGN_MIDDLE};
    itg_draw_circle(canvas, at, radius, 0, itg_fade(ink, 0.8f * color.a));
    itg_draw_text(canvas, itg_piece_icon(piece), at, &style);
}

static void draw_dashes(itg_canvas *canvas, itg_vec3 from, itg_vec3 to, float scale, itg_color color) {
    int dashes = (int)itg_min(itg_length(itg_sub(to, from)) / (9 * scale), 400);
    for (int i = 0; i < dashes; i++)
        itg_draw_line(canvas, itg_mix(from, to, (float)i / (float)dashes),
                      itg_mix(from, to, ((float)i + 0.55f) / (float)dashes), scale, color);
}

/* A node at its authored pose and, if it has strayed, more faintly where it is now. */
static void draw_lit(const itg_editor *editor, itg_canvas *canvas, const itg_piece *piece, itg_color color) {
    itg_editor_outline(editor, canvas, piece, &piece->matrix, 4 * editor->scale, itg_fade(ink, 0.45f * color.a));
    itg_editor_outline(editor, canvas, piece, &piece->matrix, 2 * editor->scale, color);
    if (itg_piece_has_marker(piece))
        draw_marker(editor, canvas, piece, &piece->matrix, color);
    for (int i = 1; !itg_piece_has_extent(piece) && i <= itg_mini(piece->below, MOST_CHILD_OUTLINES); i++)
        if (piece[i].listed)
            itg_editor_outline(editor, canvas, &piece[i], &piece[i].matrix, editor->scale, itg_fade(color, 0.7f));
    if (!piece->strayed)
        return;

    itg_editor_outline(editor, canvas, piece, &piece->live, editor->scale, itg_fade(color, 0.7f));
    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    itg_vec2 ends[2];
    if (itg_lens_line(&lens, piece->matrix.origin, piece->live.origin, ends))
        draw_dashes(canvas, itg_at_pixel(ends[0]), itg_at_pixel(ends[1]), editor->scale, itg_fade(color, 0.7f));
}

/* What only bobs or pulses in place has none, nor has each sprite of an actor. */
static bool has_ghost(const itg_piece *piece) {
    return piece->strayed && (!piece->leader || piece->mesh) &&
           itg_length(itg_sub(piece->live.origin, piece->matrix.origin)) > 0.25f;
}

static void draw_markers_and_ghosts(const itg_editor *editor, itg_canvas *canvas) {
    const itg_view *view = &editor->viewport.now.view;
    itg_color color = editor->preferences.handle_color;
    bool far_off = !itg_editor_in_3d(editor) &&
                   itg_view_pixel_size(view, itg_viewport_centre(&editor->viewport)) * editor->scale > 0.1f;

    int drawn = 0;
    for (int i = 0; i < editor->viewport.in_view.count && drawn < MOST_MARKERS; i++) {
        const itg_piece *piece = &editor->stage.pieces.items[editor->viewport.in_view.items[i]];
        bool marked = itg_piece_has_marker(piece), ghostly = has_ghost(piece);
        bool bare_collider = piece->kind == ITG_COLLIDER_PIECE && !piece->has_children;
        if (!(marked || ghostly || bare_collider) || !itg_viewport_offers(&editor->viewport, piece))
            continue;

        drawn++;
        itg_editor_outline(editor, canvas, piece, &piece->matrix, editor->scale, itg_fade(color, 0.6f));
        if (!far_off && (marked || (ghostly && piece->is_actor)))
            draw_marker(editor, canvas, piece, &piece->matrix, itg_fade(color, ghostly ? 0.6f : 0.9f));
        if (!far_off && marked && ghostly)
            draw_marker(editor, canvas, piece, &piece->live, itg_fade(color, 0.9f));
    }
}

static void draw_boxed(const itg_editor *editor, itg_canvas *canvas) {
    const itg_handle_set *set = &editor->viewport.handles;
    int drawn = 0;
    itg_each (group, &set->groups) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, group->owner);
        if (piece && itg_handles_boxed(set, group, itg_gesture_box(&editor->gesture)) && drawn++ < MOST_OUTLINES)
            draw_lit(editor, canvas, piece, editor->preferences.hover_color);
    }
}

static void draw_nodes(const itg_editor *editor, itg_canvas *canvas) {
    const itg_preferences *preferences = &editor->preferences;
    draw_markers_and_ghosts(editor, canvas);

    const itg_piece *hovered = itg_stage_piece(&editor->stage, editor->gesture.hovered.key.owner);
    bool backdrop = editor->gesture.hovered.look == ITG_BACKDROP_HANDLE;
    if (hovered && editor->gesture.state != ITG_DRAGGING)
        draw_lit(editor, canvas, hovered, itg_fade(preferences->hover_color, backdrop ? 0.25f : 0.8f));

    int drawn = 0;
    itg_each (id, &editor->owners) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        bool whole = itg_editor_has_node(editor, *id);
        if (piece && (piece->listed || piece->has_children) && drawn++ < MOST_OUTLINES)
            draw_lit(editor, canvas, piece, itg_fade(preferences->selected_color, whole ? 1 : 0.55f));
    }
    if (editor->gesture.state == ITG_BOXING)
        draw_boxed(editor, canvas);
}

void itg_editor_draw_tag(const itg_editor *editor, itg_canvas *canvas, const char *text) {
    float scale = editor->scale;
    itg_text_style style = {.size = 12 * scale, .color = {0.92f, 0.94f, 0.97f, 1}, .vertical_align = ITG_ALIGN_MIDDLE};
    itg_fonts fonts = itg_fonts_find((itg_finder){editor->engine->library}, NULL);
    itg_vec2 size = itg_font_measure(&fonts, text, style.size, 0);
    itg_vec2 at = {floorf(editor->pointer.position.x + 16 * scale), floorf(editor->pointer.position.y + 18 * scale)};
    itg_draw_rect(canvas, (itg_rect){at.x, at.y, size.x + 12 * scale, 20 * scale}, 0, ink);
    itg_draw_text(canvas, text, itg_v3(at.x + 6 * scale, at.y + 10 * scale, 0), &style);
}

void itg_editor_draw_overlay(itg_editor *editor, itg_canvas *canvas) {
    const itg_preferences *preferences = &editor->preferences;
    itg_viewport *viewport = &editor->viewport;
    itg_stage_watch(&editor->stage);
    itg_editor_refresh(editor);

    itg_canvas_begin_pass(canvas, (itg_pass){.view = viewport->now.view});
    if (preferences->grid && itg_editor_in_3d(editor))
        itg_draw_ground_grid(canvas, itg_editor_grid(editor), &viewport->now.view, preferences->grid_color);
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    if (preferences->grid && !itg_editor_in_3d(editor))
        itg_draw_grid(canvas, itg_editor_grid(editor), &viewport->now.view, preferences->grid_color);
    draw_wireframes(editor, canvas);
    itg_editor_draw_routes(editor, canvas);
    itg_editor_draw_trail(editor, canvas);
    if (viewport->now.mode == ITG_NODE_HANDLE && !itg_rig_holding(editor))
        draw_nodes(editor, canvas);

    editor->painter.style = (itg_handle_style){viewport->now.handle_size, preferences->handle_color,
                                               preferences->hover_color, preferences->selected_color};
    editor->painter.selection_version = editor->selection_version;
    if (editor->tool->shows_handles)
        itg_draw_handles(canvas, &editor->painter, &viewport->handles, &editor->selection, &editor->gesture);
    if (editor->tool->draw)
        editor->tool->draw(editor, canvas);
    if (itg_editor_in_3d(editor))
        itg_flight_draw(editor, canvas);
}
