/* Triangles are merged across every edge whose removal leaves both its ends convex (Hertel and Mehlhorn). */
#include "sim/physics/prisms.h"

#include "core/assets/outline.h"
#include "core/base/map.h"

enum { FEW_PRISMS = 12 };

/* One side of a polygon, which lies to its left. */
typedef struct {
    uint32_t from, to;
    int previous, next;
    bool gone;
} side;

typedef ITG_ARRAY(side) sides;
typedef ITG_ARRAY(itg_vec3) corner_list;

static void link_triangles(sides *all, const itg_vec3 *points, const uint32_t *corners, int triangle_count) {
    for (int i = 0; i < triangle_count; i++, corners += 3) {
        double winding = itg_winding(points[corners[0]], points[corners[1]], points[corners[2]]);
        if (winding == 0)
            continue;

        uint32_t round[3] = {corners[0], corners[winding > 0 ? 1 : 2], corners[winding > 0 ? 2 : 1]};
        int first = all->count;
        for (int k = 0; k < 3; k++)
            itg_push(all, (side){round[k], round[(k + 1) % 3], first + (k + 2) % 3, first + (k + 1) % 3});
    }
}

static bool stays_convex(const side *in, const side *out, const itg_vec3 *points) {
    return in->from != out->to && itg_winding(points[in->from], points[in->to], points[out->to]) >= 0;
}

static void merge_across(side *all, side *one, side *twin, const itg_vec3 *points) {
    if (!stays_convex(&all[one->previous], &all[twin->next], points) ||
        !stays_convex(&all[twin->previous], &all[one->next], points))
        return;

    all[one->previous].next = twin->next;
    all[twin->next].previous = one->previous;
    all[twin->previous].next = one->next;
    all[one->next].previous = twin->previous;
    one->gone = twin->gone = true;
}

static uint64_t side_key(uint32_t from, uint32_t to) {
    return ((uint64_t)from << 32 | to) + 1;
}

static void merge_polygons(sides *all, const itg_vec3 *points) {
    itg_map seen = {0};
    for (int i = 0; i < all->count; i++) {
        side *one = &all->items[i];
        int twin = itg_map_number(&seen, side_key(one->to, one->from), -1);
        if (twin >= 0 && !all->items[twin].gone)
            merge_across(all->items, one, &all->items[twin], points);
        else
            itg_map_put(&seen, side_key(one->from, one->to))->number = i;
    }
    itg_map_free(&seen);
}

/* Takes one polygon's sides out of the list. */
static itg_prism take_polygon(side *all, int first, const itg_vec3 *points, corner_list *corners) {
    itg_prism prism = {.bounds = ITG_AABB_EMPTY};
    bool rectangle = true;
    corners->count = 0;
    for (side *one = &all[first]; !one->gone; one = &all[one->next]) {
        itg_vec3 from = points[one->from], to = points[one->to];
        one->gone = true;
        rectangle = rectangle && (from.x == to.x || from.y == to.y);
        prism.bounds = itg_aabb_include(prism.bounds, itg_v3(from.x, from.y, 0));
        itg_push(corners, itg_v3(from.x, from.y, -0.5f));
        itg_push(corners, itg_v3(from.x, from.y, 0.5f));
    }
    if (!rectangle)
        prism.hull = itg_hull_new(corners->items, corners->count, NULL);
    return prism;
}

static void plant_tree(itg_prisms *prisms) {
    itg_box_tree_free(prisms->tree);
    prisms->tree = itg_box_tree_new();
    for (int i = 0; i < prisms->list.count; i++)
        itg_box_tree_add(prisms->tree, prisms->list.items[i].bounds, 1, (uint32_t)i);
    itg_box_tree_tidy(prisms->tree);
}

void itg_prisms_add(itg_prisms *prisms, const itg_vec3 *points, const uint32_t *corners, int triangle_count) {
    sides all = {0};
    link_triangles(&all, points, corners, triangle_count);
    merge_polygons(&all, points);

    corner_list scratch = {0};
    for (int i = 0; i < all.count; i++) {
        if (all.items[i].gone)
            continue;
        itg_prism prism = take_polygon(all.items, i, points, &scratch);
        prisms->bounds = prisms->list.count ? itg_aabb_union(prisms->bounds, prism.bounds) : prism.bounds;
        itg_push(&prisms->list, prism);
    }
    itg_array_free(&scratch);
    itg_array_free(&all);

    if (prisms->list.count > FEW_PRISMS)
        plant_tree(prisms);
}

void itg_prisms_clear(itg_prisms *prisms) {
    itg_each (prism, &prisms->list)
        itg_hull_free(prism->hull);
    itg_array_free(&prisms->list);
    itg_box_tree_free(prisms->tree);
    *prisms = (itg_prisms){0};
}

itg_shape itg_prism_shape(const itg_prism *prism, const itg_affine *pose, float depth) {
    itg_affine placed = *pose;
    if (prism->hull) {
        placed.z = itg_scale(placed.z, depth);
        return itg_hull_shape(&placed, prism->hull);
    }

    itg_vec3 half = itg_scale(itg_sub(prism->bounds.max, prism->bounds.min), 0.5f);
    placed.origin = itg_affine_point(pose, itg_add(prism->bounds.min, half));
    return itg_box_shape(&placed, itg_v3(half.x, half.y, depth / 2));
}

typedef struct {
    const itg_prisms *prisms;
    const itg_affine *pose;
    float depth;
    itg_piece model;
    itg_piece_visitor *visit;
    void *context;
    bool going;
} prism_search;

static bool visit_prism(void *context, uint32_t index) {
    prism_search *search = context;
    itg_piece piece = search->model;
    piece.shape = itg_prism_shape(&search->prisms->list.items[index], search->pose, search->depth);
    piece.id += (int)index;
    search->going = search->visit(search->context, &piece);
    return search->going;
}

bool itg_prisms_visit(const itg_prisms *prisms, itg_aabb box, const itg_affine *pose, float depth, itg_piece model,
                      itg_piece_visitor *visit, void *context) {
    prism_search search = {prisms, pose, depth, model, visit, context, .going = true};
    box.min.z = box.max.z = 0;

    /* The tree never changes once planted, so its order depends only on the figure. */
    if (prisms->tree)
        itg_box_tree_visit(prisms->tree, box, 1, visit_prism, &search);
    else
        for (int i = 0; i < prisms->list.count && search.going; i++)
            if (itg_aabb_overlap(prisms->list.items[i].bounds, box))
                visit_prism(&search, (uint32_t)i);
    return search.going;
}
