/* What `integral inspect` says of a sheet, and what `integral render` draws. */
#include "tools/import/aseprite/sheet.h"

enum { WIDEST_PICTURE = 2048 };

static void list_facts(const itg_sprite_sheet *sheet, json_t *facts) {
    int64_t milliseconds = 0, trimmed = 0;
    itg_each (frame, &sheet->frames) {
        milliseconds += frame->milliseconds;
        trimmed += frame->trimmed;
    }

    itg_put_whole(facts, "frames", sheet->frames.count);
    json_t *tags = itg_put_list(facts, "tags"), *repeats = json_array(), *slices = json_array();
    itg_each (tag, &sheet->tags) {
        json_array_append_new(tags, json_pack("{sssisiss}", "name", tag->name, "from", tag->from, "to", tag->to,
                                              "direction", itg_tag_direction_names[tag->direction]));
        json_array_append_new(repeats, json_integer(tag->repeat));
    }
    itg_each (slice, &sheet->slices)
        json_array_append_new(slices, json_string(slice->name));
    itg_put_whole(facts, "duration_ms", milliseconds);
    itg_put_whole(facts, "trimmed", trimmed);
    json_object_set_new(facts, "repeats", repeats);
    json_object_set_new(facts, "slices", slices);
}

static bool inspect(const char *path, json_t *facts, itg_error *error) {
    itg_sprite_sheet sheet;
    bool read = itg_sprite_sheet_read(&sheet, path, error);
    if (read)
        list_facts(&sheet, facts);
    itg_sprite_sheet_free(&sheet);
    return read;
}

/* Every frame on its whole canvas, in rows. */
static void lay_out(const itg_sprite_sheet *sheet, const itg_conversion *how, itg_bundle *bundle) {
    json_t *image =
        itg_bundle_add_file(bundle, how->folder, "sheet", itg_image_suffix(sheet->image_path.text), &sheet->image);
    itg_rect *picture = &bundle->picture;
    itg_vec2 corner = {0, 0};
    bundle->pixels_per_metre = itg_v2(ITG_SHEET_PIXELS_PER_METRE, ITG_SHEET_PIXELS_PER_METRE);
    for (int i = 0; i < sheet->frames.count; i++) {
        const itg_sheet_frame *frame = &sheet->frames.items[i];
        if (corner.x + frame->canvas.x > WIDEST_PICTURE)
            corner = itg_v2(0, picture->height);

        json_t *node = itg_bundle_add_node(bundle, (itg_id)i + 1, 0, i, "frame");
        itg_put_vec2(node, "position", itg_scale2(itg_v2(corner.x, -corner.y), 1 / ITG_SHEET_PIXELS_PER_METRE));
        json_object_set_new(node, "sprite", itg_frame_sprite(frame, itg_v2(0, 0), json_string_value(image)));
        corner.x += frame->canvas.x;
        picture->width = itg_max(picture->width, corner.x);
        picture->height = itg_max(picture->height, corner.y + frame->canvas.y);
    }
    json_decref(image);
}

static bool convert(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error) {
    itg_sprite_sheet sheet;
    bool read = itg_sprite_sheet_read(&sheet, path, error);
    if (read)
        lay_out(&sheet, how, bundle);
    itg_sprite_sheet_free(&sheet);
    return read;
}

const itg_importer itg_aseprite_importer = {
    .kind = "aseprite",
    .suffixes = (const char *const[]){NULL},
    .inspect = inspect,
    .convert = convert,
    .recognises = itg_is_sprite_sheet,
    .import = itg_install_sheet,
};
