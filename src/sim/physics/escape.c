#include "sim/physics/escape.h"

#include "core/geometry/distance.h"

#define CLEAR (2 * ITG_GRAZE) /* an overlap no deeper than this is none */

enum { MOST_WALLS = 8, MOST_HOPS = 512, MOST_PULLS = 32 };

typedef struct {
    const itg_trap *trap;
    itg_vec3 best;
    float length; /* of the best, or the limit */
    bool found;
} search;

static itg_vec3 allowed(const itg_trap *trap, itg_vec3 v) {
    return itg_v3(v.x, v.y, trap->plane ? 0 : v.z);
}

static void consider(search *s, itg_vec3 move) {
    float length = itg_length(move);
    if (length < s->length)
        *s = (search){s->trap, move, length, true};
}

/* Ties go by the normal, as the order of the pairs need not be repeatable. */
static bool outranks(float score, itg_vec3 normal, const itg_wall *best) {
    if (score != best->offset)
        return score > best->offset;
    if (normal.y != best->normal.y)
        return normal.y > best->normal.y;
    return normal.x != best->normal.x ? normal.x > best->normal.x : normal.z > best->normal.z;
}

/* ---- Pushing out of each obstacle in turn ---- */

static bool keep_deepest(void *context, const itg_piece *a, const itg_piece *b) {
    itg_wall *deepest = context;
    itg_separation gap = itg_shape_distance(&a->shape, &b->shape);
    if (outranks(-gap.distance, gap.normal, deepest))
        *deepest = (itg_wall){gap.normal, -gap.distance};
    return true;
}

itg_wall itg_trap_deepest(const itg_trap *trap, itg_vec3 move, float margin) {
    itg_wall deepest = {.offset = -margin};
    trap->pairs(trap->source, move, keep_deepest, &deepest);
    return deepest;
}

/* The shortest move that is clear of every wall, by Hildreth's method. */
static itg_vec3 nearest_clear(const itg_trap *trap, const itg_wall *walls, int count) {
    enum { MOST_ROUNDS = 200 };
    float pushes[MOST_WALLS] = {0}, change = 1;
    itg_vec3 move = {0};
    for (int round = 0; round < MOST_ROUNDS && change > 1e-7f; round++) {
        change = 0;
        for (int i = 0; i < count; i++) {
            itg_vec3 normal = allowed(trap, walls[i].normal);
            float lack = (walls[i].offset - itg_dot(normal, move)) / itg_max(itg_dot(normal, normal), 1e-6f);
            float push = itg_max(lack, -pushes[i]);
            pushes[i] += push;
            move = itg_add_scaled(move, normal, push);
            change += fabsf(push);
        }
    }
    return move;
}

/* Takes the shortest move past one wall, and adds a wall for each obstacle that it then finds itself in. */
static void settle(search *s, itg_wall first) {
    itg_wall walls[MOST_WALLS + 1] = {first};
    for (int count = 1; count <= MOST_WALLS; count++) {
        itg_vec3 move = nearest_clear(s->trap, walls, count);
        if (!(itg_length(move) < s->length))
            return;

        itg_wall next = itg_trap_deepest(s->trap, move, 0);
        if (next.offset <= CLEAR) {
            consider(s, move);
            return;
        }
        walls[count] = (itg_wall){next.normal, next.offset + itg_dot(next.normal, move)};
    }
}

/* ---- Shortening a way out ---- */

typedef struct {
    itg_vec3 clear, tried; /* two moves, of which the first is a way out */
    itg_wall worst;        /* the offset is how far the second falls short of it */
} sighting;

/* Seen from a clear place, each convex obstacle lies wholly behind a wall. */
static bool keep_worst_wall(void *context, const itg_piece *a, const itg_piece *b) {
    sighting *s = context;
    if (itg_shape_distance(&a->shape, &b->shape).distance >= -CLEAR)
        return true;

    itg_vec3 onwards = itg_sub(s->clear, s->tried);
    itg_shape freed = itg_shape_shifted(b->shape, onwards);
    itg_separation gap = itg_shape_distance(&a->shape, &freed);
    float lack = itg_max(itg_dot(gap.normal, onwards) - gap.distance, CLEAR);
    if (outranks(lack, gap.normal, &s->worst))
        s->worst = (itg_wall){gap.normal, lack};
    return true;
}

/* The shortest move within the walls that are seen from the end of one that works. */
static itg_vec3 shortened(const itg_trap *trap, itg_vec3 clear) {
    itg_wall walls[MOST_WALLS];
    sighting s = {.clear = clear};
    for (int count = 0; count < MOST_WALLS; count++) {
        trap->pairs(trap->source, s.tried, keep_worst_wall, &s);
        if (s.worst.offset == 0)
            return s.tried;

        walls[count] = (itg_wall){s.worst.normal, s.worst.offset + itg_dot(s.worst.normal, s.tried)};
        s = (sighting){clear, nearest_clear(trap, walls, count + 1)};
    }
    return clear;
}

static void pull_tight(search *s, itg_vec3 clear) {
    float before = INFINITY;
    for (int i = 0; i < MOST_PULLS && itg_length(clear) < before - 1e-5f; i++) {
        consider(s, clear);
        before = itg_length(clear);
        clear = shortened(s->trap, clear);
    }
}

/* ---- Going straight until clear ---- */

typedef struct {
    itg_vec3 direction;
    itg_wall farthest; /* the offset is how far it must go */
} hop;

static bool keep_farthest(void *context, const itg_piece *a, const itg_piece *b) {
    hop *h = context;
    if (itg_shape_distance(&a->shape, &b->shape).distance >= -CLEAR)
        return true;

    /* The way out is where a sweep back from beyond the obstacle first meets it. */
    itg_vec3 back = itg_negate(h->direction);
    itg_vec3 across = itg_sub(itg_shape_farthest(&a->shape, h->direction), itg_shape_farthest(&b->shape, back));
    float span = itg_dot(across, h->direction) + 0.01f;
    itg_shape beyond = itg_shape_shifted(b->shape, itg_scale(h->direction, span));
    itg_sweep_hit hit = {.normal = h->direction};
    itg_cast_shape(&beyond, itg_scale(back, span), 0, &a->shape, &hit);

    float distance = itg_max(span * (1 - hit.fraction), CLEAR);
    if (outranks(distance, hit.normal, &h->farthest))
        h->farthest = (itg_wall){hit.normal, distance};
    return true;
}

static void try_direction(search *s, itg_vec3 direction) {
    /* A way out that is somewhat longer than the best may still lead to a shorter one beside it. */
    float distance = 0, worthwhile = s->found ? 2 * s->length : s->length;
    itg_vec3 normal = direction;
    for (int i = 0; i < MOST_HOPS && distance <= worthwhile; i++) {
        itg_vec3 move = itg_scale(direction, distance);
        hop next = {.direction = direction};
        s->trap->pairs(s->trap->source, move, keep_farthest, &next);
        if (next.farthest.offset == 0) {
            pull_tight(s, move);
            settle(s, (itg_wall){normal, itg_dot(normal, move)});
            return;
        }
        distance += next.farthest.offset;
        normal = next.farthest.normal;
    }
}

static void try_compass(search *s) {
    /* Up comes first, so that it wins a tie. */
    for (int y = 1; y >= -1; y--)
        for (int x = -1; x <= 1; x++)
            for (int z = s->trap->plane ? 0 : -1; z <= (s->trap->plane ? 0 : 1); z++)
                if (x || y || z)
                    try_direction(s, itg_normalize(itg_v3(x, y, z)));
}

bool itg_escape(const itg_trap *trap, itg_vec3 *move) {
    search s = {.trap = trap, .length = trap->limit};
    itg_wall deepest = itg_trap_deepest(trap, itg_v3(0, 0, 0), 0);
    settle(&s, deepest);

    /* Nothing can be shorter than the way out of the deepest obstacle alone. */
    if (!s.found || s.length > deepest.offset + CLEAR) {
        itg_vec3 outwards = itg_normalize(allowed(trap, deepest.normal));
        if (itg_length(outwards) > 0)
            try_direction(&s, outwards);
        try_compass(&s);
    }
    *move = s.best;
    return s.found;
}
