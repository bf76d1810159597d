/* Adding to a draft's vertices and faces, and joining and parting them. */
#include "core/assets/mesh_draft.h"
#include "core/assets/outline.h"

static int add_vertex(itg_draft *draft, itg_vertex vertex) {
    itg_push(&draft->vertices, (itg_draft_vertex){++draft->last_vertex_id, vertex});
    return draft->vertices.count - 1;
}

static void add_face(itg_draft *draft, int a, int b, int c) {
    itg_push(&draft->faces, (itg_draft_face){++draft->last_face_id, {a, b, c}});
}

static void set_corners(itg_draft *draft, int face, int a, int b, int c) {
    draft->faces.items[face] = (itg_draft_face){draft->faces.items[face].id, {a, b, c}};
}

static double winding(const itg_draft *draft, int a, int b, int c) {
    return itg_winding(itg_draft_position(draft, a), itg_draft_position(draft, b), itg_draft_position(draft, c));
}

/* How far a point lies to the left of a line. */
static double left_of(itg_vec3 from, itg_vec3 to, itg_vec3 point) {
    float length = itg_length2(itg_xy(itg_sub(to, from)));
    return length > 0 ? itg_winding(from, to, point) / length : 0;
}

static itg_vertex blend(itg_vertex a, itg_vertex b, float along) {
    return (itg_vertex){
        itg_add_scaled(a.position, itg_sub(b.position, a.position), along),
        {itg_lerp(a.uv.x, b.uv.x, along), itg_lerp(a.uv.y, b.uv.y, along)},
        {itg_lerp(a.color.r, b.color.r, along), itg_lerp(a.color.g, b.color.g, along),
         itg_lerp(a.color.b, b.color.b, along), itg_lerp(a.color.a, b.color.a, along)},
    };
}

/* What a face has at a point, or would have if it reached that far. */
static itg_vertex sample(const itg_draft *draft, const itg_draft_face *face, itg_vec2 point) {
    itg_vertex a = draft->vertices.items[face->corners[0]].vertex, b = draft->vertices.items[face->corners[1]].vertex,
               c = draft->vertices.items[face->corners[2]].vertex;
    itg_vec3 at = {point.x, point.y, 0};
    double whole = itg_winding(a.position, b.position, c.position);
    double to_b = whole > 0 ? itg_winding(a.position, at, c.position) / whole : 0;
    double to_c = whole > 0 ? itg_winding(a.position, b.position, at) / whole : 0;

    itg_vertex found = blend(blend(a, b, (float)(2 * to_b)), blend(a, c, (float)(2 * to_c)), 0.5f);
    found.position = itg_v3(point.x, point.y, found.position.z);
    return found;
}

int itg_draft_split_edge(itg_draft *draft, int from, int to, float along) {
    int middle = add_vertex(draft, blend(draft->vertices.items[from].vertex, draft->vertices.items[to].vertex, along));
    for (int side = 0; side < 2; side++) {
        int start = side ? to : from, end = side ? from : to, opposite;
        int face = itg_draft_face_along(draft, start, end, &opposite);
        if (face >= 0) {
            set_corners(draft, face, start, middle, opposite);
            add_face(draft, middle, end, opposite);
        }
    }
    return middle;
}

static int vertex_at(const itg_draft *draft, itg_vec2 point) {
    for (int i = 0; i < draft->vertices.count; i++)
        if (itg_length2(itg_sub2(itg_xy(itg_draft_position(draft, i)), point)) <= 2 * ITG_DRAFT_TOLERANCE)
            return i;
    return -1;
}

static int insert_on_edge(itg_draft *draft, itg_vec2 point) {
    itg_each (face, &draft->faces) {
        for (int side = 0; side < 3; side++) {
            int from = face->corners[side], to = face->corners[(side + 1) % 3];
            itg_vec3 start = itg_draft_position(draft, from), end = itg_draft_position(draft, to);
            itg_vec2 span = itg_xy(itg_sub(end, start));
            float along = itg_dot2(itg_sub2(point, itg_xy(start)), span) / itg_dot2(span, span);
            if (along > 0 && along < 1 && fabs(left_of(start, end, itg_v3(point.x, point.y, 0))) <= ITG_DRAFT_TOLERANCE)
                return itg_draft_split_edge(draft, from, to, along);
        }
    }
    return -1;
}

static int insert_in_face(itg_draft *draft, itg_vec2 point) {
    itg_vec3 at = {point.x, point.y, 0};
    for (int i = 0; i < draft->faces.count; i++) {
        itg_draft_face face = draft->faces.items[i];
        int a = face.corners[0], b = face.corners[1], c = face.corners[2];
        itg_vec3 p = itg_draft_position(draft, a), q = itg_draft_position(draft, b), r = itg_draft_position(draft, c);
        if (itg_winding(p, q, at) <= 0 || itg_winding(q, r, at) <= 0 || itg_winding(r, p, at) <= 0)
            continue;

        int middle = add_vertex(draft, sample(draft, &face, point));
        set_corners(draft, i, a, b, middle);
        add_face(draft, b, c, middle);
        add_face(draft, c, a, middle);
        return middle;
    }
    return -1;
}

int itg_draft_insert(itg_draft *draft, itg_vec2 point) {
    int vertex = vertex_at(draft, point);
    if (vertex < 0)
        vertex = insert_on_edge(draft, point);
    return vertex >= 0 ? vertex : insert_in_face(draft, point);
}

bool itg_draft_turn_edge(itg_draft *draft, int from, int to) {
    int left, right;
    int left_face = itg_draft_face_along(draft, from, to, &left);
    int right_face = itg_draft_face_along(draft, to, from, &right);
    if (left_face < 0 || right_face < 0)
        return false;

    itg_vec3 start = itg_draft_position(draft, right), end = itg_draft_position(draft, left);
    if (left_of(start, end, itg_draft_position(draft, from)) <= ITG_DRAFT_TOLERANCE ||
        left_of(start, end, itg_draft_position(draft, to)) >= -ITG_DRAFT_TOLERANCE)
        return false;

    set_corners(draft, left_face, from, right, left);
    set_corners(draft, right_face, to, left, right);
    return true;
}

/* Whether a side of the first has all of the second beyond it. Both wind counter-clockwise. */
static bool shuts_out(const itg_vec3 first[3], const itg_vec3 second[3]) {
    for (int side = 0; side < 3; side++) {
        int beyond = 0;
        for (int i = 0; i < 3; i++)
            beyond += left_of(first[side], first[(side + 1) % 3], second[i]) <= ITG_DRAFT_TOLERANCE;
        if (beyond == 3)
            return true;
    }
    return false;
}

static bool overlaps(const itg_draft *draft, const itg_vec3 triangle[3]) {
    itg_each (face, &draft->faces) {
        itg_vec3 other[3];
        for (int i = 0; i < 3; i++)
            other[i] = itg_draft_position(draft, face->corners[i]);
        if (!shuts_out(triangle, other) && !shuts_out(other, triangle))
            return true;
    }
    return false;
}

/* For a point off the mesh: the colour of the nearest vertex, and a UV that carries its face's texture on. */
static itg_vertex extend(const itg_draft *draft, itg_vec2 point) {
    itg_vertex found = {{point.x, point.y, 0}, .color = ITG_WHITE};
    float nearest = INFINITY;
    itg_each (face, &draft->faces) {
        for (int i = 0; i < 3; i++) {
            itg_vertex corner = draft->vertices.items[face->corners[i]].vertex;
            float distance = itg_length2(itg_sub2(itg_xy(corner.position), point));
            if (distance < nearest)
                found =
                    (itg_vertex){{point.x, point.y, corner.position.z}, sample(draft, face, point).uv, corner.color};
            nearest = itg_min(nearest, distance);
        }
    }
    return found;
}

bool itg_draft_add_triangle(itg_draft *draft, const itg_vec2 corners[3], itg_error *error) {
    bool clockwise = itg_cross2(itg_sub2(corners[1], corners[0]), itg_sub2(corners[2], corners[0])) < 0;
    itg_vec3 triangle[3];
    for (int i = 0; i < 3; i++)
        triangle[clockwise ? 2 - i : i] = itg_v3(corners[i].x, corners[i].y, 0);
    for (int i = 0; i < 3; i++)
        if (left_of(triangle[i], triangle[(i + 1) % 3], triangle[(i + 2) % 3]) <= 4 * ITG_DRAFT_TOLERANCE)
            return itg_fail(error, "the triangle has no area");
    if (overlaps(draft, triangle))
        return itg_fail(error, "the triangle would overlap another");

    int vertices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = itg_draft_insert(draft, itg_xy(triangle[i]));
        if (vertices[i] < 0)
            vertices[i] = add_vertex(draft, extend(draft, itg_xy(triangle[i])));
    }
    add_face(draft, vertices[0], vertices[1], vertices[2]);
    return true;
}

static void replace_corner(itg_draft_face *face, int old, int new) {
    for (int i = 0; i < 3; i++)
        if (face->corners[i] == old)
            face->corners[i] = new;
}

static bool has_corner(const itg_draft_face *face, int vertex) {
    return face->corners[0] == vertex || face->corners[1] == vertex || face->corners[2] == vertex;
}

void itg_draft_weld(itg_draft *draft, const int *vertices, int count) {
    itg_vertex *kept = &draft->vertices.items[vertices[0]].vertex;
    for (int i = 1; i < count; i++) {
        *kept = blend(*kept, draft->vertices.items[vertices[i]].vertex, 1 / (float)(i + 1));
        itg_each (face, &draft->faces)
            replace_corner(face, vertices[i], vertices[0]);
    }

    for (int i = draft->faces.count - 1; i >= 0; i--) {
        itg_draft_face face = draft->faces.items[i];
        double area = winding(draft, face.corners[0], face.corners[1], face.corners[2]);
        if (area == 0 && has_corner(&face, vertices[0]))
            itg_remove(&draft->faces, i);
        else if (area < 0)
            set_corners(draft, i, face.corners[0], face.corners[2], face.corners[1]);
    }
}

int itg_draft_detach(itg_draft *draft, int vertex, const int *faces, int count) {
    int users = 0, leaving = 0;
    itg_each (face, &draft->faces)
        users += has_corner(face, vertex);
    for (int i = 0; i < count; i++)
        leaving += has_corner(&draft->faces.items[faces[i]], vertex);
    if (leaving == 0 || leaving == users)
        return vertex;

    int copy = add_vertex(draft, draft->vertices.items[vertex].vertex);
    for (int i = 0; i < count; i++)
        replace_corner(&draft->faces.items[faces[i]], vertex, copy);
    return copy;
}
