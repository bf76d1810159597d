#include "sim/game/stage.h"

#include "core/scene/settings.h"
#include "sim/document/rewrite.h"

static const char *text_of(const itg_stage *stage, itg_blob blob) {
    return itg_text(stage->world, blob);
}

static void apply_settings(itg_stage *stage, const json_t *file) {
    itg_settings settings;
    if (itg_settings_decode(itg_world_store(stage->world), file, ITG_QUIET, &settings, NULL))
        itg_world_set_settings(stage->world, &settings);
}

typedef struct {
    const itg_map *index_by_id;
    const itg_node *nodes;
} spawned_nodes;

static itg_link link_to_spawned(itg_id id, void *context) {
    const spawned_nodes *spawned = context;
    int index = itg_map_number(spawned->index_by_id, id, -1);
    return index < 0 ? (itg_link){id} : (itg_link){.node = spawned->nodes[index]};
}

/* Every node exists before any has components, so that links among them can point either way. */
static itg_node spawn_expanded(itg_world *world, itg_node parent, const itg_sheet *instance) {
    itg_ids ids = {0};
    itg_map index_by_id = {0};
    itg_sheet_descendants(instance, 0, &ids);
    itg_node *nodes = itg_new_array(itg_node, ids.count);
    for (int i = 0; i < ids.count; i++) {
        int above = itg_map_number(&index_by_id, itg_sheet_node(instance, ids.items[i])->parent, -1);
        nodes[i] = itg_spawn(world, above < 0 ? parent : nodes[above], "");
        itg_map_put(&index_by_id, ids.items[i])->number = i;
    }
    for (int i = 0; i < ids.count; i++) {
        json_t *description = itg_relinked(itg_sheet_node(instance, ids.items[i])->data, link_to_spawned,
                                           &(spawned_nodes){&index_by_id, nodes});
        itg_apply_difference(world, nodes[i], NULL, description);
        json_decref(description);
    }

    itg_node top = nodes[0];
    itg_free(nodes);
    itg_map_free(&index_by_id);
    itg_array_free(&ids);
    return top;
}

static itg_node spawn_prefab(itg_prefab_source *prefabs, itg_node parent, const json_t *description, itg_error *error) {
    itg_stage *stage = (itg_stage *)prefabs;
    itg_sheet *instance = itg_expand_alone(&stage->source, itg_name("an instance spawned in play"), description, error);
    if (!instance)
        return ITG_NO_NODE;
    itg_node top = spawn_expanded(stage->world, parent, instance);
    itg_sheet_free(instance);
    return top;
}

bool itg_stage_open(itg_stage *stage, const itg_document *document, itg_world *world, itg_error *error) {
    const itg_patches *journal = itg_document_journal(document);
    *stage = (itg_stage){{spawn_prefab},
                         world,
                         {itg_document_registry(document), itg_document_library(document), journal, journal->count}};
    itg_provide(world, "prefabs", &stage->prefabs);
    itg_file_version asset;
    itg_each (patch, journal)
        if (itg_patch_version(itg_world_store(world), *patch, &asset))
            itg_world_set_file(world, asset);

    const itg_sheet *settings = itg_source_open(&stage->source, ITG_SETTINGS_FILE, true, error);
    if (settings)
        apply_settings(stage, settings->head);
    return settings != NULL;
}

void itg_stage_close(itg_stage *stage) {
    itg_source_close(&stage->source);
    itg_array_free(&stage->sectors);
}

/* Makes `sectors` those of a level, all open. */
static bool open_level(itg_stage *stage, const char *name, itg_error *error) {
    stage->level = 0;
    stage->sectors.count = 0;
    itg_blob index = itg_world_file(stage->world, itg_level_path(name).text, NULL);
    bool ok = itg_level_sectors(stage->source.library, name, index, &stage->sectors, error);
    itg_each (sector, &stage->sectors)
        ok = ok && itg_source_open(&stage->source, text_of(stage, *sector), true, error);
    stage->level = ok ? itg_name(name) : 0;
    return ok;
}

/* A restore may have put the World in another level, and moving the source may have closed its sheets. */
static void follow_world(itg_stage *stage) {
    const char *name = itg_world_level(stage->world);
    if (!stage->level || stage->level != itg_name(name) || !itg_source_find(&stage->source, stage->sectors.items[0]))
        open_level(stage, name, NULL);
}

static void spawn_authored(itg_world *world, const itg_authored *node) {
    itg_node parent = itg_node_with_id(world, node->parent);
    if ((parent.slot || !node->parent) && !itg_node_with_id(world, node->id).slot)
        itg_spawn_authored(world, parent, node->data, (itg_origin){node->id, node->file, node->order});
}

static void spawn_below(itg_world *world, const itg_sheet *sheet, itg_id parent) {
    itg_ids ids = {0};
    itg_sheet_descendants(sheet, parent, &ids);
    itg_each (id, &ids)
        spawn_authored(world, itg_sheet_node(sheet, *id));
    itg_array_free(&ids);
}

bool itg_stage_load_level(itg_stage *stage, const char *name, itg_error *error) {
    if (!open_level(stage, name, error))
        return false;

    itg_world_enter_level(stage->world, itg_intern(stage->world, name));
    itg_each (sector, &stage->sectors)
        spawn_below(stage->world, itg_source_find(&stage->source, *sector), 0);
    itg_post(stage->world, "level_loaded", name, 0);
    return itg_world_take_failure(stage->world, error);
}

static bool is_in_level(const itg_stage *stage, itg_blob file) {
    itg_each (sector, &stage->sectors)
        if (*sector == file)
            return true;
    return false;
}

static void apply_change(itg_stage *stage, const itg_patch *change) {
    itg_world *world = stage->world;
    itg_node node = itg_node_with_id(world, change->id);
    const itg_authored *authored = itg_sheet_node(itg_source_find(&stage->source, change->file), change->id);
    if (!change->after || !authored) {
        itg_destroy(world, node);
    } else if (!change->before) {
        spawn_authored(world, authored);
    } else if (node.slot) {
        itg_apply_difference(world, node, change->before, change->after);
        itg_node parent = itg_node_with_id(world, authored->parent);
        bool moved =
            itg_parent_in(change->before) != authored->parent || itg_node_origin(world, node).order != authored->order;
        if (moved && (parent.slot || !authored->parent))
            itg_place_authored(world, node, parent, authored->order);
    }
}

static void read_patch(itg_stage *stage) {
    itg_patch patch = stage->source.journal->items[stage->source.position];
    itg_patches changes = {0};
    follow_world(stage);
    itg_source_advance(&stage->source, &changes);

    itg_file_version asset;
    if (itg_patch_version(itg_world_store(stage->world), patch, &asset))
        itg_world_set_file(stage->world, asset);
    else if (patch.file == itg_name(ITG_SETTINGS_FILE))
        apply_settings(stage, patch.after);
    itg_each (change, &changes)
        if (is_in_level(stage, change->file))
            apply_change(stage, change);
    itg_patches_free(&changes);
}

void itg_stage_read_to(itg_stage *stage, int position) {
    while (stage->source.position < position)
        read_patch(stage);
}

void itg_stage_respawn(itg_stage *stage, itg_id id) {
    follow_world(stage);
    itg_each (sector, &stage->sectors) {
        const itg_sheet *sheet = itg_source_find(&stage->source, *sector);
        const itg_authored *node = sheet ? itg_sheet_node(sheet, id) : NULL;
        if (!node)
            continue;

        /* It needs somewhere to hang. */
        while (node->parent && !itg_node_with_id(stage->world, node->parent).slot)
            node = itg_sheet_node(sheet, node->parent);
        itg_ids ids = {0};
        itg_push(&ids, node->id);
        itg_sheet_descendants(sheet, node->id, &ids);
        itg_each (each, &ids)
            itg_destroy(stage->world, itg_node_with_id(stage->world, *each));
        itg_each (each, &ids)
            spawn_authored(stage->world, itg_sheet_node(sheet, *each));
        itg_array_free(&ids);
    }
}
