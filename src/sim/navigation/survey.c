/* Finding where a walker can stand in one tile. Rays find the top of every collider over each column, and the walker's
 * own capsule is then tried at each of them, so clearance is exact rather than rounded to the grid. */
#include "core/geometry/distance.h"
#include "sim/navigation/state.h"

#define ANY_HEIGHT 1e9f
#define SKIN 5e-3f
#define CLIMBING_ROOM 0.02f /* a mover that brushes an overhang cannot rise to take a step */

/* A tile is surveyed with a rim of one column, to see the drops beside its own. */
enum { SIDE = ITG_TILE_SIDE + 2, COLUMNS = SIDE * SIDE, STAIR_SAMPLES = 4 };

typedef struct {
    itg_navigation *navigation;
    const itg_gait *gait;
    int x, z;               /* the rim's first column */
    int first[COLUMNS + 1]; /* each column's run of ledges, lowest first */
} survey;

typedef struct {
    int x0, z0, x1, z1; /* inclusive, counted from the rim */
} patch;

itg_aabb itg_tile_bounds(const itg_gait *gait, const itg_ground_tile *tile) {
    float margin = gait->walker.radius + 2 * gait->cell;
    itg_vec3 least = {itg_column_centre(gait, tile->x), -ANY_HEIGHT, itg_column_centre(gait, tile->z)};
    itg_vec3 most = {itg_column_centre(gait, tile->x + ITG_TILE_SIDE - 1), ANY_HEIGHT,
                     itg_column_centre(gait, tile->z + ITG_TILE_SIDE - 1)};
    return itg_aabb_grow((itg_aabb){least, most}, margin);
}

static bool gather_piece(void *context, const itg_piece *piece) {
    itg_navigation *navigation = context;
    itg_push(&navigation->pieces, *piece);
    itg_push(&navigation->piece_bounds, itg_shape_bounds(&piece->shape));
    return true;
}

static int column_from(const survey *s, float place, int origin) {
    return (int)itg_clamp((float)(ceil(place / (double)s->gait->cell - 0.5) - origin), 0, SIDE);
}

/* The columns within `margin` of a box. */
static patch patch_under(const survey *s, itg_aabb box, float margin) {
    box = itg_aabb_grow(box, margin + SKIN);
    return (patch){column_from(s, box.min.x, s->x), column_from(s, box.min.z, s->z),
                   column_from(s, box.max.x, s->x) - 1, column_from(s, box.max.z, s->z) - 1};
}

static itg_vec3 point_at(const survey *s, int x, int z, float y) {
    return itg_v3(itg_column_centre(s->gait, s->x + x), y, itg_column_centre(s->gait, s->z + z));
}

/* ---- The tops of things ---- */

static bool top_of(const survey *s, int piece, float x, float z, itg_ray_hit *hit) {
    itg_aabb box = s->navigation->piece_bounds.items[piece];
    if (x < box.min.x || x > box.max.x || z < box.min.z || z > box.max.z)
        return false;

    itg_ray ray = {{x, box.max.y + 1, z}, {0, -1, 0}, box.max.y - box.min.y + 2};
    return itg_cast_ray(&ray, &s->navigation->pieces.items[piece].shape, hit);
}

/* A column that misses tries again a little to each side, so that a crack between two floors is no chasm. */
static void find_ledges(const survey *s, int piece) {
    static const itg_vec2 tries[] = {{0, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    float nudge = s->gait->cell / 4;
    patch area = patch_under(s, s->navigation->piece_bounds.items[piece], nudge);
    for (int z = area.z0; z <= area.z1; z++)
        for (int x = area.x0; x <= area.x1; x++) {
            itg_vec3 centre = point_at(s, x, z, 0);
            itg_ray_hit hit;
            for (int i = 0; i < ITG_COUNT(tries); i++) {
                if (!top_of(s, piece, centre.x + tries[i].x * nudge, centre.z + tries[i].y * nudge, &hit))
                    continue;

                bool walkable = hit.normal.y >= s->gait->least_upward;
                if (walkable || i == 0)
                    itg_push(&s->navigation->ledges, (itg_ledge){z * SIDE + x, hit.point.y + 0.0f, walkable, i > 0});
                break;
            }
        }
}

static int compare_ledges(const void *first, const void *second) {
    const itg_ledge *a = first, *b = second;
    if (a->column != b->column)
        return ITG_COMPARE(a->column, b->column);
    return a->y != b->y ? ITG_COMPARE(a->y, b->y)
                        : ITG_COMPARE(2 * !a->bridged + a->walkable, 2 * !b->bridged + b->walkable);
}

/* Of ledges within a step of each other only the highest is ground, and a true one is preferred to a bridged one. */
static void index_ledges(survey *s) {
    itg_navigation *navigation = s->navigation;
    itg_sort_array(&navigation->ledges, compare_ledges);

    int count = 0;
    itg_each (ledge, &navigation->ledges) {
        itg_ledge *below = count > 0 ? &navigation->ledges.items[count - 1] : NULL;
        bool covers = below && below->column == ledge->column && ledge->y - below->y <= s->gait->greatest_rise;
        if (!covers) {
            s->first[ledge->column + 1]++;
            navigation->ledges.items[count++] = *ledge;
        } else if (!ledge->bridged || below->bridged) {
            *below = *ledge;
        }
    }
    navigation->ledges.count = count;
    for (int column = 0; column < COLUMNS; column++)
        s->first[column + 1] += s->first[column];
}

/* ---- Drops ---- */

static bool has_ledge_near(const survey *s, int column, float y, float tolerance) {
    for (int i = s->first[column]; i < s->first[column + 1]; i++)
        if (fabsf(s->navigation->ledges.items[i].y - y) <= tolerance)
            return true;
    return false;
}

/* Keeps the walker's middle a cell back from any drop, as it will not follow a path exactly. */
static bool is_at_an_edge(const survey *s, const itg_ledge *ledge) {
    int x = ledge->column % SIDE, z = ledge->column / SIDE;
    if (x == 0 || z == 0 || x == SIDE - 1 || z == SIDE - 1)
        return true;

    for (int dz = -1; dz <= 1; dz++)
        for (int dx = -1; dx <= 1; dx++)
            if (!has_ledge_near(s, ledge->column + dz * SIDE + dx, ledge->y,
                                s->gait->greatest_rise * (dx && dz ? 2.0f : 1.0f)))
                return true;
    return false;
}

/* ---- Room for the walker ---- */

static itg_shape capsule_at(itg_vec3 feet, float radius, float bottom, float top) {
    float half_segment = itg_max((top - bottom) / 2 - radius, 0);
    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = itg_v3(feet.x, feet.y + bottom + radius + half_segment, feet.z);
    return itg_capsule_shape(&pose, radius, half_segment);
}

/* The highest top under a point, of any piece. */
static itg_ledge ground_below(const survey *s, itg_vec3 point) {
    itg_ledge highest = {.y = -INFINITY};
    itg_ray_hit hit;
    for (int piece = 0; piece < s->navigation->pieces.count; piece++) {
        if (!top_of(s, piece, point.x, point.z, &hit) || hit.point.y > point.y || hit.point.y < highest.y)
            continue;
        highest.walkable = (highest.walkable && hit.point.y == highest.y) || hit.normal.y >= s->gait->least_upward;
        highest.y = hit.point.y;
    }
    return highest;
}

/* Whether steps or a slope lead from the feet up to a point, which tells a flight of stairs from a low wall. */
static bool leads_up_to(const survey *s, itg_vec3 feet, itg_vec3 point) {
    float run = itg_length2(itg_v2(point.x - feet.x, point.z - feet.z)) / STAIR_SAMPLES;
    float rise = itg_max(s->gait->walker.step_height, run * s->gait->gradient) + SKIN, height = feet.y;
    for (int i = 1; i < STAIR_SAMPLES && point.y - height > rise; i++) {
        itg_vec3 sample = itg_mix(feet, point, (float)i / STAIR_SAMPLES);
        sample.y = height + rise;
        height = itg_max(height, ground_below(s, sample).y);
    }
    return point.y - height <= rise;
}

/* Whether a contact is at the front of a tread, rather than on a steep face. In a mesh, the tread is another piece. */
static bool is_nosing(const survey *s, const itg_separation *contact) {
    itg_vec3 inwards = itg_normalize(itg_v3(contact->normal.x, 0, contact->normal.z));
    itg_vec3 behind = itg_add_scaled(contact->on_b, inwards, 2 * SKIN);
    itg_ledge tread = ground_below(s, itg_add(behind, itg_v3(0, s->gait->greatest_rise, 0)));
    return tread.walkable && tread.y >= contact->on_b.y - 4 * SKIN;
}

/* The body, lifted by a step, must be clear. What only the feet touch must be something to walk up, and lifts them. */
static void try_standing(const survey *s, int piece, itg_ledge *ledge, itg_vec3 feet) {
    const itg_walker *walker = &s->gait->walker;
    const itg_shape *shape = &s->navigation->pieces.items[piece].shape;
    itg_shape whole = capsule_at(feet, walker->radius - SKIN, SKIN, walker->height);
    if (!itg_shapes_touch(&whole, shape, 0))
        return;

    float lift = itg_max(walker->step_height, walker->radius * (1 / s->gait->least_upward - 1)) + SKIN;
    itg_shape lifted = capsule_at(feet, walker->radius - SKIN, lift, walker->height);
    ledge->blocked = itg_shapes_touch(&lifted, shape, 0);
    if (ledge->blocked)
        return;

    itg_separation contact = itg_shape_distance(&whole, shape);
    bool gentle = -contact.normal.y >= s->gait->least_upward;
    ledge->blocked = !(gentle || is_nosing(s, &contact)) || !leads_up_to(s, feet, contact.on_b);
    ledge->lift = itg_max(ledge->lift, gentle ? contact.distance / contact.normal.y : contact.on_b.y - feet.y);
}

/* On a slope or at a step the capsule rides higher than the ground under its middle, and needs the headroom. */
static void try_headroom(const survey *s, int piece, itg_ledge *ledge, itg_vec3 feet) {
    const itg_walker *walker = &s->gait->walker;
    float top = ledge->lift + walker->height;
    if (ledge->lift == 0 || s->navigation->piece_bounds.items[piece].max.y < feet.y + top - walker->radius ||
        walker->height < 2 * walker->radius + CLIMBING_ROOM)
        return;

    float radius = walker->radius + CLIMBING_ROOM;
    itg_shape head = capsule_at(feet, radius, top + CLIMBING_ROOM - 2 * radius, top + CLIMBING_ROOM);
    ledge->blocked = itg_shapes_touch(&head, &s->navigation->pieces.items[piece].shape, 0);
}

typedef void trial(const survey *s, int piece, itg_ledge *ledge, itg_vec3 feet);

static void try_ledges_near(const survey *s, int piece, trial *attempt) {
    const itg_walker *walker = &s->gait->walker;
    itg_aabb box = s->navigation->piece_bounds.items[piece];
    patch area = patch_under(s, box, walker->radius + CLIMBING_ROOM);
    for (int z = area.z0; z <= area.z1; z++)
        for (int x = area.x0; x <= area.x1; x++)
            for (int i = s->first[z * SIDE + x]; i < s->first[z * SIDE + x + 1]; i++) {
                itg_ledge *ledge = &s->navigation->ledges.items[i];
                if (!ledge->blocked && box.max.y > ledge->y + SKIN &&
                    box.min.y < ledge->y + walker->height + walker->step_height + walker->radius)
                    attempt(s, piece, ledge, point_at(s, x, z, ledge->y));
            }
}

static void try_ledges(const survey *s, trial *attempt) {
    for (int piece = 0; piece < s->navigation->pieces.count; piece++)
        if (!s->navigation->pieces.items[piece].one_way)
            try_ledges_near(s, piece, attempt);
}

/* ---- The tile ---- */

static void keep_spots(const survey *s, itg_ground_tile *tile) {
    tile->spots.count = 0;
    for (int column = 0; column < ITG_TILE_COLUMNS; column++) {
        int surveyed = (column / ITG_TILE_SIDE + 1) * SIDE + column % ITG_TILE_SIDE + 1;
        for (int i = s->first[surveyed]; i < s->first[surveyed + 1]; i++)
            if (!s->navigation->ledges.items[i].blocked)
                itg_push(&tile->spots, (itg_spot){.y = s->navigation->ledges.items[i].y});
        tile->first[column + 1] = tile->spots.count;
    }
}

void itg_survey_tile(itg_navigation *navigation, itg_ground_tile *tile) {
    survey s = {navigation, &navigation->gait, tile->x - 1, tile->z - 1};
    navigation->pieces.count = navigation->piece_bounds.count = navigation->ledges.count = 0;
    itg_each (proxy, &navigation->proxies)
        itg_proxy_pieces(*proxy, itg_tile_bounds(s.gait, tile), gather_piece, navigation);

    for (int piece = 0; piece < navigation->pieces.count; piece++)
        find_ledges(&s, piece);
    index_ledges(&s);

    itg_each (ledge, &navigation->ledges)
        ledge->blocked = !ledge->walkable || is_at_an_edge(&s, ledge);
    try_ledges(&s, try_standing);
    try_ledges(&s, try_headroom);

    keep_spots(&s, tile);
}
