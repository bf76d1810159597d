/* The dialog that cuts an image into a new tileset. */
#include "core/assets/image.h"
#include "core/assets/tileset_edit.h"
#include "core/base/text.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/tiles/palette.h"
#include "tools/editor/tools/tools.h"

enum { PREVIEW_HEIGHT = 200, MOST_OUTLINED = 4096 };

typedef struct {
    itg_file_list images;
    itg_path image;
    double size[2], gaps[2]; /* the gaps are the margin and the spacing */
} request;

static void release(void *state) {
    itg_file_list_free(&((request *)state)->images);
}

static const itg_editor_part part = {sizeof(request), release};

/* Beside the image, under a name that nothing has. */
static itg_path path_for(itg_library *library, const char *image) {
    for (int copy = 1;; copy++) {
        itg_buffer name = {0};
        itg_append_format(&name, "%s", itg_path_stem(image).text);
        if (copy > 1)
            itg_append_format(&name, "-%d", copy);
        itg_append_format(&name, ITG_TILESET_SUFFIX);
        itg_path path = itg_path_join(itg_path_folder(image).text, itg_buffer_text(&name));
        itg_array_free(&name);
        if (itg_library_latest(library, path.text, NULL) == ITG_MISSING)
            return path;
    }
}

static void create(itg_editor *editor, const char *image, const json_t *file) {
    itg_error error;
    itg_path path = path_for(editor->engine->library, image);
    if (!itg_editor_check(editor, itg_document_set_tileset(editor->document, path.text, file, &error), &error))
        return;

    editor->dialog = NULL;
    itg_palette_show(editor, path.text);
    itg_editor_set_tool(editor, &itg_tile_tool);
}

static void show_fields(request *asked) {
    itg_gui_label("Image", ITG_TONE_DIM);
    itg_gui_same_line();
    if (itg_gui_choice_begin("image", asked->image.text)) {
        itg_each (image, &asked->images)
            if (itg_gui_menu_item(NULL, *image, NULL, strcmp(*image, asked->image.text) == 0, true))
                asked->image = itg_path_join("", *image);
        itg_gui_popup_end();
    }

    itg_gui_label("Tile size", ITG_TONE_DIM);
    itg_gui_same_line();
    itg_gui_numbers("size", asked->size, 2, (itg_gui_range){0.1f, 1, 4096, .whole = true, .titles = "WH"});
    itg_gui_label("Margin, spacing", ITG_TONE_DIM);
    itg_gui_same_line();
    itg_gui_numbers("gaps", asked->gaps, 2, (itg_gui_range){0.1f, 0, 4096, .whole = true});
}

static void show_preview(itg_editor *editor, const char *path, itg_vec2 pixels, itg_atlas_layout layout,
                         const json_t *file) {
    itg_gui_area("preview", itg_v2(0, PREVIEW_HEIGHT));
    itg_rect area = itg_gui_last_item().area;
    itg_gui_paint_box(area, (itg_color){0, 0, 0, 0.35f}, 4);
    itg_rect art = itg_paint_tile(editor, &(itg_tile){.image = path, .source = {0, 0, pixels.x, pixels.y}}, area);

    float zoom = art.width / pixels.x;
    int columns = (int)json_integer_value(json_object_get(file, "columns"));
    int count = (int)json_integer_value(json_object_get(file, "count"));
    for (int i = 0; count <= MOST_OUTLINED && i < count; i++) {
        int x = layout.margin + i % columns * (layout.tile_width + layout.spacing);
        int y = layout.margin + i / columns * (layout.tile_height + layout.spacing);
        itg_gui_paint_frame((itg_rect){art.x + zoom * (float)x, art.y + zoom * (float)y,
                                       zoom * (float)layout.tile_width, zoom * (float)layout.tile_height},
                            itg_fade(ITG_WHITE, 0.3f), 0);
    }
    itg_gui_text(ITG_TONE_DIM, "%d tiles, in %d columns", count, columns);
}

/* NULL, with the reason shown, if the request makes no tileset. */
static json_t *show_outcome(itg_editor *editor, const request *asked) {
    const char *path = asked->image.text;
    itg_atlas_layout layout = {(int)asked->size[0], (int)asked->size[1], (int)asked->gaps[0], (int)asked->gaps[1]};
    itg_error error = {"Put a PNG file in the game's folder first."};
    itg_blob version = *path ? itg_library_latest(editor->engine->library, path, &error) : ITG_MISSING;
    const itg_image *image = version == ITG_MISSING ? NULL : itg_image_from(editor->store, version, path, &error);
    json_t *file = image ? itg_tileset_of_atlas(path, image->width, image->height, layout, &error) : NULL;
    if (file)
        show_preview(editor, path, itg_v2((float)image->width, (float)image->height), layout, file);
    else
        itg_gui_paragraph(ITG_TONE_WARNING, "%s", error.message);
    return file;
}

static void show(itg_editor *editor) {
    enum { CANCEL, CREATE };
    request *asked = itg_editor_state(editor, &part);
    itg_dialog_title(ITG_ICON_TILES, "New tileset");
    show_fields(asked);
    json_t *file = show_outcome(editor, asked);

    int answer = itg_dialog_buttons((const char *const[]){"Cancel", "Create", NULL});
    if (answer == CREATE && file)
        create(editor, asked->image.text, file);
    else if (answer == CANCEL)
        editor->dialog = NULL;
    json_decref(file);
}

void itg_ask_for_tileset(itg_editor *editor, const char *image) {
    request *asked = itg_editor_state(editor, &part);
    const char *folder = itg_library_folder(editor->engine->library);
    itg_file_list files = folder ? itg_folder_list(folder) : (itg_file_list){0};
    itg_file_list_free(&asked->images);
    *asked = (request){.size = {16, 16}};
    itg_each (file, &files)
        if (itg_has_suffix(*file, ".png"))
            itg_push(&asked->images, itg_copy_text(*file));
    itg_file_list_free(&files);

    if (image || asked->images.count > 0)
        asked->image = itg_path_join("", image ? image : asked->images.items[0]);
    editor->dialog = show;
}
