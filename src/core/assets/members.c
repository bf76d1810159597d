#include "core/assets/members.h"

#include "core/assets/library.h"
#include "core/base/text.h"

/* Far beyond any real asset, and small enough that products of such numbers stay finite. */
#define LARGEST_NUMBER 1e9

json_t *itg_asset_parse(itg_bytes bytes, int newest_format, itg_error *error) {
    return itg_json_parse_format("", bytes.data, bytes.size, newest_format, error);
}

const void *itg_derive_file(itg_store *store, itg_blob version, const itg_derivation *how, const char *path,
                            itg_error *error) {
    if (version == ITG_MISSING) {
        itg_error_set(error, "%s: there is no such file", path);
        return NULL;
    }

    itg_error cause;
    const void *derived = itg_store_derive(store, version, how, &cause);
    if (!derived)
        itg_error_set(error, "%s%s%s", path, cause.message[0] == ':' ? "" : ": ", cause.message);
    return derived;
}

static bool read_number(const json_t *json, float *value, itg_error *error) {
    if (!json_is_number(json))
        return itg_fail(error, "expected a number, but found %s", itg_json_kind(json));
    if (fabs(json_number_value(json)) > LARGEST_NUMBER)
        return itg_fail(error, "a number is beyond the limit of a billion");

    *value = (float)json_number_value(json);
    return true;
}

bool itg_json_numbers(const json_t *list, int least, int most, float *numbers, itg_error *error) {
    int count = (int)json_array_size(list);
    if (count < least || count > most)
        return least == most ? itg_fail(error, "expected a list of %d numbers", most)
                             : itg_fail(error, "expected a list of %d or %d numbers", least, most);

    for (int i = 0; i < count; i++)
        if (!read_number(json_array_get(list, (size_t)i), &numbers[i], error))
            return false;
    return true;
}

bool itg_json_whole(const json_t *json, int least, int most, int *value, itg_error *error) {
    double number = json_number_value(json);
    if (!json_is_number(json))
        return itg_fail(error, "expected a whole number, but found %s", itg_json_kind(json));
    if (number != floor(number) || number < least || number > most)
        return itg_fail(error, "expected a whole number from %d to %d", least, most);

    *value = (int)number;
    return true;
}

bool itg_members_present(const json_t *object, const char *const *keys, itg_error *error) {
    if (!json_is_object(object))
        return itg_fail(error, "expected an object, but found %s", itg_json_kind(object));

    for (; *keys; keys++)
        if (!json_object_get(object, *keys))
            return itg_fail(error, "'%s' is missing", *keys);
    return true;
}

bool itg_member_numbers(const json_t *object, const char *key, int least, int most, float *numbers, itg_error *error) {
    const json_t *member = json_object_get(object, key);
    return !member || itg_json_numbers(member, least, most, numbers, error) || itg_fail_in(error, "%s", key);
}

bool itg_member_number(const json_t *object, const char *key, float *value, itg_error *error) {
    const json_t *member = json_object_get(object, key);
    return !member || read_number(member, value, error) || itg_fail_in(error, "%s", key);
}

bool itg_member_pair(const json_t *object, const char *key, itg_vec2 *pair, itg_error *error) {
    bool single = json_is_number(json_object_get(object, key));
    float numbers[2] = {pair->x, pair->y};
    if (single ? !itg_member_number(object, key, numbers, error)
               : !itg_member_numbers(object, key, 2, 2, numbers, error))
        return false;

    *pair = itg_v2(numbers[0], numbers[single ? 0 : 1]);
    return true;
}

bool itg_member_color(const json_t *object, const char *key, itg_color *color, itg_error *error) {
    float numbers[4] = {color->r, color->g, color->b, color->a};
    if (!itg_member_numbers(object, key, 3, 4, numbers, error))
        return false;
    for (int i = 0; i < 4; i++)
        if (numbers[i] < 0 || numbers[i] > 1)
            return itg_fail(error, "%s: expected numbers from 0 to 1", key);

    *color = (itg_color){numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

bool itg_member_whole(const json_t *object, const char *key, int least, int most, int *value, itg_error *error) {
    const json_t *member = json_object_get(object, key);
    return !member || itg_json_whole(member, least, most, value, error) || itg_fail_in(error, "%s", key);
}

static bool absent_or(const json_t *member, bool right_kind, const char *key, const char *kind, itg_error *error) {
    return !member || right_kind || itg_fail(error, "%s: expected %s, but found %s", key, kind, itg_json_kind(member));
}

bool itg_member_flag(const json_t *object, const char *key, bool *flag, itg_error *error) {
    const json_t *member = json_object_get(object, key);
    if (json_is_boolean(member))
        *flag = json_is_true(member);
    return absent_or(member, json_is_boolean(member), key, "true or false", error);
}

bool itg_member_text(const json_t *object, const char *key, const char **text, itg_error *error) {
    const json_t *member = json_object_get(object, key);
    if (json_is_string(member))
        *text = json_string_value(member);
    return absent_or(member, json_is_string(member), key, "text", error);
}

bool itg_member_choice(const json_t *object, const char *key, const char *const *choices, int *index,
                       itg_error *error) {
    itg_suggestion suggestion = {.wanted = choices[*index]};
    if (!itg_member_text(object, key, &suggestion.wanted, error))
        return false;

    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], suggestion.wanted) == 0) {
            *index = i;
            return true;
        }
        itg_suggest(&suggestion, choices[i]);
    }
    return itg_fail(error, "%s: there is no choice '%s'%s", key, suggestion.wanted, suggestion.hint);
}

bool itg_member_list(const json_t *object, const char *key, const json_t **list, itg_error *error) {
    *list = json_object_get(object, key);
    return absent_or(*list, json_is_array(*list), key, "a list", error);
}

bool itg_member_object(const json_t *object, const char *key, const json_t **member, itg_error *error) {
    *member = json_object_get(object, key);
    return absent_or(*member, json_is_object(*member), key, "an object", error);
}
