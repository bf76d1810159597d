#include "sim/game/playback.h"

#include "core/base/hash.h"
#include "sim/document/foreign.h"
#include "sim/game/census.h"
#include "sim/game/packing.h"
#include "sim/places/places.h"

enum { MOST_FILES_NAMED = 20, MOST_WATCHED = 64 };

struct itg_playback {
    itg_engine *engine;
    const itg_replay *replay;
    itg_replay_cursor cursor, tick_start; /* before the next entry, and before the first of this tick */
    int64_t tick;

    itg_input input;
    itg_map actions; /* each value's bits, by action_key */

    itg_reader pulses;
    itg_tally tally;
    int64_t diverged, named; /* ticks, or -1: of the first difference, and of the census that `differences` is from */
    int64_t agreed;          /* of the last census before that */
    bool pulse_differed;
    int64_t outside; /* the tick of the first write that the replay lacks, or -1 */
    itg_buffer differences;
    bool refused;
    itg_error refusal;
};

/* ---- Content ---- */

/* Returns how the file differs, or NULL. */
static const char *difference_of(const char *folder, const itg_replay_entry *entry, itg_buffer *bytes) {
    if (!folder || !itg_file_read(itg_file_locate(folder, entry->name).text, bytes, NULL))
        return "is missing";
    itg_blob version = bytes->count > 0 ? itg_hash(bytes->items, (size_t)bytes->count, 0) | 1ULL << 63 : 0;
    return version == entry->number ? NULL : "has changed";
}

int itg_replay_differences(const itg_replay *replay, const char *folder, itg_buffer *lines) {
    itg_buffer bytes = {0};
    int count = 0;
    for (itg_replay_cursor cursor = itg_replay_start(replay); itg_replay_next(&cursor) && cursor.entry.tick == 0;) {
        const char *how = cursor.entry.kind == ITG_REPLAY_FILE ? difference_of(folder, &cursor.entry, &bytes) : NULL;
        if (how && count++ < MOST_FILES_NAMED)
            itg_append_format(lines, "\n  %s %s", cursor.entry.name, how);
    }
    if (count > MOST_FILES_NAMED)
        itg_append_format(lines, "\n  and %d more", count - MOST_FILES_NAMED);
    itg_array_free(&bytes);
    return count;
}

bool itg_replay_suits(const itg_replay *replay, const char *folder, itg_error *error) {
    int read = 0, missing = 0;
    for (itg_replay_cursor cursor = itg_replay_start(replay); itg_replay_next(&cursor) && cursor.entry.tick == 0;) {
        if (cursor.entry.kind == ITG_REPLAY_FILE) {
            read++;
            missing += !itg_is_file(itg_file_locate(folder, cursor.entry.name).text);
        }
    }
    if (missing == 0)
        return true;

    /* Games that began from templates have files of the same names, so what is in them counts too. */
    itg_buffer lines = {0};
    int same = read - itg_replay_differences(replay, folder, &lines);
    bool foreign = (missing >= 2 && missing * 2 > read) || (read >= 2 && same * 4 <= read);
    if (foreign)
        itg_error_set(error,
                      "the replay is of another game: %s has only %d of the %d files that it read, as they were:%s",
                      folder, same, read, itg_buffer_text(&lines));
    itg_array_free(&lines);
    return !foreign;
}

static void warn_of_content(const itg_playback *playback) {
    itg_buffer lines = {0};
    if (itg_replay_differences(playback->replay, itg_library_folder(playback->engine->library), &lines) > 0)
        itg_log_add(&playback->engine->log, ITG_WARNING, "the replay was made with files that differ from these:%s",
                    lines.items);
    itg_array_free(&lines);
}

/* ---- Checks ---- */

static void check_pulse(itg_playback *playback) {
    uint64_t recorded = itg_unpack(&playback->pulses, 2);
    if (playback->diverged >= 0 || playback->pulses.failed ||
        recorded == (uint16_t)itg_world_pulse(playback->engine->world))
        return;
    playback->diverged = playback->tick;
    playback->pulse_differed = true;
}

static bool check_census(itg_playback *playback, const itg_replay_entry *census, itg_error *error) {
    if (playback->named >= 0)
        return true;
    if (!itg_tally_add(&playback->tally, census->data, census->number))
        return itg_fail(error, "its record of the World's values is damaged");

    if (itg_tally_compare(&playback->tally, playback->engine->world, &playback->differences) > 0) {
        playback->named = playback->tick;
        playback->diverged = playback->diverged < 0 ? playback->tick : playback->diverged;
    } else if (playback->diverged < 0) {
        playback->agreed = playback->tick;
    }
    return true;
}

bool itg_playback_agrees(const itg_playback *playback, itg_error *error) {
    if (playback->diverged < 0)
        return true;

    itg_buffer text = {0};
    itg_append_format(&text, "the game diverges from the replay at tick %lld", (long long)playback->diverged);
    if (!playback->pulse_differed && playback->agreed < playback->diverged - 1)
        itg_append_format(&text, ", or unseen since tick %lld", (long long)playback->agreed + 1);
    if (playback->outside >= 0 && playback->outside <= playback->diverged)
        itg_append_format(&text, ", after a write at tick %lld that a replay cannot carry",
                          (long long)playback->outside);
    if (playback->named >= 0)
        itg_append_format(&text, ". At tick %lld these differ:%s", (long long)playback->named,
                          playback->differences.items);
    itg_error_set(error, "%s", text.items);
    itg_array_free(&text);
    return false;
}

/* ---- Input ---- */

static uint64_t action_key(int player, const char *name) {
    return itg_hash_pair(itg_name(name), (uint64_t)player) | 1;
}

static itg_vec2 pair_in(const itg_replay_entry *entry) {
    return itg_v2(itg_replay_x(entry->number), itg_replay_y(entry->number));
}

static void take_input(itg_playback *playback, const itg_replay_entry *entry) {
    itg_player_input *player = &playback->input.players[entry->player];
    if (entry->kind == ITG_REPLAY_ACTION) {
        itg_map_put(&playback->actions, action_key(entry->player, entry->name))->number = (int64_t)entry->number;
        if (entry->number && itg_action_find(playback->engine->world, entry->name, NULL) < 0)
            itg_log_once(&playback->engine->log, ITG_WARNING, "the replay uses the action '%s', which game.json lacks",
                         entry->name);
    } else if (entry->kind == ITG_REPLAY_POINTER) {
        player->pointer = pair_in(entry);
    } else if (entry->kind == ITG_REPLAY_TEXT) {
        memset(player->text, 0, sizeof player->text);
        memcpy(player->text, entry->data.data, entry->data.size);
    } else if (entry->kind == ITG_REPLAY_VIEW) {
        playback->input.view_size = pair_in(entry);
    } else if (entry->kind == ITG_REPLAY_JOINED) {
        playback->input.joined = (uint32_t)entry->number;
    } else if (entry->kind == ITG_REPLAY_SIGNALS) {
        playback->input.signals = (uint32_t)entry->number;
    }
}

static void place_actions(itg_playback *playback) {
    const itg_world *world = playback->engine->world;
    json_t *list = (json_t *)itg_store_json(itg_world_store(world), itg_world_settings(world)->actions);
    for (int player = 0; player < ITG_MAX_PLAYERS; player++) {
        float *values = playback->input.players[player].actions;
        memset(values, 0, ITG_MAX_ACTIONS * sizeof *values);
        for (void *each = json_object_iter(list); each; each = json_object_iter_next(list, each)) {
            const itg_map_entry *held =
                itg_map_find(&playback->actions, action_key(player, json_object_iter_key(each)));
            *values++ = held ? itg_replay_x((uint64_t)held->number) : 0;
        }
    }
}

static bool answer_fact(void *context, const char *name, itg_buffer *out) {
    const itg_playback *playback = context;
    for (itg_replay_cursor at = playback->tick_start; itg_replay_next(&at) && at.entry.tick == playback->tick;) {
        if (at.entry.kind == ITG_REPLAY_FACT && strcmp(at.entry.name, name) == 0) {
            itg_append(out, at.entry.data.data, at.entry.data.size);
            return !at.entry.number;
        }
    }
    return false;
}

/* ---- Between ticks ---- */

static bool take_edit(itg_engine *engine, const itg_replay_entry *edit, itg_error *error) {
    json_t *after = edit->data.size > 0 ? itg_json_parse(edit->name, edit->data.data, edit->data.size, error) : NULL;
    bool taken = (after || edit->data.size == 0) &&
                 itg_document_take_patch(engine->document, edit->name, edit->number, after, error);
    json_decref(after);
    return taken;
}

static void watch_sectors(itg_engine *engine, itg_bytes names) {
    const itg_atlas *atlas = itg_world_atlas(engine->world);
    const itg_sector *sectors[MOST_WATCHED];
    int count = 0;
    for (const char *name = names.data, *end = name + names.size; name < end && count < MOST_WATCHED;
         name += strlen(name) + 1) {
        sectors[count] = atlas && *name ? itg_atlas_find(atlas, itg_name(name)) : NULL;
        count += sectors[count] != NULL;
    }
    itg_game_watch_sectors(engine->game, sectors, count);
}

static void bring(itg_engine *engine, const itg_replay_entry *entry) {
    itg_reader reader = itg_reader_of(entry->data.data, entry->data.size);
    uint64_t flat = itg_unpack(&reader, 8);
    itg_vec3 place = itg_v3(itg_replay_x(flat), itg_replay_y(flat), itg_replay_x(itg_unpack(&reader, 4)));
    if (entry->number < (uint64_t)itg_slot_limit(engine->world))
        itg_game_bring(engine->game, itg_node_in_slot(engine->world, (uint32_t)entry->number), place);
}

/* What failed when it was recorded fails again, and the game went on then too. */
static void intervene(itg_engine *engine, const itg_replay_entry *entry) {
    if (entry->kind == ITG_REPLAY_LOAD_LEVEL)
        itg_game_load_level(engine->game, entry->name, NULL);
    else if (entry->kind == ITG_REPLAY_RESPAWN)
        itg_game_respawn(engine->game, entry->number);
    else if (entry->kind == ITG_REPLAY_BRING)
        bring(engine, entry);
    else
        watch_sectors(engine, entry->data);
    itg_world_take_failure(engine->world, NULL);
}

static bool take_entry(itg_playback *playback, const itg_replay_entry *entry, itg_error *error) {
    itg_engine *engine = playback->engine;
    if (entry->kind == ITG_REPLAY_EDIT)
        return take_edit(engine, entry, error);
    if (entry->kind == ITG_REPLAY_RELOAD)
        return itg_document_take_file(engine->document, entry->name, entry->number ? NULL : &entry->data, error);

    itg_game_read_journal(engine->game);
    switch (entry->kind) {
    case ITG_REPLAY_FIELDS:
        itg_tally_cover(&playback->tally, entry->data);
        return true;
    case ITG_REPLAY_PULSES:
        playback->pulses = itg_reader_of(entry->data.data, entry->data.size);
        return true;
    case ITG_REPLAY_CENSUS:
        return check_census(playback, entry, error);
    case ITG_REPLAY_LOAD_LEVEL:
    case ITG_REPLAY_RESPAWN:
    case ITG_REPLAY_BRING:
    case ITG_REPLAY_WATCH:
        intervene(engine, entry);
        return true;
    case ITG_REPLAY_OUTSIDE:
        playback->outside = playback->outside < 0 ? entry->tick : playback->outside;
        itg_log_once(&engine->log, ITG_WARNING,
                     "at tick %lld the console, a tool script or the editor wrote to the running game, which a "
                     "replay cannot carry",
                     (long long)playback->outside);
        return true;
    default:
        take_input(playback, entry);
        return true;
    }
}

/* What is left of this tick's entries, or only the census that comes first among them. */
static bool take_entries(itg_playback *playback, bool only_census, itg_error *error) {
    for (itg_replay_cursor next = playback->cursor; itg_replay_next(&next) && next.entry.tick == playback->tick;) {
        if (only_census && next.entry.kind != ITG_REPLAY_CENSUS)
            return true;
        playback->cursor = next;
        if (!take_entry(playback, &next.entry, &playback->refusal)) {
            itg_error_prefix(&playback->refusal, "the replay cannot go on from tick %lld", (long long)playback->tick);
            playback->refused = true;
            return itg_fail(error, "%s", playback->refusal.message);
        }
    }
    itg_game_read_journal(playback->engine->game);
    return true;
}

/* ---- Playing ---- */

itg_playback *itg_playback_new(itg_engine *engine, const itg_replay *replay, itg_error *error) {
    assert(engine->of_replay && itg_game_now(engine->game) == 0);
    itg_playback *playback = itg_new(itg_playback);
    *playback = (itg_playback){engine, replay, itg_replay_start(replay), .diverged = -1, .named = -1, .outside = -1};
    playback->pulses = itg_reader_of(NULL, 0);
    playback->tick_start = playback->cursor;
    warn_of_content(playback);
    if (take_entries(playback, false, error))
        return playback;
    itg_playback_free(playback);
    return NULL;
}

void itg_playback_free(itg_playback *playback) {
    if (!playback)
        return;
    itg_map_free(&playback->actions);
    itg_tally_free(&playback->tally);
    itg_array_free(&playback->differences);
    itg_free(playback);
}

bool itg_playback_done(const itg_playback *playback) {
    return playback->tick >= playback->replay->ticks;
}

bool itg_playback_refused(const itg_playback *playback) {
    return playback->refused;
}

bool itg_playback_tick(itg_playback *playback, itg_error *error) {
    itg_game *game = playback->engine->game;
    if (playback->refused)
        return itg_fail(error, "%s", playback->refusal.message);
    if (!take_entries(playback, false, error))
        return false;

    place_actions(playback);
    itg_fact_source own = itg_game_set_facts(game, (itg_fact_source){answer_fact, playback});
    bool ticked = itg_game_tick(game, &playback->input, error);
    itg_game_set_facts(game, own);
    if (!ticked)
        return false;

    playback->tick++;
    check_pulse(playback);
    playback->tick_start = playback->cursor;
    return take_entries(playback, !itg_playback_done(playback), error);
}

bool itg_playback_finish(itg_playback *playback, itg_error *error) {
    bool played = true;
    while (played && !itg_playback_done(playback)) {
        played = itg_playback_tick(playback, error);
        itg_world_outbox(playback->engine->world)->count = 0;
    }
    itg_engine_sync(playback->engine);
    return played;
}
