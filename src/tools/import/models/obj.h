/* What the files of the Wavefront OBJ reader share. */
#pragma once

#include "tools/import/models/scene.h"

/* ---- obj_lines.c: the syntax of both OBJ and MTL ---- */

typedef struct {
    const char *path;
    itg_buffer text;
    char *next;
    int line, next_line;
    const char *rest; /* of the line in hand */
} itg_obj_lines;

/* Free `text` whether or not this succeeds. */
bool itg_obj_open(itg_obj_lines *lines, const char *path, itg_error *error);
/* The first word of the next statement, or NULL at the end. Comments are gone, and continued lines joined. */
const char *itg_obj_next(itg_obj_lines *lines);
/* Takes up to `most` numbers from the line, and returns how many there were. It stops at any other word. */
int itg_obj_numbers(itg_obj_lines *lines, float *numbers, int most);
/* Takes a word, of which as much as fits is returned. */
itg_path itg_obj_word(itg_obj_lines *lines);
/* The file that a statement names. An absolute path from another machine is looked for beside the model. */
itg_path itg_obj_locate(const itg_obj_lines *lines, const char *name);

/* ---- obj_materials.c ---- */

/* Adds an MTL file's materials to the scene, and their indices to `by_name`. What is wrong with it is a warning. */
void itg_obj_read_materials(itg_scene *scene, const char *path, itg_map *by_name);

/* ---- obj_meshes.c ---- */

/* Each counts from 0, or is ITG_NONE. */
typedef struct {
    int position, uv, normal;
} itg_obj_corner;

typedef struct {
    int object, material, smoothing; /* a smoothing group of 0 is flat */
    int first_corner, corner_count;
} itg_obj_face;

typedef struct {
    itg_vec3 position;
    uint8_t color[4];
} itg_obj_vertex;

typedef struct {
    itg_scene *scene;
    ITG_ARRAY(itg_obj_vertex) vertices;
    ITG_ARRAY(itg_vec2) uvs;
    ITG_ARRAY(itg_vec3) normals;
    ITG_ARRAY(itg_obj_corner) corners;
    ITG_ARRAY(itg_obj_face) faces;
    ITG_ARRAY(const char *) objects; /* their names */
    bool colored;
} itg_obj;

/* A node and a mesh for each object that has faces. Errors give only the cause. */
bool itg_obj_add_objects(itg_obj *obj, itg_error *error);
