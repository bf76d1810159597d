#include "sim/game/restart.h"

#include "sim/game/state.h"

itg_game_def itg_game_beginning(const itg_game *game) {
    return (itg_game_def){.level = game->first_level ? itg_text(game->world, game->first_level) : NULL,
                          .parameters = itg_world_parameters(game->world),
                          .census_interval = game->census_interval};
}

static void begin_record(itg_game *game, const itg_game *fresh) {
    game->restored = false;
    game->first_level = fresh->first_level;
    game->noted_actions = 0;
    game->pulses.count = 0;
    game->census_interval = fresh->census_interval;
    itg_census_free(&game->census);
    game->census = (itg_census){0};
}

bool itg_game_restart(itg_game *game, const itg_document *document, itg_game_def def, itg_error *error) {
    if (itg_document_journal(document)->count > 0)
        return itg_fail(error, "the game has been edited since it was opened");

    itg_game *fresh = itg_game_new(document, def, error);
    if (!fresh)
        return false;

    itg_snapshot *start = itg_game_snapshot(fresh, error);
    bool restarted = start && itg_game_restore(game, start, error);
    if (restarted)
        begin_record(game, fresh);
    if (start)
        itg_snapshot_free(start);
    itg_game_free(fresh);
    return restarted;
}
