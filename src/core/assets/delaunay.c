#include "core/assets/delaunay.h"

#include <stdbool.h>

typedef struct {
    int from, to;
} side;

typedef ITG_ARRAY(side) sides;

static void add_frame(itg_delaunay *mesh) {
    enum { LOW = -ITG_DELAUNAY_SPAN, HIGH = 2 * ITG_DELAUNAY_SPAN };
    static const itg_lattice_point corners[] = {{LOW, LOW}, {HIGH, LOW}, {HIGH, HIGH}, {LOW, HIGH}};
    for (int i = 0; i < ITG_COUNT(corners); i++)
        itg_push(&mesh->points, corners[i]);
    itg_push(&mesh->faces, (itg_lattice_face){{0, 1, 2}});
    itg_push(&mesh->faces, (itg_lattice_face){{0, 2, 3}});
}

/* Differences are below 2^14, so the sum fits in 60 bits. */
static bool in_circle(const itg_delaunay *mesh, itg_lattice_face face, itg_lattice_point point) {
    int64_t x[3], y[3], sum = 0;
    for (int i = 0; i < 3; i++) {
        x[i] = mesh->points.items[face.corners[i]].x - point.x;
        y[i] = mesh->points.items[face.corners[i]].y - point.y;
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        sum += (x[i] * x[i] + y[i] * y[i]) * (x[j] * y[k] - x[k] * y[j]);
    }
    return sum > 0;
}

/* A side that two faces of the cavity share is not on its rim. */
static void widen_rim(sides *rim, side added) {
    itg_each (each, rim) {
        if (each->from == added.to && each->to == added.from) {
            *each = rim->items[--rim->count];
            return;
        }
    }
    itg_push(rim, added);
}

int itg_delaunay_add(itg_delaunay *mesh, itg_lattice_point point) {
    if (mesh->points.count == 0)
        add_frame(mesh);
    itg_each (old, &mesh->points)
        if (old->x == point.x && old->y == point.y)
            return (int)(old - mesh->points.items);

    sides rim = {0};
    for (int i = mesh->faces.count - 1; i >= 0; i--) {
        itg_lattice_face face = mesh->faces.items[i];
        if (!in_circle(mesh, face, point))
            continue;
        for (int k = 0; k < 3; k++)
            widen_rim(&rim, (side){face.corners[k], face.corners[(k + 1) % 3]});
        mesh->faces.items[i] = mesh->faces.items[--mesh->faces.count];
    }

    int index = mesh->points.count;
    itg_push(&mesh->points, point);
    itg_each (each, &rim)
        itg_push(&mesh->faces, (itg_lattice_face){{each->from, each->to, index}});
    itg_array_free(&rim);
    return index;
}

void itg_delaunay_free(itg_delaunay *mesh) {
    itg_array_free(&mesh->points);
    itg_array_free(&mesh->faces);
}
