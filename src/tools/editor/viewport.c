#include "tools/editor/viewport.h"

#include "core/assets/image.h"
#include "core/assets/tile_grid.h"
#include "sim/content/sprite.h"
#include "tools/editor/parts.h"

/* One piece, at one of its poses, on its way into the scratch list. */
typedef struct {
    itg_viewport *viewport;
    const itg_piece *piece;
    const itg_affine *matrix;
    itg_lens lens;
    itg_handle_look look; /* of the handles that stand for the whole node */
} placing;

void itg_viewport_free(itg_viewport *viewport) {
    itg_handle_set_free(&viewport->handles);
    itg_array_free(&viewport->in_view);
    itg_array_free(&viewport->scratch);
    itg_array_free(&viewport->pixels);
}

bool itg_viewport_offers(const itg_viewport *viewport, const itg_piece *piece) {
    const itg_viewing *now = &viewport->now;
    unsigned kinds = 1u << piece->kind | (itg_piece_has_parallax(piece) ? ITG_WITHOUT_PARALLAX : 0);
    return !(piece->flags & (ITG_HIDDEN | ITG_LOCKED | ITG_DISABLED)) && !(now->without_kinds & kinds) &&
           (!now->layer || piece->layer == now->layer);
}

bool itg_piece_has_marker(const itg_piece *piece) {
    bool gathers = piece->kind == ITG_OTHER_PIECE && (piece->has_children || piece->is_layer);
    return !gathers && !itg_piece_has_extent(piece);
}

static itg_vec2 pixel_of(const placing *place, float x, float y) {
    return itg_lens_pixel(&place->lens, itg_affine_point(place->matrix, itg_v3(x, y, 0)));
}

static void add_unseen(const placing *place, itg_handle_shape shape, itg_vec2 a, itg_vec2 b, itg_vec2 c) {
    const itg_piece *piece = place->piece;

    /* A part stands for the whole that it is in, and is itself reached by clicking again. */
    itg_handle handle = {itg_node_key(piece->leader ? piece->leader : piece->id), {a, b, c}, shape, place->look};
    itg_push(&place->viewport->scratch, handle);
    if (piece->leader)
        itg_push(&place->viewport->scratch,
                 (itg_handle){itg_node_key(piece->id), {a, b, c}, shape, ITG_BACKDROP_HANDLE});
}

static void add_box(const placing *place, itg_aabb box, bool filled) {
    itg_vec2 corners[] = {pixel_of(place, box.min.x, box.min.y), pixel_of(place, box.max.x, box.min.y),
                          pixel_of(place, box.max.x, box.max.y), pixel_of(place, box.min.x, box.max.y)};
    for (int i = 0; i < 4; i += filled ? 2 : 1)
        add_unseen(place, filled ? ITG_AREA : ITG_LINE, corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]);
}

static itg_screen_box pixels_of(const placing *place, itg_aabb box) {
    itg_screen_box rising =
        itg_screen_box_between(pixel_of(place, box.min.x, box.min.y), pixel_of(place, box.max.x, box.max.y));
    itg_screen_box falling =
        itg_screen_box_between(pixel_of(place, box.min.x, box.max.y), pixel_of(place, box.max.x, box.min.y));
    return (itg_screen_box){itg_screen_box_between(rising.min, falling.min).min,
                            itg_screen_box_between(rising.max, falling.max).max};
}

static bool in_frame(const placing *place, itg_screen_box box) {
    itg_rect frame = place->lens.view->viewport;
    float margin = 2 * place->viewport->now.handle_size;
    return box.max.x >= -margin && box.max.y >= -margin && box.min.x <= frame.width + margin &&
           box.min.y <= frame.height + margin;
}

static void add_cell(const placing *place, int x, int y) {
    itg_cell_outline outline = itg_cell_corners(place->piece->layout, x, y);
    itg_vec2 pixels[ITG_COUNT(outline.corners)];
    for (int i = 0; i < outline.count; i++)
        pixels[i] = pixel_of(place, outline.corners[i].x, outline.corners[i].y);
    for (int i = 2; i < outline.count; i++)
        add_unseen(place, ITG_AREA, pixels[0], pixels[i - 1], pixels[i]);
}

/* Cells side by side in one row. */
static void add_run(const placing *place, itg_cell_box run) {
    if (place->piece->layout.kind == ITG_ORTHOGONAL)
        add_box(place, itg_bounds_of_cells(place->piece->layout, run), true);
    else
        for (int x = run.min.x; x <= run.max.x; x++)
            add_cell(place, x, run.min.y);
}

/* A tile map is grabbed by its filled cells, so that a click goes through the gaps; from afar, by its chunks. */
static void add_chunk(const placing *place, const itg_chunk *chunk) {
    itg_cell_place corner = itg_chunk_cells(chunk).min;
    itg_aabb whole = itg_bounds_of_cells(place->piece->layout, itg_chunk_cells(chunk));
    itg_screen_box seen = pixels_of(place, whole);
    if (!in_frame(place, seen))
        return;
    if (seen.max.x - seen.min.x < 3 * ITG_CHUNK) {
        add_box(place, whole, true);
        return;
    }

    for (int y = 0; y < ITG_CHUNK; y++) {
        for (int x = 0; x < ITG_CHUNK; x++) {
            int first = x;
            while (x < ITG_CHUNK && chunk->cells[y][x])
                x++;
            if (x > first)
                add_run(place, (itg_cell_box){{corner.x + first, corner.y + y}, {corner.x + x - 1, corner.y + y}});
        }
    }
}

enum { CELLS = 16, SAMPLES = 3, FAINTEST_ALPHA = 90 };

static bool cell_shows(const itg_image *image, itg_rect source, int column, int row) {
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int across = column * SAMPLES + i % SAMPLES, down = row * SAMPLES + i / SAMPLES;
        float x = source.x + ((float)across + 0.5f) * source.width / (CELLS * SAMPLES);
        float y = source.y + ((float)down + 0.5f) * source.height / (CELLS * SAMPLES);
        if (x >= 0 && y >= 0 && x < (float)image->width && y < (float)image->height &&
            itg_image_at(image, (int)x, (int)y)[3] >= FAINTEST_ALPHA)
            return true;
    }
    return false;
}

/* A large sprite is grabbed roughly where it is painted, so that a tree does not hide the ground round its trunk.
 * Returns false if that is nowhere. */
static bool add_painted_cells(const placing *place, const itg_world *world) {
    itg_node node = itg_node_with_id(world, place->piece->id);
    if (!itg_get(world, node, &itg_sprite_type))
        return false;

    itg_sprite_look look = itg_sprite_look_at(world, node, 0);
    itg_blob version =
        look.image && *look.image ? itg_library_latest(itg_world_library(world), look.image, NULL) : ITG_MISSING;
    const itg_image *image =
        version != ITG_MISSING ? itg_image_from(itg_world_store(world), version, look.image, NULL) : NULL;
    itg_vec3 cell = {look.source.width / CELLS, look.source.height / CELLS, 0};
    int before = place->viewport->scratch.count;

    for (int row = 0; image && row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            int first = column;
            while (column < CELLS && cell_shows(image, look.source, column, row))
                column++;
            itg_aabb run = {itg_mul(cell, itg_v3((float)first, (float)row, 0)),
                            itg_mul(cell, itg_v3((float)column, (float)row + 1, 0))};
            if (column > first)
                add_box(place, itg_aabb_transform(&look.placement, run), true);
        }
    }
    return place->viewport->scratch.count > before;
}

static void project_vertices(const placing *place) {
    const itg_brush_mesh *mesh = place->piece->mesh;
    itg_viewport *viewport = place->viewport;
    itg_reserve(&viewport->pixels, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
        viewport->pixels.items[i] =
            itg_lens_pixel(&place->lens, itg_affine_point(place->matrix, mesh->vertices[i].position));
}

static void add_part(void *context, itg_handle_key key, const uint32_t indices[3]) {
    itg_viewport *viewport = context;
    itg_handle handle = {key, .shape = (uint8_t)key.kind, .look = ITG_PLAIN_HANDLE};
    for (uint32_t i = 0; i < key.kind; i++)
        handle.points[i] = viewport->pixels.items[indices[i]];
    itg_push(&viewport->scratch, handle);
}

static void add_brush(const placing *place, bool with_corners) {
    const itg_brush_mesh *mesh = place->piece->mesh;
    project_vertices(place);
    const itg_vec2 *pixels = place->viewport->pixels.items;

    for (int i = 0; i < mesh->face_count; i++)
        add_unseen(place, ITG_AREA, pixels[mesh->faces[i][0]], pixels[mesh->faces[i][1]], pixels[mesh->faces[i][2]]);
    for (int i = 0; with_corners && i < mesh->edge_count; i++) {
        uint32_t corner = mesh->edges[i][0];
        itg_handle_key key = itg_vertex_key(place->piece->id, mesh->vertex_ids[corner]);
        itg_push(&place->viewport->scratch, (itg_handle){key, {pixels[corner]}, ITG_DOT, ITG_SHY_HANDLE});
    }
}

static void add_node(const placing *place, const itg_world *world, itg_screen_box seen) {
    const itg_piece *piece = place->piece;
    if (itg_piece_has_marker(piece)) {
        itg_vec2 origin = pixel_of(place, 0, 0);
        add_unseen(place, ITG_DOT, origin, origin, origin);
    }
    if (!itg_piece_has_extent(piece))
        return;

    float span = itg_max(seen.max.x - seen.min.x, seen.max.y - seen.min.y);
    if (piece->mesh) {
        /* A brush that is small on screen, or one of many in an actor, would be all corners, with nothing left to move
         * it by. */

        bool shaping = place->viewport->now.with_corners && place->matrix == &piece->matrix && !piece->leader;
        add_brush(place, shaping && span > 4 * place->viewport->now.handle_size);
    } else if (piece->kind == ITG_TILEMAP_PIECE) {
        const itg_tile_grid *grid = itg_tile_grid_of(itg_world_store(world), piece->shape);
        for (int i = 0; i < grid->chunk_count; i++)
            add_chunk(place, &grid->chunks[i]);
    } else if (piece->kind != ITG_SPRITE_PIECE || span < 4 * CELLS || !add_painted_cells(place, world)) {
        /* A large trigger is grabbed by its edges, or it would hide all that is inside it. */
        bool small = span < 14 * place->viewport->now.handle_size;
        add_box(place, piece->bounds, piece->kind != ITG_COLLIDER_PIECE || piece->is_actor || small);
    }
}

/* A sky, a range of hills or a back wall leaves no empty space to click on, unless it gives way. */
static bool is_backdrop(const itg_viewport *viewport, const itg_piece *piece, itg_screen_box seen) {
    itg_rect frame = viewport->now.view.viewport;

    bool fills = seen.min.x <= 0 && seen.min.y <= 0 && seen.max.x >= frame.width && seen.max.y >= frame.height;
    if (itg_piece_has_parallax(piece))
        return seen.max.x - seen.min.x > frame.width / 2;
    if (piece->kind == ITG_TILEMAP_PIECE)
        return seen.max.x - seen.min.x > frame.width / 3 &&
               !json_is_true(json_object_get(json_object_get(piece->data, "tilemap"), "solid"));
    return fills && (piece->kind == ITG_SPRITE_PIECE ||
                     json_is_false(json_object_get(json_object_get(piece->data, "brush"), "solid")));
}

/* Returns whether it is in view. */
static bool add_pose(itg_viewport *viewport, const itg_stage *stage, const itg_piece *piece, const itg_affine *matrix,
                     float *distance) {
    placing place = {viewport, piece, matrix, itg_viewport_lens(viewport, piece)};
    bool solid = viewport->now.in_3d && !(piece->flags & ITG_ON_SCREEN);
    itg_screen_box seen = {0};
    if (!solid)
        seen = pixels_of(&place, itg_piece_has_extent(piece) ? piece->bounds : (itg_aabb){0});
    if (solid ? !itg_viewport_add_solid(viewport, stage, piece, matrix, distance) : !in_frame(&place, seen))
        return false;
    if (!itg_viewport_offers(viewport, piece))
        return true;

    if (viewport->now.mode == ITG_NODE_HANDLE) {
        if (solid)
            return true;
        place.look = is_backdrop(viewport, piece, seen) ? ITG_BACKDROP_HANDLE : ITG_UNSEEN_HANDLE;
        add_node(&place, stage->engine->world, seen);
    } else if (piece->mesh && matrix == &piece->matrix) {
        project_vertices(&place);
        itg_visit_parts(piece->mesh, piece->id, viewport->now.mode, add_part, viewport);
    }
    return true;
}

static void place_piece(itg_viewport *viewport, itg_stage *stage, int index) {
    itg_piece *piece = &stage->pieces.items[index];
    viewport->scratch.count = 0;
    float distance = FLT_MAX;
    bool seen = add_pose(viewport, stage, piece, &piece->matrix, &distance);
    if (piece->strayed)
        seen |= add_pose(viewport, stage, piece, &piece->live, &distance);

    /* An actor is picked before the scenery that it stands in. */
    float depth = viewport->now.in_3d ? -distance : piece->matrix.origin.z + (piece->is_actor ? 1.0f : 0.0f);
    depth = piece->flags & ITG_ON_SCREEN ? FLT_MAX : depth;
    if (seen || piece->listed)
        itg_handle_set_put(&viewport->handles, piece->id, depth, viewport->scratch.items, viewport->scratch.count);

    if (seen && !piece->listed) {
        piece->listed = true;
        itg_push(&viewport->in_view, index);
        viewport->vertices_in_view += piece->mesh ? piece->mesh->vertex_count : 0;
    }
}

/* A box that holds all that a flat view sees of the world, and a margin; for any other view, everything. */
static itg_aabb reach_of(const itg_viewing *now) {
    const itg_view *view = &now->view;
    bool flat = !now->in_3d && view->fov == 0 && view->rotation.x == 0 && view->rotation.y == 0;
    float pixels = itg_length2(itg_v2(view->viewport.width, view->viewport.height)) / 2 + 4 * now->handle_size;
    float radius = flat ? pixels * itg_view_pixel_size(view, view->position) : INFINITY;
    itg_vec3 half = {radius, radius, INFINITY};
    return (itg_aabb){itg_sub(view->position, half), itg_add(view->position, half)};
}

static void place_all(itg_viewport *viewport, itg_stage *stage) {
    itg_aabb reach = reach_of(&viewport->now);
    itg_handle_set_clear(&viewport->handles);
    viewport->in_view.count = viewport->vertices_in_view = 0;

    for (int index = 0; index < stage->pieces.count; index++) {
        itg_piece *piece = &stage->pieces.items[index];
        bool elsewhere = piece->strayed || piece->flags & ITG_ON_SCREEN || itg_piece_has_parallax(piece);
        piece->listed = false;
        if (elsewhere || itg_aabb_overlap(piece->extent, reach))
            place_piece(viewport, stage, index);
    }
}

void itg_viewport_refresh(itg_viewport *viewport, itg_stage *stage) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero that changed its sign only costs a rebuild. */
    if (viewport->layout == stage->layout && memcmp(&viewport->now, &viewport->built, sizeof viewport->now) == 0) {
        itg_each (index, &stage->changed)
            place_piece(viewport, stage, *index);
    } else {
        place_all(viewport, stage);
    }

    stage->changed.count = 0;
    viewport->built = viewport->now;
    viewport->layout = stage->layout;
}
