/* Snapshots that stand alone, outside history. */
#include "sim/game/state.h"

struct itg_snapshot {
    itg_store_root root;
    itg_store *store;
    itg_moment moment;
    size_t size;
    _Alignas(16) char bytes[];
};

static size_t aligned(size_t size) {
    return (size + 15) & ~(size_t)15;
}

static void mark_snapshot(itg_store_root *root, itg_store *store) {
    const itg_snapshot *snapshot = (const itg_snapshot *)root;
    itg_store_mark(store, snapshot->bytes, snapshot->size);
}

itg_snapshot *itg_game_snapshot(itg_game *game, itg_error *error) {
    if (!itg_capture_moment(game, error))
        return NULL;

    size_t size = 0;
    itg_each (section, &game->moment.sections)
        size += aligned(section->bytes.size);
    itg_snapshot *snapshot = itg_alloc(sizeof *snapshot + size);
    *snapshot = (itg_snapshot){{mark_snapshot}, itg_world_store(game->world), game->moment};
    snapshot->moment.sections = (itg_sections){0};
    itg_each (section, &game->moment.sections) {
        char *copy = snapshot->bytes + snapshot->size;
        if (section->bytes.size > 0)
            memcpy(copy, section->bytes.data, section->bytes.size);
        itg_push(&snapshot->moment.sections, (itg_section){section->name, {copy, section->bytes.size}});
        snapshot->size += aligned(section->bytes.size);
    }
    itg_store_add_root(snapshot->store, &snapshot->root);
    return snapshot;
}

void itg_forget_history(itg_game *game, int64_t tick) {
    itg_history_clear(game->history);
    itg_inputs_drop(&game->inputs, 0);
    game->facts.count = game->notes.count = game->note_bytes.count = 0;
    game->restored = true;
    game->unfinished = false;
    game->last_tick = tick;
}

bool itg_game_restore(itg_game *game, const itg_snapshot *snapshot, itg_error *error) {
    if (snapshot->store != itg_world_store(game->world))
        return itg_fail(error, "the snapshot is of a game with another Document");
    itg_forget_history(game, snapshot->moment.tick);
    return itg_restore_moment(game, &snapshot->moment, error);
}

void itg_snapshot_free(itg_snapshot *snapshot) {
    itg_store_remove_root(snapshot->store, &snapshot->root);
    itg_array_free(&snapshot->moment.sections);
    itg_free(snapshot);
}
