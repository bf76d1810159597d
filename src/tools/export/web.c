/* The page of a web export. packaging/web/page/index.html has a {{mark}} for each thing that is filled in here. */
#include "tools/export/target.h"

#include "core/assets/pack.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "runtime/app/launch.h"

#include <inttypes.h>

enum { ICON_SIDE = 256 };

static const char *orientation_of(const itg_shipment *shipment) {
    const json_t *input = json_object_get(shipment->settings, "input");
    const char *chosen = json_string_value(json_object_get(input, "orientation"));
    return chosen ? chosen : "any";
}

/* Each without its dashes, and with its operand or null. */
static json_t *list_options(bool editor) {
    json_t *options = json_object();
    for (int i = 0; i < ITG_RUN_OPTION_COUNT - !editor; i++)
        json_object_set_new(options, itg_run_options[i].name + 2, json_pack("s?", itg_run_options[i].value));
    return options;
}

static json_t *describe_files(itg_shipment *shipment, itg_error *error) {
    static const char *const names[] = {"game.js", "game.wasm", ITG_PACK_NAME};
    json_t *files = json_object();
    for (int i = 0; i < ITG_COUNT(names); i++) {
        const itg_buffer *bytes = itg_shipment_file(shipment, names[i], error);
        if (!bytes) {
            json_decref(files);
            return NULL;
        }
        char hash[24];
        snprintf(hash, sizeof hash, "%016" PRIx64, itg_hash(bytes->items, (size_t)bytes->count, 0));
        json_object_set_new(files, names[i], json_pack("{si ss}", "size", bytes->count, "hash", hash));
    }
    return files;
}

/* Good between tags, and in a quoted attribute. */
static void append_as_text(itg_buffer *page, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            itg_append_format(page, "&#%d;", *text);
        else
            itg_append(page, text, 1);
    }
}

static bool takes(const char **at, const char *mark) {
    bool found = itg_begins_with(*at, mark);
    *at += found ? strlen(mark) : 0;
    return found;
}

/* In one pass, so that a name which looks like a mark stays as it is. */
static void fill_in(itg_buffer *page, const char *name, const char *game) {
    itg_buffer filled = {0};
    for (const char *at = itg_buffer_text(page); *at;) {
        if (takes(&at, "{{name}}"))
            append_as_text(&filled, name);
        else if (takes(&at, "{{game}}"))
            append_as_text(&filled, game);
        else
            itg_append(&filled, at++, 1);
    }
    itg_array_free(page);
    *page = filled;
}

static bool write_page(itg_shipment *shipment, itg_error *error) {
    itg_buffer *page = itg_shipment_file(shipment, itg_web_target.entry, error);
    json_t *files = page ? describe_files(shipment, error) : NULL;
    if (!files)
        return false;

    json_t *game = json_pack("{ss sb ss so so}", "name", shipment->name, "editor", shipment->editor, "orientation",
                             orientation_of(shipment), "options", list_options(shipment->editor), "files", files);
    char *text = json_dumps(game, JSON_COMPACT);
    fill_in(page, shipment->name, text);
    itg_free(text);
    json_decref(game);
    return true;
}

/* What a phone goes by when the game is added to its home screen. */
static void add_manifest(itg_shipment *shipment) {
    json_t *manifest = json_pack("{ss ss ss ss s[{ss ss ss}]}", "name", shipment->name, "start_url", ".", "display",
                                 "fullscreen", "orientation", orientation_of(shipment), "icons", "src", "icon.png",
                                 "sizes", "256x256", "type", "image/png");
    itg_buffer text = {0};
    itg_json_print(&text, manifest);
    itg_transaction_write(&shipment->files, "manifest.json", text.items, (size_t)text.count);
    itg_array_free(&text);
    json_decref(manifest);
}

static bool dress(itg_shipment *shipment, itg_error *error) {
    itg_buffer png = {0};
    itg_shipment_icon(shipment, ICON_SIDE, &png);
    itg_transaction_write(&shipment->files, "icon.png", png.items, (size_t)png.count);
    itg_array_free(&png);
    add_manifest(shipment);
    return write_page(shipment, error);
}

const itg_export_target itg_web_target = {
    .name = "web", .entry = "index.html", .maker = "./dev players web", .dress = dress};
