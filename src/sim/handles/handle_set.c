#include "sim/handles/handle_set.h"

itg_screen_box itg_screen_box_between(itg_vec2 a, itg_vec2 b) {
    return (itg_screen_box){{itg_min(a.x, b.x), itg_min(a.y, b.y)}, {itg_max(a.x, b.x), itg_max(a.y, b.y)}};
}

static itg_screen_box bounds_of(const itg_handle *handles, int count) {
    itg_screen_box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const itg_handle *handle = handles; handle < handles + count; handle++) {
        for (int i = 0; i < handle->shape; i++) {
            itg_vec2 point = handle->points[i];
            bounds.min = itg_v2(itg_min(bounds.min.x, point.x), itg_min(bounds.min.y, point.y));
            bounds.max = itg_v2(itg_max(bounds.max.x, point.x), itg_max(bounds.max.y, point.y));
        }
    }
    return bounds;
}

static bool boxes_touch(itg_screen_box a, itg_screen_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

void itg_handle_set_clear(itg_handle_set *set) {
    set->handles.count = 0;
    set->groups.count = 0;
    itg_map_clear(&set->group_of);
    set->cleared_at = ++set->version;
}

void itg_handle_set_free(itg_handle_set *set) {
    itg_array_free(&set->handles);
    itg_array_free(&set->groups);
    itg_map_free(&set->group_of);
}

void itg_handle_set_put(itg_handle_set *set, uint64_t owner, float depth, const itg_handle *handles, int count) {
    int index = itg_map_number(&set->group_of, owner, set->groups.count);
    if (index == set->groups.count) {
        if (count == 0)
            return;
        itg_map_put(&set->group_of, owner)->number = index;
        itg_push(&set->groups, (itg_handle_group){.owner = owner});
    }

    itg_handle_group *group = &set->groups.items[index];
    if (count > group->room) {
        /* Doubling keeps the abandoned runs smaller than the live ones. */
        group->room = itg_maxi(count, group->room * 2);
        group->first = set->handles.count;
        itg_reserve(&set->handles, group->first + group->room);
        set->handles.count += group->room;
    }

    group->version = ++set->version;
    group->count = count;
    group->depth = depth;
    group->bounds = bounds_of(handles, count);
    if (count > 0)
        memcpy(set->handles.items + group->first, handles, (size_t)count * sizeof *handles);
}

const itg_handle_group *itg_handle_set_group(const itg_handle_set *set, uint64_t owner) {
    int index = owner ? itg_map_number(&set->group_of, owner, -1) : -1;
    return index >= 0 && set->groups.items[index].count > 0 ? &set->groups.items[index] : NULL;
}

/* ---- Picking with a point ---- */

static float distance_to_line(itg_vec2 point, itg_vec2 from, itg_vec2 to) {
    itg_vec2 along = itg_sub2(to, from), offset = itg_sub2(point, from);
    float square = itg_dot2(along, along);
    float share = square > 0 ? itg_clamp(itg_dot2(offset, along) / square, 0, 1) : 0;
    return itg_length2(itg_sub2(offset, itg_scale2(along, share)));
}

static bool triangle_holds(const itg_vec2 corners[3], itg_vec2 point) {
    bool left = false, right = false;
    for (int i = 0; i < 3; i++) {
        float side = itg_cross2(itg_sub2(corners[(i + 1) % 3], corners[i]), itg_sub2(point, corners[i]));
        left |= side > 0;
        right |= side < 0;
    }
    return left != right;
}

static float distance_to(const itg_handle *handle, itg_vec2 point) {
    if (handle->shape == ITG_DOT)
        return itg_max(fabsf(handle->points[0].x - point.x), fabsf(handle->points[0].y - point.y));
    if (handle->shape == ITG_LINE)
        return distance_to_line(point, handle->points[0], handle->points[1]);
    return triangle_holds(handle->points, point) ? 0 : INFINITY;
}

static itg_vec2 nearest_point(const itg_handle *handle, itg_vec2 point) {
    itg_vec2 nearest = handle->points[0];
    for (int i = 1; i < handle->shape; i++)
        if (itg_length2(itg_sub2(handle->points[i], point)) < itg_length2(itg_sub2(nearest, point)))
            nearest = handle->points[i];
    return nearest;
}

static int compare_hits(const void *first, const void *second) {
    const itg_handle_hit *a = first, *b = second;
    if (a->shape != b->shape)
        return ITG_COMPARE(a->shape, b->shape);
    if (a->distance != b->distance)
        return ITG_COMPARE(a->distance, b->distance);
    if (a->depth != b->depth)
        return ITG_COMPARE(b->depth, a->depth);
    return ITG_COMPARE(b->group, a->group);
}

/* Nobody clicks through more than this many, and a far zoom can put a whole level under the cursor. */
enum { MOST_HITS = 64 };

/* Keeps the hits sorted, and each key at its best place. */
static void add_hit(itg_handle_hits *hits, itg_handle_hit hit) {
    int place = hits->count;
    while (place > 0 && compare_hits(&hit, &hits->items[place - 1]) < 0)
        place--;
    if (place == MOST_HITS)
        return;

    for (int i = 0; i < hits->count; i++) {
        if (!itg_same_key(hits->items[i].key, hit.key))
            continue;
        if (i < place)
            return;
        itg_remove(hits, i);
        break;
    }
    itg_insert(hits, place, hit);
    hits->count = itg_mini(hits->count, MOST_HITS);
}

void itg_handles_at(const itg_handle_set *set, itg_vec2 point, float reach, itg_handle_hits *hits) {
    itg_screen_box around = {{point.x - reach, point.y - reach}, {point.x + reach, point.y + reach}};
    hits->count = 0;

    for (int index = 0; index < set->groups.count; index++) {
        const itg_handle_group *group = &set->groups.items[index];
        if (!boxes_touch(group->bounds, around))
            continue;

        for (int i = group->first; i < group->first + group->count; i++) {
            const itg_handle *handle = &set->handles.items[i];
            float distance = distance_to(handle, point);
            if (distance <= reach)
                add_hit(hits, (itg_handle_hit){handle->key, handle->shape, nearest_point(handle, point), distance,
                                               group->depth, index, handle->look});
        }
    }
}

/* ---- Picking with a box ---- */

/* Whether the direction across one of the handle's sides parts it from the box. */
static bool side_parts(const itg_handle *handle, int side, itg_screen_box box) {
    itg_vec2 along = itg_sub2(handle->points[(side + 1) % handle->shape], handle->points[side]);
    itg_vec2 centre = itg_scale2(itg_add2(box.min, box.max), 0.5f), half = itg_sub2(box.max, centre);
    float radius = fabsf(along.y) * half.x + fabsf(along.x) * half.y;

    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < handle->shape; i++) {
        float across = itg_cross2(along, itg_sub2(handle->points[i], centre));
        low = itg_min(low, across);
        high = itg_max(high, across);
    }
    return low > radius || high < -radius;
}

bool itg_handle_touches(const itg_handle *handle, itg_screen_box box) {
    if (handle->shape == ITG_DOT)
        return boxes_touch((itg_screen_box){handle->points[0], handle->points[0]}, box);
    if (!boxes_touch(bounds_of(handle, 1), box))
        return false;

    for (int side = 0; side < handle->shape; side++)
        if (side_parts(handle, side, box))
            return false;
    return true;
}

static bool box_takes(const itg_handle *handle, itg_screen_box box) {
    return (handle->look == ITG_PLAIN_HANDLE || handle->look == ITG_UNSEEN_HANDLE) && itg_handle_touches(handle, box);
}

bool itg_handles_boxed(const itg_handle_set *set, const itg_handle_group *group, itg_screen_box box) {
    if (!boxes_touch(group->bounds, box))
        return false;

    for (int i = group->first; i < group->first + group->count; i++)
        if (box_takes(&set->handles.items[i], box))
            return true;
    return false;
}

void itg_handles_in(const itg_handle_set *set, itg_screen_box box, itg_selection *selection) {
    itg_each (group, &set->groups) {
        if (!boxes_touch(group->bounds, box))
            continue;
        for (int i = group->first; i < group->first + group->count; i++)
            if (box_takes(&set->handles.items[i], box))
                itg_push(selection, set->handles.items[i].key);
    }
    itg_selection_tidy(selection);
}
