/* What each move from each place did last time, in a file for each sector. It is only ever a guide to which moves are
 * worth playing: whatever is reported as reached has been played in this run.
 *
 * A file is a hash of the rest, which covers the format number, and then each memory's head and outcomes. */
#include "tools/routes/search.h"

enum { CACHE_FORMAT = 1, MOST_OUTCOMES = 1 << 16 };

static itg_path path_of(const itg_search *search, const itg_surveyed_sector *sector) {
    char name[256];
    snprintf(name, sizeof name, ITG_ROUTES_FOLDER "/cache/%s/%s", sector->level.text, sector->name.text);
    return itg_path_join(search->def.folder, name);
}

static uint64_t key_of(const itg_search *search, const itg_errand *errand) {
    return itg_hash_pair(search->stands.items[errand->stand].place, (uint64_t)errand->round);
}

static itg_memory *add_memory(itg_search *search, itg_memory_head head, int sector) {
    itg_memory *memory = itg_alloc(sizeof *memory + (size_t)head.count * sizeof(itg_outcome));
    memory->head = head;
    memory->sector = sector;
    itg_map_entry *entry = itg_map_put(&search->memories, head.key);
    itg_free(entry->pointer);
    entry->pointer = memory;
    return memory;
}

static void keep_in_bounds(itg_move *move) {
    for (int i = 0; i < ITG_MOST_PRESSES; i++) {
        itg_press *press = &move->presses[i];
        if (press->action < 0 || press->action >= ITG_MAX_ACTIONS || press->value < -1 || press->value > 1)
            *press = (itg_press){0};
    }
}

static void read_sector(itg_search *search, int sector, itg_reader reader) {
    uint64_t hash;
    if (!itg_read(&reader, &hash, sizeof hash) ||
        hash != itg_hash(reader.at, (size_t)(reader.end - reader.at), CACHE_FORMAT))
        return;

    for (itg_memory_head head; itg_read(&reader, &head, sizeof head);) {
        size_t size = (size_t)head.count * sizeof(itg_outcome);
        const void *outcomes =
            head.key && head.count >= 0 && head.count < MOST_OUTCOMES ? itg_take(&reader, size) : NULL;
        if (!outcomes)
            return;

        itg_memory *memory = add_memory(search, head, sector);
        memcpy(memory->outcomes, outcomes, size);
        for (int i = 0; i < head.count; i++)
            keep_in_bounds(&memory->outcomes[i].move);
    }
}

void itg_cache_load(itg_search *search) {
    itg_buffer bytes = {0};
    for (int i = 0; i < search->survey.sectors.count; i++)
        if (itg_file_read(path_of(search, &search->survey.sectors.items[i]).text, &bytes, NULL))
            read_sector(search, i, itg_reader_of(itg_buffer_text(&bytes), (size_t)bytes.count));
    itg_array_free(&bytes);
}

const itg_memory *itg_cache_recall(itg_search *search, const itg_errand *errand) {
    itg_memory *memory = itg_map_pointer(&search->memories, key_of(search, errand));
    uint64_t level = search->stands.items[errand->stand].level;
    if (!memory || memory->head.version != itg_survey_version(&search->survey, level, memory->head.range))
        return NULL;
    memory->used = true;
    return memory;
}

void itg_cache_note(itg_search *search, const itg_errand *errand) {
    const itg_stand *stand = &search->stands.items[errand->stand];
    search->errands_run++;
    if (stand->sector < 0)
        return;

    itg_memory_head head = {key_of(search, errand), itg_survey_version(&search->survey, stand->level, errand->range),
                            errand->range,          errand->sightings.count,
                            errand->at_edge,        errand->in_danger};
    itg_memory *memory = add_memory(search, head, stand->sector);
    memory->used = true;
    for (int i = 0; i < head.count; i++)
        memory->outcomes[i] = errand->sightings.items[i].outcome;
}

static bool write_sector(const itg_search *search, int sector, itg_buffer *bytes, itg_error *error) {
    itg_path path = path_of(search, &search->survey.sectors.items[sector]);
    uint64_t hash = itg_hash(bytes->items + sizeof hash, (size_t)bytes->count - sizeof hash, CACHE_FORMAT);
    memcpy(bytes->items, &hash, sizeof hash);
    return itg_folder_make(itg_path_folder(path.text).text, error) &&
           itg_file_write(path.text, bytes->items, (size_t)bytes->count, error);
}

bool itg_cache_save(const itg_search *search, itg_error *error) {
    itg_buffer *files = itg_new_array(itg_buffer, search->survey.sectors.count + 1);
    for (int i = 0; i < search->memories.capacity; i++) {
        const itg_memory *memory = search->memories.entries[i].key ? search->memories.entries[i].pointer : NULL;
        if (!memory || !(memory->used || search->out_of_budget))
            continue;

        itg_buffer *file = &files[memory->sector];
        if (file->count == 0)
            itg_append(file, &(uint64_t){0}, sizeof(uint64_t));
        itg_append(file, &memory->head, sizeof memory->head);
        itg_append(file, memory->outcomes, (size_t)memory->head.count * sizeof(itg_outcome));
    }

    bool ok = true;
    for (int i = 0; i < search->survey.sectors.count; i++) {
        ok = ok && (files[i].count == 0 || write_sector(search, i, &files[i], error));
        itg_array_free(&files[i]);
    }
    itg_free(files);
    return ok;
}

void itg_cache_free(itg_search *search) {
    for (int i = 0; i < search->memories.capacity; i++)
        if (search->memories.entries[i].key)
            itg_free(search->memories.entries[i].pointer);
    itg_map_free(&search->memories);
}
