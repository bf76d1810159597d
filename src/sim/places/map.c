#include "core/draw/canvas.h"
#include "integral/draw.h"
#include "sim/places/room.h"
#include "sim/places/state.h"

const itg_seen_place *itg_seen_places(const itg_world *world, int *count) {
    const itg_places *places = itg_places_of(world);
    *count = places->seen.count;
    return places->seen.items;
}

static void note(itg_places *places, itg_seen_place place) {
    itg_each (seen, &places->seen) {
        if (seen->is_room == place.is_room && seen->id == place.id && (place.id || seen->name == place.name)) {
            *seen = place;
            return;
        }
    }
    itg_push(&places->seen, place);
}

void itg_note_room(itg_places *places, itg_node room, itg_whereabouts at) {
    const itg_world *world = places->world;
    const itg_room *fields = itg_get(world, room, &itg_room_type);
    if (fields->mapped)
        note(places, (itg_seen_place){itg_node_id(world, room), itg_intern(world, itg_node_name(world, room)),
                                      at.sector, at.zone, itg_room_bounds(world, room), true, fields->interior});
}

void itg_note_sector(itg_places *places, const itg_sector *sector, itg_whereabouts at) {
    note(places, (itg_seen_place){0, at.sector, at.sector, at.zone, sector->bounds});
}

/* ---- Drawing ---- */

/* `zoom` takes metres to the node's units, and `centre` is the point of the world at the node. */
static void draw_place(itg_canvas *canvas, const itg_seen_place *place, itg_vec2 centre, itg_vec2 zoom,
                       itg_color color) {
    itg_vec2 low = itg_sub2(itg_xy(place->bounds.min), centre), high = itg_sub2(itg_xy(place->bounds.max), centre);
    itg_rect rect = {low.x * zoom.x, itg_min(low.y * zoom.y, high.y * zoom.y), (high.x - low.x) * zoom.x,
                     (high.y - low.y) * zoom.x};
    itg_draw_rect(canvas, rect, 0, itg_fade(color, place->is_room ? 0.3f : 0.12f));
    itg_draw_rect(canvas, rect, place->is_room ? 1.5f : 1, itg_fade(color, place->is_room ? 1 : 0.4f));
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_map_view *map = itg_get(world, node, &itg_map_type);
    const itg_places *places = itg_places_of(world);
    itg_node players[ITG_MAX_PLAYERS] = {0};
    int count = itg_players(world, players);
    itg_vec2 centre = itg_xy(itg_world_position(world, players[0]));
    itg_vec2 zoom = {map->scale, itg_on_screen(world, node) ? -map->scale : map->scale};
    itg_id here = itg_node_id(world, itg_whereabouts_of(world, players[0]).room);

    itg_rect frame = {-map->size.x / 2, -map->size.y / 2, map->size.x, map->size.y};
    itg_draw_rect(canvas, frame, 0, map->background);
    itg_canvas_clip(canvas, frame);
    itg_each (place, &places->seen)
        draw_place(canvas, place, centre, zoom, here && place->id == here ? map->highlight : map->color);
    for (int i = 0; i < count; i++) {
        itg_vec2 offset = itg_sub2(itg_xy(itg_world_position(world, players[i])), centre);
        itg_draw_circle(canvas, itg_v3(offset.x * zoom.x, offset.y * zoom.y, 0), map->size.y / 50, 0, map->highlight);
    }
}

static const itg_field fields[] = {
    ITG_FIELD(itg_map_view, size, ITG_VEC2, .positive = true, .doc = "Its width and height, centred on the node."),
    ITG_FIELD(itg_map_view, scale, ITG_FLOAT, .positive = true, .doc = "How long a metre of the world is on it."),
    ITG_FIELD(itg_map_view, background, ITG_COLOR, .doc = "What is behind the rooms."),
    ITG_FIELD(itg_map_view, color, ITG_COLOR, .doc = "That of the rooms. Sectors are fainter."),
    ITG_FIELD(itg_map_view, highlight, ITG_COLOR, .doc = "That of the players, and of the room that the first is in."),
};

const itg_component_type itg_map_type = {
    .name = "map",
    .doc = "Draws the rooms and sectors that the players have been in, around the first player. Put it on the screen.",
    .size = sizeof(itg_map_view),
    .defaults =
        &(const itg_map_view){
            {240, 150}, 1.5f, {0.03f, 0.04f, 0.07f, 0.7f}, {0.6f, 0.72f, 0.9f, 1}, {1, 0.75f, 0.35f, 1}},
    ITG_FIELDS(fields),
    .draw = draw,
};
