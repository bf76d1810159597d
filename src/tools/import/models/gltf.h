/* What the files of the glTF 2.0 reader share. As with entries, the first complaint is kept and later reads give
 * nothing, so a caller need only test for NULL and ITG_NONE. */
#pragma once

#include "tools/import/entry.h"
#include "tools/import/models/scene.h"

/* Small enough that sums of products of such numbers stay finite. */
#define ITG_GLTF_LARGEST 1e9

/* An accessor's elements, unpacked. Exactly one of the two arrays is there, unless it is absent or has failed. */
typedef struct {
    int count, width;
    const float *floats;
    const uint32_t *wholes;
} itg_gltf_numbers;

typedef struct {
    itg_scene *scene;
    itg_entry root;
    itg_path folder;
    bool converted;                 /* another program has just written it from the scene's source */
    itg_bytes chunk;                /* the binary part of a .glb */
    itg_bytes *buffers;             /* each read when it is first needed */
    itg_gltf_numbers *accessors;    /* the same */
    int (*uv_sources)[ITG_UV_SETS]; /* by material: the TEXCOORD_n that fills each of our sets */
    int *mesh_skins;                /* by mesh: a skin that poses it, or ITG_NONE */
} itg_gltf;

/* ---- gltf_values.c ---- */

/* A member that is an index into one of the file's lists; ITG_NONE if it is absent. */
int itg_gltf_index(const itg_gltf *gltf, const itg_entry *entry, const char *key, const char *list);
/* The same for an item of a list of indices. */
int itg_gltf_index_at(const itg_gltf *gltf, const itg_entry *entry, const char *key, int at, const char *list);
/* An item of one of the file's lists, labelled with its name. */
itg_entry itg_gltf_item(const itg_gltf *gltf, const char *list, int index);
/* `json` is NULL when the entry does not use that extension. */
itg_entry itg_gltf_extension(const itg_entry *entry, const char *name);
float itg_gltf_float(const itg_entry *entry, const char *key, float otherwise);
/* Leaves `numbers` alone, and returns false, when the member is absent. */
bool itg_gltf_floats(const itg_entry *entry, const char *key, int count, float *numbers);
/* From sixteen numbers, a column at a time. */
itg_affine itg_gltf_matrix(const float *m);

/* ---- gltf_data.c ---- */

/* Appends the bytes of a data URI. False, with no complaint, for any other URI. */
bool itg_gltf_embedded(const itg_entry *entry, const char *uri, itg_buffer *bytes);
/* The file that a URI names. */
itg_path itg_gltf_locate(const itg_gltf *gltf, const char *uri);
/* The bytes of the buffer view that a member names. */
itg_bytes itg_gltf_view(itg_gltf *gltf, const itg_entry *entry, const char *key, int *stride);
/* The accessor that a member names, whose elements must have from `least` to `most` numbers. */
itg_gltf_numbers itg_gltf_read_floats(itg_gltf *gltf, const itg_entry *entry, const char *key, int least, int most);
itg_gltf_numbers itg_gltf_read_wholes(itg_gltf *gltf, const itg_entry *entry, const char *key, int width);
/* itg_scene_block within the scene's limit, or NULL and a complaint. */
void *itg_gltf_block(itg_gltf *gltf, const itg_entry *entry, uint64_t count, size_t size);

/* ---- The steps, in their order ---- */

void itg_gltf_read_materials(itg_gltf *gltf);
void itg_gltf_read_tree(itg_gltf *gltf);
void itg_gltf_read_skins(itg_gltf *gltf);
void itg_gltf_read_meshes(itg_gltf *gltf);
void itg_gltf_furnish_nodes(itg_gltf *gltf);
void itg_gltf_read_animations(itg_gltf *gltf);

/* Gives a surface its four heaviest joints. They must be ones of `skin`. */
void itg_gltf_read_weights(itg_gltf *gltf, const itg_entry *attributes, const itg_scene_skin *skin,
                           itg_surface_draft *surface);
/* The components, as a description has them. */
json_t *itg_gltf_camera(const itg_gltf *gltf, int index);
json_t *itg_gltf_light(const itg_gltf *gltf, const itg_entry *use);
