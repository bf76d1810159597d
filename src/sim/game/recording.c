#include "sim/game/recording.h"

#include "core/base/embedded.h"
#include "core/base/text.h"
#include "sim/document/foreign.h"
#include "sim/game/packing.h"
#include "sim/game/state.h"

typedef struct {
    itg_game *game;
    itg_store *store;
    itg_replay *replay;
    itg_buffer scratch;

    /* How far it has come. */
    int64_t tick;
    int position, note, fact;
    json_t *actions;
    itg_input input;
} recorder;

static void add(recorder *r, itg_replay_entry entry) {
    entry.tick = r->tick;
    itg_replay_add(r->replay, entry);
}

/* Empties the scratch buffer into the entry. */
static void add_with_scratch(recorder *r, itg_replay_entry entry) {
    entry.data = (itg_bytes){r->scratch.items, (size_t)r->scratch.count};
    add(r, entry);
    r->scratch.count = 0;
}

static void add_blob(recorder *r, itg_replay_kind kind, itg_blob name, itg_blob blob) {
    itg_bytes bytes = itg_store_get(r->store, blob == ITG_MISSING || blob == ITG_EMPTY_FILE ? 0 : blob);
    if (kind == ITG_REPLAY_FACT || itg_may_be_foreign(bytes))
        add(r, (itg_replay_entry){kind, .name = itg_store_text(r->store, name), .number = blob == ITG_MISSING,
                                  .data = bytes});
}

/* ---- The start ---- */

static int compare_paths(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_file_version *)a)->path, ((const itg_file_version *)b)->path);
}

/* A file that changed may be different on disk by the time that the replay is opened, so it goes along whole. */
static void add_files(recorder *r, int position) {
    itg_library *library = itg_world_library(r->game->world);
    itg_map carried = {0};
    for (int i = 0; i < position; i++) {
        itg_blob path = r->game->stage.source.journal->items[i].file;
        if (!itg_map_find(&carried, path))
            add_blob(r, ITG_REPLAY_BASE, path, itg_library_first(library, itg_store_text(r->store, path), NULL));
        itg_map_put(&carried, path);
    }

    itg_file_versions files = {0};
    itg_library_list_read(library, &files);
    itg_sort_array(&files, compare_paths);
    itg_each (file, &files) {
        const char *path = itg_store_text(r->store, file->path);
        if (!itg_map_find(&carried, file->path) && !itg_embedded_find(itg_engine_files, path))
            add(r, (itg_replay_entry){ITG_REPLAY_FILE, .name = path, .number = file->version});
    }
    itg_array_free(&files);
    itg_map_free(&carried);
}

static void add_start(recorder *r, int64_t end, int64_t lead) {
    itg_game *game = r->game;
    add(r, (itg_replay_entry){ITG_REPLAY_ENGINE, .name = ITG_VERSION});
    if (game->first_level)
        add(r, (itg_replay_entry){ITG_REPLAY_LEVEL, .name = itg_store_text(r->store, game->first_level)});
    if (lead > 0 && end > lead)
        add(r, (itg_replay_entry){ITG_REPLAY_FOCUS, .number = (uint64_t)(end - lead)});

    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)itg_world_parameters(game->world), name, value)
        add(r, (itg_replay_entry){ITG_REPLAY_PARAMETER, .name = name,
                                  .data = {json_string_value(value), json_string_length(value)}});
    if (game->census_interval == 0)
        return;

    itg_census_fields(itg_world_registry(game->world), &r->scratch);
    add_with_scratch(r, (itg_replay_entry){ITG_REPLAY_FIELDS});
    for (int tick = 0; tick < game->pulses.count && tick < end; tick++)
        itg_pack(&r->scratch, game->pulses.items[tick], 2);
    add_with_scratch(r, (itg_replay_entry){ITG_REPLAY_PULSES});
}

/* ---- Input ---- */

static void add_if_changed(recorder *r, itg_replay_entry entry, uint64_t before) {
    if (entry.number != before)
        add(r, entry);
}

static uint64_t pair(itg_vec2 vector) {
    return itg_replay_number(vector.x, vector.y);
}

static void add_player(recorder *r, int player, const itg_player_input *now) {
    const itg_player_input *before = &r->input.players[player];
    int index = 0;
    for (void *each = json_object_iter(r->actions); each; each = json_object_iter_next(r->actions, each), index++)
        add_if_changed(r,
                       (itg_replay_entry){ITG_REPLAY_ACTION, .player = player, .name = json_object_iter_key(each),
                                          .number = itg_replay_number(now->actions[index], 0)},
                       itg_replay_number(before->actions[index], 0));

    add_if_changed(r, (itg_replay_entry){ITG_REPLAY_POINTER, .player = player, .number = pair(now->pointer)},
                   pair(before->pointer));
    if (memcmp(now->text, before->text, sizeof now->text) != 0)
        add(r, (itg_replay_entry){ITG_REPLAY_TEXT, .player = player,
                                  .data = {now->text, strnlen(now->text, sizeof now->text)}});
}

static void add_input(recorder *r, const itg_input *input) {
    for (int player = 0; player < ITG_MAX_PLAYERS; player++)
        add_player(r, player, &input->players[player]);
    add_if_changed(r, (itg_replay_entry){ITG_REPLAY_VIEW, .number = pair(input->view_size)}, pair(r->input.view_size));
    add_if_changed(r, (itg_replay_entry){ITG_REPLAY_JOINED, .number = input->joined}, r->input.joined);
    add_if_changed(r, (itg_replay_entry){ITG_REPLAY_SIGNALS, .number = input->signals}, r->input.signals);
    r->input = *input;

    for (; r->fact < r->game->facts.count && r->game->facts.items[r->fact].tick <= r->tick; r->fact++)
        add_blob(r, ITG_REPLAY_FACT, r->game->facts.items[r->fact].name, r->game->facts.items[r->fact].answer);
}

/* Indices mean other names from here on, so every action is let go under its old one. */
static void change_actions(recorder *r, itg_bytes list) {
    itg_input released = r->input;
    for (int player = 0; player < ITG_MAX_PLAYERS; player++) {
        memset(released.players[player].actions, 0, sizeof released.players[player].actions);
        add_player(r, player, &released.players[player]);
    }
    r->input = released;
    json_decref(r->actions);
    r->actions = itg_json_parse("actions", list.data, list.size, NULL);
}

/* ---- Between ticks ---- */

static void add_patches(recorder *r, int position) {
    for (; r->position < position; r->position++) {
        const itg_patch *patch = &r->game->stage.source.journal->items[r->position];
        if (patch->version) {
            add_blob(r, ITG_REPLAY_RELOAD, patch->file, patch->version);
            continue;
        }
        if (patch->after)
            itg_json_print(&r->scratch, patch->after);
        add_with_scratch(
            r, (itg_replay_entry){ITG_REPLAY_EDIT, .name = itg_store_text(r->store, patch->file), .number = patch->id});
    }
}

static void add_happenings(recorder *r) {
    const itg_game *game = r->game;
    for (; r->note < game->notes.count && game->notes.items[r->note].tick <= r->tick; r->note++) {
        const itg_note *note = &game->notes.items[r->note];
        itg_bytes bytes = {game->note_bytes.items + note->at, (size_t)note->size};
        add_patches(r, note->journal_position);
        if (note->kind == ITG_REPLAY_ACTION)
            change_actions(r, bytes);
        else if (note->kind == ITG_REPLAY_LOAD_LEVEL)
            add(r, (itg_replay_entry){note->kind, .name = bytes.data});
        else
            add(r, (itg_replay_entry){note->kind, .number = note->number, .data = bytes});
    }
    add_patches(r, itg_history_position(game->history, r->tick));
}

/* ---- The end ---- */

static void add_last_census(recorder *r) {
    const itg_game *game = r->game;
    itg_census census = r->note == game->notes.count ? itg_census_copy(&game->census) : (itg_census){0};
    bool whole = itg_census_is_fresh(&census);
    itg_census_take(&census, game->world, &r->scratch);
    add_with_scratch(r, (itg_replay_entry){ITG_REPLAY_CENSUS, .number = whole});
    itg_census_free(&census);
}

/* A script's message may hold any bytes, and a name may not. */
static void add_failure(recorder *r, const char *failure) {
    itg_error plain;
    itg_error_set(&plain, "%s", failure);
    bool is_utf8 = itg_is_utf8(plain.message, strlen(plain.message));
    for (unsigned char *at = (unsigned char *)plain.message; *at; at++)
        if ((*at < ' ' && *at != '\n') || (*at >= 0x80 && !is_utf8))
            *at = '?';
    add(r, (itg_replay_entry){ITG_REPLAY_FAILURE, .name = plain.message});
}

static bool can_be_recorded(const itg_game *game, int64_t end, itg_error *error) {
    if (game->restored || game->first_position > 0)
        return itg_fail(error, "the game did not begin from its files at tick 0, so no replay can lead to it");
    return end < ITG_REPLAY_MAX_TICKS || itg_fail(error, "the game has run for more ticks than a replay can hold");
}

bool itg_record_game(itg_game *game, itg_recording_def def, itg_replay *replay, itg_error *error) {
    *replay = (itg_replay){0};
    if (!def.leave_world)
        itg_notice_outside_writes(game);
    int64_t end = def.leave_world ? game->last_tick : itg_game_now(game);
    if (!can_be_recorded(game, end, error))
        return false;

    recorder r = {game, itg_world_store(game->world), replay};
    add_start(&r, end, def.lead);
    add_files(&r, itg_history_position(game->history, end));
    for (; r.tick < end; r.tick++) {
        add_happenings(&r);
        add_input(&r, itg_game_input(game, r.tick));
    }
    add_happenings(&r);

    if (game->census_interval > 0 && !def.leave_world)
        add_last_census(&r);
    if (def.failure)
        add_failure(&r, def.failure);
    if (def.failure && game->unfinished && end == game->last_tick) {
        add_input(&r, &game->unfinished_input);
        r.tick++;
    }
    add(&r, (itg_replay_entry){ITG_REPLAY_END});

    json_decref(r.actions);
    itg_array_free(&r.scratch);
    return true;
}

bool itg_save_recording(itg_game *game, itg_recording_def def, const char *path, itg_error *error) {
    itg_replay replay;
    bool saved = (itg_record_game(game, def, &replay, error) || itg_fail_in(error, "%s", path)) &&
                 itg_replay_save(&replay, path, error);
    itg_replay_free(&replay);
    return saved;
}

int64_t itg_first_outside_write(const itg_game *game) {
    itg_each (note, &game->notes)
        if (note->kind == ITG_REPLAY_OUTSIDE && note->tick <= itg_game_now(game))
            return note->tick;
    return -1;
}
