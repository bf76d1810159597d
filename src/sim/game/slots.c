#include "sim/game/slots.h"

#include "core/base/text.h"
#include "integral/saves.h"
#include "sim/game/slot_file.h"

#include <time.h>

#define SLOT_ENDING ".json"
#define BACKUP_ENDING ".json.bak"

static itg_path path_of(const itg_slots *slots, const char *name, const char *ending) {
    char file[ITG_MAX_SLOT_NAME + sizeof BACKUP_ENDING];
    snprintf(file, sizeof file, "%s%s", name, ending);
    return itg_path_join(slots->folder.text, file);
}

/* NULL unless it is there and whole. */
static json_t *read_slot(itg_path path, itg_buffer *text) {
    if (!itg_is_file(path.text) || !itg_file_read(path.text, text, NULL))
        return NULL;
    return itg_slot_parse(path.text, itg_buffer_text(text), (size_t)text->count, NULL);
}

/* ---- Writing ---- */

static void stamp(itg_slots *slots, json_t *slot) {
    struct timespec now;
    struct tm local;
    char date[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    if (localtime_r(&now.tv_sec, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);

    int64_t milliseconds = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    slots->latest = milliseconds > slots->latest ? milliseconds : slots->latest + 1;
    json_object_set_new(slot, "date", json_string(date));
    json_object_set_new(slot, "time", json_integer(slots->latest));
}

/* A damaged slot must not take the place of a good backup. */
static bool back_up(const itg_slots *slots, const char *name, itg_error *error) {
    itg_buffer text = {0};
    json_t *old = read_slot(path_of(slots, name, SLOT_ENDING), &text);
    bool done = !old || itg_file_write(path_of(slots, name, BACKUP_ENDING).text, text.items, (size_t)text.count, error);
    json_decref(old);
    itg_array_free(&text);
    return done;
}

static bool write_slot(itg_slots *slots, const char *name, const char *contents, itg_error *error) {
    json_t *slot = itg_slot_parse(name, contents, strlen(contents), error);
    if (!slot)
        return false;

    itg_buffer text = {0};
    stamp(slots, slot);
    itg_slot_print(&text, slot);
    bool written = itg_folder_make(slots->folder.text, error) && back_up(slots, name, error) &&
                   itg_file_write(path_of(slots, name, SLOT_ENDING).text, text.items, (size_t)text.count, error);
    itg_array_free(&text);
    json_decref(slot);
    return written;
}

/* The backup goes first, or a failure between the two would bring it back to life. */
static bool erase_slot(const itg_slots *slots, const char *name, itg_error *error) {
    return itg_file_remove(path_of(slots, name, BACKUP_ENDING).text, error) &&
           itg_file_remove(path_of(slots, name, SLOT_ENDING).text, error);
}

const char *itg_slots_deliver(itg_slots *slots, const itg_world *world, const itg_message *message, const char **slot) {
    bool saving = message->name == itg_name("save");
    if (!saving && message->name != itg_name("erase"))
        return NULL;

    itg_blob name;
    memcpy(&name, message->details, sizeof name);
    *slot = itg_text(world, saving ? name : message->text);
    slots->problem.message[0] = 0;
    if (!slots->folder.text[0] || (itg_slot_name_check(*slot, &slots->problem) &&
                                   (saving ? write_slot(slots, *slot, itg_text(world, message->text), &slots->problem)
                                           : erase_slot(slots, *slot, &slots->problem))))
        return saving ? "saved" : "erased";

    itg_log_add(itg_world_log(world), ITG_PROBLEM, "the slot '%s' could not be %s: %s", *slot,
                saving ? "saved" : "erased", slots->problem.message);
    return "save_failed";
}

/* ---- Reading ---- */

static json_t *entry_for(const itg_slots *slots, const char *name) {
    itg_buffer text = {0};
    json_t *whole = read_slot(path_of(slots, name, SLOT_ENDING), &text);
    json_t *slot = whole ? whole : read_slot(path_of(slots, name, BACKUP_ENDING), &text);
    json_t *entry = itg_slot_entry(name, slot, !whole);
    json_decref(slot);
    itg_array_free(&text);
    return entry;
}

static void add_latest_first(json_t *list, json_t *entry) {
    size_t place = 0;
    double time = json_number_value(json_object_get(entry, "time"));
    while (place < json_array_size(list) &&
           json_number_value(json_object_get(json_array_get(list, place), "time")) >= time)
        place++;
    json_array_insert_new(list, place, entry);
}

static void list_slots(const itg_slots *slots, itg_buffer *out) {
    json_t *list = json_array();
    itg_file_list files = itg_folder_own_files(slots->folder.text);
    itg_each (file, &files) {
        bool backup = itg_has_suffix(*file, BACKUP_ENDING);
        if (!backup && !itg_has_suffix(*file, SLOT_ENDING))
            continue;

        char *name = *file;
        name[strlen(name) - strlen(backup ? BACKUP_ENDING : SLOT_ENDING)] = 0;
        if (itg_slot_name_check(name, NULL) && !(backup && itg_is_file(path_of(slots, name, SLOT_ENDING).text)))
            add_latest_first(list, entry_for(slots, name));
    }
    itg_json_print(out, list);
    itg_file_list_free(&files);
    json_decref(list);
}

/* A file that is there but cannot be read answers with nothing in it, and so counts as damaged. */
static bool answer_file(const itg_slots *slots, const char *name, const char *ending, itg_buffer *out) {
    if (!itg_slot_name_check(name, NULL) || !itg_is_file(path_of(slots, name, ending).text))
        return false;

    itg_buffer text = {0};
    if (itg_file_read(path_of(slots, name, ending).text, &text, NULL) && text.count <= ITG_LARGEST_SLOT)
        itg_append(out, itg_buffer_text(&text), (size_t)text.count);
    itg_array_free(&text);
    return true;
}

bool itg_slots_answer(void *context, const char *name, itg_buffer *out) {
    const itg_slots *slots = context;
    const char *slash = strchr(name, '/');
    if (!slots->folder.text[0])
        return false;
    if (strncmp(name, "slot/", strlen("slot/")) == 0)
        return answer_file(slots, slash + 1, SLOT_ENDING, out);
    if (strncmp(name, "backup/", strlen("backup/")) == 0)
        return answer_file(slots, slash + 1, BACKUP_ENDING, out);

    if (strcmp(name, "slots") == 0)
        list_slots(slots, out);
    else if (strcmp(name, "slot problem") == 0 && slots->problem.message[0])
        itg_append_text(out, slots->problem.message);
    else
        return false;
    return true;
}
