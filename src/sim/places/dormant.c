/* What leaves the World with a sector, what stays behind, and what `persistent` keeps until the sector returns. */
#include "core/assets/store.h"
#include "sim/content/camera.h"
#include "sim/document/rewrite.h"
#include "sim/places/state.h"

static void forget(itg_places *places, itg_id id) {
    for (int i = places->kept.count - 1; i >= 0; i--)
        if (places->kept.items[i].origin.id == id)
            itg_remove(&places->kept, i);
}

static void note_death(itg_world *world, itg_node node) {
    itg_places *places = itg_places_of(world);
    const itg_persistent *persistent = itg_get(world, node, &itg_persistent_type);
    if (!places->unloading && persistent->death && itg_node_id(world, node))
        itg_push(&places->kept, (itg_kept_node){itg_node_origin(world, node)});
}

static const itg_field fields[] = {
    ITG_FIELD(itg_persistent, state, ITG_BOOL,
              .doc = "It comes back where and as it was, with its behaviour's self and the nodes below it."),
    ITG_FIELD(itg_persistent, death, ITG_BOOL, .doc = "Once destroyed, it does not come back."),
};

const itg_component_type itg_persistent_type = {
    .name = "persistent",
    .doc = "What play does to the node outlasts the unloading of its sector: an opened door, a taken item.",
    .size = sizeof(itg_persistent),
    .defaults = &(const itg_persistent){true, true},
    ITG_FIELDS(fields),
    .removed = note_death,
};

/* ---- Keeping ---- */

itg_blob itg_stored_json(const itg_world *world, json_t *json) {
    itg_blob blob = itg_store_put_json(itg_world_store(world), json);
    json_decref(json);
    return blob;
}

/* A new reference. The store's own cache would hold the JSON for as long as history holds the text. */
static json_t *description_of(const itg_world *world, const itg_kept_node *kept) {
    itg_bytes text = itg_store_get(itg_world_store(world), kept->description);
    return itg_json_parse("", text.data, text.size, NULL);
}

static void keep_tree(itg_places *places, itg_node node, itg_blob home, int depth) {
    itg_world *world = places->world;
    const itg_behaviour_keeper *keeper = itg_service(world, "behaviours");
    itg_rouse_for_keeping(places, node);
    itg_kept_node kept = {
        .origin = itg_node_origin(world, node),
        .home = home,
        .description = itg_stored_json(world, itg_describe(world, node)),
        .behaviour = keeper ? keeper->keep(world, node) : 0,
        .parent = depth == 0 ? itg_node_id(world, itg_parent(world, node)) : 0,
        .depth = depth,
    };
    itg_push(&places->kept, kept);

    /* What an authored node spawned below itself, it will spawn again as it starts. */
    itg_each_child (child, world, node)
        if (itg_node_id(world, child) || !kept.origin.id)
            keep_tree(places, child, home, depth + 1);
}

static void find_persistent(const itg_world *world, itg_node node, itg_nodes *found) {
    const itg_persistent *persistent = itg_get(world, node, &itg_persistent_type);
    if (persistent && persistent->state) {
        itg_push(found, node);
        return;
    }
    itg_each_child (child, world, node)
        find_persistent(world, child, found);
}

/* A parent that will not return with the sector cannot be hung from again. */
static void keep(itg_places *places, itg_node node, itg_blob home) {
    itg_origin parent = itg_node_origin(places->world, itg_parent(places->world, node));
    if (!parent.id || parent.file != home)
        itg_set_parent(places->world, node, ITG_NO_NODE, NULL);
    keep_tree(places, node, home, 0);
}

/* ---- Going ---- */

typedef struct {
    const itg_places *places;
    itg_blob file;
    itg_node cameras[ITG_MAX_VIEWS];
    itg_nodes going, staying; /* the tops of each, where it differs from the node above */
} parting;

static bool is_permanent(const parting *p, itg_node node) {
    const itg_world *world = p->places->world;
    const itg_entity *entity = itg_get(world, node, &itg_entity_type);
    for (int i = 0; i < ITG_MAX_VIEWS && p->cameras[i].slot; i++)
        if (itg_same_node(node, p->cameras[i]))
            return true;
    return (entity && entity->global) || itg_is_screen_node(world, node) || itg_is_player(world, node);
}

/* Below an entity, all is `carried`: it shares that entity's fate wherever it lies. */
static void sort_out(parting *p, itg_node node, bool parent_goes, bool carried) {
    const itg_world *world = p->places->world;
    const itg_resident *resident = carried ? NULL : itg_resident_of(p->places, node);
    bool goes = parent_goes;
    if (resident && resident->home)
        goes = resident->home == p->file;
    else if (!itg_parent(world, node).slot)
        goes = itg_node_origin(world, node).file == p->file;

    bool permanent = goes && is_permanent(p, node);
    goes &= !permanent;
    if (goes != parent_goes)
        itg_push(goes ? &p->going : &p->staying, node);
    itg_each_child (child, world, node)
        sort_out(p, child, goes, carried || resident || permanent);
}

/* Taking away a node's `persistent` looks like its death, until it is seen to be still there. */
static void forget_the_living(itg_places *places) {
    int count = 0;
    itg_each (kept, &places->kept)
        if (!itg_node_with_id(places->world, kept->origin.id).slot)
            places->kept.items[count++] = *kept;
    places->kept.count = count;
}

void itg_put_to_sleep(itg_places *places, itg_blob file) {
    itg_world *world = places->world;
    parting p = {places, file};
    itg_showing_cameras(world, p.cameras);
    itg_each_child (top, world, ITG_NO_NODE)
        sort_out(&p, top, false, false);
    itg_each (node, &p.staying)
        itg_set_parent(world, *node, ITG_NO_NODE, NULL);

    itg_nodes persistent = {0};
    forget_the_living(places);
    itg_each (node, &p.going)
        find_persistent(world, *node, &persistent);
    itg_each (node, &persistent)
        keep(places, *node, file);

    places->unloading = true;
    itg_each (node, &persistent)
        itg_destroy(world, *node);
    itg_each (node, &p.going)
        itg_destroy(world, *node);
    places->unloading = false;
    itg_array_free(&persistent);
    itg_array_free(&p.going);
    itg_array_free(&p.staying);
}

/* ---- Returning ---- */

void itg_list_kept(const itg_places *places, itg_blob file, itg_map *ids) {
    itg_each (kept, &places->kept)
        if (kept->origin.id && kept->origin.file == file)
            itg_map_put(ids, kept->origin.id);
}

typedef struct {
    itg_node node;
    itg_blob behaviour;
} woken_node;

/* `line` is the last node woken at each depth. */
static itg_node wake(itg_world *world, const itg_kept_node *kept, itg_nodes *line) {
    int depth = itg_mini((int)kept->depth, line->count);
    itg_node parent = depth > 0 ? line->items[depth - 1] : itg_node_with_id(world, kept->parent);
    itg_origin origin = kept->origin;
    origin.file = origin.id ? origin.file : kept->home;

    json_t *description = description_of(world, kept);
    itg_node node = itg_spawn_authored(world, parent, description, origin);
    json_decref(description);
    line->count = depth;
    itg_push(line, node);
    return node;
}

void itg_wake_kept(itg_places *places, itg_blob file) {
    itg_world *world = places->world;
    ITG_ARRAY(woken_node) woken = {0};
    itg_nodes line = {0};
    int count = 0;
    itg_each (kept, &places->kept) {
        if (kept->home != file)
            places->kept.items[count++] = *kept;
        else if (!itg_node_with_id(world, kept->origin.id).slot)
            itg_push(&woken, (woken_node){wake(world, kept, &line), kept->behaviour});
    }
    places->kept.count = count;

    /* Only now, so that their links to each other lead somewhere. */
    const itg_behaviour_keeper *keeper = itg_service(world, "behaviours");
    itg_each (each, &woken)
        if (each->behaviour)
            keeper->resume(world, each->node, each->behaviour);
    itg_array_free(&woken);
    itg_array_free(&line);
}

void itg_places_edit_kept(itg_world *world, itg_id id, const json_t *before, const json_t *after) {
    itg_places *places = itg_places_of(world);
    if (!before || !after) {
        forget(places, id);
        return;
    }

    itg_each (kept, &places->kept) {
        if (kept->origin.id != id || !kept->description)
            continue;
        json_t *edit = itg_overrides_between(before, after), *description = description_of(world, kept);
        kept->description = itg_stored_json(world, itg_overridden(description, edit));
        json_decref(description);
        json_decref(edit);
    }
}
