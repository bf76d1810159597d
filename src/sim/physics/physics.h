/* The collision system, as the rigid-body solver and the debug view see it.
 *
 * A tick steps itg_dynamics_system and then itg_physics_system:
 *
 *     dynamics   itg_physics_of, itg_physics_widen, itg_physics_solid_pairs, itg_proxies_collide, the solver,
 *                itg_physics_touch, and the bodies' new poses written to their nodes
 *     physics    moves the movers, finds what is in the triggers, and queues the events
 *
 * So movers see platforms where the tick leaves them, and ride whatever moves its node. To the solver a mover is an
 * obstacle at rest; it pushes bodies with impulses. */
#pragma once

#include "core/geometry/box_tree.h"
#include "sim/physics/proxy.h"

typedef struct itg_physics itg_physics;

extern const itg_system itg_physics_system;

/* The World's collision state, brought up to date. Pointers to proxies are good until the next call. */
itg_physics *itg_physics_of(const itg_world *world);

/* Every proxy, by the indices that pairs hold. The array has gaps. */
const itg_proxy *itg_physics_proxies(const itg_physics *physics);
/* A node's proxies in the order of their keys: start with NULL for `previous`, and stop at NULL. */
const itg_proxy *itg_physics_next_on(const itg_physics *physics, itg_node node, const itg_proxy *previous);
/* NULL if there is none now. */
const itg_proxy *itg_physics_find(const itg_physics *physics, uint32_t key);

/* For the next itg_physics_solid_pairs only, counts a driven proxy as filling `bounds`: where it may get to this tick.
 */
void itg_physics_widen(itg_physics *physics, const itg_proxy *proxy, itg_aabb bounds);

/* The pairs of solid proxies whose bounds touch, that may collide, and of which at least one belongs to a body. In
 * each, a has the lower key, and they are sorted by a's key and then b's. Good until the next call for pairs. */
const itg_value_pairs *itg_physics_solid_pairs(itg_physics *physics);
/* Every pair of proxies whose bounds touch, unfiltered and in no repeatable order: the broad phase alone. */
const itg_value_pairs *itg_physics_near_pairs(itg_physics *physics);

/* False for colliders of one node, owner or handler, of layers that pass through each other, or of an ignored pair. */
bool itg_physics_may_collide(const itg_physics *physics, const itg_proxy *a, const itg_proxy *b);

/* Return false to stop. */
typedef bool itg_proxy_visitor(void *context, const itg_proxy *proxy);

/* Visits the proxies that pass the filter and whose bounds touch `box`, in no repeatable order. */
void itg_physics_visit(const itg_physics *physics, itg_aabb box, const itg_filter *filter, itg_proxy_visitor *visit,
                       void *context);

/* Says that two proxies touch in this tick; the normal runs from a to b. Say it in every tick that they do, asleep or
 * awake, as silence is an exit. It is cheapest in the order of the pairs. Of repeats, the first counts. */
void itg_physics_touch(itg_physics *physics, const itg_proxy *a, const itg_proxy *b, itg_vec3 point, itg_vec3 normal);

/* Says that a body or a mover got to where it is by this motion, rather than by a teleport. If it was fast, the
 * triggers that it went right through then notice it. */
void itg_physics_travelled(itg_physics *physics, itg_node owner, itg_vec3 motion);

/* The node's pose when the last tick's physics ended; for one that had no collider then, its pose now. */
itg_affine itg_physics_last_pose(const itg_physics *physics, itg_node node);
/* Whether a proxy has appeared, moved or changed its form since then. Sleeping bodies beside it should wake. */
bool itg_physics_disturbed(const itg_physics *physics, const itg_proxy *proxy);
