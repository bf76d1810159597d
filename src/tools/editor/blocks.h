/* Blocks: ordinary nodes with a built-in shape for a model, and a collider that fits it. */
#pragma once

#include "sim/content/model.h"
#include "tools/editor/editor.h"

/* A new description. With no name, it is called after its shape. */
json_t *itg_block_description(const char *name, itg_model_shape shape, itg_vec3 size);
/* Resizes a shape. Its collider follows if it fitted before, and stairs keep steps that can be climbed. */
bool itg_block_resize(itg_editor *editor, itg_id id, itg_vec3 size, itg_error *error);

/* Either side of an edit in the inspector: the selected blocks whose shapes it changed get colliders to match. */
void itg_blocks_note(itg_editor *editor);
void itg_blocks_refit(itg_editor *editor);
