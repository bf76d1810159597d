/* Small glTF files for the importer's tests. JSON is written as for test_json. Each call fails the test if it fails. */
#pragma once

#include "support/engine.h"
#include "tools/import/models/convert.h"

enum { TEST_I8 = 5120, TEST_U8, TEST_I16, TEST_U16, TEST_U32 = 5125, TEST_F32 };

typedef struct {
    json_t *json;
    itg_buffer data; /* of buffer 0 */
} test_gltf;

/* Accessor 0 holds the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), which mesh 0 draws at node 0, "thing". */
test_gltf test_gltf_triangle(void);
/* That triangle on two bones, with a plain node between them, and a clip that turns the second by 90 degrees about Z in
 * a second. Its third corner follows that bone, which is at (0, 0.5, 0). Accessors 1 to 5 are the joints, weights,
 * inverse binds, times and rotations. */
test_gltf test_gltf_skinned(int joint_type);
void test_gltf_free(test_gltf *gltf);

/* Each adds a view of its own, and returns the index of what it names. */
int test_gltf_view(test_gltf *gltf, const void *bytes, size_t size);
int test_gltf_accessor(test_gltf *gltf, int component_type, const char *type, const char *numbers);
/* `path` is such as "nodes/0/scale", and may end one past a list's last item. The value "null" removes a member. */
void test_gltf_set(test_gltf *gltf, const char *path, const char *format, ...) ITG_PRINTF(3);

/* A name that ends in .gltf gets "data.bin" beside it. Returns the whole path. */
itg_path test_gltf_write(const test_gltf *gltf, const char *folder, const char *name);

/* A file as it is read. */
typedef struct {
    itg_path path;
    itg_log log;
    itg_conversion how;
    itg_bundle bundle;
    itg_scene scene;
} test_scene;

test_scene *test_scene_read(itg_path path);
/* Writes it, frees it and reads it. */
test_scene *test_scene_of(test_gltf *gltf);
void test_scene_free(test_scene *read);
void test_assert_warned(const itg_log *log, const char *part);

itg_vec3 test_json_vec3(const json_t *list);
