#include "core/assets/pack.h"

#include "core/base/hash.h"
#include "core/base/links.h"
#include "core/base/mount.h"

#include <zstd.h>

#define SIGNATURE "ITGPACK\n"

enum { LARGEST_INDEX = 64 << 20, COMPRESSION_LEVEL = 12 };

typedef struct {
    char signature[8];
    uint32_t format, index_size;
    uint64_t index_hash;
} header;

typedef struct {
    uint64_t hash;
    uint32_t size, stored_size;
} entry;

typedef struct {
    entry entry;
    int64_t offset;
} placed_entry;

struct itg_pack {
    itg_mount mount;
    ITG_ARRAY(placed_entry) entries;
    uint64_t hash;
    bool mounted;
};

/* ---- Writing ---- */

/* Pictures and music are compressed already, and are quicker to read as they are. */
static entry store(const itg_buffer *file, itg_buffer *out) {
    size_t size = (size_t)file->count, room = size - size / 16;
    char *frame = itg_alloc(room + 1);
    size_t stored = ZSTD_compress(frame, room, file->items, size, COMPRESSION_LEVEL);
    if (ZSTD_isError(stored) || stored >= size)
        stored = size;

    itg_append(out, stored < size ? frame : file->items, stored);
    itg_free(frame);
    return (entry){itg_hash(file->items, size, 0), (uint32_t)size, (uint32_t)stored};
}

static bool store_file(const char *folder, const char *path, itg_buffer *index, itg_buffer *body, itg_error *error) {
    itg_buffer file = {0};
    itg_path place = itg_path_join(folder, path);
    bool ok = itg_check_no_links(folder, place.text, error) && itg_file_read(place.text, &file, error);
    if (ok && (file.count > ITG_PACK_MAX - body->count || index->count > LARGEST_INDEX - 2 * ITG_PATH_MAX))
        ok = itg_fail(error, "%s: with this file the game is past the limit of %d MiB", path, ITG_PACK_MAX >> 20);
    if (ok) {
        entry stored = store(&file, body);
        itg_append(index, &stored, sizeof stored);
        itg_append(index, path, strlen(path) + 1);
    }
    itg_array_free(&file);
    return ok;
}

bool itg_pack_write(const char *folder, const itg_file_list *files, itg_buffer *out, itg_error *error) {
    itg_buffer index = {0}, body = {0};
    bool ok = true;
    itg_each (path, files)
        ok = ok && store_file(folder, *path, &index, &body, error);

    if (ok) {
        header head = {"", ITG_PACK_FORMAT, (uint32_t)index.count, itg_hash(index.items, (size_t)index.count, 0)};
        memcpy(head.signature, SIGNATURE, sizeof head.signature);
        itg_append(out, &head, sizeof head);
        itg_append(out, index.items, (size_t)index.count);
        itg_append(out, body.items, (size_t)body.count);
    }
    itg_array_free(&index);
    itg_array_free(&body);
    return ok;
}

/* ---- Reading ---- */

static bool damaged(const itg_pack *pack, const char *part, itg_error *error) {
    return itg_fail(error, "%s: the pack is damaged or cut short, at %s; copy or download the game again",
                    pack->mount.folder.text, part);
}

static bool read_file(const void *context, int index, itg_buffer *out, itg_error *error) {
    const itg_pack *pack = context;
    const placed_entry *file = &pack->entries.items[index];
    size_t size = file->entry.size;
    if (!itg_file_read_part(pack->mount.folder.text, file->offset, (int)file->entry.stored_size, out, error))
        return false;

    bool whole = true;
    if (file->entry.stored_size != size) {
        itg_buffer frame = *out;
        *out = (itg_buffer){0};
        whole = ZSTD_getFrameContentSize(frame.items, (size_t)frame.count) == size;
        itg_set_count(out, whole ? (int)size + 1 : 1);
        whole = whole && ZSTD_decompress(out->items, size, frame.items, (size_t)frame.count) == size;
        out->count--;
        itg_array_free(&frame);
    }
    return (whole && itg_hash(out->items, (size_t)out->count, 0) == file->entry.hash) ||
           damaged(pack, pack->mount.files.items[index], error);
}

static bool may_follow(const itg_file_list *files, const char *path) {
    return itg_path_stays_inside(path) && strcmp(itg_path_join("", path).text, path) == 0 &&
           (files->count == 0 || strcmp(itg_last(files), path) < 0);
}

/* Returns the size that the pack should have, or 0. */
static int64_t parse_index(itg_pack *pack, const itg_buffer *index) {
    int64_t offset = (int64_t)sizeof(header) + index->count;
    for (itg_reader reader = itg_reader_of(index->items, (size_t)index->count); reader.at < reader.end;) {
        entry file;
        const char *path = itg_read(&reader, &file, sizeof file) ? itg_take(&reader, strlen(reader.at) + 1) : NULL;
        if (!path || !may_follow(&pack->mount.files, path) || file.size > ITG_FILE_MAX || file.stored_size > file.size)
            return 0;

        itg_push(&pack->mount.files, itg_copy_text(path));
        itg_push(&pack->entries, (placed_entry){file, offset});
        offset += file.stored_size;
    }
    return offset;
}

static bool read_index(itg_pack *pack, itg_buffer *bytes, itg_error *error) {
    const char *path = pack->mount.folder.text;
    header head;
    if (!itg_file_read_part(path, 0, sizeof head, bytes, error))
        return false;
    if (bytes->count < (int)sizeof head || memcmp(bytes->items, SIGNATURE, sizeof head.signature) != 0)
        return damaged(pack, "its start", error);

    memcpy(&head, bytes->items, sizeof head);
    if (head.format > ITG_PACK_FORMAT)
        return itg_fail(error, "%s: the pack is of format %u, and this player reads up to %d; export the game again",
                        path, head.format, ITG_PACK_FORMAT);

    pack->hash = head.index_hash;
    bool whole = head.format > 0 && head.index_size <= LARGEST_INDEX &&
                 itg_file_read_part(path, sizeof head, (int)head.index_size, bytes, NULL) &&
                 bytes->count == (int)head.index_size && itg_hash(bytes->items, head.index_size, 0) == pack->hash;
    int64_t size = whole ? parse_index(pack, bytes) : 0;
    if (size == 0)
        return damaged(pack, "its index", error);
    return (itg_file_read_part(path, size - 1, 2, bytes, NULL) && bytes->count == 1) || damaged(pack, "its end", error);
}

itg_pack *itg_pack_open(const char *path, itg_error *error) {
    itg_pack *pack = itg_new(itg_pack);
    pack->mount = (itg_mount){.folder = itg_file_absolute(path), .read = read_file, .context = pack};

    itg_buffer bytes = {0};
    bool opened = read_index(pack, &bytes, error);
    itg_array_free(&bytes);
    if (opened)
        return pack;

    itg_pack_close(pack);
    return NULL;
}

void itg_pack_close(itg_pack *pack) {
    if (!pack)
        return;

    if (pack->mounted)
        itg_mount_folder(NULL);
    itg_file_list_free(&pack->mount.files);
    itg_array_free(&pack->entries);
    itg_free(pack);
}

uint64_t itg_pack_hash(const itg_pack *pack) {
    return pack->hash;
}

const char *itg_pack_mount(itg_pack *pack) {
    pack->mounted = true;
    itg_mount_folder(&pack->mount);
    return pack->mount.folder.text;
}

bool itg_pack_unpack(const itg_pack *pack, const char *folder, itg_error *error) {
    itg_path partial;
    snprintf(partial.text, sizeof partial.text, "%s.partial", folder);
    itg_buffer bytes = {0};
    bool ok = itg_file_remove(partial.text, error) && itg_folder_make(partial.text, error);
    for (int i = 0; ok && i < pack->entries.count; i++) {
        itg_path path = itg_path_join(partial.text, pack->mount.files.items[i]);
        ok = read_file(pack, i, &bytes, error) && itg_folder_make(itg_path_folder(path.text).text, error) &&
             itg_file_append(path.text, bytes.items, (size_t)bytes.count, error);
    }
    itg_array_free(&bytes);

    ok = ok && itg_file_move(partial.text, folder, error);
    if (!ok)
        itg_file_remove(partial.text, NULL);
    return ok;
}
