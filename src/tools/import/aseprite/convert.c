/* A sheet becomes a sprite with an animator, a child for each slice, and a clip of stepped tracks for each tag. */
#include "core/assets/clip.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "tools/import/aseprite/sheet.h"

enum { MOST_STEPS = 200000 }; /* over all the tags, with their repeats */

typedef ITG_ARRAY(int) frame_list;

typedef struct {
    const itg_sprite_sheet *sheet;
    json_t *looks; /* for each frame: by node's path, by field, the value that the frame gives it */
    json_t *moved; /* by path, the fields that differ between any two frames */
    json_t *names; /* the slices' nodes', in order */
} converter;

/* ---- Frames ---- */

static const itg_slice_key *key_at(const itg_sheet_slice *slice, int frame) {
    const itg_slice_key *found = NULL;
    itg_each (key, &slice->keys)
        found = key->frame <= frame ? key : found;
    return found && found->bounds.width > 0 && found->bounds.height > 0 ? found : NULL;
}

static bool is_pivot(const itg_sheet_slice *slice) {
    return itg_same_letters(slice->name, "pivot");
}

/* The slice called "pivot" has it, or else it is at the middle of the canvas's bottom edge. */
static itg_vec2 pivot_at(const itg_sprite_sheet *sheet, int frame) {
    itg_each (slice, &sheet->slices)
        if (is_pivot(slice) && key_at(slice, frame))
            return key_at(slice, frame)->pivot;
    return itg_v2(floorf(sheet->frames.items[frame].canvas.x / 2), sheet->frames.items[frame].canvas.y);
}

json_t *itg_frame_sprite(const itg_sheet_frame *frame, itg_vec2 pivot, const char *image) {
    itg_rect box = frame->box;
    bool empty = box.width == 0 || box.height == 0;
    json_t *sprite = json_pack("{ss}", "image", image);
    itg_put_rect(sprite, "source", empty ? (itg_rect){0, 0, 1, 1} : frame->source);
    itg_put_vec2(sprite, "origin",
                 empty ? itg_v2(0, 0)
                       : itg_v2((pivot.x - box.x) / box.width, (box.y + box.height - pivot.y) / box.height));
    itg_put_flag(sprite, "flip_diagonal", frame->rotated);
    itg_put_flag(sprite, "flip_y", frame->rotated);
    itg_put_flag(sprite, "visible", !empty);
    return sprite;
}

static itg_vec3 in_metres(float x, float y) {
    return itg_v3(x / ITG_SHEET_PIXELS_PER_METRE, 0 - y / ITG_SHEET_PIXELS_PER_METRE, 0);
}

/* A slice that is absent from a frame is disabled there. */
static json_t *slice_node(const itg_sheet_slice *slice, int frame, itg_vec2 pivot) {
    const itg_slice_key *key = key_at(slice, frame), shown = key ? *key : (itg_slice_key){0, {0, 0, 1, 1}, pivot};
    itg_rect bounds = shown.bounds;
    json_t *node = json_pack("{sb}", "enabled", key != NULL), *box = itg_put_object(node, "box_collider");
    itg_put_vec3(node, "position", in_metres(shown.pivot.x - pivot.x, shown.pivot.y - pivot.y));
    itg_put_flag(box, "trigger", true);
    itg_put_vec3(box, "size", itg_add(in_metres(bounds.width, -bounds.height), itg_v3(0, 0, 1)));
    itg_put_vec3(
        box, "offset",
        key ? in_metres(bounds.x + bounds.width / 2 - shown.pivot.x, bounds.y + bounds.height / 2 - shown.pivot.y)
            : itg_v3(0, 0, 0));
    return node;
}

/* Each node's description in a frame, by path. */
static json_t *describe_frame(const converter *c, int frame, const char *image) {
    itg_vec2 pivot = pivot_at(c->sheet, frame);
    json_t *nodes = json_pack("{s{so}}", "", "sprite", itg_frame_sprite(&c->sheet->frames.items[frame], pivot, image));
    for (int i = 0; i < c->sheet->slices.count; i++)
        if (!is_pivot(&c->sheet->slices.items[i]))
            json_object_set_new(nodes, json_string_value(json_array_get(c->names, (size_t)i)),
                                slice_node(&c->sheet->slices.items[i], frame, pivot));
    return nodes;
}

/* The same, with each node's values under the names that tracks give them. */
static json_t *flattened(json_t *nodes) {
    json_t *look = json_object(), *node, *member, *value;
    const char *path, *key, *field;
    json_object_foreach (nodes, path, node) {
        json_t *fields = itg_put_object(look, path);
        json_object_foreach (node, key, member) {
            if (!json_is_object(member))
                json_object_set(fields, key, member);
            json_object_foreach (member, field, value) {
                char name[64];
                snprintf(name, sizeof name, "%s.%s", key, field);
                json_object_set(fields, name, value);
            }
        }
    }
    json_decref(nodes);
    return look;
}

static json_t *value_in(const converter *c, int frame, const char *path, const char *field) {
    return json_object_get(json_object_get(json_array_get(c->looks, (size_t)frame), path), field);
}

static void survey_frames(converter *c) {
    for (int frame = 0; frame < c->sheet->frames.count; frame++)
        json_array_append_new(c->looks, flattened(describe_frame(c, frame, "")));

    const char *path, *field;
    json_t *fields, *first;
    json_object_foreach (json_array_get(c->looks, 0), path, fields) {
        json_t *moved = itg_put_object(c->moved, path);
        json_object_foreach (fields, field, first)
            for (int frame = 1; frame < c->sheet->frames.count && !json_object_get(moved, field); frame++)
                if (!itg_json_equal(first, value_in(c, frame, path, field)))
                    itg_put_flag(moved, field, true);
    }
}

/* ---- Tags ---- */

/* A ping-pong shows the frame that it turns at only once. One with no end stops short of its first, to loop. */
static bool list_frames(const itg_sheet_tag *tag, int room, frame_list *frames) {
    int span = tag->to - tag->from;
    bool bounces = tag->direction >= ITG_TAG_PING_PONG && span > 0;
    bool backwards = tag->direction == ITG_TAG_REVERSE || tag->direction == ITG_TAG_PING_PONG_REVERSE;
    int passes = tag->repeat > 0 ? tag->repeat : 1 + bounces;
    if (passes > room / (span + 1))
        return false;

    frames->count = 0;
    for (int pass = 0; pass < passes; pass++, backwards ^= bounces)
        for (int i = bounces && pass > 0; i <= span; i++)
            itg_push(frames, backwards ? tag->to - i : tag->from + i);
    frames->count -= bounces && tag->repeat == 0;
    return true;
}

static json_t *clip_of(const converter *c, const frame_list *frames, bool loops) {
    double length = 0;
    itg_each (frame, frames)
        length += c->sheet->frames.items[*frame].milliseconds;

    json_t *clip = itg_clip_json((float)(length / 1000), loops ? ITG_LOOP_REPEAT : ITG_LOOP_ONCE), *fields, *unused;
    const char *path, *field;
    json_object_foreach (c->moved, path, fields) {
        json_object_foreach (fields, field, unused) {
            json_t *track = itg_clip_add_track(clip, path, field, ITG_KEY_STEP), *last = NULL;
            double time = 0;
            itg_each (frame, frames) {
                json_t *value = value_in(c, *frame, path, field);
                if (!itg_json_equal(value, last))
                    itg_track_add_value(track, (float)(time / 1000), json_incref(value));
                last = value;
                time += c->sheet->frames.items[*frame].milliseconds;
            }
        }
    }
    return clip;
}

/* A name like `wanted` that `taken` lacks, and that can stand in a path. */
static itg_path free_name(const json_t *taken, const char *wanted) {
    itg_path stem, name;
    snprintf(stem.text, sizeof stem.text, "%s",
             wanted[strspn(wanted, ".")] && strlen(wanted) < 200 ? wanted : "unnamed");
    for (char *slash; (slash = strchr(stem.text, '/'));)
        *slash = '-';
    name = stem;
    for (int copy = 2; json_object_get(taken, name.text); copy++)
        snprintf(name.text, sizeof name.text, "%s-%d", stem.text, copy);
    return name;
}

static bool add_clips(const converter *c, const itg_conversion *how, json_t *animator, json_t *clips,
                      itg_error *error) {
    const itg_sheet_tag all = {"all", 0, c->sheet->frames.count - 1};
    const itg_sheet_tag *tags = c->sheet->tags.count > 0 ? c->sheet->tags.items : &all;
    json_t *named = itg_put_object(animator, "clips");
    itg_bundle paths = {0};
    frame_list frames = {0};
    bool fits = true;
    for (int i = 0, room = MOST_STEPS; fits && i < itg_maxi(c->sheet->tags.count, 1); i++, room -= frames.count) {
        itg_path name = free_name(named, tags[i].name);
        itg_path path = itg_bundle_free_path(&paths, how->folder, name.text, ITG_CLIP_SUFFIX);
        fits = list_frames(&tags[i], room, &frames) ||
               itg_fail(error, "tag '%s': with their repeats, the tags come to over %d frames", name.text, MOST_STEPS);
        itg_transaction_write(&paths.files, path.text, "", 0);
        itg_put_text(named, name.text, path.text);
        json_object_set_new(clips, path.text, clip_of(c, &frames, tags[i].repeat == 0));
        if (i == 0)
            itg_put_text(animator, "clip", name.text);
    }
    itg_transaction_free(&paths.files);
    itg_array_free(&frames);
    return fits;
}

/* ---- The prefab ---- */

/* Returns the top node's description. */
static json_t *add_nodes(const converter *c, const itg_conversion *how, itg_bundle *bundle) {
    const char *file = c->sheet->image_path.text, *path;
    json_t *image = itg_bundle_add_file(bundle, how->folder, how->level, itg_image_suffix(file), &c->sheet->image);
    int first = c->sheet->tags.count > 0 ? c->sheet->tags.items[0].from : 0, order = 0;
    json_t *nodes = describe_frame(c, first, json_string_value(image)), *node;
    itg_id top = itg_hash_pair(itg_name(how->folder), 0) | 1;
    json_object_foreach (nodes, path, node) {
        itg_id id = *path ? itg_hash_pair(top, itg_name(path)) | 1 : top;
        json_object_update(itg_bundle_add_node(bundle, id, *path ? top : 0, order++, *path ? path : how->level), node);
    }
    json_decref(nodes);
    json_decref(image);
    return json_object_get(bundle->nodes, itg_id_print(top).text);
}

bool itg_convert_sheet(const itg_sprite_sheet *sheet, const itg_conversion *how, itg_bundle *bundle, json_t *clips,
                       itg_error *error) {
    if ((int64_t)sheet->frames.count * sheet->slices.count > MOST_STEPS)
        return itg_fail(error, "its frames times its slices come to over %d", MOST_STEPS);

    converter c = {sheet, json_array(), json_object(), json_array()};
    json_t *taken = json_object();
    itg_each (slice, &sheet->slices) {
        itg_path name = free_name(taken, slice->name);
        itg_put_flag(taken, name.text, true);
        json_array_append_new(c.names, json_string(name.text));
    }
    survey_frames(&c);

    json_t *animator = itg_put_object(add_nodes(&c, how, bundle), "animator");
    itg_put_number(animator, "fade", 0);
    bool fits = add_clips(&c, how, animator, clips, error);
    json_decref(taken);
    json_decref(c.looks);
    json_decref(c.moved);
    json_decref(c.names);
    return fits;
}
