/* Which files name an asset, and renaming one without breaking them. */
#include "core/assets/image.h"
#include "core/base/text.h"
#include "sim/document/state.h"

typedef struct {
    const char *from, *to;
} renaming;

static json_t *replace_path(const char *key, const json_t *value, void *context) {
    const renaming *rename = context;
    bool matches =
        json_is_string(value) && strcmp(key, "name") != 0 && strcmp(json_string_value(value), rename->from) == 0;
    return matches ? json_string(rename->to) : NULL;
}

static json_t *renamed(const json_t *value, renaming rename) {
    return itg_rewrite(value, replace_path, &rename);
}

static bool sheet_names(const itg_sheet *sheet, const char *path) {
    bool found = false;
    for (int i = -1; !found && i < sheet->stored.capacity; i++) {
        const json_t *stored = i < 0 ? sheet->head : sheet->stored.entries[i].pointer;
        json_t *changed = renamed(stored, (renaming){path, path});
        found = changed != stored;
        json_decref(changed);
    }
    return found;
}

/* Scripts and other data are not the Document's, so they are searched as text, for the path in quotes.
 * Returns how often it stands there, and gives the text with each one replaced. */
static int rename_in_text(const char *folder, const char *path, renaming rename, itg_buffer *out) {
    itg_buffer text = {0};
    if (itg_kind_of_file(path) == ITG_OTHER_FILE && (itg_has_suffix(path, ".lua") || itg_has_suffix(path, ".json")))
        itg_file_read(itg_path_join(folder, path).text, &text, NULL);

    int count = 0;
    size_t length = strlen(rename.from);
    const char *start = itg_buffer_text(&text), *copied = start;
    for (const char *at = start; (at = strstr(at, rename.from)); at += length) {
        if (at > start && (at[-1] == '"' || at[-1] == '\'') && at[length] == at[-1]) {
            itg_append_format(out, "%.*s%s", (int)(at - copied), copied, rename.to);
            copied = at + length;
            count++;
        }
    }
    itg_append(out, copied, (size_t)(start + text.count - copied));
    itg_array_free(&text);
    return count;
}

static itg_file_list files_of(const itg_document *document) {
    const char *folder = itg_library_folder(document->source.library);
    return folder ? itg_folder_list(folder) : (itg_file_list){0};
}

static bool open_every_sheet(itg_document *document, const itg_file_list *files, itg_error *error) {
    bool ok = true;
    itg_each (file, files)
        if (itg_kind_of_file(*file) != ITG_OTHER_FILE && !itg_source_open(&document->source, *file, false, error))
            ok = false;
    return ok;
}

void itg_document_users_of(itg_document *document, const char *path, itg_file_list *users) {
    itg_file_list files = files_of(document);
    open_every_sheet(document, &files, NULL);
    itg_each (sheet, &document->source.sheets)
        if (sheet_names(*sheet, path))
            itg_push(users, itg_copy_text(itg_store_text(itg_document_store(document), (*sheet)->path)));

    itg_each (file, &files) {
        itg_buffer unused = {0};
        if (path[0] &&
            rename_in_text(itg_library_folder(document->source.library), *file, (renaming){path, path}, &unused) > 0)
            itg_push(users, itg_copy_text(*file));
        itg_array_free(&unused);
    }
    itg_file_list_free(&files);
}

static bool can_rename(const char *folder, renaming rename, itg_error *error) {
    itg_file_kind kind = itg_kind_of_file(rename.from);
    if (!folder || !itg_path_stays_inside(rename.from) || !itg_is_file(itg_path_join(folder, rename.from).text))
        return itg_fail(error, "%s: the game has no such file; a new prefab must be saved first", rename.from);
    if (!itg_path_stays_inside(rename.to) || strcmp(itg_path_join("", rename.to).text, rename.to) != 0 ||
        !itg_is_utf8(rename.to, strlen(rename.to)) || strpbrk(rename.to, "\"'"))
        return itg_fail(error, "%s: give a plain path inside the game's folder", rename.to);
    if (itg_file_stamp(itg_path_join(folder, rename.to).text))
        return itg_fail(error, "%s: there is already a file of that name", rename.to);
    if (kind == ITG_SETTINGS || strncmp(rename.from, "levels/", strlen("levels/")) == 0)
        return itg_fail(error, "%s: the engine finds this file by its name, so it cannot be renamed", rename.from);
    if ((kind == ITG_TILESET) != (itg_kind_of_file(rename.to) == ITG_TILESET))
        return itg_fail(error, "%s: the names of tilesets, and only of tilesets, end in .tileset.json", rename.to);
    if (kind != itg_kind_of_file(rename.to) && (itg_is_edited_asset(rename.from) || itg_is_edited_asset(rename.to)))
        return itg_fail(error, "%s: only clips' names end in .clip.json, and only machines' in .machine.json",
                        rename.to);
    return kind == itg_kind_of_file(rename.to) ||
           itg_fail(error, "%s: prefabs, and only prefabs, are .json files in prefabs/", rename.to);
}

static bool stage_move(const char *folder, renaming rename, itg_transaction *transaction, itg_error *error) {
    itg_buffer bytes = {0};
    bool ok = itg_file_read(itg_path_join(folder, rename.from).text, &bytes, error);
    itg_transaction_write(transaction, rename.to, bytes.items, (size_t)bytes.count);
    itg_transaction_remove(transaction, rename.from);
    itg_array_free(&bytes);
    return ok;
}

static bool stage_other_files(const char *folder, const itg_file_list *files, renaming rename,
                              itg_transaction *transaction, itg_error *error) {
    itg_path sampling = itg_sampling_path(rename.from), new_sampling = itg_sampling_path(rename.to);
    if (itg_kind_of_file(rename.from) == ITG_OTHER_FILE && !stage_move(folder, rename, transaction, error))
        return false;
    if (itg_is_file(itg_path_join(folder, sampling.text).text) &&
        !stage_move(folder, (renaming){sampling.text, new_sampling.text}, transaction, error))
        return false;

    itg_each (file, files) {
        itg_buffer text = {0};
        if (rename_in_text(folder, *file, rename, &text) > 0)
            itg_transaction_write(transaction, strcmp(*file, rename.from) == 0 ? rename.to : *file, text.items,
                                  (size_t)text.count);
        itg_array_free(&text);
    }
    return true;
}

/* A prefab exists under both names while its instances change over. */
static void rename_in_sheets(itg_document *document, renaming rename) {
    itg_source *source = &document->source;
    itg_sheet *old = itg_source_find(source, itg_name(rename.from));
    itg_sheet *new = old ? itg_source_open(source, rename.to, false, NULL) : NULL;
    if (new) {
        json_t *file = itg_sheet_file(old);
        itg_adopt(document, new, file);
        json_decref(file);
    }
    for (int i = 0; i < source->sheets.count; i++) {
        itg_sheet *sheet = source->sheets.items[i];
        itg_ids ids = itg_sorted_keys(&sheet->stored);
        itg_push(&ids, 0);
        itg_each (id, &ids)
            itg_put(document, sheet, *id, renamed(itg_sheet_stored(sheet, *id), rename));
        itg_array_free(&ids);
    }
    if (new)
        itg_adopt(document, old, NULL);
}

static void rename_in_steps(itg_document *document, renaming rename) {
    itg_each (step, &document->steps) {
        itg_each (patch, &step->patches) {
            patch->file = patch->file == itg_name(rename.from) ? itg_name(rename.to) : patch->file;
            itg_become(&patch->before, renamed(patch->before, rename));
            itg_become(&patch->after, renamed(patch->after, rename));
        }
    }
}

bool itg_document_rename_asset(itg_document *document, const char *from, const char *to, itg_error *error) {
    const char *folder = itg_library_folder(document->source.library);
    renaming rename = {from, to};
    if (!can_rename(folder, rename, error))
        return false;

    itg_document_poll(document);
    itg_file_list files = files_of(document);
    itg_transaction transaction = {0};
    bool ok =
        open_every_sheet(document, &files, error) && stage_other_files(folder, &files, rename, &transaction, error);
    if (ok) {
        itg_document_begin(document, "Rename");
        rename_in_sheets(document, rename);
        ok = itg_save_with(document, &transaction, error);
        (ok ? itg_end_for_good : itg_document_cancel)(document);
    }
    if (ok)
        rename_in_steps(document, rename);
    itg_transaction_free(&transaction);
    itg_file_list_free(&files);
    itg_document_poll(document);
    return ok;
}
