#include "tools/editor/sectors.h"

#include "sim/places/places.h"
#include "tools/editor/time/time.h"

/* A view of the whole world shows the contents of only those nearest its middle. */
enum { MOST_WATCHED = 12 };

itg_aabb itg_editor_field_of_view(const itg_editor *editor) {
    /* Sight in 3D has no end, so it is what lies round the camera and round what it looks at. */
    if (itg_editor_in_3d(editor)) {
        itg_vec3 eye = editor->viewport.now.view.position;
        const itg_view *view = &editor->viewport.now.view;
        float reach = view->fov > 0 ? fabsf(editor->viewport.focus) : view->height;
        return itg_aabb_grow(itg_aabb_include((itg_aabb){eye, eye}, itg_viewport_centre(&editor->viewport)),
                             itg_max(reach, 40));
    }

    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    itg_vec3 low = itg_lens_point(&lens, itg_v2(0, editor->frame.y), 0);
    itg_vec3 high = itg_lens_point(&lens, itg_v2(editor->frame.x, 0), 0);
    return itg_flat_bounds(
        (itg_rect){itg_min(low.x, high.x), itg_min(low.y, high.y), fabsf(high.x - low.x), fabsf(high.y - low.y)});
}

static float distance_to(const itg_sector *sector, itg_vec3 point) {
    itg_vec3 nearest = itg_lower(itg_upper(point, sector->bounds.min), sector->bounds.max);
    return itg_length(itg_sub(nearest, point));
}

static int nearest_in(const itg_atlas *atlas, itg_aabb view, const itg_sector *nearest[MOST_WATCHED + 1]) {
    itg_vec3 middle = itg_mix(view.min, view.max, 0.5f);
    int count = 0;
    for (const itg_sector *sector = NULL; (sector = itg_atlas_next_in(atlas, view, sector));) {
        int place = count;
        for (; place > 0 && distance_to(nearest[place - 1], middle) > distance_to(sector, middle); place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = sector;
        count = itg_mini(count + 1, MOST_WATCHED);
    }
    return count;
}

void itg_editor_watch_sectors(itg_editor *editor) {
    /* In the past, loading a sector would cut off the future. */
    const itg_atlas *atlas = itg_world_atlas(editor->world);
    bool in_the_past = itg_game_now(editor->engine->game) < itg_editor_span(editor).end;
    if (!atlas || !atlas->streams || (in_the_past && editor->open))
        return;

    itg_error error;
    const itg_sector *nearest[MOST_WATCHED + 1];
    int count = editor->open ? nearest_in(atlas, itg_editor_field_of_view(editor), nearest) : 0;
    itg_game_watch_sectors(editor->engine->game, nearest, count);
    if (!itg_world_take_failure(editor->world, &error))
        itg_editor_say(editor, ITG_PROBLEM, "%s", error.message);
}
