/* Where in an imported level the hero begins. */
#include "tools/import/install.h"

#include "integral/physics.h"

enum { MOST_COLUMNS = 4096, MOST_FLOORS = 256 };

#define LEVEL_ENOUGH 0.9f /* the least y of the ground's normal */

/* A little less than one cell by two, clear of the ground. */
static bool has_headroom(const itg_world *map, itg_vec3 ground) {
    itg_probe room = {.position = itg_add(ground, itg_v3(0, 1, 0)), .size = {0.9f, 1.8f, 0.1f}};
    return itg_overlap(map, room, ITG_ANY_SOLID, NULL, 0) == 0;
}

/* The lowest place to stand at an x, no higher than `ceiling`. */
static bool find_floor(const itg_world *map, itg_rect bounds, float x, float ceiling, itg_vec2 *feet) {
    bool found = false;
    itg_vec3 from = {x, bounds.y + bounds.height + 1, 0};
    itg_hit hit;
    for (int i = 0; i < MOST_FLOORS && itg_raycast(map, from, itg_v3(0, -1, 0), INFINITY, ITG_ANY_SOLID, &hit); i++) {
        if (hit.normal.y >= LEVEL_ENOUGH && hit.point.y <= ceiling && has_headroom(map, hit.point)) {
            *feet = itg_v2(x, rintf(hit.point.y * 1024) / 1024);
            found = true;
        }
        from.y = hit.point.y - 1;
    }
    return found;
}

/* From the left; a place with the whole hero inside the map is better than one on its roof. */
static bool find_ground(const itg_world *map, itg_rect bounds, itg_vec2 *feet) {
    const float ceilings[] = {bounds.y + bounds.height - 2, INFINITY};
    int columns = (int)itg_min(bounds.width, MOST_COLUMNS);
    for (int i = 0; i < ITG_COUNT(ceilings); i++)
        for (int column = 1; column <= columns; column++)
            if (find_floor(map, bounds, bounds.x + (float)(column % columns) + 0.5f, ceilings[i], feet))
                return true;
    return false;
}

static itg_vec2 guess_start(const itg_site *site, itg_rect bounds, const itg_world *map) {
    itg_vec2 feet = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    const char *where =
        find_ground(map, bounds, &feet)
            ? "on the first ground from the left"
            : "in the middle, with nothing to stand on; give a layer a `solid` property, or use --solid";
    itg_log_add(site->options.log, ITG_WARNING, "%s: no object is called 'player', so the start is %s", site->source,
                where);
    return feet;
}

json_t *itg_find_placing(const itg_site *site, const itg_bundle *bundle, const itg_world *map) {
    json_t *placing = json_object();
    itg_put_vec2(placing, "feet", bundle->has_start ? bundle->start : guess_start(site, bundle->bounds, map));
    itg_put_rect(placing, "limits", bundle->bounds);
    return placing;
}
