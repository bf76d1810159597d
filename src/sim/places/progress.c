#include "sim/places/progress.h"

#include "integral/physics.h"
#include "sim/places/state.h"

#define TOUCHING_DISTANCE 1.0f

typedef struct {
    itg_blob level;
    itg_vec3 position;
    uint32_t unused;
} resting_place;

typedef struct {
    ITG_ARRAY(itg_holding) holdings;
    ITG_ARRAY(itg_deed) deeds;
    ITG_ARRAY(resting_place) checkpoint; /* one at most */
} progress;

static progress *progress_of(const itg_world *world) {
    return itg_service(world, itg_progress_system.name);
}

/* ---- Abilities and switches ---- */

/* Takes the next word of a list that is parted by spaces, as itg_name would give it. Zero at the end. */
static itg_blob next_word(const char **words) {
    char word[128];
    *words += strspn(*words, " ,");
    size_t length = strcspn(*words, " ,");
    snprintf(word, sizeof word, "%.*s", (int)length, *words);
    *words += length;
    return itg_name(word);
}

static int holding_index(const progress *self, itg_blob name) {
    for (int i = 0; i < self->holdings.count; i++)
        if (self->holdings.items[i].name == name)
            return i;
    return -1;
}

void itg_progress_hold(itg_world *world, itg_holding holding, bool held) {
    progress *self = progress_of(world);
    int index = holding_index(self, holding.name);
    if (!holding.name || held == (index >= 0))
        return;

    if (held)
        itg_push(&self->holdings, holding);
    else
        itg_remove(&self->holdings, index);
    itg_world_touch(world);
}

bool itg_progress_has(const itg_world *world, const char *names) {
    for (itg_blob name; (name = next_word(&names));)
        if (holding_index(progress_of(world), name) < 0)
            return false;
    return true;
}

void itg_progress_grant(itg_world *world, const char *ability, bool held) {
    itg_progress_hold(world, (itg_holding){itg_intern(world, ability)}, held);
}

void itg_progress_follow_switch(itg_world *world, const itg_switch *lever) {
    itg_progress_hold(world, (itg_holding){lever->name, true}, lever->on);
}

const itg_holding *itg_progress_holdings(const itg_world *world, int *count) {
    *count = progress_of(world)->holdings.count;
    return progress_of(world)->holdings.items;
}

/* ---- What has been reached ---- */

const itg_deed *itg_progress_deeds(const itg_world *world, int *count) {
    *count = progress_of(world)->deeds.count;
    return progress_of(world)->deeds.items;
}

bool itg_progress_reached(const itg_world *world, itg_id id) {
    itg_blob level = itg_name(itg_world_level(world));
    itg_each (deed, &progress_of(world)->deeds)
        if (deed->id == id && deed->level == level)
            return true;
    return false;
}

bool itg_progress_checkpoint(const itg_world *world, itg_vec3 *position) {
    itg_each (place, &progress_of(world)->checkpoint) {
        *position = place->position;
        return place->level == itg_name(itg_world_level(world));
    }
    return false;
}

void itg_progress_add_deed(itg_world *world, itg_deed deed) {
    itg_push(&progress_of(world)->deeds, deed);
}

void itg_progress_set_checkpoint(itg_world *world, itg_blob level, itg_vec3 position) {
    progress_of(world)->checkpoint.count = 0;
    itg_push(&progress_of(world)->checkpoint, (resting_place){level, position});
}

void itg_progress_reset(itg_world *world) {
    progress *self = progress_of(world);
    self->holdings.count = self->deeds.count = self->checkpoint.count = 0;
    itg_components all = itg_all(world, &itg_switch_type);
    for (int i = 0; i < all.count; i++)
        ((itg_switch *)all.items)[i].on = false;
    itg_world_touch(world);
}

/* A spawned node has no id for a deed to name, so it remembers for itself. NULL for one that need not. */
static bool *own_memory(const itg_world *world, itg_node node) {
    itg_pickup *pickup = itg_get(world, node, &itg_pickup_type);
    itg_landmark *goal = itg_get(world, node, &itg_goal_type);
    if (itg_node_id(world, node) || (!pickup && !goal))
        return NULL;
    return pickup ? &pickup->taken : &goal->reached;
}

static bool was_reached(const itg_world *world, itg_node node) {
    const bool *memory = own_memory(world, node);
    return memory ? *memory : itg_progress_reached(world, itg_node_id(world, node));
}

void itg_progress_reach(itg_world *world, itg_node node, itg_node player) {
    const itg_pickup *pickup = itg_get(world, node, &itg_pickup_type);
    itg_switch *lever = itg_get(world, node, &itg_switch_type);
    itg_deed deed = {itg_intern(world, itg_world_level(world)), itg_node_id(world, node)};
    bool again = was_reached(world, node), *memory = own_memory(world, node), vanishes = pickup && pickup->vanishes;
    if ((pickup && again) || (lever && lever->on))
        return;

    if (memory)
        *memory = true;
    if (deed.id && !again)
        itg_progress_add_deed(world, deed);
    if (pickup)
        itg_progress_hold(world, (itg_holding){pickup->ability}, true);
    if (lever) {
        lever->on = true;
        itg_progress_follow_switch(world, lever);
    }
    if (itg_get(world, node, &itg_checkpoint_type))
        itg_progress_set_checkpoint(world, deed.level, itg_world_position(world, node));

    itg_world_touch(world);
    itg_send(world, (itg_event){.name = itg_intern(world, "reached"), .target = node, .other = player});
    if (vanishes)
        itg_destroy(world, node);
}

itg_node itg_player_owning(const itg_world *world, itg_node collider) {
    itg_node players[ITG_MAX_PLAYERS];
    for (int i = itg_players(world, players) - 1; i >= 0; i--)
        if (itg_is_within(world, collider, players[i]))
            return players[i];
    return ITG_NO_NODE;
}

static bool answers_a_touch(itg_world *world, itg_node node, itg_node player) {
    const itg_pickup *pickup = itg_get(world, node, &itg_pickup_type);
    const itg_switch *lever = itg_get(world, node, &itg_switch_type);
    const itg_landmark *checkpoint = itg_get(world, node, &itg_checkpoint_type);
    const itg_landmark *goal = itg_get(world, node, &itg_goal_type);
    if (lever && lever->automatic && lever->action) {
        itg_error error;
        const itg_player *who = itg_get(world, player, &itg_player_type);
        int action = itg_action_find(world, itg_text(world, lever->action), &error);
        if (action < 0)
            itg_world_fail(world, "the switch '%s': %s", itg_node_name(world, node), error.message);
        return itg_action_pressed(world, who ? who->number : 1, action);
    }
    if (pickup || lever)
        return pickup ? pickup->automatic : lever->automatic;

    /* A player who stays at one of these has reached it just once. */
    itg_vec3 last;
    if (goal)
        return goal->automatic && !was_reached(world, node);
    return checkpoint && checkpoint->automatic &&
           !(itg_progress_checkpoint(world, &last) && itg_length(itg_sub(last, itg_world_position(world, node))) == 0);
}

void itg_progress_touch(itg_world *world, itg_node node, itg_node player) {
    if (player.slot && answers_a_touch(world, node, player))
        itg_progress_reach(world, node, player);
}

/* ---- Each tick. Hooks may add and remove components, so each loop asks for its list afresh. ---- */

static void touch_the_bare(itg_world *world, const itg_component_type *type, const itg_party *party) {
    for (int i = itg_all(world, type).count - 1; i >= 0; i = itg_mini(i, itg_all(world, type).count) - 1) {
        itg_node node = itg_all(world, type).nodes[i];
        if (itg_get(world, node, &itg_collider_type))
            continue;
        for (int p = 0; p < party->count && itg_active(world, node); p++)
            if (itg_length(itg_sub(itg_world_position(world, node), itg_world_position(world, party->nodes[p]))) <=
                TOUCHING_DISTANCE)
                itg_progress_touch(world, node, party->nodes[p]);
    }
}

static void follow_gates(itg_world *world) {
    for (int i = 0; i < itg_all(world, &itg_gate_type).count; i++) {
        itg_components all = itg_all(world, &itg_gate_type);
        itg_gate *gate = (itg_gate *)all.items + i;
        itg_node node = all.nodes[i];
        bool open = itg_progress_has(world, itg_text(world, gate->needs)), opens = gate->opens;
        if (open == gate->open)
            continue;

        gate->open = open;
        if (opens && !open)
            itg_set_enabled(world, node, true);
        itg_send(world, (itg_event){.name = itg_intern(world, open ? "opened" : "closed"), .target = node});
        if (opens && open)
            itg_set_enabled(world, node, false);
    }
}

static void step(itg_world *world, void *state, float dt) {
    (void)state, (void)dt;
    const itg_component_type *touchable[] = {&itg_pickup_type, &itg_switch_type, &itg_checkpoint_type, &itg_goal_type};
    itg_party party = {0};
    for (int i = 0; i < ITG_COUNT(touchable); i++) {
        if (party.count == 0 && itg_all(world, touchable[i]).count > 0)
            party.count = itg_players(world, party.nodes);
        touch_the_bare(world, touchable[i], &party);
    }
    follow_gates(world);
}

static void *create(itg_world *world) {
    progress *self = itg_new(progress);
    itg_world_track(world, "holdings", &self->holdings);
    itg_world_track(world, "deeds", &self->deeds);
    itg_world_track(world, "checkpoint reached", &self->checkpoint);
    return self;
}

static void destroy(void *state) {
    progress *self = state;
    itg_array_free(&self->holdings);
    itg_array_free(&self->deeds);
    itg_array_free(&self->checkpoint);
    itg_free(self);
}

const itg_system itg_progress_system = {.name = "progress", .create = create, .destroy = destroy, .step = step};
