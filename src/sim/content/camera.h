/* `camera`: a view of the world from its node, which may follow another. */
#pragma once

#include "integral/component.h"
#include "integral/view.h"

/* A shake or a flash, as it fades. */
typedef struct {
    float strength, seconds, seconds_left;
} itg_jolt;

typedef struct {
    itg_link target;
    float height, fov, near_plane, far_plane;
    itg_rect viewport; /* as shares of the frame, from its top left */
    itg_rect limits;
    itg_vec2 offset, dead_zone, look_ahead;
    float smoothing, pixels_per_metre;
    float max_height, margin;
    bool pixel_perfect, captures_mouse, frames_players;

    bool following;       /* it has found its target, so the two below are good */
    uint32_t turn;        /* the camera enabled last has the highest */
    itg_vec2 focus;       /* the dead zone's centre */
    itg_rect room_limits; /* it aims within these too, as the room of its target asks */
    itg_vec2 lead;        /* how far ahead it looks now */

    itg_rect group; /* the bounds of the players that it frames */
    int32_t group_count;
    float widened, widened_before; /* metres beyond `height`, now and a tick ago */
    itg_jolt shake, flash;
    itg_vec3 flash_color;
} itg_camera;

extern const itg_component_type itg_camera_type;

enum { ITG_MAX_VIEWS = 16 };

/* The active camera that was enabled last, or ITG_NO_NODE. */
itg_node itg_active_camera(const itg_world *world);
/* The cameras that show, in the order to draw them: each active one whose viewport no later one covers. */
int itg_showing_cameras(const itg_world *world, itg_node cameras[ITG_MAX_VIEWS]);

/* What a camera sees in a frame of some size, `alpha` of the way through the last tick (1 for now). With ITG_NO_NODE,
 * or a node with no camera, it is a view of the origin. */
itg_view itg_camera_view(const itg_world *world, itg_node camera, itg_vec2 frame, float alpha);
/* The same as the tick sees it: now, and in screen units, which is how the pointer is given. */
itg_view itg_camera_screen_view(const itg_world *world, itg_node camera);

/* These two are for drawing, and heed the player's settings. */
itg_view itg_shaken_view(const itg_world *world, itg_node camera, itg_view view, float alpha);
void itg_draw_flash(itg_canvas *canvas, const itg_world *world, itg_node camera, float alpha);
/* The camera's own, once a tick. */
void itg_fade_jolts(itg_camera *camera, float dt);

/* Pixels a screen unit: the most at which the window size in the settings still fits the frame. */
float itg_screen_scale(const itg_settings *settings, itg_vec2 frame);
