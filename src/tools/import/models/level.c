/* The level that shows an imported model. Whatever is added here can be changed or deleted like any imported node. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "tools/import/models/convert.h"

#define GROUND_MARGIN 10.0f

static json_t *add(const itg_tree *tree, int order, const char *name) {
    return itg_bundle_add_node(tree->scene->bundle, itg_hash_pair(tree->top, (uint64_t)order) | 1, 0, order, name);
}

static void add_light(const itg_tree *tree) {
    bool lit = false;
    for (int i = 0; i < tree->count; i++)
        lit = lit || json_object_get(tree->scene->nodes.items[tree->order[i]].components, "light");

    json_object_set_new(add(tree, 1, "sky"), "environment",
                        json_pack("{s[fff] sb}", "ambient", 0.6, 0.64, 0.72, "sky", true));
    if (!lit)
        json_object_set_new(add(tree, 2, "sun"), "light",
                            json_pack("{ss s[fff] s[fff]}", "kind", "directional", "color", 1.0, 0.96, 0.88,
                                      "direction", -0.4, -0.8, -0.45));
}

static void add_ground(const itg_tree *tree, itg_aabb bounds) {
    itg_vec3 middle = itg_mix(bounds.min, bounds.max, 0.5f), span = itg_sub(bounds.max, bounds.min);
    float side = itg_min(ceilf(2 * itg_max(span.x, span.z)) + 2 * GROUND_MARGIN, 1e4f);
    middle = itg_upper(itg_lower(itg_v3(middle.x, bounds.min.y, middle.z), itg_v3(1e6f, 1e6f, 1e6f)),
                       itg_v3(-1e6f, -1e6f, -1e6f));

    json_t *ground = add(tree, 3, "ground");
    itg_put_vec3(ground, "position", itg_v3(middle.x, middle.y - 0.505f, middle.z));
    json_object_set_new(
        ground, "model",
        json_pack("{ss s[fff] s[fff]}", "shape", "box", "size", side, 1.0, side, "color", 0.45, 0.47, 0.45));
    json_object_set_new(ground, "box_collider", json_pack("{s[fff]}", "size", side, 1.0, side));
    itg_push(&tree->scene->bundle->footholds,
             itg_v3(middle.x, middle.y, middle.z + itg_min(span.z / 2 + 4, side / 2 - 1)));
}

void itg_convert_level(const itg_scene_pose *rest, const char *name) {
    const itg_tree *tree = rest->tree;
    itg_bundle *bundle = tree->scene->bundle;
    itg_put_text(add(tree, 0, name), "prefab", itg_imported_prefab(name).text);
    add_light(tree);

    bool solid = false;
    for (const int *index = tree->order; index < tree->order + tree->count; index++) {
        solid = solid || tree->nodes[*index].solid;
        if (!bundle->has_start && itg_same_letters(tree->nodes[*index].name, "player")) {
            itg_push(&bundle->footholds, rest->matrices[*index].origin);
            bundle->start_facing = itg_scale(rest->matrices[*index].z, -1);
            bundle->has_start = true;
        }
    }
    if (!solid)
        add_ground(tree, rest->bounds);
    else if (!bundle->has_start)
        itg_find_footholds(rest);
}
