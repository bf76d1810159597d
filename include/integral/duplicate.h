/* Copying live nodes. */
#pragma once

#include "integral/error.h"
#include "integral/node.h"

/* A new sibling with the fields that the node and all below it now have. Links among them lead to the copies, and their
 * scripts start afresh. On an error it returns ITG_NO_NODE. */
itg_node itg_duplicate(itg_world *world, itg_node node, itg_error *error);
