/* The nodes and sectors that every kind of map makes. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "sim/document/files.h"
#include "tools/import/bundle.h"

#define LAYER_GAP 0.01

float itg_imported_depth(int layer, int hero_layer, int count) {
    double gap = fmin(LAYER_GAP, ITG_IMPORTED_DEPTH / 4.0 / (count + 1));
    return (float)(gap * (layer - hero_layer - (layer <= hero_layer)));
}

itg_rect itg_rect_joined(itg_rect a, itg_rect b) {
    if (a.width == 0 || b.width == 0)
        return a.width == 0 ? b : a;

    float x = itg_min(a.x, b.x), y = itg_min(a.y, b.y);
    return (itg_rect){x, y, itg_max(a.x + a.width, b.x + b.width) - x, itg_max(a.y + a.height, b.y + b.height) - y};
}

json_t *itg_bundle_add_node(itg_bundle *bundle, itg_id id, itg_id parent, int order, const char *name) {
    json_t *node = itg_put_object(bundle->nodes, itg_id_print(id).text);
    itg_put_text(node, "name", name);
    itg_put_whole(node, "order", order);
    if (parent)
        itg_put_text(node, "parent", itg_id_print(parent).text);
    return node;
}

void itg_bundle_add_background(itg_bundle *bundle, itg_id id, itg_id parent, itg_rect area, float z, itg_color color) {
    json_t *node = itg_bundle_add_node(bundle, id, parent, -1, "background color");
    double x = area.width / 2, y = area.height / 2;
    itg_put_vec3(node, "position", itg_v3(area.x + area.width / 2, area.y + area.height / 2, z));

    json_t *brush = itg_put_object(node, "brush");
    json_object_set_new(brush, "points", json_pack("[[ff][ff][ff][ff]]", -x, -y, x, -y, x, y, -x, y));
    itg_put_color(brush, "color", color);
    itg_put_flag(brush, "solid", false);
    itg_put_flag(brush, "casts_shadow", false);
}

void itg_list_sector(json_t *index, const char *zone, const char *name, itg_aabb bounds) {
    json_t *addition = json_pack("{s{s{s{so}}}}", "zones", zone, "sectors", name, itg_sector_entry(bounds));
    json_object_update_recursive(index, addition);
    json_decref(addition);
}

static bool has_sector(const itg_bundle *bundle, const char *name) {
    const char *top;
    const json_t *taken;
    json_object_foreach (bundle->homes, top, taken)
        if (itg_same_letters(json_string_value(taken), name))
            return true;
    return itg_same_letters(name, ITG_FIRST_SECTOR);
}

static void add_room(itg_bundle *bundle, itg_id top, const char *name, itg_rect area) {
    const json_t *origin = json_object_get(json_object_get(bundle->nodes, itg_id_print(top).text), "position");
    json_t *node = itg_bundle_add_node(bundle, itg_hash("room", strlen("room"), top) | 1, top, -2, name);
    itg_put_vec2(node, "position",
                 itg_v2(area.x + area.width / 2 - (float)json_number_value(json_array_get(origin, 0)),
                        area.y + area.height / 2 - (float)json_number_value(json_array_get(origin, 1))));
    itg_put_vec3(itg_put_object(node, "room"), "size", itg_v3(area.width, area.height, 0));
}

void itg_bundle_add_sector(itg_bundle *bundle, itg_id top, const char *zone, const char *name, itg_rect area) {
    itg_path safe = itg_safe_file_name(name), sector = safe;
    for (int copy = 2; has_sector(bundle, sector.text); copy++)
        snprintf(sector.text, sizeof sector.text, "%s-%d", safe.text, copy);
    itg_put_text(bundle->homes, itg_id_print(top).text, sector.text);
    itg_list_sector(bundle->index, zone, sector.text, itg_flat_bounds(area));
    add_room(bundle, top, name, area);
}
