/* What is in a mover's way. */
#include "integral/body.h"
#include "sim/physics/mover/stride.h"

#define TIE 1e-3f /* obstacles within this many metres of travel are met at once */

enum { MOST_HITS = 8 };

bool itg_is_loose(const itg_stride *stride, const itg_proxy *proxy) {
    const itg_body *body = proxy->driver == ITG_BY_BODY ? itg_get(stride->world, proxy->owner, &itg_body_type) : NULL;
    return body && !body->kinematic;
}

/* ---- Visiting ---- */

typedef struct {
    const itg_stride *stride;
    itg_aabb box; /* in the world */
    const itg_proxy *proxy;
    itg_obstacle_visitor *visit;
    void *context;
    bool going;
} surroundings;

static bool visit_piece(void *context, const itg_piece *piece) {
    surroundings *near = context;
    if (piece->one_way && near->stride->dropping)
        return true;

    itg_piece local = *piece;
    local.shape = itg_shape_shifted(piece->shape, itg_negate(near->stride->origin));
    near->going = near->visit(near->context, near->proxy, &local);
    return near->going;
}

static bool visit_proxy(void *context, const itg_proxy *proxy) {
    surroundings *near = context;
    const itg_stride *stride = near->stride;
    if (proxy == stride->passed || !itg_physics_may_collide(stride->physics, stride->proxy, proxy))
        return true;
    if (stride->passes_moving && (proxy->driver == ITG_BY_MOVER || itg_physics_disturbed(stride->physics, proxy)))
        return true;

    near->proxy = proxy;
    itg_proxy_pieces(proxy, near->box, visit_piece, near);
    return near->going;
}

void itg_stride_visit(const itg_stride *stride, itg_aabb box, itg_obstacle_visitor *visit, void *context) {
    box = itg_aabb_grow(itg_aabb_shift(box, stride->origin), 2 * stride->slack);
    surroundings near = {stride, box, NULL, visit, context, .going = true};
    if (stride->proxy)
        itg_physics_visit(stride->physics, box, &ITG_ANY_SOLID, visit_proxy, &near);
}

/* ---- Sweeping ---- */

typedef struct {
    itg_obstacle obstacle;
    itg_piece piece;
} piece_hit;

typedef struct {
    const itg_stride *stride;
    const itg_proxy *only;
    itg_shape shape;
    itg_vec3 motion;
    int count;
    piece_hit hits[MOST_HITS]; /* the nearest, in order */
} sweep;

static bool comes_before(const piece_hit *a, const piece_hit *b) {
    if (a->obstacle.fraction != b->obstacle.fraction)
        return a->obstacle.fraction < b->obstacle.fraction;
    return a->obstacle.proxy->key < b->obstacle.proxy->key;
}

/* A one-way piece stops only a foot that was above it, or that stands on it already. */
static bool holds(const sweep *s, const itg_piece *piece, const itg_obstacle *obstacle) {
    const itg_stride *stride = s->stride;
    if (!itg_walkable(stride, obstacle->normal) || obstacle->distance < ITG_SKIN - stride->slack)
        return false;
    if (stride->mover->grounded &&
        itg_same_node(obstacle->proxy->node, itg_follow(stride->world, stride->mover->ground)))
        return true;

    /* A round foot meets an edge at a slant, so the top's own normal says where "above" is. */
    itg_vec3 inwards = itg_scale(itg_normalize(itg_level(stride, obstacle->normal)), -0.005f);
    itg_ray down = {itg_add_scaled(itg_add(obstacle->point, inwards), stride->up, 0.1f), itg_negate(stride->up), 0.2f};
    itg_ray_hit top = {.normal = stride->up};
    itg_cast_ray(&down, &piece->shape, &top);
    itg_vec3 foot = itg_shape_farthest(&s->shape, itg_negate(top.normal));
    return itg_dot(itg_sub(foot, obstacle->point), top.normal) >= -stride->slack;
}

static bool sweep_piece(void *context, const itg_proxy *proxy, const itg_piece *piece) {
    sweep *s = context;
    itg_sweep_hit hit;
    if ((s->only && proxy != s->only) || !itg_cast_shape(&s->shape, s->motion, ITG_SKIN, &piece->shape, &hit))
        return true;

    if (s->stride->mover->plane)
        hit.normal = itg_normalize(itg_v3(hit.normal.x, hit.normal.y, 0));
    piece_hit found = {{proxy, hit.fraction, hit.distance, hit.point, hit.normal, piece->one_way}, *piece};
    if (piece->one_way && !holds(s, piece, &found.obstacle))
        return true;

    int place = itg_mini(s->count, MOST_HITS - 1);
    if (s->count == MOST_HITS && !comes_before(&found, &s->hits[place]))
        return true;
    for (; place > 0 && comes_before(&found, &s->hits[place - 1]); place--)
        s->hits[place] = s->hits[place - 1];
    s->hits[place] = found;
    s->count = itg_mini(s->count + 1, MOST_HITS);
    return true;
}

static bool is_behind(const piece_hit *hit, const piece_hit *front) {
    return itg_shape_is_behind(&hit->piece.shape, front->obstacle.point, front->obstacle.normal);
}

/* Of two met at once: a face rather than the edge of a piece that is flush with it, and ground rather than a wall. */
static bool is_preferred(const itg_stride *stride, const piece_hit *hit, const piece_hit *rival) {
    bool hidden = is_behind(hit, rival), rival_hidden = is_behind(rival, hit);
    if (hidden != rival_hidden)
        return rival_hidden;
    return itg_walkable(stride, hit->obstacle.normal) && !itg_walkable(stride, rival->obstacle.normal);
}

itg_obstacle itg_stride_sweep(const itg_stride *stride, itg_vec3 from, itg_vec3 motion, const itg_proxy *only) {
    sweep s = {stride, only, itg_shape_shifted(stride->shape, from), motion};
    itg_aabb start = itg_aabb_shift(stride->bounds, from);
    itg_stride_visit(stride, itg_aabb_union(start, itg_aabb_shift(start, motion)), sweep_piece, &s);
    if (s.count == 0)
        return (itg_obstacle){.fraction = 1};

    const piece_hit *best = s.hits;
    float fraction = best->obstacle.fraction, length = itg_length(motion);
    for (int i = 1; i < s.count && (s.hits[i].obstacle.fraction - fraction) * length <= TIE; i++)
        if (is_preferred(stride, &s.hits[i], best))
            best = &s.hits[i];

    itg_obstacle obstacle = best->obstacle;
    obstacle.fraction = fraction;
    return obstacle;
}

itg_obstacle itg_stride_advance(itg_stride *stride, itg_vec3 motion) {
    itg_obstacle obstacle = itg_stride_sweep(stride, stride->moved, motion, NULL);
    stride->moved = itg_add_scaled(stride->moved, motion, obstacle.fraction);
    return obstacle;
}

/* ---- Stairs ---- */

typedef struct {
    const itg_stride *stride;
    itg_ray ray;
    float ground, other; /* the distances to the nearest walkable surface, and to the nearest of any other */
} plumb_line;

static bool plumb_piece(void *context, const itg_proxy *proxy, const itg_piece *piece) {
    (void)proxy;
    plumb_line *line = context;
    itg_ray_hit hit;
    if (!itg_cast_ray(&line->ray, &piece->shape, &hit))
        return true;

    if (!hit.inside && itg_walkable(line->stride, hit.normal))
        line->ground = itg_min(line->ground, hit.distance);
    else if (!piece->one_way)
        line->other = itg_min(line->other, hit.distance);
    return true;
}

static bool has_ground_below(const itg_stride *stride, itg_vec3 from, float depth) {
    plumb_line line = {stride, {from, itg_negate(stride->up), depth}, INFINITY, INFINITY};
    itg_aabb box = itg_aabb_include((itg_aabb){from, from}, itg_add_scaled(from, stride->up, -depth));
    itg_stride_visit(stride, box, plumb_piece, &line);
    return line.ground < line.other;
}

bool itg_is_stair_edge(const itg_stride *stride, const itg_obstacle *obstacle) {
    const float aside = 0.01f, above = 0.02f;
    itg_vec3 outwards = itg_scale(itg_normalize(itg_level(stride, obstacle->normal)), aside);
    itg_vec3 over = itg_add_scaled(obstacle->point, stride->up, above);
    return itg_height(stride, obstacle->normal) > 0.01f &&
           has_ground_below(stride, itg_sub(over, outwards), 2 * above) &&
           has_ground_below(stride, itg_add(over, outwards), above + stride->mover->step_height + stride->slack);
}
