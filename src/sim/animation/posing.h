/* From a skin's bones to posed vertices. All of it but the rig is worked out on demand, from the World as it is, and
 * kept only so that the same pose is not skinned twice. */
#pragma once

#include "core/assets/model.h"
#include "core/geometry/wide_affine.h"
#include "integral/animation.h"
#include "sim/animation/skin_data.h"
#include "sim/content/posed.h"

/* ---- skin.c ---- */

typedef struct {
    itg_node node; /* none if it was not found: its vertices then stay at rest */
    itg_affine inverse_bind;
    uint64_t measured; /* 1 if the bind is where the bone stood when it was found */
} itg_bone;

typedef ITG_ARRAY(itg_bone) itg_bones;

typedef struct {
    const itg_bone *bones;
    int count;
    uint64_t stamp; /* a hash of what it was made from */
} itg_rig;

/* The skin's own rig if that is up to date, or else one that is made in `scratch`. Empty for a node with no skin. */
itg_rig itg_rig_of(const itg_world *world, itg_node node, itg_bones *scratch);
/* Makes that the skin's own. */
void itg_keep_rig(itg_world *world, itg_node node, itg_bones *scratch);
/* The bones of a brush's skin: those that it lists, or else those that its weights name. */
const itg_bone_list *itg_brush_bones(itg_store *store, const itg_skin *skin);

/* ---- posing.c ---- */

typedef struct {
    uint64_t visit;
    int index; /* in `places`, during that visit */
} itg_placed_node;

/* A zeroed one is ready. */
typedef struct {
    itg_map poses; /* by slot */
    itg_map skins; /* by the mesh's name */
    itg_bones rig;
    ITG_ARRAY(itg_placed_node) placed; /* by slot */
    ITG_ARRAY(itg_wide_affine) places; /* of one skin's bones, so that they stay in the cache */
    uint64_t visit;
    ITG_ARRAY(itg_affine) palette;
    ITG_ARRAY(float) morphs;
} itg_poser;

bool itg_pose_between(const itg_world *world, itg_node node, float alpha, itg_posed_vertices *posed);
const itg_brush_mesh *itg_pose_brush(const itg_world *world, itg_node node, float alpha);
itg_posed_surface itg_pose_surface(const itg_world *world, itg_node node, float alpha);
/* Frees the poses of nodes that have gone. */
void itg_poser_tidy(itg_poser *poser, const itg_world *world);
void itg_poser_free(itg_poser *poser);

/* ---- pose_queries.c ---- */

/* The nearest hit on a skin that blocks rays. */
bool itg_raycast_skins(const itg_world *world, itg_vec3 origin, itg_vec3 direction, float length, itg_filter filter,
                       itg_hit *hit);
