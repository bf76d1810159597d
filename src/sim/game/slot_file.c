#include "sim/game/slot_file.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/scene/field.h"
#include "integral/saves.h"

#define CHECKSUM_KEY "\"checksum\": \""
#define LONGEST_PLAY 1e12

/* On Windows these name devices, in any folder and with any ending. */
static bool names_a_device(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul"}, *const numbered[] = {"com", "lpt"};
    char start[4];
    size_t length = strcspn(name, ".");
    snprintf(start, sizeof start, "%s", name);
    for (int i = 0; i < ITG_COUNT(devices); i++)
        if (length == 3 && itg_same_letters(start, devices[i]))
            return true;
    for (int i = 0; i < ITG_COUNT(numbered); i++)
        if (length == 4 && itg_same_letters(start, numbered[i]) && name[3] >= '0' && name[3] <= '9')
            return true;
    return false;
}

bool itg_slot_name_check(const char *name, itg_error *error) {
    size_t length = strlen(name);
    if (length == 0 || length > ITG_MAX_SLOT_NAME || !itg_is_utf8(name, length))
        return itg_fail(error, "a slot's name must be from 1 to %d bytes of UTF-8", ITG_MAX_SLOT_NAME);

    bool plain = !strpbrk(name, "/\\:*?\"<>|") && name[0] != '.' && !names_a_device(name);
    for (const char *at = name; *at; at++)
        plain &= (unsigned char)*at >= ' ';
    return plain || itg_fail(error,
                             "'%s' cannot name a slot: it must be fit to be a file's name, with no leading dot and "
                             "none of / \\ : * ? \" < > |",
                             name);
}

/* How many bytes come before the checksum's digits, or zero if there are none. */
static size_t checked_size(const char *text, size_t size) {
    for (size_t end = size; end >= strlen(CHECKSUM_KEY); end--)
        if (memcmp(text + end - strlen(CHECKSUM_KEY), CHECKSUM_KEY, strlen(CHECKSUM_KEY)) == 0)
            return end;
    return 0;
}

void itg_slot_print(itg_buffer *out, const json_t *slot) {
    json_t *sealed = json_copy((json_t *)slot);
    json_object_del(sealed, "checksum");
    json_object_set_new(sealed, "checksum", json_string(itg_id_print(0).text));
    int start = out->count;
    itg_json_print_file(out, sealed, 2);
    json_decref(sealed);

    char *text = out->items + start;
    size_t size = checked_size(text, (size_t)(out->count - start));
    itg_id_text digits = itg_id_print(itg_hash(text, size, 0));
    memcpy(text + size, digits.text, sizeof digits.text - 1);
}

static bool check_head(json_t *slot, const char *text, size_t size, itg_error *error) {
    const char *level, *summary, *date, *checksum = NULL;
    double played, time;
    json_int_t version;
    json_error_t fault;
    if (json_unpack_ex(slot, &fault, 0, "{s:I, s:s, s:s, s:F, s?s, s?F, s?s}", "version", &version, "level", &level,
                       "summary", &summary, "played", &played, "date", &date, "time", &time, "checksum", &checksum))
        return itg_fail(error, "it is damaged (%s)", fault.text);
    if (version < 1 || version > INT32_MAX || !*level || played < 0 || played > LONGEST_PLAY)
        return itg_fail(error, "its `version`, `level` or `played` is damaged");
    return !checksum || itg_id_parse(checksum) == itg_hash(text, checked_size(text, size), 0) ||
           itg_fail(error, "it is damaged, as it does not match its checksum");
}

json_t *itg_slot_parse(const char *label, const char *text, size_t size, itg_error *error) {
    if (size > ITG_LARGEST_SLOT) {
        itg_error_set(error, "%s: it is larger than a slot may be, %d MiB", label, ITG_LARGEST_SLOT >> 20);
        return NULL;
    }

    json_t *slot = itg_json_parse_format(label, text, size, ITG_SLOT_FORMAT, error);
    if (!slot || check_head(slot, text, size, error))
        return slot;
    itg_error_prefix(error, "%s", label);
    json_decref(slot);
    return NULL;
}

json_t *itg_slot_entry(const char *name, const json_t *slot, bool damaged) {
    static const char *const shown[] = {"level", "summary", "played", "date", "time"};
    json_t *entry = json_pack("{s:s, s:b}", "name", name, "damaged", damaged);
    for (int i = 0; i < ITG_COUNT(shown); i++)
        if (json_object_get(slot, shown[i]))
            json_object_set(entry, shown[i], json_object_get(slot, shown[i]));
    return entry;
}
