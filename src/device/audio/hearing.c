#include "device/audio/hearing.h"

#include "sim/places/room.h"

/* Nothing is wholly in one ear, which is unpleasant in headphones. */
#define WIDEST_PAN 0.8f
/* The share that is lost of a sound right behind the ear, and the metres within which one has no clear side. */
#define REAR_LOSS 0.25f
#define HEAD_SIZE 0.5f

static itg_ear ear_of(itg_view view) {
    float half_width = view.fov > 0 ? 0 : view.height / 2 * view.viewport.width / itg_max(view.viewport.height, 1);
    return (itg_ear){view.position, itg_rotate(view.rotation, itg_v3(1, 0, 0)),
                     itg_rotate(view.rotation, itg_v3(0, 0, 1)), half_width};
}

itg_ears itg_find_ears(const itg_world *world) {
    itg_ears ears = {0};
    itg_components listeners = itg_all(world, &itg_listener_type);
    for (int i = 0; i < listeners.count && ears.count < ITG_MAX_VIEWS; i++) {
        if (!itg_active(world, listeners.nodes[i]))
            continue;
        /* It faces as the camera does, so that left on the screen is left in the ear. */
        itg_view view = itg_camera_screen_view(world, itg_active_camera(world));
        view.position = itg_world_position(world, listeners.nodes[i]);
        ears.ears[ears.count++] = ear_of(view);
    }
    if (ears.count > 0)
        return ears;

    itg_node cameras[ITG_MAX_VIEWS] = {ITG_NO_NODE};
    ears.count = itg_maxi(itg_showing_cameras(world, cameras), 1);
    for (int i = 0; i < ears.count; i++)
        ears.ears[i] = ear_of(itg_camera_screen_view(world, cameras[i]));
    return ears;
}

/* The inverse of the distance, as in the open air, brought down to reach zero at the sound's range. */
static float falloff(const itg_sound *sound, float distance) {
    if (distance >= sound->range)
        return 0;
    if (distance <= sound->inner_range)
        return 1;

    float way = (distance - sound->inner_range) / (sound->range - sound->inner_range);
    return sound->inner_range / distance * (1 - way * way);
}

static itg_vec2 hear_with(const itg_ear *ear, const itg_sound *sound, itg_vec3 point) {
    itg_vec3 offset = itg_sub(point, ear->position);
    float across = itg_dot(offset, ear->right), behind = itg_dot(offset, ear->back);
    bool flat = ear->half_width > 0;
    float distance = itg_length(flat ? itg_sub(offset, itg_scale(ear->back, behind)) : offset);
    float span = flat ? ear->half_width : itg_max(distance, HEAD_SIZE);

    float gain = falloff(sound, distance) * (flat ? 1 : 1 - REAR_LOSS * itg_max(behind, 0) / span);
    float pan = WIDEST_PAN * itg_clamp(across / span, -1, 1);
    return itg_v2(gain * sqrtf(1 - pan), gain * sqrtf(1 + pan));
}

itg_vec2 itg_hear(const itg_ears *ears, const itg_sound *sound, itg_vec3 point) {
    if (!sound->spatial)
        return itg_v2(1, 1);

    itg_vec2 best = {0};
    for (int i = 0; i < ears->count; i++) {
        itg_vec2 gain = hear_with(&ears->ears[i], sound, point);
        if (hypotf(gain.x, gain.y) > hypotf(best.x, best.y))
            best = gain;
    }
    return best;
}

static bool is_the_levels(const itg_world *world, itg_node node) {
    return itg_active(world, node) && !itg_get(world, node, &itg_room_type);
}

const itg_music *itg_music_heard(const itg_world *world) {
    const itg_music *best = NULL;
    itg_components all = itg_all(world, &itg_music_type);
    for (int i = 0; i < all.count; i++) {
        const itg_music *music = (const itg_music *)all.items + i;
        if (is_the_levels(world, all.nodes[i]) && (!best || music->priority >= best->priority))
            best = music;
    }

    itg_room_share shares[ITG_MAX_ROOM_SHARES], *most = shares;
    for (int i = itg_view_rooms(world, shares) - 1; i > 0; i--)
        most = shares[i].weight > most->weight ? &shares[i] : most;
    const itg_music *own = itg_get(world, itg_room_with(world, most->room, &itg_music_type), &itg_music_type);
    return own && (!best || own->priority >= best->priority) ? own : best;
}

itg_reverb itg_reverb_heard(const itg_world *world) {
    const itg_reverb *levels = NULL;
    itg_components all = itg_all(world, &itg_reverb_type);
    for (int i = 0; i < all.count; i++)
        if (is_the_levels(world, all.nodes[i]))
            levels = (const itg_reverb *)all.items + i;

    /* A dry room has no say in how long the echoes last. */
    itg_reverb sum = {0};
    itg_room_share shares[ITG_MAX_ROOM_SHARES];
    for (int i = itg_view_rooms(world, shares) - 1; i >= 0; i--) {
        const itg_reverb *own =
            itg_get(world, itg_room_with(world, shares[i].room, &itg_reverb_type), &itg_reverb_type);
        own = own ? own : levels;
        if (!own)
            continue;
        float amount = own->amount * shares[i].weight;
        sum =
            (itg_reverb){sum.amount + amount, sum.seconds + own->seconds * amount, sum.damping + own->damping * amount};
    }
    return sum.amount > 0 ? (itg_reverb){sum.amount, sum.seconds / sum.amount, sum.damping / sum.amount}
                          : (itg_reverb){.seconds = 1};
}

float itg_share_heard(const itg_world *world, itg_node node) {
    if (!itg_get(world, node, &itg_room_type) || !itg_active(world, node))
        return itg_active(world, node);

    float share = 0;
    itg_room_share shares[ITG_MAX_ROOM_SHARES];
    for (int i = itg_view_rooms(world, shares) - 1; i >= 0; i--)
        if (itg_is_within(world, shares[i].room, node))
            share += shares[i].weight;
    return share;
}
