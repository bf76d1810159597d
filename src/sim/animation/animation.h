/* The system that steps animators and poses skins, and what tools need of them. */
#pragma once

#include "core/assets/library.h"
#include "core/assets/state_machine.h"
#include "integral/animation.h"

extern const itg_system itg_animation_system;

/* The node at a path from another: child by child, where ".." goes up, or else the first below that itg_find finds.
 * The empty path is `from` itself. */
itg_node itg_follow_path(const itg_world *world, itg_node from, const char *path);

/* Each fails with the first thing that stops the node's component from working in full: a file that cannot be read, or
 * a clip, a bone or a field that is not there. */
bool itg_animator_check(const itg_world *world, itg_node node, itg_error *error);
bool itg_skin_check(const itg_world *world, itg_node node, itg_error *error);

/* Whether the machine declares a parameter as true, false or a trigger. */
bool itg_animator_is_flag(const itg_world *world, itg_node node, const char *parameter);
