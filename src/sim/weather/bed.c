#include "sim/weather/bed.h"

#include "core/base/memory.h"
#include "sim/content/brush.h"
#include "sim/weather/curves.h"
#include "sim/weather/shelter.h"

#define STEEPEST 0.5f /* the cosine of the steepest edge of a brush that plants hold on to */

enum { MOST_ROOTS_ON_AN_EDGE = 50000 };

const itg_component_type *const itg_foliage_types[] = {&itg_grass_type, &itg_vines_type, &itg_trees_type};

bool itg_bed_of(const itg_world *world, itg_node node, itg_foliage_kind kind, itg_bed *bed) {
    static const itg_vec3 patch[] = {{-1, 0, 0}, {1, 0, 0}}, spot[] = {{0, 0, 0}};
    const itg_foliage *foliage = itg_get(world, node, itg_foliage_types[kind]);
    if (!foliage)
        return false;

    *bed = (itg_bed){kind, foliage, .recipe = itg_hash(foliage, sizeof *foliage, kind)};
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    itg_bytes line = itg_store_get(itg_world_store(world), foliage->points);
    if (line.size > 0) {
        bed->points = line.data;
        bed->edge_count = (int)(line.size / sizeof(itg_vec3)) - 1;
    } else if (brush) {
        bed->brush = itg_brush_shape(itg_world_store(world), brush);
        bed->edge_count = bed->brush->edge_count;
        bed->recipe = itg_hash_pair(bed->recipe, itg_hash_pair(brush->points, brush->mesh));
    } else {
        bed->points = kind == ITG_TREES ? spot : patch;
        bed->edge_count = kind == ITG_TREES ? 0 : 1;
    }
    return true;
}

/* A line of one point, on which one plant grows. */
static bool is_a_spot(const itg_bed *bed) {
    return bed->points && bed->edge_count == 0;
}

bool itg_bed_edge(const itg_bed *bed, int index, itg_vec3 *from, itg_vec3 *to) {
    *from = bed->brush ? bed->brush->vertices[bed->brush->edges[index][0]].position : bed->points[index];
    *to = bed->brush ? bed->brush->vertices[bed->brush->edges[index][1]].position : bed->points[index + 1];
    from->z = to->z = 0;

    /* The solid lies to an edge's left, so a top runs towards -x. */
    float facing_up = -itg_normalize(itg_sub(*to, *from)).x;
    return !bed->brush || (bed->kind == ITG_VINES ? -facing_up : facing_up) >= STEEPEST;
}

itg_aabb itg_bed_bounds(const itg_bed *bed) {
    itg_aabb bounds = is_a_spot(bed) ? (itg_aabb){bed->points[0], bed->points[0]} : ITG_AABB_EMPTY;
    for (int i = 0; i < bed->edge_count; i++) {
        itg_vec3 from, to;
        if (itg_bed_edge(bed, i, &from, &to))
            bounds = itg_aabb_include(itg_aabb_include(bounds, from), to);
    }
    if (bounds.min.x > bounds.max.x)
        return bounds;

    float reach = bed->foliage->height * (1 + bed->foliage->variety) * 1.5f + 0.25f;
    return (itg_aabb){{bounds.min.x - reach, bounds.min.y - reach, 0}, {bounds.max.x + reach, bounds.max.y + reach, 0}};
}

/* Neighbours are alike, so plants stand in clumps. */
static itg_root root_at(const itg_bed *bed, itg_vec3 position, itg_random *random) {
    const itg_foliage *foliage = bed->foliage;
    float clump = itg_noise(position.x * foliage->density / 14, (uint32_t)foliage->seed);
    float stature = is_a_spot(bed) ? 0 : 0.55f * clump + 0.45f * itg_random_signed(random);
    return (itg_root){itg_xy(position), foliage->height * (1 + foliage->variety * stature), itg_random_bits(random)};
}

void itg_visit_roots(const itg_bed *bed, itg_root_visitor *visit, void *context) {
    uint64_t seed = itg_hash_pair((uint32_t)bed->foliage->seed, bed->kind);
    if (is_a_spot(bed))
        visit(context, root_at(bed, bed->points[0], &(itg_random){seed}));

    /* Each edge has room for some plants and a part of one more, which it leaves to the next. */
    float room = 0.5f;
    for (int i = 0; i < bed->edge_count; i++) {
        itg_vec3 from, to;
        if (!itg_bed_edge(bed, i, &from, &to))
            continue;

        room += itg_min(itg_length(itg_sub(to, from)) * bed->foliage->density, MOST_ROOTS_ON_AN_EDGE);
        int count = (int)room;
        room -= (float)count;

        itg_random random = {itg_hash_pair(seed, (uint64_t)i)};
        for (int plant = 0; plant < count; plant++) {
            float along = ((float)plant + itg_random_range(&random, 0.1f, 0.9f)) / (float)count;
            if (!visit(context, root_at(bed, itg_mix(from, to, along), &random)))
                return;
        }
    }
}

typedef struct {
    itg_aabb box;
    bool touched;
} tree_search;

static bool misses_tree(void *context, itg_root root) {
    tree_search *search = context;
    float x = root.position.x, y = root.position.y, height = root.height;
    itg_aabb trunk = {{x - 0.05f * height, y, 0}, {x + 0.05f * height, y + 0.5f * height, 0}};
    itg_aabb crown = {{x - 0.4f * height, y + 0.5f * height, 0}, {x + 0.4f * height, y + height, 0}};
    search->touched = itg_aabb_overlap(search->box, trunk) || itg_aabb_overlap(search->box, crown);
    return !search->touched;
}

bool itg_bed_touches(const itg_bed *bed, itg_aabb box) {
    box.min.z = -FLT_MAX;
    box.max.z = FLT_MAX;
    if (bed->kind == ITG_TREES) {
        tree_search search = {box};
        itg_visit_roots(bed, misses_tree, &search);
        return search.touched;
    }

    /* Stretched by the plants' length, the box meets the edge that they grow from. */
    if (bed->kind == ITG_GRASS)
        box.min.y -= bed->foliage->height;
    else
        box.max.y += bed->foliage->height;
    for (int i = 0; i < bed->edge_count; i++) {
        itg_vec3 from, to;
        if (itg_bed_edge(bed, i, &from, &to) && itg_clip_line(box, from, itg_sub(to, from), &(float){0}, &(float){1}))
            return true;
    }
    return is_a_spot(bed) && itg_aabb_overlap(box, (itg_aabb){bed->points[0], bed->points[0]});
}
