#include "tools/import/models/polygon.h"

#include "core/assets/outline.h"
#include "core/base/memory.h"

/* So many corners that are no ears mean a face too tangled to be worth the time. */
enum { PATIENCE = 1 << 16 };

typedef struct {
    itg_vec3 at; /* in XY, where the face winds anticlockwise */
    int before, after;
} ring_corner;

itg_vec3 itg_polygon_normal(const itg_vec3 *corners, int count) {
    itg_vec3 sum = {0, 0, 0};
    for (int i = 2; i < count; i++)
        sum = itg_add(sum, itg_cross(itg_sub(corners[i - 1], corners[0]), itg_sub(corners[i], corners[0])));
    return sum;
}

static itg_vec3 flattened(itg_vec3 point, itg_vec3 normal) {
    itg_vec3 size = itg_abs(normal);
    if (size.x >= size.y && size.x >= size.z)
        return itg_v3(normal.x < 0 ? -point.y : point.y, point.z, 0);
    if (size.y >= size.z)
        return itg_v3(normal.y < 0 ? -point.z : point.z, point.x, 0);
    return itg_v3(normal.z < 0 ? -point.x : point.x, point.y, 0);
}

static bool is_ear(const ring_corner *ring, int tip) {
    itg_vec3 a = ring[ring[tip].before].at, b = ring[tip].at, c = ring[ring[tip].after].at;
    if (itg_winding(a, b, c) <= 0)
        return false;

    for (int i = ring[ring[tip].after].after; i != ring[tip].before; i = ring[i].after) {
        itg_vec3 p = ring[i].at;
        bool at_a_corner = itg_vec3_equal(p, a) || itg_vec3_equal(p, b) || itg_vec3_equal(p, c);
        if (!at_a_corner && itg_winding(a, b, p) >= 0 && itg_winding(b, c, p) >= 0 && itg_winding(c, a, p) >= 0)
            return false;
    }
    return true;
}

void itg_polygon_split(const itg_vec3 *corners, int count, int (*triangles)[3]) {
    itg_vec3 normal = itg_polygon_normal(corners, count);
    ring_corner *ring = itg_new_array(ring_corner, count);
    for (int i = 0; i < count; i++)
        ring[i] = (ring_corner){flattened(corners[i], normal), (i + count - 1) % count, (i + 1) % count};

    int tip = 1, refusals = 0;
    for (int left = count; left >= 3; left--) {
        for (int tries = 0; left > 3 && tries < left && refusals < PATIENCE && !is_ear(ring, tip); tries++, refusals++)
            tip = ring[tip].after;

        int before = ring[tip].before, after = ring[tip].after, *triangle = triangles[count - left];
        triangle[0] = before;
        triangle[1] = tip;
        triangle[2] = after;
        ring[before].after = after;
        ring[after].before = before;
        tip = after;
    }
    itg_free(ring);
}
