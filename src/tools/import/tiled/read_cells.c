/* A tile layer's cells, in each of their encodings. */
#include "tools/import/tiled/reader.h"

#include "tools/import/packing.h"

enum { MOST_CELLS = 1 << 26 }; /* over all layers */
enum { CSV, BASE64 };
enum { UNCOMPRESSED, ZLIB, GZIP, ZSTD };

#define SPACES " \t\r\n"

typedef struct {
    int encoding, compression;
} packing;

static bool check_count(size_t found, int count, itg_error *cause) {
    return found == (size_t)count ||
           itg_fail(cause, "there are %zu cells, but its width and height call for %d", found, count);
}

static bool fail_at_cell(size_t index, itg_error *cause) {
    return itg_fail(cause, "cell %zu is not a tile id (a whole number from 0 to %u)", index + 1, UINT32_MAX);
}

/* Returns what follows the id and any white space, or NULL if there is none. */
static const char *parse_gid(const char *text, uint32_t *gid) {
    const char *start = text + strspn(text, SPACES), *at = start;
    uint64_t value = 0;
    for (; *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++)
        value = value * 10 + (uint64_t)(*at - '0');
    *gid = (uint32_t)value;
    return at > start && value <= UINT32_MAX ? at + strspn(at, SPACES) : NULL;
}

static bool decode_csv(const char *text, uint32_t *gids, int count, itg_error *cause) {
    size_t found = 0;
    for (; text[strspn(text, SPACES)]; found++) {
        uint32_t gid;
        text = parse_gid(text, &gid);
        if (!text)
            return fail_at_cell(found, cause);
        if (found < (size_t)count)
            gids[found] = gid;
        text += *text == ',';
    }
    return check_count(found, count, cause);
}

static bool decode_item(const json_t *item, bool from_xml, uint32_t *gid) {
    if (from_xml && json_is_string(item)) {
        const char *rest = parse_gid(json_string_value(item), gid);
        return rest && !*rest;
    }
    double value = json_is_number(item) ? json_number_value(item) : -1;
    *gid = value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
    return *gid == value;
}

static bool decode_list(const json_t *list, bool from_xml, uint32_t *gids, int count, itg_error *cause) {
    if (!check_count(json_array_size(list), count, cause))
        return false;
    for (size_t i = 0; i < (size_t)count; i++)
        if (!decode_item(json_array_get(list, i), from_xml, &gids[i]))
            return fail_at_cell(i, cause);
    return true;
}

static bool unpack(const itg_buffer *packed, int compression, uint32_t *gids, int count, itg_error *cause) {
    size_t size = (size_t)count * sizeof *gids;
    if (compression != UNCOMPRESSED)
        return (compression == ZSTD ? itg_unpack_zstd : itg_unpack_deflate)(packed, gids, size, cause);
    if ((size_t)packed->count != size)
        return itg_fail(cause, "there are %d bytes, but its width and height call for %zu", packed->count, size);
    memcpy(gids, itg_buffer_text(packed), size);
    return true;
}

static bool decode_base64(const char *text, int compression, uint32_t *gids, int count, itg_error *cause) {
    itg_buffer packed = {0};
    bool ok = itg_base64_decode(text, &packed, cause) && unpack(&packed, compression, gids, count, cause);
    itg_array_free(&packed);

    for (int i = 0; ok && i < count; i++) {
        const unsigned char *bytes = (const unsigned char *)&gids[i];
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return ok;
}

static bool decode(const itg_entry *entry, packing how, uint32_t *gids, int count, itg_error *cause) {
    const json_t *data = itg_entry_get(entry, "data");
    if (json_is_array(data))
        return decode_list(data, entry->from_xml, gids, count, cause);
    if (json_is_string(data) && how.encoding == BASE64)
        return decode_base64(json_string_value(data), how.compression, gids, count, cause);
    if (json_is_string(data) && entry->from_xml)
        return decode_csv(json_string_value(data), gids, count, cause);
    return itg_fail(cause, "expected %s, but found %s", how.encoding == BASE64 ? "base64 text" : "a list of tile ids",
                    itg_json_kind(data));
}

static bool resolve_gids(const itg_tiled_map *map, const itg_tiled_chunk *chunk, itg_error *cause) {
    for (int i = 0; i < chunk->area.width * chunk->area.height; i++) {
        uint32_t gid = chunk->cells[i];
        chunk->cells[i] = gid & ITG_TILED_NUMBER ? itg_tiled_find_cell(map, gid, cause) : 0;
        if (gid & ITG_TILED_NUMBER && !chunk->cells[i])
            return itg_fail_in(cause, "cell (%d, %d)", chunk->area.x + i % chunk->area.width,
                               chunk->area.y + i / chunk->area.width);
    }
    return true;
}

static itg_tiled_area read_area(const itg_tiled_map *map, const itg_entry *entry) {
    int columns = ITG_TILED_FARTHEST / map->tile_width, rows = ITG_TILED_FARTHEST / map->tile_height;
    itg_tiled_area area;
    area.x = (int)itg_entry_whole(entry, "x", -columns, columns, 0);
    area.y = (int)itg_entry_whole(entry, "y", -rows, rows, 0);
    area.width = (int)itg_entry_whole(entry, "width", 0, columns, map->width);
    area.height = (int)itg_entry_whole(entry, "height", 0, rows, map->height);
    return area;
}

static void read_chunk(itg_tiled_reader *reader, const itg_entry *entry, packing how, itg_tiled_layer *layer) {
    itg_tiled_area area = read_area(reader->map, entry);
    reader->cells += (int64_t)area.width * area.height;
    if (reader->cells > MOST_CELLS)
        itg_entry_fail(entry, "%d by %d cells take the map past the limit of %d", area.width, area.height, MOST_CELLS);
    if (!itg_entry_ok(entry))
        return;

    int count = area.width * area.height;
    itg_tiled_chunk chunk = {area, itg_new_array(itg_tiled_cell, count)};
    itg_push(&layer->chunks, chunk);

    itg_error cause;
    if (!decode(entry, how, chunk.cells, count, &cause) || !resolve_gids(reader->map, &chunk, &cause))
        itg_entry_fail(entry, "data: %s", cause.message);
}

static bool has_no_data(const itg_entry *entry) {
    const json_t *data = itg_entry_get(entry, "data");
    const char *text = json_string_value(data);
    return text ? !text[strspn(text, SPACES)] : !data || (json_is_array(data) && json_array_size(data) == 0);
}

void itg_tiled_read_cells(itg_tiled_reader *reader, const itg_entry *entry, itg_tiled_layer *layer) {
    packing how;
    how.encoding = itg_entry_choice(entry, "encoding", (const char *const[]){"csv", "base64", NULL});
    how.compression =
        itg_entry_choice(entry, "compression", (const char *const[]){"none", "zlib", "gzip", "zstd", NULL});

    if (!itg_entry_get(entry, "chunks") && !(reader->map->infinite && has_no_data(entry)))
        read_chunk(reader, entry, how, layer);
    for (int i = 0; i < itg_entry_count(entry, "chunks"); i++) {
        itg_entry chunk = itg_entry_item(entry, "chunks", i);
        read_chunk(reader, &chunk, how, layer);
    }
}
