/* Where in an imported level the hero begins. */
#include "tools/import/install.h"

#include "core/assets/members.h"
#include "integral/physics.h"

enum { MOST_COLUMNS = 4096, MOST_FLOORS = 256 };

#define LEVEL_ENOUGH 0.9f /* the least y of the ground's normal */

/* In metres. */
#define A_FAIR_WALK 3.0f
#define STRIDE 0.25f
#define STEP_UP 0.3f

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

static itg_vec2 marked_start(const itg_site *site, const itg_bundle *bundle, const itg_world *map) {
    itg_vec3 waist = {bundle->start.x, bundle->start.y + 0.5f, 0};
    if (!itg_raycast(map, waist, itg_v3(0, -1, 0), INFINITY, ITG_ANY_SOLID, &(itg_hit){0}))
        itg_log_add(site->options.log, ITG_WARNING,
                    "%s: nothing solid is below the start, so a hero with weight will fall; name a layer with --solid",
                    site->source);
    return bundle->start;
}

/* ---- In a model ---- */

/* Nothing is in the way within a distance, and there is ground on every side at that distance, within `rise`. */
static bool is_roomy(const itg_world *map, itg_vec3 feet, float reach, float rise) {
    itg_probe room = {.position = itg_add(feet, itg_v3(0, 1.1f, 0)), .size = {2 * reach, 1.7f, 2 * reach}};
    bool roomy = itg_overlap(map, room, ITG_ANY_SOLID, NULL, 0) == 0;
    for (int side = 0; roomy && side < 8; side++) {
        itg_vec2 way = itg_scale2(itg_direction(45.0 * side), reach);
        roomy = itg_raycast(map, itg_add(feet, itg_v3(way.x, rise, way.y)), itg_v3(0, -1, 0), 2 * rise, ITG_ANY_SOLID,
                            &(itg_hit){0});
    }
    return roomy;
}

/* The ground under a point, if it is near, and a hair above that. */
static itg_vec3 settled(const itg_world *map, itg_vec3 feet) {
    itg_hit hit;
    if (itg_raycast(map, itg_add(feet, itg_v3(0, 0.25f, 0)), itg_v3(0, -1, 0), 2.5f, ITG_ANY_SOLID, &hit))
        feet.y = hit.point.y;
    return itg_v3(rintf(feet.x * 1024) / 1024, ceilf(feet.y * 1024 + 8) / 1024, rintf(feet.z * 1024) / 1024);
}

typedef struct {
    itg_vec3 feet;
    float heading; /* degrees to the left of -Z */
    float walk;    /* how far the way is clear, up to A_FAIR_WALK */
} start;

static float clear_walk(const itg_world *map, itg_vec3 feet, itg_vec3 way) {
    int strides = 0;
    for (itg_hit ground; (float)strides * STRIDE < A_FAIR_WALK; strides++) {
        itg_vec3 knee = itg_add(feet, itg_v3(way.x * STRIDE, STEP_UP, way.z * STRIDE));
        itg_probe body = {.position = itg_add(knee, itg_v3(0, 0.75f, 0)), .size = {0.8f, 1.5f, 0.8f}};
        if (itg_overlap(map, body, ITG_ANY_SOLID, NULL, 0) > 0 ||
            !itg_raycast(map, knee, itg_v3(0, -1, 0), 2 * STEP_UP, ITG_ANY_SOLID, &ground))
            break;
        feet = ground.point;
    }
    return (float)strides * STRIDE;
}

/* Along -Z if that is clear. Otherwise along the axis that best joins a long walk with much of the model to see. */
static start face_the_open(const itg_world *map, itg_aabb extent, itg_vec3 feet) {
    static const itg_vec3 ways[] = {{0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    start best = {feet, 0, clear_walk(map, feet, ways[0])};
    if (best.walk >= A_FAIR_WALK)
        return best;

    float most = 0;
    for (int i = 0; i < ITG_COUNT(ways); i++) {
        float walk = clear_walk(map, feet, ways[i]);
        float ahead = itg_max(itg_dot(itg_sub(extent.min, feet), ways[i]), itg_dot(itg_sub(extent.max, feet), ways[i]));
        if (walk * ahead > most) {
            most = walk * ahead;
            best = (start){feet, 90.0f * (float)i, walk};
        }
    }
    return best;
}

/* The roomiest foothold chooses the storey. On that, it is the first with a fair walk ahead, or else the longest. */
static bool choose_foothold(const itg_bundle *bundle, const itg_world *map, start *best) {
    const float reaches[] = {1.2f, 0.9f, 0.7f, 0.55f, 0.4f}, rises[] = {0.1f, 0.1f, 0.1f, 0.1f, 0.3f};
    bool found = false;
    for (int i = 0; i < ITG_COUNT(reaches); i++) {
        itg_each (place, &bundle->footholds) {
            if ((found && fabsf(place->y - best->feet.y) > STEP_UP) || !is_roomy(map, *place, reaches[i], rises[i]))
                continue;
            start here = face_the_open(map, bundle->extent, *place);
            if (!found || here.walk > best->walk)
                *best = here;
            found = true;
            if (best->walk >= A_FAIR_WALK)
                return true;
        }
    }
    return found;
}

/* The last start stands while it is good, so that exporting again does not move the hero. */
static bool keep_last_start(const itg_site *site, const itg_world *map, start *last) {
    float feet[3];
    const json_t *placing = json_object_get(site->record, "placing");
    if (!itg_json_numbers(json_object_get(placing, "feet"), 3, 3, feet, NULL))
        return false;
    *last = (start){{feet[0], feet[1], feet[2]}, (float)json_number_value(json_object_get(placing, "heading"))};
    return is_roomy(map, last->feet, 0.4f, 0.3f);
}

static start start_in_model(const itg_site *site, const itg_bundle *bundle, const itg_world *map) {
    if (bundle->has_start) {
        itg_vec3 way = bundle->start_facing;
        bool upright = itg_length2(itg_v2(way.x, way.z)) <= 0.01f * fabsf(way.y);
        return (start){bundle->footholds.items[0], upright ? 0 : (float)itg_degrees(itg_atan2(-way.x, -way.z))};
    }

    start chosen;
    if (keep_last_start(site, map, &chosen) || choose_foothold(bundle, map, &chosen))
        return chosen;

    itg_log_add(site->options.log, ITG_WARNING,
                "%s: no node is called 'player', and no ground has room for one, so the start is on top", site->source);
    itg_vec3 middle = itg_mix(bundle->extent.min, bundle->extent.max, 0.5f);
    return (start){{middle.x, bundle->extent.max.y, middle.z}};
}

json_t *itg_find_placing(const itg_site *site, const itg_bundle *bundle, const itg_world *map) {
    json_t *placing = json_object();
    if (site->is_model) {
        start chosen = start_in_model(site, bundle, map);
        itg_put_vec3(placing, "feet", settled(map, chosen.feet));
        json_object_set_new(placing, "heading", json_integer(lrintf(chosen.heading)));
        return placing;
    }
    itg_put_vec2(placing, "feet",
                 bundle->has_start ? marked_start(site, bundle, map) : guess_start(site, bundle->bounds, map));
    itg_put_rect(placing, "limits", bundle->bounds);
    return placing;
}
