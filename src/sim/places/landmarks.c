/* The components by which a game declares its progress. */
#include "sim/places/progress.h"

#include "core/scene/world.h"

#define AUTOMATIC "A player's touch reaches it. Otherwise a script calls itg.progress.reach."

static void hear_touch(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    if (!method && (event->name == itg_name("collision_enter") || event->name == itg_name("collision_stay")))
        itg_progress_touch(world, node, itg_player_owning(world, event->other));
}

static bool is_one_word(itg_store *store, itg_blob text, const char *field, itg_error *error) {
    return !strpbrk(itg_store_text(store, text), " ,") ||
           itg_fail(error, "%s: must be one word, not '%s'", field, itg_store_text(store, text));
}

/* ---- pickup ---- */

static const itg_field pickup_fields[] = {
    ITG_FIELD(itg_pickup, ability, ITG_TEXT, .doc = "The ability that it gives, if any: one word."),
    ITG_FIELD(itg_pickup, automatic, ITG_BOOL, .doc = AUTOMATIC),
    ITG_FIELD(itg_pickup, vanishes, ITG_BOOL, .doc = "Once taken it is destroyed, and never comes back."),
};

static bool check_pickup(itg_store *store, const void *pickup, itg_error *error) {
    return is_one_word(store, ((const itg_pickup *)pickup)->ability, "ability", error);
}

static void start_pickup(itg_world *world, itg_node node) {
    const itg_pickup *pickup = itg_get(world, node, &itg_pickup_type);
    if (pickup->vanishes && itg_progress_reached(world, itg_node_id(world, node)))
        itg_destroy(world, node);
}

const itg_component_type itg_pickup_type = {
    .name = "pickup",
    .doc = "Something that a player takes, once. It is sent `reached`.",
    .size = sizeof(itg_pickup),
    .defaults = &(const itg_pickup){.automatic = true, .vanishes = true},
    ITG_FIELDS(pickup_fields),
    .check = check_pickup,
    .start = start_pickup,
    .event = hear_touch,
};

/* ---- switch ---- */

static const itg_field switch_fields[] = {
    ITG_FIELD(itg_switch, name, ITG_TEXT,
              .doc = "One word. With it the switch stays on everywhere, and a gate can need it. Without, it matters "
                     "only in its own sector."),
    ITG_FIELD(itg_switch, action, ITG_TEXT, .doc = "The action that a player must press while touching it, if any."),
    ITG_FIELD(itg_switch, automatic, ITG_BOOL, .doc = "A player's touch turns it on. Otherwise a script sets `on`."),
    ITG_FIELD(itg_switch, on, ITG_BOOL, .doc = "Whether it is on."),
    ITG_FIELD(itg_switch, stage, ITG_INT,
              .doc = "How far a fight or a puzzle has got on the way to turning it on. A search for routes goes on "
                     "from each stage."),
};

static bool check_switch(itg_store *store, const void *lever, itg_error *error) {
    return is_one_word(store, ((const itg_switch *)lever)->name, "name", error);
}

static void start_switch(itg_world *world, itg_node node) {
    itg_switch *lever = itg_get(world, node, &itg_switch_type);
    lever->on |= lever->name && itg_progress_has(world, itg_text(world, lever->name));
    itg_progress_follow_switch(world, lever);
}

static void switch_changed(itg_world *world, itg_node node, const void *before) {
    const itg_switch *lever = itg_get(world, node, &itg_switch_type);
    if (lever->on != ((const itg_switch *)before)->on)
        itg_progress_follow_switch(world, lever);
}

const itg_component_type itg_switch_type = {
    .name = "switch",
    .doc =
        "Something whose being on or off changes where a player can go. It is sent `reached` as a player turns it on.",
    .size = sizeof(itg_switch),
    .defaults = &(const itg_switch){.automatic = true},
    ITG_FIELDS(switch_fields),
    .check = check_switch,
    .start = start_switch,
    .event = hear_touch,
    .changed = switch_changed,
};

/* ---- gate ---- */

static const char *const axes[] = {"x", "y", "z", NULL};

static const itg_field gate_fields[] = {
    ITG_FIELD(itg_gate, needs, ITG_TEXT, .doc = "The abilities and switches that it takes to pass, parted by spaces."),
    ITG_FIELD(itg_gate, size, ITG_VEC3, .min = 0, .max = 1e6f,
              .doc = "The whole extents of the obstacle: the door, the gap or the cliff."),
    ITG_FIELD(itg_gate, offset, ITG_VEC3, .min = -1e6f, .max = 1e6f, .doc = "Its middle, in the node's space."),
    ITG_FIELD(itg_gate, across, ITG_CHOICE, .choices = axes, .doc = "The axis along which it is passed."),
    ITG_FIELD(itg_gate, opens, ITG_BOOL, .doc = "The node is disabled while the players have all that it needs."),
    ITG_FIELD(itg_gate, open, ITG_BOOL, .read_only = true, .doc = "Whether they have."),
};

const itg_component_type itg_gate_type = {
    .name = "gate",
    .doc = "An obstacle that is meant to need abilities or switches. It is sent `opened` and `closed`.",
    .size = sizeof(itg_gate),
    .defaults = &(const itg_gate){.size = {1, 3, 1}, .opens = true},
    ITG_FIELDS(gate_fields),
};

/* ---- checkpoint and goal ---- */

static const itg_field landmark_fields[] = {
    ITG_FIELD(itg_landmark, automatic, ITG_BOOL, .doc = AUTOMATIC),
};

const itg_component_type itg_checkpoint_type = {
    .name = "checkpoint",
    .doc = "A place to come back to: itg.progress.checkpoint() gives the latest. It is sent `reached`.",
    .size = sizeof(itg_landmark),
    .defaults = &(const itg_landmark){.automatic = true},
    ITG_FIELDS(landmark_fields),
    .event = hear_touch,
};

const itg_component_type itg_goal_type = {
    .name = "goal",
    .doc = "Where the game is won. It is sent `reached`, once.",
    .size = sizeof(itg_landmark),
    .defaults = &(const itg_landmark){.automatic = true},
    ITG_FIELDS(landmark_fields),
    .event = hear_touch,
};
