/* The asset browser: the game's files as tiles, to be opened or dragged into the level. */
#include "core/base/text.h"
#include "tools/editor/drawer/asset_details.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"
#include "tools/editor/drawer/reimport.h"
#include "tools/editor/drawer/thumbnails.h"
#include "tools/editor/placing.h"

enum { TILE_WIDTH = 88, TILE_HEIGHT = 80, PICTURE_HEIGHT = 52, DETAILS_WIDTH = 250, SEARCH_WIDTH = 180 };

#define RELIST_SECONDS 1.0

typedef struct {
    itg_file_list files;
    itg_file_list shown; /* paths; a folder's ends in a slash */
    double relist_at;
    itg_path folder; /* empty at the top; otherwise it ends in a slash */
    char query[96];

    itg_asset_details selected;
    itg_path carried;
    bool scroll_to_selected;
    bool brought_in; /* what is carried is over the viewport, and previewed there */

} browser;

static void release(void *state) {
    browser *self = state;
    itg_file_list_free(&self->files);
    itg_file_list_free(&self->shown);
    itg_file_list_free(&self->selected.users);
}

static const itg_editor_part part = {sizeof(browser), release};

static itg_path first_part(const char *path, size_t length) {
    itg_path first;
    snprintf(first.text, sizeof first.text, "%.*s", (int)length, path);
    return first;
}

static bool is_folder(const char *path) {
    return itg_has_suffix(path, "/");
}

/* A level is one thing to its maker, and goes by the name of its folder. */
static itg_path standing_for(const char *path) {
    return itg_asset_is(path, "level") ? itg_path_folder(path) : first_part(path, strlen(path) - is_folder(path));
}

/* ---- What is listed ---- */

static bool belongs_to_another(const char *path) {
    bool is_sampling = itg_has_suffix(path, ".json") && itg_asset_is(itg_path_stem(path).text, "image");
    return is_sampling || (itg_begins_with(path, "levels/") && !itg_asset_is(path, "level"));
}

static int folders_first(const void *a, const void *b) {
    return is_folder(*(char *const *)b) - is_folder(*(char *const *)a);
}

static void choose_shown(browser *self) {
    size_t depth = strlen(self->folder.text);
    itg_file_list_free(&self->shown);
    itg_each (file, &self->files) {
        bool wanted = self->query[0] ? itg_find_letters(*file, self->query) != NULL
                                     : strncmp(*file, self->folder.text, depth) == 0;
        if (!wanted || belongs_to_another(*file))
            continue;

        itg_path thing = standing_for(*file);
        const char *slash = self->query[0] || strlen(thing.text) < depth ? NULL : strchr(thing.text + depth, '/');
        itg_path entry = first_part(*file, slash ? (size_t)(slash + 1 - thing.text) : strlen(*file));
        if (self->shown.count == 0 || strcmp(itg_last(&self->shown), entry.text) != 0)
            itg_push(&self->shown, itg_copy_text(entry.text));
    }
    itg_sort_array(&self->shown, folders_first);
}

static void relist(const itg_editor *editor, browser *self) {
    const char *folder = itg_library_folder(editor->engine->library);
    itg_file_list_free(&self->files);
    if (folder)
        self->files = itg_folder_list(folder);
    itg_asset_details_refresh(&self->selected, editor);
    self->relist_at = editor->time + RELIST_SECONDS;
    choose_shown(self);
}

static void enter(browser *self, itg_path folder) {
    self->folder = folder;
    self->query[0] = 0;
    self->relist_at = 0;
}

void itg_editor_reveal(itg_editor *editor, const char *path) {
    browser *self = itg_editor_state(editor, &part);
    itg_path thing = standing_for(path);
    enter(self, first_part(thing.text, (size_t)(itg_path_name(thing.text) - thing.text)));
    itg_asset_details_select(&self->selected, editor, path);
    self->scroll_to_selected = true;
    itg_editor_show_panel(editor, &itg_assets_panel);
}

void itg_editor_open_file(itg_editor *editor, const char *path) {
    if (itg_begins_with(path, "levels/")) {
        const char *name = path + strlen("levels/");
        itg_editor_open_level(editor, first_part(name, strcspn(name, "/")).text);
    } else if (itg_asset_kind_of(path)->is_text) {
        itg_editor_edit_text(editor, path, 0);
    }
}

/* ---- Tiles ---- */

static void paint_picture(itg_editor *editor, const char *path, itg_rect area) {
    int width = ITG_THUMBNAIL_SIDE, height = ITG_THUMBNAIL_SIDE;
    const char *thumbnail = itg_editor_thumbnail(editor, path);
    if (!thumbnail && !itg_editor_measure_image(editor, path, &width, &height)) {
        itg_tone tone = itg_asset_is(path, "prefab") ? ITG_TONE_PREFAB
                        : is_folder(path)            ? ITG_TONE_ACCENT
                                                     : ITG_TONE_DIM;
        itg_gui_paint_icon(area, tone, is_folder(path) ? ITG_ICON_FOLDER : itg_asset_kind_of(path)->icon);
        return;
    }

    /* Small art is enlarged by a whole number, so that its pixels stay even. */
    float scale = itg_min(area.width / (float)width, area.height / (float)height);
    itg_vec2 size = itg_scale2(itg_v2((float)width, (float)height), scale > 1 ? floorf(scale) : scale);
    itg_rect fitted = {floorf(area.x + (area.width - size.x) / 2), floorf(area.y + (area.height - size.y) / 2),
                       itg_max(size.x, 1), itg_max(size.y, 1)};
    itg_gui_paint_box(area, (itg_color){1, 1, 1, 0.07f}, 3);
    itg_gui_image(itg_editor_texture(editor, thumbnail ? thumbnail : path), fitted, (itg_rect){0, 0, 1, 1});
}

static void paint_tile(itg_editor *editor, const char *path, itg_gui_item tile, bool selected) {
    itg_rect area = tile.area;
    itg_color wash = selected ? itg_gui_tone(ITG_TONE_ACCENT) : ITG_WHITE;
    wash.a = selected ? 0.18f : 0.06f;
    if (selected || tile.hovered)
        itg_gui_paint_box(area, wash, 4);
    paint_picture(editor, path, (itg_rect){area.x + 5, area.y + 4, area.width - 10, PICTURE_HEIGHT});

    /* A picture or an icon of its own says what the suffix would. */
    itg_path thing = standing_for(path);
    if (itg_asset_kind_of(path)->home || itg_asset_is(path, "prefab"))
        thing = itg_path_stem(path);
    const char *name = itg_path_name(thing.text);
    float margin = itg_max(floorf((area.width - itg_gui_text_width(name)) / 2) - 1, 2);
    itg_gui_paint_fitted((itg_rect){area.x + margin, area.y + PICTURE_HEIGHT + 5, area.width - margin - 2, 18},
                         selected ? ITG_TONE_ACCENT : ITG_TONE_PLAIN, name);
}

static void show_tile(itg_editor *editor, browser *self, const char *path) {
    bool clicked = itg_gui_area(path, itg_v2(TILE_WIDTH - 2, TILE_HEIGHT - 2));
    itg_gui_item tile = itg_gui_last_item();
    itg_gui_tooltip(path, NULL);
    if (!is_folder(path))
        itg_gui_drag_source(ITG_DRAGGED_ASSET, path, strlen(path) + 1, itg_path_name(path));
    paint_tile(editor, path, tile, strcmp(path, self->selected.path.text) == 0);

    if (is_folder(path)) {
        if (clicked)
            enter(self, first_part(path, strlen(path)));
    } else if (tile.double_clicked) {
        itg_editor_open_file(editor, path);
    } else if (clicked) {
        itg_asset_details_select(&self->selected, editor, path);
    } else if (tile.active) {
        self->carried = first_part(path, strlen(path));
    }
}

static void show_tiles(itg_editor *editor, browser *self) {
    itg_rect room = itg_gui_room();
    int columns = itg_maxi(1, (int)(room.width / TILE_WIDTH)), count = self->shown.count;
    for (int i = 0; i < count && self->scroll_to_selected; i++) {
        int row = i / columns;
        if (strcmp(self->shown.items[i], self->selected.path.text) == 0)
            itg_gui_scroll_to((float)(row * TILE_HEIGHT), (float)((row + 1) * TILE_HEIGHT));
    }
    self->scroll_to_selected = false;

    itg_gui_list rows = itg_gui_list_begin((count + columns - 1) / columns, TILE_HEIGHT);
    for (int i = rows.first * columns; i < itg_mini(rows.end * columns, count); i++) {
        int row = i / columns;
        itg_gui_place(itg_v2(room.x + (float)(i % columns * TILE_WIDTH), room.y + (float)(row * TILE_HEIGHT)));
        show_tile(editor, self, self->shown.items[i]);
    }
    itg_gui_list_end(rows);
    if (count == 0)
        itg_gui_text(ITG_TONE_FAINT, self->query[0] ? " Nothing matches" : " Drop a file on the window to import it");
}

/* ---- The panel ---- */

static void show_trail(browser *self) {
    itg_path folder = self->folder;
    if (itg_gui_button(ITG_ICON_FOLDER " Game", ITG_FLAT_BUTTON, 0))
        enter(self, (itg_path){""});

    for (const char *name = folder.text, *end; (end = strchr(name, '/')); name = end + 1) {
        itg_gui_same_line();
        itg_gui_text(ITG_TONE_FAINT, "/");
        itg_gui_same_line();
        itg_gui_push_id((uint64_t)(name - folder.text));
        if (itg_gui_button(first_part(name, (size_t)(end - name)).text, ITG_FLAT_BUTTON, 0))
            enter(self, first_part(folder.text, (size_t)(end + 1 - folder.text)));
        itg_gui_pop_id();
    }
}

static void show(itg_editor *editor) {
    browser *self = itg_editor_state(editor, &part);
    float details = itg_min(DETAILS_WIDTH, floorf(itg_gui_room().width * 0.4f));
    self->carried.text[0] = 0;
    if (editor->time >= self->relist_at)
        relist(editor, self);

    itg_gui_scroll_begin("files", itg_v2(-details - 8, 0));
    float search = itg_min(SEARCH_WIDTH, floorf(itg_gui_room().width * 0.35f));
    show_trail(self);
    itg_gui_align_right(search + ITG_GUI_ROW + 4);
    itg_command_button(editor, "New script\u2026");
    itg_gui_same_line();
    if (itg_gui_input("query", ITG_ICON_SEARCH " Search", self->query, sizeof self->query) == ITG_TYPED)
        choose_shown(self);

    itg_gui_push_name(self->folder.text);
    itg_gui_scroll_begin("tiles", itg_v2(0, 0));
    show_tiles(editor, self);
    itg_gui_scroll_end();
    itg_gui_pop_id();
    itg_gui_scroll_end();

    itg_gui_divider();
    itg_gui_scroll_begin("details", itg_v2(0, 0));
    itg_asset_details_show(&self->selected, editor);
    itg_gui_scroll_end();
}

static void import_dropped(itg_editor *editor, const char *source) {
    itg_error error;
    itg_path result;
    itg_editor_settle(editor);
    itg_editor_set_open(editor, true);
    if (!itg_editor_import(editor, source, &result, &error)) {
        itg_editor_say(editor, ITG_PROBLEM, "%s", error.message);
        return;
    }

    itg_editor_say(editor, ITG_NOTE, "Imported %s", result.text[0] ? standing_for(result.text).text : source);
    if (result.text[0])
        itg_editor_reveal(editor, result.text);
}

/* The viewport is no widget, so a tile that is carried over it is seen here. */
static bool on_event(itg_editor *editor, const itg_device_event *event) {
    if (event->kind == ITG_FILE_DROPPED) {
        import_dropped(editor, event->text);
        return true;
    }
    bool let_go = event->kind == ITG_MOUSE_EVENT && event->button == ITG_MOUSE_LEFT && !event->down;
    if ((!let_go && event->kind != ITG_MOUSE_MOVED) || !itg_editor_panel_showing(editor, &itg_assets_panel))
        return false;

    browser *self = itg_editor_state(editor, &part);
    bool over = self->carried.text[0] && itg_editor_sees_pixel(editor, event->position);
    if (over && !self->brought_in && (let_go || itg_editor_in_3d(editor))) {
        self->brought_in = true;
        itg_editor_place_asset(editor, self->carried.text, event->position);
    }
    if (self->brought_in && (let_go || !over)) {
        self->brought_in = false;
        itg_editor_end_placing(editor, over, event->position);
    }
    return false;
}

static const itg_editor_command commands[] = {
    {"New script\u2026", "Tools", ITG_ICON_ADD, NULL, itg_editor_ask_for_script},
    {0},
};

const itg_drawer_panel itg_assets_panel = {
    "Assets",          ITG_ICON_FOLDER,     "Ctrl+1", show, .update = itg_editor_watch_sources,
    .event = on_event, .commands = commands};
