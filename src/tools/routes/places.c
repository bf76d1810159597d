/* Which states of the game count as the same place. */
#include "sim/places/places.h"
#include "integral/body.h"
#include "integral/physics.h"
#include "integral/progress.h"
#include "sim/places/entity.h"
#include "tools/routes/search.h"

#define CELL ((itg_vec3){1.5f, 1, 1.5f})
#define PLATFORM_CELL ((itg_vec3){1.5f, 2, 1.5f})
#define PLATFORM_REACH 5.0f

enum { MOST_NEIGHBOURS = 256 };

itg_node itg_hero_of(const itg_world *world) {
    itg_node players[ITG_MAX_PLAYERS];
    return itg_players(world, players) > 0 ? players[0] : ITG_NO_NODE;
}

static uint64_t cell_of(itg_vec3 point, itg_vec3 cell) {
    /* Heights are offset, so that the usual floors lie in the middle of a cell rather than between two. */
    float whole[] = {floorf(point.x / cell.x) + 0, floorf(point.y / cell.y + 0.37f) + 0,
                     floorf(point.z / cell.z + 0.5f) + 0};
    return itg_hash(whole, sizeof whole, 0);
}

static bool shares_sector(const itg_world *world, itg_node node, itg_vec3 position) {
    const itg_atlas *atlas = itg_world_atlas(world);
    return atlas && itg_atlas_at(atlas, itg_world_position(world, node)) == itg_atlas_at(atlas, position);
}

/* A sum, so that the order in which they came does not count. */
static uint64_t context_of(const itg_world *world, itg_vec3 position) {
    int count;
    const itg_holding *holdings = itg_progress_holdings(world, &count);
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += itg_scramble(holdings[i].name);

    itg_components switches = itg_all(world, &itg_switch_type);
    for (int i = 0; i < switches.count; i++) {
        const itg_switch *lever = (const itg_switch *)switches.items + i;
        if (((lever->on && !lever->name) || lever->stage) && shares_sector(world, switches.nodes[i], position))
            sum += itg_scramble(itg_node_id(world, switches.nodes[i]) + 2 * (uint64_t)lever->stage + lever->on);
    }
    return sum;
}

itg_contest itg_contest_near(const itg_world *world, itg_node hero) {
    itg_components switches = itg_all(world, &itg_switch_type);
    for (int i = 0; i < switches.count; i++) {
        const itg_switch *lever = (const itg_switch *)switches.items + i;
        if (lever->stage && !lever->on && shares_sector(world, switches.nodes[i], itg_world_position(world, hero)))
            return (itg_contest){itg_node_id(world, switches.nodes[i]), lever->stage};
    }
    return (itg_contest){0};
}

bool itg_contest_is_won(const itg_world *world, itg_contest contest) {
    const itg_switch *lever = itg_get(world, itg_node_with_id(world, contest.lever), &itg_switch_type);
    return lever && lever->on;
}

static bool is_part_of(const itg_world *world, itg_node node, itg_node whole) {
    return itg_same_node(node, whole) || itg_is_below(world, node, whole);
}

/* Gives the other party of a lasting contact of the hero's, and the normal towards the hero. */
static bool touches(const itg_world *world, const itg_contact *contact, itg_node hero, itg_node *other,
                    itg_vec3 *normal) {
    bool first = is_part_of(world, contact->a, hero);
    *other = first ? contact->b : contact->a;
    *normal = first ? itg_negate(contact->normal) : contact->normal;
    return contact->phase != ITG_EXIT && (first || is_part_of(world, contact->b, hero));
}

static const void *get_above(const itg_world *world, itg_node node, const itg_component_type *type) {
    while (node.slot && !itg_get(world, node, type))
        node = itg_parent(world, node);
    return itg_get(world, node, type);
}

bool itg_can_move(const itg_world *world, itg_node node) {
    return get_above(world, node, &itg_body_type) || get_above(world, node, &itg_mover_type);
}

static uint64_t attention_of(const itg_world *world, itg_node hero) {
    int count;
    const itg_contact *contacts = itg_contacts(world, &count);
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        itg_node other;
        itg_vec3 normal;
        if (!touches(world, &contacts[i], hero, &other, &normal))
            continue;

        const itg_body *body = get_above(world, other, &itg_body_type);
        if (contacts[i].flags & ITG_TRIGGERED)
            sum += itg_get(world, other, &itg_checkpoint_type) ? 0 : itg_node_id(world, other);
        else if (body && !body->kinematic && fabsf(normal.y) < 0.5f)
            sum += itg_hash_pair(itg_node_id(world, other), normal.x > 0);
    }

    itg_components switches = itg_all(world, &itg_switch_type);
    for (int i = 0; i < switches.count; i++)
        if (!itg_get(world, switches.nodes[i], &itg_collider_type) &&
            itg_length(itg_sub(itg_world_position(world, switches.nodes[i]), itg_world_position(world, hero))) < 0.7f)
            sum += itg_node_id(world, switches.nodes[i]);
    return sum;
}

bool itg_hero_supported(const itg_world *world, itg_node hero) {
    const itg_mover *mover = itg_get(world, hero, &itg_mover_type);
    if (mover)
        return mover->grounded;

    int count;
    const itg_contact *contacts = itg_contacts(world, &count);
    for (int i = 0; i < count; i++) {
        itg_node other;
        itg_vec3 normal;
        if (touches(world, &contacts[i], hero, &other, &normal) && !(contacts[i].flags & ITG_TRIGGERED) &&
            normal.y > 0.5f)
            return true;
    }
    return false;
}

static float sign_of(float value) {
    return (float)ITG_COMPARE(value, 0);
}

uint64_t itg_platform_phase(const itg_world *world, itg_node hero, float reach) {
    itg_node near[MOST_NEIGHBOURS];
    itg_vec3 position = itg_world_position(world, hero);
    itg_probe probe = {.position = position, .size = {2 * reach, 4 * reach, 2 * reach}};
    int count = itg_overlap(world, probe, (itg_filter){.ignore = hero}, near, MOST_NEIGHBOURS);

    uint64_t phase = 0;
    float nearest = INFINITY;
    for (int i = 0; i < itg_mini(count, MOST_NEIGHBOURS); i++) {
        const itg_body *body = get_above(world, near[i], &itg_body_type);
        itg_vec3 now = itg_world_position(world, near[i]);
        itg_vec3 step = itg_sub(now, itg_world_matrix_between(world, near[i], 0).origin);
        bool is_platform =
            body ? body->kinematic : itg_length(step) > 1e-3f && !get_above(world, near[i], &itg_mover_type);
        if (is_platform && itg_length(itg_sub(now, position)) < nearest) {
            nearest = itg_length(itg_sub(now, position));
            float heading = itg_length(step) > 1e-3f ? sign_of(step.x + step.y + step.z) : 0;
            phase = itg_hash(&heading, sizeof heading, cell_of(now, PLATFORM_CELL) + itg_node_id(world, near[i]));
        }
    }
    return phase;
}

itg_place itg_place_of(const itg_world *world, itg_node hero) {
    itg_vec3 position = itg_world_position(world, hero);
    return (itg_place){context_of(world, position),
                       itg_hash_pair(itg_name(itg_world_level(world)), cell_of(position, CELL)),
                       attention_of(world, hero), itg_platform_phase(world, hero, PLATFORM_REACH)};
}
