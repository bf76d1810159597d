/* Makes an imported level playable, with the hero of the level that the game starts in. */
#include "tools/import/install.h"

#include "integral/cameras.h"
#include "integral/physics.h"
#include "sim/content/camera.h"
#include "sim/document/files.h"
#include "sim/document/rewrite.h"
#include "sim/document/sheet.h"

/* Below that of the map's top node, so that looking for "player" finds the hero and not its marker. */
enum { FIRST_ORDER = -1000 };

/* The hero and what goes with it, in the level that the Document has open. */
typedef struct {
    const itg_document *document;
    itg_id hero;
    itg_ids cameras, tops; /* `tops` are the hero, its cameras and the screen nodes, but none that is below another */
    itg_map members;       /* those and all below them, once they have been copied */
} crew;

static itg_node_fields fields_of(const crew *c, itg_id id) {
    itg_node_fields fields = {0};
    itg_document_component(c->document, id, &itg_node_type, &fields);
    return fields;
}

static bool is_within(const crew *c, itg_id id, itg_id ancestor) {
    while (id && id != ancestor)
        id = itg_document_node(c->document, id) ? itg_document_node(c->document, id)->parent : 0;
    return id != 0;
}

static bool is_hero(const crew *c, itg_id id) {
    itg_mover mover;
    return fields_of(c, id).name == itg_name("player") &&
           itg_document_component(c->document, id, &itg_mover_type, &mover);
}

static bool follows_hero(const crew *c, itg_id id) {
    itg_camera camera;
    return itg_document_component(c->document, id, &itg_camera_type, &camera) &&
           (is_within(c, camera.target.id, c->hero) || is_within(c, id, c->hero));
}

/* Those that follow the hero, or failing that the last one that is enabled. */
static void find_cameras(crew *c, const itg_ids *all) {
    itg_id any = 0;
    itg_each (id, all) {
        if (follows_hero(c, *id))
            itg_push(&c->cameras, *id);
        else if (json_object_get(itg_document_node(c->document, *id)->data, "camera") && fields_of(c, *id).enabled)
            any = *id;
    }
    if (c->cameras.count == 0 && any)
        itg_push(&c->cameras, any);
}

static crew find_crew(const itg_document *document) {
    crew c = {document};
    itg_ids all = {0};
    itg_document_descendants(document, 0, &all);
    itg_each (id, &all)
        if (!c.hero && is_hero(&c, *id))
            c.hero = *id;
    if (c.hero)
        find_cameras(&c, &all);

    itg_each (id, &all) {
        bool belongs = *id == c.hero || fields_of(&c, *id).screen;
        itg_each (camera, &c.cameras)
            belongs = belongs || *id == *camera;
        if (c.hero && belongs && (c.tops.count == 0 || !is_within(&c, *id, itg_last(&c.tops))))
            itg_push(&c.tops, *id);
    }
    itg_array_free(&all);
    return c;
}

static void free_crew(crew *c) {
    itg_array_free(&c->cameras);
    itg_array_free(&c->tops);
    itg_map_free(&c->members);
}

/* ---- Copying. An id is unique only within its level, so copies keep theirs, and links among them hold. ---- */

static itg_link link_within(itg_id id, void *members) {
    return (itg_link){id && itg_map_find(members, id) ? id : 0};
}

/* As its file has it, so that an instance of a prefab stays one. NULL for a node that comes with its instance. */
static json_t *description_of(const crew *c, const itg_authored *node) {
    if (node->instance && node->instance != node->id && itg_map_find(&c->members, node->instance))
        return NULL;
    if (node->instance != node->id)
        return node->data;

    itg_library *library = itg_document_library(c->document);
    itg_store *store = itg_library_store(library);
    itg_blob version = itg_library_latest(library, itg_store_text(store, node->file), NULL);
    const json_t *file = itg_store_derive(store, version, &itg_as_json, NULL);
    return json_object_get(json_object_get(file, "nodes"), itg_id_print(node->id).text);
}

static void copy_crew(crew *c, json_t *nodes) {
    itg_ids ids = {0};
    itg_each (top, &c->tops) {
        itg_push(&ids, *top);
        itg_document_descendants(c->document, *top, &ids);
    }
    itg_each (id, &ids)
        itg_map_put(&c->members, *id);

    int order = FIRST_ORDER;
    itg_each (id, &ids) {
        const itg_authored *original = itg_document_node(c->document, *id);
        json_t *description = description_of(c, original);
        if (!description || json_object_get(nodes, itg_id_print(*id).text))
            continue;

        json_t *linked = itg_relinked(description, link_within, &c->members), *copy = json_copy(linked);
        if (!link_within(original->parent, &c->members).id) {
            json_object_del(copy, "parent");
            json_object_set_new(copy, "order", json_integer(order++));
        }
        json_object_set_new(nodes, itg_id_print(*id).text, copy);
        json_decref(linked);
    }
    itg_array_free(&ids);
}

/* ---- Placing ---- */

static float lowest_of(const crew *c, itg_blob points) {
    itg_bytes bytes = itg_store_get(itg_library_store(itg_document_library(c->document)), points);
    const itg_vec3 *all = bytes.data;
    float lowest = bytes.size > 0 ? INFINITY : 0;
    for (size_t i = 0; i < bytes.size / sizeof *all; i++)
        lowest = itg_min(lowest, all[i].y);
    return lowest;
}

/* The bottom of the hero's collider, from its origin. */
static itg_vec3 soles_of(const crew *c) {
    union {
        itg_collider base;
        itg_box_collider box;
        itg_sphere_collider sphere;
        itg_capsule_collider capsule;
        itg_hull_collider hull;
    } collider = {0};

    float bottom = 0;
    if (itg_document_component(c->document, c->hero, &itg_box_collider_type, &collider))
        bottom = -collider.box.size.y / 2;
    else if (itg_document_component(c->document, c->hero, &itg_capsule_collider_type, &collider))
        bottom = -itg_max(collider.capsule.height / 2, collider.capsule.radius);
    else if (itg_document_component(c->document, c->hero, &itg_sphere_collider_type, &collider))
        bottom = -collider.sphere.radius;
    else if (itg_document_component(c->document, c->hero, &itg_hull_collider_type, &collider))
        bottom = lowest_of(c, collider.hull.points);
    return itg_mul(itg_add(collider.base.offset, itg_v3(0, bottom, 0)), fields_of(c, c->hero).transform.scale);
}

/* A description that may be changed, or NULL for a node that only a prefab holds. */
static json_t *own_node(itg_id id, json_t *nodes) {
    itg_id_text key = itg_id_print(id);
    json_t *node = json_deep_copy(json_object_get(nodes, key.text));
    if (node)
        json_object_set_new(nodes, key.text, node);
    return node;
}

static void move_to(const crew *c, itg_id id, itg_vec3 position, json_t *nodes) {
    json_t *node = own_node(id, nodes);
    itg_affine parent = itg_document_matrix(c->document, itg_parent_in(node)), inverse;
    itg_affine_invert(&parent, &inverse);
    itg_put_vec3(node, "position", itg_affine_point(&inverse, position));
}

static void move_crew(const crew *c, const json_t *feet, json_t *nodes) {
    itg_vec3 soles = soles_of(c);
    float x = (float)json_number_value(json_array_get(feet, 0)) - soles.x;
    float y = (float)json_number_value(json_array_get(feet, 1)) - soles.y;
    float z = (float)json_number_value(json_array_get(feet, 2));
    move_to(c, c->hero, itg_v3(x, y, z), nodes);

    /* In a map, a camera is centred on the hero. In a model, it keeps its place beside the hero. */
    itg_vec3 moved = itg_sub(itg_v3(x, y, z), itg_document_matrix(c->document, c->hero).origin);
    itg_each (camera, &c->cameras) {
        itg_vec3 was = itg_document_matrix(c->document, *camera).origin;
        if (!is_within(c, *camera, c->hero))
            move_to(c, *camera, json_array_size(feet) > 2 ? itg_add(was, moved) : itg_v3(x, y, was.z), nodes);
    }
}

/* Only a hero that is turned by its own first-person camera: any other's rotation is its script's business. */
static void turn_hero(const crew *c, double heading, json_t *nodes) {
    itg_first_person_camera eye;
    itg_each (id, &c->cameras)
        if (itg_document_node(c->document, *id)->parent == c->hero &&
            itg_document_component(c->document, *id, &itg_first_person_camera_type, &eye))
            itg_put_quat(own_node(c->hero, nodes), "rotation", itg_quat_from_axis(itg_v3(0, 1, 0), heading));
}

static void limit_cameras(const crew *c, json_t *limits, json_t *nodes) {
    itg_each (id, &c->cameras) {
        json_t *fields = json_pack("{s{sO}}", "camera", "limits", limits);
        if (c->members.count > 0 && !follows_hero(c, *id))
            json_object_set_new(json_object_get(fields, "camera"), "target", itg_link_encode((itg_link){c->hero}));
        json_object_update_recursive(own_node(*id, nodes), fields);
        json_decref(fields);
    }
}

/* Sets only what differs from `last`, so that what was changed in the editor stays until the map changes it. */
static void place_crew(const crew *c, const json_t *last, const json_t *placing, json_t *nodes) {
    json_t *feet = json_object_get(placing, "feet"), *limits = json_object_get(placing, "limits");
    if (!itg_json_equal(json_object_get(last, "feet"), feet))
        move_crew(c, feet, nodes);

    double heading = json_number_value(json_object_get(placing, "heading"));
    if (json_object_get(placing, "heading") &&
        (!last || json_number_value(json_object_get(last, "heading")) != heading))
        turn_hero(c, heading, nodes);
    if (!itg_json_equal(json_object_get(last, "limits"), limits))
        limit_cameras(c, limits, nodes);
}

static bool place_own_hero(const itg_site *site, const json_t *placing, json_t *nodes) {
    crew own = find_crew(site->document);
    if (own.hero)
        place_crew(&own, json_object_get(site->record, "placing"), placing, nodes);
    free_crew(&own);
    return own.hero != 0;
}

bool itg_install_hero(const itg_site *site, const json_t *placing, json_t *nodes, itg_error *error) {
    /* On a second import the Document is at this level. */
    if (site->had_level && place_own_hero(site, placing, nodes))
        return true;

    itg_blob named = itg_document_settings(site->document).start;
    const char *start = named ? itg_store_text(itg_library_store(site->library), named) : ITG_FIRST_LEVEL;
    bool has_start = itg_is_file(itg_path_join(site->folder, itg_level_path(start).text).text);
    if (has_start && !itg_document_open_level(site->document, start, error))
        return false;

    crew visitors = has_start ? find_crew(site->document) : (crew){0};
    if (visitors.hero) {
        copy_crew(&visitors, nodes);
        place_crew(&visitors, NULL, placing, nodes);
    } else {
        itg_log_add(site->options.log, ITG_WARNING,
                    "%s: the level has no hero, because the start level '%s' has no node 'player' with a mover to copy",
                    site->source, start);
    }
    free_crew(&visitors);
    return true;
}
