#include "core/assets/clip.h"
#include "tools/import/models/gltf.h"

/* Exporters do repeat a time, to make a jump, so that is allowed. */
static bool check_order(const itg_entry *sampler, itg_gltf_numbers input, const char *node) {
    for (int i = 1; i < input.count; i++)
        if (input.floats[i] < input.floats[i - 1])
            return itg_entry_fail(sampler, "the keys for '%s' are out of order: key %d is earlier than key %d", node, i,
                                  i - 1);
    return true;
}

/* False for a channel that moves nothing of ours. */
static bool read_target(itg_gltf *gltf, const itg_entry *channel, itg_scene_keys *keys) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    itg_entry_require(channel, "target");
    itg_entry target = itg_entry_member(channel, "target");
    const char *path = itg_entry_text(&target, "path", "");
    keys->node = itg_gltf_index(gltf, &target, "node", "nodes");
    if (keys->node == ITG_NONE)
        return false;

    const itg_scene_node *node = &gltf->scene->nodes.items[keys->node];
    int targets = node->mesh == ITG_NONE ? 0 : gltf->scene->meshes.items[node->mesh].target_count;
    for (int i = 0; i < ITG_COUNT(paths); i++) {
        if (strcmp(path, paths[i]) == 0) {
            keys->field = (itg_keys_field)i;
            keys->width = i == ITG_KEYS_WEIGHTS ? targets : i == ITG_KEYS_ROTATION ? 4 : 3;
        }
    }
    if (keys->width > ITG_MAX_TRACK_WIDTH)
        itg_scene_warn(gltf->scene, "'%s' has more than %d morph targets, so they are not animated", node->name,
                       ITG_MAX_TRACK_WIDTH);
    return keys->width > 0 && keys->width <= ITG_MAX_TRACK_WIDTH && node->shown;
}

static bool read_channel(itg_gltf *gltf, const itg_entry *animation, int index, itg_scene_keys *keys, float *duration) {
    static const char *const kinds[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    itg_entry channel = itg_entry_item(animation, "channels", index);
    itg_entry_require(&channel, "sampler");
    int chosen = (int)itg_entry_whole(&channel, "sampler", 0, INT32_MAX, 0);
    if (chosen >= itg_entry_count(animation, "samplers"))
        return itg_entry_fail(&channel, "sampler: there is no samplers[%d]", chosen);

    itg_entry sampler = itg_entry_item(animation, "samplers", chosen);
    itg_entry_require(&sampler, "input");
    itg_entry_require(&sampler, "output");
    itg_gltf_numbers input = itg_gltf_read_floats(gltf, &sampler, "input", 1, 1);
    if (input.count == 0)
        return itg_entry_fail(&sampler, "it has no keys");

    *duration = itg_max(*duration, input.floats[input.count - 1]);
    *keys = (itg_scene_keys){.kind = (itg_keys_kind)itg_entry_choice(&sampler, "interpolation", kinds), input.count};
    if (!read_target(gltf, &channel, keys))
        return false;

    int width = keys->field == ITG_KEYS_WEIGHTS ? 1 : keys->width;
    itg_gltf_numbers output = itg_gltf_read_floats(gltf, &sampler, "output", width, width);
    int64_t wanted = (int64_t)keys->count * (keys->kind == ITG_KEYS_CUBIC ? 3 : 1) * keys->width / width;
    if (output.count != wanted)
        return itg_entry_fail(&sampler, "its %d keys need %lld values, but there are %d", keys->count,
                              (long long)wanted, output.count);

    /* Each key is later written as JSON, which takes far more room. */
    itg_error error;
    if (!itg_scene_afford(gltf->scene, (uint64_t)output.count * (uint64_t)width * 32, &error))
        return itg_entry_fail(&sampler, "%s", error.message);
    keys->values = output.floats;
    keys->times = input.floats;
    return itg_entry_ok(&sampler) && check_order(&sampler, input, gltf->scene->nodes.items[keys->node].name);
}

void itg_gltf_read_animations(itg_gltf *gltf) {
    for (int i = 0; i < itg_entry_count(&gltf->root, "animations"); i++) {
        itg_entry animation = itg_gltf_item(gltf, "animations", i);
        const char *name = itg_entry_text(&animation, "name", "");
        itg_scene_keys *tracks =
            itg_scene_block(gltf->scene, (size_t)itg_entry_count(&animation, "channels"), sizeof *tracks);
        itg_scene_clip clip = {itg_scene_text(gltf->scene, name), .tracks = tracks};
        for (int channel = 0; channel < itg_entry_count(&animation, "channels"); channel++)
            clip.track_count += read_channel(gltf, &animation, channel, &tracks[clip.track_count], &clip.duration);
        itg_push(&gltf->scene->clips, clip);
    }
}
