/* An entry is a hash, a path and a NUL. */
#include "device/net/manifest.h"

#include "core/base/embedded.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/map.h"
#include "core/base/text.h"
#include "sim/game/packing.h"

enum { MOST_LINES = 8, LONGEST_SHOWN_PATH = 80 };

static void add_entry(itg_buffer *manifest, const char *path, uint64_t hash) {
    itg_pack(manifest, hash, 8);
    itg_append(manifest, path, strlen(path) + 1);
}

static bool bears_on_play(const char *path) {
    return strncmp(path, "tests/", strlen("tests/")) != 0 && !itg_has_suffix(path, ".replay") &&
           !itg_has_suffix(path, ".md");
}

static uint64_t hash_engine_scripts(void) {
    uint64_t hash = 0;
    for (const itg_embedded *file = itg_engine_files; file->name; file++)
        if (strncmp(file->name, "engine/", strlen("engine/")) == 0)
            hash += itg_hash(file->bytes, itg_embedded_size(file), itg_name(file->name));
    return hash;
}

void itg_manifest_of(const char *folder, itg_buffer *manifest) {
    add_entry(manifest, "the engine's own engine/", hash_engine_scripts());

    itg_buffer bytes = {0};
    itg_file_list files = folder ? itg_folder_list(folder) : (itg_file_list){0};
    itg_each (path, &files)
        if (bears_on_play(*path) && itg_file_read(itg_path_join(folder, *path).text, &bytes, NULL))
            add_entry(manifest, *path, itg_hash(bytes.items, (size_t)bytes.count, 0));
    itg_file_list_free(&files);
    itg_array_free(&bytes);
}

/* NULL at the end. */
static const char *next_entry(itg_reader *reader, uint64_t *hash) {
    *hash = itg_unpack(reader, 8);
    const char *end = reader->failed ? NULL : memchr(reader->at, 0, (size_t)(reader->end - reader->at));
    return end ? itg_take(reader, (size_t)(end - reader->at) + 1) : NULL;
}

/* Tells of those in `listed` that `other` lacks and, if there is a word for it, of those that it has otherwise. */
static void tell_of(itg_bytes listed, itg_bytes other, const char *lacking, const char *changed, itg_buffer *lines,
                    int *count) {
    itg_map hashes = {0};
    uint64_t hash;
    itg_reader reader = itg_reader_of(other.data, other.size);
    for (const char *path; (path = next_entry(&reader, &hash));)
        itg_map_put(&hashes, itg_name(path) | 1)->number = (int64_t)hash;

    reader = itg_reader_of(listed.data, listed.size);
    for (const char *path; (path = next_entry(&reader, &hash));) {
        const itg_map_entry *found = itg_map_find(&hashes, itg_name(path) | 1);
        const char *fault = !found ? lacking : found->number != (int64_t)hash ? changed : NULL;
        if (fault && ++*count <= MOST_LINES)
            itg_append_format(lines, "\n  %.*s %s", LONGEST_SHOWN_PATH, path, fault);
    }
    itg_map_free(&hashes);
}

void itg_manifest_compare(itg_bytes own, itg_bytes hosts, itg_buffer *lines) {
    int count = 0;
    tell_of(hosts, own, "is missing here", "differs", lines, &count);
    tell_of(own, hosts, "is not in the host's game", NULL, lines, &count);
    if (count > MOST_LINES)
        itg_append_format(lines, "\n  and %d more", count - MOST_LINES);
}
