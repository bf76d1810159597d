/* What a game writes down as it goes, so that the same can happen again: input, facts, and what is done between ticks.
 */
#include "integral/physics.h"
#include "sim/content/camera.h"
#include "sim/game/packing.h"
#include "sim/game/state.h"

void itg_mark_record(itg_store_root *root, itg_store *store) {
    const itg_game *game = (const itg_game *)root;
    itg_store_mark(store, &game->first_level, sizeof game->first_level);
    itg_store_mark(store, game->facts.items, (size_t)game->facts.count * sizeof *game->facts.items);
}

void itg_free_record(itg_game *game) {
    itg_array_free(&game->inputs.changes);
    itg_array_free(&game->facts);
    itg_array_free(&game->scratch);
    itg_array_free(&game->notes);
    itg_array_free(&game->note_bytes);
    itg_array_free(&game->pulses);
    itg_census_free(&game->census);
}

#define BYTES_OF(array) ((size_t)(array).capacity * sizeof *(array).items)

size_t itg_record_bytes(const itg_game *game) {
    return BYTES_OF(game->inputs.changes) + BYTES_OF(game->facts) + BYTES_OF(game->notes) + BYTES_OF(game->note_bytes) +
           BYTES_OF(game->pulses);
}

/* ---- Notes ---- */

/* Its bytes are those from `at` on. */
static void close_note(itg_game *game, itg_replay_kind kind, uint64_t number, int at) {
    itg_note note = {itg_game_now(game), game->stage.source.position, kind, number, at, game->note_bytes.count - at};
    itg_push(&game->notes, note);
    itg_append(&game->note_bytes, "", 1);
}

void itg_add_note(itg_game *game, itg_replay_kind kind, uint64_t number, const void *bytes, size_t size) {
    int at = game->note_bytes.count;
    itg_append(&game->note_bytes, bytes, size);
    close_note(game, kind, number, at);
}

void itg_fork_record(itg_game *game) {
    int64_t tick = itg_game_now(game);
    if (game->pulses.count > tick)
        game->pulses.count = (int)tick;

    for (; game->notes.count > 0 && itg_last(&game->notes).tick > tick; game->notes.count--) {
        game->note_bytes.count = itg_last(&game->notes).at;
        game->noted_actions = 0;
        if (itg_last(&game->notes).kind == ITG_REPLAY_CENSUS && !itg_census_is_fresh(&game->census))
            itg_map_clear(&game->census.seen);
    }
}

void itg_note_actions(itg_game *game) {
    itg_blob actions = itg_world_settings(game->world)->actions;
    if (actions == game->noted_actions)
        return;

    itg_bytes text = itg_store_get(itg_world_store(game->world), actions);
    itg_add_note(game, ITG_REPLAY_ACTION, 0, text.data, text.size);
    game->noted_actions = actions;
}

/* Most differences of content show in the first tick, so that always has a census. */
void itg_witness_tick(itg_game *game) {
    int64_t tick = itg_game_now(game);
    if (game->census_interval == 0 || game->restored || game->note_bytes.count > ITG_REPLAY_MAX_BYTES)
        return;

    itg_push(&game->pulses, (uint16_t)itg_world_pulse(game->world));
    if (tick > 1 && tick % game->census_interval != 0)
        return;

    bool whole = itg_census_is_fresh(&game->census);
    int at = game->note_bytes.count;
    itg_census_take(&game->census, game->world, &game->note_bytes);
    close_note(game, ITG_REPLAY_CENSUS, whole, at);
}

/* ---- Input and facts ---- */

/* The index of the first fact of that tick or a later one. */
static int first_fact(const itg_game *game, int64_t tick) {
    int low = 0;
    for (int high = game->facts.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (game->facts.items[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void itg_record_input(itg_game *game, const itg_input *input) {
    itg_inputs_record(&game->inputs, itg_game_now(game), input);
    game->facts.count = first_fact(game, itg_game_now(game));
}

const itg_input *itg_game_input(itg_game *game, int64_t tick) {
    return itg_inputs_at(&game->inputs, tick);
}

int64_t itg_game_input_end(const itg_game *game) {
    return game->inputs.end;
}

itg_fact_source itg_game_set_facts(itg_game *game, itg_fact_source source) {
    itg_fact_source before = game->fact_source;
    game->fact_source = source;
    return before;
}

static itg_blob ask(itg_game *game, const char *name) {
    itg_fact_source source = game->fact_source;
    game->scratch.count = 0;
    if (game->repeating || !source.answer || !source.answer(source.context, name, &game->scratch))
        return ITG_MISSING;
    return itg_store_put(itg_world_store(game->world), game->scratch.items, (size_t)game->scratch.count);
}

static const itg_known_fact *find_fact(const itg_game *game, int64_t tick, const char *name) {
    for (int i = first_fact(game, tick); i < game->facts.count && game->facts.items[i].tick == tick; i++)
        if (game->facts.items[i].name == itg_name(name))
            return &game->facts.items[i];
    return NULL;
}

itg_blob itg_fact_on_record(const itg_game *game, int64_t tick, const char *name) {
    const itg_known_fact *fact = find_fact(game, tick, name);
    return fact ? fact->answer : ITG_MISSING;
}

static itg_blob recall_or_ask(itg_game *game, const char *name) {
    int64_t tick = itg_game_now(game);
    if (find_fact(game, tick, name))
        return itg_fact_on_record(game, tick, name);

    itg_known_fact fact = {tick, itg_intern(game->world, name)};
    fact.answer = ask(game, name);
    itg_insert(&game->facts, first_fact(game, tick + 1), fact);
    return fact.answer;
}

bool itg_fact(itg_world *world, const char *name, itg_bytes *answer) {
    itg_game *game = itg_service(world, "game");
    itg_blob known = !game ? ITG_MISSING : itg_world_ticking(world) ? recall_or_ask(game, name) : ask(game, name);
    *answer = itg_store_get(itg_world_store(world), known == ITG_MISSING ? 0 : known);
    return known != ITG_MISSING;
}

/* ---- Between ticks ---- */

/* A replay can do these again, but seeking cannot, so a snapshot must follow. */
static void note_if_done(itg_game *game, itg_replay_kind kind, uint64_t number, const void *bytes, size_t size) {
    if (!itg_world_take_touched(game->world))
        return;
    itg_fork_history(game);
    itg_add_note(game, kind, number, bytes, size);
    game->touched = true;
}

bool itg_game_load_level(itg_game *game, const char *name, itg_error *error) {
    itg_catch_up(game);
    bool loaded = itg_stage_load_level(&game->stage, name, error);
    note_if_done(game, ITG_REPLAY_LOAD_LEVEL, 0, name, strlen(name));
    return loaded;
}

void itg_game_respawn(itg_game *game, itg_id id) {
    itg_catch_up(game);
    itg_stage_respawn(&game->stage, id);
    note_if_done(game, ITG_REPLAY_RESPAWN, id, "", 0);
}

void itg_game_bring(itg_game *game, itg_node node, itg_vec3 place) {
    itg_world *world = game->world;
    itg_catch_up(game);
    itg_set_world_position(world, node, place);
    itg_skip_interpolation(world, node);

    itg_mover *mover = itg_get(world, node, &itg_mover_type);
    if (mover)
        mover->velocity = itg_v3(0, 0, 0);
    itg_camera *camera = itg_get(world, itg_active_camera(world), &itg_camera_type);
    if (camera)
        camera->following = false;
    itg_world_touch(world);

    game->scratch.count = 0;
    itg_pack(&game->scratch, itg_replay_number(place.x, place.y), 8);
    itg_pack(&game->scratch, itg_replay_number(place.z, 0), 4);
    note_if_done(game, ITG_REPLAY_BRING, node.slot, game->scratch.items, (size_t)game->scratch.count);
}

void itg_game_watch_sectors(itg_game *game, const itg_sector *const *sectors, int count) {
    itg_buffer *names = &game->scratch;
    names->count = 0;
    for (int i = 0; i < count; i++) {
        const char *name = itg_sector_name(itg_world_atlas(game->world), sectors[i]);
        itg_append(names, name, strlen(name) + 1);
    }

    itg_notice_outside_writes(game);
    itg_sectors_watch(game->world, sectors, count);
    note_if_done(game, ITG_REPLAY_WATCH, 0, names->items, (size_t)names->count);
}
