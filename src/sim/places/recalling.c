/* Reading a slot into a level that may have been edited since. What no longer has a place in it is passed over. */
#include "sim/document/rewrite.h"
#include "sim/places/progress.h"
#include "sim/places/saving.h"
#include "sim/places/state.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_in(item, object, key)                                                                                     \
    for (const json_t *item, *list_ = json_object_get(object, key); list_; list_ = NULL)                               \
        for (size_t index_ = 0; (item = json_array_get(list_, index_)); index_++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
    itg_places *places;
    itg_world *world;
    const itg_atlas *atlas;
    itg_map files; /* for each id in the slot, the file that now has it, or zero */
} reader;

static float float_at(const json_t *list, size_t index) {
    return (float)fmax(-FLT_MAX, fmin(json_number_value(json_array_get(list, index)), FLT_MAX));
}

static itg_vec3 vector_at(const json_t *object, const char *key) {
    const json_t *list = json_object_get(object, key);
    return itg_v3(float_at(list, 0), float_at(list, 1), float_at(list, 2));
}

/* ---- Nodes ---- */

static itg_blob file_named(const reader *r, const char *sector_name) {
    const itg_sector *sector = itg_atlas_find(r->atlas, itg_name(sector_name));
    return sector ? itg_sector_file(r->places, sector) : 0;
}

static const itg_authored *authored_in(const reader *r, itg_blob file, itg_id id) {
    const itg_sheet *sheet = file ? itg_open_sheet(r->places, file) : NULL;
    return sheet ? itg_sheet_node(sheet, id) : NULL;
}

static const itg_authored *authored_for(const reader *r, const json_t *entry) {
    itg_id id = itg_id_parse(itg_json_text(entry, "id", ""));
    const itg_map_entry *found = id ? itg_map_find(&r->files, id) : NULL;
    return found ? authored_in(r, (itg_blob)found->number, id) : NULL;
}

static void look_where_it_was(reader *r, const json_t *entry, itg_ids *missing) {
    itg_id id = itg_id_parse(itg_json_text(entry, "id", ""));
    itg_blob file = file_named(r, itg_json_text(entry, "sector", ""));
    if (id && authored_in(r, file, id))
        itg_map_put(&r->files, id)->number = (int64_t)file;
    else if (id)
        itg_push(missing, id);
    each_in(child, entry, "children") look_where_it_was(r, child, missing);
}

/* Only a node that has been moved or removed costs a search of the whole level. */
static void find_files(reader *r, const json_t *slot) {
    itg_ids missing = {0};
    each_in(entry, slot, "gone") look_where_it_was(r, entry, &missing);
    each_in(entry, slot, "nodes") look_where_it_was(r, entry, &missing);

    for (int i = 0; missing.count > 0 && i < r->atlas->sectors.count; i++) {
        itg_blob file = itg_sector_file(r->places, &r->atlas->sectors.items[i]);
        itg_each (id, &missing)
            if (authored_in(r, file, *id))
                itg_map_put(&r->files, *id)->number = (int64_t)file;
        itg_close_dormant_sheets(r->places);
    }
    itg_array_free(&missing);
}

static bool can_be_spawned(const reader *r, const json_t *description) {
    const char *script = json_string_value(itg_at(description, "script.file"));
    return itg_description_check(itg_world_registry(r->world), itg_world_store(r->world), description, ITG_QUIET,
                                 NULL) &&
           (!script || itg_world_file(r->world, script, NULL) != ITG_MISSING);
}

/* An authored node that cannot take its changes comes back without them. NULL for a spawned one that cannot be made. */
static json_t *description_for(const reader *r, const json_t *entry, const itg_authored *authored) {
    json_t *base = authored ? itg_authored_description(r->world, authored) : NULL;
    json_t *description = itg_overridden(base, json_object_get(entry, "fields"));
    itg_become(&description, itg_without_passing_links(description));
    if (!can_be_spawned(r, description))
        itg_become(&description, json_incref(base));
    json_decref(base);
    return description;
}

static bool is_lost(const json_t *entry, itg_id id) {
    each_in(lost, entry, "lost") if (itg_id_parse(json_string_value(lost)) == id) return true;
    return false;
}

/* Those that the level has gained since. `entry` is NULL below one of them. */
static void add_new_children(reader *r, const json_t *entry, const itg_authored *parent, itg_kept_node kept) {
    int count;
    const itg_sheet *sheet = itg_open_sheet(r->places, parent->file);
    const itg_id *children = itg_sheet_children(sheet, parent->id, &count);
    for (int i = 0; i < count; i++) {
        if (itg_map_find(&r->files, children[i]) || is_lost(entry, children[i]))
            continue;
        const itg_authored *child = itg_sheet_node(sheet, children[i]);
        itg_kept_node added = {{child->id, child->file, child->order},
                               kept.home,
                               itg_stored_json(r->world, itg_authored_description(r->world, child)),
                               .depth = kept.depth + 1};
        itg_push(&r->places->kept, added);
        add_new_children(r, NULL, child, added);
    }
}

/* One that was spawned where no sector has bounds comes back with the first. */
static itg_blob home_for(const reader *r, const json_t *entry, const itg_authored *authored) {
    itg_blob home = file_named(r, itg_json_text(entry, "home", ""));
    if (home || authored)
        return home ? home : authored->file;
    itg_each (sector, &r->atlas->sectors)
        if (sector->kind == ITG_BOUNDLESS_SECTOR && !*itg_json_text(entry, "home", ""))
            return itg_sector_file(r->places, sector);
    return 0;
}

static void add_node(reader *r, const json_t *entry, itg_blob home, int depth) {
    const itg_authored *authored = authored_for(r, entry);
    const json_t *self = json_object_get(entry, "self");
    json_t *description = authored || !json_object_get(entry, "id") ? description_for(r, entry, authored) : NULL;
    itg_kept_node kept = {.home = depth > 0 ? home : home_for(r, entry, authored), .depth = depth};
    if (!description || !kept.home || (depth == 0 && !json_object_get(description, "persistent"))) {
        json_decref(description);
        return;
    }

    if (authored)
        kept.origin = (itg_origin){authored->id, authored->file, authored->order};
    if (depth == 0)
        kept.parent = authored && !*itg_json_text(entry, "parent", "")
                          ? authored->parent
                          : itg_id_parse(itg_json_text(entry, "parent", ""));
    kept.description = itg_stored_json(r->world, description);
    kept.behaviour = self ? itg_stored_json(r->world, itg_without_passing_links(self)) : 0;
    itg_push(&r->places->kept, kept);

    each_in(child, entry, "children") add_node(r, child, kept.home, depth + 1);
    if (authored)
        add_new_children(r, entry, authored, kept);
}

/* ---- The map ---- */

static void add_place(const reader *r, const json_t *entry) {
    const itg_sector *sector = itg_atlas_find(r->atlas, itg_name(itg_json_text(entry, "sector", "")));
    itg_whereabouts at = {.sector = itg_intern(r->world, itg_sector_name(r->atlas, sector)),
                          .zone = itg_intern(r->world, itg_sector_zone(r->atlas, sector))};
    itg_seen_place room = {itg_id_parse(itg_json_text(entry, "id", "")),
                           itg_intern(r->world, itg_json_text(entry, "room", "")),
                           at.sector,
                           at.zone,
                           {vector_at(entry, "from"), vector_at(entry, "to")},
                           true,
                           json_is_true(json_object_get(entry, "interior"))};

    if (json_object_get(entry, "room") && (sector || !*itg_json_text(entry, "sector", "")))
        itg_push(&r->places->seen, room);
    else if (sector && sector->kind == ITG_BOUNDED_SECTOR)
        itg_note_sector(r->places, sector, at);
}

void itg_places_expect(itg_world *world, const json_t *slot) {
    itg_places_of(world)->expected = slot;
}

void itg_recall_expected(itg_places *places) {
    reader r = {places, places->world, itg_world_atlas(places->world)};
    find_files(&r, places->expected);
    each_in(entry, places->expected, "gone") {
        const itg_authored *authored = authored_for(&r, entry);
        if (authored)
            itg_push(&places->kept, (itg_kept_node){{authored->id, authored->file, authored->order}});
    }
    each_in(entry, places->expected, "nodes") add_node(&r, entry, 0, 0);
    each_in(entry, places->expected, "map") add_place(&r, entry);
    itg_map_free(&r.files);
}

/* ---- Progress and the players ---- */

void itg_progress_recall(itg_world *world, const json_t *slot) {
    const json_t *progress = json_object_get(slot, "progress");
    each_in(held, progress, "held") itg_progress_hold(world,
                                                      (itg_holding){itg_intern(world, itg_json_text(held, "name", "")),
                                                                    json_is_true(json_object_get(held, "switch"))},
                                                      true);
    each_in(deed, progress, "reached")
        itg_progress_add_deed(world, (itg_deed){itg_intern(world, itg_json_text(deed, "level", "")),
                                                itg_id_parse(itg_json_text(deed, "id", ""))});
    if (json_object_get(progress, "checkpoint"))
        itg_progress_set_checkpoint(world, itg_intern(world, itg_json_text(slot, "level", "")),
                                    vector_at(progress, "checkpoint"));
}

static itg_node player_numbered(const itg_party *party, const itg_world *world, json_int_t number) {
    for (int i = 0; i < party->count; i++) {
        const itg_player *player = itg_get(world, party->nodes[i], &itg_player_type);
        if ((player ? player->number : 1) == number)
            return party->nodes[i];
    }
    return ITG_NO_NODE;
}

/* A place that the level no longer covers would be a fall without end, so that player stays at the start. */
static void bring(itg_places *places, itg_node player, const json_t *entry) {
    const itg_atlas *atlas = itg_world_atlas(places->world);
    const json_t *turn = json_object_get(entry, "rotation");
    itg_vec3 position = vector_at(entry, "position");
    itg_quat rotation = {float_at(turn, 0), float_at(turn, 1), float_at(turn, 2), float_at(turn, 3)};
    if (atlas->streams && !itg_atlas_next_in(atlas, itg_aabb_around(position, atlas->reach), NULL))
        return;

    itg_set_world_pose(places->world, player, position, itg_quat_normalize(rotation));
    itg_skip_interpolation(places->world, player);
    itg_load_around(places, position);
}

json_t *itg_places_bring_players(itg_world *world, const json_t *players) {
    itg_party party = itg_gather_party(itg_places_of(world));
    json_t *absent = json_array();
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *entry = json_array_get(players, i);
        itg_node player = player_numbered(&party, world, json_integer_value(json_object_get(entry, "number")));
        if (player.slot)
            bring(itg_places_of(world), player, entry);
        else
            json_array_append(absent, entry);
    }
    return absent;
}
