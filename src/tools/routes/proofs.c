/* The search jumps between snapshots. Here each route is played again in a new game, from tick 0 with no jump. */
#include "integral/progress.h"
#include "sim/game/recording.h"
#include "tools/routes/search.h"

#include <ctype.h>

enum { CENSUS_INTERVAL = 600 };

/* Shared by every thread. Each proof, with its finding, is touched only by the one that takes it. */
typedef struct {
    const itg_search *search;
    atomic_int next;
} court;

typedef struct {
    court *court;
    bool speaks, failed;
    itg_error error;
} judge;

static itg_path replay_name(const json_t *finding, int number) {
    itg_path path;
    const char *name = itg_finding_text(finding, "name"), *kind = itg_finding_text(finding, "kind");
    if (!*name || strcmp(kind, "error") == 0)
        name = itg_finding_text(finding, "sector");

    char words[64];
    snprintf(words, sizeof words, "%03d-%s-%.32s", number, kind, name);
    for (char *letter = words; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? *letter : '-';
    snprintf(path.text, sizeof path.text, ITG_ROUTES_REPLAYS "/%s" ITG_REPLAY_SUFFIX, words);
    return path;
}

static bool holds(const itg_world *world, const itg_proof *proof) {
    if (proof->stand) {
        itg_node hero = itg_hero_of(world);
        return hero.slot &&
               (proof->stand->falling || itg_vec3_equal(itg_world_position(world, hero), proof->stand->position));
    }

    int count;
    const itg_deed *deeds = itg_progress_deeds(world, &count);
    for (int i = 0; i < count; i++)
        if (itg_mark_key(deeds[i].level, deeds[i].id) == proof->deed)
            return true;
    return false;
}

static bool prove(const itg_routes_def *def, const itg_proof *proof, int number, itg_error *error) {
    itg_engine_def game = {.folder = def->folder, .registry = def->registry(), .game.census_interval = CENSUS_INTERVAL};
    itg_engine *engine = itg_engine_open(game, error);
    if (!engine)
        return false;

    itg_error failure;
    itg_route_input input = {0};
    itg_finding_input(proof->finding, &input);
    int played = 0;
    for (; played < input.count && itg_game_tick(engine->game, &input.items[played], &failure); played++)
        itg_world_outbox(engine->world)->count = 0;

    bool ok = true, failed = played < input.count;
    if (proof->fails ? played == input.count - 1 : !failed && holds(engine->world, proof)) {
        itg_path name = replay_name(proof->finding, number);
        itg_recording_def how = {.failure = failed ? failure.message : NULL};
        ok = itg_save_recording(engine->game, how, itg_path_join(def->folder, name.text).text, error);
        json_object_set_new(proof->finding, "replay", json_string(name.text));
        json_object_set_new(proof->finding, "ticks", json_integer(input.count));
    } else {
        json_object_set_new(proof->finding, "verdict", json_string("unrepeatable"));
    }
    itg_array_free(&input);
    itg_engine_close(engine);
    return ok;
}

static void hear_proofs(void *job) {
    judge *self = job;
    const itg_search *search = self->court->search;
    for (int i; !self->failed && (i = atomic_fetch_add(&self->court->next, 1)) < search->proofs.count;) {
        if (self->speaks)
            itg_search_tell(search, "verifying", i, search->proofs.count);
        self->failed = itg_search_stopped(search) ? !itg_fail(&self->error, "the search was stopped")
                                                  : !prove(&search->def, &search->proofs.items[i], i + 1, &self->error);
    }
}

bool itg_prove_findings(itg_search *search, itg_error *error) {
    itg_path folder = itg_path_join(search->def.folder, ITG_ROUTES_REPLAYS);
    if (!itg_file_remove(folder.text, error) || !itg_folder_make(folder.text, error))
        return false;

    court shared = {search};
    judge judges[ITG_MAX_SCOUTS] = {0};
    void *jobs[ITG_MAX_SCOUTS] = {0};
    for (int i = 0; i < search->scouts.count; i++) {
        judges[i] = (judge){&shared, .speaks = i == 0};
        jobs[i] = &judges[i];
    }
    itg_search_together(search, hear_proofs, jobs);

    for (int i = 0; i < search->scouts.count; i++)
        if (judges[i].failed)
            return itg_fail(error, "%s", judges[i].error.message);
    return true;
}
