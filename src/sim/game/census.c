#include "sim/game/census.h"

#include "core/base/hash.h"
#include "sim/game/packing.h"

enum { MOST_LINES = 6, KEY_SIZE = 8, MARK_SIZE = 4 };

/* ---- Walking the World ---- */

typedef struct {
    itg_node node;                  /* none for the World's own part, and for itg.state */
    const itg_component_type *type; /* NULL for a part that has its readings already */
    const void *component;
    const char *label;
    uint64_t key;
} part;

typedef struct walk {
    itg_world *world;
    itg_readings *readings;
    void (*visit)(struct walk *walk, const part *visited);
} walk;

/* FNV-1a, which for a short name is quicker than itg_hash. */
static uint32_t hash_name(const char *name) {
    uint32_t hash = 2166136261U;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)*name) * 16777619U;
    return hash;
}

static uint32_t field_key(const char *label, const char *name) {
    return (uint32_t)itg_hash_pair(hash_name(label), hash_name(name)) | 1;
}

static void visit(walk *w, uint64_t identity, part visited) {
    visited.key = itg_hash_pair(identity, hash_name(visited.label)) | 1;
    w->visit(w, &visited);
    w->readings->count = 0;
}

static void visit_state(walk *w, uint64_t identity, itg_node node) {
    const itg_state_reader *reader = itg_service(w->world, "readings");
    if (reader)
        reader->read(w->world, node, w->readings);
    if (w->readings->count > 0)
        visit(w, identity, (part){.node = node, .label = node.slot ? "self" : "itg.state"});
}

static void visit_node(walk *w, itg_node node) {
    itg_id id = itg_node_id(w->world, node);
    uint64_t identity = id ? id : ~(uint64_t)node.slot;
    itg_node_fields own;
    itg_read_own_fields(w->world, node, &own);
    visit(w, identity, (part){node, &itg_node_type, &own, "node"});

    const itg_component_type *types[ITG_MAX_TYPES];
    for (int i = 0, count = itg_types_on(w->world, node, types); i < count; i++) {
        visit(w, identity, (part){node, types[i], itg_get(w->world, node, types[i]), types[i]->name});
        if (strcmp(types[i]->name, "script") == 0)
            visit_state(w, identity, node);
    }
}

static void walk_world(walk *w) {
    visit(w, 0, (part){ITG_NO_NODE, &itg_settings_type, itg_world_settings(w->world), "settings"});
    for (itg_node node = ITG_NO_NODE; (node = itg_next_below(w->world, node, ITG_NO_NODE)).slot;)
        visit_node(w, node);
    visit_state(w, 0, ITG_NO_NODE);

    itg_push(w->readings, (itg_reading){"level", itg_name(itg_world_level(w->world))});
    itg_push(w->readings, (itg_reading){"random", itg_world_random_state(w->world)});
    visit(w, 0, (part){.label = "world"});
}

/* A codec's bytes are the engine's own business, and so are the settings that only the window and the devices heed. */
static bool is_counted(const itg_component_type *type, const itg_field *field) {
    static const char *const played_by[] = {"tick_rate", "gravity", "seed", "collision_layers"};
    for (int i = 0; type == &itg_settings_type && i < ITG_COUNT(played_by); i++)
        if (strcmp(field->name, played_by[i]) == 0)
            return true;
    return type != &itg_settings_type && field->type != ITG_CODED;
}

static void read_fields(const part *visited, itg_readings *readings) {
    if (!visited->type)
        return;

    itg_any_component defaults;
    itg_type_defaults(visited->type, &defaults);
    for (int i = 0, count = itg_field_count(visited->type); i < count; i++) {
        const itg_field *field = itg_field_at(visited->type, i);
        const char *value = (const char *)visited->component + field->offset;
        size_t size = itg_field_size(field);
        if (is_counted(visited->type, field))
            itg_push(readings, (itg_reading){field->name, itg_hash(value, size, 0),
                                             memcmp(value, defaults.bytes + field->offset, size) == 0});
    }
}

static uint32_t mark_of(const itg_reading *reading) {
    return (hash_name(reading->name) & 0xffff) | (uint32_t)itg_scramble(reading->hash) << 16;
}

/* ---- Taking one ---- */

typedef struct {
    walk walk;
    itg_census *census;
    itg_buffer *out;
} taking;

void itg_census_free(itg_census *census) {
    itg_map_free(&census->seen);
    itg_array_free(&census->readings);
    itg_array_free(&census->marks);
    itg_array_free(&census->gone);
}

itg_census itg_census_copy(const itg_census *census) {
    itg_census copy = {.round = census->round};
    for (int i = 0; i < census->seen.capacity; i++)
        if (census->seen.entries[i].key)
            itg_map_put(&copy.seen, census->seen.entries[i].key)->number = census->seen.entries[i].number;
    return copy;
}

static int compare_marks(const void *a, const void *b) {
    return ITG_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static uint64_t hash_part(const part *visited, const itg_readings *readings) {
    uint64_t hash = visited->type ? itg_hash(visited->component, visited->type->size, 0) : 0;
    itg_each (reading, readings)
        hash += itg_hash_pair(hash_name(reading->name), reading->hash);
    return hash;
}

static void take_part(walk *w, const part *visited) {
    itg_census *census = ((taking *)w)->census;
    itg_buffer *out = ((taking *)w)->out;
    itg_map_entry *seen = itg_map_put(&census->seen, visited->key);
    uint64_t hash = hash_part(visited, w->readings) >> 16 | 1;
    bool changed = (uint64_t)seen->number >> 16 != hash;
    seen->number = (int64_t)(hash << 16 | (census->round & 0xffff));
    if (!changed)
        return;

    /* The first mark stands for the part itself, which is there even if every field has its default. */
    read_fields(visited, w->readings);
    census->marks.count = 0;
    itg_push(&census->marks, 0);
    itg_each (reading, w->readings)
        if (!reading->is_default)
            itg_push(&census->marks, mark_of(reading));
    if (!visited->type)
        itg_sort_array(&census->marks, compare_marks);

    itg_pack(out, visited->key, KEY_SIZE);
    itg_pack_short(out, (uint64_t)census->marks.count);
    itg_each (mark, &census->marks)
        itg_pack(out, *mark, MARK_SIZE);
}

void itg_census_take(itg_census *census, itg_world *world, itg_buffer *out) {
    census->round++;
    walk_world(&(taking){{world, &census->readings, take_part}, census, out}.walk);

    census->gone.count = 0;
    for (int i = 0; i < census->seen.capacity; i++)
        if (census->seen.entries[i].key && (census->seen.entries[i].number & 0xffff) != (census->round & 0xffff))
            itg_push(&census->gone, census->seen.entries[i].key);
    itg_each (key, &census->gone) {
        itg_map_remove(&census->seen, *key);
        itg_pack(out, *key, KEY_SIZE);
        itg_pack_short(out, 0);
    }
}

static void list_fields(const itg_component_type *type, const char *label, itg_buffer *out) {
    for (int i = 0, count = itg_field_count(type); i < count; i++)
        itg_pack(out, field_key(label, itg_field_at(type, i)->name), 4);
}

void itg_census_fields(const itg_registry *registry, itg_buffer *out) {
    list_fields(&itg_settings_type, "settings", out);
    list_fields(&itg_node_type, "node", out);
    for (int i = 0; i < itg_type_count(registry); i++)
        list_fields(itg_type_at(registry, i), itg_type_at(registry, i)->name, out);
}

/* ---- Comparing with one ---- */

typedef struct {
    walk walk;
    const itg_tally *tally;
    itg_buffer *lines;
    int differing, parts_met;
    itg_node stranger; /* the last node that the recording lacks */
} comparing;

void itg_tally_free(itg_tally *tally) {
    itg_map_free(&tally->parts);
    itg_map_free(&tally->fields);
}

void itg_tally_cover(itg_tally *tally, itg_bytes fields) {
    for (itg_reader reader = itg_reader_of(fields.data, fields.size); reader.at < reader.end && !reader.failed;)
        itg_map_put(&tally->fields, itg_unpack(&reader, 4) | 1);
}

bool itg_tally_add(itg_tally *tally, itg_bytes census, bool whole) {
    if (whole)
        itg_map_clear(&tally->parts);

    for (itg_reader reader = itg_reader_of(census.data, census.size); reader.at < reader.end;) {
        uint64_t key = itg_unpack(&reader, KEY_SIZE) | 1;
        const char *marks = reader.at;
        uint64_t count = itg_unpack_short(&reader);
        if (count > census.size || !itg_take(&reader, (size_t)count * MARK_SIZE))
            return false;
        if (count > 0)
            itg_map_put(&tally->parts, key)->pointer = (void *)marks;
        else if (itg_map_find(&tally->parts, key))
            itg_map_remove(&tally->parts, key);
    }
    return true;
}

/* All but the part's own. itg_tally_add has seen that they are all there. */
static itg_reader marks_at(const char *recorded) {
    itg_reader reader = {recorded, recorded + 1};
    while ((uint8_t)reader.end[-1] >= 0x80)
        reader.end++;
    size_t count = (size_t)itg_unpack_short(&reader);
    return itg_reader_of(reader.at + MARK_SIZE, (count - 1) * MARK_SIZE);
}

/* Whether some mark matches in the bits of `mask`. */
static bool has_mark(itg_reader marks, uint32_t wanted, uint32_t mask) {
    while (marks.at < marks.end)
        if ((((uint32_t)itg_unpack(&marks, MARK_SIZE) ^ wanted) & mask) == 0)
            return true;
    return false;
}

static void report(comparing *c, const part *visited, const char *field, const char *remark) {
    if (c->differing++ >= MOST_LINES)
        return;

    itg_append_text(c->lines, "\n  ");
    itg_id id = itg_node_id(c->walk.world, visited->node);
    if (visited->node.slot)
        itg_append_format(c->lines, "node '%s' (%s): ", itg_node_name(c->walk.world, visited->node),
                          id ? itg_id_print(id).text : "spawned in play");
    bool labelled = visited->type != &itg_node_type;
    itg_append_format(c->lines, "%s%s%s%s", labelled ? visited->label : "", labelled && *field ? "." : "", field,
                      remark);
}

/* Two fields' names may hash alike, and then a mark that seems to be of one with its default is the other's. */
static bool has_namesake(const itg_readings *readings, const itg_reading *reading) {
    itg_each (other, readings)
        if (!other->is_default && ((mark_of(other) ^ mark_of(reading)) & 0xffff) == 0)
            return true;
    return false;
}

static void compare_readings(comparing *c, const part *visited, itg_reader marks) {
    int unmatched = (int)(marks.end - marks.at) / MARK_SIZE;
    itg_each (reading, c->walk.readings) {
        bool named = has_mark(marks, mark_of(reading), 0xffff);
        bool covered = !visited->type || itg_map_find(&c->tally->fields, field_key(visited->label, reading->name));
        unmatched -= named;
        bool differs = reading->is_default ? named && !has_namesake(c->walk.readings, reading)
                                           : !has_mark(marks, mark_of(reading), UINT32_MAX);
        if (covered && differs)
            report(c, visited, reading->name, "");
    }
    if (unmatched > 0 && !visited->type)
        report(c, visited, "", " lacks a value that it had");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const itg_reading *)a)->name, ((const itg_reading *)b)->name);
}

static void compare_part(walk *w, const part *visited) {
    comparing *c = (comparing *)w;
    const char *recorded = itg_map_pointer(&c->tally->parts, visited->key);
    if (recorded) {
        c->parts_met++;
        itg_sort_array(w->readings, compare_names);
        read_fields(visited, w->readings);
        compare_readings(c, visited, marks_at(recorded));
    } else if (visited->type == &itg_node_type) {
        c->stranger = visited->node;
        report(c, visited, "", "it was not there");
    } else if (!visited->node.slot || !itg_same_node(visited->node, c->stranger)) {
        report(c, visited, "", " was not there");
    }
}

int itg_tally_compare(const itg_tally *tally, itg_world *world, itg_buffer *lines) {
    itg_readings readings = {0};
    comparing c = {{world, &readings, compare_part}, tally, lines};
    walk_world(&c.walk);
    itg_array_free(&readings);

    if (c.differing > MOST_LINES)
        itg_append_format(lines, "\n  and %d more", c.differing - MOST_LINES);
    int missing = itg_maxi(tally->parts.count - c.parts_met, 0);
    if (missing > 0)
        itg_append_format(lines, "\n  %d of the recording's nodes and components are missing", missing);
    return c.differing + missing;
}
