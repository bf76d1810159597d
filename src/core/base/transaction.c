#include "core/base/transaction.h"

#include "core/base/disk.h"

/* The list holds one entry a staged file: WRITE or REMOVE, the path, and a NUL. Staged files are named by index. */
#define STAGE ".integral/saving"
#define LIST STAGE "/list"
enum { WRITE = 'w', REMOVE = 'r' };

static itg_staged_file *stage(itg_transaction *transaction, const char *path) {
    itg_each (file, transaction)
        if (strcmp(file->path, path) == 0)
            return file;
    itg_push(transaction, (itg_staged_file){.path = itg_copy_text(path)});
    return &itg_last(transaction);
}

void itg_transaction_write(itg_transaction *transaction, const char *path, const void *bytes, size_t size) {
    itg_staged_file *file = stage(transaction, path);
    file->removed = false;
    file->bytes.count = 0;
    itg_append(&file->bytes, bytes, size);
}

void itg_transaction_remove(itg_transaction *transaction, const char *path) {
    stage(transaction, path)->removed = true;
}

void itg_transaction_free(itg_transaction *transaction) {
    itg_each (file, transaction) {
        itg_free(file->path);
        itg_array_free(&file->bytes);
    }
    itg_array_free(transaction);
}

static itg_path staged_path(const char *folder, int index) {
    char name[64];
    snprintf(name, sizeof name, STAGE "/%d", index);
    return itg_path_join(folder, name);
}

static bool clear_stage(const char *folder, itg_error *error) {
    bool ok = itg_file_remove(itg_path_join(folder, LIST).text, error) &&
              itg_file_remove(itg_path_join(folder, STAGE).text, error);
    itg_folder_remove_if_empty(itg_path_join(folder, ".integral").text);
    return ok;
}

static bool put_in_place(const char *folder, int index, const char *entry, itg_error *error) {
    if (!entry[0] || !itg_path_stays_inside(entry + 1))
        return itg_fail(error, "%s: entry %d names a file outside the game", itg_path_join(folder, LIST).text,
                        index + 1);

    itg_path from = staged_path(folder, index), to = itg_path_join(folder, entry + 1);
    if (entry[0] == REMOVE)
        return !itg_is_file(to.text) || itg_file_remove(to.text, error);
    return !itg_is_file(from.text) ||
           (itg_folder_make(itg_path_folder(to.text).text, error) && itg_file_move(from.text, to.text, error));
}

bool itg_transaction_recover(const char *folder, itg_error *error) {
    itg_path list_path = itg_path_join(folder, LIST);
    if (!itg_is_file(list_path.text))
        return true;

    itg_buffer list = {0};
    bool ok = itg_file_read(list_path.text, &list, error);
    for (int at = 0, index = 0; ok && at < list.count; at += (int)strlen(list.items + at) + 1)
        ok = put_in_place(folder, index++, list.items + at, error);
    itg_array_free(&list);
    return ok && clear_stage(folder, error);
}

static bool changes_nothing(const itg_staged_file *file, const char *path) {
    if (file->removed)
        return !itg_is_file(path);

    itg_buffer old = {0};
    bool same = itg_file_read(path, &old, NULL) && old.count == file->bytes.count &&
                memcmp(old.items, file->bytes.items, (size_t)old.count) == 0;
    itg_array_free(&old);
    return same;
}

/* Finds now what would stop the rename later, while the save can still be refused whole. */
static bool can_replace(const char *path, itg_error *error) {
    if (itg_is_folder(path))
        return itg_fail(error, "%s: cannot write: a folder has that name", path);

    itg_path parent = itg_path_folder(path);
    while (!itg_file_stamp(parent.text) && strlen(parent.text) > 1 && itg_path_name(parent.text)[0] != '.')
        parent = itg_path_folder(parent.text);
    if (itg_is_file(parent.text))
        return itg_fail(error, "%s: cannot write: %s is not a folder", path, parent.text);
    return !itg_is_folder(parent.text) || itg_disk_can_write_in(parent.text) ||
           itg_fail(error, "%s: cannot write: no permission", path);
}

static bool stage_on_disk(const itg_transaction *transaction, const char *folder, itg_buffer *list, itg_error *error) {
    int index = 0;
    itg_each (file, transaction) {
        if (!itg_path_stays_inside(file->path))
            return itg_fail(error, "%s: cannot write outside the game's folder", file->path);
        itg_path path = itg_path_join(folder, file->path), staged = staged_path(folder, index);
        if (changes_nothing(file, path.text))
            continue;

        if (!can_replace(path.text, error) || !itg_folder_make(itg_path_join(folder, STAGE).text, error) ||
            !itg_file_write(staged.text, file->bytes.items, (size_t)file->bytes.count, error))
            return itg_fail_in(error, "saving %s", file->path);
        itg_append_format(list, "%c%s%c", file->removed ? REMOVE : WRITE, file->path, '\0');
        index++;
    }
    return true;
}

bool itg_transaction_commit(const itg_transaction *transaction, const char *folder, itg_error *error) {
    if (!itg_transaction_recover(folder, error))
        return false;

    itg_buffer list = {0};
    bool committed =
        stage_on_disk(transaction, folder, &list, error) &&
        (list.count == 0 || itg_file_write(itg_path_join(folder, LIST).text, list.items, (size_t)list.count, error));
    itg_array_free(&list);
    if (!committed) {
        clear_stage(folder, NULL);
        return false;
    }
    return itg_transaction_recover(folder, error);
}

bool itg_transaction_commit_or_undo(const itg_transaction *transaction, const char *folder, itg_error *error) {
    itg_transaction undo = {0};
    itg_buffer old = {0};
    itg_each (file, transaction) {
        itg_path path = itg_path_join(folder, file->path);
        if (!itg_is_file(path.text))
            itg_transaction_remove(&undo, file->path);
        else if (itg_file_read_part(path.text, 0, INT32_MAX / 2, &old, NULL))
            itg_transaction_write(&undo, file->path, old.items, (size_t)old.count);
    }
    itg_array_free(&old);

    bool committed = itg_transaction_commit(transaction, folder, error);
    if (!committed && clear_stage(folder, NULL))
        itg_transaction_commit(&undo, folder, NULL);
    itg_transaction_free(&undo);
    return committed;
}
