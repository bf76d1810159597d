/* Gathering triangles into items, sorting those, and joining them into batches. */
#include "core/draw/state.h"

/* Orders are odd for groups, and even for the loose things between them. */
itg_group itg_canvas_new_group(itg_canvas *canvas, itg_sort_mode mode, float z) {
    if (mode == ITG_SORT_BACK_TO_FRONT)
        return (itg_group){0};

    canvas->order += 2;
    return (itg_group){mode, z, canvas->order - 1};
}

void itg_canvas_set_group(itg_canvas *canvas, itg_group group) {
    canvas->group = group;
}

/* A number that rises from the farthest z to the nearest. */
static uint32_t nearness(const itg_canvas *canvas, float z) {
    z = (canvas->facing_back && canvas->pen.space == ITG_WORLD_SPACE ? -z : z) + 0.0f;
    uint32_t bits;
    memcpy(&bits, &z, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static uint32_t rank_in_group(const itg_canvas *canvas, const itg_material *material, float z) {
    if (canvas->group.mode == ITG_SORT_FRONT_TO_BACK)
        return ~nearness(canvas, z);
    return canvas->group.mode == ITG_SORT_TEXTURE && material->texture ? (uint32_t)material->texture->key : 0;
}

/* From the most significant bits down: the pass, the space, being on top, z, the order, and the rank within a group. */
static void sort_key(const itg_canvas *canvas, const itg_material *material, float z, uint64_t key[2]) {
    const itg_group *group = &canvas->group;
    bool loose = group->mode == ITG_SORT_BACK_TO_FRONT;
    key[1] = (uint64_t)(canvas->passes.count - 1) << ITG_PASS_SHIFT | (uint64_t)canvas->pen.space << 33 |
             (uint64_t)(material->depth == ITG_DEPTH_ON_TOP) << 32 | nearness(canvas, loose ? z : group->z);
    key[0] = (uint64_t)(loose ? canvas->order : group->order) << 32 | rank_in_group(canvas, material, z);
}

itg_draw_item itg_canvas_item(const itg_canvas *canvas, const itg_material *material, float z) {
    itg_draw_item item = {{*material, canvas->passes.count - 1, canvas->pen.space, -1, canvas->indices.count}};
    item.batch.z = canvas->group.mode == ITG_SORT_BACK_TO_FRONT ? z : canvas->group.z;
    sort_key(canvas, material, z, item.key);
    return item;
}

static bool same_material(const itg_material *a, const itg_material *b) {
    return a->texture == b->texture && a->shader == b->shader && a->blend == b->blend && a->surface == b->surface &&
           a->depth == b->depth && itg_same_rect(a->clip, b->clip);
}

static bool last_item_takes(const itg_canvas *canvas, const itg_material *material, float z) {
    if (canvas->items.count == canvas->sealed_items)
        return false;

    uint64_t key[2];
    sort_key(canvas, material, z, key);
    const itg_draw_item *last = &itg_last(&canvas->items);
    return last->key[0] == key[0] && last->key[1] == key[1] && same_material(&last->batch.material, material);
}

itg_reserved itg_canvas_add(itg_canvas *canvas, const itg_material *material, float z, int vertex_count,
                            int index_count) {
    if (!last_item_takes(canvas, material, z))
        itg_push(&canvas->items, itg_canvas_item(canvas, material, z));
    itg_last(&canvas->items).batch.index_count += index_count;

    itg_reserve(&canvas->vertices, canvas->vertices.count + vertex_count);
    itg_reserve(&canvas->indices, canvas->indices.count + index_count);
    itg_reserved room = {canvas->vertices.items + canvas->vertices.count, canvas->indices.items + canvas->indices.count,
                         (uint32_t)canvas->vertices.count};
    canvas->vertices.count += vertex_count;
    canvas->indices.count += index_count;
    return room;
}

itg_packed_vertex *itg_canvas_add_quad(itg_canvas *canvas, const itg_material *material, float z) {
    itg_reserved room = itg_canvas_add(canvas, material, z, 4, 6);
    uint32_t first = room.first;
    memcpy(room.indices, (uint32_t[]){first, first + 1, first + 2, first, first + 2, first + 3}, 6 * sizeof first);
    return room.vertices;
}

static bool in_order(const itg_canvas *canvas) {
    for (int i = 1; i < canvas->items.count; i++) {
        const uint64_t *a = canvas->items.items[i - 1].key, *b = canvas->items.items[i].key;
        if (a[1] != b[1] ? a[1] > b[1] : a[0] > b[0])
            return false;
    }
    return true;
}

static uint8_t key_byte(const uint64_t key[2], int byte) {
    return (uint8_t)(key[byte / 8] >> byte % 8 * 8);
}

static void sort_by_byte(itg_canvas *canvas, int byte) {
    const itg_draw_item *items = canvas->items.items;
    int starts[257] = {0};
    for (int i = 0; i < canvas->items.count; i++)
        starts[key_byte(items[i].key, byte) + 1]++;
    for (int i = 1; i < 256; i++)
        starts[i] += starts[i - 1];

    itg_index_list from = canvas->ranks[0], to = canvas->ranks[1];
    itg_each (rank, &from)
        to.items[starts[key_byte(items[*rank].key, byte)]++] = *rank;
    canvas->ranks[0] = to;
    canvas->ranks[1] = from;
}

/* A radix sort of the items' indices into ranks[0], over only those bytes in which their keys differ. */
static void rank_items(itg_canvas *canvas) {
    itg_set_count(&canvas->ranks[0], canvas->items.count);
    itg_set_count(&canvas->ranks[1], canvas->items.count);
    uint64_t differences[2] = {0};
    for (int i = 0; i < canvas->items.count; i++) {
        canvas->ranks[0].items[i] = (uint32_t)i;
        differences[0] |= canvas->items.items[i].key[0] ^ canvas->items.items[0].key[0];
        differences[1] |= canvas->items.items[i].key[1] ^ canvas->items.items[0].key[1];
    }

    for (int byte = 0; byte < 16; byte++)
        if (key_byte(differences, byte))
            sort_by_byte(canvas, byte);
}

static bool lit_alike(const itg_canvas *canvas, const itg_batch *a, const itg_batch *b) {
    const itg_lighting *lighting = canvas->passes.items[a->pass].lighting;
    return !lighting || canvas->passes.items[a->pass].spatial || a->space != ITG_WORLD_SPACE ||
           itg_light_plane_of(lighting, a->z) == itg_light_plane_of(lighting, b->z);
}

static bool follows_on(const itg_canvas *canvas, const itg_batch *last, const itg_batch *next) {
    if (!last->solid && !next->solid)
        return last->first_index + last->index_count == next->first_index;

    const itg_gathered_solid *solids = canvas->solids.ordered.items;
    return last->solid && last->solid + last->index_count == next->solid &&
           solids[last->solid - 1].kind == solids[next->solid - 1].kind;
}

static void add_batch(itg_canvas *canvas, const itg_batch *next) {
    if (!(next->material.clip.width > 0 && next->material.clip.height > 0))
        return;

    itg_batch *last = canvas->batches.count > 0 ? &itg_last(&canvas->batches) : NULL;
    if (last && last->mesh_use < 0 && next->mesh_use < 0 && last->pass == next->pass && last->space == next->space &&
        follows_on(canvas, last, next) && same_material(&last->material, &next->material) &&
        lit_alike(canvas, last, next))
        last->index_count += next->index_count;
    else
        itg_push(&canvas->batches, *next);
}

static void add_sorted_batches(itg_canvas *canvas) {
    itg_index_list *sorted = &canvas->sorted_indices;
    itg_reserve(sorted, canvas->indices.count);
    sorted->count = 0;

    rank_items(canvas);
    itg_each (rank, &canvas->ranks[0]) {
        itg_batch batch = canvas->items.items[*rank].batch;
        if (batch.mesh_use < 0 && !batch.solid) {
            memcpy(sorted->items + sorted->count, canvas->indices.items + batch.first_index,
                   (size_t)batch.index_count * sizeof *sorted->items);
            batch.first_index = sorted->count;
            sorted->count += batch.index_count;
        }
        add_batch(canvas, &batch);
    }
}

itg_draw_list itg_canvas_finish(itg_canvas *canvas) {
    bool already_sorted = in_order(canvas);
    itg_canvas_find_planes(canvas);
    itg_canvas_list_solids(canvas);
    canvas->batches.count = 0;
    if (already_sorted) {
        itg_each (item, &canvas->items)
            add_batch(canvas, &item->batch);
    } else {
        add_sorted_batches(canvas);
    }

    return (itg_draw_list){
        .passes = canvas->passes.items,
        .vertices = canvas->vertices.items,
        .indices = already_sorted ? canvas->indices.items : canvas->sorted_indices.items,
        .mesh_uses = canvas->mesh_uses.items,
        .surfaces = canvas->surfaces.items,
        .batches = canvas->batches.items,
        .pass_count = canvas->passes.count,
        .vertex_count = canvas->vertices.count,
        .index_count = canvas->indices.count,
        .batch_count = canvas->batches.count,
        .solids = canvas->solids.listed.items,
        .finishes = canvas->solids.finishes.items,
        .instances = canvas->solids.instances.items,
        .vectors = canvas->solids.vectors.items,
        .instance_count = canvas->solids.instances.count,
        .vector_count = canvas->solids.vectors.count,
    };
}
