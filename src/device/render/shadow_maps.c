#include "device/render/shadow_maps.h"

#include "core/base/hash.h"

enum { FACE_SIDE = 340, BLOCKS_A_ROW = 4 };

/* A face sees a little more than its quarter turn, so that a blurred look-up stays inside it. */
#define FACE_FILL 0.96f
/* In metres. What is nearer to a lamp throws no shadow. */
#define NEAR 0.05f
/* A spot whose half angle has at least this cosine needs only one map. */
#define NARROW_COSINE 0.45f

void itg_shadow_maps_free(itg_shadow_maps *maps, itg_gpu *gpu) {
    itg_gpu_target_free(gpu, &maps->atlas);
    itg_array_free(&maps->casters);
    itg_array_free(&maps->near);
}

static uint64_t signature_of(const itg_solid_call *solid, const itg_finish *finish) {
    const itg_texture *mask = finish->look.alpha_mode == ITG_ALPHA_MASK ? finish->textures[ITG_MAP_COLOR] : NULL;
    return itg_hash_pair(solid->signature, mask ? mask->revision : 0);
}

bool itg_shadow_maps_begin(itg_shadow_maps *maps, const itg_solid_painter *painter, const itg_pass *pass) {
    maps->turn++;
    maps->casters.count = 0;
    maps->bounds = maps->seen = ITG_AABB_EMPTY;
    for (int i = pass->first_solid; i < pass->first_solid + pass->solid_count; i++) {
        const itg_solid_call *solid = &painter->list->solids[i];
        const itg_finish *finish = &painter->list->finishes[solid->finish];
        if (solid->seen)
            maps->seen = itg_aabb_union(maps->seen, solid->bounds);
        if (finish->look.casts_shadow) {
            maps->bounds = itg_aabb_union(maps->bounds, solid->bounds);
            itg_push(&maps->casters, (itg_map_caster){solid, signature_of(solid, finish)});
        }
    }

    itg_gpu *gpu = painter->effects->gpu;
    itg_gpu_target_def def = {ITG_ATLAS_SIDE, ITG_ATLAS_SIDE, 1, ITG_GPU_NO_COLOR, true};
    if (maps->casters.count == 0 || !itg_gpu_target_fit(gpu, &maps->atlas, def, NULL))
        return false;

    maps->painter = (itg_solid_painter){painter->solids, painter->effects, painter->list, .shadow = true};
    itg_gpu_resume(gpu, &maps->atlas);
    return true;
}

/* ---- One map ---- */

static float row_times(itg_vec4 row, itg_vec3 point) {
    return row.x * point.x + row.y * point.y + row.z * point.z + row.w;
}

static int patch_at(float clip) {
    return (int)itg_clamp((clip + 1) * (ITG_MAP_PATCHES / 2.0f), 0, ITG_MAP_PATCHES - 1);
}

/* Leaves it none if it lies outside the map. */
static void find_patches(itg_map_caster *caster, const itg_vec4 rows[4]) {
    itg_aabb box = caster->solid->bounds, reach = ITG_AABB_EMPTY;
    unsigned outside = 31;
    for (int i = 0; i < 8; i++) {
        itg_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z};
        float x = row_times(rows[0], corner), y = row_times(rows[1], corner), w = row_times(rows[3], corner);
        outside &= (unsigned)((x < -w) | (x > w) << 1 | (y < -w) << 2 | (y > w) << 3 | (w <= 0) << 4);
        reach = w > 1e-6f ? itg_aabb_include(reach, itg_v3(x / w, y / w, 0))
                          : itg_aabb_union(reach, (itg_aabb){{-1, -1, 0}, {1, 1, 0}});
    }

    reach = itg_aabb_grow(reach, 0.01f);
    caster->left = patch_at(reach.min.x);
    caster->bottom = patch_at(reach.min.y);
    caster->right = outside ? -1 : patch_at(reach.max.x);
    caster->top = outside ? -1 : patch_at(reach.max.y);
}

/* Returns the patches that differ from those remembered, as a caster would reach them. */
static itg_map_caster find_changes(itg_shadow_maps *maps, itg_map_memory *memory, const itg_vec4 rows[4]) {
    itg_map_memory now = {0};
    itg_each (caster, &maps->near) {
        find_patches(caster, rows);
        for (int y = caster->bottom; y <= caster->top; y++)
            for (int x = caster->left; x <= caster->right; x++)
                now.patches[y][x] += caster->signature;
    }

    /* An empty patch is the same from anywhere. */
    uint64_t matrix = itg_hash(rows, 4 * sizeof *rows, 0);
    itg_map_caster changed = {.left = ITG_MAP_PATCHES, .bottom = ITG_MAP_PATCHES, .right = -1, .top = -1};
    for (int y = 0; y < ITG_MAP_PATCHES; y++) {
        for (int x = 0; x < ITG_MAP_PATCHES; x++) {
            now.patches[y][x] += now.patches[y][x] ? matrix : 1;
            if (now.patches[y][x] != memory->patches[y][x])
                changed = (itg_map_caster){NULL,
                                           0,
                                           itg_mini(changed.left, x),
                                           itg_mini(changed.bottom, y),
                                           itg_maxi(changed.right, x),
                                           itg_maxi(changed.top, y)};
        }
    }
    *memory = now;
    return changed;
}

void itg_shadow_map_update(itg_shadow_maps *maps, itg_map_memory *memory, const itg_vec4 rows[4], itg_rect pixels) {
    itg_map_caster changed = find_changes(maps, memory, rows);
    if (changed.right < 0)
        return;

    float patch = pixels.width / ITG_MAP_PATCHES;
    float left = floorf((float)changed.left * patch), right = floorf((float)(changed.right + 1) * patch);
    float bottom = floorf((float)changed.bottom * patch), top = floorf((float)(changed.top + 1) * patch);
    itg_solid_painter *painter = &maps->painter;
    painter->clip = (itg_rect){pixels.x + left, ITG_ATLAS_SIDE - pixels.y - top, right - left, top - bottom};
    memcpy(painter->uniforms.values + ITG_UNIFORM_TO_CLIP, rows, 4 * sizeof *rows);

    itg_gpu_narrow(painter->effects->gpu, pixels);
    itg_gpu_clear_depth(painter->effects->gpu, painter->clip);
    itg_each (caster, &maps->near)
        if (caster->left <= changed.right && changed.left <= caster->right && caster->bottom <= changed.top &&
            changed.bottom <= caster->top)
            itg_paint_solid(painter, caster->solid);
    maps->redrawn++;
}

/* ---- Lamps ---- */

void itg_frame_about(itg_vec3 axis, itg_vec3 *x, itg_vec3 *y) {
    float up = axis.z >= 0 ? 1 : -1, a = -1 / (up + axis.z), b = axis.x * axis.y * a;
    *x = itg_v3(1 + up * axis.x * axis.x * a, up * b, -up * axis.x);
    *y = itg_v3(b, up + axis.y * axis.y * a, -axis.y);
}

void itg_shadow_claim(itg_shadow_maps *maps, const itg_lamp *lamp) {
    for (int i = 0; i < ITG_SHADOWED_LAMPS; i++)
        if (maps->blocks[i].lamp == lamp->id)
            maps->blocks[i].used_turn = maps->turn;
}

/* Its own, or else the one that has gone unused longest. */
static int block_for(const itg_shadow_maps *maps, const itg_lamp *lamp) {
    int oldest = 0;
    for (int i = 0; i < ITG_SHADOWED_LAMPS; i++) {
        if (maps->blocks[i].lamp == lamp->id)
            return i;
        oldest = maps->blocks[i].used_turn < maps->blocks[oldest].used_turn ? i : oldest;
    }
    return oldest;
}

static itg_vec4 row_from(itg_vec3 origin, itg_vec3 axis, float shift) {
    return itg_v4(axis, shift - itg_dot(axis, origin));
}

static void find_near(itg_shadow_maps *maps, const itg_lamp *lamp) {
    maps->near.count = 0;
    itg_each (caster, &maps->casters) {
        itg_vec3 nearest = itg_lower(itg_upper(lamp->position, caster->solid->bounds.min), caster->solid->bounds.max);
        if (itg_length(itg_sub(nearest, lamp->position)) < lamp->radius)
            itg_push(&maps->near, *caster);
    }
}

itg_lamp_map itg_shadow_lamp(itg_shadow_maps *maps, const itg_lamp *lamp, bool may_lag) {
    int index = block_for(maps, lamp), column = index % BLOCKS_A_ROW, row = index / BLOCKS_A_ROW;
    itg_lamp_block *block = &maps->blocks[index];
    bool whole = lamp->cos_outer >= NARROW_COSINE;
    if (block->whole != whole)
        *block = (itg_lamp_block){.whole = whole};
    itg_vec4 place[] = {itg_v4(lamp->position, lamp->radius), itg_v4(lamp->direction, lamp->cos_outer)};
    uint64_t placement = itg_hash(place, sizeof place, lamp->id);
    int faces = may_lag && placement == block->placement ? 0 : whole ? 1 : 6;
    block->placement = placement;
    block->lamp = lamp->id;
    block->used_turn = maps->turn;
    find_near(maps, lamp);

    float side = whole ? 2 * FACE_SIDE : FACE_SIDE;
    float zoom = whole ? lamp->cos_outer / sqrtf(itg_max(1 - lamp->cos_outer * lamp->cos_outer, 1e-4f)) : 1;
    itg_vec2 corner = {(float)(column * 3 * FACE_SIDE), (float)(ITG_CASCADE_SIDE + row * 2 * FACE_SIDE)};
    itg_vec3 axes[3] = {[2] = lamp->direction};
    itg_frame_about(axes[2], &axes[0], &axes[1]);

    /* Backs are left out, so that a lamp shines from inside its bulb. */
    maps->painter.both_sides = false;
    for (int face = 0; face < faces; face++) {
        int turn = face % 3, behind = face / 3;
        itg_vec3 ahead = itg_scale(axes[(turn + 2) % 3], behind ? -1 : 1);
        itg_vec4 rows[] = {row_from(lamp->position, itg_scale(axes[turn], zoom * FACE_FILL), 0),
                           row_from(lamp->position, itg_scale(axes[(turn + 1) % 3], zoom * FACE_FILL), 0),
                           row_from(lamp->position, ahead, -2 * NEAR), row_from(lamp->position, ahead, 0)};
        maps->painter.reversed = !behind;
        itg_shadow_map_update(maps, &block->faces[face], rows,
                              (itg_rect){corner.x + (float)turn * side, corner.y + (float)behind * side, side, side});
    }
    return (itg_lamp_map){itg_scale2(corner, 1.0f / ITG_ATLAS_SIDE), zoom, side / ITG_ATLAS_SIDE};
}
