#include "core/geometry/simplex.h"

typedef struct {
    vec point;
    double weights[4]; /* by the simplex's vertices */
} blend;

static blend nearer(blend a, blend b) {
    return vec_square(b.point) < vec_square(a.point) ? b : a;
}

static blend at_vertex(const itg_simplex_vertex *vertices, int i) {
    blend result = {vertices[i].point};
    result.weights[i] = 1;
    return result;
}

static blend on_segment(const itg_simplex_vertex *vertices, int i, int j) {
    vec start = vertices[i].point;
    vec edge = vec_sub(vertices[j].point, start);
    double along = -vec_dot(start, edge), square = vec_square(edge);
    if (along <= 0)
        return at_vertex(vertices, i);
    if (along >= square)
        return at_vertex(vertices, j);

    /* Unlike start + t * edge, this is at right angles to the edge however near the origin it lies. */
    blend result = {vec_scale(vec_cross(edge, vec_cross(start, edge)), 1 / square)};
    result.weights[j] = along / square;
    result.weights[i] = 1 - result.weights[j];
    return result;
}

static blend on_triangle(const itg_simplex_vertex *vertices, int i, int j, int k) {
    vec a = vertices[i].point, b = vertices[j].point, c = vertices[k].point;
    vec ab = vec_sub(b, a), bc = vec_sub(c, b), ca = vec_sub(a, c);
    vec normal = vec_cross(ab, bc);
    double square = vec_square(normal);
    bool flat = square <= 1e-20 * vec_square(ab) * vec_square(bc);

    double shares[3] = {vec_dot(normal, vec_cross(b, bc)), vec_dot(normal, vec_cross(c, ca)),
                        vec_dot(normal, vec_cross(a, ab))};
    if (!flat && shares[0] > 0 && shares[1] > 0 && shares[2] > 0) {
        double scale = 1 / (shares[0] + shares[1] + shares[2]);
        blend result = {vec_scale(normal, vec_dot(normal, a) / square)};
        result.weights[i] = shares[0] * scale;
        result.weights[j] = shares[1] * scale;
        result.weights[k] = shares[2] * scale;
        return result;
    }

    blend best = {{INFINITY, 0, 0}};
    if (flat || shares[0] <= 0)
        best = on_segment(vertices, j, k);
    if (flat || shares[1] <= 0)
        best = nearer(best, on_segment(vertices, k, i));
    if (flat || shares[2] <= 0)
        best = nearer(best, on_segment(vertices, i, j));
    return best;
}

static blend in_tetrahedron(const itg_simplex_vertex *vertices) {
    static const int opposite[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};

    double shares[4], volume = 0, noise = 0;
    for (int i = 0; i < 4; i++) {
        vec first = vertices[opposite[i][0]].point;
        vec area = vec_area(first, vertices[opposite[i][1]].point, vertices[opposite[i][2]].point);
        shares[i] = vec_dot(area, first);
        volume += shares[i];
        noise += vec_square(area) * vec_square(first);
    }
    bool flat = volume * volume <= 1e-24 * noise;

    blend best = {{INFINITY, 0, 0}};
    bool inside = true;
    for (int i = 0; i < 4; i++) {
        if (flat || shares[i] * volume <= 0) {
            best = nearer(best, on_triangle(vertices, opposite[i][0], opposite[i][1], opposite[i][2]));
            inside = false;
        }
    }
    if (inside)
        return (blend){.weights = {shares[0] / volume, shares[1] / volume, shares[2] / volume, shares[3] / volume}};
    return best;
}

void itg_simplex_reduce(itg_simplex *simplex) {
    itg_simplex_vertex *vertices = simplex->vertices;
    int count = simplex->count;
    blend best = count == 1   ? at_vertex(vertices, 0)
                 : count == 2 ? on_segment(vertices, 0, 1)
                 : count == 3 ? on_triangle(vertices, 0, 1, 2)
                              : in_tetrahedron(vertices);

    simplex->nearest = best.point;
    simplex->count = 0;
    for (int i = 0; i < count; i++) {
        if (best.weights[i] > 0) {
            simplex->weights[simplex->count] = best.weights[i];
            vertices[simplex->count++] = vertices[i];
        }
    }
}

vec itg_simplex_witness(const itg_simplex *simplex) {
    vec sum = {0, 0, 0};
    for (int i = 0; i < simplex->count; i++)
        sum = vec_add_scaled(sum, simplex->vertices[i].on_a, simplex->weights[i]);
    return sum;
}
