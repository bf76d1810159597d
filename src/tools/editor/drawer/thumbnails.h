/* The pictures of model files, and of prefabs that have models. Each is painted again when its file changes. */
#pragma once

#include "tools/editor/drawer/portrait.h"
#include "tools/editor/editor.h"

/* The image's name for the canvas, or NULL if the file shows no model. Good until the next call. */
const char *itg_editor_thumbnail(itg_editor *editor, const char *path);
/* Hands the canvas those that are new, before anything draws them. */
void itg_editor_send_thumbnails(itg_editor *editor, itg_canvas *canvas);
