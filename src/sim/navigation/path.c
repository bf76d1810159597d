/* From two points to a path: a trail of spots, pulled taut. */
#include "sim/navigation/state.h"

enum { TIGHTENINGS = 2 };

/* ---- Straight lines ---- */

static int sign_of(int64_t value) {
    return (value > 0) - (value < 0);
}

/* Whether a walker can go straight between two spots: wherever the line crosses a row or a column of the grid, there is
 * a spot on both sides of it. */
static bool is_straight(itg_navigation *navigation, itg_footing from, itg_footing to) {
    int64_t wide = abs(to.x - from.x), deep = abs(to.z - from.z), across = 0, along = 0;
    int dx = sign_of(to.x - from.x), dz = sign_of(to.z - from.z);
    itg_footing at = from; /* the corner, nearest to `from`, of the square that the line is crossing */
    while (at.spot && (across < wide || along < deep)) {
        itg_footing next_x = itg_step_from(navigation, at, dx, 0), next_z = itg_step_from(navigation, at, 0, dz);
        itg_footing opposite = itg_step_from(navigation, next_x, 0, dz);
        if (!opposite.spot || opposite.spot != itg_step_from(navigation, next_z, dx, 0).spot)
            return false;

        int side = !dz ? -1 : !dx ? 1 : sign_of((across + 1) * deep - (along + 1) * wide);
        across += side <= 0;
        along += side >= 0;
        at = side < 0 ? next_x : side > 0 ? next_z : opposite;
    }
    return at.spot == to.spot;
}

/* ---- Pulling ---- */

/* Doubles its stride and then halves it, so that a long straight costs little more than its length. */
static int far_along(itg_navigation *navigation, int from) {
    const itg_footing *trail = navigation->trail.items;
    int seen = from + 1, hidden = navigation->trail.count;
    if (is_straight(navigation, trail[from], trail[hidden - 1]))
        return hidden - 1;

    for (int stride = 1; seen + 1 < hidden; stride *= 2) {
        int next = seen + itg_maxi(itg_mini(stride, (hidden - seen) / 2), 1);
        *(is_straight(navigation, trail[from], trail[next]) ? &seen : &hidden) = next;
        stride = itg_mini(stride, hidden - seen);
    }
    return seen;
}

static float span(itg_footing a, itg_footing b) {
    return itg_length2(itg_v2((float)(a.x - b.x), (float)(a.z - b.z)));
}

/* Moves a corner over the grid for as long as that shortens the way between its neighbours. */
static itg_footing tighten(itg_navigation *navigation, itg_footing before, itg_footing corner, itg_footing after) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int way = 0; way < 9; way++) {
            itg_footing next =
                itg_step_from(navigation, itg_step_from(navigation, corner, way % 3 - 1, 0), 0, way / 3 - 1);
            float gain = span(before, corner) + span(corner, after) - span(before, next) - span(next, after);
            if (next.spot && gain > 0.01f && is_straight(navigation, before, next) &&
                is_straight(navigation, next, after)) {
                corner = next;
                moved = true;
            }
        }
    }
    return corner;
}

/* Leaves just the ends and the corners in the trail. */
static void pull_taut(itg_navigation *navigation) {
    itg_footing *trail = navigation->trail.items;
    int count = 1;
    for (int at = 0; at < navigation->trail.count - 1;) {
        at = far_along(navigation, at);
        trail[count++] = trail[at];
    }
    navigation->trail.count = count;

    for (int pass = 0; pass < TIGHTENINGS; pass++)
        for (int i = 1; i < navigation->trail.count - 1; i++) {
            if (is_straight(navigation, trail[i - 1], trail[i + 1]))
                itg_remove(&navigation->trail, i--);
            else
                trail[i] = tighten(navigation, trail[i - 1], trail[i], trail[i + 1]);
        }
}

/* ---- The path ---- */

/* The point itself, on the ground, if the walker can stand all round it. Otherwise its spot. */
static itg_vec3 end_point(itg_navigation *navigation, itg_footing at, itg_vec3 wanted) {
    itg_vec3 point = itg_footing_point(&navigation->gait, at), offset = itg_sub(wanted, point);
    if (itg_max(fabsf(offset.x), fabsf(offset.z)) > navigation->gait.cell)
        return point;

    itg_footing beside = itg_step_from(navigation, at, offset.x < 0 ? -1 : 1, 0);
    itg_footing opposite = itg_step_from(navigation, beside, 0, offset.z < 0 ? -1 : 1);
    return opposite.spot && is_straight(navigation, at, opposite) ? itg_v3(wanted.x, point.y, wanted.z) : point;
}

itg_walker_path itg_find_path(const itg_world *world, const itg_walker *walker, itg_vec3 from, itg_vec3 to) {
    if (!itg_walker_check(walker, NULL) || !itg_vec3_finite(to))
        return (itg_walker_path){0};

    itg_navigation *navigation = itg_begin_search(world, walker);
    itg_footing start = itg_footing_near(navigation, from);
    if (!start.spot)
        return (itg_walker_path){0};

    itg_walker_path route = {.complete = itg_search_trail(navigation, start, itg_footing_near(navigation, to), to)};
    pull_taut(navigation);

    navigation->points.count = 0;
    itg_push(&navigation->points, end_point(navigation, start, from));
    for (int i = 1; i < navigation->trail.count - 1; i++)
        itg_push(&navigation->points, itg_footing_point(&navigation->gait, navigation->trail.items[i]));
    itg_push(&navigation->points, end_point(navigation, itg_last(&navigation->trail), to));

    route.points = navigation->points.items;
    route.count = navigation->points.count;
    for (int i = 1; i < route.count; i++)
        route.length += itg_length(itg_sub(route.points[i], route.points[i - 1]));
    itg_remember_route(navigation, route, itg_world_tick(world));
    return route;
}
