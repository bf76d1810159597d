/* Which sectors are wanted, and the ticks at which they land and go. Nothing here depends on how long reading takes. */
#include "sim/document/files.h"
#include "sim/places/door.h"
#include "sim/places/state.h"

/* A player this near a sector could touch it, so it cannot wait. */
#define ARMS_LENGTH 2.0f

const itg_live_sectors *itg_sectors_of(const itg_world *world) {
    static const itg_live_sectors none;
    const itg_places *places = itg_places_of(world);
    return places ? &places->sectors : &none;
}

const itg_live_sector *itg_live_sector_of(const itg_world *world, itg_blob file) {
    const itg_live_sectors *sectors = itg_sectors_of(world);
    itg_each (live, sectors)
        if (live->file == file)
            return live;
    return NULL;
}

itg_live_sector *itg_live_sector_named(const itg_places *places, itg_blob name) {
    itg_each (live, &places->sectors)
        if (live->name == name)
            return live;
    return NULL;
}

const itg_atlas *itg_world_atlas(const itg_world *world) {
    const itg_places *places = itg_places_of(world);
    itg_blob version = places ? places->globals.items->atlas : 0;
    return version ? itg_atlas_from(itg_world_store(world), version, "", NULL) : NULL;
}

static itg_sector_source *source_of(const itg_places *places) {
    return itg_service(places->world, "sectors");
}

const itg_sheet *itg_open_sheet(const itg_places *places, itg_blob file) {
    return source_of(places)->open(source_of(places), file);
}

void itg_close_dormant_sheets(const itg_places *places) {
    source_of(places)->trim(source_of(places));
}

int itg_sheets_version(const itg_places *places) {
    return source_of(places)->edits(source_of(places));
}

static const char *name_of(const itg_places *places, const itg_sector *sector) {
    return itg_sector_name(itg_world_atlas(places->world), sector);
}

itg_blob itg_sector_file(const itg_places *places, const itg_sector *sector) {
    return itg_intern(places->world, itg_sector_path(itg_world_level(places->world), name_of(places, sector)).text);
}

/* ---- Coming and going ---- */

static int64_t free_landing_tick(const itg_places *places) {
    int64_t tick = itg_world_tick(places->world) + ITG_TICKS_TO_LAND;
    itg_each (live, &places->sectors)
        if (!live->loaded && live->lands >= tick)
            tick = live->lands + 1;
    return tick;
}

/* Asks for a sector, or keeps it a while longer; and its zone's layers with it. */
static itg_live_sector *want(itg_places *places, const itg_sector *sector) {
    const itg_sector *layers = itg_atlas_layers(itg_world_atlas(places->world), sector);
    if (layers && layers != sector)
        want(places, layers);

    itg_blob name = itg_intern(places->world, name_of(places, sector));
    if (!itg_live_sector_named(places, name)) {
        itg_live_sector asked = {name, itg_sector_file(places, sector), free_landing_tick(places)};
        itg_push(&places->sectors, asked);
    }
    itg_live_sector *live = itg_live_sector_named(places, name);
    live->wanted = itg_world_tick(places->world);
    return live;
}

static void land(itg_places *places, itg_live_sector *live) {
    itg_blob file = live->file;
    live->loaded = true;
    live->lands = itg_world_tick(places->world);
    itg_world_touch(places->world);

    itg_error error;
    itg_map absent = {0};
    itg_list_kept(places, file, &absent);
    bool spawned = source_of(places)->spawn(source_of(places), file, &absent, &error);
    itg_map_free(&absent);
    if (spawned)
        itg_wake_kept(places, file);
    else
        itg_world_fail(places->world, "%s", error.message);
}

static void unload(itg_places *places, int index) {
    itg_live_sector live = places->sectors.items[index];
    itg_remove(&places->sectors, index);
    if (live.loaded)
        itg_put_to_sleep(places, live.file);
    source_of(places)->trim(source_of(places));
}

void itg_sector_load(itg_world *world, const itg_sector *sector) {
    itg_places *places = itg_places_of(world);
    const itg_sector *layers = itg_atlas_layers(itg_world_atlas(world), sector);
    if (layers && layers != sector)
        itg_sector_load(world, layers);

    itg_live_sector *live = want(places, sector);
    if (!live->loaded)
        land(places, live);
}

void itg_sector_hold(itg_world *world, const itg_sector *sector, bool held) {
    itg_places *places = itg_places_of(world);
    if (held)
        itg_sector_load(world, sector);
    itg_live_sector *live = itg_live_sector_named(places, itg_name(name_of(places, sector)));
    if (live)
        live->held = held;
    itg_world_touch(world);
}

void itg_sector_unload(itg_world *world, const itg_sector *sector) {
    itg_places *places = itg_places_of(world);
    const itg_live_sector *live = itg_live_sector_named(places, itg_name(name_of(places, sector)));
    if (live)
        unload(places, (int)(live - places->sectors.items));
    itg_world_touch(world);
}

void itg_sectors_watch(itg_world *world, const itg_sector *const *sectors, int count) {
    itg_places *places = itg_places_of(world);
    itg_each (live, &places->sectors) {
        bool listed = false;
        for (int i = 0; i < count; i++)
            listed |= itg_name(name_of(places, sectors[i])) == live->name;
        if (live->watched && !listed)
            itg_world_touch(world);
        live->watched &= listed;
    }

    for (int i = 0; i < count; i++) {
        const itg_live_sector *live = itg_live_sector_named(places, itg_name(name_of(places, sectors[i])));
        if (!live || !live->loaded) {
            itg_sector_load(world, sectors[i]);
            want(places, sectors[i])->watched = true;
        }
    }
}

void itg_load_around(itg_places *places, itg_vec3 point) {
    const itg_atlas *atlas = itg_world_atlas(places->world);
    for (const itg_sector *near = NULL;
         atlas && (near = itg_atlas_next_in(atlas, itg_aabb_around(point, atlas->reach), near));)
        itg_sector_load(places->world, near);
}

/* ---- Each tick ---- */

/* Returns whether one that the point could touch is still missing. */
static bool want_around(itg_places *places, const itg_atlas *atlas, itg_vec3 point) {
    bool late = false;
    for (const itg_sector *near = NULL; (near = itg_atlas_next_in(atlas, itg_aabb_around(point, atlas->reach), near));)
        late |= !want(places, near)->loaded && itg_aabb_overlap(near->bounds, itg_aabb_around(point, ARMS_LENGTH));
    return late;
}

static void want_beyond_doors(itg_places *places, const itg_atlas *atlas, itg_vec3 point) {
    const itg_world *world = places->world;
    itg_components all = itg_all(world, &itg_door_type);
    for (int i = 0; i < all.count; i++) {
        const itg_door *door = (const itg_door *)all.items + i;
        itg_vec3 position = itg_world_position(world, all.nodes[i]);
        if (!itg_active(world, all.nodes[i]) || itg_length(itg_sub(position, point)) > atlas->reach / 2)
            continue;

        const itg_sector *beyond = itg_atlas_find(atlas, door->sector);
        if (beyond)
            want(places, beyond);
        if (itg_follow(world, door->to).slot)
            want_around(places, atlas, itg_arrival_point(world, itg_follow(world, door->to)));
    }
}

static void want_the_lasting(itg_places *places, const itg_atlas *atlas) {
    for (int i = 0; i < places->sectors.count; i++) {
        const itg_live_sector *live = &places->sectors.items[i];
        const itg_sector *sector = itg_atlas_find(atlas, live->name);
        if (sector && (live->held || live->watched || sector->kind == ITG_BOUNDLESS_SECTOR))
            want(places, sector);
    }
}

/* One sector lands or goes in a tick, so that no frame bears two. */
static void carry_on(itg_places *places, bool may_unload) {
    int64_t now = itg_world_tick(places->world);
    bool busy = false;
    for (int i = 0; i < places->sectors.count; i++) {
        itg_live_sector *live = &places->sectors.items[i];
        int64_t left = live->lands - now;
        if (!live->loaded && left <= 0) {
            land(places, live);
            busy = true;
        } else if (!live->loaded && left < ITG_TICKS_TO_LAND) {
            source_of(places)->prepare(source_of(places), live->file, 1 - (float)(left - 1) / (ITG_TICKS_TO_LAND - 1));
        }
    }

    for (int i = 0; may_unload && !busy && i < places->sectors.count; i++) {
        busy = now - places->sectors.items[i].wanted >= ITG_TICKS_TO_LINGER;
        if (busy)
            unload(places, i);
    }
}

static void step(itg_world *world, void *state, float dt) {
    itg_places *places = state;
    const itg_atlas *atlas = itg_world_atlas(world);
    (void)dt;
    itg_lull_rooms(places);
    if (!atlas || !atlas->streams)
        return;

    itg_party party = itg_gather_party(places);
    for (int i = 0; i < party.count; i++) {
        itg_vec3 position = itg_world_position(world, party.nodes[i]);
        if (want_around(places, atlas, position))
            itg_load_around(places, position);
        want_beyond_doors(places, atlas, position);
    }
    want_the_lasting(places, atlas);
    carry_on(places, party.count > 0);
}

/* ---- Levels ---- */

static void load_the_boundless(itg_places *places, const itg_atlas *atlas) {
    itg_each (sector, &atlas->sectors)
        if (sector->kind == ITG_BOUNDLESS_SECTOR)
            itg_sector_load(places->world, sector);
}

/* Sectors are loaded in turn until one has a player. With no player at all, that is every one. */
static void load_the_start(itg_places *places, const itg_atlas *atlas) {
    itg_world *world = places->world;
    itg_party party = itg_gather_party(places);
    for (int i = -1; party.count == 0 && !itg_world_failed(world) && i < atlas->sectors.count; i++) {
        const itg_sector *sector = i < 0 ? atlas->start : &atlas->sectors.items[i];
        if (sector && sector->kind == ITG_BOUNDED_SECTOR) {
            itg_sector_load(world, sector);
            party = itg_gather_party(places);
        }
    }
    for (int i = 0; i < party.count; i++)
        itg_load_around(places, itg_world_position(world, party.nodes[i]));

    const itg_sector *first = party.count > 0 ? itg_atlas_at(atlas, itg_world_position(world, party.nodes[0])) : NULL;
    itg_world_set_home(world, first ? itg_sector_file(places, first) : 0);
}

void itg_places_enter_level(itg_world *world, itg_blob name, itg_blob atlas) {
    itg_places *places = itg_places_of(world);
    itg_world_enter_level(world, name);
    itg_world_set_home(world, 0);
    places->sectors.count = places->residents.count = places->kept.count = places->seen.count = 0;
    *places->globals.items = (itg_places_globals){atlas, .began = itg_world_tick(world)};
    if (places->expected)
        itg_recall_expected(places);

    load_the_boundless(places, itg_world_atlas(world));
    if (itg_world_atlas(world)->streams)
        load_the_start(places, itg_world_atlas(world));
    source_of(places)->trim(source_of(places));
}

void itg_places_set_atlas(itg_world *world, itg_blob atlas) {
    itg_places *places = itg_places_of(world);
    places->globals.items->atlas = atlas;
    for (int i = places->sectors.count - 1; i >= 0; i--)
        if (i < places->sectors.count && !itg_atlas_find(itg_world_atlas(world), places->sectors.items[i].name))
            unload(places, i);
    load_the_boundless(places, itg_world_atlas(world));
}

/* ---- The systems ---- */

static void *create(itg_world *world) {
    itg_places *places = itg_new(itg_places);
    places->world = world;
    itg_set_count(&places->globals, 1);
    itg_world_track(world, "places", &places->globals);
    itg_world_track(world, "live sectors", &places->sectors);
    itg_world_track(world, "residents", &places->residents);
    itg_world_track(world, "kept nodes", &places->kept);
    itg_world_track(world, "seen places", &places->seen);
    return places;
}

static void destroy(void *state) {
    itg_places *places = state;
    itg_array_free(&places->globals);
    itg_array_free(&places->sectors);
    itg_array_free(&places->residents);
    itg_array_free(&places->kept);
    itg_array_free(&places->seen);
    itg_array_free(&places->resident_by_slot);
    itg_forget_slot_entries(places);
    itg_free(places);
}

static bool restore(itg_world *world, void *state, itg_bytes saved, itg_error *error) {
    (void)world, (void)saved, (void)error;
    itg_index_residents(state);
    return true;
}

const itg_system itg_streaming_system = {
    .name = "streaming",
    .create = create,
    .destroy = destroy,
    .step = step,
    .restore = restore,
};
