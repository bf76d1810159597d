/* The game's name and icon go inside game.exe, where Explorer and the task bar look for them. */
#include "core/base/embedded.h"
#include "core/base/text.h"
#include "tools/export/resources.h"
#include "tools/export/target.h"

enum { ICON = 3, ICON_GROUP = 14, VERSION = 16, MANIFEST = 24 };
enum { ICON_COUNT = 5, LONGEST_NAME = 512 };

static const int icon_sides[ICON_COUNT] = {16, 32, 48, 64, 256};

static itg_buffer icon_group(const itg_resource icons[ICON_COUNT]) {
    itg_buffer out = {0};
    itg_append(&out, (uint16_t[]){0, 1, ICON_COUNT}, 6);
    for (int i = 0; i < ICON_COUNT; i++) {
        uint8_t side = (uint8_t)icon_sides[i]; /* 256 is written as 0 */
        itg_append(&out, (uint8_t[]){side, side, 0, 0, 1, 0, 32, 0}, 8);
        itg_append_32(&out, (uint32_t)icons[i].bytes.count);
        itg_append_16(&out, (uint32_t)icons[i].id);
    }
    return out;
}

/* ---- The version resource: a tree of blocks, each with its size, a key and a value ---- */

/* Returns how many units it wrote, with the NUL. */
static int append_utf16(itg_buffer *out, const char *text) {
    int start = out->count;
    while (*text && out->count - start < LONGEST_NAME) {
        uint32_t code = itg_next_code_point(&text);
        if (code > 0xffff)
            itg_append_16(out, 0xd7c0 + (code >> 10));
        itg_append_16(out, code > 0xffff ? 0xdc00 | (code & 0x3ff) : code);
    }
    itg_append_16(out, 0);
    return (out->count - start) / 2;
}

static int begin_block(itg_buffer *out, const char *key, const void *value, uint16_t value_size) {
    itg_pad(out, 4);
    int start = out->count;
    itg_append(out, (uint16_t[]){0, value_size, !value}, 6);
    append_utf16(out, key);
    itg_pad(out, 4);
    itg_append(out, value, value_size);
    return start;
}

static void end_block(itg_buffer *out, int start) {
    memcpy(out->items + start, &(uint16_t){(uint16_t)(out->count - start)}, 2);
}

static void append_fact(itg_buffer *out, const char *key, const char *text) {
    int start = begin_block(out, key, NULL, 0);
    uint16_t units = (uint16_t)append_utf16(out, text);
    memcpy(out->items + start + 2, &units, 2);
    end_block(out, start);
}

static itg_buffer version_of(const char *name) {
    /* The signature, the layout's version, and "an application for Windows NT". */
    static const uint32_t fixed[13] = {0xfeef04bd, 0x10000, [8] = 0x40004, 1};
    itg_buffer out = {0};
    int all = begin_block(&out, "VS_VERSION_INFO", fixed, sizeof fixed);

    int strings = begin_block(&out, "StringFileInfo", NULL, 0), english = begin_block(&out, "040904B0", NULL, 0);
    append_fact(&out, "FileDescription", name);
    append_fact(&out, "ProductName", name);
    end_block(&out, english);
    end_block(&out, strings);

    int languages = begin_block(&out, "VarFileInfo", NULL, 0);
    end_block(&out, begin_block(&out, "Translation", (uint16_t[]){0x409, 0x4b0}, 4));
    end_block(&out, languages);
    end_block(&out, all);
    return out;
}

static itg_buffer manifest(void) {
    const itg_embedded *file = itg_embedded_find(itg_engine_files, "windows.manifest");
    itg_buffer out = {0};
    itg_append(&out, file->bytes, itg_embedded_size(file));
    return out;
}

static bool dress(itg_shipment *shipment, itg_error *error) {
    itg_resource resources[ICON_COUNT + 3];
    for (int i = 0; i < ICON_COUNT; i++) {
        resources[i] = (itg_resource){ICON, i + 1};
        itg_shipment_icon(shipment, icon_sides[i], &resources[i].bytes);
    }
    resources[ICON_COUNT] = (itg_resource){ICON_GROUP, 1, icon_group(resources)};
    resources[ICON_COUNT + 1] = (itg_resource){VERSION, 1, version_of(shipment->name)};
    resources[ICON_COUNT + 2] = (itg_resource){MANIFEST, 1, manifest()};

    itg_buffer *program = itg_shipment_file(shipment, itg_windows_target.entry, error);
    bool dressed = program && itg_add_resources(program, resources, ITG_COUNT(resources), error);
    for (int i = 0; i < ITG_COUNT(resources); i++)
        itg_array_free(&resources[i].bytes);
    return dressed;
}

const itg_export_target itg_windows_target = {
    .name = "windows", .entry = "game.exe", .maker = "./dev players windows", .dress = dress};
