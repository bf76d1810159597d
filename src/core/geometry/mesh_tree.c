#include "core/geometry/mesh_parts.h"

#include "core/base/hash.h"
#include "core/base/map.h"

static bool check_mesh(const itg_vec3 *vertices, int vertex_count, const int *indices, int triangle_count,
                       itg_error *error) {
    if (triangle_count < 1)
        return itg_fail(error, "triangles: there must be at least one");
    for (int i = 0; i < vertex_count; i++)
        if (!itg_vec3_finite(vertices[i]))
            return itg_fail(error, "points: point %d is not finite", i + 1);
    for (int i = 0; i < 3 * triangle_count; i++)
        if (indices[i] < 0 || indices[i] >= vertex_count)
            return itg_fail(error, "triangles: triangle %d uses point %lld, but the points run from 1 to %d", i / 3 + 1,
                            indices[i] + 1LL, vertex_count);
    return true;
}

/* The index of the first vertex met at the same place as this one. */
static int welded(itg_map *first_at, const itg_vec3 *vertices, int vertex) {
    itg_vec3 place = itg_add(vertices[vertex], itg_v3(0, 0, 0)); /* -0 becomes 0 */
    for (uint64_t seed = 0;; seed++) {
        itg_map_entry *first = itg_map_put(first_at, itg_hash(&place, sizeof place, seed) | 1);
        if (first->number == 0)
            first->number = vertex + 1;
        if (itg_vec3_equal(vertices[first->number - 1], place))
            return (int)first->number - 1;
    }
}

static void copy_welded(itg_mesh_tree *mesh, const itg_vec3 *vertices, int vertex_count, const int *indices) {
    mesh->vertices = itg_new_array(itg_vec3, vertex_count);
    memcpy(mesh->vertices, vertices, sizeof *vertices * (size_t)vertex_count);

    itg_map first_at = {0};
    int *renamed = itg_new_array(int, vertex_count);
    for (int i = 0; i < vertex_count; i++)
        renamed[i] = welded(&first_at, vertices, i);

    mesh->indices = itg_new_array(int, 3 * mesh->triangle_count);
    for (int i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = renamed[indices[i]];
    itg_free(renamed);
    itg_map_free(&first_at);
}

static void gather_fans(itg_mesh_tree *mesh, int vertex_count) {
    int corner_count = 3 * mesh->triangle_count;
    mesh->fan_starts = itg_new_array(int, vertex_count + 1);
    mesh->fans = itg_new_array(int, corner_count);

    /* Each entry first marks its fan's end, and moves back to the start as the fan fills. */
    for (int i = 0; i < corner_count; i++)
        mesh->fan_starts[mesh->indices[i]]++;
    for (int v = 1; v <= vertex_count; v++)
        mesh->fan_starts[v] += mesh->fan_starts[v - 1];
    for (int i = corner_count - 1; i >= 0; i--)
        mesh->fans[--mesh->fan_starts[mesh->indices[i]]] = i / 3;
}

static itg_vec3 corner_of(const itg_mesh_tree *mesh, int triangle, int corner) {
    return mesh->vertices[mesh->indices[3 * triangle + corner]];
}

enum {
    PACKET_FLOATS = sizeof(itg_packet) / sizeof(float),
    LOOKS_BACK = 32, /* floats: how far before a packet its vertices may lie */
};

typedef struct {
    const itg_mesh_tree *mesh;
    ITG_ARRAY(float) floats;
    int *written_at; /* by vertex: where in `floats` it was last written, or zero */
} leaf_writer;

static int8_t write_vertex(leaf_writer *writer, int packet, int vertex) {
    int *at = &writer->written_at[vertex];
    if (*at == 0 || *at < packet - LOOKS_BACK) {
        *at = writer->floats.count;
        itg_set_count(&writer->floats, *at + 3);
        memcpy(writer->floats.items + *at, &writer->mesh->vertices[vertex], sizeof(itg_vec3));
    }
    return (int8_t)(*at - packet);
}

static int write_packet(void *context, const itg_tree_item *items, int count) {
    leaf_writer *writer = context;
    int start = writer->floats.count;
    itg_set_count(&writer->floats, start + PACKET_FLOATS);

    itg_packet packet;
    for (int lane = 0; lane < 4; lane++) {
        int triangle = items[lane < count ? lane : 0].id;
        packet.triangles[lane] = lane < count ? triangle : -1;
        for (int i = 0; i < 3; i++)
            packet.corners[i][lane] = write_vertex(writer, start, writer->mesh->indices[3 * triangle + i]);
    }
    memcpy(writer->floats.items + start, &packet, sizeof packet);
    return start;
}

/* Moves the tree into one block, in which each branch fills two whole cache lines. A spare line at the end keeps
 * fetching ahead within it. */
static void pack_tree(itg_mesh_tree *mesh, const leaf_writer *writer) {
    const size_t line = 64;
    size_t branch_bytes = sizeof(itg_branch) * (size_t)mesh->wide.branches.count;
    size_t leaf_bytes = sizeof(float) * (size_t)writer->floats.count;
    char *start = mesh->block = itg_alloc(line + branch_bytes + leaf_bytes + line);
    start += line - (uintptr_t)start % line;

    itg_branch *branches = mesh->wide.branches.items;
    mesh->wide.branches.items = memcpy(start, branches, branch_bytes);
    mesh->leaves = memcpy(start + branch_bytes, writer->floats.items, leaf_bytes);
    itg_free(branches);
}

static void build_tree(itg_mesh_tree *mesh, int vertex_count) {
    itg_tree_item *items = itg_new_array(itg_tree_item, mesh->triangle_count);
    mesh->bounds = ITG_AABB_EMPTY;
    for (int t = 0; t < mesh->triangle_count; t++) {
        itg_aabb box = ITG_AABB_EMPTY;
        for (int i = 0; i < 3; i++)
            box = itg_aabb_include(box, corner_of(mesh, t, i));
        mesh->bounds = itg_aabb_union(mesh->bounds, box);

        /* A ray that rounding lets hit the triangle must also hit its box. */
        box = itg_aabb_grow(box, 1e-6f * itg_length(itg_sub(box.max, box.min)));
        items[t] = (itg_tree_item){itg_lanes_from(box.min), itg_lanes_from(box.max), t, 1};
    }

    leaf_writer writer = {mesh, .written_at = itg_new_array(int, vertex_count)};
    itg_reserve(&writer.floats, 5 * mesh->triangle_count);
    itg_wide_tree_build(&mesh->wide, items, mesh->triangle_count, 4, write_packet, &writer);
    pack_tree(mesh, &writer);

    itg_array_free(&writer.floats);
    itg_free(writer.written_at);
    itg_free(items);
}

itg_mesh_tree *itg_mesh_tree_new(const itg_vec3 *vertices, int vertex_count, const int *indices, int triangle_count,
                                 itg_error *error) {
    if (!check_mesh(vertices, vertex_count, indices, triangle_count, error))
        return NULL;

    itg_mesh_tree *mesh = itg_new(itg_mesh_tree);
    mesh->triangle_count = triangle_count;
    copy_welded(mesh, vertices, vertex_count, indices);
    gather_fans(mesh, vertex_count);
    build_tree(mesh, vertex_count);
    return mesh;
}

void itg_mesh_tree_free(itg_mesh_tree *mesh) {
    if (!mesh)
        return;
    itg_free(mesh->block);
    itg_free(mesh->vertices);
    itg_free(mesh->indices);
    itg_free(mesh->fan_starts);
    itg_free(mesh->fans);
    itg_free(mesh);
}

int itg_mesh_tree_count(const itg_mesh_tree *mesh) {
    return mesh->triangle_count;
}

itg_aabb itg_mesh_tree_bounds(const itg_mesh_tree *mesh) {
    return mesh->bounds;
}

itg_shape itg_mesh_triangle(const itg_shape *mesh, int triangle) {
    assert(mesh->kind == ITG_SHAPE_MESH && triangle >= 0 && triangle < mesh->mesh->triangle_count);
    return itg_triangle_shape(&mesh->frame, corner_of(mesh->mesh, triangle, 0), corner_of(mesh->mesh, triangle, 1),
                              corner_of(mesh->mesh, triangle, 2));
}

itg_aabb itg_bounds_within(const itg_way_in *way, const itg_shape *shape, float margin) {
    const float boundless = 1e30f;
    if (!way->exists)
        return (itg_aabb){{-boundless, -boundless, -boundless}, {boundless, boundless, boundless}};

    itg_convex convex = itg_convex_from(shape, way->origin);
    double size = vec_length(convex.origin);
    const vec rows[3] = {way->dual.x, way->dual.y, way->dual.z};
    itg_lanes min = {0}, max = {0};
    for (int k = 0; k < 3; k++) {
        vec low = itg_convex_support(&convex, vec_negate(rows[k])), high = itg_convex_support(&convex, rows[k]);
        double rounding = 2e-6 * (size + vec_length(vec_sub(high, low)));
        double growth = (convex.radius + margin + rounding) * vec_length(rows[k]);
        min[k] = (float)(vec_dot(low, rows[k]) - growth);
        max[k] = (float)(vec_dot(high, rows[k]) + growth);
    }
    return (itg_aabb){itg_lanes_vec3(min), itg_lanes_vec3(max)};
}

static unsigned packet_touches(const itg_packet *packet, itg_aabb box) {
    itg_branch boxes;
    for (int k = 0; k < 3; k++) {
        itg_lanes a = itg_packet_lanes(packet, 0, k), b = itg_packet_lanes(packet, 1, k),
                  c = itg_packet_lanes(packet, 2, k);
        boxes.bounds[k] = itg_lanes_min(itg_lanes_min(a, b), c);
        boxes.bounds[k + 3] = itg_lanes_max(itg_lanes_max(a, b), c);
    }
    return itg_lanes_bits(itg_branch_touches(&boxes, box));
}

/* Visits the triangles whose bounds touch a box in the mesh's own space. False if the visitor stopped it. */
static bool visit_within(const itg_mesh_tree *mesh, itg_aabb box, itg_triangle_visitor *visit, void *context) {
    itg_box_query query = {box, 1};
    itg_tree_walk walk;
    itg_tree_walk_start(&walk, &mesh->wide);
    for (int leaf; (leaf = itg_tree_walk_next(&walk, &mesh->wide, itg_score_by_box, &query, 0)) >= 0;) {
        const itg_packet *packet = itg_packet_at(mesh, leaf);
        for (unsigned lanes = packet_touches(packet, box); lanes;) {
            int triangle = packet->triangles[itg_take_bit(&lanes)];
            if (triangle >= 0 && !visit(context, triangle))
                return false;
        }
    }
    return true;
}

bool itg_mesh_visit_near(const itg_shape *mesh, const itg_shape *shape, float margin, itg_triangle_visitor *visit,
                         void *context) {
    itg_way_in way = itg_way_into(mesh);
    return visit_within(mesh->mesh, itg_bounds_within(&way, shape, margin), visit, context);
}

void itg_mesh_visit(const itg_shape *mesh, itg_aabb box, itg_triangle_visitor *visit, void *context) {
    /* Cutting the box down to the mesh keeps a huge one from costing precision. */
    itg_aabb bounds = itg_aabb_grow(itg_shape_bounds(mesh), 1);
    if (!itg_aabb_overlap(box, bounds))
        return;
    box = (itg_aabb){itg_upper(box.min, bounds.min), itg_lower(box.max, bounds.max)};

    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = itg_mix(box.min, box.max, 0.5f);
    itg_shape solid = itg_box_shape(&pose, itg_upper(itg_sub(box.max, pose.origin), itg_sub(pose.origin, box.min)));
    itg_mesh_visit_near(mesh, &solid, 0, visit, context);
}
