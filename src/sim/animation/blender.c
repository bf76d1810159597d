/* Mixing clips' samples, layer by layer, and writing the result to the nodes. */
#include "core/geometry/lanes.h"
#include "sim/animation/morphs.h"
#include "sim/animation/playing.h"

typedef struct {
    itg_blender *blender;
    itg_performer *performer;
    const itg_channels *channels;
    int layer;
    bool additive, masked;
} mixing;

static itg_value value_of(itg_lanes lanes) {
    itg_value value;
    memcpy(&value, &lanes, sizeof value);
    return value;
}

static itg_quat quat_of(itg_lanes lanes) {
    return (itg_quat){lanes[0], lanes[1], lanes[2], lanes[3]};
}

/* Of the two quaternions for a rotation, the one on the side of `other`. */
static itg_lanes beside(itg_lanes q, itg_lanes other) {
    itg_lanes products = q * other;
    return products[0] + products[1] + products[2] + products[3] < 0 ? -q : q;
}

static const itg_field *field_of(const itg_world *world, const itg_channel *channel) {
    return itg_field_at(itg_channel_type(world, channel), channel->field);
}

static bool is_rotation(const mixing *m, const itg_channel *channel) {
    return channel->kind == ITG_TRACK_ROTATION ||
           (channel->kind == ITG_TRACK_FIELD && field_of(m->performer->world, channel)->type == ITG_QUAT);
}

static itg_value rest_of(const mixing *m, const itg_channel *channel) {
    if (channel->kind != ITG_TRACK_MORPH)
        return channel->rest;
    return (itg_value){.numbers = {itg_morph_at_rest(m->performer->world, channel->node, channel->field)}};
}

/* ---- Sampling ---- */

static inline itg_blended *touch(const mixing *m, int channel, float weight) {
    int owner = m->channels->owners[channel];
    itg_blended *mixed = &m->blender->mixed.items[owner];
    if (mixed->layer == 0)
        mixed->value = rest_of(m, &m->channels->items[owner]);
    if (mixed->layer != m->layer + 1)
        *mixed = (itg_blended){mixed->value, .sum.link = {0}, .layer = m->layer + 1, .held = mixed->held};
    mixed->held |= weight > 0;
    return mixed;
}

static inline void add_blended(const mixing *m, int channel, itg_lanes sample, float weight) {
    itg_blended *mixed = touch(m, channel, weight);
    mixed->several = mixed->summed > 0;
    if (mixed->several && is_rotation(m, &m->channels->items[channel]))
        sample = beside(sample, itg_lanes_load(&mixed->sum));
    mixed->sum = value_of(itg_lanes_load(&mixed->sum) + sample * weight);
    mixed->summed += weight;
}

static void add_stepped(const mixing *m, int channel, itg_value sample, float weight) {
    itg_blended *mixed = touch(m, channel, weight);
    mixed->stepped += weight;
    if (weight > mixed->step_weight) {
        mixed->step = sample;
        mixed->step_weight = weight;
    }
}

/* A field that steps, such as a sprite's frame, is never blended: there is nothing between two of its values. */
static void add_field(const mixing *m, const itg_part *part, const itg_track *track, int index, float time) {
    const itg_channel *channel = &m->channels->items[m->channels->owners[index]];
    const itg_field *field = field_of(m->performer->world, channel);
    int key = itg_track_key(track, time);
    itg_value value = channel->rest;
    itg_error error;

    if (itg_field_floats(field) > 0 || field->type == ITG_INT) {
        itg_track_sample(track, time, value.numbers);
        for (int i = 1; track->width == 1 && i < itg_field_floats(field); i++)
            value.numbers[i] = value.numbers[0];
        if (track->interpolations[key] == ITG_KEY_STEP)
            add_stepped(m, index, value, part->weight);
        else
            add_blended(m, index, itg_lanes_load(&value), part->weight);
    } else if (itg_field_decode(itg_world_store(m->performer->world), field,
                                json_object_get(json_array_get(track->keys, (size_t)key), "value"), &value, &error)) {
        add_stepped(m, index, value, part->weight);
    } else {
        itg_error_prefix(&error, "%s: %s: key %d", part->path, track->field, key + 1);
        itg_complain(m->performer->world, m->performer->node, "animator", &error);
    }
}

/* Whether it moves a position, a rotation or a scale, and is sampled as it is written. */
static bool is_plain(const itg_track *track) {
    return track->kind != ITG_TRACK_FIELD && track->kind != ITG_TRACK_MORPH && track->kind != ITG_TRACK_ANGLE;
}

/* `sample` is that of a plain track. */
static void add_track(const mixing *m, const itg_part *part, const itg_track *track, int channel, float time,
                      itg_lanes sample) {
    if (track->kind == ITG_TRACK_FIELD) {
        add_field(m, part, track, channel, time);
    } else if (track->kind == ITG_TRACK_MORPH) {
        float weights[ITG_MAX_TRACK_WIDTH];
        itg_track_sample(track, time, weights);
        for (int i = 0; i < track->width; i++)
            add_blended(m, channel + i, (itg_lanes){weights[i]}, part->weight);
    } else if (track->kind == ITG_TRACK_ANGLE) {
        itg_transform pose;
        itg_track_pose(track, time, &pose);
        add_blended(m, channel, (itg_lanes){0, 0, pose.rotation.z, pose.rotation.w}, part->weight);
    } else {
        add_blended(m, channel, sample, part->weight);
    }
}

static bool is_in_mask(const mixing *m, itg_node node) {
    itg_each (top, &m->blender->mask)
        if (top->slot && itg_is_within(m->performer->world, node, *top))
            return true;
    return false;
}

/* A sample is a long chain of arithmetic. Taken back to back, several are under way at once. */
static void add_part(const mixing *m, const itg_part *part) {
    enum { AT_ONCE = 16 };
    float time = (float)(itg_phase_share(part->loop, part->phase) * part->clip->length);
    for (int done = 0; done < part->clip->track_count; done += AT_ONCE) {
        const itg_track *tracks = part->clip->tracks + done;
        const int *channels = m->blender->bound.items + part->first_track + done;
        int count = itg_mini(part->clip->track_count - done, AT_ONCE);
        itg_value samples[AT_ONCE];
        bool wanted[AT_ONCE];
        for (int i = 0; i < count; i++) {
            samples[i] = (itg_value){.link = {0}};
            wanted[i] = channels[i] >= 0 && (!m->masked || is_in_mask(m, m->channels->items[channels[i]].node));
            if (wanted[i] && is_plain(&tracks[i]))
                itg_track_sample(&tracks[i], time, samples[i].numbers);
        }
        for (int i = 0; i < count; i++)
            if (wanted[i])
                add_track(m, part, &tracks[i], channels[i], time, itg_lanes_load(&samples[i]));
    }
}

/* ---- Layers ---- */

static void begin_layer(mixing *m, int index) {
    const itg_performer *performer = m->performer;
    const itg_animation_layer *layer = &performer->animator->layers[index];
    const itg_machine_layer *described = &performer->machine->layers[index];
    m->layer = index;
    m->additive = layer->additive || described->additive;
    m->blender->mask.count = 0;
    if (layer->mask) {
        const char *path = itg_text(performer->world, layer->mask);
        itg_push(&m->blender->mask, itg_follow_path(performer->world, performer->node, path));
    } else {
        itg_each (path, &described->mask)
            itg_push(&m->blender->mask, itg_follow_path(performer->world, performer->node, *path));
    }
    m->masked = m->blender->mask.count > 0;
}

/* The layer's samples, with `base` for the share that they leave. */
static itg_lanes filled(const itg_blended *mixed, itg_lanes base, bool rotation) {
    itg_lanes sum = itg_lanes_load(&mixed->sum);
    return sum + (rotation ? beside(base, sum) : base) * itg_max(1 - mixed->summed, 0);
}

static itg_value unit_value(itg_quat q) {
    float scale = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return value_of(isfinite(scale) ? (itg_lanes){q.x, q.y, q.z, q.w} * scale : (itg_lanes){0, 0, 0, 1});
}

static itg_value added(const mixing *m, const itg_channel *channel, const itg_blended *mixed, bool rotation) {
    itg_value at_rest = rest_of(m, channel);
    itg_lanes below = itg_lanes_load(&mixed->value), rest = itg_lanes_load(&at_rest),
              own = filled(mixed, rest, rotation);
    if (rotation)
        return unit_value(itg_quat_mul(quat_of(below), itg_quat_mul(itg_quat_inverse(quat_of(rest)), quat_of(own))));
    if (channel->kind == ITG_TRACK_SCALE && rest[0] * rest[1] * rest[2] != 0)
        return value_of(below * own / (rest + (itg_lanes){0, 0, 0, 1}));
    return value_of(below + (own - rest));
}

static void end_layer(const mixing *m) {
    for (int i = 0; i < m->channels->count; i++) {
        itg_blended *mixed = &m->blender->mixed.items[i];
        const itg_channel *channel = &m->channels->items[i];
        if (mixed->layer != m->layer + 1)
            continue;

        if (mixed->stepped >= 0.5f) {
            mixed->value = mixed->step;
        } else if (mixed->summed == 1 && !m->additive && !mixed->several) {
            mixed->value = mixed->sum;
        } else if (mixed->summed > 0) {
            bool rotation = is_rotation(m, channel);
            itg_lanes over = filled(mixed, itg_lanes_load(&mixed->value), rotation);
            mixed->value = m->additive ? added(m, channel, mixed, rotation)
                           : rotation  ? unit_value(quat_of(over))
                                       : value_of(over);
        }
    }
}

/* ---- Writing ---- */

/* A curve or an additive layer may pass a field's limits. */
static itg_value within_limits(const itg_field *field, itg_value value) {
    bool color = field->type == ITG_COLOR;
    float low = color ? 0 : field->positive ? FLT_MIN : field->min;
    float high = color && field->max == FLT_MAX ? 1 : field->max;
    for (int i = 0; i < itg_field_floats(field); i++)
        value.numbers[i] = itg_clamp(value.numbers[i], low, high);
    if (field->type == ITG_INT)
        value.whole = (int32_t)roundf(itg_clamp(value.numbers[0], itg_max(low, -2e9f), itg_min(high, 2e9f)));
    return value;
}

static void write_field(itg_world *world, itg_node animator, const itg_channel *channel, itg_value value) {
    const itg_component_type *type = itg_channel_type(world, channel);
    const itg_field *field = itg_field_at(type, channel->field);
    itg_value now = itg_read_field(world, channel->node, type, field);
    itg_error error;
    value = within_limits(field, value);
    if (memcmp(&now, &value, itg_field_size(field)) != 0 && itg_alive(world, channel->node) &&
        !itg_write_field(world, channel->node, type, field, value, &error))
        itg_complain(world, animator, "animator", &error);
}

static void write_channel(const mixing *m, const itg_channel *channel, const itg_blended *mixed,
                          const itg_root_drift *drift) {
    itg_world *world = m->performer->world;
    itg_lanes value = itg_lanes_load(&mixed->value);
    bool root = itg_same_node(channel->node, drift->bone);
    switch (channel->kind) {
    case ITG_TRACK_POSITION:
        itg_set_position(world, channel->node, itg_lanes_vec3(root ? value - itg_lanes_from(drift->offset) : value));
        break;
    case ITG_TRACK_ROTATION:
        itg_set_rotation(world, channel->node,
                         root ? itg_quat_mul(itg_quat_inverse(drift->turn), quat_of(value)) : quat_of(value));
        break;
    case ITG_TRACK_SCALE:
        itg_set_scale(world, channel->node, itg_lanes_vec3(value));
        break;
    case ITG_TRACK_MORPH:
        itg_hold_morph(world, channel->node, channel->field, mixed->held ? &mixed->value.numbers[0] : NULL);
        break;
    default:
        write_field(world, m->performer->node, channel, mixed->value);
    }
}

void itg_blend_pose(itg_blender *blender, itg_performer *performer, float dt) {
    /* Writing a field can run a script, which may seek. That shows at the next step. */
    if (blender->busy || performer->part_count == 0)
        return;

    mixing m = {blender, performer, itg_bind_parts(performer, &blender->bound, &blender->found)};
    blender->mixed.count = 0;
    itg_set_count(&blender->mixed, m.channels->count);
    for (const itg_part *part = performer->parts, *end = part + performer->part_count; part < end;) {
        begin_layer(&m, part->layer);
        for (; part < end && part->layer == m.layer; part++)
            add_part(&m, part);
        end_layer(&m);
    }

    itg_root_drift drift = itg_take_root_motion(performer, m.channels, blender->bound.items, dt);
    blender->busy = true;
    for (int i = 0; i < m.channels->count; i++)
        if (blender->mixed.items[i].layer)
            write_channel(&m, &m.channels->items[i], &blender->mixed.items[i], &drift);
    blender->busy = false;
}

void itg_blender_free(itg_blender *blender) {
    itg_array_free(&blender->mixed);
    itg_array_free(&blender->mask);
    itg_array_free(&blender->bound);
    itg_array_free(&blender->found);
}
