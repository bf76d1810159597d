#include "tools/export/destination.h"

#include "core/base/file.h"
#include "core/base/json.h"

enum { LIST_FORMAT = 1 };

/* The earlier export's list, or NULL. */
static json_t *read_list(const char *folder) {
    itg_buffer bytes = {0};
    json_t *list = itg_file_read(itg_path_join(folder, ITG_EXPORT_LIST).text, &bytes, NULL)
                       ? itg_json_parse_format(ITG_EXPORT_LIST, bytes.items, (size_t)bytes.count, LIST_FORMAT, NULL)
                       : NULL;
    itg_array_free(&bytes);
    return list;
}

bool itg_destination_usable(const char *folder, itg_error *error) {
    if (!itg_is_folder(folder))
        return !itg_file_stamp(folder) || itg_fail(error, "%s: this is a file, not a folder", folder);
    if (!itg_transaction_recover(folder, error))
        return false;

    json_t *earlier = read_list(folder);
    itg_file_list files = earlier ? (itg_file_list){0} : itg_folder_list(folder);
    bool usable = files.count == 0 ||
                  itg_fail(error, "%s: the folder is neither empty (it has %s) nor an earlier export; choose another",
                           folder, files.items[0]);
    itg_file_list_free(&files);
    json_decref(earlier);
    return usable;
}

static bool lists(const json_t *list, const char *path) {
    size_t index;
    const json_t *name;
    json_array_foreach (json_object_get(list, "files"), index, name)
        if (json_is_string(name) && strcmp(json_string_value(name), path) == 0)
            return true;
    return false;
}

static bool spares_strangers(const char *folder, const itg_transaction *files, const json_t *earlier,
                             itg_error *error) {
    itg_each (file, files) {
        itg_path path = itg_path_join(folder, file->path);
        if (itg_file_stamp(path.text) && !lists(earlier, file->path))
            return itg_fail(error, "%s: no export wrote this, and this one would replace it; move it away", path.text);
    }
    return true;
}

static void replace_list(itg_transaction *files, const json_t *earlier) {
    json_t *names = json_array(), *list = json_pack("{si so}", "format", LIST_FORMAT, "files", names), *name;
    itg_each (file, files)
        if (!file->removed)
            json_array_append_new(names, json_string(file->path));

    size_t index;
    json_array_foreach (json_object_get(earlier, "files"), index, name) {
        const char *path = json_string_value(name);
        if (path && itg_path_stays_inside(path) && !lists(list, path))
            itg_transaction_remove(files, path);
    }

    itg_buffer text = {0};
    itg_json_print_file(&text, list, 2);
    itg_transaction_write(files, ITG_EXPORT_LIST, text.items, (size_t)text.count);
    itg_array_free(&text);
    json_decref(list);
}

static void remove_emptied_folders(const char *folder, const itg_transaction *files) {
    itg_each (file, files)
        for (itg_path above = itg_path_folder(file->path); above.text[0] && above.text[0] != '.';
             above = itg_path_folder(above.text))
            itg_folder_remove_if_empty(itg_path_join(folder, above.text).text);
}

bool itg_destination_write(const char *folder, itg_transaction *files, itg_error *error) {
    json_t *earlier = read_list(folder);
    bool ok = spares_strangers(folder, files, earlier, error);
    replace_list(files, earlier);
    json_decref(earlier);

    itg_path made = itg_first_missing_folder(folder);
    ok = ok && itg_folder_make(folder, error) && itg_transaction_commit_or_undo(files, folder, error);
    remove_emptied_folders(folder, files);
    if (!ok && itg_is_folder(made.text))
        itg_file_remove(made.text, NULL);
    return ok;
}
