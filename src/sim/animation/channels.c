/* From a track's path and field to the live value that it moves. */
#include "core/base/hash.h"
#include "sim/animation/morphs.h"
#include "sim/animation/playing.h"

static itg_node child_named(const itg_world *world, itg_node parent, const char *name, size_t length) {
    itg_each_child (child, world, parent) {
        const char *own = itg_node_name(world, child);
        if (strncmp(own, name, length) == 0 && !own[length])
            return child;
    }
    return ITG_NO_NODE;
}

itg_node itg_follow_path(const itg_world *world, itg_node from, const char *path) {
    itg_node node = from;
    for (const char *at = path; *at && node.slot;) {
        size_t length = strcspn(at, "/");
        if (length == 2 && strncmp(at, "..", 2) == 0)
            node = itg_parent(world, node);
        else if (length != 1 || *at != '.')
            node = child_named(world, node, at, length);
        at += length + (at[length] == '/');
    }
    return node.slot || !from.slot ? node : itg_find(world, from, path);
}

const itg_component_type *itg_channel_type(const itg_world *world, const itg_channel *channel) {
    return channel->type < 0 ? &itg_node_type : itg_type_at(itg_world_registry(world), channel->type);
}

static bool find_type(const itg_world *world, const char *name, size_t length, itg_channel *channel, itg_error *error) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "%.*s", (int)length, name);
    const itg_registry *registry = itg_world_registry(world);
    const itg_component_type *type = itg_type_find(registry, wanted, error);
    if (!type)
        return false;

    type = itg_type_on(world, channel->node, type);
    for (channel->type = 0; type && itg_type_at(registry, channel->type) != type;)
        channel->type++;
    return type || itg_fail(error, "the node has no %s", wanted);
}

static bool find_field(const itg_world *world, const itg_track *track, itg_channel *channel, itg_error *error) {
    const char *dot = strchr(track->field, '.');
    if (dot && !find_type(world, track->field, (size_t)(dot - track->field), channel, error))
        return false;

    const itg_component_type *type = itg_channel_type(world, channel);
    const itg_field *field = itg_field_find(type, dot ? dot + 1 : track->field, error);
    if (!field)
        return false;
    if (field->read_only)
        return itg_fail(error, "it is read only");

    int floats = field->type == ITG_INT ? 1 : itg_field_floats(field);
    if (floats > 0 && (track->width == 0 || track->width > floats))
        return itg_fail(error, "its keys must each hold %d number%s", floats, floats > 1 ? "s" : "");

    while (itg_field_at(type, channel->field) != field)
        channel->field++;
    channel->rest = itg_read_field(world, channel->node, type, field);
    if (field->type == ITG_INT)
        channel->rest.numbers[0] = (float)channel->rest.whole;
    if (field->type >= ITG_TEXT) /* a sweep does not look inside the blob that the channels are kept in */
        itg_store_keep(itg_world_store(world), channel->rest.blob);
    return true;
}

static bool find_morphs(const itg_world *world, const itg_track *track, itg_channel channel, itg_channel_list *found,
                        itg_error *error) {
    const char *dot = strchr(track->field, '.');
    const itg_model_mesh *mesh = itg_node_mesh(world, channel.node, NULL, error);
    channel.field = mesh && dot ? itg_morph_target_named(mesh, dot + 1, error) : 0;
    if (!mesh || channel.field < 0)
        return false;
    if (track->width > (dot ? 1 : mesh->target_count))
        return itg_fail(error, "its keys hold %d weights, but there are only %d to move", track->width,
                        dot ? 1 : mesh->target_count);

    for (int i = 0; i < track->width; i++, channel.field++, channel.key = 0)
        itg_push(found, channel);
    return true;
}

static uint64_t key_of(const itg_track *track) {
    return track->target + 2 * (uint64_t)track->width;
}

bool itg_find_channels(const itg_world *world, itg_node animator, const itg_track *track, itg_channel_list *found,
                       itg_error *error) {
    itg_track_kind kind = track->kind == ITG_TRACK_ANGLE ? ITG_TRACK_ROTATION : track->kind;
    itg_channel channel = {key_of(track), itg_follow_path(world, animator, track->node), kind, -1, .rest.link = {0}};
    if (!channel.node.slot)
        return itg_fail(error, "there is no node '%s' below '%s'", track->node, itg_node_name(world, animator));

    bool known = kind == ITG_TRACK_MORPH   ? find_morphs(world, track, channel, found, error)
                 : kind == ITG_TRACK_FIELD ? find_field(world, track, &channel, error)
                                           : true;
    if (!known)
        return itg_fail_in(error, "%s of '%s'", track->field, itg_node_name(world, channel.node));

    itg_transform local = itg_local(world, channel.node);
    if (kind == ITG_TRACK_ROTATION)
        memcpy(&channel.rest, &local.rotation, sizeof local.rotation);
    else if (kind == ITG_TRACK_POSITION || kind == ITG_TRACK_SCALE)
        memcpy(&channel.rest, kind == ITG_TRACK_SCALE ? &local.scale : &local.position, sizeof local.scale);
    if (kind != ITG_TRACK_MORPH)
        itg_push(found, channel);
    return true;
}

/* ---- The animator's table of them ---- */

static void *make_table(itg_bytes bytes, itg_error *error) {
    (void)error;
    itg_channels *table = itg_new(itg_channels);
    *table = (itg_channels){bytes.data, (int)(bytes.size / sizeof(itg_channel))};
    table->owners = itg_new_array(int, table->count);

    itg_map owners = {0};
    for (int i = 0; i < table->count; i++) {
        const itg_channel *channel = &table->items[i];
        uint64_t value = itg_hash(&channel->node, offsetof(itg_channel, unused) - offsetof(itg_channel, node), 0) | 1;
        table->owners[i] = itg_map_number(&owners, value, i);
        itg_map_put(&owners, value)->number = table->owners[i];
        if (channel->key)
            itg_map_put(&table->by_key, channel->key)->number = i;
    }
    itg_map_free(&owners);
    return table;
}

static void destroy_table(void *derived) {
    itg_channels *table = derived;
    itg_free(table->owners);
    itg_map_free(&table->by_key);
    itg_free(table);
}

static const itg_channels *table_of(const itg_performer *performer) {
    static const itg_derivation as_table = {make_table, destroy_table};
    static const itg_channels empty;
    itg_blob blob = performer->animator->channels;
    return blob ? itg_store_derive(itg_world_store(performer->world), blob, &as_table, NULL) : &empty;
}

/* Appends to `found` the channels of the tracks that have none yet. */
static void look_up_tracks(itg_performer *performer, const itg_channels *table, itg_indices *bound,
                           itg_channel_list *found) {
    bound->count = found->count = 0;
    for (itg_part *part = performer->parts; part < performer->parts + performer->part_count; part++) {
        part->first_track = bound->count;
        itg_reserve(bound, bound->count + part->clip->track_count);
        for (int i = 0, index = -1; i < part->clip->track_count; i++) {
            const itg_track *track = &part->clip->tracks[i];

            /* A clip's channels are usually in the order of its tracks. */
            bool next = index + 1 < table->count && table->items[index + 1].key == key_of(track);
            index = next ? index + 1 : itg_map_number(&table->by_key, key_of(track), -1);
            bool known = index >= 0 && itg_alive(performer->world, table->items[index].node);
            bound->items[bound->count++] = known ? index : -1;

            itg_error error;
            if (!known && !itg_find_channels(performer->world, performer->node, track, found, &error)) {
                itg_error_prefix(&error, "%s", part->path);
                itg_complain(performer->world, performer->node, "animator", &error);
            }
        }
    }
}

const itg_channels *itg_bind_parts(itg_performer *performer, itg_indices *bound, itg_channel_list *scratch) {
    const itg_channels *table = table_of(performer);
    for (int i = 0; i < table->count; i++) /* a crowd's tables do not stay in the cache from one tick to the next */
        __builtin_prefetch(&table->items[i]);
    look_up_tracks(performer, table, bound, scratch);
    if (scratch->count == 0)
        return table;

    itg_buffer bytes = {0};
    for (int i = 0; i < table->count; i++)
        if (itg_alive(performer->world, table->items[i].node))
            itg_append(&bytes, &table->items[i], sizeof(itg_channel));
    itg_append(&bytes, scratch->items, (size_t)scratch->count * sizeof(itg_channel));
    performer->animator->channels = itg_store_put(itg_world_store(performer->world), bytes.items, (size_t)bytes.count);
    itg_array_free(&bytes);

    table = table_of(performer);
    look_up_tracks(performer, table, bound, scratch);
    return table;
}
