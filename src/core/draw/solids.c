/* Gathering solids, and joining those that differ only in where they are. */
#include "core/base/hash.h"
#include "core/draw/state.h"

/* In metres. Only instances within one cube of this side are joined, so that a shadow map can leave most out. */
#define JOINING_CELL 16.0f

bool itg_view_is_flat(const itg_view *view) {
    return view->fov == 0 && fabsf(itg_rotate(view->rotation, itg_v3(0, 0, 1)).z) > 0.9999f;
}

static bool is_seen(const itg_canvas *canvas, itg_aabb box) {
    const itg_view *view = itg_canvas_view(canvas);
    itg_vec3 size = itg_sub(box.max, box.min), centre = itg_mix(box.min, box.max, 0.5f);
    float distance = itg_dot(itg_sub(view->position, centre), canvas->view_back);
    return distance - itg_dot(size, itg_abs(canvas->view_back)) / 2 <= view->far_plane &&
           itg_sides_admit(&canvas->world_sides, box.min, itg_v3(size.x, 0, 0), itg_v3(0, size.y, 0),
                           itg_v3(0, 0, size.z));
}

bool itg_canvas_wants_solid(const itg_canvas *canvas, itg_aabb bounds, bool casts_shadow) {
    const itg_pass *pass = itg_canvas_pass(canvas);
    if (!itg_vec3_finite(itg_sub(bounds.max, bounds.min)))
        return false;
    return (casts_shadow && pass->spatial && pass->lighting) || is_seen(canvas, bounds);
}

int itg_canvas_keep_vectors(itg_canvas *canvas, const itg_vec3 *vectors, int count) {
    itg_solid_store *store = &canvas->solids;
    int first = store->vectors.count;
    itg_reserve(&store->vectors, first + count);
    memcpy(store->vectors.items + first, vectors, (size_t)count * sizeof *vectors);
    store->vectors.count += count;
    return first + 1;
}

static int finish_of(itg_canvas *canvas, const itg_solid_look *look) {
    itg_solid_store *store = &canvas->solids;
    itg_map_entry *entry = itg_map_put(&store->finish_by_key, look->key | 1);
    if (entry->number > 0)
        return (int)entry->number - 1;

    itg_finish finish = {*look};
    for (int i = 0; i < ITG_MAP_COUNT; i++) {
        itg_material_map *map = &finish.look.maps[i];
        itg_texture *texture = finish.textures[i] = itg_canvas_texture(canvas, map->image);
        map->image = NULL;
        if (texture && map->filter == ITG_FILTER_OF_IMAGE) {
            map->filter = texture->sampling.filter == ITG_FILTER_NEAREST ? ITG_FILTER_NEAREST : ITG_FILTER_MIPMAP;
            map->wrap_u = map->wrap_v = texture->sampling.wrap;
        }
    }

    /* An image of a node's own may have holes, but most have none and are spared the test. */
    itg_texture *color = finish.textures[ITG_MAP_COLOR];
    if (look->alpha_mode == ITG_ALPHA_MASK && look->maps[ITG_MAP_COLOR].filter == ITG_FILTER_OF_IMAGE &&
        itg_texture_opaque(color, itg_texture_whole(color)))
        finish.look.alpha_mode = ITG_ALPHA_OPAQUE;

    itg_push(&store->finishes, finish);
    entry->number = store->finishes.count;
    return store->finishes.count - 1;
}

static const itg_slab *hold(itg_solid_store *store, itg_slab *slab) {
    if (slab) {
        slab->holders++;
        itg_push(&store->held, slab);
    }
    return slab;
}

static uint64_t version_of(const itg_slab *slab) {
    return slab ? slab->serial + itg_scramble(slab->revision) : 0;
}

/* Equal for solids that one draw call can show. */
static uint64_t kind_of(const itg_solid_def *def) {
    uint64_t parts[] = {def->look->key,
                        version_of(def->vertices),
                        version_of(def->indices),
                        version_of(def->instances),
                        (uint64_t)def->first_index << 32 | (uint64_t)def->index_count,
                        (uint64_t)def->posed_positions << 1 | def->mirrored};
    return itg_hash(parts, sizeof parts, 0);
}

static void add_in_order(itg_canvas *canvas, const itg_solid_def *def, itg_gathered_solid solid) {
    const float(*rows)[4] = def->instance.rows;
    itg_vec3 place = itg_canvas_pass(canvas)->spatial ? itg_mix(def->bounds.min, def->bounds.max, 0.5f)
                                                      : itg_v3(rows[0][3], rows[1][3], rows[2][3]);
    itg_material material = itg_stroke_begin(canvas, NULL).material;
    material.surface = def->look->unlit ? ITG_UNLIT : ITG_LIT;

    itg_push(&canvas->solids.ordered, solid);
    itg_draw_item item = itg_canvas_item(canvas, &material, itg_canvas_depth(canvas, place));
    item.batch.solid = canvas->solids.ordered.count;
    item.batch.index_count = 1;
    itg_push(&canvas->items, item);
    canvas->sealed_items = canvas->items.count;
}

void itg_draw_solid(itg_canvas *canvas, const itg_solid_def *def) {
    bool blended = def->look->alpha_mode == ITG_ALPHA_BLEND;
    if (def->index_count == 0 || !itg_canvas_wants_solid(canvas, def->bounds, def->look->casts_shadow && !blended))
        return;

    itg_solid_store *store = &canvas->solids;
    itg_gathered_solid gathered = {.instance = def->instance, .kind = kind_of(def), .pass = canvas->passes.count - 1};
    gathered.solid = (itg_solid_call){
        .finish = finish_of(canvas, def->look),
        .vertices = hold(store, def->vertices),
        .indices = hold(store, def->indices),
        .instances = hold(store, def->instances),
        .first_index = def->first_index,
        .index_count = def->index_count,
        .instance_count = def->instances ? def->instances->bytes.count / (int)sizeof def->instance : 1,
        .posed_positions = def->posed_positions,
        .posed_normals = def->posed_normals,
        .bounds = def->bounds,
        .mirrored = def->mirrored,
        .seen = is_seen(canvas, def->bounds),
    };
    if (itg_canvas_pass(canvas)->lighting)
        gathered.solid.signature = itg_hash(def->instance.rows, sizeof def->instance.rows,
                                            gathered.kind + (def->posed_positions ? (uint64_t)canvas->frame : 0));

    itg_canvas_pass(canvas)->has_solids = true;
    if (blended || !itg_canvas_pass(canvas)->spatial)
        add_in_order(canvas, def, gathered);
    else
        itg_push(&store->opaque, gathered);
}

/* ---- Finishing ---- */

static void list_solid(itg_solid_store *store, const itg_gathered_solid *gathered) {
    itg_push(&store->listed, gathered->solid);
    itg_last(&store->listed).first_instance = gathered->solid.instances ? 0 : store->instances.count;
    itg_push(&store->instances, gathered->instance);
}

static void join_solid(itg_solid_store *store, const itg_gathered_solid *gathered) {
    itg_solid_call *last = &itg_last(&store->listed);
    last->instance_count++;
    last->bounds = itg_aabb_union(last->bounds, gathered->solid.bounds);
    last->signature += gathered->solid.signature;
    itg_push(&store->instances, gathered->instance);
}

static itg_solid_rank rank_of(const itg_gathered_solid *gathered, int index) {
    itg_vec3 corner = itg_scale(gathered->solid.bounds.min, 1 / JOINING_CELL);
    float cell[] = {floorf(corner.x), floorf(corner.y), floorf(corner.z), gathered->solid.seen};
    uint64_t group = itg_hash(cell, sizeof cell, gathered->kind + (gathered->solid.instances ? (uint64_t)index : 0));
    return (itg_solid_rank){(uint64_t)gathered->pass << 32 | (uint64_t)gathered->solid.finish, group, index};
}

static int by_rank(const void *first, const void *second) {
    const itg_solid_rank *a = first, *b = second;
    return a->finish != b->finish ? ITG_COMPARE(a->finish, b->finish) : ITG_COMPARE(a->leader, b->leader);
}

/* A group is drawn where its first member came, so that the picture does not depend on any hash. */
static void rank_solids(itg_solid_store *store) {
    store->ranks.count = 0;
    itg_map_clear(&store->leaders);
    for (int i = 0; i < store->opaque.count; i++) {
        itg_solid_rank rank = rank_of(&store->opaque.items[i], i);
        itg_map_entry *leader = itg_map_put(&store->leaders, (rank.leader + 2 * rank.finish) | 1);
        leader->number = leader->number ? leader->number : i + 1;
        rank.leader = (uint64_t)leader->number;
        itg_push(&store->ranks, rank);
    }
    itg_sort_array(&store->ranks, by_rank);
}

void itg_canvas_list_solids(itg_canvas *canvas) {
    itg_solid_store *store = &canvas->solids;
    store->listed.count = store->instances.count = 0;
    itg_each (gathered, &store->ordered)
        list_solid(store, gathered);
    itg_each (pass, &canvas->passes)
        pass->first_solid = pass->solid_count = 0;

    rank_solids(store);
    itg_each (rank, &store->ranks) {
        const itg_gathered_solid *gathered = &store->opaque.items[rank->index];
        if (rank > store->ranks.items && by_rank(rank, rank - 1) == 0) {
            join_solid(store, gathered);
            continue;
        }

        itg_pass *pass = &canvas->passes.items[gathered->pass];
        if (pass->solid_count++ == 0)
            pass->first_solid = store->listed.count;
        list_solid(store, gathered);
    }
}

void itg_solid_store_clear(itg_solid_store *store) {
    itg_each (slab, &store->held)
        itg_slab_release(*slab);
    store->held.count = store->ordered.count = store->opaque.count = store->finishes.count = store->vectors.count = 0;
    itg_map_clear(&store->finish_by_key);
}

void itg_solid_store_free(itg_solid_store *store) {
    itg_solid_store_clear(store);
    itg_array_free(&store->held);
    itg_array_free(&store->ordered);
    itg_array_free(&store->opaque);
    itg_array_free(&store->finishes);
    itg_array_free(&store->vectors);
    itg_array_free(&store->ranks);
    itg_array_free(&store->listed);
    itg_array_free(&store->instances);
    itg_map_free(&store->finish_by_key);
    itg_map_free(&store->leaders);
}
