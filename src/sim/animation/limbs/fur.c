/* `fur`. The World keeps only how it is blown and where it was hit; fur_drawing.c grows the strands. */
#include "integral/body.h"
#include "integral/weather.h"
#include "sim/animation/limbs/feeler.h"
#include "sim/animation/limbs/state.h"

#include <string.h>

#define SWING_RATE 16.0f /* radians a second */
#define FASTEST 12.0f    /* metres a second: air any faster bends it no more */

void itg_ruffle(itg_world *world, itg_node node, itg_vec3 point, itg_vec3 velocity) {
    itg_fur *fur = itg_get(world, node, &itg_fur_type);
    if (!fur || !itg_vec3_finite(point) || !itg_vec3_finite(velocity))
        return;

    itg_affine pose = itg_world_matrix(world, node);
    memmove(fur->hits + 1, fur->hits, sizeof fur->hits - sizeof *fur->hits);
    fur->hits[0] = (itg_fur_hit){point, velocity, itg_point_into(&pose, point), (uint32_t)itg_world_tick(world) + 1};
    itg_world_touch(world);
}

/* Anything that runs into the character's side or back counts as a hit, but not the level that it walks on. */
static void feel_contacts(itg_world *world, itg_node node) {
    itg_node carrier = itg_feeler_of(world, node, false).carrier;
    int count;
    const itg_contact *contacts = itg_contacts(world, &count);
    for (int i = 0; i < count; i++) {
        const itg_contact *contact = &contacts[i];
        bool first = itg_same_node(contact->a, carrier);
        if (contact->phase != ITG_ENTER || (!first && !itg_same_node(contact->b, carrier)) ||
            contact->flags & ITG_TRIGGERED)
            continue;
        itg_node other = itg_feeler_of(world, first ? contact->b : contact->a, false).carrier;
        itg_vec3 outward = itg_scale(contact->normal, first ? 1 : -1);
        if (outward.y > -0.5f && (itg_get(world, other, &itg_mover_type) || itg_get(world, other, &itg_body_type)))
            itg_ruffle(world, node, contact->point, itg_scale(outward, 2));
    }
}

void itg_step_fur(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    (void)limbs;
    itg_fur *fur = itg_get(world, node, &itg_fur_type);
    itg_vec3 position = itg_world_position(world, node), air = itg_wind_at(world, position);
    if (fur->begun)
        air = itg_add_scaled(air, itg_sub(position, fur->last_position), -1 / dt);
    air = itg_scale(air, 1 / itg_max(itg_length(air), FASTEST));

    float pull = SWING_RATE * SWING_RATE * dt;
    fur->bend_speed = itg_scale(itg_add_scaled(fur->bend_speed, itg_sub(air, fur->bend), pull),
                                1 / (1 + pull * dt + 0.4f * SWING_RATE * dt));
    fur->bend = itg_add_scaled(fur->bend, fur->bend_speed, dt);
    fur->last_position = position;
    fur->begun = true;
    feel_contacts(world, node);
}

static const itg_field fields[] = {
    ITG_FIELD(itg_fur, count, ITG_INT, .min = 0, .max = 50000, .doc = "How many strands grow."),
    ITG_FIELD(itg_fur, length, ITG_FLOAT, .min = 0.001f, .max = 100, .doc = "Of a strand, in its node's units."),
    ITG_FIELD(itg_fur, width, ITG_FLOAT, .min = 0.001f, .max = 100,
              .doc = "Of a strand at its widest. Half the length makes leaves."),
    ITG_FIELD(itg_fur, variety, ITG_FLOAT, .min = 0, .max = 0.95f,
              .doc = "The most that lengths and directions differ, as a share."),
    ITG_FIELD(itg_fur, color, ITG_COLOR, .doc = "Its colour at the root."),
    ITG_FIELD(itg_fur, tip_color, ITG_COLOR, .doc = "Its colour at the tips."),
    ITG_FIELD(itg_fur, comb, ITG_VEC3, .doc = "Added to the way that each strand stands, in its node's space."),
    ITG_FIELD(itg_fur, sway, ITG_FLOAT, .min = 0, .max = 10, .doc = "Multiplies how far wind and motion bend it."),
    ITG_FIELD(itg_fur, shedding, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "Multiplies how many strands a hit knocks off."),
    ITG_FIELD(itg_fur, seed, ITG_INT, .doc = "Another number grows other strands."),
};

const itg_component_type itg_fur_type = {
    .name = "fur",
    .doc =
        "Fur or leaves that grow on its node's posed brush or model, bend in moving air, and shed where they are hit.",
    .size = sizeof(itg_fur),
    .defaults = &(const itg_fur){.color = {0.3f, 0.2f, 0.14f, 1},
                                 .tip_color = {0.75f, 0.58f, 0.4f, 1},
                                 .count = 400,
                                 .length = 0.15f,
                                 .width = 0.025f,
                                 .variety = 0.4f,
                                 .sway = 1,
                                 .shedding = 1},
    ITG_FIELDS(fields),
    .draw = itg_draw_fur,
};
