/* Which lamps reach which cells of a view. */
#include "device/render/scene_light.h"

/* The view's sides, as slopes in perspective and otherwise as metres from its axis. */
typedef struct {
    bool perspective;
    itg_rect sides;
    float near, far;
} frustum;

static frustum frustum_of(const itg_scene_job *job) {
    const itg_view *view = &job->pass->view;
    float zoom = (float)itg_view_zoom(view);
    itg_rect piece = job->piece, port = view->viewport;
    return (frustum){
        view->fov > 0,
        {(piece.x - port.x - port.width / 2) / zoom, (port.y + port.height / 2 - piece.y - piece.height) / zoom,
         piece.width / zoom, piece.height / zoom},
        view->fov > 0 ? 0 : -view->far_plane,
        view->far_plane,
    };
}

/* How far a lamp's centre lies beyond a side, or less than zero. */
static float beyond(const frustum *f, float across, float depth, float side) {
    return f->perspective ? (across - side * depth) / sqrtf(1 + side * side) : across - side;
}

static float gap_between(const frustum *f, float across, float depth, float low, float high) {
    return itg_max(itg_max(beyond(f, across, depth, high), -beyond(f, across, depth, low)), 0);
}

static itg_seen_lamp as_seen(const itg_lamp *lamp, const itg_view *view) {
    if (lamp->directional)
        return (itg_seen_lamp){lamp, .radius = INFINITY, .importance = INFINITY};

    itg_seen_lamp seen = {lamp, lamp->position, lamp->radius};
    if (lamp->cos_outer > 0.5f) {
        seen.radius = lamp->radius / (2 * lamp->cos_outer);
        seen.centre = itg_add_scaled(lamp->position, lamp->direction, seen.radius);
    }
    seen.centre = itg_rotate(itg_quat_inverse(view->rotation), itg_sub(seen.centre, view->position));
    seen.centre.z = -seen.centre.z;

    float distance = view->fov > 0 ? itg_length(seen.centre) : itg_length2(itg_xy(seen.centre));
    seen.importance = sqrtf(itg_luminance(lamp->color)) * lamp->radius / (distance + 1);
    return seen;
}

static bool is_in_view(const frustum *f, const itg_seen_lamp *lamp) {
    itg_vec3 c = lamp->centre;
    itg_rect sides = f->sides;
    return c.z + lamp->radius > f->near && c.z - lamp->radius < f->far &&
           gap_between(f, c.x, c.z, sides.x, sides.x + sides.width) < lamp->radius &&
           gap_between(f, c.y, c.z, sides.y, sides.y + sides.height) < lamp->radius;
}

static int by_importance(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_seen_lamp *)b)->importance, ((const itg_seen_lamp *)a)->importance);
}

/* The square of the distance from a coordinate to each strip of a slice that lies between two depths. */
static void measure_strips(const frustum *f, float at, float start, float width, itg_vec2 depths, int count,
                           float *out) {
    itg_vec2 scale = f->perspective ? depths : itg_v2(1, 1);
    for (int i = 0; i < count; i++) {
        float low = start + width * (float)i / (float)count, high = low + width / (float)count;
        float gap = itg_max(itg_min(low * scale.x, low * scale.y) - at, at - itg_max(high * scale.x, high * scale.y));
        out[i] = gap > 0 ? gap * gap : 0;
    }
}

static void fill_slice(itg_scene_light *light, const frustum *f, int slice, itg_vec2 depths) {
    uint8_t counts[ITG_CELL_ROWS][ITG_CELL_COLUMNS] = {0};
    for (int i = 0; i < light->lamps.count; i++) {
        const itg_seen_lamp *lamp = &light->lamps.items[i];
        float gap = itg_max(itg_max(depths.x - lamp->centre.z, lamp->centre.z - depths.y), 0);
        float room = lamp->radius * lamp->radius - gap * gap, columns[ITG_CELL_COLUMNS], rows[ITG_CELL_ROWS];
        if (room <= 0)
            continue;

        measure_strips(f, lamp->centre.x, f->sides.x, f->sides.width, depths, ITG_CELL_COLUMNS, columns);
        measure_strips(f, lamp->centre.y, f->sides.y, f->sides.height, depths, ITG_CELL_ROWS, rows);
        for (int y = 0; y < ITG_CELL_ROWS; y++)
            for (int x = 0; x < ITG_CELL_COLUMNS && rows[y] < room; x++)
                if (columns[x] + rows[y] < room && counts[y][x] < ITG_CELL_LAMPS - 1)
                    light->cells[slice][y][x][counts[y][x]++] = (uint8_t)(i + 1);
    }
}

void itg_find_lamp_cells(itg_scene_light *light, const itg_scene_job *job, const itg_lamp *sun) {
    frustum f = frustum_of(job);
    light->lamps.count = 0;
    itg_each (lamp, &job->pass->lighting->lamps) {
        itg_seen_lamp seen = as_seen(lamp, &job->pass->view);
        if (lamp != sun && is_in_view(&f, &seen))
            itg_push(&light->lamps, seen);
    }
    itg_sort_array(&light->lamps, by_importance);
    light->lamps.count = itg_mini(light->lamps.count, ITG_SCENE_LAMPS - 1);
    if (light->lamps.count == 0)
        return;

    /* The slices span the lamps' reach, and grow thicker with depth. The last one lies beyond it. */
    float near = f.far, far = f.near;
    itg_each (lamp, &light->lamps) {
        if (!lamp->lamp->directional) {
            near = itg_min(near, itg_max(lamp->centre.z - lamp->radius, f.near));
            far = itg_max(far, itg_min(lamp->centre.z + lamp->radius, f.far));
        }
    }
    float unit = itg_max(far - near, 1e-3f) / ((ITG_CELL_SLICES - 1) * (ITG_CELL_SLICES - 1));
    light->block.cell_grid = (itg_vec4){ITG_CELL_COLUMNS / job->size.x, ITG_CELL_ROWS / job->size.y, near, 1 / unit};

    memset(light->cells, 0, sizeof light->cells);
    for (int i = 0; i < ITG_CELL_SLICES; i++)
        fill_slice(light, &f, i, itg_v2(near + unit * (float)(i * i), near + unit * (float)((i + 1) * (i + 1))));
}
