#include "tools/editor/commands.h"

#include "core/base/transaction.h"
#include "device/platform/browser.h"
#include "sim/content/camera.h"
#include "sim/document/files.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/panels/panels.h"

bool itg_editor_unsaved(itg_editor *editor) {
    for (int i = 0; itg_drawer_panels[i]; i++)
        if (itg_drawer_panels[i]->unsaved && itg_drawer_panels[i]->unsaved(editor))
            return true;
    return itg_document_unsaved(editor->document);
}

void itg_editor_abandon(itg_editor *editor) {
    for (int i = 0; itg_drawer_panels[i]; i++)
        if (itg_drawer_panels[i]->abandon)
            itg_drawer_panels[i]->abandon(editor);
    itg_document_abandon(editor->document);
}

bool itg_editor_save(itg_editor *editor) {
    if (itg_document_conflict(editor->document)) {
        editor->dialog = itg_conflict_dialog;
        return false;
    }

    itg_error error;
    bool saved = itg_document_save(editor->document, &error);
    for (int i = 0; itg_drawer_panels[i]; i++)
        if (itg_drawer_panels[i]->save)
            saved &= itg_drawer_panels[i]->save(editor, &error);

    if (saved)
        itg_editor_say(editor, ITG_NOTE, "Saved");
    else
        itg_editor_say(editor, ITG_PROBLEM, "Not saved: %s", error.message);
    return saved;
}

bool itg_editor_open_level(itg_editor *editor, const char *name) {
    itg_error error;
    itg_editor_settle(editor);
    bool loaded = itg_game_load_level(editor->engine->game, name, &error);
    if (!loaded)
        itg_editor_say(editor, ITG_PROBLEM, "%s", error.message);
    itg_editor_refresh(editor);
    return loaded;
}

static bool write_level(const char *folder, const char *name, itg_error *error) {
    json_t *level = itg_new_level(), *sector = itg_new_sector();
    itg_buffer level_text = {0}, sector_text = {0};
    itg_print_level(&level_text, level);
    itg_print_nodes(&sector_text, sector);

    itg_transaction files = {0};
    itg_transaction_write(&files, itg_level_path(name).text, level_text.items, (size_t)level_text.count);
    itg_transaction_write(&files, itg_sector_path(name, ITG_FIRST_SECTOR).text, sector_text.items,
                          (size_t)sector_text.count);
    bool written = itg_transaction_commit(&files, folder, error);

    itg_transaction_free(&files);
    itg_array_free(&level_text);
    itg_array_free(&sector_text);
    json_decref(level);
    json_decref(sector);
    return written;
}

static bool check_level_name(const char *folder, const char *name, itg_error *error) {
    if (!folder)
        return itg_fail(error, "This game has no folder to keep a level in.");
    if (!*name || *name == '.' || *name == ' ' || strpbrk(name, "/\\:*?\"<>|"))
        return itg_fail(error,
                        "A level's name is that of a folder: it cannot be empty, begin with a dot or a space, or "
                        "hold any of / \\ : * ? \" < > |");
    if (itg_is_file(itg_file_locate(folder, itg_level_path(name).text).text))
        return itg_fail(error, "There is a level called '%s' already.", name);
    return true;
}

/* A copy of the player and the camera; `feet` is where the player stands. */
static json_t *copy_cast(const itg_editor *editor, itg_vec3 *feet) {
    const itg_world *world = editor->world;
    itg_node player = itg_find(world, ITG_NO_NODE, "player"), camera = itg_active_camera(world);
    const itg_piece *piece = itg_stage_piece(&editor->stage, itg_node_id(world, player));
    itg_id ids[2];
    int count = 0;

    if (piece) {
        ids[count++] = piece->id;
        *feet = itg_v3(piece->matrix.origin.x, piece->extent.min.y, 0);
    }
    if (itg_stage_piece(&editor->stage, itg_node_id(world, camera)) && !(piece && itg_is_below(world, camera, player)))
        ids[count++] = itg_node_id(world, camera);
    return itg_document_copy(editor->document, ids, count);
}

static void furnish(itg_editor *editor, const json_t *cast, json_t *floor, itg_vec3 feet) {
    json_object_set_new(floor, "position", itg_point_json(itg_v3(floorf(feet.x), floorf(feet.y), 0)));
    json_object_set_new(json_object_get(floor, "brush"), "points",
                        json_pack("[[ii][ii][ii][ii]]", -8, -4, 8, -4, 8, 0, -8, 0));

    itg_ids added = {0};
    itg_error error;
    itg_document_begin(editor->document, "Furnish the level");
    itg_editor_finish(editor,
                      itg_document_add(editor->document, 0, floor, &error) &&
                          itg_document_paste(editor->document, cast, 0, &added, &error),
                      &error);
    itg_viewport_match_game(&editor->viewport, editor->world, editor->frame, 1);
    itg_array_free(&added);
}

bool itg_editor_create_level(itg_editor *editor, const char *name, bool furnished, itg_error *error) {
    const char *folder = itg_library_folder(editor->engine->library);
    if (!check_level_name(folder, name, error) || !write_level(folder, name, error))
        return false;

    itg_vec3 feet = {0};
    json_t *cast = copy_cast(editor, &feet), *floor = itg_editor_new_brush(editor, "floor");
    itg_engine_poll(editor->engine);
    if (itg_editor_open_level(editor, name) && furnished)
        furnish(editor, cast, floor, feet);
    json_decref(cast);
    json_decref(floor);
    return true;
}

static void save(itg_editor *editor, int unused) {
    (void)unused;
    itg_editor_save(editor);
}

enum { NEW_LEVEL, OPEN_LEVEL, GAME_SETTINGS, PREFERENCES, PALETTE };

static void open_dialog(itg_editor *editor, int which) {
    static itg_dialog *const dialogs[] = {itg_new_level_dialog, itg_open_level_dialog, itg_settings_dialog,
                                          itg_preferences_dialog, itg_palette_dialog};
    editor->dialog = dialogs[which];
}

static void toggle_editor(itg_editor *editor, int unused) {
    (void)unused;
    itg_editor_set_open(editor, !editor->open);
}

static void quit(itg_editor *editor, int unused) {
    (void)unused;
    if (itg_editor_unsaved(editor))
        editor->dialog = itg_unsaved_dialog;
    else
        itg_app_quit(editor->app, 0);
}

const itg_editor_command itg_file_commands[] = {
    {"Save", "File", ITG_ICON_SAVE, "Ctrl+S", save, .while_typing = true},
    {"New level\u2026", "File", ITG_ICON_FILE, "Ctrl+N", open_dialog, NEW_LEVEL, .starts_group = true},
    {"Open a level\u2026", "File", ITG_ICON_LEVEL, "Ctrl+O", open_dialog, OPEN_LEVEL},
    {"Game settings\u2026", "File", ITG_ICON_SLIDERS, NULL, open_dialog, GAME_SETTINGS, .starts_group = true},
    {"Preferences\u2026", "File", ITG_ICON_SETTINGS, NULL, open_dialog, PREFERENCES},
    {"Find a command\u2026", "File", ITG_ICON_SEARCH, "Ctrl+P Ctrl+Shift+P Ctrl+K", open_dialog, PALETTE},
    {"Close the editor", "File", ITG_ICON_CLOSE, "F1", toggle_editor, .starts_group = true, .while_typing = true,
     .while_closed = true},
    {"Quit", "File", ITG_ICON_POWER, "Ctrl+Q", quit},
    {0},
};

static void download(itg_editor *editor, int unused) {
    (void)unused;
    if (itg_editor_save(editor))
        itg_browser_offer(itg_library_folder(editor->engine->library));
}

const itg_editor_command itg_browser_commands[] = {
    {"Save and download the game", "File", ITG_ICON_DOWNLOAD, "Ctrl+Shift+S", download, .while_typing = true},
    {0},
};
