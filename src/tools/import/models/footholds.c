/* Colliders have two sides, so they cannot tell a room from the inside of a block. The meshes' winding can: a grid of
 * upright lines is passed through them, and a floor counts unless the next thing above it is the back of a top. */
#include "tools/import/models/convert.h"

enum { COLUMNS = 49, MOST_CROSSINGS = 1 << 20, MOST_FOOTHOLDS = 4096 };

#define LEVEL_ENOUGH 0.9f /* the least y of a floor's normal */
#define HEADROOM 1.9f
#define SAME_STOREY 0.25f

typedef struct {
    int column;
    float y, up; /* `up` is the y of the triangle's normal */
} crossing;

typedef struct {
    itg_vec3 at;
    float appeal;
} foothold;

typedef struct {
    itg_aabb bounds;
    itg_vec3 step;
    ITG_ARRAY(crossing) crossings;
} survey;

static itg_vec3 column_at(const survey *s, int x, int z, float y) {
    /* Off the middle, so that no line runs down the edges of a regular floor. */
    return itg_v3(s->bounds.min.x + ((float)x + 0.51f) * s->step.x, y,
                  s->bounds.min.z + ((float)z + 0.47f) * s->step.z);
}

static int column_of(float offset, float step) {
    return (int)itg_clamp(offset / step, 0, COLUMNS - 1);
}

static void cross_triangle(survey *s, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    itg_vec3 normal = itg_cross(itg_sub(b, a), itg_sub(c, a));
    itg_vec3 low = itg_sub(itg_lower(a, itg_lower(b, c)), s->bounds.min);
    itg_vec3 high = itg_sub(itg_upper(a, itg_upper(b, c)), s->bounds.min);
    for (int x = column_of(low.x, s->step.x); normal.y != 0 && x <= column_of(high.x, s->step.x); x++) {
        for (int z = column_of(low.z, s->step.z); z <= column_of(high.z, s->step.z); z++) {
            itg_vec3 p = column_at(s, x, z, 0);
            float u = itg_cross(itg_sub(p, a), itg_sub(c, a)).y / normal.y;
            float v = itg_cross(itg_sub(b, a), itg_sub(p, a)).y / normal.y;
            if (u >= 0 && v >= 0 && u + v <= 1 && s->crossings.count < MOST_CROSSINGS)
                itg_push(&s->crossings,
                         (crossing){x * COLUMNS + z, a.y + u * (b.y - a.y) + v * (c.y - a.y), itg_normalize(normal).y});
        }
    }
}

static void cross_mesh(survey *s, const itg_model_mesh *mesh, const itg_affine *matrix) {
    int mirrored = itg_dot(itg_cross(matrix->x, matrix->y), matrix->z) < 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3)
        cross_triangle(s, itg_affine_point(matrix, mesh->positions[at[0]]),
                       itg_affine_point(matrix, mesh->positions[at[1 + mirrored]]),
                       itg_affine_point(matrix, mesh->positions[at[2 - mirrored]]));
}

static int compare_crossings(const void *a, const void *b) {
    const crossing *x = a, *y = b;
    return x->column != y->column ? ITG_COMPARE(x->column, y->column) : ITG_COMPARE(x->y, y->y);
}

static int compare_heights(const void *a, const void *b) {
    return ITG_COMPARE(((const foothold *)a)->at.y, ((const foothold *)b)->at.y);
}

static int compare_appeal(const void *a, const void *b) {
    return ITG_COMPARE(((const foothold *)b)->appeal, ((const foothold *)a)->appeal);
}

static bool is_floor(const survey *s, int index) {
    const crossing *here = &s->crossings.items[index], *above = here + 1;
    bool open = index + 1 == s->crossings.count || above->column != here->column;
    return here->up >= LEVEL_ENOUGH && (open || (above->up < 0 && above->y - here->y >= HEADROOM));
}

/* A wide storey is better than a ledge, a floor better than the roof over it, and the middle better than the rim. */
static void judge(const survey *s, foothold *places, int count) {
    itg_vec3 middle = itg_mix(s->bounds.min, s->bounds.max, 0.5f), span = itg_sub(s->bounds.max, s->bounds.min);
    itg_sort(places, count, sizeof *places, compare_heights);
    for (int i = 0, low = 0, high = 0; i < count; i++) {
        while (places[low].at.y < places[i].at.y - SAME_STOREY)
            low++;
        while (high < count && places[high].at.y <= places[i].at.y + SAME_STOREY)
            high++;
        float off_centre = itg_length2(itg_v2(places[i].at.x - middle.x, places[i].at.z - middle.z));
        places[i].appeal =
            ((float)(high - low) - 0.5f * (float)low) / (float)count - 0.2f * off_centre / itg_length(span);
    }
    itg_sort(places, count, sizeof *places, compare_appeal);
}

void itg_find_footholds(const itg_scene_pose *rest) {
    const itg_tree *tree = rest->tree;
    const itg_scene *scene = tree->scene;
    survey s = {ITG_AABB_EMPTY};
    for (int i = 0; i < scene->nodes.count; i++)
        if (tree->nodes[i].solid)
            s.bounds =
                itg_aabb_union(s.bounds, itg_aabb_transform(&rest->matrices[i],
                                                            scene->meshes.items[scene->nodes.items[i].mesh].bounds));
    s.step = itg_upper(itg_scale(itg_sub(s.bounds.max, s.bounds.min), 1.0f / COLUMNS), itg_v3(1e-6f, 1e-6f, 1e-6f));
    for (int i = 0; i < scene->nodes.count; i++)
        if (tree->nodes[i].solid)
            cross_mesh(&s, &scene->meshes.items[scene->nodes.items[i].mesh], &rest->matrices[i]);
    itg_sort_array(&s.crossings, compare_crossings);

    ITG_ARRAY(foothold) places = {0};
    for (int i = 0; i < s.crossings.count; i++) {
        crossing at = s.crossings.items[i];
        if (is_floor(&s, i))
            itg_push(&places, (foothold){column_at(&s, at.column / COLUMNS, at.column % COLUMNS, at.y)});
    }
    judge(&s, places.items, places.count);
    for (int i = 0; i < itg_mini(places.count, MOST_FOOTHOLDS); i++)
        itg_push(&scene->bundle->footholds, places.items[i].at);
    itg_array_free(&places);
    itg_array_free(&s.crossings);
}
