/* The cache of tiles, and getting about in it. */
#include "core/base/hash.h"
#include "integral/body.h"
#include "sim/navigation/state.h"

#define SMALLEST_CELL 0.04f
#define LARGEST_CELL 0.2f /* no wider than a stair's tread, or two risers would count as one */
#define TOLERANCE 2e-3f
#define FARTHEST_COLUMN 4e6f
#define DEEPEST_FALL 3.0f /* how far the ground may be below the head of a walker that stands at a point */

enum { MOST_TILES = 2048, SEARCHES_KEPT = 16 };

/* ---- The system ---- */

static bool drop_tile(void *pointer, const void *context) {
    itg_ground_tile *tile = pointer;
    const itg_navigation *navigation = context;
    if (navigation && navigation->search - tile->checked < SEARCHES_KEPT)
        return false;

    itg_array_free(&tile->spots);
    itg_free(tile);
    return true;
}

static void *create(itg_world *world) {
    (void)world;
    return itg_new(itg_navigation);
}

static void destroy(void *state) {
    itg_navigation *navigation = state;
    itg_map_drop(&navigation->tiles, drop_tile, NULL);
    itg_map_free(&navigation->tiles);
    itg_array_free(&navigation->proxies);
    itg_array_free(&navigation->pieces);
    itg_array_free(&navigation->piece_bounds);
    itg_array_free(&navigation->ledges);
    itg_array_free(&navigation->visits);
    itg_array_free(&navigation->leads);
    itg_array_free(&navigation->trail);
    itg_array_free(&navigation->points);
    for (int i = 0; i < ITG_SHOWN_ROUTES; i++)
        itg_array_free(&navigation->shown_routes[i].points);
    itg_free(navigation);
}

const itg_system itg_navigation_system = {.name = "navigation", .create = create, .destroy = destroy};

int64_t itg_navigation_tiles_built(const itg_world *world) {
    return itg_navigation_of(world)->tiles_built;
}

static itg_gait gait_of(const itg_walker *walker) {
    itg_vec2 slope = itg_direction(walker->max_slope);
    float measures[] = {walker->radius, walker->height, walker->step_height, walker->max_slope, walker->avoids_bodies};
    itg_gait gait = {
        .walker = *walker,
        .key = itg_hash(measures, sizeof measures, itg_hash(&walker->through, sizeof walker->through, 0)),
        .cell = itg_clamp(walker->radius / 2, SMALLEST_CELL, LARGEST_CELL),
        .least_upward = slope.x - 1e-4f,
        .gradient = slope.y / slope.x,
    };
    gait.greatest_rise = itg_max(walker->step_height, gait.cell * gait.gradient) + TOLERANCE;
    return gait;
}

itg_navigation *itg_begin_search(const itg_world *world, const itg_walker *walker) {
    itg_navigation *navigation = itg_navigation_of(world);
    if (navigation->tiles.count > MOST_TILES)
        itg_map_drop(&navigation->tiles, drop_tile, navigation);
    if (++navigation->search == 0) {
        itg_map_drop(&navigation->tiles, drop_tile, NULL);
        navigation->search = 1;
    }

    navigation->physics = itg_physics_of(world);
    navigation->world = world;
    navigation->gait = gait_of(walker);
    return navigation;
}

/* ---- Keeping a tile up to date ---- */

static bool is_in_the_way(const itg_navigation *navigation, const itg_proxy *proxy) {
    const itg_walker *walker = &navigation->gait.walker;
    if (proxy->driver == ITG_BY_MOVER || proxy->stratum || itg_passes_layer(&walker->through, proxy->collider.layer))
        return false;

    const itg_body *body = itg_get(navigation->world, proxy->owner, &itg_body_type);
    return !body || body->kinematic || walker->avoids_bodies;
}

static bool gather_proxy(void *context, const itg_proxy *proxy) {
    itg_navigation *navigation = context;
    if (is_in_the_way(navigation, proxy))
        itg_push(&navigation->proxies, proxy);
    return true;
}

static uint64_t signature_of(const itg_proxy *proxy) {
    uint64_t hash = itg_hash(proxy->stance.axes, sizeof proxy->stance.axes, proxy->form + proxy->collider.one_way);
    return itg_hash(&proxy->shape.frame.origin, sizeof proxy->shape.frame.origin, hash);
}

static void check_tile(itg_navigation *navigation, itg_ground_tile *tile) {
    navigation->proxies.count = 0;
    itg_physics_visit(navigation->physics, itg_tile_bounds(&navigation->gait, tile), &ITG_ANY_SOLID, gather_proxy,
                      navigation);

    /* A sum, as the proxies come in any order. A new tile is already that of none. */
    uint64_t signature = 0;
    itg_each (proxy, &navigation->proxies)
        signature += signature_of(*proxy);

    if (signature != tile->signature) {
        itg_survey_tile(navigation, tile);
        navigation->tiles_built++;
    }
    tile->signature = signature;
    tile->checked = navigation->search;
}

static int tile_of(int column) {
    return (column >= 0 ? column : column - (ITG_TILE_SIDE - 1)) / ITG_TILE_SIDE;
}

itg_ground_tile *itg_tile_at(itg_navigation *navigation, int x, int z) {
    uint64_t place = (uint64_t)(uint32_t)tile_of(x) << 32 | (uint32_t)tile_of(z);
    itg_map_entry *entry = itg_map_put(&navigation->tiles, itg_hash_pair(navigation->gait.key, place) | 1);
    if (!entry->pointer) {
        itg_ground_tile *fresh = entry->pointer = itg_new(itg_ground_tile);
        fresh->x = tile_of(x) * ITG_TILE_SIDE;
        fresh->z = tile_of(z) * ITG_TILE_SIDE;
    }

    itg_ground_tile *tile = entry->pointer;
    if (tile->checked != navigation->search)
        check_tile(navigation, tile);
    return tile;
}

/* ---- Getting about ---- */

/* The spot of a column that is nearest to a height, between two others. `tile` is a guess at the column's. */
static itg_footing spot_in(itg_navigation *navigation, itg_ground_tile *tile, int x, int z, float y, float below,
                           float above) {
    if (!tile || (unsigned)(x - tile->x) >= ITG_TILE_SIDE || (unsigned)(z - tile->z) >= ITG_TILE_SIDE)
        tile = itg_tile_at(navigation, x, z);

    itg_footing found = {tile, NULL, x, z};
    const int *run = &tile->first[(z - tile->z) * ITG_TILE_SIDE + x - tile->x];
    for (int i = run[0]; i < run[1]; i++) {
        itg_spot *spot = &tile->spots.items[i];
        float rise = spot->y - y;
        if (rise >= -below && rise <= above && (!found.spot || fabsf(rise) < fabsf(found.spot->y - y)))
            found.spot = spot;
    }
    return found;
}

itg_footing itg_step_from(itg_navigation *navigation, itg_footing from, int dx, int dz) {
    float rise = navigation->gait.greatest_rise;
    return from.spot ? spot_in(navigation, from.tile, from.x + dx, from.z + dz, from.spot->y, rise, rise) : from;
}

bool itg_on_grid(const itg_gait *gait, itg_vec3 point) {
    return itg_vec3_finite(point) && itg_max(fabsf(point.x), fabsf(point.z)) < FARTHEST_COLUMN * gait->cell;
}

itg_footing itg_footing_near(itg_navigation *navigation, itg_vec3 point) {
    const itg_gait *gait = &navigation->gait;
    itg_footing best = {0};
    if (!itg_on_grid(gait, point))
        return best;

    int reach = (int)(gait->walker.radius / gait->cell) + 3;
    int x = (int)floorf(point.x / gait->cell), z = (int)floorf(point.z / gait->cell);
    float least = INFINITY, above = gait->greatest_rise + gait->walker.radius;
    itg_ground_tile *tile = NULL;
    for (int dz = -reach; dz <= reach; dz++)
        for (int dx = -reach; dx <= reach; dx++) {
            itg_footing at =
                spot_in(navigation, tile, x + dx, z + dz, point.y, gait->walker.height + DEEPEST_FALL, above);
            tile = at.tile;
            if (!at.spot)
                continue;

            /* A point as high as a head is still on the ground below it, rather than on a table beside it. */
            itg_vec3 offset = itg_sub(itg_footing_point(gait, at), point);
            float drop = itg_max(-offset.y - gait->walker.height, 0);
            offset.y = offset.y < 0 ? drop - offset.y / 4 : offset.y;
            if (itg_dot(offset, offset) < least) {
                least = itg_dot(offset, offset);
                best = at;
            }
        }
    return best;
}
