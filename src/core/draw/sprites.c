/* Rectangles of art. */
#include "core/assets/tileset.h"
#include "core/draw/state.h"
#include "core/geometry/lanes.h"

enum { MAX_REPEATS = 1 << 16, MOST_COPIES = 4096 };

static uint64_t texel_limits(itg_rect source) {
    /* Any texel that the rectangle touches is within the limits. */
    float sides[] = {source.x, source.y, source.x + source.width + 0.99f, source.y + source.height + 0.99f};
    uint64_t limits = 0;
    for (int i = 0; i < 4; i++)
        limits |= (uint64_t)(int)itg_clamp(sides[i], 0, UINT16_MAX) << 16 * i;
    return limits;
}

static bool is_large_and_opaque(const itg_stroke *stroke, itg_rect source, itg_vec3 across, itg_vec3 down,
                                itg_packed_color color) {
    float least = stroke->least_unblended_area;
    return color >> 24 == 255 && itg_dot(across, across) * itg_dot(down, down) >= least * least &&
           itg_texture_opaque(stroke->material.texture, source);
}

itg_packed_vertex *itg_stroke_art(const itg_stroke *stroke, itg_rect source, itg_vec3 corner, itg_vec3 across,
                                  itg_vec3 down, itg_color tint) {
    itg_canvas *canvas = stroke->canvas;
    if (!itg_sides_admit(stroke->sides, corner, across, down, itg_v3(0, 0, 0)) && !canvas->recording)
        return NULL;

    itg_packed_color color = itg_pack_color(&canvas->pen, tint);
    itg_material material = stroke->material;
    if (is_large_and_opaque(stroke, source, across, down, color))
        material.blend = ITG_BLEND_OPAQUE;

    float right = source.x + source.width, bottom = source.y + source.height;
    uint64_t limits = texel_limits(source);
    float z = corner.z + (across.z + down.z) / 2;
    if (itg_canvas_pass(canvas)->spatial)
        z = itg_canvas_depth(canvas, itg_add_scaled(corner, itg_add(across, down), 0.5f));
    itg_packed_vertex *quad = itg_canvas_add_quad(canvas, &material, z);
    quad[0] = (itg_packed_vertex){corner, {source.x, source.y}, color, limits};
    quad[1] = (itg_packed_vertex){itg_add(corner, across), {right, source.y}, color, limits};
    quad[2] = (itg_packed_vertex){itg_add(itg_add(corner, across), down), {right, bottom}, color, limits};
    quad[3] = (itg_packed_vertex){itg_add(corner, down), {source.x, bottom}, color, limits};
    return quad;
}

/* A stamp's parallelogram, with `corner` measured from where its position lands. */
typedef struct {
    itg_vec3 corner, across, down;
} outline;

static outline outline_of(const itg_stroke *stroke, const itg_stamp *sprite) {
    itg_vec2 size = sprite->size;
    itg_rect box = {-sprite->origin.x * size.x, -sprite->origin.y * size.y, size.x, size.y};
    if (stroke->canvas->pen.space != ITG_WORLD_SPACE)
        box = itg_rect_upside_down(box);
    itg_affine art = itg_art_placement(itg_v2(1, 1), box, sprite->flips);

    itg_affine m = stroke->matrix;
    if (sprite->angle != 0) {
        /* Nothing drawn comes back into the World, so the host's quicker trigonometry will do. */
        float radians = (float)itg_radians(sprite->angle), cosine = cosf(radians), sine = sinf(radians);
        m.x = itg_affine_vector(&stroke->matrix, itg_v3(cosine, sine, 0));
        m.y = itg_affine_vector(&stroke->matrix, itg_v3(-sine, cosine, 0));
    }
    return (outline){itg_affine_vector(&m, art.origin), itg_affine_vector(&m, art.x), itg_affine_vector(&m, art.y)};
}

static bool look_alike(const itg_stamp *a, const itg_stamp *b) {
    const size_t start = offsetof(itg_stamp, angle);
    return memcmp((const char *)a + start, (const char *)b + start, sizeof *a - start) == 0;
}

static itg_lanes along_sides(const itg_view_sides *sides, itg_vec3 v) {
    return itg_lanes_load(sides->x) * v.x + itg_lanes_load(sides->y) * v.y + itg_lanes_load(sides->z) * v.z;
}

/* The canvas's last quad shows `sprites[0]`. Those after it that differ only in their place, and lie as deep, are
 * copies of that quad. Returns how many of the sprites that settles, the first included. */
static int add_copies(const itg_stroke *stroke, outline shape, const itg_stamp *sprites, int count) {
    itg_canvas *canvas = stroke->canvas;
    itg_reserve(&canvas->vertices, canvas->vertices.count + 4 * count);
    itg_reserve(&canvas->indices, canvas->indices.count + 6 * count);
    itg_packed_vertex *quad = canvas->vertices.items + canvas->vertices.count, model[4];
    uint32_t *indices = canvas->indices.items + canvas->indices.count, first = (uint32_t)canvas->vertices.count;
    memcpy(model, quad - 4, sizeof model);

    const itg_affine m = stroke->matrix;
    const itg_lanes x = itg_lanes_from(m.x), y = itg_lanes_from(m.y), z = itg_lanes_from(m.z);
    const itg_lanes across = itg_lanes_from(shape.across), down = itg_lanes_from(shape.down);
    const itg_lanes origin = itg_lanes_from(m.origin), offset = itg_lanes_from(shape.corner);
    const itg_view_sides sides = *stroke->sides;
    const itg_lanes reach = itg_lanes_load(sides.offset) +
                            itg_lanes_max(along_sides(&sides, shape.across), (itg_lanes){0}) +
                            itg_lanes_max(along_sides(&sides, shape.down), (itg_lanes){0});
    const bool culls = !canvas->recording;

    int done = 1;
    for (; done < count && look_alike(sprites, &sprites[done]); done++) {
        itg_vec3 at = sprites[done].position;
        itg_lanes corner = offset + (x * at.x + y * at.y + z * at.z + origin);
        if (corner[2] != model[0].position.z)
            break;
        if (culls && itg_lanes_bits(along_sides(&sides, itg_lanes_vec3(corner)) + reach >= 0) != 0xf)
            continue;

        memcpy(quad, model, sizeof model);
        quad[0].position = itg_lanes_vec3(corner);
        quad[1].position = itg_lanes_vec3(corner + across);
        quad[2].position = itg_lanes_vec3(corner + across + down);
        quad[3].position = itg_lanes_vec3(corner + down);
        indices[0] = indices[3] = first;
        indices[1] = first + 1;
        indices[2] = indices[4] = first + 2;
        indices[5] = first + 3;
        quad += 4;
        first += 4;
        indices += 6;
    }

    int index_count = (int)(indices - canvas->indices.items);
    itg_last(&canvas->items).batch.index_count += index_count - canvas->indices.count;
    canvas->indices.count = index_count;
    canvas->vertices.count = (int)first;
    return done;
}

void itg_draw_sprites(itg_canvas *canvas, const char *image, const itg_stamp *sprites, int count) {
    itg_stroke stroke = itg_stroke_begin(canvas, itg_canvas_texture(canvas, image));
    itg_rect whole = itg_texture_whole(stroke.material.texture);
    for (int done = 0; done < count;) {
        const itg_stamp *sprite = &sprites[done];
        outline shape = outline_of(&stroke, sprite);
        itg_rect source = sprite->source.width > 0 && sprite->source.height > 0 ? sprite->source : whole;
        itg_vec3 corner = itg_add(shape.corner, itg_affine_point(&stroke.matrix, sprite->position));
        bool copied = itg_stroke_art(&stroke, source, corner, shape.across, shape.down, sprite->tint) &&
                      done + 1 < count && look_alike(sprite, sprite + 1) && !itg_canvas_in_3d(canvas);
        done += copied ? add_copies(&stroke, shape, sprite, itg_mini(count - done, MOST_COPIES)) : 1;
    }
}

void itg_draw_sprite(itg_canvas *canvas, const char *image, const itg_stamp *sprite) {
    itg_draw_sprites(canvas, image, sprite, 1);
}

/* Draws the `part` of the art's pixel space, which shows the source at (0, 0). */
static itg_packed_vertex *add_placed(const itg_stroke *stroke, itg_rect source, const itg_affine *placement,
                                     itg_rect part, itg_color tint) {
    itg_vec3 corner = itg_affine_point(placement, itg_v3(part.x, part.y, 0));
    return itg_stroke_art(stroke, source, itg_affine_point(&stroke->matrix, corner),
                          itg_affine_vector(&stroke->matrix, itg_scale(placement->x, part.width)),
                          itg_affine_vector(&stroke->matrix, itg_scale(placement->y, part.height)), tint);
}

void itg_draw_placed(itg_canvas *canvas, const char *image, itg_rect source, const itg_affine *placement,
                     itg_color tint) {
    itg_stroke stroke = itg_stroke_begin(canvas, itg_canvas_texture(canvas, image));
    add_placed(&stroke, source, placement, (itg_rect){0, 0, source.width, source.height}, tint);
}

void itg_draw_tile(itg_canvas *canvas, const char *image, itg_rect source, itg_rect box, uint32_t flips) {
    static const itg_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    itg_stroke stroke = itg_stroke_begin(canvas, itg_canvas_texture(canvas, image));
    itg_affine placement = itg_art_placement(itg_v2(1, 1), box, flips);
    itg_packed_vertex *quad = add_placed(&stroke, source, &placement, (itg_rect){0, 0, 1, 1}, ITG_WHITE);

    /* A corner that is reached by adding a side rounds differently from the same corner of the next tile. */
    for (int i = 0; quad && i < 4; i++)
        quad[i].position = itg_affine_point(&stroke.matrix, itg_affine_point(&placement, corners[i]));
}

/* Which copies of the source reach into the view: a first column and row, and how many of each. */
static bool find_repeats(const itg_canvas *canvas, itg_rect source, const itg_affine *placement, bool across, bool down,
                         itg_rect *repeats) {
    itg_aabb area;
    itg_affine inverse;
    if (!itg_canvas_seen_area(canvas, &area) || !itg_affine_invert(placement, &inverse))
        return false;

    area = itg_aabb_transform(&inverse, area);
    repeats->x = across ? floorf(area.min.x / source.width) : 0;
    repeats->y = down ? floorf(area.min.y / source.height) : 0;
    repeats->width = across ? floorf(area.max.x / source.width) - repeats->x + 1 : 1;
    repeats->height = down ? floorf(area.max.y / source.height) - repeats->y + 1 : 1;
    return true;
}

/* One quad, over which the texture itself wraps. */
static void add_wrapped(const itg_stroke *stroke, itg_rect source, const itg_affine *placement, itg_rect repeats,
                        itg_color tint) {
    itg_rect part = {repeats.x * source.width, repeats.y * source.height, repeats.width * source.width,
                     repeats.height * source.height};
    uint64_t free_axes = (repeats.width > 1 ? 0xffffull << 32 : 0) | (repeats.height > 1 ? 0xffffull << 48 : 0);
    itg_packed_vertex *quad = add_placed(stroke, source, placement, part, tint);
    for (int i = 0; quad && i < 4; i++) {
        quad[i].texel = itg_v2(quad[i].texel.x * repeats.width, quad[i].texel.y * repeats.height);
        quad[i].limits &= ~free_axes;
    }
}

static bool wraps(const itg_texture *texture, itg_rect source) {
    itg_rect whole = itg_texture_whole(texture);
    return !texture || (texture->sampling.wrap == ITG_WRAP_REPEAT && source.x == 0 && source.y == 0 &&
                        source.width == whole.width && source.height == whole.height);
}

void itg_draw_repeated(itg_canvas *canvas, const char *image, itg_rect source, const itg_affine *placement,
                       itg_color tint, bool across, bool down) {
    itg_rect repeats;
    if (!find_repeats(canvas, source, placement, across, down, &repeats))
        return;

    itg_stroke stroke = itg_stroke_begin(canvas, itg_canvas_texture(canvas, image));
    /* Past the limit each copy is a few pixels at most, and wrapping the whole image is as good a picture of that. */
    if (wraps(stroke.material.texture, source) || !(repeats.width * repeats.height <= MAX_REPEATS)) {
        add_wrapped(&stroke, source, placement, repeats, tint);
        return;
    }

    for (int row = 0; row < (int)repeats.height; row++) {
        for (int column = 0; column < (int)repeats.width; column++) {
            itg_rect part = {(repeats.x + column) * source.width, (repeats.y + row) * source.height, source.width,
                             source.height};
            add_placed(&stroke, source, placement, part, tint);
        }
    }
}
