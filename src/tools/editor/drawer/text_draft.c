#include "tools/editor/drawer/text_draft.h"

#include "core/base/hash.h"
#include "core/base/json.h"
#include "core/base/text.h"

#define BACKUPS ".integral/drafts"

enum { LARGEST_TEXT = 1 << 20, BACKUP_FORMAT = 1 };

/* Short enough to be a JSON integer anywhere, and never zero. */
static uint64_t hash_of(const itg_buffer *text) {
    return itg_hash(itg_buffer_text(text), (size_t)text->count, 0) >> 12 | 1;
}

static itg_path backup_path(const itg_text_draft *draft, const char *folder) {
    return itg_path_join(itg_path_join(folder, BACKUPS).text, draft->path.text);
}

itg_file_list itg_text_draft_backups(const char *folder) {
    return itg_folder_list(itg_path_join(folder, BACKUPS).text);
}

static bool read_text(itg_text_draft *draft, const char *folder, itg_buffer *text, itg_error *error) {
    itg_path place = itg_file_locate(folder, draft->path.text);
    draft->stamp = itg_file_stamp(place.text);
    if (!itg_file_read(place.text, text, error))
        return false;

    itg_text_to_utf8(text);
    const char *letters = itg_buffer_text(text);
    if (text->count > LARGEST_TEXT)
        return itg_fail(error, "%s: it is too large to edit here", draft->path.text);
    if (strlen(letters) != (size_t)text->count || !itg_is_utf8(letters, (size_t)text->count))
        return itg_fail(error, "%s: it is not text in UTF-8", draft->path.text);

    int kept = 0;
    for (int i = 0; i < text->count; i++)
        if (letters[i] != '\r' || letters[i + 1] != '\n')
            text->items[kept++] = letters[i];
    draft->carriage_returns = kept < text->count;
    itg_buffer_truncate(text, kept);
    return true;
}

/* Takes the file's text, unless that would lose edits. */
static bool compare_with_file(itg_text_draft *draft, const char *folder, itg_error *error) {
    itg_buffer text = {0};
    draft->missing = !read_text(draft, folder, &text, error);
    uint64_t theirs = hash_of(&text);
    if (!draft->missing && theirs == hash_of(&draft->text)) {
        draft->base = theirs;
        draft->edited = false;
    } else if (!draft->missing && !draft->edited) {
        itg_buffer_truncate(&draft->text, 0);
        itg_append_text(&draft->text, itg_buffer_text(&text));
        draft->base = theirs;
        draft->revision++;
    }

    draft->contested = draft->edited && (draft->missing || theirs != draft->base);
    itg_array_free(&text);
    return !draft->missing;
}

static void read_backup(itg_text_draft *draft, const char *folder) {
    json_t *backup = itg_json_load(backup_path(draft, folder).text, NULL);
    const char *text;
    json_int_t base;
    int format;
    if (backup && json_unpack(backup, "{si sI ss}", "format", &format, "base", &base, "text", &text) == 0 &&
        format == BACKUP_FORMAT) {
        itg_append_text(&draft->text, text);
        draft->base = (uint64_t)base;
        draft->backed = hash_of(&draft->text);
        draft->edited = true;
    }
    json_decref(backup);
}

static bool back_up(itg_text_draft *draft, const char *folder, itg_error *error) {
    uint64_t wanted = draft->edited ? hash_of(&draft->text) : 0;
    itg_path path = backup_path(draft, folder);
    if (wanted == draft->backed)
        return true;

    draft->backed = wanted;
    if (!draft->edited)
        return itg_file_remove(path.text, error);

    itg_buffer bytes = {0};
    json_t *backup = json_pack("{si sI ss}", "format", BACKUP_FORMAT, "base", (json_int_t)draft->base, "text",
                               itg_buffer_text(&draft->text));
    bool written = backup || itg_fail(error, "%s: it is not text in UTF-8", draft->path.text);
    if (written)
        itg_json_print(&bytes, backup);
    written = written && itg_folder_make(itg_path_folder(path.text).text, error) &&
              itg_file_write(path.text, bytes.items, (size_t)bytes.count, error);
    json_decref(backup);
    itg_array_free(&bytes);
    return written;
}

bool itg_text_draft_open(itg_text_draft *draft, const char *folder, const char *path, itg_error *error) {
    *draft = (itg_text_draft){itg_path_join("", path)};
    read_backup(draft, folder);
    if (compare_with_file(draft, folder, error) || draft->edited)
        return true;

    itg_text_draft_free(draft);
    return false;
}

void itg_text_draft_free(itg_text_draft *draft) {
    itg_array_free(&draft->text);
}

void itg_text_draft_typed(itg_text_draft *draft) {
    draft->edited = draft->contested || hash_of(&draft->text) != draft->base;
}

bool itg_text_draft_poll(itg_text_draft *draft, const char *folder, itg_error *error) {
    if (itg_file_stamp(itg_file_locate(folder, draft->path.text).text) != draft->stamp)
        compare_with_file(draft, folder, NULL);
    return back_up(draft, folder, error);
}

bool itg_text_draft_save(itg_text_draft *draft, const char *folder, bool overwrite, itg_error *error) {
    compare_with_file(draft, folder, NULL);
    if (draft->contested && !overwrite)
        return itg_fail(error, "%s has changed on disk as well; choose which to keep", draft->path.text);
    if (!draft->edited)
        return true;

    itg_buffer bytes = {0};
    for (const char *letter = itg_buffer_text(&draft->text); *letter; letter++) {
        if (*letter == '\n' && draft->carriage_returns)
            itg_push(&bytes, '\r');
        itg_push(&bytes, *letter);
    }

    itg_path place = itg_file_locate(folder, draft->path.text);
    bool saved = itg_folder_make(itg_path_folder(place.text).text, error) &&
                 itg_file_write(place.text, itg_buffer_text(&bytes), (size_t)bytes.count, error);
    itg_array_free(&bytes);
    if (saved) {
        compare_with_file(draft, folder, NULL);
        back_up(draft, folder, NULL);
    }
    return saved;
}

void itg_text_draft_revert(itg_text_draft *draft, const char *folder) {
    draft->edited = false;
    compare_with_file(draft, folder, NULL);
    back_up(draft, folder, NULL);
}
