/* The character that is being rigged or animated: its nodes as authored, and a pose for them. The pose is the editor's
 * alone. It is put on the live nodes only while they are drawn, so the game and its history never see it. */
#pragma once

#include "core/assets/clip.h"
#include "tools/editor/editor.h"

typedef struct {
    itg_id id;
    int parent; /* -1 for the root */
    int path;   /* where its path from the root begins in `paths` */
    int limbs;  /* how many of its children are bones */
    bool is_bone;
    itg_transform rest, local;
    itg_affine rest_matrix; /* in the root's space */
    itg_affine matrix;      /* posed, in world space */
} itg_joint;

typedef struct {
    itg_id root;                 /* 0 for none */
    itg_id mesh;                 /* the brush that is traced and bound, or 0 */
    ITG_ARRAY(itg_joint) joints; /* in tree order, the root first */
    itg_buffer paths;
    itg_affine anchor;   /* where the root stood when it was taken up, so that it holds still while the game runs */
    itg_affine authored; /* the root's authored pose at that time */
    int revision;
} itg_puppet;

/* The one that the selection is, or last was, part of: the nearest animator above it, or else the art that its bones
 * are below. Its joints are good until the next call that follows a command. */
itg_puppet *itg_editor_puppet(itg_editor *editor);
/* Reads the nodes at and below `puppet->root` into a puppet of the caller's own. */
void itg_puppet_read(itg_puppet *puppet, const itg_editor *editor);
void itg_puppet_free(itg_puppet *puppet);

static inline const char *itg_joint_path(const itg_puppet *puppet, int joint) {
    return puppet->paths.items + puppet->joints.items[joint].path;
}

/* Each is an index, or -1. Paths are read as a clip's are. */
int itg_joint_at_path(const itg_puppet *puppet, const char *path);
int itg_joint_with_id(const itg_puppet *puppet, itg_id id);
int itg_selected_joint(itg_editor *editor);
/* The one whose path has left for right, near for far or front for back; or else the same one. */
int itg_twin_joint(const itg_puppet *puppet, int joint);

/* Sets every `local`, to the rest pose if `clip` is NULL. */
void itg_puppet_sample(itg_puppet *puppet, const itg_clip *clip, float time);
/* Works out every `matrix` from them. */
void itg_puppet_place(itg_puppet *puppet);
/* The posed matrix of the space that a joint's `local` is in. */
itg_affine itg_joint_frame(const itg_puppet *puppet, int joint);

/* A member of one of a node's components as authored, or NULL. With NULL for `field`, the component. */
json_t *itg_authored_field(const itg_editor *editor, itg_id id, const char *component, const char *field);

/* ---- costume.c ---- */

/* Puts the puppet's pose on the live nodes, with the other fields that a clip, which may be NULL, has at a time. */
void itg_puppet_dress(itg_editor *editor, const itg_clip *clip, float time);
/* Must follow as soon as they have been drawn. With nothing on, it does nothing. */
void itg_puppet_undress(itg_editor *editor);
/* The field that "COMPONENT.FIELD" names, if a clip can move it; otherwise NULL. */
const itg_field *itg_keyable_field(const itg_editor *editor, const char *path, const itg_component_type **type);
