/* Reading what a game declares, and which files its play depends on. */
#include "core/base/text.h"
#include "integral/progress.h"
#include "sim/document/files.h"
#include "tools/routes/search.h"

/* A sector's nodes may stick out of it, and its creatures stray. */
#define OVERHANG 4.0f

itg_title itg_title_of(const char *text) {
    itg_title label;
    int length = (int)strlen(text);
    for (length = itg_mini(length, (int)sizeof label.text - 1); (text[length] & 0xc0) == 0x80;)
        length--;
    snprintf(label.text, sizeof label.text, "%.*s", length, text);
    return label;
}

static uint64_t hash_file(const char *folder, const char *path) {
    itg_buffer bytes = {0};
    itg_file_read(itg_path_join(folder, path).text, &bytes, NULL);
    uint64_t hash = itg_hash(itg_buffer_text(&bytes), (size_t)bytes.count, itg_name(path));
    itg_array_free(&bytes);
    return hash;
}

static bool bears_on_play(const char *path) {
    static const char *const inert[] = {".png", ".jpg", ".jpeg", ".gif",  ".ogg",
                                        ".wav", ".ttf", ".otf",  ".glsl", ".md"};
    for (int i = 0; i < ITG_COUNT(inert); i++)
        if (itg_has_suffix(path, inert[i]))
            return false;
    return strncmp(path, "tests/", 6) != 0 && itg_kind_of_file(path) != ITG_SECTOR;
}

static bool read_mark(const itg_engine *engine, itg_id id, itg_mark *mark) {
    const itg_document *document = engine->document;
    itg_landmark landmark;
    itg_pickup pickup;
    itg_switch lever;
    itg_gate gate;
    mark->frame = itg_document_matrix(document, id);
    if (itg_document_component(document, id, &itg_gate_type, &gate)) {
        mark->kind = ITG_GATE_MARK;
        mark->needs = itg_title_of(itg_text(engine->world, gate.needs));
        mark->frame.origin = itg_affine_point(&mark->frame, gate.offset);
        mark->size = gate.size;
        mark->across = gate.across;
    } else if (itg_document_component(document, id, &itg_goal_type, &landmark)) {
        mark->kind = ITG_GOAL_MARK;
    } else if (itg_document_component(document, id, &itg_pickup_type, &pickup)) {
        mark->kind = ITG_PICKUP_MARK;
        mark->grants = itg_title_of(itg_text(engine->world, pickup.ability));
    } else if (itg_document_component(document, id, &itg_switch_type, &lever) && (lever.automatic || lever.name)) {
        mark->kind = ITG_SWITCH_MARK;
        mark->grants = itg_title_of(itg_text(engine->world, lever.name));
    } else if (itg_document_component(document, id, &itg_checkpoint_type, &landmark)) {
        mark->kind = ITG_CHECKPOINT_MARK;
    } else {
        return false;
    }
    mark->position = mark->frame.origin;
    return true;
}

static void survey_marks(itg_survey *survey, const itg_engine *engine, uint64_t level) {
    itg_ids ids = {0};
    itg_document_descendants(engine->document, 0, &ids);
    itg_each (id, &ids) {
        itg_mark mark = {.key = itg_mark_key(level, *id)};
        const char *name = json_string_value(json_object_get(itg_document_node(engine->document, *id)->data, "name"));
        if (!read_mark(engine, *id, &mark))
            continue;

        mark.name = itg_title_of(name ? name : "");
        mark.sector = itg_survey_sector_at(survey, level, mark.position);
        itg_map_put(&survey->mark_by_key, mark.key)->number = survey->marks.count;
        itg_push(&survey->marks, mark);
    }
    itg_array_free(&ids);
}

static void survey_sectors(itg_survey *survey, const itg_atlas *atlas, const char *folder, const char *level) {
    itg_each (sector, &atlas->sectors) {
        const char *name = itg_sector_name(atlas, sector);
        itg_path path = itg_sector_path(level, name);
        itg_surveyed_sector found = {itg_title_of(level), itg_title_of(name), itg_name(level),
                                     itg_name(path.text), sector->bounds,     hash_file(folder, path.text)};
        found.backdrop = sector->kind == ITG_ZONE_LAYERS;
        itg_push(&survey->sectors, found);
    }
}

bool itg_survey_game(itg_survey *survey, itg_engine *engine, itg_error *error) {
    const char *folder = itg_library_folder(engine->library);
    itg_file_list files = itg_folder_list(folder), levels = itg_level_names(folder);
    survey->version = itg_name(ITG_VERSION);
    itg_each (path, &files)
        if (bears_on_play(*path))
            survey->version = itg_hash_pair(survey->version, hash_file(folder, *path));

    bool ok = true;
    for (int i = 0; ok && i < levels.count; i++) {
        ok = itg_document_open_level(engine->document, levels.items[i], error);
        if (ok) {
            survey_sectors(survey, itg_document_atlas(engine->document), folder, levels.items[i]);
            survey_marks(survey, engine, itg_name(levels.items[i]));
        }
    }
    itg_file_list_free(&files);
    itg_file_list_free(&levels);
    return ok;
}

void itg_survey_free(itg_survey *survey) {
    itg_each (mark, &survey->marks)
        itg_array_free(&mark->arrivals);
    itg_array_free(&survey->marks);
    itg_array_free(&survey->sectors);
    itg_map_free(&survey->mark_by_key);
}

int itg_survey_sector_at(const itg_survey *survey, uint64_t level, itg_vec3 point) {
    int best = -1;
    double least = INFINITY;
    for (int i = 0; i < survey->sectors.count; i++) {
        const itg_surveyed_sector *sector = &survey->sectors.items[i];
        if (sector->level_key != level || sector->backdrop)
            continue;

        itg_aabb box = sector->bounds;
        double cost = 1e30;
        if (itg_sector_is_bounded(sector))
            cost = 1e12 * itg_length(itg_sub(point, itg_lower(itg_upper(point, box.min), box.max))) +
                   (box.max.x - box.min.x) * (box.max.y - box.min.y);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

uint64_t itg_survey_version(const itg_survey *survey, uint64_t level, itg_aabb box) {
    uint64_t version = survey->version;
    itg_each (sector, &survey->sectors)
        if (sector->level_key == level &&
            (!itg_sector_is_bounded(sector) || itg_aabb_overlap(sector->bounds, itg_aabb_grow(box, OVERHANG))))
            version = itg_hash_pair(version, sector->version);
    return version;
}
