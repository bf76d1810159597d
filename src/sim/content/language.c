#include "sim/content/language.h"

#include "core/base/text.h"
#include "core/scene/world.h"

typedef struct {
    ITG_ARRAY(itg_blob) own; /* one */
    char shown[32];
} languages;

static void *create(itg_world *world) {
    languages *state = itg_new(languages);
    itg_set_count(&state->own, 1);
    itg_world_track(world, "language", &state->own);
    return state;
}

static void destroy(void *state) {
    itg_array_free(&((languages *)state)->own);
    itg_free(state);
}

const itg_system itg_language_system = {.name = "language", .create = create, .destroy = destroy};

static languages *languages_of(const itg_world *world) {
    return itg_service(world, itg_language_system.name);
}

const char *itg_language(const itg_world *world) {
    return languages_of(world) ? itg_text(world, languages_of(world)->own.items[0]) : "";
}

void itg_set_language(itg_world *world, const char *language) {
    languages_of(world)->own.items[0] = itg_intern(world, language);
    itg_world_touch(world);
}

void itg_show_language(const itg_world *world, const char *language) {
    snprintf(languages_of(world)->shown, sizeof languages_of(world)->shown, "%s", language);
}

static itg_blob version_in_tick(const void *world, const char *path, itg_error *error) {
    return itg_world_file(world, path, error);
}

itg_wording itg_wording_of_tick(const itg_world *world) {
    itg_finder finder = {itg_world_library(world), version_in_tick, world};
    return (itg_wording){finder, itg_catalog_find(finder, itg_language(world)), itg_language(world)};
}

itg_wording itg_wording_of_view(const itg_world *world) {
    const languages *state = languages_of(world);
    const char *language = state && *state->shown ? state->shown : itg_language(world);
    itg_finder finder = {itg_world_library(world)};
    return (itg_wording){finder, itg_catalog_find(finder, language), language};
}

const char *itg_translate(const itg_world *world, const char *text) {
    return itg_catalog_translate(itg_wording_of_tick(world).catalog, text);
}

static void append_value(itg_buffer *out, const json_t *value) {
    if (json_is_string(value))
        itg_append_text(out, json_string_value(value));
    else
        itg_append_number(out, json_number_value(value));
}

void itg_append_phrase(itg_buffer *out, const itg_catalog *catalog, itg_phrase phrase, const json_t *values) {
    /* A fraction is worded as "many" are. */
    double count = fabs(json_number_value(json_object_get(values, "count")));
    uint64_t whole = count == floor(count) && count < 1e18 ? (uint64_t)count : 2;
    const char *text = itg_catalog_look_up(catalog, phrase, whole);
    if (!text)
        text = phrase.plural && *phrase.plural && whole != 1 ? phrase.plural : phrase.text;

    while (*text) {
        size_t name_length = *text == '{' ? strcspn(text + 1, "{}") : 0;
        bool closed = name_length > 0 && text[name_length + 1] == '}';
        const json_t *value = closed ? json_object_getn(values, text + 1, name_length) : NULL;
        if (json_is_string(value) || json_is_number(value)) {
            append_value(out, value);
            text += name_length + 2;
        } else {
            itg_append(out, text++, 1);
        }
    }
}
