#include "sim/game/replay.h"

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "integral/input.h"
#include "sim/game/packing.h"

#include <zstd.h>

/* The high byte and the line end show up a transfer that took the file for text. */
#define MAGIC "\x89ITGRP\r\n"
#define LARGEST_INPUT 1e9f

enum { MAGIC_SIZE = 8, SQUEEZE_LEVEL = 9, LONGEST_NAME = 4096 };

/* Which of an entry's members follow its kind. The rest are zero. */
enum { HAS_TICK = 1, HAS_PLAYER = 2, HAS_NUMBER = 4, HAS_NAME = 8, HAS_DATA = 16, HAS_ALL = 31 };

void itg_replay_free(itg_replay *replay) {
    itg_array_free(&replay->entries);
    replay->ticks = 0;
}

uint64_t itg_replay_number(float x, float y) {
    uint32_t bits[2];
    memcpy(bits, (float[]){x, y}, sizeof bits);
    return bits[0] | (uint64_t)bits[1] << 32;
}

float itg_replay_x(uint64_t number) {
    float x;
    memcpy(&x, &(uint32_t){(uint32_t)number}, sizeof x);
    return x;
}

float itg_replay_y(uint64_t number) {
    return itg_replay_x(number >> 32);
}

/* ---- Entries ---- */

static void pack_bytes(itg_buffer *out, const void *bytes, size_t size) {
    itg_pack_short(out, size);
    itg_append(out, bytes, size);
    itg_pack(out, 0, 1);
}

void itg_replay_add(itg_replay *replay, itg_replay_entry entry) {
    assert(entry.tick >= replay->ticks);
    itg_buffer *out = &replay->entries;
    if (out->count > ITG_REPLAY_MAX_BYTES)
        return; /* encoding will refuse it */

    unsigned has = (entry.tick > replay->ticks ? HAS_TICK : 0) | (entry.player ? HAS_PLAYER : 0) |
                   (entry.number ? HAS_NUMBER : 0) | (entry.name && *entry.name ? HAS_NAME : 0) |
                   (entry.data.size > 0 ? HAS_DATA : 0);
    itg_pack(out, entry.kind, 1);
    itg_pack(out, has, 1);
    if (has & HAS_TICK)
        itg_pack_short(out, (uint64_t)(entry.tick - replay->ticks));
    if (has & HAS_PLAYER)
        itg_pack_short(out, (uint64_t)entry.player);
    if (has & HAS_NUMBER)
        itg_pack_short(out, entry.number);
    if (has & HAS_NAME)
        pack_bytes(out, entry.name, strlen(entry.name));
    if (has & HAS_DATA)
        pack_bytes(out, entry.data.data, entry.data.size);
    replay->ticks = entry.tick;
}

static uint64_t unpack_at_most(itg_reader *reader, uint64_t most) {
    uint64_t number = itg_unpack_short(reader);
    reader->failed |= number > most;
    return reader->failed ? 0 : number;
}

static itg_bytes unpack_bytes(itg_reader *reader, size_t most) {
    size_t size = (size_t)unpack_at_most(reader, most);
    const char *bytes = itg_take(reader, size + 1);
    reader->failed |= !bytes || bytes[size] != '\0';
    return reader->failed ? (itg_bytes){"", 0} : (itg_bytes){bytes, size};
}

static itg_replay_entry blank_entry(int64_t tick) {
    return (itg_replay_entry){.tick = tick, .name = "", .data = {"", 0}};
}

itg_replay_cursor itg_replay_start(const itg_replay *replay) {
    return (itg_replay_cursor){itg_reader_of(replay->entries.items, (size_t)replay->entries.count), blank_entry(0)};
}

bool itg_replay_next(itg_replay_cursor *cursor) {
    itg_reader *reader = &cursor->reader;
    if (reader->at == reader->end)
        return false;

    itg_replay_entry entry = blank_entry(cursor->entry.tick);
    entry.kind = (itg_replay_kind)unpack_at_most(reader, ITG_REPLAY_KIND_COUNT - 1);
    uint64_t has = unpack_at_most(reader, HAS_ALL);
    if (has & HAS_TICK)
        entry.tick += (int64_t)unpack_at_most(reader, (uint64_t)(ITG_REPLAY_MAX_TICKS - entry.tick));
    if (has & HAS_PLAYER)
        entry.player = (int)unpack_at_most(reader, ITG_MAX_PLAYERS - 1);
    if (has & HAS_NUMBER)
        entry.number = itg_unpack_short(reader);
    if (has & HAS_NAME)
        entry.name = unpack_bytes(reader, LONGEST_NAME).data;
    if (has & HAS_DATA)
        entry.data = unpack_bytes(reader, ITG_REPLAY_MAX_BYTES);
    cursor->entry = entry;
    return !reader->failed;
}

bool itg_replay_find(const itg_replay *replay, itg_replay_kind kind, itg_replay_entry *entry) {
    *entry = blank_entry(0);
    for (itg_replay_cursor cursor = itg_replay_start(replay); itg_replay_next(&cursor);) {
        if (cursor.entry.kind == kind) {
            *entry = cursor.entry;
            return true;
        }
    }
    return false;
}

/* ---- Checking ---- */

/* Never true of what is not a number. */
static bool within(uint64_t number, float least, float most) {
    float x = itg_replay_x(number), y = itg_replay_y(number);
    return x >= least && x <= most && y >= least && y <= most;
}

static bool is_a_place(itg_bytes data) {
    itg_reader reader = itg_reader_of(data.data, data.size);
    return data.size == 12 && within(itg_unpack(&reader, 8), -LARGEST_INPUT, LARGEST_INPUT) &&
           within(itg_unpack(&reader, 4), -LARGEST_INPUT, LARGEST_INPUT);
}

/* Names are printed in messages, where a stranger's control codes must not reach a terminal. */
static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t')
            return false;
    return itg_is_utf8(name, strlen(name));
}

/* Returns what is wrong with it, or NULL. */
static const char *fault_of(const itg_replay_entry *entry) {
    if (!is_plain(entry->name))
        return "a name is not plain UTF-8";
    if (entry->kind >= ITG_REPLAY_ENGINE && entry->kind <= ITG_REPLAY_PULSES && entry->tick > 0)
        return "what belongs at its start comes later";

    switch (entry->kind) {
    case ITG_REPLAY_ACTION:
        return within(entry->number, -LARGEST_INPUT, LARGEST_INPUT) ? NULL : "an action has no possible value";
    case ITG_REPLAY_POINTER:
        return within(entry->number, -LARGEST_INPUT, LARGEST_INPUT) ? NULL : "the pointer is nowhere";
    case ITG_REPLAY_VIEW:
        return within(entry->number, 0, LARGEST_INPUT) ? NULL : "the view has no possible size";
    case ITG_REPLAY_TEXT:
        return entry->data.size <= sizeof((itg_player_input){0}).text ? NULL : "too much is typed in one tick";
    case ITG_REPLAY_BRING:
        return is_a_place(entry->data) ? NULL : "a node is put nowhere";
    case ITG_REPLAY_PARAMETER:
        return itg_is_utf8(entry->data.data, entry->data.size) ? NULL : "a parameter is not UTF-8";
    case ITG_REPLAY_FILE:
    case ITG_REPLAY_BASE:
    case ITG_REPLAY_EDIT:
    case ITG_REPLAY_RELOAD:
        return *entry->name && strlen(entry->name) < ITG_PATH_MAX && itg_path_stays_inside(entry->name)
                   ? NULL
                   : "a path leads outside the game's folder";
    default:
        return NULL;
    }
}

static bool check_entries(itg_replay *replay, itg_error *error) {
    itg_replay_cursor cursor = itg_replay_start(replay);
    const char *fault = NULL;
    bool ended = false;
    while (!fault && !ended && itg_replay_next(&cursor)) {
        fault = fault_of(&cursor.entry);
        ended = cursor.entry.kind == ITG_REPLAY_END;
    }
    if (!fault && (!ended || cursor.reader.at != cursor.reader.end))
        fault = "an entry cannot be read";

    replay->ticks = cursor.entry.tick;
    return !fault || itg_fail(error, "the replay is damaged at tick %lld: %s", (long long)replay->ticks, fault);
}

/* ---- Files ---- */

static uint64_t checksum(const void *squeezed, size_t size, uint64_t format, uint64_t whole_size) {
    return itg_hash(squeezed, size, format << 32 | whole_size);
}

bool itg_replay_encode(const itg_replay *replay, itg_buffer *file, itg_error *error) {
    size_t whole_size = (size_t)replay->entries.count, room = ZSTD_compressBound(whole_size);
    if (whole_size > ITG_REPLAY_MAX_BYTES)
        return itg_fail(error, "the replay would hold more than %d MiB", ITG_REPLAY_MAX_BYTES >> 20);

    void *squeezed = itg_alloc(room);
    size_t size = ZSTD_compress(squeezed, room, replay->entries.items, whole_size, SQUEEZE_LEVEL);
    if (!ZSTD_isError(size)) {
        itg_append(file, MAGIC, MAGIC_SIZE);
        itg_pack(file, ITG_REPLAY_FORMAT, 4);
        itg_pack(file, whole_size, 4);
        itg_pack(file, size, 4);
        itg_pack(file, checksum(squeezed, size, ITG_REPLAY_FORMAT, whole_size), 8);
        itg_append(file, squeezed, size);
    }
    itg_free(squeezed);
    return !ZSTD_isError(size) || itg_fail(error, "the replay cannot be compressed: %s", ZSTD_getErrorName(size));
}

bool itg_replay_save(const itg_replay *replay, const char *path, itg_error *error) {
    itg_buffer file = {0};
    bool saved = (itg_replay_encode(replay, &file, error) || itg_fail_in(error, "%s", path)) &&
                 itg_folder_make(itg_path_folder(path).text, error) &&
                 itg_file_write(path, file.items, (size_t)file.count, error);
    itg_array_free(&file);
    return saved;
}

static bool expand(itg_replay *replay, const void *file, size_t file_size, itg_error *error) {
    if (file_size == 0 || memcmp(file, MAGIC, file_size < MAGIC_SIZE ? file_size : MAGIC_SIZE) != 0)
        return itg_fail(error, "this is not a replay%s", file_size == 0 ? ": the file is empty" : "");

    itg_reader reader = itg_reader_of(file, file_size);
    itg_take(&reader, MAGIC_SIZE);
    uint64_t format = itg_unpack(&reader, 4);
    if (format > ITG_REPLAY_FORMAT)
        return itg_fail(error, "the replay has format %llu, which needs a newer engine; this one reads up to %d",
                        (unsigned long long)format, ITG_REPLAY_FORMAT);

    size_t whole_size = (size_t)itg_unpack(&reader, 4);
    size_t size = (size_t)itg_unpack(&reader, 4);
    uint64_t sum = itg_unpack(&reader, 8);
    const void *squeezed = itg_take(&reader, size);
    if (!squeezed)
        return itg_fail(error, "the replay is cut short");
    if (format == 0 || reader.at != reader.end || sum != checksum(squeezed, size, format, whole_size))
        return itg_fail(error, "the replay has been altered or damaged: its checksum is wrong");
    if (whole_size > ITG_REPLAY_MAX_BYTES)
        return itg_fail(error, "the replay would expand to more than the %d MiB that one may hold",
                        ITG_REPLAY_MAX_BYTES >> 20);

    itg_reserve(&replay->entries, (int)whole_size);
    if (ZSTD_decompress(replay->entries.items, whole_size, squeezed, size) != whole_size)
        return itg_fail(error, "the replay is damaged: it does not expand to the size that it states");
    replay->entries.count = (int)whole_size;
    return true;
}

bool itg_replay_decode(itg_replay *replay, const void *file, size_t size, itg_error *error) {
    *replay = (itg_replay){0};
    if (expand(replay, file, size, error) && check_entries(replay, error))
        return true;
    itg_replay_free(replay);
    return false;
}

bool itg_replay_load(itg_replay *replay, const char *path, itg_error *error) {
    itg_buffer file = {0};
    *replay = (itg_replay){0};
    bool loaded = itg_file_read(path, &file, error) &&
                  (itg_replay_decode(replay, file.items, (size_t)file.count, error) || itg_fail_in(error, "%s", path));
    itg_array_free(&file);
    return loaded;
}
