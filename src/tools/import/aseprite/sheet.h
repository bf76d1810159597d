/* A sprite sheet as Aseprite exports it: an image, and JSON that lists its frames as a hash or an array.
 * Lengths are pixels, from the top left with y down. */
#pragma once

#include "tools/import/import.h"

extern const itg_importer itg_aseprite_importer;

typedef struct {
    itg_rect source; /* in the image */
    itg_rect box;    /* what is left after trimming, on the frame's canvas */
    itg_vec2 canvas;
    int milliseconds;
    bool trimmed, rotated; /* a rotated one lies in the image turned a quarter clockwise */
} itg_sheet_frame;

typedef enum { ITG_TAG_FORWARD, ITG_TAG_REVERSE, ITG_TAG_PING_PONG, ITG_TAG_PING_PONG_REVERSE } itg_tag_direction;

typedef struct {
    const char *name;
    int from, to;
    int direction; /* itg_tag_direction */
    int repeat;    /* how many passes it makes, where there and back is two; zero for no end */
} itg_sheet_tag;

/* It holds from its frame until the next key's. */
typedef struct {
    int frame;
    itg_rect bounds;
    itg_vec2 pivot; /* on the canvas; the middle of the bounds unless the file says */
} itg_slice_key;

typedef struct {
    const char *name;
    ITG_ARRAY(itg_slice_key) keys; /* by frame */
} itg_sheet_slice;

typedef struct {
    ITG_ARRAY(itg_sheet_frame) frames;
    ITG_ARRAY(itg_sheet_tag) tags;
    ITG_ARRAY(itg_sheet_slice) slices;
    itg_path image_path;
    itg_buffer image; /* the file's bytes */
    int width, height;
    json_t *file;
} itg_sprite_sheet;

extern const char *const itg_tag_direction_names[];

/* Whether a JSON file is a sheet, rather than a map. */
bool itg_is_sprite_sheet(const char *path);
/* Free it whether or not this succeeds. */
bool itg_sprite_sheet_read(itg_sprite_sheet *sheet, const char *path, itg_error *error);
void itg_sprite_sheet_free(itg_sprite_sheet *sheet);

/* ---- convert.c ---- */

#define ITG_SHEET_PIXELS_PER_METRE 16.0f

/* The fields of a `sprite` that shows a frame, with a point of its canvas at the node. */
json_t *itg_frame_sprite(const itg_sheet_frame *frame, itg_vec2 pivot, const char *image);
/* Fills a bundle with the nodes of a prefab, and the image, and `clips` with a clip for each tag, by path. */
bool itg_convert_sheet(const itg_sprite_sheet *sheet, const itg_conversion *how, itg_bundle *bundle, json_t *clips,
                       itg_error *error);

/* ---- install.c ---- */

bool itg_install_sheet(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                       itg_error *error);
