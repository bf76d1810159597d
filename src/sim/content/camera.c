#include "sim/content/camera.h"

#include <string.h>

#define LAG_SHARE 0.25f /* of the view: how far from its middle smoothing may leave a moving target */
#define WIDENING_SECONDS 0.12
#define NARROWING_SECONDS 0.6

static const itg_camera defaults = {
    .height = ITG_DEFAULT_VIEW_HEIGHT,
    .near_plane = 0.05f,
    .far_plane = ITG_DEFAULT_FAR_PLANE,
    .viewport = {0, 0, 1, 1},
    .pixels_per_metre = 16,
    .max_height = 2 * ITG_DEFAULT_VIEW_HEIGHT,
    .margin = 3,
};

/* ---- Which cameras show ---- */

static void activated(itg_world *world, itg_node node) {
    itg_components all = itg_all(world, &itg_camera_type);
    const itg_camera *cameras = all.items;
    uint32_t highest = 0;
    for (int i = 0; i < all.count; i++)
        highest = cameras[i].turn > highest ? cameras[i].turn : highest;

    itg_camera *camera = itg_get(world, node, &itg_camera_type);
    camera->turn = highest + 1;
    camera->following = false;
}

/* The active camera enabled last of those enabled before a turn. */
static itg_node latest_before(const itg_world *world, uint32_t turn) {
    itg_components all = itg_all(world, &itg_camera_type);
    const itg_camera *cameras = all.items;
    int best = -1;
    for (int i = 0; i < all.count; i++)
        if (cameras[i].turn < turn && (best < 0 || cameras[i].turn > cameras[best].turn) &&
            itg_active(world, all.nodes[i]))
            best = i;
    return best < 0 ? ITG_NO_NODE : all.nodes[best];
}

itg_node itg_active_camera(const itg_world *world) {
    return latest_before(world, UINT32_MAX);
}

static bool covers(itg_rect over, itg_rect under) {
    return over.x <= under.x && over.y <= under.y && over.x + over.width >= under.x + under.width &&
           over.y + over.height >= under.y + under.height;
}

int itg_showing_cameras(const itg_world *world, itg_node cameras[ITG_MAX_VIEWS]) {
    int count = 0;
    for (itg_node node = itg_active_camera(world); node.slot && count < ITG_MAX_VIEWS;) {
        const itg_camera *camera = itg_get(world, node, &itg_camera_type);
        bool hidden = false;
        for (int i = 0; i < count; i++)
            hidden |= covers(((itg_camera *)itg_get(world, cameras[i], &itg_camera_type))->viewport, camera->viewport);

        if (!hidden) {
            memmove(cameras + 1, cameras, (size_t)count++ * sizeof *cameras);
            cameras[0] = node;
        }
        node = covers(camera->viewport, defaults.viewport) ? ITG_NO_NODE : latest_before(world, camera->turn);
    }
    return count;
}

/* ---- What they see ---- */

float itg_screen_scale(const itg_settings *settings, itg_vec2 frame) {
    return itg_min(frame.x / settings->window.x, frame.y / settings->window.y);
}

static bool is_pixel_perfect(const itg_camera *camera) {
    return camera->pixel_perfect && camera->fov == 0;
}

/* The view from the origin. */
static itg_view lens_view(const itg_camera *camera, itg_vec2 frame) {
    itg_rect share = camera->viewport;
    float left = roundf(share.x * frame.x), top = roundf(share.y * frame.y);
    itg_view view = {
        .rotation = ITG_QUAT_IDENTITY,
        .height = camera->height,
        .fov = camera->fov,
        .near_plane = camera->near_plane,
        .far_plane = camera->far_plane,
        .viewport = {left, top, roundf((share.x + share.width) * frame.x) - left,
                     roundf((share.y + share.height) * frame.y) - top},
    };

    if (is_pixel_perfect(camera) && view.viewport.height > 0) {
        float magnification = floorf(view.viewport.height / (camera->height * camera->pixels_per_metre) + 1e-4f);
        view.height = view.viewport.height / (itg_max(magnification, 1) * camera->pixels_per_metre);
    }
    return view;
}

/* A view larger than its limits is centred on them. */
static float keep_between(float centre, float half, float start, float length) {
    if (length <= 0)
        return centre;
    return 2 * half < length ? itg_clamp(centre, start + half, start + length - half) : start + length / 2;
}

/* A perspective view keeps what it sees of the plane z = 0 within them. */
static itg_vec3 within_limits(itg_rect limits, const itg_view *view, itg_vec3 centre) {
    float half_pixel = (float)((view->fov > 0 ? fabsf(centre.z) : 1) / itg_view_zoom(view) / 2);
    centre.x = keep_between(centre.x, view->viewport.width * half_pixel, limits.x, limits.width);
    centre.y = keep_between(centre.y, view->viewport.height * half_pixel, limits.y, limits.height);
    return centre;
}

/* Puts the edge of a view, which is `pixels` across, on a whole pixel of the world. */
static float snap(float centre, float pixels, double zoom) {
    return (float)((round(centre * zoom - pixels / 2) + pixels / 2) / zoom);
}

itg_view itg_camera_view(const itg_world *world, itg_node camera, itg_vec2 frame, float alpha) {
    const itg_camera *lens = itg_get(world, camera, &itg_camera_type);
    if (!lens)
        return lens_view(&defaults, frame);

    itg_view view = lens_view(lens, frame);
    view.height += lens->widened_before + (lens->widened - lens->widened_before) * alpha;
    itg_affine pose = itg_world_matrix_between(world, camera, alpha);
    view.rotation = itg_affine_decompose(&pose).rotation;
    view.position = within_limits(lens->limits, &view, pose.origin);

    if (is_pixel_perfect(lens)) {
        view.position.x = snap(view.position.x, view.viewport.width, itg_view_zoom(&view));
        view.position.y = snap(view.position.y, view.viewport.height, itg_view_zoom(&view));
    }
    return view;
}

itg_view itg_camera_screen_view(const itg_world *world, itg_node camera) {
    itg_vec2 size = itg_world_input(world)->view_size;
    return itg_camera_view(world, camera, size.x > 0 && size.y > 0 ? size : itg_world_settings(world)->window, 1);
}

/* ---- Following ---- */

/* Along one axis: the target pushes the dead zone, and the lead grows the way that it was pushed. */
static void track(float target, float dead_zone, float look_ahead, float *focus, float *lead) {
    float pushed_to = itg_clamp(*focus, target - dead_zone / 2, target + dead_zone / 2);
    *lead = itg_clamp(*lead + (pushed_to - *focus), -look_ahead, look_ahead);
    *focus = pushed_to;
}

/* It backs away briskly, so that nobody runs out of sight, and closes in at leisure. */
static void widen(itg_camera *camera, const itg_view *view, bool cut, float dt) {
    float goal = 0;
    if (camera->group_count > 1 && camera->fov == 0) {
        itg_vec2 needed = {camera->group.width + 2 * (camera->margin + fabsf(camera->offset.x)),
                           camera->group.height + 2 * (camera->margin + fabsf(camera->offset.y))};
        float height = itg_max(needed.y, needed.x * view->viewport.height / itg_max(view->viewport.width, 1));
        goal = itg_max(itg_min(height, camera->max_height) - view->height, 0);
    }

    double seconds = goal > camera->widened ? WIDENING_SECONDS : NARROWING_SECONDS;
    float left = cut || camera->widened == goal ? 0 : (camera->widened - goal) * (float)itg_exp(-dt / seconds);
    camera->widened = goal + (fabsf(left) > 1e-3f ? left : 0);
    camera->widened_before = cut ? goal : camera->widened_before;
}

/* Along one axis: a target that runs or falls towards the edge of the view drags the camera along at its own speed. */
static float keep_up(float eased, float from, float goal, float target, float step, float extent) {
    bool escaping = (target - eased) * copysignf(1, step) > LAG_SHARE * extent && fabsf(step) < extent / 8;
    float dragged = itg_clamp(from + step, itg_min(eased, goal), itg_max(eased, goal));
    return escaping && (goal - eased) * step > 0 ? dragged : eased;
}

static itg_vec3 ease(const itg_camera *camera, const itg_view *view, itg_vec3 from, itg_vec3 goal, itg_vec2 step,
                     float dt) {
    itg_vec3 eased = itg_mix(goal, from, (float)itg_exp(-(double)dt / camera->smoothing));
    if (camera->fov > 0)
        return eased;

    float width = view->height * view->viewport.width / itg_max(view->viewport.height, 1);
    return itg_v3(keep_up(eased.x, from.x, goal.x, camera->focus.x, step.x, width),
                  keep_up(eased.y, from.y, goal.y, camera->focus.y, step.y, view->height), eased.z);
}

static void late_update(itg_world *world, itg_node node, float dt) {
    itg_camera *camera = itg_get(world, node, &itg_camera_type);
    itg_node target = itg_follow(world, camera->target);
    bool cut = !camera->following;
    bool framing = camera->group_count > (target.slot ? 1 : 0);
    itg_fade_jolts(camera, dt);
    camera->widened_before = camera->widened;
    camera->following = target.slot || framing;
    if (!camera->following)
        return;

    itg_vec2 subject =
        framing ? itg_v2(camera->group.x + camera->group.width / 2, camera->group.y + camera->group.height / 2)
                : itg_xy(itg_world_position(world, target));
    if (cut || camera->group_count > 1) {
        camera->focus = subject;
        camera->lead = itg_v2(0, 0);
    }
    itg_vec2 was = camera->focus;
    track(subject.x, camera->dead_zone.x, camera->look_ahead.x, &camera->focus.x, &camera->lead.x);
    track(subject.y, camera->dead_zone.y, camera->look_ahead.y, &camera->focus.y, &camera->lead.y);

    itg_view view = lens_view(camera, itg_world_settings(world)->window);
    widen(camera, &view, cut, dt);
    view.height += camera->widened;
    itg_vec3 position = itg_world_position(world, node);
    itg_vec2 aim = itg_add2(itg_add2(camera->focus, camera->lead), camera->offset);
    itg_vec3 goal = within_limits(camera->room_limits, &view, itg_v3(aim.x, aim.y, position.z));
    goal = within_limits(camera->limits, &view, goal);
    if (!cut && camera->smoothing > 0)
        goal = ease(camera, &view, position, goal, itg_sub2(camera->focus, was), dt);

    itg_set_world_position(world, node, goal);
    if (cut)
        itg_skip_interpolation(world, node);
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_camera *camera = component;
    if (camera->viewport.width <= 0 || camera->viewport.height <= 0)
        return itg_fail(error, "viewport: its width and height must be above zero");
    if (camera->limits.width < 0 || camera->limits.height < 0)
        return itg_fail(error, "limits: its width and height cannot be negative");
    if (camera->fov > 0 && camera->fov < 0.01f)
        return itg_fail(error, "fov: it must be zero, or at least 0.01");
    if (camera->far_plane <= camera->near_plane)
        return itg_fail(error, "far_plane: it must be beyond near_plane");
    return true;
}

static const itg_field fields[] = {
    ITG_FIELD(itg_camera, height, ITG_FLOAT, .min = 1e-4f, .max = 1e7f,
              .doc = "How many metres an orthographic view is tall."),
    ITG_FIELD(itg_camera, fov, ITG_FLOAT, .min = 0, .max = 179,
              .doc = "Degrees from top to bottom, for perspective. Zero is orthographic."),
    ITG_FIELD(itg_camera, near_plane, ITG_FLOAT, .positive = true, .doc = "The nearest that perspective sees."),
    ITG_FIELD(itg_camera, far_plane, ITG_FLOAT, .positive = true, .max = 1e9f,
              .doc = "The farthest that it sees. An orthographic view sees as far behind too."),
    ITG_FIELD(itg_camera, viewport, ITG_RECT, .min = 0, .max = 1,
              .doc = "The part of the frame that it fills, in shares of the frame from its top left."),
    ITG_FIELD(itg_camera, target, ITG_LINK, .doc = "A node to follow in X and Y."),
    ITG_FIELD(itg_camera, offset, ITG_VEC2, .min = -1e6f, .max = 1e6f,
              .doc = "Where it aims, in metres from the target."),
    ITG_FIELD(itg_camera, dead_zone, ITG_VEC2, .min = 0,
              .doc = "The width and height of a box in which the target moves without moving the camera."),
    ITG_FIELD(itg_camera, look_ahead, ITG_VEC2, .min = 0,
              .doc = "How many metres it gains on a target that keeps going one way."),
    ITG_FIELD(itg_camera, smoothing, ITG_FLOAT, .min = 0,
              .doc = "The seconds in which it closes 63% of the way to its aim. Zero keeps up exactly."),
    ITG_FIELD(itg_camera, frames_players, ITG_BOOL,
              .doc = "With several players, or with no target, it follows the middle of them all."),
    ITG_FIELD(itg_camera, max_height, ITG_FLOAT, .min = 0, .max = 1e7f,
              .doc = "How many metres tall an orthographic view may grow to frame the players."),
    ITG_FIELD(itg_camera, margin, ITG_FLOAT, .min = 0, .max = 1e6f,
              .doc = "The metres that it shows beyond each of them."),
    ITG_FIELD(itg_camera, limits, ITG_RECT, .min = -1e9f, .max = 1e9f,
              .doc = "The view stays inside this: left, bottom, width and height. A zero size leaves that axis free."),
    ITG_FIELD(itg_camera, pixel_perfect, ITG_BOOL,
              .doc = "Makes each pixel of the art a whole number of the frame's, by showing more than `height`."),
    ITG_FIELD(itg_camera, pixels_per_metre, ITG_FLOAT, .min = 1e-3f, .max = 1e6f,
              .doc = "The art's scale, for pixel_perfect."),
    ITG_FIELD(itg_camera, captures_mouse, ITG_BOOL,
              .doc = "While it is the active camera, the mouse is hidden and drives `mouse:x` and `mouse:y`."),
};

const itg_component_type itg_camera_type = {
    .name = "camera",
    .doc = "A view down its node's -Z, centred on the node. The one enabled last is the active one.",
    .size = sizeof(itg_camera),
    .defaults = &defaults,
    ITG_FIELDS(fields),
    .check = check,
    .late_update = late_update,
    .activated = activated,
};
