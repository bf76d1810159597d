/* What each move from each place did last time, in a file for each sector. It is only ever a guide to which moves are
 * worth playing: whatever is reported as reached has been played in this run.
 *
 * A file is a hash of the rest, which covers the format number, and then each memory's head and outcomes. */
#include "tools/routes/search.h"

enum { CACHE_FORMAT = 2, MOST_OUTCOMES = 1 << 16 };

/* A new ability is tried at every edge and wall, but from only one in this many places in the open. */
enum { OPEN_GROUND_ODDS = 3 };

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
    memory->borrowed = false;
    itg_map_entry *entry = itg_map_put(&search->memories, head.key);
    itg_free(entry->pointer);
    entry->pointer = memory;
    return memory;
}

static void keep_in_bounds(itg_move *move) {
    for (int i = 0; i < ITG_MAX_PRESSES; i++) {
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
                            errand->at_edge,        errand->in_danger,
                            errand->blocked};
    itg_memory *memory = add_memory(search, head, stand->sector);
    memory->used = true;
    for (int i = 0; i < head.count; i++)
        memory->outcomes[i] = errand->sightings.items[i].outcome;
}

/* ---- Borrowing. Most of a world is the same whichever switches are on. ---- */

static uint64_t spot_of(const itg_stand *stand) {
    return stand->place - stand->context;
}

static uint64_t spot_with_abilities(const itg_stand *stand) {
    return itg_hash_pair(spot_of(stand), stand->abilities + 1);
}

void itg_cache_lend(itg_search *search, int index) {
    const itg_stand *stand = &search->stands.items[index];
    if (stand->sector < 0 || stand->attending)
        return;
    itg_map_put(&search->lenders, spot_of(stand))->number = index;
    itg_map_put(&search->lenders, spot_with_abilities(stand))->number = index;
}

/* A gate, or something that gives an ability or turns a switch on. */
static bool has_turning_point(const itg_search *search, uint64_t level, itg_aabb range) {
    itg_each (mark, &search->survey.marks) {
        float reach = itg_length(mark->size) / 2 + 1;
        bool matters = mark->kind == ITG_GATE_MARK || mark->kind == ITG_SWITCH_MARK || mark->grants.text[0];
        if (matters && search->survey.sectors.items[mark->sector].level_key == level &&
            itg_aabb_overlap(itg_aabb_grow(range, reach), (itg_aabb){mark->position, mark->position}))
            return true;
    }
    return false;
}

/* A wall may be a door that is not declared. */
static bool can_serve(const itg_search *search, const itg_memory *memory, const itg_stand *lender,
                      const itg_stand *stand) {
    if (memory->head.at_wall || has_turning_point(search, stand->level, memory->head.range))
        return false;
    return lender->abilities == stand->abilities || (itg_holds_all(stand->abilities, lender->abilities) &&
                                                     !memory->head.at_edge && stand->place % OPEN_GROUND_ODDS != 0);
}

const itg_memory *itg_cache_borrow(itg_search *search, int index) {
    const itg_stand *stand = &search->stands.items[index];
    int found = itg_map_number(&search->lenders, spot_with_abilities(stand),
                               itg_map_number(&search->lenders, spot_of(stand), -1));
    const itg_stand *lender = found < 0 || stand->sector < 0 ? NULL : &search->stands.items[found];
    const itg_memory *known = lender ? itg_map_pointer(&search->memories, itg_hash_pair(lender->place, 0)) : NULL;
    if (!known || !can_serve(search, known, lender, stand))
        return NULL;

    itg_memory_head head = known->head;
    head.key = itg_hash_pair(stand->place, 0);
    itg_memory *memory = add_memory(search, head, stand->sector);
    memory->used = memory->borrowed = true;
    for (int i = 0; i < head.count; i++) {
        memory->outcomes[i] = known->outcomes[i];
        memory->outcomes[i].place += known->outcomes[i].place ? stand->context - lender->context : 0;
    }
    return memory;
}

/* ---- Saving ---- */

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
        if (!memory || memory->borrowed || !(memory->used || search->out_of_budget))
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
    itg_map_free(&search->lenders);
    for (int i = 0; i < search->memories.capacity; i++)
        if (search->memories.entries[i].key)
            itg_free(search->memories.entries[i].pointer);
    itg_map_free(&search->memories);
}
