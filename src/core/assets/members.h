/* Checked reading of an asset's JSON. A member that is absent leaves the value as it came in, so that is its default.
 * Errors begin with the key. */
#pragma once

#include "core/base/json.h"
#include "integral/math.h"
#include "integral/store.h"

/* Parses an asset for a derivation, which does not know the file's name: itg_derive_file puts that before the error. */
json_t *itg_asset_parse(itg_bytes bytes, int newest_format, itg_error *error);
/* itg_store_derive for a version of a file, with errors that begin with its path. */
const void *itg_derive_file(itg_store *store, itg_blob version, const itg_derivation *how, const char *path,
                            itg_error *error);

/* A list of `least` to `most` numbers of a sensible size. */
bool itg_json_numbers(const json_t *list, int least, int most, float *numbers, itg_error *error);
bool itg_json_whole(const json_t *json, int least, int most, int *value, itg_error *error);
/* Refuses anything but an object that has every key of a NULL-terminated list. */
bool itg_members_present(const json_t *object, const char *const *keys, itg_error *error);

bool itg_member_numbers(const json_t *object, const char *key, int least, int most, float *numbers, itg_error *error);
bool itg_member_number(const json_t *object, const char *key, float *value, itg_error *error);
/* One number stands for both. */
bool itg_member_pair(const json_t *object, const char *key, itg_vec2 *pair, itg_error *error);
bool itg_member_color(const json_t *object, const char *key, itg_color *color, itg_error *error);
bool itg_member_whole(const json_t *object, const char *key, int least, int most, int *value, itg_error *error);
bool itg_member_flag(const json_t *object, const char *key, bool *flag, itg_error *error);
bool itg_member_text(const json_t *object, const char *key, const char **text, itg_error *error);
/* `choices` ends in NULL. */
bool itg_member_choice(const json_t *object, const char *key, const char *const *choices, int *index, itg_error *error);
bool itg_member_list(const json_t *object, const char *key, const json_t **list, itg_error *error);
bool itg_member_object(const json_t *object, const char *key, const json_t **member, itg_error *error);
