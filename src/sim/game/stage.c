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

/* ---- Sectors ---- */

static itg_stage *stage_of(itg_sector_source *sectors) {
    return (itg_stage *)((char *)sectors - offsetof(itg_stage, sectors));
}

static itg_sheet *open_sector(itg_stage *stage, itg_blob file, itg_error *error) {
    return itg_source_open(&stage->source, text_of(stage, file), true, error);
}

static void prepare_sector(itg_sector_source *sectors, itg_blob file, float share) {
    itg_source_prepare(&stage_of(sectors)->source, text_of(stage_of(sectors), file), share);
}

static void spawn_authored(itg_world *world, const itg_authored *node) {
    itg_node parent = itg_node_with_id(world, node->parent);
    if ((parent.slot || !node->parent) && !itg_node_with_id(world, node->id).slot)
        itg_spawn_authored(world, parent, node->data, (itg_origin){node->id, node->file, node->order});
}

static void spawn_below(itg_world *world, const itg_sheet *sheet, itg_id parent, const itg_map *absent) {
    int count;
    const itg_id *children = itg_sheet_children(sheet, parent, &count);
    for (int i = 0; i < count; i++) {
        if (itg_node_with_id(world, children[i]).slot || itg_map_find(absent, children[i]))
            continue;
        spawn_authored(world, itg_sheet_node(sheet, children[i]));
        spawn_below(world, sheet, children[i], absent);
    }
}

static bool spawn_sector(itg_sector_source *sectors, itg_blob file, const itg_map *absent, itg_error *error) {
    const itg_sheet *sheet = open_sector(stage_of(sectors), file, error);
    if (sheet)
        spawn_below(stage_of(sectors)->world, sheet, 0, absent);
    return sheet != NULL;
}

static const itg_sheet *show_sector(itg_sector_source *sectors, itg_blob file) {
    return open_sector(stage_of(sectors), file, NULL);
}

static int count_edits(itg_sector_source *sectors) {
    return stage_of(sectors)->source.position;
}

static void trim_sectors(itg_sector_source *sectors) {
    itg_stage *stage = stage_of(sectors);
    for (int i = stage->source.sheets.count - 1; i >= 0; i--) {
        itg_sheet *sheet = stage->source.sheets.items[i];
        if (sheet->is_sector && !itg_live_sector_of(stage->world, sheet->path))
            itg_source_drop(&stage->source, sheet);
    }
}

/* ---- Levels ---- */

bool itg_stage_open(itg_stage *stage, const itg_document *document, itg_world *world, itg_error *error) {
    const itg_patches *journal = itg_document_journal(document);
    *stage = (itg_stage){{spawn_prefab},
                         {prepare_sector, spawn_sector, trim_sectors, show_sector, count_edits},
                         world,
                         {itg_document_registry(document), itg_document_library(document), journal, journal->count}};
    itg_provide(world, "prefabs", &stage->prefabs);
    itg_provide(world, "sectors", &stage->sectors);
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
}

static bool open_first_sectors(itg_stage *stage, const char *level, const itg_atlas *atlas, itg_error *error) {
    itg_each (sector, &atlas->sectors)
        if ((sector->kind == ITG_BOUNDLESS_SECTOR || sector == atlas->start) &&
            !itg_source_open(&stage->source, itg_sector_path(level, itg_sector_name(atlas, sector)).text, true, error))
            return false;
    return true;
}

bool itg_stage_load_level(itg_stage *stage, const char *name, itg_error *error) {
    itg_store *store = itg_world_store(stage->world);
    itg_blob atlas = itg_source_atlas(&stage->source, name, error);
    if (!atlas || !open_first_sectors(stage, name, itg_atlas_from(store, atlas, "", NULL), error))
        return false;

    itg_places_enter_level(stage->world, itg_intern(stage->world, name), atlas);
    itg_post(stage->world, "level_loaded", name, 0);
    return itg_world_take_failure(stage->world, error);
}

/* ---- Patches ---- */

/* The sector of this level whose file it is, or NULL. */
static const itg_sector *sector_of(const itg_stage *stage, itg_blob file) {
    const itg_atlas *atlas = itg_world_atlas(stage->world);
    return atlas ? itg_atlas_find(atlas, itg_sector_named_by(itg_world_level(stage->world), text_of(stage, file)))
                 : NULL;
}

/* Only an open sheet tells what a patch does to its nodes. A restore may have left others open than the World has. */
static void open_live_sectors(itg_stage *stage) {
    const itg_live_sectors *sectors = itg_sectors_of(stage->world);
    itg_each (live, sectors)
        if (live->loaded)
            open_sector(stage, live->file, NULL);
}

static void apply_change(itg_stage *stage, const itg_patch *change) {
    itg_world *world = stage->world;
    const itg_live_sector *live = itg_live_sector_of(world, change->file);
    itg_places_edit_kept(world, change->id, change->before, change->after);
    itg_node node = itg_node_with_id(world, change->id);
    const itg_authored *authored = itg_sheet_node(itg_source_find(&stage->source, change->file), change->id);
    if (!change->after || !authored) {
        itg_destroy(world, node);
    } else if (!change->before) {
        if (live && live->loaded)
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

static void follow_atlas(itg_stage *stage) {
    itg_blob atlas = itg_source_atlas(&stage->source, itg_world_level(stage->world), NULL);
    if (atlas)
        itg_places_set_atlas(stage->world, atlas);
}

static void read_patch(itg_stage *stage) {
    itg_patch patch = stage->source.journal->items[stage->source.position];
    itg_patches changes = {0};
    const itg_sector *sector = patch.version ? NULL : sector_of(stage, patch.file);
    open_live_sectors(stage);
    if (sector)
        open_sector(stage, patch.file, NULL); /* its nodes may have strayed, or persist */
    if (sector && patch.id && !patch.before)
        itg_sector_load(stage->world, sector); /* so that whoever adds a node gets one */
    itg_source_advance(&stage->source, &changes);

    itg_file_version asset;
    if (itg_patch_version(itg_world_store(stage->world), patch, &asset))
        itg_world_set_file(stage->world, asset);
    else if (patch.file == itg_name(ITG_SETTINGS_FILE))
        apply_settings(stage, patch.after);
    if (patch.file == itg_name(itg_level_path(itg_world_level(stage->world)).text))
        follow_atlas(stage);
    itg_each (change, &changes)
        if (change->file == patch.file ? sector != NULL : itg_live_sector_of(stage->world, change->file) != NULL)
            apply_change(stage, change);
    itg_patches_free(&changes);
}

void itg_stage_read_to(itg_stage *stage, int position) {
    while (stage->source.position < position)
        read_patch(stage);
}

void itg_stage_respawn(itg_stage *stage, itg_id id) {
    open_live_sectors(stage);
    for (int i = 0; i < stage->source.sheets.count; i++) {
        const itg_sheet *sheet = stage->source.sheets.items[i];
        const itg_authored *node = itg_live_sector_of(stage->world, sheet->path) ? itg_sheet_node(sheet, id) : NULL;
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
        itg_each (each, &ids) {
            itg_places_edit_kept(stage->world, *each, NULL, NULL);
            spawn_authored(stage->world, itg_sheet_node(sheet, *each));
        }
        itg_array_free(&ids);
    }
}
