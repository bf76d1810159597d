/* What the editor remembers for its user, whatever the game. To add a preference, add a member and a line in the table.
 */
#pragma once

#include "core/base/path.h"
#include "core/scene/description.h"

typedef enum { ITG_NO_WIRES, ITG_SILHOUETTE_WIRES, ITG_INTERIOR_WIRES, ITG_ALL_WIRES } itg_wireframe;
typedef enum { ITG_NO_SHADING, ITG_FLAT_SHADING, ITG_LIT_SHADING } itg_shading;

typedef struct {
    float handle_size;
    itg_color handle_color, hover_color, selected_color, grid_color;
    float grid_spacing, interface_scale;
    int32_t wireframe, shading;
    float outliner_width, inspector_width, drawer_height;
    bool grid, snap, colliders, outliner, inspector, drawer, local_axes, unused;
} itg_preferences;

extern const itg_component_type itg_preferences_type;

/* integral/editor.json in the user's folder for configuration; empty if there is none. */
itg_path itg_preferences_path(void);

/* A file that is missing or cannot be read gives the defaults; the second is logged. */
itg_preferences itg_preferences_load(const char *path, itg_store *store, itg_log *log);
bool itg_preferences_save(const itg_preferences *preferences, const char *path, itg_store *store, itg_error *error);
