/* EPA: grows a polytope inside the difference until its face nearest the origin is one of the difference's own. */
#include "core/geometry/simplex.h"

#include <stdint.h>

enum { MOST_VERTICES = 192, MOST_FACES = 2 * MOST_VERTICES, MOST_EDGES = 3 * MOST_FACES, MOST_POLISHING = 64 };

typedef struct {
    vec normal;
    double depth; /* of the origin below its plane */
    uint8_t corners[3];
} facet;

typedef struct {
    itg_simplex_vertex vertices[MOST_VERTICES];
    facet faces[MOST_FACES];
    int vertex_count, face_count;
    double tolerance;
} polytope;

typedef struct {
    uint8_t from, to;
} edge;

typedef struct {
    edge edges[MOST_EDGES];
    int count;
} horizon;

static void add_face(polytope *p, uint8_t a, uint8_t b, uint8_t c) {
    vec first = p->vertices[a].point;
    vec normal = vec_unit(vec_area(first, p->vertices[b].point, p->vertices[c].point));
    double depth = vec_square(normal) > 0 ? vec_dot(normal, first) : INFINITY;
    p->faces[p->face_count++] = (facet){normal, depth, {a, b, c}};
}

static vec direction_out_of(const polytope *p) {
    const itg_simplex_vertex *v = p->vertices;
    if (p->vertex_count == 1)
        return (vec){0, 1, 0};
    if (p->vertex_count == 2)
        return vec_perpendicular(vec_sub(v[1].point, v[0].point));
    return vec_unit(vec_area(v[0].point, v[1].point, v[2].point));
}

/* Adds vertices until there are four. False if the origin proves to be on the surface, whose normal is `outward`. */
static bool inflate(polytope *p, const itg_convex *a, const itg_convex *b, vec *outward) {
    while (p->vertex_count < 4) {
        *outward = direction_out_of(p);
        itg_simplex_vertex next = itg_difference_support(a, b, *outward);
        if (vec_dot(next.point, *outward) <= 4 * p->tolerance)
            return false;
        p->vertices[p->vertex_count++] = next;
    }
    return true;
}

static void add_first_faces(polytope *p) {
    const itg_simplex_vertex *v = p->vertices;
    bool fourth_above = vec_dot(vec_area(v[0].point, v[1].point, v[2].point), vec_sub(v[3].point, v[0].point)) > 0;
    uint8_t second = fourth_above ? 2 : 1, third = fourth_above ? 1 : 2;

    add_face(p, 0, second, third);
    add_face(p, second, 0, 3);
    add_face(p, third, second, 3);
    add_face(p, 0, third, 3);
}

static facet shallowest_face(const polytope *p) {
    int best = 0;
    for (int i = 1; i < p->face_count; i++)
        best = p->faces[i].depth < p->faces[best].depth ? i : best;
    return p->faces[best];
}

/* An edge between two removed faces is met once each way, and cancels. */
static void toggle_edge(horizon *rim, uint8_t from, uint8_t to) {
    for (int i = 0; i < rim->count; i++) {
        if (rim->edges[i].from == to && rim->edges[i].to == from) {
            rim->edges[i] = rim->edges[--rim->count];
            return;
        }
    }
    rim->edges[rim->count++] = (edge){from, to};
}

static bool sees(const polytope *p, const facet *face, vec point) {
    return vec_dot(face->normal, point) - face->depth > 0.01 * p->tolerance;
}

/* Replaces the faces that a new vertex sees with a cone from it. False, changing nothing, if there is no room. */
static bool add_vertex(polytope *p, itg_simplex_vertex vertex) {
    horizon rim;
    rim.count = 0;
    int seen[MOST_FACES], seen_count = 0;
    for (int i = 0; i < p->face_count; i++) {
        const facet *face = &p->faces[i];
        if (!sees(p, face, vertex.point))
            continue;
        seen[seen_count++] = i;
        for (int k = 0; k < 3; k++)
            toggle_edge(&rim, face->corners[k], face->corners[(k + 1) % 3]);
    }
    if (p->vertex_count == MOST_VERTICES || rim.count < 3 || p->face_count - seen_count + rim.count > MOST_FACES)
        return false;

    while (seen_count > 0)
        p->faces[seen[--seen_count]] = p->faces[--p->face_count];

    uint8_t apex = (uint8_t)p->vertex_count++;
    p->vertices[apex] = vertex;
    for (int i = 0; i < rim.count; i++)
        add_face(p, rim.edges[i].from, rim.edges[i].to, apex);
    return true;
}

/* Several faces may share the shallowest plane; the witness comes from the one that the way out passes through. */
static vec witness(const polytope *p, const facet *shallowest) {
    vec way_out = vec_scale(shallowest->normal, shallowest->depth);
    vec best = p->vertices[0].on_a;
    double best_miss = INFINITY;
    for (const facet *face = p->faces; face < p->faces + p->face_count; face++) {
        if (face->depth > shallowest->depth + 100 * p->tolerance)
            continue;

        itg_simplex triangle = {.count = 3};
        for (int k = 0; k < 3; k++) {
            triangle.vertices[k] = p->vertices[face->corners[k]];
            triangle.vertices[k].point = vec_sub(triangle.vertices[k].point, way_out);
        }
        itg_simplex_reduce(&triangle);
        if (vec_square(triangle.nearest) < best_miss) {
            best_miss = vec_square(triangle.nearest);
            best = itg_simplex_witness(&triangle);
        }
    }
    return best;
}

static double core_gap_along(const itg_convex *a, const itg_convex *b, vec direction) {
    return -vec_dot(itg_difference_support(a, b, direction).point, direction);
}

/* Leans on in the way that the last step turned the normal, for as long as that helps. */
static itg_clearance hasten(const itg_convex *a, const itg_convex *b, itg_clearance gap, vec turn) {
    for (int doublings = 0; doublings < 24; doublings++) {
        vec normal = vec_unit(vec_add(gap.normal, turn));
        double distance = core_gap_along(a, b, normal);
        if (distance <= gap.distance)
            break;
        gap = (itg_clearance){distance, normal, gap.on_a};
        turn = vec_scale(turn, 2);
    }
    return gap;
}

/* No polytope ever fits a curved surface. But parting the shapes along a good normal, and measuring the small gap that
 * opens, gives a better one. */
static itg_clearance polish(const itg_convex *a, const itg_convex *b, itg_clearance gap, double tolerance) {
    for (int step = 0;; step++) {
        itg_convex parted = *b;
        parted.origin = vec_add_scaled(b->origin, gap.normal, 1e5 * tolerance - gap.distance);
        itg_clearance opened = itg_convex_gap(a, &parted, INFINITY);

        itg_clearance better = {core_gap_along(a, b, opened.normal), opened.normal,
                                vec_add_scaled(opened.on_a, opened.normal, -a->radius)};
        if (better.distance - gap.distance < tolerance || step == MOST_POLISHING)
            return better.distance > gap.distance ? better : (itg_clearance){gap.distance, gap.normal, better.on_a};
        gap = step % 2 ? hasten(a, b, better, vec_sub(better.normal, gap.normal)) : better;
    }
}

itg_clearance itg_expand_simplex(const itg_convex *a, const itg_convex *b, const itg_simplex *simplex,
                                 double tolerance) {
    polytope p;
    p.vertex_count = simplex->count;
    p.face_count = 0;
    p.tolerance = tolerance;
    for (int i = 0; i < simplex->count; i++)
        p.vertices[i] = simplex->vertices[i];

    vec outward;
    if (!inflate(&p, a, b, &outward))
        return (itg_clearance){0, outward, itg_simplex_witness(simplex)};
    add_first_faces(&p);

    itg_clearance best = {-INFINITY};
    for (;;) {
        facet face = shallowest_face(&p);
        itg_simplex_vertex next = itg_difference_support(a, b, face.normal);
        double depth = vec_dot(next.point, face.normal);
        if (depth - face.depth <= 10 * tolerance)
            return (itg_clearance){-depth, face.normal, witness(&p, &face)};

        if (-depth > best.distance)
            best = (itg_clearance){-depth, face.normal};
        if (!add_vertex(&p, next))
            return polish(a, b, best, tolerance);
    }
}
