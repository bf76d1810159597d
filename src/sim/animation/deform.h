/* Morphing and skinning a mesh's vertices, with no World. */
#pragma once

#include "core/assets/model.h"
#include "core/base/jobs.h"

/* Room for a mesh's vertices. `normals` may be NULL, and is not written if the mesh has none. */
typedef struct {
    itg_vec3 *positions, *normals;
} itg_deformed;

/* Adds the morph targets, by a weight for each, and then moves every vertex by its four joints. `palette` takes the
 * mesh's space to the result's for each joint: the bone's matrix times its inverse bind. Either may be NULL, which
 * skips that step. Returns the bounds of the positions. It takes one vertex at a time, so it is for a single pose. */
itg_aabb itg_deform(const itg_model_mesh *mesh, const float *morphs, const itg_affine *palette, itg_deformed out);

/* The joints that a vertex has a weight for, each once and in rising order, which is the order they are summed in. */
typedef struct {
    int count;
    uint16_t joints[4];
    float weights[4];
} itg_influences;

itg_influences itg_influences_of(const itg_model_mesh *mesh, int vertex);

/* Writes the mesh's vertices, with their morph targets added, to `out`. */
void itg_morph_mesh(const itg_model_mesh *mesh, const float *morphs, itg_deformed out);

/* ---- packed_skin.c: for pose after pose ---- */

/* A mesh's vertices in bundles of eight, sorted so that those of a bundle follow much the same joints. */
typedef struct itg_packed_skin itg_packed_skin;

/* The mesh must have joints. */
itg_packed_skin *itg_pack_skin(const itg_model_mesh *mesh);
void itg_packed_skin_free(itg_packed_skin *skin);
/* For tests: keeps to the instructions that every processor of its family has. */
void itg_packed_skin_keep_narrow(itg_packed_skin *skin);

/* The same bits as itg_deform gives for the mesh that was packed. There must be a palette. `jobs` may be NULL. */
itg_aabb itg_deform_packed(const itg_packed_skin *skin, const itg_model_mesh *mesh, const float *morphs,
                           const itg_affine *palette, itg_deformed out, itg_jobs *jobs);
