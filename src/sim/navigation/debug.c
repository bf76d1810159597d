/* The debug view: where a walker can stand, and the latest paths. */
#include "core/draw/canvas.h"
#include "sim/navigation/state.h"

#define HOVER 0.03f
#define LOOK_AHEAD 12.0f

enum { TILES_AROUND = 3, ROUTE_TICKS = 60 };

static const itg_color ground_color = {0.2f, 0.75f, 1, 0.3f}, complete_color = {0.4f, 1, 0.5f, 1},
                       partial_color = {1, 0.55f, 0.2f, 1};

void itg_navigation_show(const itg_world *world, const itg_walker *walker) {
    itg_navigation *navigation = itg_navigation_of(world);
    navigation->shown = walker != NULL;
    if (walker)
        navigation->shown_walker = *walker;
}

void itg_remember_route(itg_navigation *navigation, itg_walker_path route, int64_t tick) {
    if (!navigation->shown)
        return;

    itg_shown_route *shown = &navigation->shown_routes[navigation->shown_count++ % ITG_SHOWN_ROUTES];
    itg_set_count(&shown->points, route.count);
    memcpy(shown->points.items, route.points, (size_t)route.count * sizeof *route.points);
    shown->tick = tick;
    shown->complete = route.complete;
}

static void draw_tile(const itg_gait *gait, const itg_ground_tile *tile, itg_canvas *canvas) {
    float half = gait->cell * 0.42f;
    for (int column = 0; column < ITG_TILE_COLUMNS; column++) {
        float x = itg_column_centre(gait, tile->x + column % ITG_TILE_SIDE);
        float z = itg_column_centre(gait, tile->z + column / ITG_TILE_SIDE);
        for (int i = tile->first[column]; i < tile->first[column + 1]; i++) {
            float y = tile->spots.items[i].y + HOVER;
            itg_vec3 corners[] = {
                {x - half, y, z - half}, {x - half, y, z + half}, {x + half, y, z + half}, {x + half, y, z - half}};
            itg_draw_quad(canvas, corners, ground_color);
        }
    }
}

static void draw_ground(const itg_world *world, const itg_walker *walker, itg_canvas *canvas) {
    itg_navigation *navigation = itg_begin_search(world, walker);
    const itg_view *view = itg_canvas_view(canvas);
    itg_vec3 middle = itg_add(view->position, itg_rotate(view->rotation, itg_v3(0, 0, -LOOK_AHEAD)));
    if (!itg_on_grid(&navigation->gait, middle))
        return;

    int x = (int)floorf(middle.x / navigation->gait.cell), z = (int)floorf(middle.z / navigation->gait.cell);
    for (int dz = -TILES_AROUND; dz <= TILES_AROUND; dz++)
        for (int dx = -TILES_AROUND; dx <= TILES_AROUND; dx++)
            draw_tile(&navigation->gait, itg_tile_at(navigation, x + dx * ITG_TILE_SIDE, z + dz * ITG_TILE_SIDE),
                      canvas);
}

void itg_navigation_draw(const itg_world *world, itg_canvas *canvas) {
    const itg_navigation *navigation = itg_navigation_of(world);
    if (!navigation || !navigation->shown)
        return;

    itg_canvas_begin_pass(canvas, (itg_pass){.view = *itg_canvas_view(canvas), .time = itg_canvas_time(canvas)});
    draw_ground(world, &navigation->shown_walker, canvas);
    for (int i = 0; i < ITG_SHOWN_ROUTES; i++) {
        const itg_shown_route *route = &navigation->shown_routes[i];
        int64_t age = itg_world_tick(world) - route->tick;
        if (route->points.count > 0 && age >= 0 && age < ROUTE_TICKS)
            itg_draw_path(canvas, route->points.items, route->points.count, false, 3,
                          route->complete ? complete_color : partial_color);
    }
}
