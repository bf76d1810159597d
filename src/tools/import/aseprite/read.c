#include "core/assets/members.h"
#include "core/base/text.h"
#include "tools/import/aseprite/sheet.h"

enum { MOST_FRAMES = 65535, MOST_TAGS = 4096, MOST_SLICES = 256, FARTHEST = 1 << 20, USUAL_MILLISECONDS = 100 };

const char *const itg_tag_direction_names[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};

bool itg_is_sprite_sheet(const char *path) {
    itg_buffer text = {0};
    bool sheet = itg_has_suffix(path, ".json") && itg_file_read(path, &text, NULL);
    itg_text_to_utf8(&text);
    sheet = sheet && strstr(itg_buffer_text(&text), "\"frames\"");

    /* One that is broken gets the same message from any importer. */
    json_t *file = sheet ? itg_json_parse(path, text.items, (size_t)text.count, NULL) : NULL;
    sheet = sheet && (!file || json_object_get(file, "frames"));
    json_decref(file);
    itg_array_free(&text);
    return sheet;
}

/* Each of x, y, w and h that is left out stays as it is. */
static bool read_rect(const json_t *owner, const char *key, itg_rect *rect, itg_error *error) {
    const json_t *json;
    int x = (int)rect->x, y = (int)rect->y, w = (int)rect->width, h = (int)rect->height;
    if (!itg_member_object(owner, key, &json, error))
        return false;
    if (!itg_member_whole(json, "x", -FARTHEST, FARTHEST, &x, error) ||
        !itg_member_whole(json, "y", -FARTHEST, FARTHEST, &y, error) ||
        !itg_member_whole(json, "w", 0, FARTHEST, &w, error) || !itg_member_whole(json, "h", 0, FARTHEST, &h, error))
        return itg_fail_in(error, "%s", key);

    *rect = (itg_rect){(float)x, (float)y, (float)w, (float)h};
    return true;
}

static bool read_frame(itg_sprite_sheet *sheet, const json_t *json, itg_error *error) {
    itg_sheet_frame frame = {.milliseconds = USUAL_MILLISECONDS};
    itg_rect *source = &frame.source;
    if (!itg_members_present(json, (const char *[]){"frame", NULL}, error) ||
        !read_rect(json, "frame", source, error) || !read_rect(json, "spriteSourceSize", &frame.box, error) ||
        !itg_member_whole(json, "duration", 0, 3600000, &frame.milliseconds, error) ||
        !itg_member_flag(json, "trimmed", &frame.trimmed, error) ||
        !itg_member_flag(json, "rotated", &frame.rotated, error))
        return false;

    /* Inner padding makes the frame larger than its art, by the same on each side. */
    if (frame.box.width > 0 && frame.box.height > 0) {
        frame.box.x -= itg_max(source->width - frame.box.width, 0) / 2;
        frame.box.y -= itg_max(source->height - frame.box.height, 0) / 2;
    }
    frame.box.width = source->width;
    frame.box.height = source->height;
    itg_rect canvas = {0, 0, source->width, source->height};
    if (!read_rect(json, "sourceSize", &canvas, error))
        return false;

    frame.canvas = itg_v2(canvas.width, canvas.height);
    if (frame.rotated)
        *source = (itg_rect){source->x, source->y, source->height, source->width};
    if (source->x < 0 || source->y < 0 || source->x + source->width > (float)sheet->width ||
        source->y + source->height > (float)sheet->height)
        return itg_fail(error, "it reaches outside %s, which is %d by %d pixels", itg_path_name(sheet->image_path.text),
                        sheet->width, sheet->height);
    itg_push(&sheet->frames, frame);
    return true;
}

static bool read_frames(itg_sprite_sheet *sheet, itg_error *error) {
    json_t *frames = json_object_get(sheet->file, "frames"), *frame;
    size_t count = json_array_size(frames) + json_object_size(frames), index;
    if (count == 0 || count > MOST_FRAMES)
        return itg_fail(error, "frames: expected a list or an object of 1 to %d frames", MOST_FRAMES);

    const char *name;
    json_array_foreach (frames, index, frame)
        if (!read_frame(sheet, frame, error))
            return itg_fail_in(error, "frame %zu", index);
    json_object_foreach (frames, name, frame)
        if (!read_frame(sheet, frame, error))
            return itg_fail_in(error, "frame '%s'", name);
    return true;
}

/* Aseprite writes the number as text. */
static bool read_repeat(const json_t *json, int *repeat, itg_error *error) {
    const char *text = json_string_value(json_object_get(json, "repeat"));
    if (!text)
        return itg_member_whole(json, "repeat", 0, MOST_FRAMES, repeat, error);

    double number = 0;
    const char *end = *text ? itg_parse_number(text, &number) : text;
    if (!end || *end || number != floor(number) || number < 0 || number > MOST_FRAMES)
        return itg_fail(error, "repeat: expected a whole number from 0 to %d", MOST_FRAMES);
    *repeat = (int)number;
    return true;
}

static bool read_tag(itg_sprite_sheet *sheet, const json_t *json, itg_error *error) {
    itg_sheet_tag tag = {"?"};
    if (!itg_members_present(json, (const char *[]){"name", "from", "to", NULL}, error) ||
        !itg_member_text(json, "name", &tag.name, error) ||
        !itg_member_whole(json, "from", 0, sheet->frames.count - 1, &tag.from, error) ||
        !itg_member_whole(json, "to", tag.from, sheet->frames.count - 1, &tag.to, error) ||
        !itg_member_choice(json, "direction", itg_tag_direction_names, &tag.direction, error) ||
        !read_repeat(json, &tag.repeat, error))
        return itg_fail_in(error, "tag %d ('%s')", sheet->tags.count + 1, tag.name);
    itg_push(&sheet->tags, tag);
    return true;
}

static int compare_keys(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_slice_key *)a)->frame, ((const itg_slice_key *)b)->frame);
}

static bool read_slice(itg_sheet_slice *slice, const json_t *json, itg_error *error) {
    const json_t *keys;
    if (!itg_members_present(json, (const char *[]){"name", NULL}, error) ||
        !itg_member_text(json, "name", &slice->name, error) || !itg_member_list(json, "keys", &keys, error))
        return false;

    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *item = json_array_get(keys, i);
        itg_slice_key key = {0};
        itg_rect pivot = {0};
        if (!itg_members_present(item, (const char *[]){"bounds", NULL}, error) ||
            !itg_member_whole(item, "frame", 0, MOST_FRAMES, &key.frame, error) ||
            !read_rect(item, "bounds", &key.bounds, error) || !read_rect(item, "pivot", &pivot, error))
            return itg_fail_in(error, "key %zu", i + 1);

        bool pivoted = json_object_get(item, "pivot");
        key.pivot = itg_v2(key.bounds.x + (pivoted ? pivot.x : key.bounds.width / 2),
                           key.bounds.y + (pivoted ? pivot.y : key.bounds.height / 2));
        itg_push(&slice->keys, key);
    }
    itg_sort_array(&slice->keys, compare_keys);
    return true;
}

/* The name in the file is often a path on the artist's machine, so the sheet is looked for beside the JSON first. */
static bool read_image(itg_sprite_sheet *sheet, const char *path, const json_t *meta, itg_error *error) {
    const char *named = "";
    if (!itg_member_text(meta, "image", &named, error))
        return false;

    itg_path folder = itg_path_folder(path), tidy = itg_path_join("", named), twin;
    snprintf(twin.text, sizeof twin.text, "%s.png", itg_path_stem(path).text);
    const char *const names[] = {itg_path_name(tidy.text), tidy.text, twin.text};
    for (int i = 0; i < ITG_COUNT(names) && !itg_is_file(sheet->image_path.text); i++)
        sheet->image_path = itg_file_locate(folder.text, names[i]);
    if (!itg_is_file(sheet->image_path.text))
        return itg_fail(error, "its image, %s, is not beside it", *named ? names[0] : twin.text);
    if (!itg_image_suffix(sheet->image_path.text))
        return itg_fail(error, "%s: export the sheet as a PNG", sheet->image_path.text);

    itg_image image = {0};
    if (!itg_file_read(sheet->image_path.text, &sheet->image, error))
        return false;
    if (!itg_image_decode((itg_bytes){sheet->image.items, (size_t)sheet->image.count}, &image, error))
        return itg_fail_in(error, "%s", sheet->image_path.text);
    sheet->width = image.width;
    sheet->height = image.height;
    itg_image_free(&image);
    return true;
}

static bool read_sheet(itg_sprite_sheet *sheet, const char *path, itg_error *error) {
    const json_t *meta, *tags, *slices;
    if (!itg_member_object(sheet->file, "meta", &meta, error) || !itg_member_list(meta, "frameTags", &tags, error) ||
        !itg_member_list(meta, "slices", &slices, error) || !read_image(sheet, path, meta, error) ||
        !read_frames(sheet, error))
        return false;
    if (json_array_size(tags) > MOST_TAGS || json_array_size(slices) > MOST_SLICES)
        return itg_fail(error, "a sheet may have up to %d tags and %d slices", MOST_TAGS, MOST_SLICES);

    for (size_t i = 0; i < json_array_size(tags); i++)
        if (!read_tag(sheet, json_array_get(tags, i), error))
            return false;
    for (size_t i = 0; i < json_array_size(slices); i++) {
        itg_push(&sheet->slices, (itg_sheet_slice){"?"});
        if (!read_slice(&itg_last(&sheet->slices), json_array_get(slices, i), error))
            return itg_fail_in(error, "slice %zu ('%s')", i + 1, itg_last(&sheet->slices).name);
    }
    return true;
}

bool itg_sprite_sheet_read(itg_sprite_sheet *sheet, const char *path, itg_error *error) {
    *sheet = (itg_sprite_sheet){.file = itg_json_load(path, error)};
    return sheet->file && (read_sheet(sheet, path, error) || itg_fail_in(error, "%s", path));
}

void itg_sprite_sheet_free(itg_sprite_sheet *sheet) {
    itg_each (slice, &sheet->slices)
        itg_array_free(&slice->keys);
    itg_array_free(&sheet->slices);
    itg_array_free(&sheet->tags);
    itg_array_free(&sheet->frames);
    itg_array_free(&sheet->image);
    json_decref(sheet->file);
}
