#include "sim/content/players.h"

#include "core/scene/world.h"

typedef ITG_ARRAY(uint32_t) announced; /* one: a tick's `joined` */

static void *create(itg_world *world) {
    announced *state = itg_new(announced);
    itg_set_count(state, 1);
    itg_world_track(world, "joined", state);
    return state;
}

static void destroy(void *state) {
    itg_array_free((announced *)state);
    itg_free(state);
}

static void step(itg_world *world, void *state, float dt) {
    (void)dt;
    uint32_t *known = ((announced *)state)->items, changes = *known ^ itg_world_input(world)->joined;
    *known ^= changes;
    for (int player = 2; player <= ITG_MAX_PLAYERS; player++)
        if (changes >> (player - 1) & 1) {
            itg_blob name = itg_intern(world, itg_player_joined(world, player) ? "player_joined" : "player_left");
            itg_queue(world, (itg_event){name, .value = (float)player, .flags = ITG_PLAYER_EVENT});
        }
}

const itg_system itg_joining_system = {.name = "joining", .create = create, .destroy = destroy, .step = step};

bool itg_player_joined(const itg_world *world, int player) {
    return player == 1 ||
           (player > 1 && player <= ITG_MAX_PLAYERS && itg_world_input(world)->joined >> (player - 1) & 1);
}

void itg_dismiss_player(itg_world *world, int player) {
    itg_post(world, "dismiss", "", (float)player);
}

void itg_rumble(itg_world *world, itg_rumbling rumbling) {
    itg_post_details(world, "rumble", &rumbling, sizeof rumbling);
}
