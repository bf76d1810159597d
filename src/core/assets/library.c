#include "core/assets/library.h"

#include "core/base/embedded.h"
#include "core/base/links.h"

typedef struct {
    itg_blob path, first, latest, reported;
    itg_blob failure; /* why it was last missing */
    itg_blob edited;  /* stands in for `latest`, unless it is zero */
    uint64_t stamp;
    int holders;
    bool provided;
} known_file;

struct itg_library {
    itg_store_root root;
    char *folder;
    itg_store *store;
    itg_log *log;
    const struct itg_prompter *prompter;
    ITG_ARRAY(known_file) files;
    itg_map index_by_path;
    itg_map read; /* the first version of every file ever read, by its path */
};

static void mark_versions(itg_store_root *root, itg_store *store) {
    const itg_library *library = (const itg_library *)root;
    itg_each (file, &library->files)
        itg_store_mark(store, file, offsetof(known_file, stamp));
}

itg_library *itg_library_new(const char *folder, itg_log *log) {
    itg_library *library = itg_new(itg_library);
    *library = (itg_library){{mark_versions}, folder ? itg_copy_text(folder) : NULL, itg_store_new(), log};
    itg_store_add_root(library->store, &library->root);
    return library;
}

void itg_library_free(itg_library *library) {
    itg_store_remove_root(library->store, &library->root);
    itg_store_free(library->store);
    itg_array_free(&library->files);
    itg_map_free(&library->index_by_path);
    itg_map_free(&library->read);
    itg_free(library->folder);
    itg_free(library);
}

const char *itg_library_folder(const itg_library *library) {
    return library->folder;
}
itg_store *itg_library_store(const itg_library *library) {
    return library->store;
}
const struct itg_prompter *itg_library_prompter(const itg_library *library) {
    return library->prompter;
}

void itg_library_set_prompter(itg_library *library, const struct itg_prompter *prompter) {
    library->prompter = prompter;
}

itg_log *itg_library_log(const itg_library *library) {
    return library->log;
}

/* Empty for a path that cannot be on disk. */
static itg_path place_on_disk(const itg_library *library, const char *path) {
    return library->folder && itg_path_stays_inside(path) ? itg_file_locate(library->folder, path) : (itg_path){""};
}

static itg_blob read_version(itg_library *library, const char *path, const char *place, itg_error *error) {
    itg_blob version = ITG_MISSING;
    const itg_embedded *built_in = itg_embedded_find(itg_engine_files, path);
    if (itg_is_file(place)) {
        itg_buffer bytes = {0};
        if (itg_check_no_links(library->folder, place, error) && itg_file_read(place, &bytes, error))
            version = itg_store_put(library->store, bytes.items, (size_t)bytes.count);
        itg_array_free(&bytes);
    } else if (built_in) {
        version = itg_store_put(library->store, built_in->bytes, itg_embedded_size(built_in));
    } else if (!itg_path_stays_inside(path)) {
        itg_error_set(error, "%s: the path leads outside the game's folder", path);
    } else if (!itg_library_folder(library)) {
        itg_error_set(error, "%s: an empty world has no files; name a game's folder too", path);
    } else {
        itg_error_set(error, "%s: the game has no such file", path);
    }
    return version;
}

static void refresh(itg_library *library, known_file *file) {
    const char *path = itg_store_text(library->store, file->path);
    itg_path place = place_on_disk(library, path);
    uint64_t stamp = itg_file_stamp(place.text) + 1;
    if (file->provided || stamp == file->stamp)
        return;

    itg_error error = {""};
    file->stamp = stamp;
    file->latest = read_version(library, path, place.text, &error);
    if (file->latest == ITG_MISSING)
        file->failure = itg_store_put_text(library->store, error.message);
}

static known_file *find(const itg_library *library, const char *path) {
    int index = itg_map_number(&library->index_by_path, itg_name(path) | 1, -1);
    return index < 0 ? NULL : &library->files.items[index];
}

static known_file *add(itg_library *library, const char *path) {
    itg_map_put(&library->index_by_path, itg_name(path) | 1)->number = library->files.count;
    itg_push(&library->files, (known_file){.path = itg_store_put_text(library->store, path)});
    return &itg_last(&library->files);
}

static known_file *find_or_read(itg_library *library, const char *path) {
    known_file *file = find(library, path);
    if (!file) {
        file = add(library, path);
        refresh(library, file);
        file->first = file->reported = file->latest;
        if (file->first != ITG_MISSING && !itg_map_find(&library->read, file->path))
            itg_map_put(&library->read, itg_store_keep(library->store, file->path))->number = (int64_t)file->first;
    }
    return file;
}

static itg_blob explained(const itg_library *library, const known_file *file, itg_blob version, itg_error *error) {
    if (version == ITG_MISSING)
        itg_error_set(error, "%s", itg_store_text(library->store, file->failure));
    return version;
}

itg_blob itg_library_first(itg_library *library, const char *path, itg_error *error) {
    const known_file *file = find_or_read(library, path);
    return explained(library, file, file->first, error);
}

itg_blob itg_library_latest(itg_library *library, const char *path, itg_error *error) {
    const known_file *file = find_or_read(library, path);
    return explained(library, file, file->edited ? file->edited : file->latest, error);
}

void itg_library_edit(itg_library *library, const char *path, itg_blob version) {
    find_or_read(library, path)->edited = version;
}

void itg_library_hold(itg_library *library, const char *path) {
    find_or_read(library, path);
    find(library, path)->holders++;
}

static bool is_shared(const itg_library *library, itg_blob version) {
    itg_each (file, &library->files)
        if (file->first == version || file->latest == version || file->reported == version)
            return true;
    return false;
}

void itg_library_release(itg_library *library, const char *path) {
    known_file *file = find(library, path);
    if (--file->holders > 0 || file->provided || file->first != file->latest)
        return;

    known_file gone = *file;
    *file = library->files.items[--library->files.count];
    itg_map_put(&library->index_by_path, file->path | 1)->number = file - library->files.items;
    itg_map_remove(&library->index_by_path, gone.path | 1);
    if (!is_shared(library, gone.first))
        itg_store_drop(library->store, gone.first);
}

static known_file *provide(itg_library *library, const char *path, itg_blob version) {
    known_file *file = find(library, path);
    if (!file) {
        file = add(library, path);
        file->first = file->reported = version;
    }
    file->latest = version;
    file->provided = true;
    return file;
}

void itg_library_provide(itg_library *library, const char *path, const void *bytes, size_t size) {
    provide(library, path, itg_store_put(library->store, bytes, size));
}

void itg_library_withhold(itg_library *library, const char *path) {
    itg_error why;
    itg_error_set(&why, "%s: the game has no such file", path);
    provide(library, path, ITG_MISSING)->failure = itg_store_put_text(library->store, why.message);
}

void itg_library_list_read(const itg_library *library, itg_file_versions *files) {
    for (int i = 0; i < library->read.capacity; i++)
        if (library->read.entries[i].key)
            itg_push(files,
                     (itg_file_version){library->read.entries[i].key, (itg_blob)library->read.entries[i].number});
}

void itg_library_poll(itg_library *library, itg_file_versions *changed) {
    itg_each (file, &library->files) {
        refresh(library, file);
        if (file->latest != file->reported)
            itg_push(changed, (itg_file_version){file->path, file->latest});
        file->reported = file->latest;
    }
}
