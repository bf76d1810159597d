/* Writing the slot. recalling.c reads it. */
#include "sim/places/saving.h"

#include "core/base/hash.h"
#include "integral/progress.h"
#include "sim/document/files.h"
#include "sim/document/rewrite.h"
#include "sim/places/room.h"
#include "sim/places/state.h"

enum { SPARE_ENTRIES = 256 };

typedef struct {
    itg_places *places;
    itg_world *world;
    itg_kept_nodes kept; /* the dormant, and then the living */
} writer;

static json_t *id_json(itg_id id) {
    return json_string(itg_id_print(id).text);
}

static json_t *vector_json(itg_vec3 v) {
    return itg_json_floats((float[]){itg_clamp(v.x, -FLT_MAX, FLT_MAX), itg_clamp(v.y, -FLT_MAX, FLT_MAX),
                                     itg_clamp(v.z, -FLT_MAX, FLT_MAX)},
                           3);
}

static json_t *sector_json(const writer *w, itg_blob file) {
    const itg_atlas *atlas = itg_world_atlas(w->world);
    itg_blob name = itg_sector_named_by(itg_world_level(w->world), itg_text(w->world, file));
    return json_string(itg_sector_name(atlas, itg_atlas_find(atlas, name)));
}

/* A node that has no id will be another after loading, so a link to one cannot be kept. */
static json_t *drop_passing_link(const char *key, const json_t *value, void *context) {
    itg_link link;
    (void)key, (void)context;
    return itg_link_decode(value, &link) && !link.id ? json_null() : NULL;
}

json_t *itg_without_passing_links(const json_t *json) {
    return itg_rewrite(json, drop_passing_link, NULL);
}

static json_t *parsed(const writer *w, itg_blob blob) {
    itg_bytes text = itg_store_get(itg_world_store(w->world), blob);
    json_t *json = itg_json_parse("", text.data, text.size, NULL);
    if (json)
        itg_become(&json, itg_without_passing_links(json));
    return json;
}

/* ---- The living, listed as if they were going dormant ---- */

static itg_blob home_of(const writer *w, itg_node node) {
    for (;; node = itg_parent(w->world, node)) {
        const itg_resident *resident = itg_resident_of(w->places, node);
        if (resident && resident->home && !itg_is_player(w->world, node))
            return resident->home;
        if (!itg_parent(w->world, node).slot)
            return itg_node_origin(w->world, node).file;
    }
}

static itg_blob describe(const writer *w, itg_node node, bool loose) {
    json_t *description = itg_describe(w->world, node);
    if (itg_is_lulled(w->places, node))
        json_object_del(description, "enabled");
    if (loose && !itg_is_screen_node(w->world, node)) {
        itg_affine matrix = itg_world_matrix(w->world, node);
        itg_transform pose = itg_affine_decompose(&matrix);
        json_object_del(description, "angle");
        json_object_set_new(description, "position", vector_json(pose.position));
        json_object_set_new(description, "rotation", itg_json_floats(&pose.rotation.x, 4));
        json_object_set_new(description, "scale", vector_json(pose.scale));
    }
    return itg_stored_json(w->world, description);
}

static void list_tree(writer *w, itg_node node, itg_blob home, int depth) {
    const itg_behaviour_keeper *keeper = itg_service(w->world, "behaviours");
    itg_node parent = itg_parent(w->world, node);
    itg_origin above = itg_node_origin(w->world, parent), origin = itg_node_origin(w->world, node);
    bool loose = depth == 0 && parent.slot && (!above.id || above.file != home);
    itg_push(&w->kept,
             (itg_kept_node){origin, home, describe(w, node, loose), keeper ? keeper->keep(w->world, node) : 0,
                             depth == 0 && !loose ? above.id : 0, depth});

    itg_each_child (child, w->world, node)
        if (itg_node_id(w->world, child) || !origin.id)
            list_tree(w, child, home, depth + 1);
}

/* Whatever spawned a player will do so again. */
static void list_the_living(writer *w, itg_node node) {
    const itg_persistent *persistent = itg_get(w->world, node, &itg_persistent_type);
    if (!persistent || !persistent->state) {
        itg_each_child (child, w->world, node)
            list_the_living(w, child);
    } else if (itg_node_id(w->world, node) || !itg_is_player(w->world, node)) {
        list_tree(w, node, home_of(w, node), 0);
    }
}

/* ---- Nodes ---- */

json_t *itg_authored_description(const itg_world *world, const itg_authored *authored) {
    static const char *const documents_own[] = {"parent", "order", "prefab", "overrides"};
    json_t *tidy = itg_description_tidy(itg_world_registry(world), itg_world_store(world), authored->data);
    itg_become(&tidy, json_copy(tidy));
    for (int i = 0; i < ITG_COUNT(documents_own); i++)
        json_object_del(tidy, documents_own[i]);
    return tidy;
}

/* Those of its authored children that are no longer below it. */
static json_t *lost_children(const itg_sheet *sheet, const itg_kept_node *kept, const itg_kept_node *end) {
    int count;
    const itg_id *children = itg_sheet_children(sheet, kept->origin.id, &count);
    json_t *lost = json_array();
    for (int i = 0; i < count; i++) {
        const itg_kept_node *below = kept + 1;
        while (below < end && below->origin.id != children[i])
            below++;
        if (below == end)
            json_array_append_new(lost, id_json(children[i]));
    }
    return lost;
}

static void set_unless_empty(json_t *object, const char *key, json_t *value) {
    if (json_array_size(value) + json_object_size(value) > 0)
        json_object_set(object, key, value);
    json_decref(value);
}

static const itg_kept_node *end_of_tree(const writer *w, const itg_kept_node *kept) {
    const itg_kept_node *end = kept + 1;
    while (end < w->kept.items + w->kept.count && end->depth > kept->depth)
        end++;
    return end;
}

static json_t *node_entry(const writer *w, const itg_kept_node *kept) {
    const itg_kept_node *end = end_of_tree(w, kept);
    const itg_sheet *sheet = kept->origin.id ? itg_open_sheet(w->places, kept->origin.file) : NULL;
    const itg_authored *authored = sheet ? itg_sheet_node(sheet, kept->origin.id) : NULL;
    json_t *entry = json_object(), *fields = parsed(w, kept->description), *children = json_array();
    if (authored) {
        json_t *base = itg_authored_description(w->world, authored);
        itg_become(&fields, itg_overrides_between(base, fields));
        json_decref(base);
        json_object_set_new(entry, "id", id_json(authored->id));
        json_object_set_new(entry, "sector", sector_json(w, kept->origin.file));
        set_unless_empty(entry, "lost", lost_children(sheet, kept, end));
    }
    if (kept->depth == 0 && (!authored || kept->home != kept->origin.file))
        json_object_set_new(entry, "home", sector_json(w, kept->home));
    if (kept->depth == 0 && kept->parent != (authored ? authored->parent : 0))
        json_object_set_new(entry, "parent", id_json(kept->parent));

    set_unless_empty(entry, "fields", fields);
    set_unless_empty(entry, "self", parsed(w, kept->behaviour));
    for (const itg_kept_node *child = kept + 1; child < end; child = end_of_tree(w, child))
        json_array_append_new(children, node_entry(w, child));
    set_unless_empty(entry, "children", children);
    return entry;
}

void itg_forget_slot_entries(itg_places *places) {
    for (int i = 0; i < places->slot_entries.capacity; i++)
        if (places->slot_entries.entries[i].key)
            json_decref(places->slot_entries.entries[i].pointer);
    itg_map_free(&places->slot_entries);
}

/* Making an entry reads its sector's file. Without the cache, each save would read all that the player has been in. */
static json_t *cached_entry(const writer *w, const itg_kept_node *kept) {
    uint64_t version = itg_hash_pair(w->places->globals.items->atlas, (uint64_t)itg_sheets_version(w->places));
    uint64_t key = itg_hash(kept, (size_t)(end_of_tree(w, kept) - kept) * sizeof *kept, version) | 1;
    itg_map_entry *cached = itg_map_put(&w->places->slot_entries, key);
    if (!cached->pointer)
        cached->pointer = node_entry(w, kept);
    return json_incref(cached->pointer);
}

static void save_nodes(writer *w, json_t *slot) {
    itg_each (kept, &w->places->kept)
        if (!itg_node_with_id(w->world, kept->origin.id).slot)
            itg_push(&w->kept, *kept);
    list_the_living(w, ITG_NO_NODE);

    if (w->places->slot_entries.count > 2 * w->kept.count + SPARE_ENTRIES)
        itg_forget_slot_entries(w->places);
    json_t *gone = json_array(), *nodes = json_array();
    itg_each (kept, &w->kept) {
        if (!kept->description)
            json_array_append_new(gone, json_pack("{s:o, s:o}", "id", id_json(kept->origin.id), "sector",
                                                  sector_json(w, kept->origin.file)));
        else if (kept->depth == 0)
            json_array_append_new(nodes, cached_entry(w, kept));
    }
    json_object_set_new(slot, "gone", gone);
    json_object_set_new(slot, "nodes", nodes);
}

/* ---- The rest ---- */

static json_t *players_json(const itg_world *world) {
    itg_node players[ITG_MAX_PLAYERS];
    json_t *list = json_array();
    for (int i = 0, count = itg_players(world, players); i < count; i++) {
        const itg_player *player = itg_get(world, players[i], &itg_player_type);
        itg_affine matrix = itg_world_matrix(world, players[i]);
        itg_transform pose = itg_affine_decompose(&matrix);
        json_array_append_new(list,
                              json_pack("{s:i, s:o, s:o}", "number", player ? player->number : 1, "position",
                                        vector_json(pose.position), "rotation", itg_json_floats(&pose.rotation.x, 4)));
    }
    return list;
}

static json_t *progress_json(const itg_world *world) {
    int count;
    json_t *held = json_array(), *reached = json_array();
    const itg_holding *holdings = itg_progress_holdings(world, &count);
    for (int i = 0; i < count; i++)
        json_array_append_new(held, json_pack("{s:s, s:b}", "name", itg_text(world, holdings[i].name), "switch",
                                              (int)holdings[i].is_switch));
    const itg_deed *deeds = itg_progress_deeds(world, &count);
    for (int i = 0; i < count; i++)
        json_array_append_new(
            reached, json_pack("{s:s, s:o}", "level", itg_text(world, deeds[i].level), "id", id_json(deeds[i].id)));

    itg_vec3 checkpoint;
    return json_pack("{s:o, s:o, s:o*}", "held", held, "reached", reached, "checkpoint",
                     itg_progress_checkpoint(world, &checkpoint) ? vector_json(checkpoint) : NULL);
}

static json_t *map_json(const writer *w) {
    json_t *list = json_array();
    itg_each (place, &w->places->seen) {
        json_t *entry = json_pack("{s:s}", "sector", itg_text(w->world, place->sector));
        if (place->is_room)
            json_object_update_new(entry,
                                   json_pack("{s:s, s:o, s:o, s:o, s:b}", "room", itg_text(w->world, place->name), "id",
                                             id_json(place->id), "from", vector_json(place->bounds.min), "to",
                                             vector_json(place->bounds.max), "interior", place->interior));
        json_array_append_new(list, entry);
    }
    return list;
}

void itg_places_save(itg_world *world, json_t *slot) {
    writer w = {itg_places_of(world), world};
    json_object_set_new(slot, "players", players_json(world));
    json_object_set_new(slot, "progress", progress_json(world));
    json_object_set_new(slot, "map", map_json(&w));
    save_nodes(&w, slot);

    itg_close_dormant_sheets(w.places);
    itg_array_free(&w.kept);
}
