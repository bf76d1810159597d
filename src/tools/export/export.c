#include "tools/export/export.h"

#include "core/assets/icon.h"
#include "core/assets/pack.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "sim/document/files.h"
#include "tools/export/destination.h"
#include "tools/export/target.h"
#include "tools/export/used.h"

static const itg_export_target *const targets[] = {&itg_linux_target, &itg_windows_target, &itg_web_target};

const itg_export_target *itg_export_target_find(const char *name, itg_error *error) {
    for (int i = 0; i < ITG_COUNT(targets); i++)
        if (strcmp(targets[i]->name, name) == 0)
            return targets[i];

    itg_error_set(error, "--target must be linux, windows or web, not '%s'", name);
    return NULL;
}

itg_buffer *itg_shipment_file(itg_shipment *shipment, const char *path, itg_error *error) {
    itg_each (file, &shipment->files)
        if (strcmp(file->path, path) == 0)
            return &file->bytes;

    itg_error_set(error, "the player has no %s; build it again", path);
    return NULL;
}

void itg_shipment_icon(const itg_shipment *shipment, int side, itg_buffer *png) {
    itg_image square = itg_icon_resized(&shipment->icon, side);
    itg_image_encode(&square, png);
    itg_image_free(&square);
}

/* ---- The player ---- */

/* Players are beside the program where it was built, and in lib/ where it was installed. */
static bool find_player(const itg_export_def *def, itg_path *folder, itg_error *error) {
    itg_path home = itg_path_folder(itg_own_program().text), chosen = itg_path_variable("INTEGRAL_PLAYERS");
    itg_path places[] = {chosen.text[0] ? chosen : itg_path_join(home.text, "players"),
                         itg_path_join(home.text, "../lib/integral/players")};
    itg_path below = itg_path_join(def->target->name, def->editor ? "editor" : "plain");
    for (int i = 0; i < (chosen.text[0] ? 1 : ITG_COUNT(places)); i++) {
        *folder = itg_path_join(places[i].text, below.text);
        if (itg_is_file(itg_path_join(folder->text, def->target->entry).text))
            return true;
    }
    return itg_fail(error,
                    "the %s player%s is missing: there is no %s/%s/%s.\nIn the engine's source, `%s` builds it, in "
                    "build/players; INTEGRAL_PLAYERS may name that folder.",
                    def->target->name, def->editor ? " with the editor" : "", places[0].text, below.text,
                    def->target->entry, def->target->maker);
}

static bool add_file(itg_shipment *shipment, const char *from, const char *to, itg_error *error) {
    itg_buffer bytes = {0};
    bool read = itg_file_read(from, &bytes, error);
    if (read)
        itg_transaction_write(&shipment->files, to, bytes.items, (size_t)bytes.count);
    itg_array_free(&bytes);
    return read;
}

static bool add_player(const itg_export_def *def, itg_shipment *shipment, itg_error *error) {
    itg_path folder;
    if (!find_player(def, &folder, error))
        return false;

    itg_file_list files = itg_folder_list(folder.text);
    bool ok = true;
    itg_each (file, &files)
        ok = ok && add_file(shipment, itg_path_join(folder.text, *file).text, *file, error);
    itg_file_list_free(&files);
    return ok;
}

/* ---- The game ---- */

static bool is_licence(const char *path) {
    static const char *const names[] = {"license", "licence", "copying", "copyright", "credits", "ofl"};
    for (int i = 0; i < ITG_COUNT(names); i++)
        if (itg_same_letters(itg_path_stem(path).text, names[i]))
            return !strchr(itg_path_name(path), '.') || itg_has_suffix(path, ".txt") || itg_has_suffix(path, ".md");
    return false;
}

static bool add_licences(const char *folder, const itg_file_list *files, itg_shipment *shipment, itg_error *error) {
    bool ok = true;
    itg_each (file, files)
        if (ok && is_licence(*file))
            ok = add_file(shipment, itg_path_join(folder, *file).text, itg_path_join("licenses/game", *file).text,
                          error);
    return ok;
}

static bool add_game(const itg_export_def *def, itg_shipment *shipment, itg_export_summary *summary, itg_error *error) {
    itg_sorted_files files;
    itg_buffer pack = {0};
    bool ok = itg_sort_game_files(def->folder, shipment->settings, def->editor, def->log, &files, error) &&
              add_licences(def->folder, &files.used, shipment, error) &&
              add_licences(def->folder, &files.unused, shipment, error) &&
              itg_pack_write(def->folder, &files.used, &pack, error);
    itg_transaction_write(&shipment->files, ITG_PACK_NAME, pack.items, (size_t)pack.count);

    summary->packed = files.used.count;
    summary->unused = files.unused.count;
    for (int i = 0; def->unused && i < files.unused.count; i++)
        fprintf(def->unused, "left out: %s\n", files.unused.items[i]);
    itg_array_free(&pack);
    itg_file_list_free(&files.used);
    itg_file_list_free(&files.unused);
    return ok;
}

/* ---- The whole ---- */

bool itg_export_possible(const itg_export_def *def, itg_error *error) {
    itg_path player;
    return find_player(def, &player, error) && itg_destination_usable(def->out, error);
}

static bool ship(const itg_export_def *def, itg_shipment *shipment, itg_export_summary *summary, itg_error *error) {
    const char *icon = json_string_value(json_object_get(shipment->settings, "icon"));
    if (!itg_export_possible(def, error) || !itg_icon_load(def->folder, icon, &shipment->icon, error) ||
        !add_player(def, shipment, error) || !add_game(def, shipment, summary, error) ||
        (def->target->dress && !def->target->dress(shipment, error)))
        return false;

    itg_each (file, &shipment->files)
        summary->size += file->bytes.count;
    return itg_destination_write(def->out, &shipment->files, error) &&
           (!def->target->runnable || itg_file_make_runnable(itg_path_join(def->out, def->target->entry).text, error));
}

bool itg_export(const itg_export_def *def, itg_export_summary *summary, itg_error *error) {
    json_t *settings = itg_json_load(itg_file_locate(def->folder, ITG_SETTINGS_FILE).text, error);
    if (!settings)
        return false;

    const char *name = json_string_value(json_object_get(settings, "name"));
    itg_shipment shipment = {.settings = settings, .name = name && *name ? name : "Game", .editor = def->editor};
    *summary = (itg_export_summary){.entry = def->target->entry};
    bool shipped = ship(def, &shipment, summary, error);

    itg_transaction_free(&shipment.files);
    itg_image_free(&shipment.icon);
    json_decref(settings);
    return shipped;
}
